"""Run tasks in processes of their own, under time and memory limits.

Grounding and some solvers cannot be interrupted, so the only limit that holds in every phase is to end
the process. A task is a generator function; what it yields before it is ended is kept.
"""

import os
import pickle
import select
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pysolve.errors import InputError, LimitReached, PysolveError, excerpt
from pysolve.runtime.processes import Guardian, end_process, has_threads, memory_of

Task = Callable[[], Iterable[Any]]
"""It must be picklable, as a `partial` of a module's function is."""

_POLL = 0.02


class Limits(NamedTuple):
    """For each task: seconds of wall-clock time, and bytes of resident memory."""

    seconds: float | None = None
    memory: int | None = None


class Ended(NamedTuple):
    """The last message of every task. A `LimitReached` error says which limit ended it."""

    error: PysolveError | None = None


class PutBack(NamedTuple):
    """The task was stopped to make room, and will start afresh. What it has said so far no longer counts."""


def limits_of(seconds: float | None, memory: int | None) -> Limits:
    """The limits, checked."""
    for name, value in (("time_limit", seconds), ("memory_limit", memory)):
        if value is not None and not (isinstance(value, int | float) and value > 0):
            raise InputError(f"{name} must be a positive number, not {excerpt(repr(value))}")
    return Limits(seconds, memory)


def supervised(task: Task, limits: Limits, tick: Callable[[], None] | None = None) -> Iterator[Any]:
    """What the task yields. It runs in this process if nothing is to watch it. Its error is raised here."""
    if limits == Limits() and tick is None:
        yield from task()
        return
    with Pool(1, limits) as pool:
        for _, message in pool.run([task], tick):
            if not isinstance(message, Ended):
                yield message
            elif message.error:
                raise message.error


class Pool:
    """Worker processes. One lives on from task to task, which saves its imports, unless it had to be ended."""

    def __init__(self, size: int, limits: Limits, *, share_memory: bool = False) -> None:
        """With `share_memory`, the limit is for all tasks together, and ends the largest."""
        self.size, self.limits, self._share_memory = size, limits, share_memory
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, _Assignment] = {}
        self._put_back: list[_Assignment] = []
        self._notices: list[tuple[int, Any]] = []

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.kill()

    def run(
        self, tasks: Iterable[Task], tick: Callable[[], None] | None = None, limits: Limits | None = None
    ) -> Generator[tuple[int, Any], None, None]:
        """Each task's number with each of its messages, as they arrive.

        `tick` is called many times a second. `limits` replaces the pool's own for these tasks.
        """
        limits = self.limits if limits is None else limits
        waiting = (_Assignment(number, task) for number, task in enumerate(tasks))
        arrived: list[tuple[int, Any]] = []
        while True:
            self._start_more(waiting)
            yield from arrived  # Only now, so that the workers are busy while the caller deals with these.
            if tick:
                tick()
            if not self._busy:
                return
            poll = select.poll()
            for worker in self._busy:
                poll.register(worker.results, select.POLLIN)
            poll.poll(_POLL * 1000)
            arrived, self._notices = self._notices, []
            for worker, assignment in list(self._busy.items()):
                arrived += [(assignment.number, each) for each in self._messages(worker, assignment.started, limits)]

    @property
    def running(self) -> int:
        return len(self._busy)

    def shrink_to(self, size: int) -> None:
        """Go on with so many workers, one at least. The latest tasks beyond that are `PutBack`."""
        self.size = size
        while self.running > size:
            latest = max(self._busy.values(), key=lambda assignment: assignment.number)
            self.cancel(latest.number)
            self._put_back.append(latest)
            self._notices.append((latest.number, PutBack()))

    def memory(self) -> int:
        """The bytes that the busy workers hold."""
        return sum(memory_of(worker.pid) for worker in self._busy)

    def cancel(self, number: int) -> None:
        """End a task that has started. Messages that have already arrived may still be passed on."""
        for worker, assignment in list(self._busy.items()):
            if assignment.number == number:
                del self._busy[worker]
                worker.kill()

    def _start_more(self, waiting: Iterator["_Assignment"]) -> None:
        while self.running < self.size:
            assignment = self._put_back.pop() if self._put_back else next(waiting, None)
            if assignment is None:
                return
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy[worker] = assignment._replace(started=time.monotonic())
            worker.send(assignment.task)

    def _takes_more_than(self, worker: "_Worker", memory: int) -> bool:
        rivals = self._busy if self._share_memory else [worker]
        held = {each: memory_of(each.pid) - each.inherited for each in rivals}
        return sum(held.values()) > memory and held[worker] == max(held.values())

    def _messages(self, worker: "_Worker", started: float, limits: Limits) -> list[Any]:
        messages = worker.receive()
        if messages and isinstance(messages[-1], Ended):
            del self._busy[worker]
            if limits.memory:  # Memory that one task leaves behind must not count against the next.
                worker.kill()
            else:
                self._idle.append(worker)
            return messages
        seconds, memory = limits
        error: PysolveError | None = None
        if seconds and time.monotonic() - started > seconds:
            error = LimitReached("time limit")
        elif memory and self._takes_more_than(worker, memory):
            error = LimitReached("memory limit")
        elif not worker.gone:
            return messages
        del self._busy[worker]
        status = worker.kill()
        return [*messages, Ended(error or _crash(status))]


