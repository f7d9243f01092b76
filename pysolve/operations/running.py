"""Run a request on one instance, under limits."""

from collections.abc import Generator, Iterator
from functools import partial
from typing import Any, Protocol, TypeVar

from pysolve.errors import LimitReached
from pysolve.events import Remark
from pysolve.inputs.jobs import Job
from pysolve.instance import Instance
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import supervised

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
    if has_own_workers(request):
        yield from request.run(job, limits)
    else:
        yield from supervised(partial(request.run, job, limits._replace(stop=None)), limits)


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
