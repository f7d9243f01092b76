"""A board as its cells in reading order. Unlike a typed grid, these formats can hold a clue of 0."""

from collections.abc import Sequence
from typing import Any

from pysolve.errors import InputError
from pysolve.grids.puzzlink import UNKNOWN
from pysolve.syntax.atoms import Args


def facts_of(height: int, width: int, cells: Sequence[str]) -> dict[str, list[Args]]:
    """Turn cells in reading order into facts. The empty text is water."""
    islands: list[Args] = [
        (at // width + 1, at % width + 1, "unknown" if cell == UNKNOWN else int(cell))
        for at, cell in enumerate(cells)
        if cell
    ]
    return {"size": [(height, width)], "island": islands}


def rows_of(facts: Any) -> list[list[str]]:
    clues = {(row, column): UNKNOWN if clue == "unknown" else str(clue) for row, column, clue in facts["island"]}
    ((height, width),) = facts.get("size") or [(max(r for r, _ in clues), max(c for _, c in clues))]
    return [[clues.get((row, column), "") for column in range(1, width + 1)] for row in range(1, height + 1)]


def refuse(facts: Any, name: str, *, clues: range, unknown: bool, variants: bool = False) -> None:
    """Raise `InputError` if the format cannot hold the board."""
    for row, column, clue in facts["island"]:
        if clue not in clues and not (unknown and clue == "unknown"):
            raise InputError(f"{name} cannot hold the clue {clue} of island ({row},{column})")
    if not variants and "no_loops" in facts:
        raise InputError(f"{name} cannot hold no_loops", hint="use facts or tatham")
    if not variants and facts.get("max_bridges", [(2,)])[0] != (2,):
        raise InputError(f"{name} cannot hold max_bridges", hint="use facts or tatham")
