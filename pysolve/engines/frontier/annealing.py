"""Improve an order of a graph's vertices by simulated annealing.

The *width* after a prefix of the order is the number of later vertices with a neighbour in it. A sweep has about
`_BASE` to that power states there, so the sum of those powers estimates its work.
"""

from itertools import accumulate, chain

import numba
import numpy as np
from numpy.typing import NDArray

from pysolve.engines.frontier.elimination import Graph
from pysolve.runtime.compiling import compiled

Numbers = NDArray[np.int64]

_BASE = 1.8
_WIDEST = 500
"""Wider cuts count as this wide, or their powers would overflow."""
_REACH = 30
"""How many places a move can shift a vertex."""
_HOT, _COLD = 0.05, 0.002
"""The first and the last temperature, as the share by which a move may commonly add to the work."""


def estimated_work(graph: Graph, order: list[int]) -> float:
    """Estimate the work of a sweep that takes the vertices in this order."""
    return annealed(graph, order, 0)[1]


def with_constraints(graph: Graph, variables: list[int]) -> list[int]:
    """Extend an order of variables to all vertices. A constraint's vertex comes just after its last variable."""
    place = {variable: float(number) for number, variable in enumerate(variables)}

    def rank(vertex: int) -> float:
        return place[vertex] if vertex in place else max(place.get(other, 0) for other in graph[vertex]) + 0.5

    return sorted(graph, key=rank)


def annealed(graph: Graph, order: list[int], moves: int) -> tuple[list[int], float]:
    """Return the best order found in `moves` moves, and its estimated work. Each move shifts one vertex."""
    number = {vertex: place for place, vertex in enumerate(order)}
    starts = np.fromiter(accumulate((len(graph[vertex]) for vertex in order), initial=0), np.int64)
    neighbours = np.fromiter(map(number.__getitem__, chain.from_iterable(map(graph.__getitem__, order))), np.int64)
    best, work = _anneal(starts, neighbours, moves, np.random.default_rng(moves))
    return [order[place] for place in best.tolist()], work


@numba.njit(_nrt=False, forceinline=True)  # type: ignore[untyped-decorator]
def _swap(at: int, order: Numbers, touched: Numbers, widths: Numbers, starts: Numbers, neighbours: Numbers) -> None:
    """Swap the vertex at this place with the next. Only the width between the two changes.

    `touched` has the first place at which each vertex or one of its neighbours stands.
    """
    early, late = order[at], order[at + 1]
    order[at], order[at + 1] = late, early
    for edge in range(starts[early], starts[early + 1]):
        if touched[neighbours[edge]] == at:
            touched[neighbours[edge]] = at + 1
    if touched[early] == at:
        touched[early] = at + 1
    width = widths[at] - 1
    for edge in range(starts[late], starts[late + 1]):
        if touched[neighbours[edge]] == at + 1:
            touched[neighbours[edge]] = at
            width += 1
    if touched[late] == at + 1:
        touched[late] = at
        width += 1
    widths[at + 1] = width


@numba.njit(forceinline=True)  # type: ignore[untyped-decorator]
def _first_widths(starts: Numbers, neighbours: Numbers) -> tuple[Numbers, Numbers]:
    """Return `touched` and `widths` for the vertices in the order of their numbers."""
    size = len(starts) - 1
    touched, widths = np.arange(size), np.zeros(size + 1, np.int64)
    for vertex in range(size):
        for edge in range(starts[vertex], starts[vertex + 1]):
            touched[vertex] = min(touched[vertex], neighbours[edge])
        for place in range(touched[vertex] + 1, vertex + 1):
            widths[place] += 1
    return touched, widths


@compiled
def _anneal(starts: Numbers, neighbours: Numbers, moves: int, random: np.random.Generator) -> tuple[Numbers, float]:
    """Slide a random vertex along, and leave it at the farthest place whose work the temperature allows."""
    size = len(starts) - 1
    order = np.arange(size)
    touched, widths = _first_widths(starts, neighbours)
    powers = np.empty(size + 1)
    for width in range(size + 1):
        powers[width] = _BASE ** min(width, _WIDEST)
    best, least, work = order.copy(), np.inf, 0.0
    for move in range(moves + 1):
        if move % size == 0:  # Add the work up afresh, since rounding errors gather in it.
            work = 0.0
            for place in range(size + 1):
                work += powers[widths[place]]
            if work < least:
                best, least = order.copy(), work
            temperature = _HOT * (_COLD / _HOT) ** (move / max(moves, 1))
        start = int(random.random() * size)
        step = 1 if random.random() < 0.5 else -1
        end = min(max(start + step * (1 + int(random.random() * _REACH)), 0), size - 1)
        chosen, chosen_work = start, work
        allowed = work * (1 - temperature * np.log(1 - random.random()))
        for place in range(start, end, step):
            at = min(place, place + step)
            work -= powers[widths[at + 1]]
            _swap(at, order, touched, widths, starts, neighbours)
            work += powers[widths[at + 1]]
            if work <= allowed:
                chosen, chosen_work = place + step, work
        for place in range(end, chosen, -step):
            _swap(min(place, place - step), order, touched, widths, starts, neighbours)
        work = chosen_work
    return best, least
