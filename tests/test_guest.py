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
    done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=100)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.mark.parametrize("options", ["", "engine='sat'", "time_limit=60"])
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
        print(pysolve.count(pysolve.parse("2.2"), time_limit=60), pysolve.compare(pysolve.parse("2.2")).agree)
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
        subprocess.Popen(["sh", "-c", f"sleep 0.1; kill -INT {os.getpid()}"])
        try:
            builder.at_most(2000)
        except KeyboardInterrupt:
            print("interrupted", signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, []))
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            print("again")
    """
    assert output_of(script) == ["interrupted", "False", "again"]
