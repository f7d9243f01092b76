"""`pysolve convert`."""

from argparse import ArgumentParser
from collections.abc import Iterator

from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job
from pysolve.cli.messages import Picture, Text
from pysolve.cli.options import Options, add_input, add_svg
from pysolve.cli.report import DocumentReport
from pysolve.inputs.writing import write_board

USAGE = "FILE... [options]"


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--to", metavar="FORMAT", default="facts", help="facts (the default), grid, has, line, tatham, puzzlink"
    )
    add_svg(parser)
    add_input(parser)


def run(options: Options) -> int:
    return run_batch(options, _work, DocumentReport)


def _work(options: Options, job: Job) -> Iterator[object]:
    yield (instance := job.load())
    yield Text(write_board(instance, options.to))
    if options.svg:
        yield Picture(instance.svg())
