"""Linear programs that are minimum-cost flow problems, solved by push-relabel.

If every variable stands in at most two rows, with coefficients of 1 or -1, and the rows can be signed so
that each variable leaves one and enters the other, then rows are nodes and variables are arcs. Matchings,
tilings and degree constraints on a grid have this form. The simplex method needs more than linear time on them.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from pysolve.lp import flow
from pysolve.lp.flow import FAR, FlowProblem, Numbers, ResidualGraph
from pysolve.lp.rows import Costs, Row, Vertex
from pysolve.runtime.compiling import Function, compiled

MAX_COST = 4
"""The largest cost that the flow routine takes.

Each distinct path length takes a pass over the graph, so varied costs are better left to the simplex method.
"""


class Runner(NamedTuple):
    """A way to run the loops of `flow`: in plain Python on lists, or compiled on arrays."""

    zeros: Callable[[int], Numbers]
    is_compiled: bool = False

    def __call__(self, loop: Function) -> Function:
        return compiled(loop) if self.is_compiled else loop


PLAIN = Runner(lambda size: [0] * size)


class Flow(NamedTuple):
    """A minimum-cost flow with its dual solution, or the evidence that there is no flow."""

    values: Numbers | None
    """The value of each column, or None if the rows are infeasible."""
    signs: Numbers
    potentials: Numbers
    """The potential of each node, the ground's last. A row's multiplier is `sign * (potential - ground)`."""


def solve_network(rows: Sequence[Row], costs: Costs) -> Vertex | None:
    """Solve the LP as a minimum-cost flow. Returns None if it is no flow problem, or a cost is too large."""
    if any(abs(cost) > MAX_COST for cost in costs.values()):
        return None
    column_of = {variable: column for column, variable in enumerate(costs)}
    columns = [column_of.setdefault(variable, len(column_of)) for row in rows for variable in row.variables]
    matrix = FlowProblem(
        list(accumulate((len(row.variables) for row in rows), initial=0)),
        columns,
        [coefficient for row in rows for coefficient in row.coefficients],
        [row.low for row in rows],
        [row.high for row in rows],
        [costs.get(variable, 0) for variable in column_of],
    )
    found = least_flow(matrix, PLAIN)
    if found is None:
        return None
    *potentials, ground = found.potentials
    multipliers = [sign * (potential - ground) for sign, potential in zip(found.signs, potentials, strict=True)]
    return Vertex(None if found.values is None else dict(zip(column_of, found.values, strict=True)), multipliers, 1)


def least_flow(matrix: FlowProblem, run: Runner) -> Flow | None:
    """Find a minimum-cost flow. Returns None if the matrix is not that of a network."""
    rows, columns = len(matrix.low), len(matrix.costs)
    ends, signs = run.zeros(2 * columns), run.zeros(rows)
    if not run(flow.find_ends)(matrix, ends) or not run(flow.sign_rows)(matrix, ends, signs, run.zeros(rows)):
        return None
    nodes, arcs = rows + 1, 2 * (columns + rows)
    graph = ResidualGraph(*map(run.zeros, (nodes + 1, arcs, arcs, arcs, arcs, nodes, nodes, nodes, 2 * nodes)))
    run(flow.lay_arcs)(matrix, ends, signs, graph)
    run(flow.index_arcs)(graph)
    measure_heights, push, reprice = run(flow.measure_heights), run(flow.push), run(flow.reprice)
    while True:
        measure_heights(graph)
        if not push(graph) and not reprice(graph):
            break
    if any(graph.excess):
        return Flow(None, signs, [int(distance < FAR) for distance in graph.height])
    return Flow(graph.room[1 : 2 * columns : 2], signs, [-price for price in graph.price])
