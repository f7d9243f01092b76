"""The typed grid: cells that are packed or divided, perhaps below a line that gives the size."""

import re
from collections.abc import Sequence

from pysolve.declarations.schema import Size
from pysolve.errors import InputError
from pysolve.grids.boxes import unboxed
from pysolve.grids.layout import Line, Rows, bad_cell, body, delimited, filled, is_title, rectangle, resembles
from pysolve.grids.legend import Legend
from pysolve.syntax.atoms import Facts

_SIZE_LINE = re.compile(r'[\s"]*([0-9]{1,9})(?:(?:[\s",;]+|\s*[xX×]\s*)([0-9]{1,9}))?[\s",;]*')


def is_grid(legend: Legend, text: str) -> bool:
    """Whether the text is made of the legend's cells, perhaps with a few slips."""
    signs = re.escape("".join(legend.tokens)) + ("0-9" if legend.has_numbers else "")
    return resembles(body(text, legend.row), rf'{signs}\s,;"/')


def cells_of(legend: Legend, text: str) -> Rows:
    """Split a typed grid into cells, whatever they stand for."""
    return _rows(legend, body(text, legend.row), titled=False)


def read_grid(legend: Legend, text: str) -> Facts:
    """Read a typed grid into facts. A line that gives its size may stand above it."""
    lines = body(text, legend.row)
    titled = bool(lines) and any(map(is_title, text.split("\n", lines[0][0])[: lines[0][0] - 1]))
    try:
        return legend.facts_of(_rows(legend, lines, titled))
    except InputError:
        _refuse_foreign_cells(legend, text, lines)
        if (facts := _below_size_line(legend, lines)) is None:
            raise
        return facts


def _refuse_foreign_cells(legend: Legend, text: str, lines: list[Line]) -> None:
    """Raise `InputError` for the first unknown cell of a rectangular grid that is likely to be another puzzle's.

    Rows like `AABB` would otherwise be taken for titles, and cells like `4, ,3` for comma-separated values.
    """
    rows = [(number, line.split()) for number, line in filled(lines or list(enumerate(text.split("\n"), 1)))]
    rows = rows[1:] if rows and _SIZE_LINE.fullmatch(" ".join(rows[0][1])) else rows
    cells = [(number, cell) for number, row in rows for cell in row]
    if len(rows) < 2 or len({len(row) for _, row in rows}) > 1:
        return
    if not lines and len({len(cell) for _, cell in cells}) == 1:
        legend.meaning(cells[0][1][0], (len(rows), len(rows)), cells[0][0])
    if len(rows[0][1]) > 1 and any(cell.startswith(",") and len(cell) > 1 for _, cell in cells):
        number, cell = next(each for each in cells if "," in each[1])
        raise bad_cell(cell, number, 'give --puzzle kakuro, or declare such cells as `%@ cell A "," B -> ...`')


def write_grid(legend: Legend, facts: Facts) -> str:
    rows = [[cell or "".join(legend.empty[:1]) for cell in row] for row in legend.rows_of(facts)]
    packed = all(len(cell) == 1 for row in rows for cell in row)
    return "\n".join(("" if packed else ",").join(row) for row in rows)


def require_shape(sides: Sequence[int], rows: Rows, line: int, *, either_way: bool) -> None:
    """Refuse rows whose shape is not the one that a header announces. `either_way` allows the sides to be swapped."""
    shape = list(rectangle(rows))
    if shape != list(sides) and not (either_way and shape[::-1] == list(sides)):
        message = "the header announces {} x {} cells, and the board has {} x {}".format(*sides, *shape)
        raise InputError(message, line=line, hint="correct it, or, if this is a row, make it as long as the others")


def _below_size_line(legend: Legend, lines: list[Line]) -> Facts | None:
    """Read a grid below a header with its size. Return None if the first lines are no such header."""
    header = _size_line(lines)
    if header is None:
        return None
    size, rest = header
    if not any(re.search(_empty_cell(legend), line) for _, line in rest) and " " in legend.tokens:
        return None
    rows = _rows(legend, rest, titled=False)
    if len(re.findall("[0-9]+", " ".join(line for _, line in lines[: len(lines) - len(rest)]))) == 1:
        return legend.facts_of(rows) if rectangle(rows) == size else None  # One number may well be a spoilt row.
    require_shape(size, rows, filled(lines)[0][0], either_way=True)
    return legend.facts_of(rows, empty=["-"])


def _size_line(lines: list[Line]) -> tuple[Size, list[Line]] | None:
    """Split a size header from the lines below. It has two sides, on one line or two, or one side of a square."""
    sides: list[int] = []
    for place, (_, line) in enumerate(lines):
        match = _SIZE_LINE.fullmatch(line) if len(sides) < 2 else None
        if match and (not sides or (not match[2] and _may_be_second_side(match[1], sides[0]))):
            sides += map(int, filter(None, match.groups()))
        elif line.strip(" \t,;"):
            return ((sides[0], sides[-1]), lines[place:]) if sides else None
    return None


