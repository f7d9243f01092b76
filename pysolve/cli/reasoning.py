"""What `check`, `explain`, `hint` and `grade` share."""

from collections.abc import Iterator

from pysolve.cli.jobs import Job
from pysolve.cli.messages import Json, Picture, Text
from pysolve.cli.options import Options
from pysolve.events import Remark
from pysolve.inputs.solutions import Move, read_solutions
from pysolve.instance import Instance
from pysolve.output.reasons import Account
from pysolve.output.records import Record
from pysolve.syntax.text import read_text


def read_solution_file(options: Options) -> None:
    """Here and once, since it may be standard input."""
    options.solution_text = read_text(options.solution, may_be_empty=True) if options.solution else ""


def given_solutions(options: Options, job: Job) -> list[list[Move]]:
    """Those of `--solution` for this instance. Without the option, there is one with no moves."""
    return read_solutions(options.solution_text, options.solution, job.name) if options.solution else [[]]


def messages(options: Options, instance: Instance, account: Account, record: Record, brief: str) -> Iterator[object]:
    """The finding in whichever form the options ask for."""
    if options.json:
        yield Json(record)
    else:
        yield Text(brief if options.quiet else account.text(instance, options.style))
    if options.svg:
        yield Picture(account.svg(instance))


def doubts(instance: Instance) -> Iterator[Remark]:
    """For an instance that has no solution."""
    if instance.doubt:
        yield Remark(instance.doubt, warning=True)
