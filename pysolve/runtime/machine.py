"""The cores and the memory that this process may use, in a container too."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil

_GROUPS = "/sys/fs/cgroup"
_MEMBERSHIPS = "/proc/self/cgroup"
_MEMORY_FILES = (
    ("memory.max", "memory.current", "inactive_file"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)
"""For each version of control groups: the limit, what is used, and the part of that which is only a cache."""


def usable_cores() -> int:
    """Count the cores that the process may run on, or fewer if a control group rations its time."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for group in _groups("cpu"):
        words = _words(f"{group}/cpu.max") or _words(f"{group}/cpu.cfs_quota_us") + _words(f"{group}/cpu.cfs_period_us")
        if len(words) == 2 and all(map(str.isdigit, words)):
            quota, period = map(int, words)
            cores = min(cores, ceil(quota / period))
    return cores


def free_memory() -> int | None:
    """Return the bytes that can still be taken, or None where the system does not say."""
    kibibytes = _figure("/proc/meminfo", "MemAvailable:")
    if kibibytes is None:
        return None
    free = kibibytes << 10
    for group in _groups("memory"):
        for limit_file, used_file, cache in _MEMORY_FILES:
            words = _words(f"{group}/{limit_file}") + _words(f"{group}/{used_file}")
            if len(words) == 2 and all(map(str.isdigit, words)):
                limit, used = map(int, words)
                free = min(free, limit - used + (_figure(f"{group}/memory.stat", cache) or 0))
    return free


def _groups(controller: str) -> Iterator[str]:
    """Yield the folders of our control group and of those around it, any of which may set a limit."""
    for membership in _words(_MEMBERSHIPS):
        controllers, _, path = membership.partition(":")[2].partition(":")
        if controllers and controller not in controllers.split(","):
            continue
        root = f"{_GROUPS}/{controller}" if controllers else _GROUPS
        folders = [folder for folder in path.split("/") if folder]
        for depth in range(len(folders) + 1):
            yield os.path.join(root, *folders[:depth])


def _figure(path: str, name: str) -> int | None:
    words = _words(path)
    return int(words[words.index(name) + 1]) if name in words else None


def _words(path: str) -> list[str]:
    with suppress(OSError), open(path, errors="replace") as file:
        return file.read().split()
    return []
