"""A board as its cells in reading order: the form that every format shares."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any

from pysolve.errors import InputError
from pysolve.program.atoms import Args, Term
from pysolve.puzzles.layout import Line, bad_cell, rectangle

Clue = Term | None
"""None is water."""
UNKNOWN = "unknown"


def facts_of(height: int, width: int, cells: Sequence[Clue]) -> dict[str, list[Args]]:
    """The facts for cells in reading order."""
    islands = [(at // width + 1, at % width + 1, clue) for at, clue in enumerate(cells) if clue is not None]
    return {"size": [(height, width)], "island": list(islands)}


def read_rows(
    rows: Sequence[tuple[int, Sequence[str]]], water: Collection[str], unknown: Collection[str] = ("?",)
) -> dict[str, list[Args]]:
    """The facts for rows of written cells, each row with its line number."""
    height, width = rectangle(rows)
    cells: list[Clue] = []
    for line, row in rows:
        for cell in row:
            if cell in water or cell in unknown:
                cells.append(None if cell in water else UNKNOWN)
            elif number := re.fullmatch(r"([0-9]{1,2})(\.0+)?", cell):  # A spreadsheet may write 2.0.
                cells.append(None if int(number[1]) == 0 and "0" in water else int(number[1]))
            else:
                sample = next(sign for sign in water if sign.strip())
                raise bad_cell(cell, line, f"write a clue, {sample} for water, or {min(unknown)} for an unknown clue")
    return facts_of(height, width, cells)


def rows_of(facts: Any) -> list[list[Clue]]:
    """The cells of a board, row by row."""
    clues = {(row, column): clue for row, column, clue in facts["island"]}
    ((height, width),) = facts.get("size") or [(max(r for r, _ in clues), max(c for _, c in clues))]
    return [[clues.get((row, column)) for column in range(1, width + 1)] for row in range(1, height + 1)]


def runs(rows: list[list[Clue]], longest: int) -> Iterator[tuple[Clue, int]]:
    """Each island once, and the water between in stretches of at most this length."""
    for clue, group in groupby(cell for row in rows for cell in row):
        whole, rest = divmod(sum(1 for _ in group), longest if clue is None else 1)
        yield from [(clue, longest if clue is None else 1)] * whole + [(clue, rest)] * (rest > 0)


def refuse(facts: Any, name: str, *, clues: range, unknown: bool, variants: bool = False) -> None:
    """Raise `InputError` if the format cannot hold the board."""
    for row, column, clue in facts["island"]:
        if clue not in clues and not (unknown and clue == UNKNOWN):
            raise InputError(f"{name} cannot hold the clue {clue} of island ({row},{column})")
    if not variants and "no_loops" in facts:
        raise InputError(f"{name} cannot hold no_loops", hint="use facts or tatham")
    if not variants and facts.get("max_bridges", [(2,)])[0] != (2,):
        raise InputError(f"{name} cannot hold max_bridges", hint="use facts or tatham")


def only_line(lines: Sequence[Line]) -> Line:
    """The one line that holds the board."""
    if len(lines) != 1:
        line = lines[1][0] if lines else 1
        raise InputError(
            "the board must stand on one line, with nothing below it", line=line, hint="use a file for each board"
        )
    return lines[0][0], lines[0][1].strip().strip('"')
