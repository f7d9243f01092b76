"""`pysolve export`."""

from argparse import ArgumentParser
from collections.abc import Iterator

from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job
from pysolve.cli.messages import Text
from pysolve.cli.options import Options, add_input
from pysolve.cli.report import DocumentReport
from pysolve.translate.export import FORMATS, exported

USAGE = "FILE... [options]"


def add_options(parser: ArgumentParser) -> None:
    words = "cnf (the default), wcnf, aspif, or readable text"
    parser.add_argument("--to", metavar="FORMAT", choices=FORMATS, default="cnf", help=words)
    parser.add_argument("--text", dest="to", action="store_const", const="text", help="the same as --to text")
    add_input(parser)


def run(options: Options) -> int:
    return run_batch(options, _work, DocumentReport, single="export")


def _work(options: Options, job: Job) -> Iterator[object]:
    yield (instance := job.load())
    yield Text(exported(instance.program, options.to))
