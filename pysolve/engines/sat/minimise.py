"""Minimise an objective, one priority after another, in one solver. No one method is best, so they take turns."""

from collections.abc import Callable, Generator, Iterator
from itertools import count
from time import perf_counter

from pysolve.engines.sat.cores import Cores
from pysolve.engines.sat.gap import Gap, cost_of
from pysolve.engines.sat.probing import Probing
from pysolve.engines.sat.search import FIRST_BUDGET, Search
from pysolve.events import Event, Proved, Remark
from pysolve.translate.formula import Sum

_LARGE = 5_000
"""With more variables than this, the LP costs less than a blind first try of the solver."""
_SMALL_TOTAL = 400
"""Up to this total weight, a totalizer for the whole objective is built in a few hundredths of a second."""
_FIRST_TURN = 0.05
"""Seconds. The first turn of the cores then takes less than importing HiGHS, which it often saves."""
_FAVOUR = 5
"""The method with the higher bound gets this many times the other's time."""
_ROUNDS_WITHOUT_ADDER = 3
"""An adder seldom proves anything, and its clauses slow every later call of the solver."""


def minimise(search: Search, *, keep: bool) -> Generator[Event, None, bool]:
    """Leave an optimal model in the solver, if there is any. With `keep`, rule out all worse ones."""
    levels = search.formula.objective
    for place, level in enumerate(levels):
        gap = Gap(search, place)
        descent = _Descent(gap)
        yield from descent.run()
        if gap.best is None:
            yield Remark(f"no solution, proved by {gap.proof}")
            return False
        search.solver.model = gap.best
        yield Remark(f"optimum {level.cost(gap.upper)} proved by {gap.proof}")
        if keep or place + 1 < len(levels):
            descent.freeze()
    yield Proved(cost_of(levels, search.solver.model))
    return True


class _Descent:
    def __init__(self, gap: Gap) -> None:
        self.gap, self.search = gap, gap.search
        self.probing = Probing(gap)
        self.cores: Cores | None = None
        gap.solver.prefer([-literal for literal in gap.level.literals])

    def run(self) -> Iterator[Event]:
        gap = self.gap
        if gap.open and (not self.search.relax or self.search.formula.top < _LARGE):
            if gap.total <= _SMALL_TOTAL:
                yield from self.probing.until_stuck(FIRST_BUDGET, patient=False)
            else:
                yield from self.probing.probe(gap.upper - 1 if gap.best is None else gap.total, FIRST_BUDGET)
        if gap.open and self.search.relax:
            yield from self.by_flow()
        if gap.open:
            yield from self.in_turns()

    def by_flow(self) -> Iterator[Event]:
        """The optimum of a flow problem is whole, so only recursion can keep it from being a solution."""
        gap = self.gap
        relaxed = self.search.relaxation.by_flow(gap.level)
        if relaxed is None:
            return
        gap.certificate = relaxed.certificate
        bound = gap.total + 1 if relaxed.infeasible else relaxed.certificate.bound
        verdict = "infeasible" if relaxed.infeasible else f"cost >= {gap.level.cost(bound)}"
        yield Remark(f"LP relaxation (network flow): {verdict}, checked in exact arithmetic")
        yield from gap.raise_to(bound, "the LP relaxation")
        if gap.open and gap.solver.solve(relaxed.integral, FIRST_BUDGET):
            yield Remark(f"cost <= {gap.level.cost(bound)}: a solution")
            yield from gap.offer()

    def in_turns(self) -> Iterator[Event]:
        gap = self.gap
        cores = self.cores = Cores(gap)
        branching = None
        for number in count():
            seconds = _FIRST_TURN * 1.5**number
            cores_lead = branching is not None and cores.lower >= branching.lower
            yield from self.turn(cores.advance, seconds * (_FAVOUR if cores_lead else 1))
            if gap.open and self.search.relax:
                from pysolve.engines.sat.branching import Branching  # HiGHS and numpy are slow to import.

                branching = branching or Branching(gap)
                yield from self.turn(branching.advance, seconds * (1 if cores_lead else _FAVOUR))
            if gap.open and (number >= _ROUNDS_WITHOUT_ADDER or gap.total <= _SMALL_TOTAL):
                yield from self.probing.until_stuck(int(FIRST_BUDGET * 1.5**number / 4), patient=True)
            if not gap.open:
                return

    def turn(self, advance: Callable[[], Iterator[Event]], seconds: float) -> Iterator[Event]:
        end = perf_counter() + seconds
        while self.gap.open and perf_counter() < end:
            yield from advance()

    def freeze(self) -> None:
        """Keep this level at its optimum from now on."""
        gap, search = self.gap, self.search
        forced = gap.forced(gap.upper) + (self.cores.forced(gap.upper) if self.cores else [])
        gap.solver.add([literal] for literal in [self.probing.bounds.at_most(gap.upper), *forced])
        search.cut(gap.level.at_most(gap.upper))
        for literal in forced:
            if abs(literal) <= search.formula.top:
                search.cut(Sum([literal], [1], 1))
