"""`pysolve count`."""

from argparse import SUPPRESS, ArgumentParser

from pysolve.cli import clingo_habits, solving
from pysolve.cli.options import Options
from pysolve.cli.values import whole_from
from pysolve.errors import InputError
from pysolve.solving.query import Query

USAGE = "FILE... [options]"


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--models", dest="n", type=whole_from(0), help=SUPPRESS)  # clingo's users type a 0.
    parser.set_defaults(unique=False)
    solving.add_options(parser)


def run(options: Options) -> int:
    clingo_habits.take_bare_number(options)
    if options.n:
        raise InputError(f"count counts all solutions, and cannot stop at {options.n}", hint="leave the number out")
    return solving.run(options, Query("count"))
