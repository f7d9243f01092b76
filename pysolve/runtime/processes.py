"""Start, guard and end processes, and tend their memory, on Linux and on macOS."""

import gc
import os
import signal
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


class Guardian:
    """Kills a process when ours dies, however it dies.

    The process cannot watch for that itself, since a solver may never let Python run. So a shell waits for a pipe
    to close.
    """

    def __init__(self, ward: int) -> None:
        watched, self._lifeline = os.pipe()
        script = f"trap '' INT TERM HUP; read line; kill -9 {ward} 2>/dev/null"
        try:
            self._pid = os.posix_spawn(
                "/bin/sh", ["sh", "-c", script], {}, file_actions=[(os.POSIX_SPAWN_DUP2, watched, 0)]
            )
        finally:
            os.close(watched)

    def dismiss(self) -> None:
        """End the shell, and leave its ward alone."""
        end_process(self._pid)
        os.close(self._lifeline)


def spawn_python(function: Callable[..., None], *descriptors: int) -> int:
    """Start a new interpreter that calls the function with copies of the descriptors, and return its process ID.

    The descriptors never become inheritable here, or any process that another thread starts would hold them open.
    """
    copies = range(max(descriptors) + 1, max(descriptors) + 1 + len(descriptors))
    actions = [(os.POSIX_SPAWN_DUP2, *pair) for pair in zip(descriptors, copies, strict=True)]
    home = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    code = (
        f"import sys; sys.path[:] = {[*import_path(), home]!r}; "
        f"import {function.__module__} as module; module.{function.__name__}(*{copies!r})"
    )
    python = _interpreter()
    return os.posix_spawn(python, [python, "-c", code], os.environ, file_actions=actions)


def let_go_of_connections(*kept: int) -> None:
    """In a fork: let go of the parent's pipes and sockets, whose other ends would not see the parent close them.

    They are replaced and not closed, since the parent's objects still know them by their numbers.
    """
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in set(map(int, os.listdir("/dev/fd"))) - {0, 1, 2, *kept}:
        with suppress(OSError):  # The listing itself had one.
            mode = os.fstat(descriptor).st_mode
            if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
                os.dup2(nothing, descriptor, inheritable=False)
    os.close(nothing)


def import_path() -> list[str]:
    """List the entries of `sys.path` that Python obeys. It skips all that are no strings, such as a `Path`."""
    return [str(entry) for entry in sys.path if isinstance(entry, str)]


def _interpreter() -> str:
    """Find Python itself. In a host that embeds it, `sys.executable` is the host."""
    if os.path.basename(sys.executable or "").lower().startswith("python"):
        return sys.executable
    return os.path.join(sys.exec_prefix, "bin", "python{}.{}".format(*sys.version_info))


def suspend(pid: int) -> None:
    """Stop a child where it is.

    It leaves our process group meanwhile. The system would hang up on a group with a stopped member, should the
    shell that started it exit.
    """
    with suppress(OSError):  # A new interpreter cannot be moved.
        os.setpgid(pid, pid)
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGSTOP)


def resume(pid: int) -> None:
    """Let a suspended child go on."""
    with suppress(OSError):
        os.kill(pid, signal.SIGCONT)
        os.setpgid(pid, os.getpgrp())


def end_process(pid: int) -> int | None:
    """Kill a child, and return its exit code. There is none if the program that we run in ignores SIGCHLD."""
    try:
        ended, status = os.waitpid(pid, os.WNOHANG)
        if not ended:
            os.kill(pid, signal.SIGKILL)
            status = os.waitpid(pid, 0)[1]
    except (ChildProcessError, ProcessLookupError):
        return None
    return os.waitstatus_to_exitcode(status)


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the cycle collector, which would walk millions of small lists again and again.

    It serves all threads, so it is left alone if there are others.
    """
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        yield
        return
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def release_free_memory() -> None:
    """Give freed memory back to the system. glibc keeps what grounding has freed, though Python cannot use it."""
    import ctypes

    with suppress(AttributeError):  # Another C library.
        ctypes.CDLL(None).malloc_trim(0)


def has_threads() -> bool:
    """Whether this process has several threads. Where the system does not say, it may have."""
    try:
        return len(os.listdir("/proc/self/task")) > 1
    except OSError:
        return True
