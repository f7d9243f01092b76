"""The LP relaxation of a formula: a proved bound, and a point to try."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from pysolve.lp.certificates import Certificate, certify
from pysolve.lp.network import solve_network
from pysolve.lp.rows import Row, Vertex, costs_of, has_empty_range, rows_of
from pysolve.lp.tightening import tightened
from pysolve.runtime.processes import gc_paused
from pysolve.translate.formula import Formula, Level, Sum
from pysolve.translate.implications import representatives

if TYPE_CHECKING:
    from pysolve.lp.simplex import Simplex

TOLERANCE = 1e-6
"""The distance from 0 or 1 within which a value counts as integral. That only steers the search."""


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
    """The LP relaxation of a formula, and of `more` constraints that hold as well."""

    def __init__(self, formula: Formula, more: Sequence[Sum] = ()) -> None:
        self.formula, self._more = formula, more
        self._simplex: Simplex | None = None

    @cached_property
    def representative(self) -> list[int]:
        """For each literal, the representative of its equivalent literals. Only representatives stand in `rows`."""
        return representatives(self.formula)

    @cached_property
    def rows(self) -> list[Row]:
        with gc_paused():
            return rows_of(tightened(self.formula, self.representative, self._more))

    def by_flow(self, level: Level | None = None) -> Relaxed | None:
        """Minimise the level's weight by network flow. Returns None unless the formula as it stands is a flow."""
        with gc_paused():
            rows = rows_of(chain(self.formula.inequalities(), self._more))
            if has_empty_range(rows):
                return _plainly_infeasible([])
            costs, constant = costs_of(level.terms() if level else ())
            vertex = solve_network(rows, costs)
            return _checked(rows, costs, constant, vertex, []) if vertex else None

    def feasible(self, assumptions: Sequence[int], pivots: int) -> Relaxed | None:
        """Find a point with these literals true, or a refutation; None if that many pivots settle nothing."""
        if not assumptions and self._flow:
            return self._flow
        from pysolve.lp.simplex import Simplex  # HiGHS and numpy take longer to import than most LPs.

        if has_empty_range(self.rows):
            return _plainly_infeasible([])
        self._simplex = self._simplex or Simplex(self.rows, {})
        merged = {self.representative[literal]: literal for literal in assumptions}
        if opposed := next((literal for literal in merged if -literal in merged), None):
            return _plainly_infeasible([merged[opposed], merged[-opposed]])
        with gc_paused():
            vertex = self._simplex.solve(list(merged), pivots)
            relaxed = _checked(self.rows, {}, 0, vertex, list(merged)) if vertex else None
        if relaxed is None:
            return None
        used = [merged[literal] for literal in relaxed.certificate.used]
        return relaxed._replace(certificate=relaxed.certificate._replace(used=used))

    @cached_property
    def _flow(self) -> Relaxed | None:
        return self.by_flow()


def _plainly_infeasible(used: list[int]) -> Relaxed:
    """Make the answer for a contradiction that needs no multipliers, and rests on these assumptions."""
    return Relaxed(Certificate(value=1, scale=1, penalties={}, used=used), True, [], [])


def _checked(
    rows: Sequence[Row], costs: dict[int, int], constant: int, vertex: Vertex, assumptions: Sequence[int]
) -> Relaxed | None:
    if vertex.values is None:
        refutation = certify(rows, {}, vertex, assumptions)
        return Relaxed(refutation, True, [], []) if refutation.bound > 0 else None
    proof = certify(rows, costs, vertex, assumptions)
    proof = proof._replace(value=proof.value + constant * proof.scale)
    integral, fractional = [], []
    for variable, value in vertex.values.items():
        literal = variable if value > 0.5 else -variable
        if TOLERANCE < value < 1 - TOLERANCE:
            fractional.append((abs(value - 0.5), literal))
        else:
            integral.append(literal)
    return Relaxed(proof, False, integral, [literal for _, literal in sorted(fractional)])
