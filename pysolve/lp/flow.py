"""The inner loops of minimum-cost flow: push-relabel on the arcs of zero reduced cost, and Dijkstra for the prices.

They run on lists as they stand, or on arrays once numba has compiled them.
"""

from heapq import heappop, heappush
from typing import Any, NamedTuple

Numbers = Any
"""A list of integers, or an array."""

FAR = 2**29


class FlowProblem(NamedTuple):
    """A linear program as compressed sparse rows.

    Row r is `low[r] <= coefficients . columns <= high[r]`, over the terms from `starts[r]` to `starts[r + 1]`.
    """

    starts: Numbers
    columns: Numbers
    coefficients: Numbers
    low: Numbers
    high: Numbers
    costs: Numbers
    """The cost of each column."""


class ResidualGraph(NamedTuple):
    """A residual graph. Arc `a ^ 1` is the reverse of arc `a`, and the last node is the ground."""

    starts: Numbers
    arcs: Numbers
    """The arcs, by the node that they leave. Those of node n stand from `starts[n]` to `starts[n + 1]`."""
    target: Numbers
    room: Numbers
    cost: Numbers
    excess: Numbers
    price: Numbers
    height: Numbers
    queue: Numbers


def find_ends(matrix: FlowProblem, ends: Numbers) -> bool:
    """Note the two rows of each column, as (row + 1) * coefficient. False if some column is no arc."""
    starts, columns, coefficients = matrix.starts, matrix.columns, matrix.coefficients
    for row in range(len(starts) - 1):
        for term in range(starts[row], starts[row + 1]):
            place = 2 * columns[term] + (1 if ends[2 * columns[term]] else 0)
            if ends[place] or abs(coefficients[term]) != 1:
                return False
            ends[place] = (row + 1) * coefficients[term]
    return True


def sign_rows(matrix: FlowProblem, ends: Numbers, signs: Numbers, stack: Numbers) -> bool:
    """Give each row a sign, so that each column leaves one row and enters the other. False if that cannot be."""
    starts, columns = matrix.starts, matrix.columns
    for root in range(len(signs)):
        if signs[root]:
            continue
        signs[root], stack[0], size = 1, root, 1
        while size:
            size -= 1
            row = stack[size]
            for column in columns[starts[row] : starts[row + 1]]:
                one, other = ends[2 * column], ends[2 * column + 1]
                if not other:
                    continue
                neighbour = abs(one) + abs(other) - row - 2
                sign = -signs[row] if (one > 0) == (other > 0) else signs[row]
                if signs[neighbour] == -sign:
                    return False
                if not signs[neighbour]:
                    signs[neighbour], stack[size] = sign, neighbour
                    size += 1
    return True


def lay_arcs(matrix: FlowProblem, ends: Numbers, signs: Numbers, graph: ResidualGraph) -> None:
    """Fill the graph with arcs: arc 2c is column c, and then each row has an arc from the ground for its slack."""
    target, room, cost, excess, ground = graph.target, graph.room, graph.cost, graph.excess, len(signs)
    for arc in range(0, len(ends), 2):
        target[arc] = target[arc + 1] = ground
        for end in ends[arc : arc + 2]:
            if end:
                target[arc + 1 if end * signs[abs(end) - 1] > 0 else arc] = abs(end) - 1
        cost[arc], cost[arc + 1] = matrix.costs[arc // 2], -matrix.costs[arc // 2]
        flow = 1 if cost[arc] < 0 else 0  # So that no arc with room has a negative cost.
        room[arc], room[arc + 1] = 1 - flow, flow
        excess[target[arc + 1]] -= flow
        excess[target[arc]] += flow
    for row in range(ground):
        arc = len(ends) + 2 * row
        target[arc], target[arc + 1], room[arc] = row, ground, matrix.high[row] - matrix.low[row]
        supply = matrix.low[row] if signs[row] > 0 else -matrix.high[row]
        excess[row] += supply
        excess[ground] -= supply


def index_arcs(graph: ResidualGraph) -> None:
    """Sort the arcs that can ever have room by the node that they leave.

    An arc from a node to itself is left out, since flow would go round it for ever.
    """
    starts, arcs, target, room, filled = graph.starts, graph.arcs, graph.target, graph.room, graph.queue
    for arc in range(len(target)):
        if room[arc] + room[arc ^ 1] and target[arc] != target[arc ^ 1]:
            starts[target[arc ^ 1] + 1] += 1
    for node in range(len(starts) - 1):
        starts[node + 1] += starts[node]
        filled[node] = starts[node]
    for arc in range(len(target)):
        if room[arc] + room[arc ^ 1] and target[arc] != target[arc ^ 1]:
            arcs[filled[target[arc ^ 1]]] = arc
            filled[target[arc ^ 1]] += 1


def measure_heights(graph: ResidualGraph) -> None:
    """Set each node's height to its distance from a node that lacks flow (global relabelling).

    Only arcs with room and a reduced cost of zero count.
    """
    starts, arcs, target, room, cost, excess, price, height, queue = graph
    done = size = 0
    for node in range(len(height)):
        height[node] = FAR
        if excess[node] < 0:
            height[node], queue[size] = 0, node
            size += 1
    while done < size:
        node = queue[done]
        done += 1
        for arc in arcs[starts[node] : starts[node + 1]]:
            other = target[arc]
            if height[other] == FAR and room[arc ^ 1] and cost[arc] + price[node] == price[other]:
                height[other], queue[size] = height[node] + 1, other
                size += 1


def push(graph: ResidualGraph) -> bool:
    """Push excess to the lowest neighbour until the heights are due to be measured anew. False if none can move."""
    starts, arcs, target, room, cost, excess, price, height, queue = graph
    done = size = 0
    for node in range(len(height)):
        if excess[node] > 0 and height[node] < FAR:
            queue[size] = node
            size += 1
    most = size + len(height) // 2
    while done < size:
        node = queue[done]
        done += 1
        while excess[node] > 0:
            lowest, best = FAR, -1
            for arc in arcs[starts[node] : starts[node + 1]]:
                if room[arc] and height[target[arc]] < lowest and cost[arc] + price[node] == price[target[arc]]:
                    lowest, best = height[target[arc]], arc
            if best < 0:
                break
            height[node] = lowest + 1
            room[best] -= 1
            room[best ^ 1] += 1
            excess[node] -= 1
            excess[target[best]] += 1
            if excess[target[best]] == 1 and size < most:
                queue[size] = target[best]
                size += 1
    return size > 0


def reprice(graph: ResidualGraph) -> bool:
    """Update the prices by Dijkstra's algorithm, from all excess to the nearest node that lacks flow.

    Returns False if it reaches none. `height` is then FAR for just the nodes beyond its reach.
    """
    starts, arcs, target, room, cost, excess, price, distance, _ = graph
    heap = [(0, node) for node in range(len(excess)) if excess[node] > 0]
    for node in range(len(distance)):
        distance[node] = FAR
    while heap:
        length, node = heappop(heap)
        if distance[node] < FAR:
            continue
        if excess[node] < 0:
            for near in range(len(distance)):
                price[near] += min(distance[near] - length, 0)
            return True
        distance[node] = length
        for arc in arcs[starts[node] : starts[node + 1]]:
            other = target[arc]
            if room[arc] and distance[other] == FAR:
                heappush(heap, (length + cost[arc] + price[node] - price[other], other))
    return False
