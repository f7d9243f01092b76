"""A batch with no --jobs uses the cores that it may, and no more memory than there is."""

import io
import os
import time
from functools import partial

import pytest

from pysolve.cli.options import Options
from pysolve.cli.printer import Printer
from pysolve.cli.report import Report
from pysolve.events import Racing
from pysolve.inputs.jobs import Job
from pysolve.operations import batch
from pysolve.runtime import machine
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool, PutBack
from pysolve.runtime.workers import Ended

GIB = 2**30


@pytest.fixture
def groups(monkeypatch, write, tmp_path):
    """Stands in for the system's control groups, on a machine of 8 cores."""

    def groups(memberships, files):
        for name, text in files.items():
            write(f"cgroup/{name}", text)
        monkeypatch.setattr(machine, "_MEMBERSHIPS", str(write("memberships", memberships)))
        monkeypatch.setattr(machine, "_GROUPS", str(tmp_path / "cgroup"))
        monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)

    return groups


@pytest.mark.parametrize(
    ("memberships", "files", "cores"),
    [
        ("", {}, 8),
        ("0::/a/b", {"a/b/cpu.max": "max 100000"}, 8),
        ("0::/a/b", {"a/b/cpu.max": "600000 100000", "a/cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("3:cpu,cpuacct:/a", {"cpu/a/cpu.cfs_quota_us": "200000", "cpu/a/cpu.cfs_period_us": "100000"}, 2),
        ("3:cpu,cpuacct:/a", {"cpu/a/cpu.cfs_quota_us": "-1", "cpu/a/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_the_cores_of_a_container(groups, memberships, files, cores):
    groups(memberships, files)
    assert machine.usable_cores() == cores


@pytest.mark.skipif(not os.path.exists("/proc/meminfo"), reason="only Linux says how much memory is free")
def test_the_memory_of_a_container(groups):
    groups("0::/a", {"a/memory.max": "9000", "a/memory.current": "5000", "a/memory.stat": "inactive_file 300"})
    assert machine.free_memory() == 4300
    groups("4:memory:/b", {"memory/b/memory.limit_in_bytes": "700", "memory/b/memory.usage_in_bytes": "200"})
    assert machine.free_memory() == 500
    groups("0::/c", {"c/memory.max": "max", "c/memory.current": "5000"})
    assert machine.free_memory() > 2**20


def until_released(number, signal, first_words):
    yield from first_words
    yield f"start {number}"
    while not signal.exists():
        time.sleep(0.01)
    yield f"end {number}"


def crowded_batch(monkeypatch, tmp_path, limits, *, first_words=(), runs_short=False):
    """Three tasks on three cores, which all go on until each has started or one is put back."""
    messages, signal = [], tmp_path / "go"

    def started():
        return {number for number, message in messages if isinstance(message, str)}

    monkeypatch.setattr(batch, "usable_cores", lambda: 3)
    monkeypatch.setattr(batch, "free_memory", lambda: GIB if runs_short and len(started()) == 3 else 10 * GIB)
    with Pool(1, limits) as pool:
        tasks = [partial(until_released, number, signal, first_words) for number in range(3)]
        for entry in batch.on_all_cores(pool, tasks, lambda: None, limits):
            messages.append(entry)
            if pool.size == 1 if runs_short else len(started()) >= pool.size:
                signal.touch()
        return messages, pool.size


def put_back(messages):
    return [number for number, message in messages if isinstance(message, PutBack)]


@pytest.mark.parametrize(("limits", "size"), [(Limits(), 3), (Limits(memory=4 * GIB), 2), (Limits(memory=99 * GIB), 1)])
def test_as_many_run_as_fit(monkeypatch, tmp_path, limits, size):
    messages, at_the_end = crowded_batch(monkeypatch, tmp_path, limits)
    assert (at_the_end, put_back(messages)) == (size, [])
    assert sorted(number for number, message in messages if isinstance(message, Ended)) == [0, 1, 2]


@pytest.mark.parametrize(("seconds", "expected"), [(None, []), (60, [2, 1])])
def test_a_race_has_the_cores_to_itself_under_a_time_limit(monkeypatch, tmp_path, seconds, expected):
    messages, _ = crowded_batch(monkeypatch, tmp_path, Limits(seconds), first_words=[Racing(("asp", "sat"))])
    assert put_back(messages) == expected


def test_an_instance_that_is_put_back_is_printed_once(monkeypatch, tmp_path):
    messages, _ = crowded_batch(monkeypatch, tmp_path, Limits(), runs_short=True)
    assert put_back(messages) == [2, 1]
    monkeypatch.setattr("sys.stdout", printed := io.StringIO())
    printer = Printer(Options(quiet=True), [Job(name, (), None) for name in "abc"], Report)
    for number, message in messages:
        printer.take(number, message)
    expected = [f"{name}: {word} {number}" for number, name in enumerate("abc") for word in ("start", "end")]
    assert (printed.getvalue().splitlines(), printer.outcomes) == (expected, {"done": 3})
