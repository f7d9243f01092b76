"""Track the gap between the best cost and the lower bound of one priority. Every way of minimising closes it."""

from collections.abc import Iterator

from pysolve.events import Bounded, Cost, Event, Improved, Remark
from pysolve.lp.certificates import Certificate
from pysolve.sat.search import SatSearch
from pysolve.translate.formula import Level

_ADOPTION_CONFLICTS = 100


def weight_of(level: Level, model: frozenset[int]) -> int:
    return sum(weight for literal, weight in level.terms() if literal in model)


def cost_of(levels: list[Level], model: frozenset[int]) -> Cost:
    return tuple(level.cost(weight_of(level, model)) for level in levels)


class Gap:
    """The range in which one level's optimum lies, from the least weight not refuted to that of the best model."""

    def __init__(self, search: SatSearch, place: int) -> None:
        """Open the gap of level `place`. After the first, the solver must hold a model optimal on those before."""
        self.search, self.solver, self.place = search, search.solver, place
        self.levels = search.formula.objective
        self.level = self.levels[place]
        self.total = sum(self.level.weights)
        self.best = self.solver.model if place else None
        self.lower = 0
        self.upper = self.total + 1 if self.best is None else weight_of(self.level, self.best)
        self.proof = "the objective itself, which cannot go lower"
        self.certificate: Certificate | None = None
        """The LP's proof of its bound, which also says what literals a low cost forces."""
        self._last_rival: Improved | None = None

    @property
    def open(self) -> bool:
        return self.lower < self.upper

    def offer(self) -> Iterator[Event]:
        """Keep the solver's model if it is the best."""
        model = self.solver.model
        if (weight := weight_of(self.level, model)) < self.upper:
            self.best, self.upper = model, weight
            yield Improved(self.solver.solution(), cost_of(self.levels, model), hidden=self.solver.hidden_choices())

    def adopt(self, rival: Improved | None) -> Iterator[Event]:
        """Take over another search's solution if it is better, and the solver can soon complete it to a model."""
        if not self.open or rival is None or rival is self._last_rival:
            return
        self._last_rival = rival
        if self.best is not None and rival.cost >= cost_of(self.levels, self.best):
            return
        shown, fixed = self.search.formula.shown, set(self.search.formula.fixed)
        solution = rival.solution
        literals = [its if text in solution else -its for text, its in shown.items() if its not in fixed]
        if self.solver.solve(literals, _ADOPTION_CONFLICTS):
            yield from self.offer()

    def raise_to(self, weight: int, proof: str) -> Iterator[Event]:
        if weight <= self.lower:
            return
        self.lower, self.proof = weight, proof
        if weight <= self.total:
            earlier = cost_of(self.levels[: self.place], self.best or frozenset())
            yield Bounded((*earlier, self.level.cost(weight), *(each.offset for each in self.levels[self.place + 1 :])))

    def forced(self, weight: int) -> list[int]:
        """Return literals that the LP's certificate shows to hold in every model of at most this weight."""
        return self.certificate.forced(weight) if self.certificate else []


def lp_remark(method: str, least_cost: int | None) -> Remark:
    """Make the remark that reports the LP's bound. A `least_cost` of None means that it is infeasible."""
    verdict = "infeasible" if least_cost is None else f"cost >= {least_cost}"
    return Remark(f"LP relaxation ({method}): {verdict}, checked in exact arithmetic")
