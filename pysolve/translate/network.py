"""Linear programs that are flow problems, solved by augmenting paths.

If every variable stands in at most two rows, with coefficients of 1 or -1, and the rows can be signed so
that each variable leaves one and enters the other, then rows are nodes and variables are arcs. Matchings,
tilings and degree constraints on a grid have this form. The simplex method needs more than linear time on them.
"""

from collections.abc import Sequence
from heapq import heappop, heappush

from pysolve.translate.linear import Costs, Row, Vertex

_MAX_COST = 4
"""Each distinct path length takes a pass over the graph, so varied costs are better left to the simplex."""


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
        while True:
            barren: set[int] = set()
            for node in range(len(self.arcs)):
                while self.excess[node] > 0 and node not in barren:
                    self._augment(node, barren)
            if not barren:
                return None
            if (stuck := self._reprice()) is not None:
                return stuck

    def _augment(self, start: int, barren: set[int]) -> None:
        """Send one unit to the nearest node that lacks one, over arcs whose reduced cost is zero."""
        arcs, target, room, cost, price = self.arcs, self.target, self.room, self.cost, self.price
        came_by, queue = {start: -1}, [start]
        for node in queue:
            for arc in arcs[node]:
                if not room[arc] or (other := target[arc]) in came_by:
                    continue
                if other in barren or cost[arc] + price[node] != price[other]:
                    continue
                came_by[other] = arc
                if self.excess[other] < 0:
                    self.excess[other] += 1
                    self.excess[start] -= 1
                    while (arc := came_by[other]) >= 0:
                        room[arc] -= 1
                        room[arc ^ 1] += 1
                        other = target[arc ^ 1]
                    return
                queue.append(other)
        barren.update(queue)

    def _reprice(self) -> set[int] | None:
        """Dijkstra's algorithm from all excess to the nearest lack. Returns what it reached if there is none."""
        distance: dict[int, int] = {}
        heap = [(0, node) for node, excess in enumerate(self.excess) if excess > 0]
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
