"""Programs that other people wrote: pysolve with no option, beside clingo. Each suite prints tables of its own."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.measure import Bench
from benchmarks.outcomes import CLINGO, Outcome, by_clingo, by_pysolve, cost_text, cross_checked
from benchmarks.public_sets import DECISION, OPTIMISATION, Case, cases_of

_RIVAL = "clingo -t 2"
_INSTANCES_A_FAMILY = 3
_SHORT = 10
_GRACE = 0.3
"""Seconds that pysolve may take beyond a multiple of clingo's time."""


class _Row(NamedTuple):
    case: Case
    ours: Outcome
    rival: Outcome
    fastest: Outcome | None
    """The quickest of clingo's settings that finish, if any does."""


def optimisation(bench: Bench, *, held_out: bool) -> None:
    """Compare costs and proofs. clingo's other settings run only where one of the two has a proof."""
    families = [family for family in OPTIMISATION if family.is_held_out == held_out]
    print(f"\n| Family | Instance | Optimum | pysolve | {_RIVAL} | clingo's fastest proof |\n|---|---|{'--:|' * 4}")
    rows = []
    for case in cases_of(families, bench.data, _INSTANCES_A_FAMILY):
        ours, rival = by_pysolve(case.files), by_clingo(case.files, CLINGO[_RIVAL])
        settings = [rival]
        if ours.is_finished or rival.is_finished:
            settings += [by_clingo(case.files, options) for name, options in CLINGO.items() if name != _RIVAL]
        optimum = cross_checked([ours, *settings], case.name)
        fastest = min((each for each in settings if each.is_finished), key=lambda each: each.seconds, default=None)
        rows.append(_Row(case, ours, rival, fastest))
        _print_row(case.family.name, case.name, cost_text(optimum), ours, rival, fastest or "-")
    if not rows:
        return
    _sum_up_costs(rows)
    _sum_up_times(rows, 2, "its fastest setting")
    from benchmarks.cost_plot import plot_costs

    curves = [
        (f"{row.case.family.name}, {_short(row.case.name)}", {"pysolve": row.ours, _RIVAL: row.rival})
        for row in rows
        if row.ours.history or row.rival.history
    ]
    plot_costs(curves, bench.plots / f"costs-{'held-out' if held_out else 'public'}.svg")


def decision(bench: Bench, *, held_out: bool) -> None:
    """Compare the time to the first solution with that of clingo's default setting."""
    families = [family for family in DECISION if family.is_held_out == held_out]
    print("\n| Family | Instance | pysolve | clingo |\n|---|---|--:|--:|")
    rows = []
    for case in cases_of(families, bench.data, _INSTANCES_A_FAMILY):
        ours, rival = by_pysolve(case.files), by_clingo(case.files, [])
        cross_checked([ours, rival], case.name)
        rows.append(_Row(case, ours, rival, rival if rival.is_finished else None))
        _print_row(case.family.name, case.name, ours, rival)
    solved = sum(row.ours.is_finished for row in rows), sum(row.rival.is_finished for row in rows)
    print(f"\nOf {len(rows)} instances, pysolve answers {solved[0]} and clingo {solved[1]}.")
    _sum_up_times(rows, 1.3, "its default")


def _short(name: str) -> str:
    """Cut an instance's name to fit above a plot: to its folder, or else to the end of its first part with a digit."""
    if "/" in name:
        return name.partition("/")[0]
    numbered = re.search(r"[^-.]*[0-9][^-.]*", name)
    words = re.split("[_-]", numbered[0] if numbered else name)
    while len(words) > 1 and len("_".join(words)) > _SHORT:
        del words[0]
    return "_".join(words)[:_SHORT]


def _print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _is_better(one: Outcome, other: Outcome) -> bool:
    return one.cost is not None and (other.cost is None or one.cost < other.cost)


def _sum_up_costs(rows: Sequence[_Row]) -> None:
    unproved = [row for row in rows if not row.ours.is_finished and not row.rival.is_finished]
    better = sum(_is_better(row.ours, row.rival) for row in rows)
    worse = sum(_is_better(row.rival, row.ours) for row in rows)
    print(f"\nOf {len(rows)} instances, pysolve's cost is better on {better} and worse on {worse}.")
    print(f"Of {len(unproved)} that neither proves, it is better on {sum(_is_better(*row[1:3]) for row in unproved)}.")
    proofs = sum(row.ours.is_finished for row in rows), sum(row.rival.is_finished for row in rows)
    missed = sum(row.rival.is_finished and row.rival.seconds <= 5 and not row.ours.is_finished for row in rows)
    print(f"pysolve proves {proofs[0]} and {_RIVAL} {proofs[1]}. Of clingo's proofs within 5 s, it lacks {missed}.")


def _sum_up_times(rows: Sequence[_Row], factor: float, setting: str) -> None:
    pairs = [(row.ours, row.fastest) for row in rows if row.fastest]
    if not pairs:
        return
    close = sum(ours.is_finished and ours.seconds <= factor * its.seconds + _GRACE for ours, its in pairs)
    ratio = median(ours.seconds / its.seconds for ours, its in pairs)
    print(f"Of {len(pairs)} that clingo finishes, {close} take at most {factor}x {setting} plus {_GRACE} s.")
    print(f"The median ratio is {ratio:.2f}.\n")
