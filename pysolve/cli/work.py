"""What a worker does for one instance. All that can take long happens here, where limits apply."""

import time
from collections.abc import Iterator

from pysolve.cli.inputs import Job
from pysolve.cli.messages import Picture, Text
from pysolve.cli.options import Options
from pysolve.errors import printable
from pysolve.events import Found, Remark
from pysolve.instance import Instance
from pysolve.program.atoms import Solution, in_order
from pysolve.result import SHEET
from pysolve.solving import answer


def work(options: Options, job: Job) -> Iterator[object]:
    """The instance, and then the command's messages."""
    if options.command in ("solve", "count"):
        started = time.perf_counter()
        yield (instance := job.load(options))
        yield from _solve(options, instance)
        yield Remark(f"time: {time.perf_counter() - started:.4f} s")
    else:
        from pysolve.cli.commands import run_command

        yield from run_command(options, job)


def loaded(options: Options, job: Job) -> Iterator[Instance]:
    """Only the instance, as a task."""
    yield job.load(options)


def drawn(options: Options, instance: Instance, solution: Solution) -> str:
    """A solution's picture or, if there is none, its atoms."""
    from pysolve.drawing import text_of

    picture = text_of(instance, solution, ascii=options.ascii, colour=options.colour)
    return picture or printable(" ".join(in_order(solution))) or "(no atoms)"


def _solve(options: Options, instance: Instance) -> Iterator[object]:
    first: list[Solution] = []
    for event in answer(instance, options.query):
        yield event
        if isinstance(event, Found):
            first += [event.solution] * (len(first) < SHEET)
            if not options.json and not options.quiet:
                yield Text(drawn(options, instance, event.solution))
    if options.svg:
        from pysolve.drawing import svg_of

        yield Picture(svg_of(instance, first))
