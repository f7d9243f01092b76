"""Watching and ending processes, and tending their memory, on Linux and on macOS."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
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
        end_process(self._pid)
        os.close(self._lifeline)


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
    """Pause the cycle collector, which would walk millions of small lists again and again."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def release_free_memory() -> None:
    """glibc keeps what a large grounding has freed, though Python's own objects cannot use it."""
    import ctypes

    with suppress(AttributeError):  # Another C library.
        ctypes.CDLL(None).malloc_trim(0)


def has_threads() -> bool:
    """Whether this process has several, or may have."""
    try:
        return len(os.listdir("/proc/self/task")) > 1
    except OSError:
        return True


def memory_of(pid: int) -> int:
    """The bytes that a process holds, or 0 if it is gone."""
    if sys.platform != "linux":
        with os.popen(f"ps -o rss= -p {pid}") as kibibytes:
            return int(kibibytes.read() or 0) << 10
    try:
        with open(f"/proc/{pid}/statm") as file:
            resident = int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0
    return resident + _files_in_memory(pid)


def _files_in_memory(pid: int) -> int:
    """The ground program goes to such a file, and it does not count as resident."""
    sizes = {}
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
        for descriptor in descriptors:
            with suppress(OSError):  # It may have been closed just now.
                if os.readlink(descriptor).startswith("/memfd:aspif"):
                    status = os.stat(descriptor)
                    sizes[status.st_ino] = status.st_size
    return sum(sizes.values())
