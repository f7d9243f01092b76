"""Which variable to branch on: the one whose two branches have raised the bound the most so far."""

import numpy as np
from numpy.typing import NDArray

from pysolve.lp.cutting import CuttingLp, Solved
from pysolve.lp.simplex import Fixings

_RELIABLE = 2
"""A variable with fewer results in either direction is tried out before it is chosen."""
_TRIALS, _TRIAL_PIVOTS = 6, 40
"""For one choice. More of either made the benchmark's trees smaller, and no quicker."""


class Pseudocosts:
    def __init__(self, lp: CuttingLp) -> None:
        self._lp = lp
        self._gains = np.zeros((2, len(lp.variables)))
        self._counts = np.zeros((2, len(lp.variables)))

    def note(self, column: int, value: float, upwards: bool, gain: float) -> None:
        """Moving the column from this value to its end raised the objective by so much."""
        self._gains[int(upwards), column] += max(gain, 0.0) / max(1 - value if upwards else value, 0.01)
        self._counts[int(upwards), column] += 1

    def choose(self, columns: NDArray[np.intp], solved: Solved, fixed: Fixings, cutoff: int) -> int:
        """One of the fractional columns. A branch that passes the cutoff is as good as can be."""
        values = solved.values[columns]
        usual = (self._gains.sum(axis=1) + 1e-6) / (self._counts.sum(axis=1) + 1)
        counts = self._counts[:, columns]
        rates = np.where(counts > 0, self._gains[:, columns] / np.maximum(counts, 1), usual[:, None])
        gains = rates * np.array([values, 1 - values])
        likeliest = np.argsort(-_scores(gains), kind="stable")[: 2 * _TRIALS]
        for place in likeliest[counts[:, likeliest].min(axis=0) < _RELIABLE][:_TRIALS]:
            for upwards in (False, True):
                trial = fixed.copy()
                trial[columns[place]] = 1 if upwards else -1
                gain = min(self._lp.estimate(trial, _TRIAL_PIVOTS), cutoff + 1) - solved.objective
                gains[int(upwards), place] = gain
                self.note(columns[place], values[place], upwards, gain)
        return int(columns[likeliest[np.argmax(_scores(gains[:, likeliest]))]])


def _scores(gains: NDArray[np.float64]) -> NDArray[np.float64]:
    """The product favours a variable that gains on both sides."""
    return np.asarray(np.maximum(gains, 1e-6).prod(axis=0))
