"""Strongly connected components."""

from collections.abc import Iterator, Mapping, Sequence


def components(successors: Mapping[int, Sequence[int]]) -> Iterator[list[int]]:
    """Yield the strongly connected components among the mapping's keys, each after all that it reaches.

    This is Tarjan's algorithm, without recursion.
    """
    index: dict[int, int] = {}
    low: dict[int, int] = {}  # Only nodes that are not yet in a component.
    stack: list[int] = []
    for root in successors:
        if root in index:
            continue
        index[root] = low[root] = len(index)
        path = [(root, iter(successors[root]), len(stack))]
        stack.append(root)
        while path:
            node, edges, height = path[-1]
            for other in edges:
                if other in low:
                    low[node] = min(low[node], index[other])
                elif other not in index and other in successors:
                    index[other] = low[other] = len(index)
                    path.append((other, iter(successors[other]), len(stack)))
                    stack.append(other)
                    break
            else:
                path.pop()
                if low[node] < index[node]:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
                    continue
                component, stack[height:] = stack[height:], []
                for member in component:
                    del low[member]
                yield component


def cycles(successors: Mapping[int, Sequence[int]]) -> Iterator[list[int]]:
    """Yield the strongly connected components that hold a cycle."""
    return (group for group in components(successors) if len(group) > 1 or group[0] in successors[group[0]])
