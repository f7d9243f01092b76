"""Large neighbourhood search: keep most of a solution, and let clasp search the rest for a better one.

What is kept is either most of the solution's decisions, or most of the costs that it avoids. The second leaves every
decision free, which suits a program in which a few decisions imply all the others.

Each move has a budget of conflicts. A solution of equal cost is taken too, so the search drifts across plateaus.
"""

from collections.abc import Generator, Sequence
from functools import cached_property, partial
from random import Random
from typing import Any, NamedTuple

import clingo

from pysolve.engines.asp.neighbourhoods import at_random, neighbourhoods_of, stretch
from pysolve.engines.asp.operators import Keeps, Method, Operator, Operators
from pysolve.events import Bounded, Cost, Event, Goal, Improved
from pysolve.ground.clasp import Clasp, Snapshot
from pysolve.ground.decisions import decisions_in, names_of
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import Objective
from pysolve.ground.symbols import Literals
from pysolve.runtime.clock import Clock

_CONFLICTS, _PATIENCE, _GROWTH = 200, 60, 1.5
"""A move may take `_CONFLICTS` conflicts, times `_GROWTH` for every `_PATIENCE` moves in a row without a gain."""
_MOST_MODELS = 20
"""The models after which a move ends. A long descent can take seconds, and the race hears of nothing until its end."""
_ADOPTION_CONFLICTS = 1_000
"""The budget for completing a rival's solution."""
_BRANCH_AND_BOUND = "--configuration=tweety --opt-strategy=bb --opt-heuristic=sign"
_BY_PRIORITY = "--configuration=tweety --opt-strategy=bb,hier"
_BY_CORES = "--configuration=tweety --opt-strategy=usc,disjoint"
_FOR_A_FIRST_SOLUTION = "--configuration=frumpy --opt-strategy=bb"
"""The preset that is least like the other racers'. Where they are slow to find a solution, it is often quick."""
_AFRESH_AT_RANDOM = "--sign-def=rnd --forget-on-step=varScores,signs"
"""For every other try at a first solution. Tries that each go on from the last can stay in one dead end for seconds."""
_SPARSE = 10
"""A solution is sparse if at most one decision in `_SPARSE` is true. The true ones then imply most of the others."""
_LOWER_PRIORITY = 0.02
"""What a gain is worth, beside the same gain at the next higher priority."""
_MOST_COSTS = 100_000
"""The most literals in an objective whose avoided costs are kept. Assuming more would take longer than the search."""


class _Point(NamedTuple):
    """A model, with its true decisions."""

    snapshot: Snapshot
    true: list[int]
    avoided_costs: list[int]
    """The true literals that each avoid a cost, in the order of the objective."""


