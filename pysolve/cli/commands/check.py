"""`pysolve check`."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from pysolve.cli import reasoning
from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job
from pysolve.cli.messages import Done, Json, Text
from pysolve.cli.options import Options, add_input, add_json, add_solution, add_svg
from pysolve.cli.report import Report
from pysolve.errors import InputError
from pysolve.output import reasons, records
from pysolve.output.words import cost_text
from pysolve.reasoning.check import Verdict, validity, with_optimum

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
    return run_batch(options, _work, _CheckReport)


def _work(options: Options, job: Job) -> Iterator[object]:
    """Of several solutions, the first that fails is the one reported."""
    yield (instance := job.load())
    solutions = reasoning.given_solutions(options, job)
    for number, moves in enumerate(solutions, 1):
        verdict = validity(instance, moves, partial=options.partial)
        account = reasons.of_verdict(verdict, moves, number, len(solutions), partial=options.partial)
        if not verdict.valid:
            break
    done = Done("valid") if verdict.valid else Done("invalid", 1)
    if not verdict.cost:
        yield from reasoning.messages(options, instance, account, records.of_verdict(verdict), done.outcome)
    else:  # The optimum can take far longer, so the rest is said first.
        yield verdict
        early = reasoning.messages(options, instance, account, {}, done.outcome)
        yield from (message for message in early if not isinstance(message, Json))
        if options.json or not options.quiet:
            verdict = with_optimum(instance, verdict, options.memory_limit)
            yield Json(records.of_verdict(verdict)) if options.json else Text(reasons.optimality(verdict))
    yield done


class _CheckReport(Report):
    valid: Verdict | None = None

    def take(self, message: Any) -> None:
        if isinstance(message, Verdict):
            self.valid = message
        else:
            super().take(message)

    def finish(self, limit: str | None) -> Done:
        if limit is None or self.valid is None:
            return super().finish(limit)
        if self.options.json:
            self.row.finish(self.heading(), records.of_verdict(self.valid) | {"status": "limit"})
        elif not self.options.quiet:
            self.write(f"Stopped at the {limit}: its cost is {cost_text(self.valid.cost)}, which may not be optimal.")
        return Done("limit", 3)
