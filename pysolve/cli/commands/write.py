"""`pysolve convert` and `pysolve export`."""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial

from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_input, add_svg
from pysolve.cli.rendering import Picture, View
from pysolve.cli.report import DocumentReport
from pysolve.cli.running import run_batch
from pysolve.inputs.jobs import Job
from pysolve.operations.write import EXPORT_FORMATS, ConvertRequest, ExportRequest


def _add_convert_options(parser: ArgumentParser) -> None:
    words = "facts (the default), grid, has, line, tatham, puzzlink"
    parser.add_argument("--to", metavar="FORMAT", default="facts", help=words)
    add_svg(parser)
    add_input(parser)


def _add_export_options(parser: ArgumentParser) -> None:
    words = "cnf (the default), wcnf, aspif, or readable text"
    parser.add_argument("--to", metavar="FORMAT", choices=EXPORT_FORMATS, default="cnf", help=words)
    parser.add_argument("--text", dest="to", action="store_const", const="text", help="the same as --to text")
    add_input(parser)


def _convert(options: Options) -> int:
    return run_batch(options, ConvertRequest(options.to), partial(_render, options.view), DocumentReport)


def run_export(options: Options, to: str | None = None) -> int:
    """Print the ground program. `to` replaces the options' format."""
    request = ExportRequest(to or options.to)
    return run_batch(options, request, partial(_render, options.view), DocumentReport, single="export")


CONVERT = Command("FILE... [options]", _add_convert_options, _convert)
EXPORT = Command("FILE... [options]", _add_export_options, run_export)


def _render(view: View, job: Job, texts: Iterator[str]) -> Iterator[object]:
    yield from texts
    if view.draws:
        yield Picture(job.load().svg())
