"""Verify a cover cell by cell."""

from typing import Any

from pysolve.program.atoms import Solution, by_name

Cell = tuple[int, int]


def check(facts: Any, solution: Solution) -> str | None:
    """What is wrong with the cover, or None."""
    ((height, width),) = facts["size"]
    cells = {(row, column) for row in range(1, height + 1) for column in range(1, width + 1)}
    joined: dict[Cell, list[Cell]] = {cell: [] for cell in cells.difference(facts.get("barrier", ()))}
    atoms: Any = by_name(solution)
    if foreign := atoms.keys() - {"link", "end"}:
        return f"{min(foreign)} is no part of a cover"
    for r1, c1, r2, c2 in atoms.get("link", ()):
        if (r2 - r1, c2 - c1) not in ((0, 1), (1, 0)) or (r1, c1) not in joined or (r2, c2) not in joined:
            return f"({r1},{c1}) and ({r2},{c2}) are not free cells side by side"
        joined[r1, c1].append((r2, c2))
        joined[r2, c2].append((r1, c1))
    for (row, column), others in joined.items():
        if not others:
            return f"no snake covers ({row},{column})"
        if len(others) > 2:
            return f"a snake branches at ({row},{column})"
    tips = {cell for cell, others in joined.items() if len(others) == 1}
    for row, column in tips:
        if 1 < row < height and 1 < column < width:
            return f"a snake ends at ({row},{column}), away from the border"
    if wrong := tips.symmetric_difference(atoms.get("end", ())):
        return "end({},{}) does not match the links".format(*min(wrong))
    return None
