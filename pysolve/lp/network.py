"""Linear programs that are flow problems, solved by pushing flow downhill.

If every variable stands in at most two rows, with coefficients of 1 or -1, and the rows can be signed so
that each variable leaves one and enters the other, then rows are nodes and variables are arcs. Matchings,
tilings and degree constraints on a grid have this form. The simplex method needs more than linear time on them.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import islice

from pysolve.lp.rows import Costs, Row, Vertex

_MAX_COST = 4
"""Each distinct path length takes a pass over the graph, so varied costs are better left to the simplex."""
_FAR = 2**29


def solve_network(rows: Sequence[Row], costs: Costs) -> Vertex | None:
    """The optimum, or None if the program is no flow problem."""
    if any(abs(cost) > _MAX_COST for cost in costs.values()):
        return None
    columns: dict[int, list[int]] = {variable: [] for variable in costs}  # Row, coefficient, row, coefficient.
    for node, row in enumerate(rows):
        for variable, coefficient in zip(row.variables, row.coefficients, strict=True):
            column = columns.setdefault(variable, [])
            if len(column) == 4 or abs(coefficient) != 1:
                return None
            column += node, coefficient
    signs = _signs(rows, columns)
    if signs is None:
        return None
    ground = len(rows)
    graph = _Graph(ground + 1)
    for variable, column in columns.items():
        ends = {1: ground, -1: ground}
        for place in range(0, len(column), 2):
            ends[signs[column[place]] * column[place + 1]] = column[place]
        graph.add_arc(ends[1], ends[-1], 1, costs.get(variable, 0))
    for node, (row, sign) in enumerate(zip(rows, signs, strict=True)):
        supply = row.low if sign > 0 else -row.high
        graph.excess[node] += supply
        graph.excess[ground] -= supply
        if row.high > row.low:
            graph.add_arc(ground, node, row.high - row.low, 0)
    stuck = graph.balance()
    if stuck is not None:
        return Vertex(None, [sign * ((node in stuck) - (ground in stuck)) for node, sign in enumerate(signs)], 1)
    values = dict(zip(columns, graph.room[1::2], strict=False))
    return Vertex(values, [sign * (graph.price[ground] - graph.price[n]) for n, sign in enumerate(signs)], 1)


def _signs(rows: Sequence[Row], columns: dict[int, list[int]]) -> list[int] | None:
    signs = [0] * len(rows)
    for root in range(len(rows)):
        if signs[root]:
            continue
        signs[root], stack = 1, [root]
        while stack:
            node = stack.pop()
            for variable in rows[node].variables:
                if len(column := columns[variable]) == 4:
                    other, sign = column[0] + column[2] - node, -signs[node] * column[1] * column[3]
                    if not signs[other]:
                        signs[other] = sign
                        stack.append(other)
                    elif signs[other] != sign:
                        return None
    return signs


class _Graph:
    """A residual graph. Arc `a ^ 1` is the reverse of arc `a`."""

    def __init__(self, nodes: int) -> None:
        self.arcs: list[list[int]] = [[] for _ in range(nodes)]
        self.excess, self.price = [0] * nodes, [0] * nodes
        self.target: list[int] = []
        self.room: list[int] = []
        self.cost: list[int] = []

    def add_arc(self, source: int, target: int, capacity: int, cost: int) -> None:
        flow = capacity if cost < 0 else 0  # So that no arc with room has a negative cost.
        self.arcs[source].append(len(self.target))
        self.arcs[target].append(len(self.target) + 1)
        self.target += target, source
        self.room += capacity - flow, flow
        self.cost += cost, -cost
        self.excess[source] -= flow
        self.excess[target] += flow

    def balance(self) -> set[int] | None:
        """Move all excess at least cost. If that is impossible, returns the nodes in which some is stuck."""
        while sources := [node for node, excess in enumerate(self.excess) if excess > 0]:
            height = self._heights()
            if movable := [node for node in sources if height[node] < _FAR]:
                self._push(movable, height)
            elif (stuck := self._reprice(sources)) is not None:
                return stuck
        return None

    def _heights(self) -> list[int]:
        """Each node's distance to a node that lacks flow, over arcs with room and a reduced cost of zero."""
        arcs, target, room, cost, price = self.arcs, self.target, self.room, self.cost, self.price
        height = [0 if excess < 0 else _FAR for excess in self.excess]
        queue = [node for node, its in enumerate(height) if not its]
        for node in queue:
            for arc in arcs[node]:
                if room[arc ^ 1] and height[other := target[arc]] == _FAR and cost[arc] + price[node] == price[other]:
                    height[other] = height[node] + 1
                    queue.append(other)
        return height

    def _push(self, queue: list[int], height: list[int]) -> None:
        """Push excess to the lowest neighbour, again and again, until the heights are due to be measured anew."""
        arcs, target, room, cost, price, excess = self.arcs, self.target, self.room, self.cost, self.price, self.excess
        for node in islice(queue, len(queue) + len(arcs) // 2):
            while excess[node] > 0:
                lowest, best = _FAR, -1
                for arc in arcs[node]:
                    if room[arc] and height[other := target[arc]] < lowest and cost[arc] + price[node] == price[other]:
                        lowest, best = height[other], arc
                if best < 0:
                    break
                height[node] = lowest + 1
                room[best] -= 1
                room[best ^ 1] += 1
                excess[node] -= 1
                excess[target[best]] += 1
                if excess[target[best]] == 1:
                    queue.append(target[best])

    def _reprice(self, sources: list[int]) -> set[int] | None:
        """Dijkstra's algorithm from all excess to the nearest lack. Returns what it reached if there is none."""
        distance: dict[int, int] = {}
        heap = [(0, node) for node in sources]
        while heap:
            length, node = heappop(heap)
            if node in distance:
                continue
            if self.excess[node] < 0:
                for near, its in distance.items():
                    self.price[near] += its - length
                return None
            distance[node] = length
            for arc in self.arcs[node]:
                if self.room[arc] and (other := self.target[arc]) not in distance:
                    heappush(heap, (length + self.cost[arc] + self.price[node] - self.price[other], other))
        return set(distance)
