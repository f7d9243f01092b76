"""The clingo options that pysolve accepts, and advice on what to use in place of the rest."""

import os
import re
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pysolve.cli.options import Options
from pysolve.cli.values import whole_from
from pysolve.errors import InputError
from pysolve.solving.query import ENUM_MODES, OPT_MODES, clasp_words

if TYPE_CHECKING:
    from pysolve.output.clingo import Format

_KINDS = ("atom-undefined", "file-included", "operation-undefined", "variable-unbounded", "global-variable", "other")
WARNINGS = ("none", "all", *_KINDS, *(f"no-{kind}" for kind in _KINDS))
_VALUE_MAY_START_WITH_A_MINUS = ("--clasp", "--assume")
_FOR_CLASP = ("opt-strategy", "configuration", "heuristic", "sign-def", "parallel-mode", "seed")
_INSTEAD = {
    r"--outf\b|--out-": "--outf takes 0 or 2, and `pysolve clingo` has all of clingo's formats",
    r"--stats=|-s[0-9]?$": "--stats takes no level",
    r"--mode\b|--output\b|-o|--pre\b": "`pysolve export` writes the ground program, and FILE can be aspif or CNF",
    r"--solve-limit\b": "--time-limit and --memory-limit end a search",
    r"--opt-mode\b|--opt-stop\b|--opt-bound\b": "--opt-mode takes opt, optN or ignore; write a bound as a constraint",
    r"--enum-mode\b|-e": "--enum-mode takes brave or cautious, and `pysolve hint` gives both",
    r"--project=": "a solution is always a set of shown atoms, unless --project lets #project say otherwise",
    r"--(save-progress|restarts|deletion|trans-ext|loops)\b": "give it inside --clasp '...'",
    r"--(no-)?enable-python\b": "--allow-scripts runs #script blocks",
    r"--time-limit=0$": "leave --time-limit out for no limit",
}


def add_clasp_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("clasp's search; with any of these, `auto` means engine asp")
    group.add_argument("--clasp", metavar="'OPTIONS'", action="append", default=[], help="any of its search options")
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
    return clasp_words([*(f"--{name}={value}" for name, value in values.items() if value is not None), *options.clasp])


def add_output_options(parser: ArgumentParser) -> None:
    """Add those of clingo's output options that argparse can read. `without_output_options` reads the others."""
    group = parser.add_argument_group("clingo's output options; --quiet=N and -V are accepted too")
    group.add_argument("--outf", metavar="N", type=int, choices=(0, 2), default=0, help="2 prints clingo's JSON")
    words = "none, all, or a kind of clingo's warnings, with no- to turn it off"
    group.add_argument("-W", "--warn", metavar="KIND", action="append", default=[], choices=WARNINGS, help=words)


def without_output_options(words: Sequence[str]) -> tuple[list[str], tuple[int, ...], int | None]:
    """Take out `--quiet=N,N` and `-V`, whose values are optional. Returns the rest, those levels, and the verbosity."""
    rest: list[str] = []
    levels: tuple[int, ...] = ()
    verbosity = None
    for word in words:
        is_option = word.startswith("-")
        if is_option and (quiet := re.fullmatch(r"(?:--quiet=|-q)([012](?:,[012]){0,2})", word)):
            levels = tuple(map(int, quiet[1].split(",")))
        elif is_option and (verbose := re.fullmatch(r"-V([0-9]?)|--verbose(?:=([0-9]))?", word)):
            verbosity = int(verbose[1] or verbose[2] or 2)
        elif rest and rest[-1] in _VALUE_MAY_START_WITH_A_MINUS:
            rest[-1] += f"={word}"
        else:
            rest.append(word)
    return rest, levels, verbosity


def clingo_format(outf: int, levels: Sequence[int], verbosity: int | None) -> "Format":
    """Fill in clingo's defaults: costs are printed as models are, and the competitions' format has only the last."""
    from pysolve.output.clingo import ALL, COMPETITION, LAST, Format

    models = levels[0] if levels else LAST if outf == COMPETITION else ALL
    return Format(outf, models, levels[1] if len(levels) > 1 else models, verbosity != 0)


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
