"""An LP that minimises one level, and adds loop cuts as it goes. Every bound that it gives is proved."""

from typing import NamedTuple

import numpy as np

from pysolve.lp.certificates import Certificate
from pysolve.lp.loop_cuts import LoopCuts
from pysolve.lp.matrix import ArrayCertificate, Matrix
from pysolve.lp.relaxation import Relaxation
from pysolve.lp.rows import costs_of, has_empty_range, rows_of
from pysolve.lp.simplex import Fixings, Floats, Simplex, Status
from pysolve.translate.formula import Clause, Level, Sum

_PIVOTS = 1_000
"""The most pivots in one call, so that a large LP gives way to the other searches now and then."""
_IDLE_SOLVES = 60
"""The number of solves after which an unused cut is dropped. It is soon found again if it is needed."""


class Solved(NamedTuple):
    """An optimum of the LP, with the exact proof of its bound."""

    values: Floats
    objective: float
    proof: ArrayCertificate


class CuttingLp:
    def __init__(self, relaxation: Relaxation, level: Level) -> None:
        self._formula = formula = relaxation.formula
        self._cuts = LoopCuts(formula, relaxation.representative)
        costs, self._constant = costs_of(
            (relaxation.representative[literal], weight) for literal, weight in level.terms()
        )
        rows = relaxation.rows + rows_of(self._cuts.rows)
        self.contradictory = has_empty_range(rows)
        self._simplex = Simplex(rows, costs, list(map(abs, self._cuts.literals())))
        self._matrix = Matrix(rows, costs, self._constant, self._simplex.column)
        self.variables = np.array(self._simplex.variables, np.int64)
        self.real = self.variables <= formula.top
        """A mask of the columns that are variables of the formula."""
        self._lasting = len(rows)
        self._last_used = np.empty(0, np.int64)
        self.solves = self.cuts = 0

    def solve(self, fixed: Fixings) -> Solved | Status:
        """Solve the LP under these fixings, and return the optimum or why there is none. `infeasible` is proved too."""
        status = self._simplex.run(fixed, _PIVOTS)
        if status == "infeasible":
            ray = self._simplex.ray()
            return status if ray is not None and self._matrix.refutes(ray, fixed) else "failed"
        if status != "optimal":
            return status
        values, duals = self._simplex.point()
        solved = Solved(values, self._simplex.objective() + self._constant, self._matrix.bound(duals, fixed))
        self.solves += 1
        self._last_used[duals[self._lasting :] != 0] = self.solves
        if self.solves % _IDLE_SOLVES == 0:
            self._drop_idle_cuts()
        return solved

    def estimate(self, fixed: Fixings, pivots: int) -> float:
        """Estimate the bound under these fixings by a few pivots, without proof."""
        status = self._simplex.run(fixed, pivots)
        return float("inf") if status == "infeasible" else self._simplex.objective() + self._constant

    def cut_off(self, values: Floats) -> bool:
        """Add the loop cuts that the point breaks, if there are any."""
        if not self._formula.recursion:
            return False
        top = self._formula.top + len(self._cuts.variables)
        by_literal = np.zeros(2 * top + 1)
        by_literal[self.variables], by_literal[-self.variables] = values, 1 - values
        by_literal[self._formula.true] = 1
        clauses = self._cuts.violated(by_literal.tolist())
        self.add(clauses)
        return bool(clauses)

    def add(self, clauses: list[Clause]) -> None:
        """Add clauses as cuts. Every solution must satisfy them."""
        if clauses:
            rows = rows_of(Sum.of(((literal, 1) for literal in clause), 1) for clause in clauses)
            self.contradictory = self.contradictory or has_empty_range(rows)
            self._simplex.add_rows(rows)
            self._matrix.add_rows(rows)
            self._last_used = np.append(self._last_used, [self.solves] * len(rows))
            self.cuts += len(rows)

    def certificate(self, proof: ArrayCertificate) -> Certificate:
        """Restate a proof in terms of the formula's literals. It must rest on no fixings."""
        pairs = zip(self.variables[self.real].tolist(), proof.reduced[self.real].tolist(), strict=True)
        penalties = {variable if cost > 0 else -variable: abs(cost) for variable, cost in pairs if cost}
        return Certificate(proof.value, proof.scale, penalties, [])

    def _drop_idle_cuts(self) -> None:
        idle = self._last_used <= self.solves - _IDLE_SOLVES
        if idle.any():
            numbers = (np.flatnonzero(idle) + self._lasting).tolist()
            self._simplex.drop_rows(numbers)
            self._matrix.drop_rows(numbers)
            self._last_used = self._last_used[~idle]
