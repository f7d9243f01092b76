"""Exact LP bounds as in `certificates`, but on arrays, because branch and cut needs one at each node."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pysolve.lp.rows import Costs, Row
from pysolve.lp.simplex import Fixings, Floats

_SAFE = 2.0**61
"""The limit on an estimate of the terms' magnitudes, below which no sum of 64-bit integers overflows."""
_LEAST_SCALE_BITS, _MOST_SCALE_BITS = 16, 40


class ArrayCertificate(NamedTuple):
    """A proved lower bound under some fixings: `scale * cost >= value`, plus what the free columns add."""

    value: int
    scale: int
    reduced: NDArray[Any]
    """The scaled reduced costs. A free column adds a positive one if true, and a negative one's magnitude if false."""

    @property
    def bound(self) -> int:
        return -(-self.value // self.scale)

    def forced(self, cost: int, fixed: Fixings) -> Fixings:
        """Extend the fixings by those that hold in each of their solutions of at most this cost."""
        room = cost * self.scale - self.value
        if room >= _SAFE and self.reduced.dtype != object:
            return fixed
        costly = (fixed == 0) & (np.abs(self.reduced) > room)
        return np.where(costly, np.where(self.reduced > 0, -1, 1), fixed).astype(np.int8)


class Matrix:
    """Rows and costs in whole numbers. They are 64-bit where that is sure to be enough, and else Python's own."""

    def __init__(self, rows: Sequence[Row], costs: Costs, constant: int, column: Mapping[int, int]) -> None:
        self._column, self._constant = column, constant
        self._costs = _whole([costs.get(variable, 0) for variable in column])
        self._cost_size = float(sum(map(abs, costs.values())))
        self._lengths = self._columns = self._values = self._lows = self._highs = np.empty(0, np.int64)
        self._sizes = np.empty(0)
        self.add_rows(rows)

    def add_rows(self, rows: Sequence[Row]) -> None:
        columns = [self._column[variable] for row in rows for variable in row.variables]
        self._lengths = np.append(self._lengths, _whole([len(row.variables) for row in rows]))
        self._columns = np.append(self._columns, _whole(columns))
        self._values = np.append(self._values, _whole([value for row in rows for value in row.coefficients]))
        self._lows = np.append(self._lows, _whole([row.low for row in rows]))
        self._highs = np.append(self._highs, _whole([row.high for row in rows]))
        sizes = [float(sum(map(abs, row.coefficients)) + abs(row.low) + abs(row.high)) for row in rows]
        self._sizes = np.append(self._sizes, sizes)

    def drop_rows(self, numbers: Sequence[int]) -> None:
        kept = np.ones(len(self._lengths), bool)
        kept[list(numbers)] = False
        entries = np.repeat(kept, self._lengths)
        self._columns, self._values = self._columns[entries], self._values[entries]
        self._lengths, self._sizes = self._lengths[kept], self._sizes[kept]
        self._lows, self._highs = self._lows[kept], self._highs[kept]

    def bound(self, multipliers: Floats, fixed: Fixings) -> ArrayCertificate:
        """Work out the bound on the cost that the multipliers prove. Any multipliers give a valid bound."""
        proof = self._proof(multipliers, fixed, self._costs)
        return proof._replace(value=proof.value + self._constant * proof.scale)

    def refutes(self, multipliers: Floats, fixed: Fixings) -> bool:
        return self._proof(multipliers, fixed, np.zeros(len(fixed), np.int64)).value > 0

    def _proof(self, multipliers: Floats, fixed: Fixings, costs: NDArray[Any]) -> ArrayCertificate:
        multipliers = np.where(np.abs(multipliers) < 1e100, multipliers, 0.0)  # HiGHS may give NaN or infinity.
        size = self._cost_size + float((np.abs(multipliers) + 1) @ self._sizes) + 1
        bits = min(int(np.log2(_SAFE / size)), _MOST_SCALE_BITS)
        # Rounding a multiplier costs up to half of its row's size over the scale.
        if bits >= _LEAST_SCALE_BITS and float((multipliers != 0) @ self._sizes) < 2.0**bits / 100:
            whole = np.rint(multipliers * 2.0**bits).astype(np.int64)
        else:
            bits = 2 * _MOST_SCALE_BITS
            whole = np.array([round(each) for each in (multipliers * 2.0**bits).tolist()], object)
        used = whole != 0
        entries = np.repeat(used, self._lengths)
        reduced = costs.astype(whole.dtype) * (1 << bits)
        terms = np.repeat(whole[used], self._lengths[used]) * self._values[entries].astype(whole.dtype)
        np.subtract.at(reduced, self._columns[entries], terms)
        sides = np.where(whole > 0, self._lows, self._highs).astype(whole.dtype)
        cheapest = (fixed > 0) | ((fixed == 0) & (reduced < 0))
        return ArrayCertificate(int((whole * sides).sum()) + int(reduced[cheapest].sum()), 1 << bits, reduced)


def _whole(numbers: list[int]) -> NDArray[Any]:
    try:
        return np.array(numbers, np.int64)
    except OverflowError:
        return np.array(numbers, object)
