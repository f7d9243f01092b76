"""Linear programs by HiGHS."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import Any

import highspy
import numpy as np

from pysolve.lp.rows import Costs, Row, Vertex

_SCALE = 2**36


class Simplex:
    """One model, solved again from its last basis whenever the assumptions change."""

    def __init__(self, rows: Sequence[Row], costs: Costs) -> None:
        self._variables = sorted({variable for row in rows for variable in row.variables} | set(costs))
        self._column = {variable: column for column, variable in enumerate(self._variables)}
        self._assumed: set[int] = set()
        size = len(self._variables)
        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = size, len(rows)
        model.col_cost_ = [float(costs.get(variable, 0)) for variable in self._variables]
        model.col_lower_, model.col_upper_ = [0.0] * size, [1.0] * size
        model.row_lower_ = [float(row.low) for row in rows]
        model.row_upper_ = [float(row.high) for row in rows]
        model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
        model.a_matrix_.start_ = list(accumulate((len(row.variables) for row in rows), initial=0))
        model.a_matrix_.index_ = [self._column[variable] for row in rows for variable in row.variables]
        model.a_matrix_.value_ = [float(coefficient) for row in rows for coefficient in row.coefficients]
        # HiGHS has one scheduler for each thread that calls it, and refuses to run with another number of threads.
        # With a thread of our own, we and the program around us cannot get in each other's way.
        self._thread = ThreadPoolExecutor(1)
        self._highs: Any = highspy.Highs()
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")  # Presolve would lose the Farkas ray and the basis.
        self._highs.setOptionValue("threads", 1)
        self._loaded = self._highs.passModel(model) != highspy.HighsStatus.kError

    def solve(self, assumptions: Sequence[int], pivots: int) -> Vertex | None:
        """The optimum with these literals fixed, or None if that many pivots settle nothing."""
        if not self._loaded:
            return None
        highs = self._highs
        assumed = {literal for literal in assumptions if abs(literal) in self._column}
        for variable in {abs(literal) for literal in assumed ^ self._assumed}:
            highs.changeColBounds(self._column[variable], variable in assumed, -variable not in assumed)
        self._assumed = assumed
        highs.setOptionValue("simplex_iteration_limit", min(pivots, 2**31 - 1))
        self._thread.submit(highs.run).result()
        if highs.getModelStatus() == highspy.HighsModelStatus.kOptimal:
            solution = highs.getSolution()
            values = dict(zip(self._variables, solution.col_value, strict=True))
            return Vertex(values, [round(dual * _SCALE) for dual in solution.row_dual], _SCALE)
        if highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            _, exists, ray = self._thread.submit(highs.getDualRay).result()
            if exists and 0 < (largest := np.abs(ray).max()) < np.inf:
                return Vertex(None, np.rint(ray / largest * _SCALE).astype(np.int64).tolist(), _SCALE)
        return None
