"""Limits, signals and processes. Each task here would run for hours, so ending at all is what is tested."""

import gc
import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from itertools import count

import psutil
import pytest
from hoarding import with_children
from support import INSTANCES, ROOT, pigeons, solved_until
from test_race import HARD_CLIQUE
from warm import SECONDS

import pysolve
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool, supervised
from pysolve.runtime.processes import end_process
from pysolve.runtime.workers import Asking, Worker, ask_parent

ENDLESS_GROUNDING = "n(0). n(X+1) :- n(X)."
COMMAND = [sys.executable, "-m", "pysolve"]


@pytest.fixture
def started():
    """Starts the command, and returns it with its children once there are some. None outlives the test."""
    processes = []

    def started(path, *arguments, **streams):
        process = psutil.Popen([*COMMAND, path, *map(str, arguments)], cwd=ROOT, start_new_session=True, **streams)
        processes.append(process)
        wait_until(process.children)
        time.sleep(0.5)  # Most often that reaches the solver, which is the harder case. Any phase must pass.
        return process, process.children(recursive=True)

    yield started
    for process in processes:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition):
    deadline = time.monotonic() + SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def all_ended(processes):
    wait_until(lambda: all(map(has_ended, processes)))
    return bool(processes)


def is_a_worker(process):
    with suppress(psutil.NoSuchProcess):  # It may end at any moment.
        return process.name() != "sh" and not has_ended(process)
    return False


def workers_of(process):
    return list(filter(is_a_worker, process.children()))


@pytest.mark.parametrize(
    ("program", "arguments"),
    [
        (ENDLESS_GROUNDING, ["--time-limit", 0.5]),
        (ENDLESS_GROUNDING, ["--memory-limit", "80M"]),
        ("puzzle(snakes). size(3,3). " + ENDLESS_GROUNDING, ["--time-limit", 0.5]),
        (pigeons(14), ["--time-limit", 0.5, "--engine", "asp"]),
        (pigeons(14), ["--time-limit", 0.5, "--engine", "sat", "--no-relax"]),
        ("puzzle(dominoes). size(40,40).", ["--memory-limit", "80M", "--engine", "frontier"]),
        ("puzzle(snakes). size(20,2000).", ["--time-limit", 0.5, "--engine", "dp"]),
    ],
)
def test_limits_hold_in_every_phase(cli, program, arguments):
    done = cli("-", "--json", *arguments, stdin=program)
    record = json.loads(done.stdout)
    assert (done.returncode, record["status"], record["answer"], record["complete"]) == (3, "limit", None, False)


@pytest.mark.parametrize("engine", ["asp", "sat"])
def test_a_limit_keeps_the_best_solution(engine):
    crowded = pigeons(14).replace("1 { in", "{ in") + "#maximize { 1,P : in(P,_) }."
    result = solved_until(lambda now: now.cost and now.cost < (0,), pysolve.parse(crowded), engine, relax=False)
    assert result.status == "limit" and result.cost == (-len(result.solutions[0]),)
    places = [atom.removeprefix("in(").removesuffix(")").split(",") for atom in result.solutions[0]]
    assert places and all(len(set(side)) == len(places) for side in zip(*places, strict=True))
    assert result.answer is None and not result.complete


def test_a_limit_keeps_the_bound():
    """One pigeon of the small flock is soon proved to stay out. That one of the large flock does is not."""
    small = "{ at(1..3,1..2) }. :- at(P,H), at(Q,H), P < Q. #minimize { 1@1,P : P = 1..3, not at(P,_) }."
    large = pigeons(14).replace("1 { in", "{ in") + "#minimize { 1,P : P = 1..15, not in(P,_) }."
    result = solved_until(
        lambda now: now.cost and now.cost[0] == 1 and now.bound, pysolve.parse(small + large), "sat", relax=False
    )
    assert (result.status, result.bound, result.cost[0]) == ("limit", (1, 0), 1) and result.cost > result.bound


def test_a_worker_gives_the_same_solutions():
    instance = pysolve.parse("{ p(1..5) }. :- p(1), p(2). #minimize { 1 : not p(3) }.")
    here, apart = (pysolve.solve(instance, "asp", n=0, time_limit=limit) for limit in (None, SECONDS))
    assert set(here.solutions) == set(apart.solutions) and len(apart.solutions) == 12 and apart.complete


def test_a_count_at_a_limit_is_an_error():
    with pytest.raises(pysolve.LimitReached):
        pysolve.count(pysolve.parse("{ p(1..60) }."), "asp", time_limit=0.5)


def test_solutions_are_lazy():
    assert isinstance(next(pysolve.solutions(pysolve.parse("{ p(1..60) }."))), frozenset)