class LargeNeighbourhoodSearch:
    """A search that stands at one solution, and moves to others that are no worse."""

    def __init__(self, clasp: Clasp, grounding: Grounding, seed: int, clock: Clock) -> None:
        """Prepare to search over the grounding's decisions. `clasp` may hold more rules, and another objective."""
        self._clasp, self._grounding, self._random, self._clock = clasp, grounding, Random(seed), clock
        self._decisions = decisions_in(grounding.aspif())
        self._literals = Literals(self._decisions)
        self._avoiding = Literals(_literals_that_avoid_costs(clasp.objective))
        self._strategy = ""
        self._point: _Point | None = None
        self._conflicts: float = _CONFLICTS
        self._tries = 0
        self.stalled = 0
        """The number of moves since the last gain."""
        self.is_exhausted = False
        """Whether a search has shown that there is no better solution, or none at all."""

    @property
    def current(self) -> Snapshot | None:
        """The solution at which the search stands."""
        return self._point.snapshot if self._point else None

    def seek(self, conflicts: float) -> None:
        """Try for a first solution. Every other try starts afresh, with random signs."""
        options = _AFRESH_AT_RANDOM.split() if self._tries % 2 else []
        self._tries += 1
        with self._clasp.tuned(options):
            self._point, is_exhausted = self._solve([], (), conflicts, _FOR_A_FIRST_SOLUTION, models=1)
        self.is_exhausted = is_exhausted and self._point is None

    def solve_by_cores(self, conflicts: float) -> bool:
        """Try for the optimum at once, and return whether that search was exhausted."""
        self._point, is_exhausted = self._solve([], (), conflicts, _BY_CORES)
        return is_exhausted

    def adopt(self, rival: Improved) -> None:
        """Go to another search's solution, if its shown atoms can soon be completed at no higher cost."""
        shown, solution = self._grounding.outputs().literals, rival.solution
        literals = [literal if term in solution else -literal for term, literal in shown.items()]
        self._point = self._solve(literals, rival.cost, _ADOPTION_CONFLICTS, models=1)[0] or self._point

    def move(self) -> bool:
        """Make one move, and return whether it has gained anything."""
        assert self._point is not None
        started, cost = self._clock.now(), self._point.snapshot.cost
        operator = self._operators.draw()
        kept, strategy = self._kept_by(operator, self._point), operator.method.strategy
        found, is_exhausted = self._solve(kept, cost, self._conflicts, strategy, _MOST_MODELS)
        self.is_exhausted = is_exhausted and not kept and strategy == _BRANCH_AND_BOUND
        if found and found.snapshot.cost <= cost:
            self._point = found
        gain = _gain(cost, self._point.snapshot.cost)
        self._operators.learn(operator, gain, self._clock.now() - started, is_exhausted=is_exhausted)
        self.stalled = 0 if gain else self.stalled + 1
        if self.stalled and self.stalled % _PATIENCE == 0:
            self._conflicts *= _GROWTH
        return gain > 0

    @cached_property
    def _operators(self) -> Operators:
        assert self._point is not None
        names = names_of(self._decisions, self._clasp.control, self._grounding.outputs().literals)
        is_sparse = 0 < _SPARSE * len(self._point.true) <= len(self._decisions)
        strategies = [_BRANCH_AND_BOUND, _BY_CORES]
        if len(self._point.snapshot.cost) > 1:
            strategies.append(_BY_PRIORITY)
        decisions = [Keeps.TRUE_DECISIONS] if is_sparse else [Keeps.TRUE_DECISIONS, Keeps.ALL_DECISIONS]
        of_decisions = list(neighbourhoods_of(names, self._random))
        neighbourhoods = dict.fromkeys(decisions, of_decisions)
        if self._point.avoided_costs:
            neighbourhoods[Keeps.AVOIDED_COSTS] = [partial(each, self._random) for each in (at_random, stretch)]
        offered = {Method(keeps, strategy): its for keeps, its in neighbourhoods.items() for strategy in strategies}
        return Operators(offered, self._random)

    def _kept_by(self, operator: Operator, point: _Point) -> list[int]:
        """List the literals that a move assumes."""
        candidates = {
            Keeps.TRUE_DECISIONS: point.true,
            Keeps.ALL_DECISIONS: self._decisions,
            Keeps.AVOIDED_COSTS: point.avoided_costs,
        }[operator.method.keeps]
        size = max(2, round(self._operators.share_of(operator) * len(candidates)))
        if size >= len(candidates):
            return []
        freed = operator.neighbourhood(candidates, size)
        kept = [each for each in candidates if each not in freed]
        if operator.method.keeps is Keeps.ALL_DECISIONS:
            is_true = set(point.true)
            return [atom if atom in is_true else -atom for atom in kept]
        return kept

    def _solve(
        self,
        assumptions: Sequence[int],
        bound: Cost,
        conflicts: float,
        strategy: str = _BRANCH_AND_BOUND,
        models: int = 0,
    ) -> tuple[_Point | None, bool]:
        """Return the last model of a limited search, and whether that search was exhausted."""
        found: list[_Point] = []

        def keep(model: clingo.Model) -> None:
            true, avoided_costs = self._literals.true_in(model), self._avoiding.true_in(model)
            found.append(_Point(self._clasp.snapshot(model), true, avoided_costs))

        if strategy != self._strategy:
            self._strategy = strategy
            self._clasp.tune(strategy.split())
        self._clasp.bound_by("opt", bound)
        settings: Any = self._clasp.control.configuration.solve
        settings.models, settings.solve_limit = models, str(int(min(conflicts, 2**31)))
        result = self._clasp.control.solve(assumptions, on_last=keep)
        return next(iter(found), None), result.exhausted


def _literals_that_avoid_costs(objective: Objective) -> list[int]:
    """List the cheap side of each literal in the objective, or nothing if there are too many."""
    if sum(map(len, objective.values())) > _MOST_COSTS:
        return []
    cheap = (-literal if weight > 0 else literal for level in objective.values() for literal, weight in level if weight)
    return list(dict.fromkeys(cheap))


def _gain(before: Cost, after: Cost) -> float:
    """Measure a fall in cost at the first priority that has changed. A lower priority counts for far less."""
    for level, (old, new) in enumerate(zip(before, after, strict=True)):
        if old != new:
            return (old - new) * _LOWER_PRIORITY**level
    return 0


def optimise_in_a_race(clasp: Clasp, grounding: Grounding, goal: Goal) -> Generator[Event, None, Improved | None]:
    """Improve the incumbent until it is proved optimal, and return it. None if there is no solution."""
    search = LargeNeighbourhoodSearch(clasp, grounding, goal.lns_seed or 0, goal.clock)
    conflicts: float = _CONFLICTS  # The tries at a first solution begin small, since a rival's cannot interrupt one.
    known, least_cost = goal.incumbent(), clasp.whole_bound(())
    adopted = None
    while not known.is_optimal:
        is_as_good = known.best and search.current and search.current.cost <= known.best.cost
        if known.best and known.best is not adopted and not is_as_good:
            adopted = known.best
            search.adopt(adopted)
        elif search.current:
            search.move()
        else:
            search.seek(conflicts)
            conflicts *= _GROWTH
        if search.current and (known.best is None or search.current.cost < known.best.cost):
            improved = search.current.improvement()
            known = known.after(improved)
            yield improved
        if search.is_exhausted or (search.current and search.current.cost == least_cost):
            if search.current is None:
                return None
            bounded = Bounded(search.current.cost)
            known = known.after(bounded)
            yield bounded
        known = known.merged(goal.incumbent())
    clasp.reset()
    clasp.tune(_BRANCH_AND_BOUND.split())
    return known.best
