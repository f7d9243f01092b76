"""State upper bounds on a sum as assumptions, by PySAT's incremental totalizer or by a binary adder."""

from pysat.card import ITotalizer

from pysolve.sat.solver import Solver, interruptible
from pysolve.translate.formula import Level

_MAX_TOTALIZER = 1_000_000
"""The most clauses for a totalizer, estimated as total weight times bound. Past this, a binary adder takes over."""
_MAX_MEAN_WEIGHT = 20


class Totalizer:
    """An incremental totalizer, which counts true literals in unary as far as it has been asked to."""

    def __init__(self, solver: Solver, literals: list[int]) -> None:
        self._solver, self.literals = solver, literals
        self._tree: ITotalizer | None = None

    def exceeds(self, count: int) -> int:
        """Return a literal that is true if more than `count` literals are. `count` must be below their number."""
        encoder = self._solver.encoder
        if self._tree is None:
            with interruptible():
                self._tree = ITotalizer(self.literals, ubound=count, top_id=encoder.top)
            self._solver.add(self._tree.cnf.clauses)
        elif count > self._tree.ubound:
            known = len(self._tree.cnf.clauses)
            with interruptible():
                self._tree.increase(ubound=count, top_id=encoder.top)
            self._solver.add(self._tree.cnf.clauses[known:])
        encoder.top = max(encoder.top, self._tree.top_id)
        return int(self._tree.rhs[count])


class Bounds:
    """Upper bounds on a level's weight, stated by a totalizer while that stays small, and else by an adder."""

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
        """Return a literal that, when assumed, keeps the level's weight at or below this."""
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
