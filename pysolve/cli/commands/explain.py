"""`pysolve explain`."""

from argparse import ArgumentParser
from collections.abc import Iterator

from pysolve.cli import reasoning
from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job
from pysolve.cli.messages import Done
from pysolve.cli.options import Options, add_input, add_json, add_svg
from pysolve.output import reasons, records
from pysolve.reasoning.explain import explain

USAGE = "FILE... [options]"


def add_options(parser: ArgumentParser) -> None:
    add_json(parser)
    add_svg(parser)
    add_input(parser)


def run(options: Options) -> int:
    return run_batch(options, _work)


def _work(options: Options, job: Job) -> Iterator[object]:
    yield (instance := job.load())
    explanation = explain(instance)
    outcome = "solvable" if explanation.solvable else "unsatisfiable"
    account, record = reasons.of_explanation(explanation), records.of_explanation(explanation)
    yield from reasoning.messages(options, instance, account, record, outcome)
    yield from () if explanation.solvable else reasoning.doubts(instance)
    yield Done(outcome)
