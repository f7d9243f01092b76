import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import closing

import driven
import pytest
from hypothesis import settings
from support import ROOT
from warm import SECONDS, WarmCommand

from benchmarks.sparse import edges_of, program_of
from pysolve.runtime.workers import _take_spare

COMMAND_ENV = {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"}
THREADS = "/proc/self/task"

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.pop("PYSOLVE_PATH", None)
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored, as would ours.
settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=150)
settings.register_profile("long", database=None, deadline=None, max_examples=20_000)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--need-browser", action="store_true", help="fail the page's tests if there is no Chromium")
    parser.addoption(
        "--programs",
        type=int,
        default=400,
        help="random programs in the conformance suite; other seeded tests take a share",
    )


def pytest_sessionstart(session):
    """numba compiles its loops once, before the test processes start. Or else each would, and print a note."""
    if not hasattr(session.config, "workerinput"):
        command = [sys.executable, "-m", "pysolve", "count", "-", "--engine", "frontier"]
        sets = program_of("independent sets", 120, edges_of("cubic graph", 120, 0))
        for text in ("puzzle(dominoes). size(16,16).", sets):
            subprocess.run(command, input=text.encode(), cwd=ROOT, capture_output=True)


def pytest_collection_finish():
    """The collector would otherwise walk all that pytest has imported, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="module")
def forking_beside_the_test_runner():
    """Lets each module's tests fork their workers, as a plain script does.

    pytest-xdist's own thread would make every worker start a new interpreter. So would an idle one that an earlier
    module has left, as Dask does.
    """
    if not os.path.isdir(THREADS):
        yield
        return
    earlier = set(os.listdir(THREADS))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pysolve.runtime.workers.has_threads", lambda: not earlier.issuperset(os.listdir(THREADS)))
        yield


@pytest.fixture(autouse=True)
def without_spare_workers():
    """A worker that an earlier test has left would know nothing of this test's patches."""
    while worker := _take_spare():
        worker.kill()


@pytest.fixture(autouse=True, scope="session")
def patience():
    with pytest.MonkeyPatch.context() as patch:
        driven.be_patient(patch.setattr)
        yield


@pytest.fixture
def limit_when(monkeypatch):
    """Makes the time limit come at one of the conditions in `driven`, and returns the `time_limit` to ask for."""

    def limit_when(condition):
        driven.time_limit_when(condition, monkeypatch.setattr)
        return driven.LONG

    return limit_when


@pytest.fixture
def programs(request):
    """How many random programs the conformance suite draws."""
    return request.config.getoption("--programs")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def warm_command():
    with closing(WarmCommand(os.environ | COMMAND_ENV)) as command:
        yield command


@pytest.fixture
def cli(tmp_path, warm_command):
    """Runs the real command in an empty folder. A setting that Python reads as it starts gets a new interpreter."""

    def cli(*arguments, stdin="", env=None, limit_when=None):
        arguments, env = list(map(str, arguments)), env or {}
        if limit_when:
            arguments += ["--time-limit", str(driven.LONG)]
            env = env | {"PYSOLVE_TEST_LIMIT": limit_when.__name__}
        if all(name.startswith("PYSOLVE_") for name in env):
            done = warm_command.run(arguments, stdin, tmp_path, env)
        else:
            done = subprocess.run(
                [sys.executable, "-m", "pysolve", *arguments],
                input=stdin,
                capture_output=True,
                encoding="utf-8",
                cwd=tmp_path,
                env=os.environ | COMMAND_ENV | env,
                timeout=SECONDS,
            )
        assert "Traceback" not in done.stderr and "internal error" not in done.stderr, done.stderr
        return done

    return cli


@pytest.fixture
def rows(cli):
    """The JSON rows of a command that succeeds."""

    def rows(*arguments, **options):
        done = cli(*arguments, "--json", **options)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return rows


@pytest.fixture
def refusal(cli):
    """The one message of a command that is refused."""

    def refusal(*arguments, **options):
        done = cli(*arguments, **options)
        messages = [line for line in done.stderr.splitlines() if not line.startswith("pysolve: note: ")]
        assert (done.returncode, done.stdout, len(messages)) == (2, "", 1), done
        return messages[0]

    return refusal


@pytest.fixture
def kernel_forced(monkeypatch):
    """Engine frontier uses its compiled sweep, however small the work."""
    monkeypatch.setattr("pysolve.engines.frontier.contest._KERNEL_WORK", 0)
    monkeypatch.setattr("pysolve.engines.frontier.contest._FEW_STATES", 0)
