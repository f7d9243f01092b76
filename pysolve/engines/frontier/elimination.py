"""Walks through an elimination tree. They keep the frontier narrow on any graph that is nearly a tree.

To eliminate a vertex is to remove it, and join its neighbours to each other. Its parent in the tree is the first of
those to be eliminated after it. No edge runs between two subtrees, so a walk that finishes each before it begins the
next has only a few ancestors on its frontier.
"""

from heapq import heapify, heappop, heappush

Graph = dict[int, set[int]]
"""The neighbours of each vertex."""

_WIDEST = 40
"""No sweep could follow a tree in which a vertex has more neighbours than this when it is eliminated."""


def tree_walks(graph: Graph) -> dict[str, list[int]]:
    """Return three depth-first walks by name, or none if the graph is too far from being a tree."""
    eliminated = _by_least_fill_in(graph)
    if eliminated is None:
        return {}
    turn = {vertex: number for number, vertex in enumerate(eliminated)}
    children: dict[int | None, list[int]] = {vertex: [] for vertex in (None, *eliminated)}
    size: dict[int, int] = {}
    for vertex, neighbours in eliminated.items():
        size[vertex] = 1 + sum(size[child] for child in children[vertex])
        children[vertex].sort(key=size.__getitem__, reverse=True)
        children[min(neighbours, key=turn.__getitem__, default=None)].append(vertex)
    after = _walk(children, subtrees_before=len(graph))
    return {
        "each vertex just after its largest subtree": _walk(children, subtrees_before=1),
        "each vertex before its subtrees": after[::-1],
        "each vertex after its subtrees": after,
    }


def _by_least_fill_in(graph: Graph) -> Graph | None:
    """Eliminate the vertices by the min-fill heuristic: always the one that adds the fewest edges.

    Returns them in that order, each with its neighbours at its elimination, or None if one has too many.
    """
    left = {vertex: set(neighbours) for vertex, neighbours in graph.items()}

    def score(vertex: int) -> tuple[int, int, int]:
        neighbours = left[vertex]
        degree = len(neighbours)
        joined = sum(len(left[other] & neighbours) for other in neighbours) if degree <= _WIDEST else 0
        return degree * (degree - 1) - joined, degree, vertex

    latest = {vertex: score(vertex) for vertex in left}
    queue = list(latest.values())
    heapify(queue)
    eliminated: Graph = {}
    while queue:
        _, degree, vertex = entry = heappop(queue)
        if vertex in eliminated or entry != latest[vertex]:
            continue
        if degree > _WIDEST:
            return None
        neighbours = eliminated[vertex] = left.pop(vertex)
        for other in neighbours:
            left[other] |= neighbours
            left[other] -= {other, vertex}
        for other in neighbours:
            latest[other] = score(other)
            heappush(queue, latest[other])
    return eliminated


def _walk(children: dict[int | None, list[int]], subtrees_before: int) -> list[int]:
    """List the vertices depth first, each after its `subtrees_before` largest subtrees.

    Its other subtrees follow it, the smallest first.
    """
    walk = []
    stack = [(root, False) for root in children[None]]
    while stack:
        vertex, is_due = stack.pop()
        if is_due:
            walk.append(vertex)
            continue
        before, after = children[vertex][:subtrees_before], children[vertex][subtrees_before:]
        stack += [(child, False) for child in after]
        stack.append((vertex, True))
        stack += [(child, False) for child in reversed(before)]
    return walk
