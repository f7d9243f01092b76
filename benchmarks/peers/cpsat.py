"""Snakes by CP-SAT. It needs 8 workers, even on 2 cores, before its portfolio includes a strong LP."""

import sys
from pathlib import Path

from ortools.sat.python import cp_model

grid = Path(sys.argv[1]).read_text().split()
model = cp_model.CpModel()
touching: dict[tuple[int, int], list[object]] = {
    (r, c): [] for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "."
}
ends = []
for (r, c), links in touching.items():
    for other in ((r + 1, c), (r, c + 1)):
        if other in touching:
            links.append(model.new_bool_var(""))
            touching[other].append(links[-1])
    if r in (0, len(grid) - 1) or c in (0, len(grid[0]) - 1):
        ends.append(model.new_bool_var(""))
        links.append(ends[-1])
    model.add(cp_model.LinearExpr.sum(links) == 2)
model.minimize(cp_model.LinearExpr.sum(ends))
solver = cp_model.CpSolver()
solver.parameters.num_workers = 8
print(round(solver.objective_value) // 2 if solver.solve(model) == cp_model.OPTIMAL else -1)
