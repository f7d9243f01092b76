"""`pysolve hint`."""

from argparse import ArgumentParser
from collections.abc import Iterator

from pysolve.cli import reasoning
from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job
from pysolve.cli.messages import Done
from pysolve.cli.options import Options, add_input, add_json, add_solution, add_svg
from pysolve.errors import printable
from pysolve.output import hints, records
from pysolve.reasoning.hint import Hint, hint

USAGE = "FILE... [options]"


def add_options(parser: ArgumentParser) -> None:
    add_solution(parser)
    parser.add_argument("--walk", action="store_true", help="every step up to the solution")
    parser.add_argument("--all", action="store_true", help="also show what holds in every solution")
    add_json(parser)
    add_svg(parser)
    add_input(parser)


def run(options: Options) -> int:
    reasoning.read_solution_file(options)
    return run_batch(options, _work)


def _work(options: Options, job: Job) -> Iterator[object]:
    yield (instance := job.load())
    moves = reasoning.given_solutions(options, job)[0]
    found = hint(instance, moves, walk=options.walk)
    account = hints.of_walk(found) if options.walk else hints.of_hint(found)
    if options.all and found.solvable and not (options.json or options.quiet):
        certain = hints.certain_text(found.always, instance, options.style)
        account = account._replace(before="\n\n".join(filter(None, [certain, account.before])))
    brief = printable(" ".join(str(step.move) for step in found.steps) or _outcome(found))
    yield from reasoning.messages(options, instance, account, records.of_hint(found, walk=options.walk), brief)
    yield from () if found.solvable else reasoning.doubts(instance)
    yield Done(_outcome(found))


def _outcome(found: Hint) -> str:
    if not found.solvable:
        return "unsatisfiable"
    if found.mistake:
        return "mistake"
    if found.step:
        return "step"
    return "finished" if found.finished else "no step"
