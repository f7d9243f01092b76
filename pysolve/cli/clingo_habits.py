"""The clingo options that pysolve accepts, and advice on what to use in place of the rest."""

import os
import re
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterable

from pysolve.cli.options import Options
from pysolve.cli.values import whole_from
from pysolve.errors import InputError
from pysolve.solving.query import ENUM_MODES, OPT_MODES

_FOR_CLASP = ("opt-strategy", "configuration", "heuristic", "sign-def", "parallel-mode", "seed")
_INSTEAD = {
    r"--outf\b|--out-": "--json prints JSON, and --quiet the answer alone",
    r"--quiet=|-q[0-9]|--verbose\b|-V": "--quiet prints the answer alone, and `pysolve count` lists no solution",
    r"--stats=|-s[0-9]?$": "--stats takes no level",
    r"--warn\b|-W": "warnings go to standard error, and `#defined p/1.` quiets the one about p/1",
    r"--mode\b|--output\b|-o|--pre\b": "`pysolve export` writes the ground program, and FILE can be aspif or CNF",
    r"--solve-limit\b": "--time-limit and --memory-limit end a search",
    r"--opt-mode\b|--opt-stop\b|--opt-bound\b": "--opt-mode takes opt, optN or ignore; write a bound as a constraint",
    r"--enum-mode\b|-e": "--enum-mode takes brave or cautious, and `pysolve hint` gives both",
    r"--project=": "a solution is always a set of shown atoms, unless --project lets #project say otherwise",
    r"--(save-progress|restarts|deletion|trans-ext|loops)\b": "write it in the encoding, after `%@ tune`",
    r"--(no-)?enable-python\b": "#script is never run; `import pysolve` works from a script of your own",
    r"--time-limit=0$": "leave --time-limit out for no limit",
}


def add_clasp_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("clasp's search; with any of these, `auto` means engine asp")
    group.add_argument("--opt-strategy", metavar="HOW", help="bb or usc, with their variants")
    group.add_argument("--configuration", metavar="NAME", help="frumpy, jumpy, tweety, handy, crafty, trendy, many")
    group.add_argument("--heuristic", metavar="NAME", help="Berkmin, Vmtf, Vsids, Domain, Unit or None")
    group.add_argument("--sign-def", metavar="SIGN", help="asp, pos, neg or rnd")
    group.add_argument("-t", "--parallel-mode", metavar="N", help="search with N threads")
    group.add_argument("--seed", metavar="S", type=whole_from(0), help="the seed of random choices")


def add_modes(parser: ArgumentParser) -> None:
    """Add the options that change which solutions there are."""
    parser.add_argument("--opt-mode", metavar="MODE", choices=OPT_MODES, default="opt", help="opt, optN or ignore")
    parser.add_argument("--project", action="store_true", help="tell solutions apart by the #project atoms")
    parser.add_argument("--project=auto", "--project=project", dest="project", action="store_true", help=SUPPRESS)
    parser.add_argument("--project=show", dest="project", action="store_false", default=False, help=SUPPRESS)


def add_consequences(parser: ArgumentParser) -> None:
    words = "brave or cautious: the atoms of some solution, or of every one"
    parser.add_argument("-e", "--enum-mode", metavar="MODE", choices=ENUM_MODES, default="auto", help=words)


def clasp_options(options: Options) -> tuple[str, ...]:
    values = {name: getattr(options, name.replace("-", "_")) for name in _FOR_CLASP}
    return tuple(f"--{name}={value}" for name, value in values.items() if value is not None)


def take_bare_number(options: Options) -> None:
    """Treat a number among the FILE arguments as `-n`, as clingo does, unless it names a file."""
    numbers = [word for word in options.files if re.fullmatch("[0-9]{1,18}", word) and not os.path.exists(word)]
    if not numbers:
        return
    wanted = {int(number) for number in numbers} | {options.n} - {None}
    if len(wanted) > 1:
        raise InputError(f"{numbers[-1]} names no file, and the number of solutions is given already")
    options.files = [word for word in options.files if word not in numbers]
    (options.n,) = wanted
    if not options.files:
        raise InputError(
            f"{numbers[0]}: no such file", hint="a bare number needs a FILE beside it; - is standard input"
        )


def advice_on(words: Iterable[str]) -> str | None:
    """Return pysolve's way to do what one of these options does in clingo, if it has one."""
    return next((advice for word in words for start, advice in _INSTEAD.items() if re.match(start, word)), None)
