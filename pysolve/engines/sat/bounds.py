"""Upper bounds on one level of an objective, as assumptions for the one solver."""

from pysolve.engines.sat.solver import Solver
from pysolve.engines.sat.totalizer import Totalizer
from pysolve.translate.formula import Level

_MAX_TOTALIZER = 1_000_000
"""A totalizer has about (total weight x bound) clauses. Past this, a binary adder takes over."""
_MAX_MEAN_WEIGHT = 20


class Bounds:
    """An incremental totalizer while that stays small, and an adder for large weights or bounds."""

    def __init__(self, solver: Solver, level: Level) -> None:
        self._solver, self._level, self._total = solver, level, sum(level.weights)
        self._totalizer: Totalizer | None = None
        self._digits: list[int] = []
        self._known: dict[int, int] = {}

    def is_cheap(self, weight: int) -> bool:
        """Whether the totalizer can state this bound."""
        light = self._total <= _MAX_MEAN_WEIGHT * len(self._level.literals)
        return light and self._total * weight <= _MAX_TOTALIZER

    def at_most(self, weight: int) -> int:
        """A literal that, when assumed, keeps the level's weight at or below this."""
        if weight >= self._total:
            return self._solver.formula.true
        if weight not in self._known:
            self._known[weight] = self._unary(weight) if self.is_cheap(weight) else self._binary(weight)
        return self._known[weight]

    def _unary(self, weight: int) -> int:
        if self._totalizer is None:
            copies = [literal for literal, times in self._level.terms() for _ in range(times)]
            self._totalizer = Totalizer(self._solver, copies)
        return -self._totalizer.exceeds(weight)

    def _binary(self, weight: int) -> int:
        encoder = self._solver.encoder
        self._digits = self._digits or encoder.binary(self._level.literals, self._level.weights)
        exceeds = encoder.at_least(self._digits, weight + 1)
        self._solver.add()
        return -exceeds
