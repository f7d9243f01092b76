"""Minimum-cost flow for sums that are still in arrays. Its bound and its point are checked in integers."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import numpy as np

from pysolve.ground.packed import Array, Packed
from pysolve.lp.flow import FlowProblem
from pysolve.lp.network import MAX_COST, PLAIN, Runner, least_flow
from pysolve.lp.rows import costs_of
from pysolve.runtime.compiling import has_room_to_compile
from pysolve.runtime.processes import release_free_memory

_COMPILED_FROM = 25_000
"""The number of rows from which the loops are compiled. The plain ones then take about as long as numba's import."""
_COMPILED = Runner(lambda size: np.zeros(size, np.int64), is_compiled=True)


class Optimum(NamedTuple):
    weight: int
    is_true: Array | None
    """The value of each variable, or None if it is proved that the sums cannot hold."""


class _Rows(NamedTuple):
    """The sums as rows of a flow problem. Sums with the same left side, up to sign, share one row."""

    matrix: FlowProblem
    lowest: Array
    """For each row, the sum that gives its lower bound, or -1."""
    highest: Array


def least_weight(sums: Packed, terms: Iterable[tuple[int, int]], top: int, memory_limit: int | None) -> Optimum | None:
    """Minimise the weight of the true `terms`, over variables up to `top`. None unless the sums are a flow problem."""
    by_variable, constant = costs_of(terms)
    if any(abs(cost) > MAX_COST for cost in by_variable.values()):
        return None
    costs = np.zeros(top + 1, np.int64)
    costs[list(by_variable)] = list(by_variable.values())
    if (sums.weights != 1).any() or np.bincount(np.abs(sums.literals)).max(initial=0) > 4:
        return None
    low = sums.bounds - sums.totals(sums.literals < 0)
    rows = _rows(sums, low, costs)
    if (rows.matrix.low > rows.matrix.high).any():
        return None
    if len(rows.lowest) >= _COMPILED_FROM and has_room_to_compile(memory_limit):
        release_free_memory()
        flow = least_flow(rows.matrix, _COMPILED)
    else:
        flow = least_flow(FlowProblem(*(each.tolist() for each in rows.matrix)), PLAIN)
    if flow is None:
        return None
    potentials = np.array(flow.potentials)
    multipliers = _for_sums(rows, np.asarray(flow.signs) * (potentials[:-1] - potentials[-1]), len(low))
    if flow.values is None:
        return Optimum(0, None) if _bound(sums, low, multipliers, 0 * costs) > 0 else None
    is_true = np.asarray(flow.values) == 1
    holds = sums.totals(is_true[np.abs(sums.literals)] == (sums.literals > 0)) >= sums.bounds
    weight = int(costs[is_true].sum())
    return (
        Optimum(weight + constant, is_true) if holds.all() and _bound(sums, low, multipliers, costs) == weight else None
    )


def _rows(sums: Packed, low: Array, costs: Array) -> _Rows:
    """Merge the sums into rows by a hash of their left sides. A collision can only make the final checks fail."""
    signs = np.sign(sums.literals)
    hashes = sums.totals(np.frombuffer(Random(0).randbytes(8 * len(costs)), np.int64)[np.abs(sums.literals)] * signs)
    _, first, row_of = np.unique(np.abs(hashes), return_index=True, return_inverse=True)
    is_first = np.zeros(len(low), bool)
    is_first[first] = True
    row_of = (np.cumsum(is_first) - 1)[first][row_of]  # Rows in the sums' order, which keeps neighbours together.
    sides = sums.only(is_first)
    is_turned = hashes != hashes[is_first][row_of]
    lowest, highest = (_strongest(np.flatnonzero(its), low, row_of, len(first)) for its in (~is_turned, is_turned))
    high = np.where(highest < 0, sides.totals(sides.literals > 0), -low[highest])
    terms = (np.abs(sides.literals).astype(np.int64), np.sign(sides.literals).astype(np.int64))
    return _Rows(FlowProblem(sides.starts, *terms, low[lowest], high, costs), lowest, highest)


def _strongest(candidates: Array, low: Array, row_of: Array, rows: int) -> Array:
    chosen = np.full(rows, -1)
    ascending = candidates[np.argsort(low[candidates], kind="stable")]
    chosen[row_of[ascending]] = ascending
    return chosen


def _for_sums(rows: _Rows, of_rows: Array, count: int) -> Array:
    """Turn the rows' multipliers into the sums'. Each goes to the sum that gives the row's bound on its side."""
    multipliers = np.zeros(count, np.int64)
    sums = np.where(of_rows > 0, rows.lowest, rows.highest)
    multipliers[sums[sums >= 0]] = np.abs(of_rows[sums >= 0])
    return multipliers


def _bound(sums: Packed, low: Array, multipliers: Array, costs: Array) -> int:
    """Work out the bound that the multipliers prove, as `certificates.certify` does.

    Multipliers are lengths of paths, so only the total needs more than 64 bits.
    """
    reduced = costs.copy()
    np.subtract.at(reduced, np.abs(sums.literals), sums.spread(multipliers) * np.sign(sums.literals))
    return int(sum((multipliers * low).tolist()) + sum(reduced[reduced < 0].tolist()))
