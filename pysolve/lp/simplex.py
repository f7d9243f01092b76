"""Linear programs by HiGHS. Nothing that it says is trusted."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import Any, Literal

import highspy
import numpy as np
from numpy.typing import NDArray

from pysolve.lp.rows import Costs, Row, Vertex

Floats = NDArray[np.float64]
Fixings = NDArray[np.int8]
"""For each column: 1 or -1 if it is fixed to be true or false, and 0 if it is free."""
Status = Literal["optimal", "infeasible", "unfinished", "failed"]

_SCALE = 2**36
_STATUSES: dict[Any, Status] = {
    highspy.HighsModelStatus.kOptimal: "optimal",
    highspy.HighsModelStatus.kInfeasible: "infeasible",
    highspy.HighsModelStatus.kIterationLimit: "unfinished",
}


class Simplex:
    """An LP in HiGHS, solved again from its last basis whenever its bounds or rows change."""

    def __init__(self, rows: Sequence[Row], costs: Costs, more_variables: Sequence[int] = ()) -> None:
        self.variables = sorted({*(variable for row in rows for variable in row.variables), *costs, *more_variables})
        self.column = {variable: column for column, variable in enumerate(self.variables)}
        size = len(self.variables)
        self._fixed: Fixings = np.zeros(size, np.int8)
        # HiGHS has one scheduler for each thread that calls it, and refuses to run with another number of threads.
        # With a thread of our own, we and the program around us cannot get in each other's way.
        self._thread = ThreadPoolExecutor(1)
        self._highs: Any = highspy.Highs()
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")  # Presolve would lose the Farkas ray and the basis.
        self._highs.setOptionValue("threads", 1)
        self._highs.addVars(size, np.zeros(size), np.ones(size))
        prices = np.array([costs.get(variable, 0) for variable in self.variables], np.float64)
        self._highs.changeColsCost(size, np.arange(size, dtype=np.int32), prices)
        self._loaded = True
        self.add_rows(rows)

    def add_rows(self, rows: Sequence[Row]) -> None:
        starts = np.array(list(accumulate((len(row.variables) for row in rows), initial=0))[:-1], np.int32)
        columns = np.array([self.column[variable] for row in rows for variable in row.variables], np.int32)
        values = np.array([coefficient for row in rows for coefficient in row.coefficients], np.float64)
        lows, highs = (np.array([row[side] for row in rows], np.float64) for side in (2, 3))
        status = self._highs.addRows(len(rows), lows, highs, len(columns), starts, columns, values)
        self._loaded = self._loaded and status != highspy.HighsStatus.kError

    def drop_rows(self, numbers: Sequence[int]) -> None:
        self._highs.deleteRows(len(numbers), np.array(numbers, np.int32))

    def run(self, fixed: Fixings, pivots: int) -> Status:
        if not self._loaded:
            return "failed"
        changed = np.flatnonzero(fixed != self._fixed).astype(np.int32)
        lower, upper = (fixed[changed] > 0).astype(np.float64), (fixed[changed] >= 0).astype(np.float64)
        self._highs.changeColsBounds(len(changed), changed, lower, upper)
        self._fixed = fixed.copy()
        self._highs.setOptionValue("simplex_iteration_limit", min(pivots, 2**31 - 1))
        self._thread.submit(self._highs.run).result()
        return _STATUSES.get(self._highs.getModelStatus(), "failed")

    def objective(self) -> float:
        return float(self._highs.getObjectiveValue())

    def point(self) -> tuple[Floats, Floats]:
        """Return the columns' values and the rows' duals. The last run must have been `optimal`."""
        solution = self._highs.getSolution()
        return np.array(solution.col_value), np.array(solution.row_dual)

    def ray(self) -> Floats | None:
        """Return a Farkas ray after an `infeasible` run, if HiGHS has one: row multipliers, the largest of size 1."""
        _, exists, ray = self._thread.submit(self._highs.getDualRay).result()
        if exists and 0 < (largest := np.abs(ray).max()) < np.inf:
            return np.asarray(ray / largest)
        return None

    def solve(self, assumptions: Sequence[int], pivots: int) -> Vertex | None:
        """Solve the LP with these literals fixed. Returns None if that many pivots settle nothing."""
        fixed = np.zeros(len(self.variables), np.int8)
        for literal in assumptions:
            if abs(literal) in self.column:
                fixed[self.column[abs(literal)]] = 1 if literal > 0 else -1
        status = self.run(fixed, pivots)
        if status == "optimal":
            values, duals = self.point()
            return Vertex(dict(zip(self.variables, values.tolist(), strict=True)), _whole(duals), _SCALE)
        if status == "infeasible" and (ray := self.ray()) is not None:
            return Vertex(None, _whole(ray), _SCALE)
        return None


def _whole(multipliers: Floats) -> list[int]:
    return [round(multiplier * _SCALE) for multiplier in multipliers.tolist()]
