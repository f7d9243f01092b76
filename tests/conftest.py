import json
import os
import subprocess
import sys

import pytest
from hypothesis import settings
from support import ROOT

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.pop("PYSOLVE_PATH", None)
settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=150)
settings.register_profile("long", database=None, deadline=None, max_examples=20_000)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--programs", type=int, default=1000, help="random programs in the conformance suite")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in an empty folder."""

    def cli(*arguments, stdin="", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "pysolve", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | (env or {}),
            timeout=120,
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
