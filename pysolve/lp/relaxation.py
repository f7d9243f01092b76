"""The LP relaxation of a formula: a proved bound, and a point to try."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pysolve.lp.certificates import Certificate, certify
from pysolve.lp.network import solve_network
from pysolve.lp.rows import Vertex, rows_of
from pysolve.program.aspif import no_collection
from pysolve.translate.formula import Level, Sum

if TYPE_CHECKING:
    from pysolve.lp.simplex import Simplex

_TOLERANCE = 1e-6


class Relaxed(NamedTuple):
    """One answer of the LP."""

    certificate: Certificate
    """A bound on the weight of the level's true literals or, if `infeasible`, a refutation."""
    infeasible: bool
    integral: list[int]
    """The literals that the point makes wholly true."""
    fractional: list[int]
    """The other variables, each with the sign that it leans to, the least decided first."""


class Relaxation:
    """Minimises one level of an objective, or with none just asks for feasibility."""

    def __init__(self, inequalities: Iterable[Sum], level: Level | None = None) -> None:
        with no_collection():
            self._rows = rows_of(inequalities)
        terms = list(level.terms()) if level else []
        self._costs = {abs(literal): weight if literal > 0 else -weight for literal, weight in terms}
        self._constant = sum(weight for literal, weight in terms if literal < 0)
        self._simplex: Simplex | None = None
        self._root: Relaxed | None = None
        self.method = "network flow"

    def solve(self, assumptions: Sequence[int], pivots: int) -> Relaxed | None:
        """The relaxation with these literals true, or None if it settles nothing."""
        if self._root and not assumptions:
            return self._root
        if any(row.low > row.high for row in self._rows):
            return Relaxed(Certificate(1, 1, {}, []), True, [], [])
        with no_collection():
            vertex = None if assumptions or self._simplex else solve_network(self._rows, self._costs)
            vertex = vertex or self._by_simplex(assumptions, pivots)
            relaxed = self._checked(vertex, assumptions) if vertex else None
        if not assumptions:
            self._root = relaxed
        return relaxed

    def _by_simplex(self, assumptions: Sequence[int], pivots: int) -> Vertex | None:
        from pysolve.lp.simplex import Simplex  # HiGHS and numpy take longer to import than most LPs.

        self._simplex = self._simplex or Simplex(self._rows, self._costs)
        self.method = "HiGHS"
        return self._simplex.solve(assumptions, pivots)

    def _checked(self, vertex: Vertex, assumptions: Sequence[int]) -> Relaxed | None:
        if vertex.values is None:
            refutation = certify(self._rows, {}, vertex, assumptions)
            return Relaxed(refutation, True, [], []) if refutation.bound > 0 else None
        proof = certify(self._rows, self._costs, vertex, assumptions)
        proof = proof._replace(value=proof.value + self._constant * proof.scale)
        integral, fractional = [], []
        for variable, value in vertex.values.items():
            literal = variable if value > 0.5 else -variable
            if _TOLERANCE < value < 1 - _TOLERANCE:
                fractional.append((abs(value - 0.5), literal))
            else:
                integral.append(literal)
        return Relaxed(proof, False, integral, [literal for _, literal in sorted(fractional)])
