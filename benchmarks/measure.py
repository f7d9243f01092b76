"""Time whole processes, and print the rows of the table."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from threading import Timer
from typing import Any, NamedTuple

PEERS = Path(__file__).parent / "peers"
ROOT = Path(__file__).parent.parent

# A child starts with its parent's peak memory, so the measured process is started from a bare interpreter.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, sep="\\n")
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str | None
    """None after a time-out."""
    errors: str = ""

    def records(self) -> list[Any]:
        return [json.loads(line) for line in (self.output or "").splitlines() if line]


def python(*arguments: object, limit: float = 900) -> Run:
    """One Python process, from start to exit."""
    command = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, arguments)]
    started = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        timer = Timer(limit, os.killpg, [process.pid, signal.SIGKILL])
        timer.start()
        try:
            output, errors = process.communicate()
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
        finally:
            timer.cancel()
    if process.returncode:
        return Run(time.perf_counter() - started, 0, None)
    output, seconds, peak, _ = output.rsplit("\n", 3)
    return Run(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10), output, errors)


def pysolve(*arguments: object) -> Run:
    return python("-m", "pysolve", *arguments)


def require(condition: object, what: str) -> None:
    """No figure is worth having for a wrong answer."""
    if not condition:
        raise SystemExit(f"wrong answer: {what}")


class Bench:
    """A scratch folder, the outside sets, and the curves for the plot."""

    def __init__(self, folder: Path, data: Path | None, seed: int, plots: Path) -> None:
        self.folder, self.data, self.seed, self.plots = folder, data, seed, plots
        self.curves: dict[str, dict[str, list[float]]] = {}

    def file(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def report(self, work: str, runs: Mapping[str, Sequence[Run]], notes: Mapping[str, str] | None = None) -> None:
        """A row for each program with its median time, as a multiple of the first program's."""
        ours = median(run.seconds for run in next(iter(runs.values())))
        for program, its in runs.items():
            seconds, late = median(run.seconds for run in its), sum(run.output is None for run in its)
            over = "> " if 2 * late >= len(its) else ""
            remarks = [f"{late} of {len(its)} timed out" if late else "", (notes or {}).get(program, "")]
            peak = max(run.megabytes for run in its)
            cells = [
                work,
                program,
                f"{over}{seconds:.2f} s",
                f"{over}{seconds / ours:.2f}x",
                f"{peak:.0f} MB" if peak else "-",
            ]
            print("|", " | ".join([*cells, "; ".join(filter(None, remarks))]), "|", flush=True)
            work = ""
