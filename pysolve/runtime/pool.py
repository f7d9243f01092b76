"""Run tasks in workers, under limits.

Grounding and some solvers cannot be interrupted, so the only limit that holds in every phase is to end the process.
What a task has yielded by then is kept.
"""

import os
import select
import signal
import time
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from typing import Any, NamedTuple

from pysolve.errors import LimitReached, PysolveError
from pysolve.runtime.limits import STOPPED, Limits
from pysolve.runtime.memory import OUT_OF_MEMORY, memory_of
from pysolve.runtime.workers import Ended, Paused, Task, Warned, Worker, announce, pause_time_limit, resume_time_limit

Tick = Callable[[], None]
"""A callback that is called many times a second while tasks run."""
Messages = Generator[tuple[int, Any], None, None]
"""What tasks yield, each message with its task's number. A task's last message is `Ended`."""

_POLL_MILLISECONDS = 20

pause_listeners: list[Callable[[], None]] = []
"""Callbacks that are each called once, when a task first pauses its time limit so that numba can compile."""
os.register_at_fork(after_in_child=pause_listeners.clear)


class PutBack(NamedTuple):
    """The message that a task was stopped to make room, and will start afresh. Its earlier messages are void."""


class _Running(NamedTuple):
    worker: Worker
    task: Task
    limits: Limits
    started: float
    paused_at: float | None = None


def supervised(task: Task, limits: Limits, tick: Tick | None = None) -> Generator[Any, None, None]:
    """Run one task, yield what it yields, and raise its error. It runs in this process if nothing is to watch it."""
    if limits == Limits() and tick is None:
        yield from task()
        return
    with Pool(1, limits) as pool:
        for _, message in pool.run([task], tick):
            if not isinstance(message, Ended):
                yield message
                if limits.is_stopped:  # Many more messages may have arrived already.
                    raise LimitReached(STOPPED)
            elif message.error:
                raise message.error


def run_here(tasks: Iterable[Task]) -> Messages:
    """Run tasks as `Pool.run` does, but in this process, one after another and under no limit."""
    for number, task in enumerate(tasks):
        try:
            yield from ((number, message) for message in task())
        except PysolveError as error:
            yield number, Ended(error)
        else:
            yield number, Ended()


