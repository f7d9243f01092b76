"""Hold a worker, and all the racers that it forks, to one memory limit.

A solver may never let Python run, and the worker's parent may be waiting for its own output to be read. So the one that
watches is a process of its own, the watchdog.
"""

import os
import select
import signal
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pysolve.runtime.processes import end_process

OUT_OF_MEMORY = signal.SIGUSR1
"""The signal by which the watchdog ends a process, which tells the parent why it ended."""

_SHORTEST_WAIT, _LONGEST_WAIT = 10, 250
"""The milliseconds between two looks, each of which reads many files and takes time from the searches."""
_FASTEST_GROWTH = 8 * 2**20
"""The bytes that one process can add in a millisecond, at most."""
_HEADROOM = 0.15
"""The share of the limit that children must leave free. New forks copy pages faster than the watchdog can look."""
_PID = struct.Struct("q")

_to_watchdog: int | None = None
"""In a worker under a memory limit, the pipe through which it names its children."""


@contextmanager
def memory_watched(limit: int | None, results: int) -> Iterator[None]:
    """Limit the memory that this process and its children add. The watchdog must not hold the `results` pipe open."""
    global _to_watchdog
    if limit is None:
        yield
        return
    worker = os.getpid()
    allowed = memory_of(worker) + limit
    children, _to_watchdog = os.pipe()
    if not (watchdog := os.fork()):
        try:
            os.close(results)
            os.close(_to_watchdog)
            _watch(worker, allowed, int(_HEADROOM * limit), children)
        finally:
            os._exit(0)
    os.close(children)
    try:
        yield
    finally:
        end_process(watchdog)
        os.close(_to_watchdog)
        _to_watchdog = None


def report_child(pid: int, *, alive: bool) -> None:
    """Tell this process's watchdog, if it has one, that a child has started or is about to be ended."""
    if _to_watchdog is not None:
        os.write(_to_watchdog, _PID.pack(pid if alive else -pid))


def _watch(worker: int, allowed: int, headroom: int, reports: int) -> None:
    """Keep the worker and its children within `allowed` bytes, until the worker is gone."""
    children: set[int] = set()
    poll = select.poll()
    poll.register(reports, select.POLLIN)
    wait = _SHORTEST_WAIT
    while True:
        if poll.poll(wait):
            if not (data := os.read(reports, 512 * _PID.size)):
                return
            for (pid,) in _PID.iter_unpack(data):
                children = children | {pid} if pid > 0 else children - {-pid}
            wait = _SHORTEST_WAIT
            continue
        family = [worker, *children]
        room = allowed - headroom - sum(map(memory_of, family))  # This counts shared pages again, and is quick.
        wait = max(_SHORTEST_WAIT, min(room // (_FASTEST_GROWTH * len(family)), _LONGEST_WAIT))
        if room < 0 and (victim := _one_too_many(worker, children, allowed, headroom)):
            children.discard(victim)
            with suppress(ProcessLookupError):
                os.kill(victim, OUT_OF_MEMORY)


def _one_too_many(worker: int, children: set[int], allowed: int, headroom: int) -> int | None:
    """Choose the process to end, if the family takes too much: the largest child, as long as that can help."""
    room = allowed - memory_of(worker)
    if room < 0:
        return worker
    room = max(room - headroom, 0)
    own = {child: _unshared_memory_of(child) for child in children}
    return max(own, key=own.__getitem__) if sum(own.values()) > room else None


def memory_of(pid: int) -> int:
    """Measure the bytes that a process holds, or 0 if it is gone."""
    if sys.platform != "linux":
        with os.popen(f"ps -o rss= -p {pid}") as kibibytes:
            return int(kibibytes.read() or 0) << 10
    try:
        with open(f"/proc/{pid}/statm") as file:
            resident = int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0
    return resident + _files_in_memory(pid)


def _unshared_memory_of(pid: int) -> int:
    """Measure the bytes that a forked process no longer shares with its parent. Only Linux tells them apart."""
    try:
        with open(f"/proc/{pid}/smaps_rollup") as file:
            return sum(int(line.split()[1]) << 10 for line in file if line.startswith("Private_"))
    except OSError:
        return memory_of(pid)


def _files_in_memory(pid: int) -> int:
    """Measure the in-memory files that the ground program is written to, since they do not count as resident."""
    sizes = {}
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
        for descriptor in descriptors:
            with suppress(OSError):  # It may have been closed just now.
                if os.readlink(descriptor).startswith("/memfd:aspif"):
                    status = os.stat(descriptor)
                    sizes[status.st_ino] = 512 * status.st_blocks
    return sum(sizes.values())
