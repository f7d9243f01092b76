"""Verify a cover cell by cell."""

from typing import Any

from pysolve.syntax.atoms import Atoms, split

Cell = tuple[int, int]


def check(facts: Any, solution: Atoms) -> str | None:
    """Say what is wrong with the cover, or return None."""
    ((height, width),) = facts["size"]
    barriers = set(facts.get("barrier", ()))
    links = [[0] * (width + 1) for _ in range(height + 1)]
    ends = set()

    def is_free(row: int, column: int) -> bool:
        return 0 < row <= height and 0 < column <= width and (row, column) not in barriers

    atom: Any
    for atom in map(split, solution):
        if atom[0] == "end":
            ends.add(atom[1])
            continue
        if atom[0] != "link":
            return f"{atom[0]} is no part of a cover"
        r1, c1, r2, c2 = atom[1]
        if (r2 - r1, c2 - c1) not in ((0, 1), (1, 0)) or not (is_free(r1, c1) and is_free(r2, c2)):
            return f"({r1},{c1}) and ({r2},{c2}) are not free cells side by side"
        links[r1][c1] += 1
        links[r2][c2] += 1
    odd = {(r, c): n for r, row in enumerate(links) for c, n in enumerate(row) if n != 2 and is_free(r, c)}
    return _fault_among(odd, ends, height, width)


def _fault_among(odd: dict[Cell, int], ends: set[Cell], height: int, width: int) -> str | None:
    """Say what is wrong at the free cells that do not have two links, or return None. `odd` counts their links."""
    for (row, column), links in odd.items():
        if not links:
            return f"no snake covers ({row},{column})"
        if links > 2:
            return f"a snake branches at ({row},{column})"
    for row, column in odd:
        if 1 < row < height and 1 < column < width:
            return f"a snake ends at ({row},{column}), away from the border"
    if wrong := ends.symmetric_difference(odd):
        return "end({},{}) does not match the links".format(*min(wrong))
    return None
