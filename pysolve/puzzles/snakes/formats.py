"""Snake grids as rows of `.` and `#`, bare or in TopCoder's form."""

import re
from collections.abc import Sequence
from typing import Any

from pysolve.errors import InputError
from pysolve.program.atoms import Facts
from pysolve.puzzles.extras import Format
from pysolve.puzzles.layout import Line, bad_cell, body, delimited, filled, rectangle, resembles


def formats() -> list[Format]:
    """The formats, the more distinctive first."""
    return [Format("topcoder", _is_topcoder, _read_topcoder), Format("grid", _is_grid, _read_grid, _write_grid)]


def facts_of(rows: Sequence[tuple[int, Sequence[str]]]) -> Facts:
    """The facts for rows of cells, each row with its line number."""
    size = rectangle(rows)
    barriers = []
    for row, (line, cells) in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if cell == "#":
                barriers.append((row, column))
            elif cell not in (".", ""):
                raise bad_cell(cell, line, "write . for a free cell and # for a barrier")
    return {"size": [size], "barrier": barriers}


def _is_topcoder(text: str) -> bool:
    return bool(re.match(r"""\s*[{\[]\s*["'“][.#]""", _joined(body(text))))


def _read_topcoder(text: str) -> Facts:
    lines = filled(body(text))
    string = r"""["'“]([^"'“”]*)["'”]"""
    if not re.fullmatch(rf"\s*[{{\[](\s*{string}\s*,)*+(\s*{string})?\s*[}}\]]\s*;?\s*", _joined(lines)):
        line = lines[0][0] if lines else 1
        raise InputError("this is not one list of rows", line=line, hint='write it as { "..#", "..." }')
    return facts_of([(number, row) for number, line in lines for row in re.findall(string, line)])


def _is_grid(text: str) -> bool:
    lines = body(text)
    signs = _joined(lines)
    return (
        resembles(lines, r'.#\s,;"/')
        and signs.count("#") >= len(re.findall("[0-9?]", signs))
        and bool(re.search("[.#]", signs))
    )


def _read_grid(text: str) -> Facts:
    lines = body(text)
    while lines and not lines[0][1].strip(" "):
        lines = lines[1:]
    if len(lines) == 1:
        lines = [(lines[0][0], row) for row in lines[0][1].split("/")]
    rows = delimited(lines, ".", text)
    if rows and all(cells and len(cells[0]) > 1 and not any(cells[1:]) for _, cells in rows):
        lines, rows = [(number, cells[0]) for number, cells in rows], None  # Whole rows in one column.
    return facts_of(rows or [(number, _cells(line.strip().strip('"'), number)) for number, line in lines])


def _cells(row: str, line: int) -> Sequence[str]:
    cells = row.split()
    if len(cells) > 1 and max(map(len, cells)) > 1:
        raise InputError("a space inside this row is not a cell", line=line, hint="write . for a free cell")
    return "".join(cells)


def _write_grid(facts: Any) -> str:
    ((height, width),) = facts["size"]
    barriers = set(facts.get("barrier", ()))
    rows = (["#" if (r, c) in barriers else "." for c in range(1, width + 1)] for r in range(1, height + 1))
    return "\n".join(map("".join, rows))


def _joined(lines: Sequence[Line]) -> str:
    return "\n".join(line for _, line in lines)
