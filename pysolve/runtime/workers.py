"""A worker: a process that runs one task after another, and sends back what each yields.

It is a fork of its parent, which shares all that the parent has grounded. A fork would also copy the locks that other
threads hold, so a parent with threads gets a new interpreter, and keeps that for later calls.
"""

import gc
import os
import pickle
import select
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import IO, Any, NamedTuple

from pysolve.errors import LimitReached, PysolveError, excerpt
from pysolve.runtime.limits import Limits
from pysolve.runtime.memory import OUT_OF_MEMORY, memory_of, memory_watched, report_child
from pysolve.runtime.pipes import Outbox, read_one, take_whole, write
from pysolve.runtime.processes import (
    Guardian,
    end_process,
    has_threads,
    import_path,
    let_go_of_connections,
    resume,
    spawn_python,
    suspend,
)

Task = Callable[[], Iterable[Any]]
"""A generator function without arguments. It must be picklable, as a `partial` of a module's function is."""

_LONGEST_ALARM = 10**8
_MOST_SPARES = 8
_LARGEST_SPARE = 200 * 2**20
"""The bytes of memory from which an idle worker is ended, and not kept as a spare."""

_spares: "list[Worker]" = []
"""Workers that wait for a task. Spawned ones return here, since a new interpreter takes longer than most tasks."""
os.register_at_fork(after_in_child=_spares.clear)

_parent: tuple[IO[bytes], Outbox] | None = None
"""In a worker: the pipes from and to its parent."""
listeners: list[Callable[[str], None]] = []
"""In the topmost process: who hears the warnings that no pool passes on."""
_pauses: list[float] = []
"""In a worker: for each pause that has not ended, the seconds that were left on the alarm."""
_leftovers: list[object] = []
"""In a worker: what is freed only once the parent has heard that the task has ended."""


class Ended(NamedTuple):
    """The last message of every task. A `LimitReached` error says which limit ended it."""

    error: PysolveError | None = None


class Asking(NamedTuple):
    """The message by which a task asks its parent for news. It waits until `Worker.send` answers."""


class Warned(NamedTuple):
    """A warning that must not wait until its task has something to yield."""

    text: str


class Paused(NamedTuple):
    """The message by which a task says that its time limit stands still, or runs again."""

    is_paused: bool


class _Assignment(NamedTuple):
    """A task and its limits. A worker that is not a fresh fork needs the parent's surroundings too."""

    task: Task | bytes
    seconds: float | None
    memory: int | None
    folder: str | None = None
    environment: dict[str, str] | None = None


class Worker:
    """The parent's end of a worker."""

    def __init__(self, first: Callable[[int], None] | None) -> None:
        """Start a worker: a fork that calls `first` with its pipe for results, or a new interpreter if that is None."""
        tasks, self._tasks = os.pipe()
        self.results, results = os.pipe()
        self._buffer = bytearray()
        self._import_path = import_path()
        self.is_gone, self.is_spawned = False, first is None
        self._is_suspended = False
        # Ctrl-C stays blocked in the worker: the terminal sends it to all, and only the parent should act.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self.pid = self._fork(tasks, results, first) if first else spawn_python(serve, tasks, results)
            self._guardian = Guardian(self.pid)
        finally:
            os.close(tasks)
            os.close(results)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        os.set_blocking(self.results, False)
        report_child(self.pid, alive=True)

    @staticmethod
    def starting(task: Task, limits: Limits) -> "Worker":
        """Get a worker, and set it to the task."""
        worker = _take_spare()
        if worker is None and can_fork():
            return Worker(partial(_run, _Assignment(task, limits.seconds, limits.memory)))
        worker = worker or Worker(None)
        worker.assign(task, limits)
        return worker

    def _fork(self, tasks: int, results: int, first: Callable[[int], None]) -> int:
        if _parent is not None:
            _parent[1].settle()
        if pid := os.fork():
            return pid
        try:
            gc.freeze()  # A collection would write to every object of the parent's, and so copy its pages.
            os.close(self._tasks)
            os.close(self.results)
            if _parent is None:
                let_go_of_connections(tasks, results)
            serve(tasks, results, first)
        finally:
            os._exit(1)

    def assign(self, task: Task, limits: Limits) -> None:
        """Give an idle worker its next task."""
        assignment = _Assignment(pickle.dumps(task), limits.seconds, limits.memory)
        if self.is_spawned:
            with suppress(FileNotFoundError):  # The working folder has been deleted.
                assignment = assignment._replace(folder=os.getcwd())
            assignment = assignment._replace(environment=dict(os.environ))
        self.send(assignment)

    def send(self, message: object) -> None:
        """Write to a worker that is waiting for a message. It is woken, or a long one would never be read."""
        self.set_suspended(False)
        with suppress(BrokenPipeError):  # It is gone, and `receive` will notice.
            write(self._tasks, [message])

    def receive(self) -> list[Any]:
        """Read the messages that have arrived whole, without waiting for more."""
        with suppress(BlockingIOError):
            data = os.read(self.results, 1 << 20)
            self._buffer += data
            self.is_gone = not data
        return take_whole(self._buffer)

    def set_suspended(self, is_suspended: bool) -> None:
        """Stop the process where it is, or let it go on."""
        if is_suspended != self._is_suspended:
            self._is_suspended = is_suspended
            (suspend if is_suspended else resume)(self.pid)

    def release(self) -> None:
        """End an idle worker, or keep it as a spare if another would be slow to start."""
        self.set_suspended(False)
        if self.is_spawned and len(_spares) < _MOST_SPARES and memory_of(self.pid) < _LARGEST_SPARE:
            _spares.append(self)
        else:
            self.kill()

    def is_fit(self) -> bool:
        """Whether a spare is still alive, and would import the same modules as its parent."""
        self.receive()
        return not self.is_gone and self._import_path == import_path()

    def kill(self) -> int | None:
        """End the process, and return its exit code if that is known."""
        report_child(self.pid, alive=False)
        self._guardian.dismiss()
        try:
            return end_process(self.pid)
        finally:  # Only now, or the task would take a broken pipe for an error of its own.
            os.close(self._tasks)
            os.close(self.results)


