"""Exact proofs about a linear program.

Floating point proves nothing, so a solver only suggests multipliers for the rows. Any multipliers give
a valid bound, and `certify` works that bound out in integers. For speed, `matrix` and `packed_flow` do the same
sum on arrays.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pysolve.lp.rows import Costs, Row, Vertex


class Certificate(NamedTuple):
    """A proved lower bound: every solution has `scale * cost >= value` plus the penalties of its true literals."""

    value: int
    scale: int
    penalties: dict[int, int]
    used: list[int]
    """The assumptions that the proof needs."""

    @property
    def bound(self) -> int:
        return -(-self.value // self.scale)

    def forced(self, cost: int) -> list[int]:
        """Return the literals that hold in every solution of at most this cost: reduced-cost fixing."""
        room = cost * self.scale - self.value
        return [-literal for literal, penalty in self.penalties.items() if penalty > room]


def certify(rows: Sequence[Row], costs: Costs, vertex: Vertex, assumptions: Iterable[int]) -> Certificate:
    """Work out the bound that the multipliers prove. With no costs, a positive bound proves infeasibility."""
    reduced = {variable: cost * vertex.scale for variable, cost in costs.items()}
    value = 0
    for row, multiplier in zip(rows, vertex.multipliers, strict=True):
        if multiplier:
            value += multiplier * (row.low if multiplier > 0 else row.high)
            for variable, coefficient in zip(row.variables, row.coefficients, strict=True):
                reduced[variable] = reduced.get(variable, 0) - multiplier * coefficient
    value += sum(cost for cost in reduced.values() if cost < 0)
    penalties = {variable if cost > 0 else -variable: abs(cost) for variable, cost in reduced.items() if cost}
    used = [literal for literal in dict.fromkeys(assumptions) if literal in penalties]
    value += sum(penalties.pop(literal) for literal in used)
    return Certificate(value, vertex.scale, penalties, used)
