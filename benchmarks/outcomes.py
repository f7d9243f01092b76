"""Run pysolve or clingo on one program for ten seconds, and read what each has reached."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import python, require

SECONDS = 10
CLINGO = {"clingo bb": ["--opt-strategy=bb"], "clingo usc": ["--opt-strategy=usc"], "clingo -t 2": ["-t", "2"]}
Cost = tuple[int, ...]


class Outcome(NamedTuple):
    """What one run has reached."""

    seconds: float
    is_finished: bool
    """It has proved an optimum or that there is no solution, or has solved a program without an objective."""
    cost: Cost | None = None
    """Of the best solution: empty without an objective, and None without a solution."""
    bound: Cost | None = None
    engine: str = ""
    history: Sequence[tuple[float, Cost]] = ()
    """Each better cost, with the seconds after which it came."""

    def __str__(self) -> str:
        if self.is_finished:
            return f"{self.seconds:.2f} s {self.engine}".strip()
        bound = "" if self.bound is None else f", ≥ {cost_text(self.bound)}"
        return "-" if self.cost is None else f"({cost_text(self.cost)}{bound})"


def cost_text(cost: Cost | None) -> str:
    """Write a cost with its highest priority first, or `?` for none."""
    return "?" if cost is None else " ".join(map(str, cost))


def by_pysolve(files: Sequence[Path]) -> Outcome:
    """Run pysolve with no option that bears on its search. A run that got extra time is no fair comparison."""
    options = ["--together", "--json", "--progress", "--time-limit", SECONDS, "--memory-limit", "8G"]
    run = python("-m", "pysolve", *files, *options)
    if "numba is compiling" in run.errors:
        raise SystemExit("pysolve's time limit waited while numba compiled a loop; run the suite again")
    (row,) = run.records()
    require(row["status"] != "error", row.get("error", ""))
    reports = (line.removeprefix("pysolve: ").split(", ") for line in run.errors.splitlines() if " s, cost " in line)
    history = [(float(time.split()[0]), tuple(map(int, cost.split()[1:]))) for time, cost, *_ in reports]
    cost = tuple(row["cost"]) if row["solutions"] else None
    bound = tuple(row["bound"]) if row.get("bound") else None
    return Outcome(run.seconds, row["status"] != "limit", cost, bound, row["engine"], history)


def by_clingo(files: Sequence[Path], options: Sequence[str], seconds: int = SECONDS) -> Outcome:
    """Run plain clingo. It prints each cost, and no atoms. A program that it rejects is no fair comparison."""
    options = ["--outf=2", "--quiet=2,0", f"--time-limit={seconds}", *options]
    run = python("-m", "clingo", *files, *options, limit=seconds + SECONDS)
    if ": error: " in run.errors:
        raise SystemExit(f"clingo rejects the program:\n{run.errors}")
    report = json.loads(run.output or "{}")
    witnesses = [each for call in report.get("Call", ()) for each in call.get("Witnesses", ()) if "Costs" in each]
    history = [(each["Time"], tuple(each["Costs"])) for each in witnesses]
    models = report.get("Models", {})
    cost = tuple(models.get("Costs", ())) if models.get("Number") else None
    is_finished = report.get("Result") in ("OPTIMUM FOUND", "UNSATISFIABLE") or cost == ()
    return Outcome(run.seconds, is_finished, cost, history=history)


def cross_checked(outcomes: Sequence[Outcome], work: str) -> Cost | None:
    """Return the optimum, if anyone proved it. No cost may lie below any bound, or stand beside a refutation."""
    costs = [each.cost for each in outcomes if each.cost is not None]
    optima = [each.cost for each in outcomes if each.is_finished and each.cost is not None]
    bounds = [*optima, *(each.bound for each in outcomes if each.bound is not None)]
    require(all(cost >= bound for cost in costs for bound in bounds), work)
    require(not (costs and any(each.is_finished and each.cost is None for each in outcomes)), work)
    return optima[0] if optima else None
