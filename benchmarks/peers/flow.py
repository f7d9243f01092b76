"""Snakes as a min-cost flow from the black cells to the white ones, with ends as arcs to one outside node."""

import sys
from pathlib import Path

from ortools.graph.python import min_cost_flow

grid = Path(sys.argv[1]).read_text().split()
cells = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "."]
node = {cell: number for number, cell in enumerate(cells, 1)}
flow = min_cost_flow.SimpleMinCostFlow()
for (r, c), here in node.items():
    black = (r + c) % 2 == 0
    flow.set_node_supply(here, 2 if black else -2)
    for other in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)) if black else ():
        if other in node:
            flow.add_arc_with_capacity_and_unit_cost(here, node[other], 1, 0)
    if r in (0, len(grid) - 1) or c in (0, len(grid[0]) - 1):
        flow.add_arc_with_capacity_and_unit_cost(*((here, 0) if black else (0, here)), 1, 1)
flow.set_node_supply(0, sum(2 if (r + c) % 2 else -2 for r, c in cells))
print(flow.optimal_cost() // 2 if flow.solve() == flow.OPTIMAL else -1)
