"""The library in someone else's process."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest
from support import ROOT


def output_of(script):
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", "import pysolve\n" + dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.mark.parametrize("options", ["", "engine='sat'", "time_limit=600"])
def test_an_unfinished_iterator_at_exit(options):
    script = f"""
        solutions = pysolve.solutions(pysolve.parse("{{ a(1..40) }}."), {options})
        print(isinstance(next(solutions), frozenset))
    """
    assert output_of(script) == ["True"]


def test_an_ignored_sigchld():
    script = """
        import signal
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        print(pysolve.count(pysolve.parse("2.2"), time_limit=600), pysolve.compare(pysolve.parse("2.2")).agree)
        print(pysolve.solve(pysolve.parse("n(0). n(X+1) :- n(X)."), time_limit=0.2).status)
    """
    assert output_of(script) == ["1", "True", "limit"]


@pytest.mark.parametrize("order", ["theirs(), ours(), theirs()", "ours(), theirs(), ours()"])
def test_highs_serves_both(order):
    script = f"""
        import highspy

        def theirs():
            highs = highspy.Highs()
            highs.setOptionValue("output_flag", False)
            highs.setOptionValue("threads", 3)
            highs.minimize(highs.addVariable(0, 1))
            return highs.getModelStatus() == highspy.HighsModelStatus.kOptimal

        def ours():
            rules = "1 {{ p(X,1..10) }} 1 :- X=1..11. :- H=1..10, 2 {{ p(X,H) }}. :- p(1,1), p(2,2), p(3,3)."
            return "proved by the LP" in pysolve.solve(pysolve.parse(rules), "sat").stats[-1]

        print({order})
    """
    assert output_of(script) == ["True"] * 3


def test_ctrl_c_while_a_totalizer_is_built():
    """The signal comes from a shell, since the build holds Python's lock."""
    script = """
        import os, signal, subprocess
        from pysolve.sat import cardinality
        from pysolve.sat.solver import Solver
        from pysolve.translate.formula import Formula, Level

        cardinality._MAX_TOTALIZER = 10**12
        level = Level(list(range(1, 3001)), [1] * 3000, 1, 0)
        builder = cardinality.Bounds(Solver(Formula(3000), "glucose4"), level)
        try:
            subprocess.Popen(["sh", "-c", f"sleep 0.1; kill -INT {os.getpid()}"])
            builder.at_most(2000)
            signal.pause()
        except KeyboardInterrupt:
            print("interrupted", signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, []))
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            print("again")
    """
    assert output_of(script) == ["interrupted", "False", "again"]


THREADED = """
    import os, pathlib, signal, sys, threading, time
    import psutil
    from concurrent.futures import ThreadPoolExecutor

    threading.Thread(target=time.sleep, args=(9999,), daemon=True).start()
    sys.path.append(pathlib.Path("."))
    ENDLESS = pysolve.parse("n(0). n(X+1) :- n(X).")

    def workers():
        return [child for child in psutil.Process().children() if child.name() != "sh"]
"""


def threaded_output_of(script):
    return output_of(dedent(THREADED) + dedent(script))


def test_limits_beside_threads():
    script = """
        for limit in ({"time_limit": 600}, {"memory_limit": 2**30}):
            print(pysolve.solve(pysolve.parse("2.2"), **limit).status)
        for limit in ({"time_limit": 0.5}, {"memory_limit": 2**25}):
            print(pysolve.solve(ENDLESS, **limit).stats[-1].split()[-2])
    """
    assert threaded_output_of(script) == ["solved", "solved", "time", "memory"]


def test_a_workers_death_is_noticed_beside_threads():
    script = """
        solutions = pysolve.solutions(pysolve.parse("{ a(1..60) }."), memory_limit=2**30)
        next(solutions)
        workers()[0].kill()
        try:
            list(solutions)
        except pysolve.PysolveError as error:
            print(error)
    """
    assert "crashed" in threaded_output_of(script)


def test_a_worker_is_kept_for_the_next_call_and_follows_its_host(tmp_path):
    (tmp_path / "pairs.lp").write_text("%@ input n(1..9) required\n{ p(1..N) } :- n(N).")
    script = f"""
        def pids():
            return {{worker.pid for worker in workers()}}

        pysolve.count(pysolve.parse("2.2"), time_limit=600)
        first = pids()
        os.chdir({str(tmp_path)!r})
        os.environ["PYSOLVE_PATH"] = "."
        print(pysolve.count(pysolve.parse("puzzle(pairs). n(3).", memory_limit=2**30)), len(first), pids() == first)
        workers()[0].kill()
        while workers()[0].status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)
        print(pysolve.count(pysolve.parse("2.2"), time_limit=600), pids().isdisjoint(first))
    """
    assert threaded_output_of(script) == ["8", "1", "True", "1", "True"]


def test_the_threads_of_a_server_each_get_their_own_answer():
    script = """
        def serve(number):
            instance = pysolve.parse("{ p(1..N) } :- n(N).", facts={"n": number})
            limits = [{}, {"time_limit": 600}, {"stop": threading.Event()}, {"memory_limit": 2**30}][number % 4]
            return pysolve.count(instance, ["auto", "asp", "sat"][number % 3], **limits) == 2**number

        stop = threading.Event()
        with ThreadPoolExecutor(5) as threads:
            endless = threads.submit(pysolve.solve, ENDLESS, stop=stop, memory_limit=2**40)
            threading.Timer(0.5, stop.set).start()
            tour = threads.submit(pysolve.solve, pysolve.load(TOUR))
            print(all(threads.map(serve, [1, 2, 3, 4, 5, 6, 7, 8] * 3)), endless.result().status, *tour.result().cost)
    """
    tour = repr(str(ROOT / "instances" / "programs" / "tour.lp"))
    assert threaded_output_of(script.replace("TOUR", tour)) == ["True", "limit", "483"]


def test_a_host_that_embeds_python():
    script = """
        sys.executable = "/bin/false"
        print(pysolve.count(pysolve.parse("2.2"), time_limit=600))
    """
    assert threaded_output_of(script) == ["1"]