class Pool:
    """Workers that run tasks. A worker is reused from task to task, which saves its imports, unless it was ended."""

    def __init__(self, size: int, limits: Limits, *, reuse: bool = True) -> None:
        """Prepare to run `size` tasks at once, each under the limits. Without `reuse`, each gets a fresh fork."""
        self.size, self.limits, self._reuse = size, limits, reuse
        self.passes_warnings = False
        """Whether a task's `Warned` is yielded like its other messages. If not, it is announced in turn."""
        self._idle: list[Worker] = []
        self._running: dict[int, _Running] = {}
        self._put_back: list[tuple[int, Task]] = []
        self._notices: list[tuple[int, Any]] = []

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the tasks that are running, and let the idle workers go."""
        for number in list(self._running):
            self.cancel(number)
        while self._idle:
            self._idle.pop().release()

    def run(self, tasks: Iterable[Task], tick: Tick | None = None, limits: Limits | None = None) -> Messages:
        """Run the tasks, and yield their messages as they arrive. `limits` replaces the pool's own."""
        waiting = enumerate(tasks)
        arrived: list[tuple[int, Any]] = []
        while True:
            self._fill(waiting, limits)
            yield from arrived  # Only now, so that the workers are busy while the caller deals with these.
            if tick:
                tick()
            if not (self._running or self._notices):
                return
            arrived = self.receive()

    def start(self, number: int, task: Task, limits: Limits | None = None) -> None:
        """Start one task, however many are running."""
        limits = self.limits if limits is None else limits
        if error := limits.reached(0):
            self._notices.append((number, Ended(error)))
            return
        started = time.monotonic()
        if self._idle:
            worker = self._idle.pop()
            worker.assign(task, limits)
        else:
            worker = Worker.starting(task, limits)
        self._running[number] = _Running(worker, task, limits, started)

    def receive(self, *, wait: bool = True) -> list[tuple[int, Any]]:
        """Wait a moment, and return the messages that have arrived."""
        poll = select.poll()
        for running in self._running.values():
            poll.register(running.worker.results, select.POLLIN)
        poll.poll(_POLL_MILLISECONDS if wait and not self._notices else 0)
        arrived, self._notices = self._notices, []
        for number in list(self._running):
            arrived += [(number, message) for message in self._messages_of(number)]
        return arrived

    def answer(self, number: int, news: object) -> None:
        """Answer a task that has said `Asking`."""
        if number in self._running:
            self._running[number].worker.send(news)

    def run_only(self, numbers: Collection[int]) -> None:
        """Let these tasks run, and suspend the others where they are. One that numba is compiling for goes on."""
        for number, running in sorted(self._running.items(), key=lambda item: item[0] in numbers):
            running.worker.set_suspended(number not in numbers and running.paused_at is None)

    def cancel(self, number: int) -> None:
        """End a task if it is running. Messages that have already arrived may still be passed on."""
        if number in self._running:
            self._remove(number).worker.kill()

    def shrink_to(self, size: int) -> None:
        """Go on with `size` workers, which must be one at least. The latest tasks beyond that are `PutBack`."""
        self.size = size
        while self.running > size:
            latest = max(self._running)
            self._put_back.append((latest, self._running[latest].task))
            self._notices.append((latest, PutBack()))
            self.cancel(latest)

    @property
    def running(self) -> int:
        """How many tasks are running."""
        return len(self._running)

    def memory(self) -> int:
        """Measure the bytes that the running workers hold."""
        return sum(memory_of(running.worker.pid) for running in self._running.values())

    def _fill(self, waiting: Iterator[tuple[int, Task]], limits: Limits | None) -> None:
        while self.running < self.size:
            numbered = self._put_back.pop() if self._put_back else next(waiting, None)
            if numbered is None:
                return
            self.start(*numbered, limits)

    def _messages_of(self, number: int) -> list[Any]:
        messages = []
        for message in self._running[number].worker.receive():
            if isinstance(message, Paused):
                self._set_paused(number, message.is_paused)
            elif isinstance(message, Warned) and not self.passes_warnings:
                announce(message.text)
            else:
                messages.append(message)
        worker, _, limits, started, paused_at = self._running[number]
        if messages and isinstance(messages[-1], Ended):
            self._remove(number)
            # What one task leaves in memory would let the next take more. A fork is quick to replace.
            if self._reuse and (worker.is_spawned or not limits.memory):
                self._idle.append(worker)
            else:
                worker.release()
            return messages
        reached = limits.reached((paused_at or time.monotonic()) - started)
        if not (reached or worker.is_gone):
            return messages
        self._remove(number)
        return [*messages, Ended(_cause_of_end(worker.kill(), limits, reached))]

    def _set_paused(self, number: int, is_paused: bool) -> None:
        """Stop or restart a task's clock. If this pool is itself in a task, that one's clock does the same."""
        running, now = self._running[number], time.monotonic()
        if is_paused:
            self._running[number] = running._replace(paused_at=now)
            pause_time_limit()
            while pause_listeners:
                pause_listeners.pop()()
        elif running.paused_at is not None:
            self._running[number] = running._replace(started=running.started + now - running.paused_at, paused_at=None)
            resume_time_limit()

    def _remove(self, number: int) -> _Running:
        self._set_paused(number, False)
        return self._running.pop(number)


def _cause_of_end(status: int | None, limits: Limits, reached: LimitReached | None) -> PysolveError:
    """Say why a task did not finish. There is no exit status if the program that we run in ignores SIGCHLD."""
    if status == -OUT_OF_MEMORY:
        return LimitReached("memory limit")
    if reached:
        return reached
    if status is None:
        return LimitReached("memory limit") if limits.memory else PysolveError("the solver's process crashed")
    if status == -signal.SIGFPE:
        return PysolveError("clingo crashed, as it does at -2147483648 / -1, and when a variable's factor wraps to 0")
    cause = f"signal {-status}" if status < 0 else f"exit code {status}"
    return PysolveError(f"the solver's process crashed ({cause})")
