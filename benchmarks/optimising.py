"""Textbook optimisation problems: `auto` beside three settings of clingo, and CP-SAT with a model for each."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import PEERS, Bench, python, require
from benchmarks.problems import FAMILIES, facts_of, program_of

SECONDS = 10
_CLINGO = {"clingo bb": ["--opt-strategy=bb"], "clingo usc": ["--opt-strategy=usc"], "clingo -t 2": ["-t", "2"]}
_PROGRAMS = ("pysolve", *_CLINGO, "CP-SAT")


class _Outcome(NamedTuple):
    seconds: float
    proved: bool
    cost: int | None = None
    bound: int | None = None
    engine: str = ""

    def __str__(self) -> str:
        if self.proved:
            return f"{self.seconds:.2f} s {self.engine}".strip()
        bound = "" if self.bound is None else f", ≥ {self.bound}"
        return "-" if self.cost is None else f"({self.cost}{bound})"


def textbook(bench: Bench) -> None:
    """It prints a table of its own. A cost in brackets is the best that was found without a proof."""
    print(f"\n| Problem | Optimum | {' | '.join(_PROGRAMS)} |\n|---|{'--:|' * (len(_PROGRAMS) + 1)}")
    curves = bench.curves.setdefault(f"Textbook problems, {SECONDS} s each", {name: [] for name in _PROGRAMS})
    for family, (_, sizes) in FAMILIES.items():
        for size in sizes:
            outcomes = dict(zip(_PROGRAMS, _outcomes(bench, family, size), strict=True))
            optimum = _cross_checked(list(outcomes.values()), f"{family} {size}")
            cells = [f"{family.replace('_', ' ')}, {size}", "?" if optimum is None else optimum, *outcomes.values()]
            print("|", " | ".join(map(str, cells)), "|", flush=True)
            for name, outcome in outcomes.items():
                if outcome.proved:
                    curves[name].append(outcome.seconds)
    print("| **Proved** | |", " | ".join(f"**{len(times)}**" for times in curves.values()), "|\n")


def _outcomes(bench: Bench, family: str, size: int) -> Iterator[_Outcome]:
    facts = facts_of(family, size, bench.seed)
    path = bench.file("problem.lp", program_of(family, facts))
    yield _by_pysolve(path)
    yield from (_by_clingo(path, options) for options in _CLINGO.values())
    run = python(PEERS / "cpsat_models.py", family, bench.file("facts.json", json.dumps(facts)), limit=SECONDS)
    yield _Outcome(run.seconds, bool(run.output), int(run.output) if run.output else None)


def _by_pysolve(path: Path) -> _Outcome:
    run = python("-m", "pysolve", path, "--json", "--time-limit", SECONDS, "--memory-limit", "8G")
    (row,) = run.records()
    cost, bound = (next(iter(row.get(key) or ()), None) for key in ("cost", "bound"))
    return _Outcome(run.seconds, row["status"] == "optimal", cost, bound, row["engine"])


def _by_clingo(path: Path, options: list[str]) -> _Outcome:
    run = python("-m", "clingo", path, "--outf=2", "-q1", f"--time-limit={SECONDS}", *options, limit=2 * SECONDS)
    report = json.loads(run.output or "{}")
    cost = report.get("Models", {}).get("Costs", [None])[0]
    return _Outcome(run.seconds, report.get("Result") == "OPTIMUM FOUND", cost)


def _cross_checked(outcomes: list[_Outcome], work: str) -> int | None:
    """The optimum, if anyone proved it. No cost may lie below any bound."""
    optima = [each.cost for each in outcomes if each.proved and each.cost is not None]
    bounds = [*optima, *(each.bound for each in outcomes if each.bound is not None)]
    require(all(each.cost >= bound for each in outcomes if each.cost is not None for bound in bounds), work)
    return optima[0] if optima else None