class _Assignment(NamedTuple):
    number: int
    task: Task
    started: float = 0.0


class _Worker:
    def __init__(self) -> None:
        tasks, self._tasks = os.pipe()
        self.results, results = os.pipe()
        self._buffer = bytearray()
        self.gone, self.inherited = False, 0
        # Ctrl-C stays blocked in the worker: the terminal sends it to all, and only the parent should act.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self.pid = self._start(tasks, results)
            self._guardian = Guardian(self.pid)
        finally:
            os.close(tasks)
            os.close(results)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        os.set_blocking(self.results, False)

    def _start(self, *ends: int) -> int:
        if has_threads():  # A fork would copy locks that those threads hold.
            for end in ends:
                os.set_inheritable(end, True)
            code = f"import sys; sys.path[:] = {sys.path!r}; from {__name__} import serve; serve{ends}"
            return os.posix_spawn(sys.executable, [sys.executable, "-c", code], os.environ)
        if pid := os.fork():
            self.inherited = memory_of(pid) if sys.platform == "linux" else 0
            return pid
        try:
            os.close(self._tasks)
            os.close(self.results)
            serve(*ends)
        finally:
            os._exit(1)

    def send(self, task: Task) -> None:
        with suppress(BrokenPipeError):  # It is gone, and `receive` will notice.
            _write(self._tasks, task)

    def receive(self) -> list[Any]:
        """The messages that have arrived whole."""
        with suppress(BlockingIOError):
            data = os.read(self.results, 1 << 20)
            self._buffer += data
            self.gone = not data
        messages = []
        while len(self._buffer) >= (end := 8 + int.from_bytes(self._buffer[:8])):
            messages.append(pickle.loads(self._buffer[8:end]))
            del self._buffer[:end]
        return messages

    def kill(self) -> int | None:
        """End the process, and return its exit code if that is known."""
        self._guardian.dismiss()
        os.close(self._tasks)
        os.close(self.results)
        return end_process(self.pid)


def serve(tasks: int, results: int) -> None:
    """A worker's life."""
    with open(tasks, "rb") as incoming:
        while size := int.from_bytes(incoming.read(8)):
            error = None
            try:
                for message in pickle.loads(incoming.read(size))():
                    _write(results, message)
            except PysolveError as raised:
                error = raised
            except MemoryError:
                error = LimitReached("memory limit")
            except Exception as raised:
                error = _internal_error(raised)
            _write(results, Ended(error))


def _crash(status: int | None) -> PysolveError:
    if status is None:
        return PysolveError("the solver's process crashed")
    cause = f"signal {-status}" if status < 0 else f"exit code {status}"
    return PysolveError(f"the solver's process crashed ({cause})")


def _internal_error(raised: Exception) -> PysolveError:
    message = f"internal error, please report it: {excerpt(repr(raised), 200)}"
    if os.environ.get("PYSOLVE_DEBUG", "0") in ("", "0"):
        return PysolveError(f"{message}; PYSOLVE_DEBUG=1 shows where")
    import traceback

    traceback.print_exception(raised)
    sys.stderr.flush()
    return PysolveError(message)


def _write(end: int, message: object) -> None:
    data = pickle.dumps(message)
    rest = memoryview(len(data).to_bytes(8) + data)
    while rest:
        rest = rest[os.write(end, rest) :]
