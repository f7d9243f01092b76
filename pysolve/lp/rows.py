"""A formula as rows of a linear program over variables in [0, 1]."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pysolve.translate.formula import Sum

Costs = Mapping[int, int]
"""The objective's coefficient for each variable."""


class Row(NamedTuple):
    """One row of an LP: `low <= coefficients . variables <= high`."""

    variables: tuple[int, ...]
    coefficients: tuple[int, ...]
    low: int
    high: int


class Vertex(NamedTuple):
    """The point and the multipliers that an LP solver suggests. Nothing in it is trusted."""

    values: Mapping[int, float] | None
    """The value of each variable, or None if the solver found the rows infeasible."""
    multipliers: Sequence[int]
    """Duals, or a Farkas ray, times `scale`."""
    scale: int


def rows_of(inequalities: Iterable[Sum]) -> list[Row]:
    """Turn inequalities into rows. Those with the same left side, up to sign, share one row."""
    ranges: dict[tuple[tuple[int, ...], tuple[int, ...]], list[int]] = {}
    for literals, weights, bound in inequalities:
        if not literals:
            ranges.setdefault(((), ()), [0, 0])[0] += max(bound, 0)
            continue
        if min(literals) > 0 or max(literals) < 0:  # The common case needs no work for each term.
            flip = literals[0] < 0
            pairs = sorted(zip(map(abs, literals), weights, strict=True))
            least, most = 0, sum(weights)
            if flip:
                bound -= most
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


def has_empty_range(rows: Iterable[Row]) -> bool:
    """Whether some row's lower bound exceeds its upper one, so that no point satisfies the rows."""
    return any(row.low > row.high for row in rows)


def costs_of(terms: Iterable[tuple[int, int]]) -> tuple[dict[int, int], int]:
    """Turn weights on literals into a coefficient for each variable, and a constant."""
    costs: dict[int, int] = {}
    constant = 0
    for literal, weight in terms:
        costs[abs(literal)] = costs.get(abs(literal), 0) + (weight if literal > 0 else -weight)
        constant += weight if literal < 0 else 0
    return costs, constant
