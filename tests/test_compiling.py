"""numba's cache: it warms under any time limit, and its faults cost only time."""

import os
import subprocess
import sys

import pytest
from support import ROOT

SCRIPT = """
import signal, sys
import numba.core.dispatcher
from pysolve.runtime.compiling import compiled
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import pause_listeners, supervised

compile_now = numba.core.dispatcher._FunctionCompiler.compile

def compile_and_report(*arguments):
    print("alarm is", "on" if signal.getitimer(signal.ITIMER_REAL)[0] else "off", flush=True)
    return compile_now(*arguments)

def double(number):
    return 2 * number

def task():
    yield compiled(double)(21)
    yield signal.getitimer(signal.ITIMER_REAL)[0] > 0

numba.core.dispatcher._FunctionCompiler.compile = compile_and_report
pause_listeners.append(lambda: print("compiling", file=sys.stderr))
print(*supervised(task, Limits(3600)))
"""
COLD, WARM = ("alarm is off\n42 True\n", "compiling\n"), ("42 True\n", "")


@pytest.fixture
def run(tmp_path, write):
    def run(first_line=""):
        script = tmp_path / "script.py"
        if not script.exists():
            write("script.py", first_line + SCRIPT)
        environment = os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        done = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True, timeout=600)
        return done.stdout, done.stderr

    return run


def test_the_time_limit_waits_for_a_compilation_and_a_damaged_cache_heals(run, tmp_path):
    assert [run(), run()] == [COLD, WARM]
    for ending in ("nbc", "nbi"):
        (file,) = (tmp_path / "cache").rglob(f"*.{ending}")
        file.write_bytes(file.read_bytes()[:40])
        assert [run(), run()] == [COLD, WARM]


def test_a_full_disk_costs_only_time(run):
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert [run(no_room), run(no_room)] == [COLD, COLD]
