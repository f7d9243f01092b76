"""Minimise by asking the solver for a model within a bound, which is stated by an assumption."""

from collections.abc import Generator, Iterator

from pysolve.events import Event, Remark
from pysolve.sat.cardinality import Bounds
from pysolve.sat.gap import Gap


class BoundSearch:
    """A search for the optimum that tries bounds on the cost: the middle of the gap, and its two ends."""

    def __init__(self, gap: Gap) -> None:
        self.gap = gap
        self.bounds = Bounds(gap.solver, gap.level)

    def until_stuck(self, conflicts: int, *, patient: bool) -> Iterator[Event]:
        """Try bounds until one is undecided within `conflicts`. If `patient`, go on until middle and ends all are."""
        gap = self.gap
        stuck: set[int] = set()
        while gap.open:
            highest = gap.upper - 1
            middle = highest if gap.best is None else (gap.lower + highest) // 2
            # The LP's bound is often the optimum. Steps of one suit a small gap, and never end with large weights.
            order = (gap.lower, middle, highest) if gap.certificate and not stuck else (middle, highest, gap.lower)
            target = next((each for each in order if each not in stuck), None)
            if target is None:
                return
            verdict = yield from self.probe(target, conflicts)
            if verdict is None and not patient:
                return
            if not verdict:
                stuck.add(target)

    def probe(self, target: int, conflicts: int) -> Generator[Event, None, bool | None]:
        gap = self.gap
        verdict = gap.solver.solve([self.bounds.at_most(target), *gap.forced(target)], conflicts)
        proof = "the SAT solver"
        if target < gap.total:
            proof += " with the totalizer" if self.bounds.is_cheap(target) else " with the adder"
        outcome = {True: "a solution", False: f"refuted by {proof}", None: f"undecided after {conflicts:,} conflicts"}
        asked = "any cost" if target == gap.total else f"cost <= {gap.level.cost(target)}"
        yield Remark(f"{asked}: {outcome[verdict]}")
        if verdict:
            yield from gap.offer()
        elif verdict is False:
            yield from gap.raise_to(target + 1, proof)
        return verdict
