"""How a dynamic program remembers its solutions: as a graph in which they share their beginnings.

A solution graph is None (one empty solution), `(item, graph)` (the graph's solutions, each with the item), or
`(EITHER, graph, graph)` (the solutions of both).
"""

from collections.abc import Iterator
from typing import Any

SolutionGraph = tuple[Any, ...] | None
EITHER = object()


def unwind(graph: SolutionGraph) -> Iterator[list[Any]]:
    """Yield the items of each solution in the graph."""
    items: list[Any] = []
    forks = [(graph, 0)]
    while forks:
        graph, depth = forks.pop()
        del items[depth:]
        while graph is not None:
            if graph[0] is EITHER:
                forks.append((graph[2], len(items)))
            else:
                items.append(graph[0])
            graph = graph[1]
        yield items.copy()
