"""Place a graph's nodes with NetworkX, from fixed seeds."""

from collections.abc import Iterable
from itertools import combinations
from math import dist, sqrt
from typing import Any

Point = tuple[float, float]
Places = dict[str, Point]
_MOST_FOR_SPRINGS = 499
"""The most nodes for a spring layout. With more, NetworkX's needs SciPy."""
_SMALL, _STARTS = 30, 12
"""A graph of up to `_SMALL` nodes is also laid out from `_STARTS` random starts."""


def layout(nodes: Iterable[str], links: Iterable[tuple[str, str]]) -> Places:
    """Lay out each connected part by itself, and put the parts in rows, the largest first."""
    import networkx

    graph = networkx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from((start, end) for start, end in links if start != end)
    places: Places = {}
    left = top = bottom = 0.0
    for part in sorted(networkx.connected_components(graph), key=len, reverse=True):
        side = sqrt(len(part) - 1)
        if left and left + side > 2 * sqrt(len(graph)):
            left, top = 0, bottom + 1
        connected = networkx.Graph()  # A subgraph would have its nodes in the order of a set, which varies.
        connected.add_nodes_from(node for node in graph if node in part)
        connected.add_edges_from(graph.edges(list(connected)))
        for node, (x, y) in networkx.rescale_layout_dict(_connected_layout(connected), side / 2).items():
            places[node] = left + side / 2 + x, top + side / 2 + y
        left, bottom = left + side + 1, max(bottom, top + side)
    return places


def _connected_layout(graph: Any) -> Any:
    """Lay a connected graph out by springs, starting from the spectral layout, which untangles cycles.

    A small graph also tries random starts, and the layout with the greatest clearance wins.
    """
    import networkx
    import numpy

    if len(graph) <= 2:
        return dict(zip(graph, [(0.0, 0.0), (1.0, 0.0)], strict=False))
    if len(graph) > _MOST_FOR_SPRINGS:
        return networkx.forceatlas2_layout(graph, seed=0)
    jitter = numpy.random.default_rng(0).normal(0, 0.01, (len(graph), 2))
    spectral = {node: at + by for (node, at), by in zip(networkx.spectral_layout(graph).items(), jitter, strict=True)}
    first = networkx.spring_layout(graph, pos=spectral, iterations=200, seed=0)
    if len(graph) > _SMALL:
        return first
    others = [networkx.spring_layout(graph, iterations=200, seed=seed) for seed in range(_STARTS)]
    return max([first, *others], key=lambda places: _clearance(graph, places))


def _clearance(graph: Any, places: Any) -> float:
    """Return the least distance from a node to another, or to an edge that is not its own."""
    points = {node: complex(*at) for node, at in places.items()}
    least = min(dist(*pair) for pair in combinations(places.values(), 2))
    for start, end in graph.edges if least else ():
        along = points[end] - points[start]
        for node in points.keys() - {start, end}:
            share = min(1.0, max(0.0, ((points[node] - points[start]) / along).real))
            least = min(least, abs(points[start] + share * along - points[node]))
    return least
