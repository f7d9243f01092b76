"""`pysolve grade`."""

from argparse import ArgumentParser
from collections.abc import Iterator

from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job
from pysolve.cli.messages import Done, Json, Picture, Text
from pysolve.cli.options import Options, add_input, add_json, add_svg
from pysolve.cli.reasoning import doubts
from pysolve.output import records
from pysolve.output.hints import grade_text
from pysolve.reasoning.grade import grade

USAGE = "FILE... [options]"


def add_options(parser: ArgumentParser) -> None:
    add_json(parser)
    add_svg(parser)
    add_input(parser)


def run(options: Options) -> int:
    return run_batch(options, _work)


def _work(options: Options, job: Job) -> Iterator[object]:
    yield (instance := job.load())
    found = grade(instance)
    outcome = found.grade or ("not unique" if found.solvable else "unsatisfiable")
    if options.json:
        yield Json(records.of_grade(found))
    else:
        yield Text(outcome if options.quiet else grade_text(found, instance))
    if options.svg:
        yield Picture(instance.svg(), outcome)
    yield from () if found.solvable else doubts(instance)
    yield Done(outcome)
