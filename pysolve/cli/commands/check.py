"""`pysolve check`."""

from argparse import ArgumentParser
from collections.abc import Iterator

from pysolve.cli import reasoning
from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job
from pysolve.cli.messages import Done
from pysolve.cli.options import Options, add_input, add_json, add_solution, add_svg
from pysolve.errors import InputError
from pysolve.output import reasons, records
from pysolve.reasoning.check import check

USAGE = "FILE... --solution FILE [options]"


def add_options(parser: ArgumentParser) -> None:
    add_solution(parser)
    parser.add_argument("--partial", action="store_true", help="the atoms need only be part of a solution")
    add_json(parser)
    add_svg(parser)
    add_input(parser)


def run(options: Options) -> int:
    if not options.solution:
        raise InputError("check needs --solution FILE")
    reasoning.read_solution_file(options)
    return run_batch(options, _work)


def _work(options: Options, job: Job) -> Iterator[object]:
    """Of several solutions, the first that fails is the one reported."""
    yield (instance := job.load())
    solutions = reasoning.given_solutions(options, job)
    for number, moves in enumerate(solutions, 1):
        verdict = check(instance, moves, partial=options.partial)
        account = reasons.of_verdict(verdict, moves, number, len(solutions), partial=options.partial)
        if not verdict.valid:
            break
    done = Done("valid") if verdict.valid else Done("invalid", 1)
    yield from reasoning.messages(options, instance, account, records.of_verdict(verdict), done.outcome)
    yield done
