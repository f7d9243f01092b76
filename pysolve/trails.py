"""How a dynamic program remembers its solutions: as a graph in which they share their beginnings.

A trail is None (one empty solution), `(item, trail)` (the item added to each of those), or
`(EITHER, trail, trail)` (the solutions of both).
"""

from collections.abc import Iterator
from typing import Any

Trail = tuple[Any, ...] | None
EITHER = object()


def unwind(trail: Trail) -> Iterator[list[Any]]:
    """The items of each solution on a trail."""
    items: list[Any] = []
    forks = [(trail, 0)]
    while forks:
        trail, depth = forks.pop()
        del items[depth:]
        while trail is not None:
            if trail[0] is EITHER:
                forks.append((trail[2], len(items)))
            else:
                items.append(trail[0])
            trail = trail[1]
        yield items.copy()
