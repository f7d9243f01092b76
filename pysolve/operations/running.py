"""Run a request on one instance, under limits."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from typing import Any, Protocol, TypeVar

from pysolve.errors import LimitReached
from pysolve.events import Measured, Remark
from pysolve.inputs.jobs import Job
from pysolve.instance import Instance
from pysolve.runtime.limits import Limits

Render = Callable[[Job, Iterator[Any]], Iterable[object]]
"""Turns a job's updates into what the caller wants. It runs in the worker, since drawing can take long too."""
_Finding = TypeVar("_Finding")


class Request(Protocol):
    """What is asked about an instance."""

    def run(self, job: Job, limits: Limits) -> Iterator[object]:
        """Do the work, and yield updates. Whoever calls this enforces the limits, unless `has_own_workers`."""


def has_own_workers(request: Request) -> bool:
    """Whether the request starts its own workers, each under the limits, so that it need not run in one itself."""
    return getattr(request, "has_own_workers", False)


def updates(request: Request, job: Job, limits: Limits) -> Generator[Any, None, None]:
    """Yield the request's updates, and raise its error. It runs in this process if there are no limits."""
    from pysolve.runtime.pool import supervised  # A batch's worker needs no pool.

    if has_own_workers(request):
        yield from request.run(job, limits)
    else:
        yield from supervised(partial(request.run, job, limits._replace(stop=None)), limits)


def rendered_updates(request: Request, job: Job, limits: Limits, render: Render | None) -> Iterator[object]:
    """Load the job and run the request, as a batch's worker does. The instance comes first, and the time last."""
    started = time.perf_counter()
    if not has_own_workers(request):
        job = job._replace(files=(), instance=job.load())  # The files' bytes would be a second copy of the program.
        yield _for_the_report(job.load())
    updates = request.run(job, limits)
    yield from render(job, updates) if render else updates
    seconds = time.perf_counter() - started
    yield from (Remark(f"time: {seconds:.4f} s"), Measured({"seconds": round(seconds, 4)}))


def _for_the_report(instance: Instance) -> Instance:
    """Return the instance without the text of its runs of facts, unless a picture may need them."""
    program = instance.program
    if program.declarations.draw:
        return instance
    encoding, rules = (
        tuple(each._replace(text="", code="") if each.run_of else each for each in statements)
        for statements in (program.encoding, program.rules)
    )
    return instance._replace(program=program._replace(encoding=encoding, rules=rules))


def last_finding(request: Request, job: Job, limits: Limits, kind: type[_Finding]) -> _Finding:
    """Run a request, and return its last update of this kind. Raises `LimitReached` if a limit comes before any."""
    latest = None
    try:
        for update in updates(request, job, limits):
            latest = update if isinstance(update, kind) else latest
    except LimitReached:
        if latest is None:
            raise
    assert latest is not None
    return latest


def doubts(instance: Instance, solvable: bool) -> Iterator[Remark]:
    """Warn if a board without a solution may be another puzzle's."""
    if instance.doubt and not solvable:
        yield Remark(instance.doubt, warning=True)