def is_worker() -> bool:
    """Whether this process is a worker, and not the user's own."""
    return _parent is not None


def can_fork() -> bool:
    """Whether a fork is safe. In a worker it is, since no thread of ours or of our solvers outlasts its search."""
    return is_worker() or not has_threads()


def fork_spare(modules: Iterable[str]) -> None:
    """Fork a worker now, which imports these modules, one after another, until its first task arrives."""

    def prepare(_: int) -> None:
        assert _parent is not None
        tasks = select.poll()
        tasks.register(_parent[0], select.POLLIN)
        gc.disable()  # Modules are no garbage.
        with suppress(ImportError):  # The task that needs the module will report that.
            for module in modules:
                if not tasks.poll(0):
                    import_module(module)
        gc.freeze()
        gc.enable()

    if can_fork():
        _spares.append(Worker(prepare))


def _take_spare() -> Worker | None:
    with suppress(IndexError):  # Another thread may take the last one.
        while not (worker := _spares.pop()).is_fit():
            worker.kill()
        return worker
    return None


def serve(tasks: int, results: int, first: Callable[[int], None] | None = None) -> None:
    """Run a worker's main loop: carry out assignments until the parent closes the pipe."""
    global _parent
    fatal = (signal.SIGALRM, OUT_OF_MEMORY)
    for number in (*fatal, signal.SIGCHLD):  # The program that we run in may handle or ignore them.
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, fatal)
    for descriptor in (tasks, results):  # Or the guardians of our own children would hold them open.
        os.set_inheritable(descriptor, False)
    with open(tasks, "rb") as incoming, suppress(EOFError):
        _parent = incoming, Outbox(results)
        if first:
            first(results)
        while True:
            _run(read_one(incoming), results)


def ask_parent() -> Any:
    """In a task: ask the parent for news, and wait for its answer."""
    assert _parent is not None
    incoming, outbox = _parent
    outbox.send_now(Asking())
    return read_one(incoming)


def announce(warning: str) -> None:
    """Pass a warning on at once, from a place that cannot yield it: in a task to the parent, else to a listener."""
    if _parent is not None:
        _parent[1].send_now(Warned(warning))
    for listener in listeners if _parent is None else ():
        listener(warning)


def free_after_the_task(thing: object) -> None:
    """In a task: keep something that is slow to free, so that the parent need not wait for that."""
    if _parent is not None:
        _leftovers.append(thing)


def seconds_left() -> float | None:
    """In a task with a time limit: return how long it may go on."""
    return None if _parent is None else signal.getitimer(signal.ITIMER_REAL)[0] or None


def pause_time_limit() -> None:
    """In a task: stop the clock until `resume_time_limit`, here and in the parent. Elsewhere there is no clock."""
    if _parent is not None:
        _pauses.append(signal.setitimer(signal.ITIMER_REAL, 0)[0])
        if len(_pauses) == 1:
            _parent[1].send_now(Paused(True))


def resume_time_limit() -> None:
    """End the latest pause."""
    if _parent is not None and _pauses:
        left = _pauses.pop()
        if not _pauses:
            _parent[1].send_now(Paused(False))
            signal.setitimer(signal.ITIMER_REAL, left)


def _run(assignment: _Assignment, results: int) -> None:
    """Run one task. The system ends this process at the time limit, even if the parent is not looking."""
    signal.setitimer(signal.ITIMER_REAL, min(assignment.seconds or 0, _LONGEST_ALARM))
    assert _parent is not None
    outbox = _parent[1]
    _pauses.clear()
    error = None
    try:
        _enter_surroundings(assignment)
        with memory_watched(assignment.memory, results):
            task = pickle.loads(assignment.task) if isinstance(assignment.task, bytes) else assignment.task
            messages = task()
            del assignment, task  # They hold every file, which the task may soon have done with.
            for message in messages:
                outbox.send(message)
    except PysolveError as raised:
        error = raised
    except MemoryError:
        error = LimitReached("memory limit")
    except Exception as raised:
        error = _internal_error(raised)
    signal.setitimer(signal.ITIMER_REAL, 0)
    outbox.send_now(Ended(error))
    _leftovers.clear()


def _enter_surroundings(assignment: _Assignment) -> None:
    if assignment.folder is not None:
        os.chdir(assignment.folder)
    if assignment.environment is not None:
        os.environ.clear()
        os.environ.update(assignment.environment, OPENBLAS_NUM_THREADS="1")  # No BLAS is used.


def _internal_error(raised: Exception) -> PysolveError:
    message = f"internal error, please report it: {excerpt(repr(raised), 200)}"
    if os.environ.get("PYSOLVE_DEBUG", "0") in ("", "0"):
        return PysolveError(f"{message}; PYSOLVE_DEBUG=1 shows where")
    import traceback

    traceback.print_exception(raised)
    sys.stderr.flush()
    return PysolveError(message)
