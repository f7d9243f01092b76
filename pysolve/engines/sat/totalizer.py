"""PySAT's incremental totalizer, in our solver."""

from pysat.card import ITotalizer

from pysolve.engines.sat.solver import Solver, interruptible


class Totalizer:
    """Counts true literals in unary, as far as it has been asked to."""

    def __init__(self, solver: Solver, literals: list[int]) -> None:
        self._solver, self.literals = solver, literals
        self._tree: ITotalizer | None = None

    def exceeds(self, count: int) -> int:
        """A literal that is true if more than so many are. The count must be below their number."""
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
