"""The typed grid: clues and water, packed or divided."""

import re
from collections.abc import Sequence

from pysolve.errors import InputError
from pysolve.program.atoms import Facts
from pysolve.puzzles.hashi.formats.board import UNKNOWN, read_rows, refuse, rows_of
from pysolve.puzzles.layout import Line, body, delimited, filled, resembles

_WATER = (".", "0", "-", "_", "", " ", "·")
_Rows = Sequence[tuple[int, Sequence[str]]]


def is_grid(text: str) -> bool:
    lines = body(text)
    signs = "".join(line for _, line in lines)
    return resembles(lines, r'-0-9?._·\s,;"/') and len(re.findall("[0-9?]", signs)) > signs.count("#")


def read_grid(text: str) -> Facts:
    lines = body(text)
    if len(filled(lines)) == 1 and "/" in (line := filled(lines)[0])[1]:
        lines = [(line[0], row) for row in re.split(" ?/ ?" if "." in line[1] else "/", line[1].removesuffix("/"))]
    rows = delimited(lines, ".0-_", text)
    if rows and all(cells and len(cells[0]) > 2 and not any(cells[1:]) for _, cells in rows):
        lines, rows = [(number, cells[0]) for number, cells in rows], None  # Whole rows in one column.
    return read_rows(rows or _undivided([(n, re.sub(r'^"(.*)"$', r"\1", line)) for n, line in lines]), _WATER)


def write_grid(facts: Facts) -> str:
    refuse(facts, "a typed grid", clues=range(1, 100), unknown=True)
    rows = [["." if c is None else "?" if c == UNKNOWN else str(c) for c in row] for row in rows_of(facts)]
    wide = any(len(cell) > 1 for row in rows for cell in row)
    return "\n".join(("," if wide else "").join(row) for row in rows)


def _undivided(lines: list[Line]) -> _Rows:
    """Rows with no comma or tab. A space divides cells if water is written out, and otherwise is water."""
    words = [(number, line.split()) for number, line in lines]
    while words and not words[0][1]:
        words.pop(0)
    if not any(re.search(r"[-._·]|(?<![1-9])0", line) for _, line in lines) and any(
        " " in line.rstrip() for _, line in lines
    ):
        return _with_spaces_as_water(lines, words)
    if all(len(row) <= 1 for _, row in words):
        return [(number, "".join(row)) for number, row in words]
    for number, row in words:
        if any(len(cell) > 1 and not re.fullmatch(r"[1-9][0-9]|[0-9]+\.0+", cell) for cell in row):
            message = "this row is ambiguous: some cells are packed, so a space may be water or may divide cells"
            raise InputError(message, line=number, hint="write all water as . and leave out the spaces")
    return words


def _with_spaces_as_water(lines: list[Line], words: _Rows) -> _Rows:
    texts = [line.rstrip() for _, line in lines]
    if len({len(row) for _, row in words}) == 1:  # The rows would also do as numbers divided by spaces.
        narrow = all(len(cell) == 1 for _, row in words for cell in row)
        spread = any("  " in text.strip() for text in texts) or len({len(t) - len(t.lstrip()) for t in texts if t}) > 1
        if len(words[0][1]) > 1 and not (narrow and spread) and max(len(c) for _, r in words for c in r) <= 2:
            raise InputError(
                "the board is ambiguous: a space may be water or may divide cells",
                line=words[0][0],
                hint="write water as . or divide the cells by commas",
            )
    for number, line in lines:
        if "0" in line:
            raise InputError(
                "this row is ambiguous: 0 may be water or part of a clue",
                line=number,
                hint="divide the cells by commas",
            )
    width = max(map(len, texts))
    return [(number, text.ljust(width)) for (number, _), text in zip(lines, texts, strict=True)]
