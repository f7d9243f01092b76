"""Run tasks on a Dask scheduler, each in a worker of ours there, under the usual limits."""

import time
from asyncio import CancelledError
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from pysolve.errors import InputError, PysolveError, excerpt, missing_extra
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Messages, Pool, Tick
from pysolve.runtime.workers import Ended, Task

_PATIENCE = 10
"""Seconds to wait for a scheduler or a worker."""
_ANSWER_SECONDS = 3
_POLL = 0.05
_SCHEDULER_GONE = "the Dask scheduler does not answer any more"


def on_cluster(
    address: str, tasks: Iterable[tuple[int, Task | Ended]], limits: Limits, tick: Tick, warn: Callable[[str], None]
) -> Messages:
    """Run numbered tasks as `Pool.run` does, but yield each one's messages together.

    An `Ended` in place of a task is yielded as it is.
    """
    try:
        import distributed
    except ImportError:
        raise missing_extra("--cluster", "cluster") from None
    client = _connected(distributed, address)
    try:
        futures = {}
        for number, task in tasks:
            if isinstance(task, Ended):
                yield number, task
                continue
            try:
                futures[client.submit(_remote, task, limits, pure=False, priority=-number)] = number
            except Exception:  # Dask has no one exception for a connection that is lost.
                yield number, Ended(PysolveError(_SCHEDULER_GONE))
        yield from _results(client, futures, tick, _Watch(client, warn))
    finally:
        with suppress(Exception):
            client.close(timeout=_ANSWER_SECONDS)


def _connected(distributed: Any, address: str) -> Any:
    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {excerpt(str(error), 100)}") from None
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
    except (TimeoutError, OSError):
        client.close()
        raise InputError(
            f"the Dask scheduler at {address} has no workers", hint="start one with `dask worker`"
        ) from None
    return client


def _results(client: Any, futures: dict[Any, int], tick: Tick, watch: "_Watch") -> Iterator[tuple[int, object]]:
    """Yield each task's messages once it is done. If the cluster stays in trouble, the rest end with errors."""
    while futures and not watch.has_given_up():
        for future in [future for future in futures if future.done()]:
            number = futures.pop(future)
            yield from ((number, message) for message in _messages(future, client))
        tick()
        time.sleep(_POLL)
    for number in futures.values():
        yield number, Ended(PysolveError(f"{watch.trouble}; gave up after {_PATIENCE} s"))


def _messages(future: Any, client: Any) -> list[object]:
    try:
        messages: list[object] = future.result(timeout=_PATIENCE)
    except (Exception, CancelledError) as error:
        trouble = _trouble(client) or f"the cluster failed on it: {excerpt(repr(error), 200)}"
        return [Ended(PysolveError(trouble))]
    return messages


def _trouble(client: Any) -> str | None:
    """Return why the cluster cannot work, or None if it can."""
    try:
        workers = client.sync(client.scheduler.ncores, callback_timeout=_ANSWER_SECONDS)
    except Exception:
        return _SCHEDULER_GONE
    return None if workers else "the Dask scheduler has no workers left"


class _Watch:
    """A monitor that polls the cluster once a second, and warns when it is in trouble."""

    def __init__(self, client: Any, warn: Callable[[str], None]) -> None:
        self.trouble: str | None = None
        self._client, self._warn = client, warn
        self._asked = self._healthy = time.monotonic()

    def has_given_up(self) -> bool:
        if time.monotonic() - self._asked < 1:
            return False
        before, self.trouble = self.trouble, _trouble(self._client)
        self._asked = time.monotonic()
        if self.trouble and not before:
            self._warn(f"{self.trouble}; waiting {_PATIENCE} s for that to change")
        if not (self.trouble and before):
            self._healthy = self._asked
        return self._asked - self._healthy > _PATIENCE


def _remote(task: Task, limits: Limits) -> list[object]:
    """Run a task on a Dask worker, in a process of its own, so that limits hold and a crash costs one row.

    The process is ended as soon as the scheduler no longer wants the result, as after Ctrl-C.
    """
    import distributed

    worker: Any = distributed.get_worker()
    key = worker.get_current_task()

    def still_wanted() -> None:
        if getattr(worker.state.tasks.get(key), "state", "cancelled") == "cancelled":
            raise PysolveError("cancelled")

    with Pool(1, limits) as pool:
        return [message for _, message in pool.run([task], still_wanted)]
