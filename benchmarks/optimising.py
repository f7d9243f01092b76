"""Textbook optimisation problems: `auto` beside three settings of clingo, and CP-SAT with a model for each."""

import json
from collections.abc import Iterator

from benchmarks.measure import PEERS, Bench, python
from benchmarks.outcomes import CLINGO, SECONDS, Outcome, by_clingo, by_pysolve, cost_text, cross_checked
from benchmarks.problems import FAMILIES, facts_of, program_of

_PROGRAMS = ("pysolve", *CLINGO, "CP-SAT")


def textbook(bench: Bench) -> None:
    """Print a table of its own. A cost in brackets is the best that was found without a proof."""
    print(f"\n| Problem | Optimum | {' | '.join(_PROGRAMS)} |\n|---|{'--:|' * (len(_PROGRAMS) + 1)}")
    curves = bench.curves.setdefault(f"Textbook problems, {SECONDS} s each", {name: [] for name in _PROGRAMS})
    for family, (_, sizes) in FAMILIES.items():
        for size in sizes:
            outcomes = dict(zip(_PROGRAMS, _outcomes(bench, family, size), strict=True))
            optimum = cross_checked(list(outcomes.values()), f"{family} {size}")
            cells = [f"{family.replace('_', ' ')}, {size}", cost_text(optimum), *outcomes.values()]
            print("|", " | ".join(map(str, cells)), "|", flush=True)
            for name, outcome in outcomes.items():
                if outcome.is_finished:
                    curves[name].append(outcome.seconds)
    print("| **Proved** | |", " | ".join(f"**{len(times)}**" for times in curves.values()), "|\n")


def _outcomes(bench: Bench, family: str, size: int) -> Iterator[Outcome]:
    facts = facts_of(family, size, bench.seed)
    files = [bench.file("problem.lp", program_of(family, facts))]
    yield by_pysolve(files)
    yield from (by_clingo(files, options) for options in CLINGO.values())
    run = python(PEERS / "cpsat_models.py", family, bench.file("facts.json", json.dumps(facts)), limit=SECONDS)
    yield Outcome(run.seconds, bool(run.output), (int(run.output),) if run.output else None)