def _may_be_second_side(digits: str, first: int) -> bool:
    """Whether a number may be the header's second side. Below a `3`, `12` is one, but `120` or `120012` is a row."""
    return len(digits) <= len(str(first)) + 1 and len(digits) != first


def _rows(legend: Legend, lines: list[Line], titled: bool) -> Rows:
    if len(filled(lines)) == 1 and "/" in (line := filled(lines)[0])[1] and "/" not in legend.tokens:
        lines = [(line[0], row) for row in re.split(" ?/ ?" if "." in line[1] else "/", line[1].removesuffix("/"))]
    if legend.sizes:
        lines = unboxed(legend, lines)
    rows = delimited(lines, legend.empty, titled=titled)
    if rows and all(cells and _is_whole_row(legend, cells[0]) and not any(cells[1:]) for _, cells in rows):
        lines, rows = [(number, cells[0]) for number, cells in rows], None
    if rows and legend.has_numbers and legend.needs_size:
        _refuse_empty_edge(legend, rows)
    return rows or _undivided(legend, [(number, re.sub(r'^\s*"(.*)"\s*$', r"\1", line)) for number, line in lines])


def _refuse_empty_edge(legend: Legend, rows: Rows) -> None:
    """Refuse a table with a blank outer row or column, if only clues are written. That may be mere padding."""
    if any(cell in legend.empty for _, cells in rows for cell in cells) or min(rectangle(rows)) < 2:
        return
    edges = [rows[0][1], rows[-1][1], *([cells[at] for _, cells in rows] for at in (0, -1))]
    if not all(map(any, edges)):
        message = "an edge of the table is empty, and that is ambiguous: it may be a margin"
        raise InputError(message, line=rows[0][0], hint="write the empty cells out")


def _is_whole_row(legend: Legend, cell: str) -> bool:
    """Whether a spreadsheet's cell holds a whole row of the board."""
    return len(cell) > (2 if legend.has_numbers else 1) and cell not in legend.tokens


def _empty_cell(legend: Legend) -> str:
    """Return the pattern of an empty cell that is written out. It does not match the 0 of a 10."""
    return "|".join("(?<![1-9])0" if token == "0" else re.escape(token) for token in legend.empty) or "(?!)"


def _undivided(legend: Legend, lines: list[Line]) -> Rows:
    """Split rows that have no comma or tab into cells.

    A space divides cells, unless it is a token and no empty cell is written out.
    """
    words = [(number, line.split()) for number, line in lines]
    while words and not words[0][1]:
        words.pop(0)
    has_spaces = " " in legend.tokens and any(" " in line.rstrip() for _, line in lines)
    if has_spaces and not any(re.search(_empty_cell(legend), line) for _, line in lines):
        return _with_spaces_as_cells(lines, words)
    if all(len(row) <= 1 for _, row in words):
        return [(number, row if row and row[0] in legend.tokens else "".join(row)) for number, row in words]
    for number, row in words:
        if strays := [cell for cell in row if len(cell) == 1 and not (legend.is_cell(cell) or cell.isdigit())]:
            legend.meaning(strays[0], (len(words), len(row)), number)  # It raises the error for what is no cell.
        if any(len(cell) > 1 and not legend.is_cell(cell) and not cell.isalpha() for cell in row):
            message = "this row is ambiguous: some cells are packed, so a space may be a cell or may divide cells"
            raise InputError(message, line=number, hint="write every empty cell out, and leave out the spaces")
    return words


def _with_spaces_as_cells(lines: list[Line], words: Rows) -> Rows:
    texts = [line.rstrip() for _, line in lines]
    if _may_be_divided_by_spaces(texts, words):
        message = "the board is ambiguous: a space may be an empty cell or may divide cells"
        raise InputError(message, line=words[0][0], hint="write empty cells as . or divide the cells by commas")
    for number, line in lines:
        if re.search("[1-9]0", line):
            message = "this row is ambiguous: 0 may be a cell or part of a clue"
            raise InputError(message, line=number, hint="divide the cells by commas")
    width = max(map(len, texts))
    return [(number, text.ljust(width)) for (number, _), text in zip(lines, texts, strict=True)]


def _may_be_divided_by_spaces(texts: list[str], words: Rows) -> bool:
    """Whether the spaces may divide cells rather than be cells.

    `2 2` over `2 2` may be two columns or three. Wide gaps or ragged starts show that the spaces are cells.
    """
    if len({len(row) for _, row in words}) > 1 or len(words[0][1]) < 2:
        return False
    longest = max(len(cell) for _, row in words for cell in row)
    has_wide_gaps = any("  " in text.strip() for text in texts)
    has_ragged_starts = len({len(text) - len(text.lstrip()) for text in texts if text}) > 1
    if longest == 1:
        return not (has_wide_gaps or has_ragged_starts)
    return longest == 2  # Numbers of two digits may be padded into columns.