@pytest.mark.parametrize("command", ["solve", "compare"])
@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_signal_leaves_no_process_behind(started, write, command, number, code):
    process, children = started(command, write("a.lp", pigeons(14)), "--no-relax", stderr=subprocess.PIPE)
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    assert process.wait() == code and all_ended(children) and process.stderr.read() == b""


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_signal_ends_a_whole_race(started, write, number, code):
    process, _ = started(write("a.lp", HARD_CLIQUE), stderr=subprocess.PIPE)
    wait_until(lambda: len(process.children(recursive=True)) >= 8)  # Four workers at least, each with its guardian.
    children = process.children(recursive=True)
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    assert process.wait() == code and all_ended(children) and process.stderr.read() == b""


def test_no_process_is_left_where_sigio_is_ignored(started, write):
    """As on macOS. PySAT never lets Python run, so the worker cannot notice by itself."""
    ignoring = partial(signal.signal, signal.SIGIO, signal.SIG_IGN)
    process, children = started(write("a.lp", pigeons(14)), "--no-relax", preexec_fn=ignoring)
    process.kill()
    assert process.wait() == -9 and all_ended(children)


def test_a_crash_costs_one_row(started, write):
    files = write("a.lp", "{ p(1..60) }."), write("b.lp", "{ a }.")
    process, _ = started(*files, "--each", "--all", "--json", "-j", 1, stdout=subprocess.PIPE)
    start = process.stdout.read(1)  # It is at work on the first.
    workers_of(process)[0].send_signal(signal.SIGSEGV)
    statuses = [json.loads(line)["status"] for line in (start + process.stdout.read()).splitlines()]
    assert statuses == ["error", "solved"] and process.wait() == 2


@pytest.mark.parametrize("limit", [["--time-limit", 1], ["--memory-limit", "100M"]])
def test_limits_hold_while_nobody_reads_the_output(started, write, limit):
    """The first instance fills the pipe, so the command waits. The second never ends by itself."""
    files = write("a.lp", "p(1..30000)."), write("b.lp", ENDLESS_GROUNDING)
    process, _ = started(*files, "--each", "-j", 2, *limit, stdout=subprocess.PIPE)
    wait_until(lambda: len(workers_of(process)) < 2)
    assert b"Stopped at the" in process.stdout.read().partition(b"b.lp")[2] and process.wait() == 3


def test_a_time_limit_holds_while_an_iterator_waits():
    before = set(psutil.Process().children())
    solutions = pysolve.solutions(pysolve.parse("{ p(1..60) }."), time_limit=1)
    with pytest.raises(pysolve.LimitReached, match="time limit"):
        next(solutions)
        assert all_ended(set(workers_of(psutil.Process())) - before)
        list(solutions)


@pytest.fixture
def under_200_megabytes(monkeypatch):
    """Runs a task in a new interpreter, so that what its forks copy does not depend on the tests that ran before."""
    if not os.path.exists("/proc/self/smaps_rollup"):
        pytest.skip("only Linux tells shared pages apart")
    monkeypatch.setattr("pysolve.runtime.workers.has_threads", lambda: True)
    return lambda task: list(supervised(task, Limits(memory=200 << 20)))


@pytest.mark.parametrize(
    ("sizes", "fates"),
    [((70, 30, 120), ["holds", "memory limit"]), ((130, 10, 10, 10), ["holds"] * 3)],
    ids=["the largest child goes", "shared pages count once"],
)
def test_a_worker_and_its_forks_share_one_memory_limit(under_200_megabytes, sizes, fates):
    assert [its for its, _ in under_200_megabytes(partial(with_children, *sizes))] == [fates]


def collecting():
    gc.collect()
    yield psutil.Process().memory_full_info().uss >> 20


def with_a_collecting_child():
    """Holds some 100 megabytes of small lists, and says how many its child has to itself after a collection."""
    lists = [[number] for number in range(1_000_000)]
    (unshared,) = supervised(collecting, Limits(seconds=SECONDS))
    yield unshared, len(lists)


def test_a_collection_in_a_fork_does_not_copy_its_parents_objects(under_200_megabytes):
    [(unshared, _)] = under_200_megabytes(with_a_collecting_child)
    assert unshared < 20


def test_a_closed_pipe_is_silent(started, write):
    process, children = started(write("a.lp", "{ p(1..60) }."), "--all", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert process.stdout.readline() == b"Solution 1\n"
    process.stdout.close()
    assert process.wait() == 0 and process.stderr.read() == b"" and all_ended(children)


def on_terminal(*arguments, env, until=None):
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | env
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], cwd=ROOT, stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    output = b""
    with suppress(OSError):
        while data := os.read(ours, 9999):
            output += data
            if until and until.encode() in output:
                process.kill()
    os.close(ours)
    process.wait()
    return output.decode()


def test_colour_and_progress_are_for_terminals(cli):
    snakes = INSTANCES / "snakes" / "statement-0.lp"
    assert "\x1b[0m" in on_terminal(snakes, env={})
    assert "\x1b[0m" not in on_terminal(snakes, env={"NO_COLOR": "1"}) + cli(snakes).stdout
    slow = [INSTANCES / "snakes" / "one-colour-12x12.lp", snakes, "--engine", "asp", "-j", 1]
    assert "] 0/2" in (shown := on_terminal(*slow, env={}, until="best ")) and "best " in shown
    assert cli(*slow, "--time-limit", 1.5).stderr == ""


