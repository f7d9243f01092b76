"""`pysolve solve`, the command if none is named."""

from argparse import ArgumentParser

from pysolve.cli import clingo_habits, solving
from pysolve.cli.options import Options
from pysolve.cli.values import whole_from
from pysolve.errors import InputError
from pysolve.solving.query import Query

USAGE = "FILE... [N] [options]"


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--models", dest="n", metavar="N", type=whole_from(0), help="list N solutions; 0 for all")
    parser.add_argument("--all", action="store_const", const=0, dest="n", help="list every solution")
    parser.add_argument("--unique", action="store_true", help="exit 1 unless there is exactly one solution")
    parser.add_argument("--text", action="store_true", help="print the ground program, and do not solve it")
    clingo_habits.add_consequences(parser)
    solving.add_options(parser)


def run(options: Options) -> int:
    clingo_habits.take_bare_number(options)
    if options.text:
        return _print_ground_program(options)
    if options.svg and options.enum_mode != "auto":
        raise InputError(f"the {options.enum_mode} consequences are no solution, so --svg cannot draw them")
    if not options.unique:
        return solving.run(options, Query("solve", options.n, enum_mode=options.enum_mode))
    if options.n is not None or options.enum_mode != "auto":
        raise InputError("--unique does not go with -n, --all or --enum-mode")
    return solving.run(options, Query("list", 2))


def _print_ground_program(options: Options) -> int:
    from pysolve.cli.commands import export

    if options.json or options.svg or options.unique:
        raise InputError("--text solves nothing, so it does not go with --json, --svg or --unique")
    options.to = "text"
    return export.run(options)
