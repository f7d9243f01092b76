"""A formula as rows of a linear program over variables in [0, 1], and exact proofs about it.

Floating point proves nothing, so a solver only suggests multipliers for the rows. Any multipliers give
a valid bound, and `certify` works that bound out in integers.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pysolve.translate.formula import Sum

Costs = Mapping[int, int]
"""The objective's coefficient for each variable."""


class Row(NamedTuple):
    """`low <= coefficients . variables <= high`."""

    variables: tuple[int, ...]
    coefficients: tuple[int, ...]
    low: int
    high: int


class Vertex(NamedTuple):
    """What a solver suggests. Nothing in it is trusted."""

    values: Mapping[int, float] | None
    """None if it found the rows infeasible."""
    multipliers: Sequence[int]
    """Duals, or a Farkas ray, times `scale`."""
    scale: int


class Certificate(NamedTuple):
    """Every solution has `scale * cost >= value` plus the penalties of its true literals."""

    value: int
    scale: int
    penalties: dict[int, int]
    used: list[int]
    """The assumptions that the proof needs."""

    @property
    def bound(self) -> int:
        return -(-self.value // self.scale)

    def forced(self, cost: int) -> list[int]:
        """The literals that hold in every solution of at most this cost: reduced-cost fixing."""
        room = cost * self.scale - self.value
        return [-literal for literal, penalty in self.penalties.items() if penalty > room]


def rows_of(inequalities: Iterable[Sum]) -> list[Row]:
    """The inequalities as rows. Those with the same left side, up to sign, share one row."""
    ranges: dict[tuple[tuple[int, ...], tuple[int, ...]], list[int]] = {}
    for literals, weights, bound in inequalities:
        if not literals:
            ranges.setdefault(((), ()), [0, 0])[0] += max(bound, 0)
            continue
        if min(literals) > 0 or max(literals) < 0:  # The common case needs no work for each term.
            flip = literals[0] < 0
            pairs = sorted(zip(map(abs, literals), weights, strict=True))
            least, most = 0, sum(weights)
            bound -= most * flip
        else:
            pairs = sorted((abs(lit), w if lit > 0 else -w) for lit, w in zip(literals, weights, strict=True))
            bound += sum(weight for _, weight in pairs if weight < 0)
            if flip := pairs[0][1] < 0:
                pairs = [(variable, -weight) for variable, weight in pairs]
            least = sum(weight for _, weight in pairs if weight < 0)
            most = sum(weights) + least
        variables, coefficients = zip(*pairs, strict=True)
        span = ranges.setdefault((variables, coefficients), [least, most])
        if flip:
            span[1] = min(span[1], -bound)
        else:
            span[0] = max(span[0], bound)
    return [Row(*side, *span) for side, span in ranges.items()]


def certify(rows: Sequence[Row], costs: Costs, vertex: Vertex, assumptions: Iterable[int]) -> Certificate:
    """The bound that the multipliers prove. With no costs, a positive bound proves infeasibility."""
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