def test_a_terminal_gets_no_control_characters_from_users(write):
    path = write("odd\x1b[31m.lp", '1 { say("\x9b2J\u202e") }. { a } :- missing.')
    for command in (["solve"], ["hint", "-q"], ["export"], ["export", "--to", "aspif"], ["export", "--to", "text"]):
        shown = on_terminal(*command, path, env={"NO_COLOR": "1"})
        assert "2J" in shown and not {"\x1b", "\x9b", "\u202e"} & set(shown), command


@pytest.mark.parametrize(
    ("redirection", "code", "output"),
    [(">&-", 2, "standard output is closed"), ("2>&-", 0, "solved"), ("<&- 2>&-", 0, "solved"), (">&- 2>&-", 2, "")],
)
def test_closed_streams(write, redirection, code, output):
    path = write("a.lp", "{ a } :- not warned_of.")
    done = subprocess.run(
        ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, path, "-q"], cwd=ROOT, capture_output=True
    )
    assert done.returncode == code and output.encode() in done.stdout + done.stderr and b"Trace" not in done.stderr


def test_a_ground_program_that_is_cut_off_is_not_solved(write):
    path = write("a.lp", "puzzle(dominoes). size(6,6).")
    script = ["sh", "-c", 'ulimit -f 5; "$@"', "sh", *COMMAND, "count", path, "-q"]
    assert subprocess.run(script, cwd=ROOT, capture_output=True).stdout == b"6728\n"
    done = subprocess.run([*script, "--engine", "sat"], cwd=ROOT, capture_output=True)
    assert done.returncode == 2 and b"could not write the whole ground program" in done.stderr


@pytest.mark.skipif(not hasattr(os, "memfd_create"), reason="elsewhere the ground program goes to disk")
def test_the_memory_limit_sees_the_ground_program(cli):
    """Without the file, this grounds in constant memory for minutes."""
    text = "{ a(1..5000) }. :- a(X), a(Y), a(Z), X < Y, Y < Z."
    done = cli("-", "--engine", "sat", "--memory-limit", "30M", stdin=text)
    assert done.returncode == 3 and "memory limit" in done.stdout


def test_several_files_are_read_under_the_limits(cli, write):
    files = [write("a.lp", "{ a(X) } :- b(X)."), write("b.lp", "b(1).\n" * 8_000_000)]
    for limit in (["--time-limit", 0.2], ["--memory-limit", "60M"]):
        done = cli(*files, *limit)
        assert done.returncode == 3 and f"{limit[0][2:].replace('-', ' ')}" in done.stdout


def test_debugging_shows_a_workers_traceback(monkeypatch):
    """It runs in a process of its own, since a spare worker writes to the stderr of the test that started it."""
    script = f"""
import functools, pysolve
from {supervised.__module__} import supervised
from {Limits.__module__} import Limits
try:
    list(supervised(functools.partial(divmod, 1, 0), Limits({SECONDS})))
except pysolve.PysolveError as error:
    print(error)
"""
    for value in ("0", "1"):
        monkeypatch.setenv("PYSOLVE_DEBUG", value)
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
        assert "internal error" in done.stdout and "ZeroDivisionError" in done.stdout
        assert ("Traceback" in done.stderr) == (value == "1")


def warning_as_an_orphan():
    """Grounds a program with a warning, once the parent has stopped reading."""
    yield "started"
    ask_parent()
    yield from pysolve.solutions(pysolve.parse("a :- missing."))


def test_a_worker_whose_parent_is_gone_ends_in_silence(monkeypatch, capfd):
    """Its guardian takes a moment to end it. Meanwhile clingo may call back with a warning, and allows no error."""
    monkeypatch.setenv("PYSOLVE_DEBUG", "1")
    monkeypatch.setattr("pysolve.runtime.workers._spares", [])
    worker = Worker.starting(warning_as_an_orphan, Limits())
    received = []
    wait_until(lambda: received.extend(worker.receive()) or received == ["started", Asking()])
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), worker.results)
    worker.send("go on")
    assert all_ended([psutil.Process(worker.pid)])
    assert worker.kill() == 0 and capfd.readouterr().err == ""


def test_a_cancelled_worker_is_ended_before_its_pipes_break(monkeypatch, capfd):
    monkeypatch.setenv("PYSOLVE_DEBUG", "1")
    monkeypatch.setattr("pysolve.runtime.workers.end_process", lambda pid: time.sleep(0.3) or end_process(pid))
    with Pool(1, Limits(), reuse=False) as pool:
        assert next(pool.run([count])) == (0, 0)
    assert capfd.readouterr().err == ""
