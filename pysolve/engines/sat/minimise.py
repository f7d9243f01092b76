"""Minimise an objective, one priority after another, in one solver."""

from collections.abc import Generator, Iterator

from pysolve.engines.sat.bounds import Bounds
from pysolve.engines.sat.search import FIRST_BUDGET, Search, budgets
from pysolve.events import Bounded, Cost, Event, Improved, Proved, Remark
from pysolve.lp.certificates import Certificate
from pysolve.translate.formula import Level, Sum

_LARGE = 5_000
"""With more variables than this, the LP costs less than a blind first try of the solver."""


def minimise(search: Search, *, keep: bool) -> Generator[Event, None, bool]:
    """Leave an optimal model in the solver, if there is any. With `keep`, rule out all worse ones."""
    levels = search.formula.objective
    for place in range(len(levels)):
        descent = _Descent(search, place)
        yield from descent.run()
        if descent.upper is None:
            yield Remark(f"no solution, proved by {descent.proof}")
            return False
        yield Remark(f"optimum {levels[place].cost(descent.upper)} proved by {descent.proof}")
        if keep or place + 1 < len(levels):
            descent.freeze()
    search.aim(None)
    yield Proved(_cost(search))
    return True


def _weight(search: Search, level: Level) -> int:
    return sum(weight for literal, weight in level.terms() if literal in search.solver.model)


def _cost(search: Search) -> Cost:
    return tuple(level.cost(_weight(search, level)) for level in search.formula.objective)


class _Descent:
    """Closes the gap between the least weight that is not refuted and the weight of the best model."""

    def __init__(self, search: Search, place: int) -> None:
        self.search, self.place = search, place
        self.level = search.formula.objective[place]
        self.bounds = Bounds(search.solver, self.level)
        self.total = sum(self.level.weights)
        self.lower = 0
        self.upper = _weight(search, self.level) if place else None
        self.proof = "the objective itself, which cannot go lower"
        self.certificate: Certificate | None = None
        search.aim(self.level)
        search.solver.prefer([-literal for literal in self.level.literals])

    @property
    def open(self) -> bool:
        return self.lower < (self.total + 1 if self.upper is None else self.upper)

    def run(self) -> Iterator[Event]:
        if not self.search.relax or self.search.formula.top < _LARGE:
            yield from self.probe_until_stuck(FIRST_BUDGET, relax=False)
        for budget in budgets():
            if self.open and self.search.relax and not self.certificate:
                yield from self.relax(budget)
            if not self.open:
                return
            yield from self.probe_until_stuck(budget, relax=self.search.relax)

    def relax(self, budget: int) -> Iterator[Event]:
        """Start from the bound of the LP."""
        relaxation = self.search.relaxation
        relaxed = relaxation.solve([], budget * 100)
        if relaxed is None:
            return
        self.certificate = relaxed.certificate
        bound = self.total + 1 if relaxed.infeasible else relaxed.certificate.bound
        verdict = "infeasible" if relaxed.infeasible else f"cost >= {self.level.cost(bound)}"
        yield Remark(f"LP relaxation ({relaxation.method}): {verdict}, checked in exact arithmetic")
        if bound > self.lower:
            yield from self.raise_bound(bound, "the LP relaxation")

    def probe_until_stuck(self, budget: int, *, relax: bool) -> Iterator[Event]:
        """Try low, middle and high bounds, for as long as one of them is settled within the budget."""
        stuck: set[int] = set()
        while self.open:
            highest = self.total if self.upper is None else self.upper - 1
            middle = highest if self.upper is None else (self.lower + highest) // 2
            # Steps of one suit a small gap, and would never end with large weights.
            order = (self.lower, middle, highest) if relax and not stuck else (middle, highest, self.lower)
            target = next((each for each in order if each not in stuck), None)
            if target is None:
                return
            verdict = self.probe(target, budget, relax=relax)
            outcome = {True: "a solution", False: f"refuted by {self.search.proof}", None: "undecided"}[verdict]
            asked = "any cost" if target == self.total else f"cost <= {self.level.cost(target)}"
            yield Remark(f"{asked}: {outcome}" + (f" after {budget:,} conflicts" if verdict is None else ""))
            if verdict:
                self.upper = _weight(self.search, self.level)
                yield Improved(self.search.solver.solution(), _cost(self.search))
            elif verdict is False:
                yield from self.raise_bound(target + 1, self.search.proof)
            elif not relax and self.search.relax:
                return  # The LP is a better use of the time.
            if not verdict:
                stuck.add(target)

    def probe(self, target: int, budget: int, *, relax: bool) -> bool | None:
        guard = [self.bounds.at_most(target)]
        verdict = self.search.by_relaxation([], budget, target, guard) if relax else None
        if verdict is None:
            forced = self.certificate.forced(target) if self.certificate else []
            verdict = self.search.by_learning(guard + forced, budget)
            if verdict is False and target < self.total:
                self.search.proof += " with the " + ("totalizer" if self.bounds.is_cheap(target) else "adder")
        return verdict

    def raise_bound(self, weight: int, proof: str) -> Iterator[Event]:
        self.lower, self.proof = weight, proof
        if weight <= self.total:
            later = [level.offset for level in self.search.formula.objective[self.place + 1 :]]
            yield Bounded((*_cost(self.search)[: self.place], self.level.cost(weight), *later))

    def freeze(self) -> None:
        """Keep this level at its optimum from now on."""
        forced = self.certificate.forced(self.lower) if self.certificate else []
        self.search.solver.add([literal] for literal in [self.bounds.at_most(self.lower), *forced])
        self.search.cut(self.level.at_most(self.lower))
        for literal in forced:
            self.search.cut(Sum([literal], [1], 1))
