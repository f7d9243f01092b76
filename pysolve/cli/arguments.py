"""Parse the command line."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from pysolve import __version__
from pysolve.cli.options import Options
from pysolve.errors import InputError, excerpt, suggest
from pysolve.program.declarations import ENGINES
from pysolve.program.limits import MAX_DIGITS

COMMANDS = {
    "solve": "answer the puzzle's question (the default)",
    "count": "count the solutions; under an objective, the optimal ones",
    "compare": "run every engine, and exit 1 if they disagree",
    "check": "say which rule a solution breaks",
    "explain": "say why there is no solution",
    "hint": "show what holds in every solution, and one next step",
    "generate": "make a new instance",
    "convert": "write an instance in another format",
    "export": "write the ground program as cnf, wcnf or aspif",
    "new": "start an encoding of your own",
    "list": "list the puzzles, engines and bundled instances",
}
_READING = "solve count compare check explain hint convert export"
_SOLVING = "solve count compare"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(excerpt(message, 200), hint=f"see `{self.prog} --help`")


def parse_arguments(argv: Sequence[str]) -> Options:
    """The options. Raises `InputError` for bad usage."""
    if not argv:
        raise InputError("no instance given", hint="try `pysolve FILE`, `pysolve list` or `pysolve --help`")
    command, rest = _command_of(argv)
    listing = "commands:\n" + "\n".join(f"  {name:10}{text}" for name, text in COMMANDS.items())
    parser = _Parser(
        prog=f"pysolve {command}" if len(rest) < len(argv) else "pysolve",
        usage={"list": "%(prog)s [--json]", "new": "%(prog)s NAME", "generate": "%(prog)s PUZZLE [options]"}.get(
            command, "%(prog)s FILE... [options]" if len(rest) < len(argv) else "%(prog)s [COMMAND] FILE... [options]"
        ),
        description=COMMANDS[command] if len(rest) < len(argv) else listing,
        epilog="exit codes: 0 answered, 1 a check failed, 2 bad input or declined, 3 a limit, 130 interrupted",
        # A fixed width, because asking the terminal costs an import at every start.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, max_help_position=26, width=100),
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    _add_options(parser, command)
    options = Options(command, **vars(parser.parse_intermixed_args(rest)))
    _refuse_conflicts(options, parser)
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return options._replace(ascii=options.ascii or not unicode, colour=colour)


def _command_of(argv: Sequence[str]) -> tuple[str, list[str]]:
    """The command comes first, or after nothing but flags."""
    at = next((at for at, word in enumerate(argv) if word not in ("--json", "--ascii", "--quiet", "--stats")), 0)
    word = argv[at]
    if word in COMMANDS:
        return word, [*argv[:at], *argv[at + 1 :]]
    if word.isalpha() and not os.path.exists(word) and (hint := suggest(word, COMMANDS)).startswith("did"):
        raise InputError(f"'{excerpt(word)}' is no command and no file", hint=hint)
    return "solve", list(argv)


def _add_options(parser: argparse.ArgumentParser, command: str) -> None:
    def add(commands: str, *flags: str, metavar: str | None = None, **settings: Any) -> None:
        if command in commands.split():
            settings |= {"metavar": metavar} if metavar else {}
            parser.add_argument(
                *flags, **settings if metavar or "action" in settings else {"action": "store_true", **settings}
            )

    everything = " ".join(COMMANDS)
    drawing = "solve compare check explain hint"
    parser.add_argument("--version", action="version", version=f"pysolve {__version__}")
    add(
        _READING, "files", metavar="FILE", nargs="*", help="a file, a folder, a game ID, a URL, or - for standard input"
    )
    add("generate new", "files", metavar="NAME", nargs=1, help="the puzzle")
    add("solve", "-n", metavar="N", type=_whole(0), help="list N solutions; 0 for all")
    add("solve", "--all", action="store_const", const=0, dest="n", help="list every solution")
    add("solve", "--unique", help="exit 1 unless there is exactly one solution")
    add("solve count", "--engine", metavar="NAME", choices=("auto", *ENGINES), help=f"auto, {', '.join(ENGINES)}")
    add(_SOLVING, "--modulus", metavar="M", type=_whole(1), help="give the count modulo M")
    add(_SOLVING, "--sat-solver", metavar="NAME", help="PySAT's back end; see `pysolve list`")
    add(_SOLVING, "--no-relax", action="store_false", dest="relax", help="pure SAT search, without the LP")
    add("compare", "--random", metavar="N", type=_whole(1), help="draw N small instances, in place of files")
    add("compare generate", "--seed", metavar="S", type=_whole(0), help="the same seed gives the same boards")
    add("check hint", "--solution", metavar="FILE", help="atoms, facts, or what --json prints")
    add("check", "--partial", help="the atoms need only be part of a solution")
    add("generate", "--size", metavar="RxC", type=_size, help="rows and columns (9x9)")
    add("generate", "--density", metavar="D", type=_positive, help="the share of cells with an island or barrier")
    add(
        "generate",
        "--variant",
        metavar="NAME[=V]",
        action="append",
        type=_variant,
        help="hashi: no_loops, max_bridges=N, unknown=SHARE",
    )
    add("convert generate", "--to", metavar="FORMAT", help="facts (the default), grid, has, tatham, puzzlink")
    add("export", "--to", metavar="FORMAT", choices=("cnf", "wcnf", "aspif"), help="cnf (the default), wcnf, aspif")
    add(_READING, "--puzzle", metavar="NAME", help="the puzzle, where the file does not say")
    add(
        _READING,
        "--format",
        metavar="NAME",
        help="facts, grid, list, has, janko, tatham, sav, puzzlink, pzprv3, topcoder",
    )
    add(_READING, "--encoding", metavar="FILE", help="use these rules in place of the puzzle's")
    add(_READING, "--rules", metavar="FILE", action="append", help="add these rules")
    add(_READING, "-c", "--const", metavar="NAME=VALUE", action="append", type=_constant, help="set a #const")
    add(_READING, "--without", metavar="RULE", action="append", help="switch a named rule off")
    add(
        f"{_READING} generate",
        "--time-limit",
        metavar="SECONDS",
        type=_positive,
        help="for each instance, grounding included",
    )
    add(
        f"{_READING} generate",
        "--memory-limit",
        metavar="SIZE",
        type=_bytes,
        help="for each instance: 500M, 2G; a bare number is MiB",
    )
    add(_READING, "-j", "--jobs", metavar="N", type=_whole(1), help="instances side by side")
    add(_READING, "--cluster", metavar="ADDRESS", help="run the batch on a Dask scheduler")
    add(f"{drawing} count list", "--json", help="one JSON object a line for each instance")
    add(everything, "--ascii", help="draw without box characters")
    add("solve count check explain hint generate convert", "--svg", metavar="FILE", help="draw into this file")
    add("solve count", "--stats", help="what the engine did: each bound tried, and what proved the optimum")
    add(everything, "-q", "--quiet", help="the answer alone")


def _refuse_conflicts(options: Options, parser: _Parser) -> None:
    if options.command in _READING.split() and bool(options.files) == bool(options.random):
        parser.error("--random takes the place of files" if options.files else "no instance given")
    if options.command == "check" and not options.solution:
        parser.error("check needs --solution FILE")
    if options.unique and options.n is not None:
        parser.error("--unique does not go with -n or --all")
    if [*options.files, options.solution, options.encoding, *options.rules].count("-") > 1:
        parser.error("standard input can be read only once")
    if "-" in (options.encoding, *options.rules):
        parser.error("--encoding and --rules take a file, not standard input")


def _whole(least: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not re.fullmatch(f"[0-9]{{1,{MAX_DIGITS}}}", text) or int(text) < least:
            raise argparse.ArgumentTypeError(f"expected a whole number from {least}, not '{text}'")
        return int(text)

    return convert


def _positive(text: str) -> float:
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9]{1,2})?", text) or not float(text):
        raise argparse.ArgumentTypeError(f"expected a positive number, not '{text}'")
    return float(text)


def _bytes(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([kmgt])i?b?)?", text.lower())
    if not match or not float(match[1]):
        raise argparse.ArgumentTypeError(f"expected a size such as 500M or 2G, not '{text}'")
    return max(1, int(float(match[1]) * 1024 ** (1 + "kmgt".index(match[2] or "m"))))


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:[x×]([0-9]{1,9}))?", text.lower())
    if not match:
        raise argparse.ArgumentTypeError(f"expected rows and columns such as 9x12, not '{text}'")
    return int(match[1]), int(match[2] or match[1])


def _constant(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not value.strip():
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not '{text}'")
    return name.strip(), value.strip()


def _variant(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    return name.replace("-", "_"), value
