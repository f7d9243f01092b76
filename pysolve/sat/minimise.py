"""Minimise an objective, one priority after another, in one solver. No one method is best, so they take turns."""

from collections.abc import Callable, Generator, Iterator
from itertools import count

from pysolve.events import Event, Improved, Incumbent, Proved, Remark
from pysolve.sat.bound_search import BoundSearch
from pysolve.sat.cores import Cores
from pysolve.sat.gap import Gap, cost_of, lp_remark
from pysolve.sat.local_search import LocalSearch
from pysolve.sat.search import FIRST_BUDGET, SatSearch
from pysolve.translate.formula import Sum

_LARGE = 5_000
"""The number of variables from which the LP costs less than a blind first try of the solver."""
_SMALL_TOTAL = 400
"""The total weight up to which a totalizer for the whole objective is built in a few hundredths of a second."""
_FIRST_TURN = 0.05
"""The seconds of a first turn. The cores go first, and often finish in less time than importing HiGHS takes."""
_GROWTH = 1.3
"""The factor by which turns grow each round. It is small, so a method that is about to finish never waits long."""
_FAVOUR = 8
"""The factor by which the leader of cores and branching gets more time. Its bound is the higher, or soon will be."""
_ROUNDS_WITHOUT_ADDER = 6
"""The rounds before bound search joins in, unless the total weight is small.

An adder seldom proves anything, and its clauses slow every later call of the solver.
"""


def minimise(
    search: SatSearch, *, keep: bool, incumbent: Callable[[], Incumbent] = Incumbent, in_race: bool = False
) -> Generator[Event, None, bool]:
    """Leave an optimal model in the solver, and return whether there is any.

    With `keep`, all worse ones are then ruled out. `incumbent` gives the best solution of other searches.
    `in_race` says that those do the local search, so the bound is all that counts.
    """
    levels = search.formula.objective
    for place, level in enumerate(levels):
        gap = Gap(search, place)
        descent = _LevelSearch(gap, incumbent, in_race)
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


class _LevelSearch:
    """The minimisation of one level: a first try of the solver, then network flow, then all methods in turns."""

    def __init__(self, gap: Gap, incumbent: Callable[[], Incumbent], in_race: bool) -> None:
        self.gap, self.search, self.incumbent, self.in_race = gap, gap.search, incumbent, in_race
        self.bound_search = BoundSearch(gap)
        self.conflicts = FIRST_BUDGET // 2
        self.cores: Cores | None = None
        gap.solver.prefer([-literal for literal in gap.level.literals])

    def run(self) -> Iterator[Event]:
        gap = self.gap
        if gap.open and (not self.search.relax or self.search.formula.top < _LARGE):
            if gap.total <= _SMALL_TOTAL:
                yield from self.bound_search.until_stuck(FIRST_BUDGET, patient=False)
            else:
                yield from self.bound_search.probe(gap.total, FIRST_BUDGET)
        if gap.open and self.search.relax:
            yield from self.by_flow()
        if gap.open:
            yield from self.in_turns()

    def by_flow(self) -> Iterator[Event]:
        """Solve the level as a network flow, if it is one.

        The optimum of a flow problem is integral, so only recursion can keep it from being a solution.
        """
        gap = self.gap
        relaxed = self.search.relaxation.by_flow(gap.level)
        if relaxed is None:
            return
        gap.certificate = relaxed.certificate
        bound = gap.total + 1 if relaxed.infeasible else relaxed.certificate.bound
        yield lp_remark("network flow", None if relaxed.infeasible else gap.level.cost(bound))
        yield from gap.raise_to(bound, "the LP relaxation")
        if gap.open and gap.solver.solve(relaxed.integral, FIRST_BUDGET):
            yield Remark(f"cost <= {gap.level.cost(bound)}: a solution")
            yield from gap.offer()

    def in_turns(self) -> Iterator[Event]:
        """Give cores, local search, branch and cut, and bound search ever longer turns, until the gap is closed."""
        gap = self.gap
        cores = self.cores = Cores(gap)
        local_search = LocalSearch(gap)
        branching = None
        cores_lead = False
        for number in count():
            seconds = _FIRST_TURN * _GROWTH**number
            before = cores.lower
            yield from self.turn(cores.advance, seconds * (_FAVOUR if cores_lead else 1))
            yield from gap.adopt(self.incumbent().best)
            if gap.best is not None and not self.in_race:
                yield from self.turn(local_search.advance, seconds)
            if gap.open and self.search.relax:
                from pysolve.sat.branching import Branching  # HiGHS and numpy are slow to import.

                branching = branching or Branching(gap)
                branching_leads = not cores_lead and (number > 0 or self.in_race)
                yield from self.turn(branching.advance, seconds * (_FAVOUR if branching_leads else 1))
                awaits_lp_bound = self.in_race and not branching.has_bound
                projected_core_bound = cores.lower + (cores.lower - before) // 2
                cores_lead = not awaits_lp_bound and projected_core_bound >= branching.lower
            if number >= _ROUNDS_WITHOUT_ADDER or gap.total <= _SMALL_TOTAL:
                yield from self.probe(seconds)
            if not gap.open:
                return

    def turn(self, advance: Callable[[], Iterator[Event]], seconds: float) -> Iterator[Event]:
        """Run one method for that many seconds. A better solution restarts the time, up to the favoured share."""
        start = latest = self.search.clock.now()
        while self.gap.open and (now := self.search.clock.now()) < min(latest + seconds, start + _FAVOUR * seconds):
            if self.in_race:
                yield from self.gap.adopt(self.incumbent().best)
            if not self.gap.open:
                return
            for event in advance():
                if isinstance(event, Improved):
                    latest = now
                yield event

    def probe(self, seconds: float) -> Iterator[Event]:
        """Give bound search a turn. Its budget is in conflicts, and doubles if the turn took less than `seconds`."""
        start = self.search.clock.now()
        yield from self.bound_search.until_stuck(self.conflicts, patient=True)
        if self.search.clock.now() - start < seconds:
            self.conflicts *= 2

    def freeze(self) -> None:
        """Keep this level at its optimum from now on."""
        gap, search = self.gap, self.search
        forced = gap.forced(gap.upper) + (self.cores.forced(gap.upper) if self.cores else [])
        gap.solver.add([literal] for literal in [self.bound_search.bounds.at_most(gap.upper), *forced])
        search.cut(gap.level.at_most(gap.upper))
        for literal in forced:
            if abs(literal) <= search.formula.top:
                search.cut(Sum([literal], [1], 1))
