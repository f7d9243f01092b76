"""Boards with a header, margins, words, or cells of several parts, as janko's text has them.

5 5 5          a header, which may be left out
- 2 - - 3      a line for each margin, or else the margins stand around the grid
...
- - 4 - -      the rows
"""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.declarations.cells import COLUMN, SIDES
from pysolve.declarations.schema import Size
from pysolve.errors import InputError
from pysolve.grids.layout import Line, Rows, is_title, rectangle
from pysolve.grids.legend import Legend, placed, with_values
from pysolve.syntax.atoms import Args, Facts, Term

_Row = tuple[int, Sequence[str]]
_BLANK = ("", "-", ".")
"""What stands in a margin where there is no clue."""
_NO_ROWS = ("%", "```", "sep=")
_CORNER = (*_BLANK, "+", "#", "x", "X")


class Frame(NamedTuple):
    """A board's text, taken apart."""

    header: _Row | None
    margins: dict[str, _Row]
    rows: Rows


def read_framed(legend: Legend, text: str) -> Facts:
    """Read a board into facts."""
    header, margins, rows = frame_of(legend, text)
    facts, size = legend.facts_of(rows), rectangle(rows)
    found: list[tuple[str, Args]] = _header_facts(legend, header) if header else []
    for side, (line, cells) in margins.items():
        its = legend.margins[side]
        for place, cell in enumerate(cells, 1):
            if cell in its.tokens or cell not in (*_BLANK, *legend.empty):
                found += [(name, placed(args, place, place)) for name, args in its.meaning(cell, size, line)]
    for name, args in found:
        if args not in facts.setdefault(name, []):
            facts[name].append(args)
    return facts


def write_framed(legend: Legend, facts: Facts) -> str:
    """Write a board as janko's text: its header, a line for each margin, and its rows."""
    rows, columns = size = legend.size_of(facts)
    lines = [_header_of(legend, facts, size)]
    for side, its in legend.margins.items():
        places = range(1, (columns if SIDES[side] == COLUMN else rows) + 1)
        lines.append([its.token(found, at, at) if (found := its.facts_at(facts, at, at)) else "-" for at in places])
    empty = "-" if "-" in legend.empty else "".join(legend.empty[:1])
    lines += [[cell or empty for cell in row] for row in legend.rows_of(facts)]
    return "\n".join(" ".join(line) for line in lines if line)


def frame_of(legend: Legend, text: str, size: Size | None = None) -> Frame:
    """Split a text into header, margins and rows. With a known `size`, it may also be the bare grid."""
    first, *rest = lines = _rows(legend, text)
    numbers = [cell for cell in first[1] if cell]
    count = len(legend.header.variables) if legend.header else 2
    if rest and len(numbers) == count and all(re.fullmatch("[0-9]{1,9}", each) for each in numbers):
        if frame := _fitted(legend, rest, (int(numbers[0]), int(numbers[1]))):
            return frame._replace(header=(first[0], numbers))
        if len(rest[-1][1]) != count:
            raise _misfit(legend, first[0], numbers, rest)
    if frame := _fitted(legend, lines, size) if size else _fitted_without_header(legend, lines):
        return frame
    rectangle(lines)
    raise InputError("these rows make no board with its margins", line=first[0], hint=_layouts(legend))


def _fitted_without_header(legend: Legend, lines: Rows) -> Frame | None:
    sides, width = legend.margins.keys(), max(len(cells) for _, cells in lines)
    if sides and len(lines) == width + len(sides):
        return _fitted(legend, lines, (width, width))
    return _fitted(legend, lines, (len(lines) - len(sides & {"top", "bottom"}), width - len(sides & {"left", "right"})))


def _fitted(legend: Legend, lines: Rows, size: Size) -> Frame | None:
    """Split the lines into margins and a grid of this size. None if they do not fit.

    The grid may be bare, below a line for each margin, or surrounded by its margins.
    """
    height, width = size
    lengths = [width if SIDES[side] == COLUMN else height for side in legend.margins]
    found = [len(cells) for _, cells in lines]
    if min(size) < 1 or height > len(lines):
        return None
    if found == [width] * height:
        return Frame(None, {}, lines)
    if found[len(lengths) :] == [width] * height and all(
        len(cells) >= length and not any(cells[length:]) for (_, cells), length in zip(lines, lengths, strict=False)
    ):
        sides = zip(legend.margins, lines, lengths, strict=False)
        return Frame(None, {side: (line, cells[:n]) for side, (line, cells), n in sides}, lines[len(lengths) :])
    return _with_margins_around(legend, lines, size)


def _with_margins_around(legend: Legend, lines: Rows, size: Size) -> Frame | None:
    top, bottom, left, right = (int(side in legend.margins) for side in SIDES)
    height, width = size
    middle = lines[top : len(lines) - bottom]
    if [len(cells) for _, cells in middle] != [left + width + right] * height:
        return None
    margins: dict[str, _Row] = {}
    for side, (line, cells) in (("top", lines[0]), ("bottom", lines[-1])):
        if side in legend.margins:
            corners = [*cells[:left], *cells[left + width :]]
            has_corners = len(cells) == left + width + right and all(
                each in (*_CORNER, *legend.empty) for each in corners
            )
            if not has_corners and len(cells) != width:
                return None
            margins[side] = line, cells[left : left + width] if has_corners else cells
    for side, at in (("left", 0), ("right", -1)):
        if side in legend.margins:
            margins[side] = middle[0][0], [cells[at] for _, cells in middle]
    if {"", "."} <= {cell for _, cells in margins.values() for cell in cells}:
        message = "a margin has cells of the grid, so one that is wholly empty may have been lost"
        raise InputError(message, line=lines[0][0], hint="write - for each missing clue")
    return Frame(None, margins, [(line, cells[left : left + width]) for line, cells in middle])


def _misfit(legend: Legend, line: int, header: Sequence[str], rest: Rows) -> InputError:
    rows, columns = rectangle(rest[len(legend.margins) :] or rest)
    found = f"{len(rest)} lines follow" if legend.margins else f"the board has {rows} x {columns}"
    return InputError(
        f"the header announces {header[0]} x {header[1]} cells, and {found}", None, line, _layouts(legend)
    )


def _layouts(legend: Legend) -> str | None:
    sides = ", ".join(legend.margins)
    layouts = f"the margins stand around the grid, or on a line each below the header ({sides}), with - for no clue"
    return layouts if sides else None


def _header_facts(legend: Legend, header: _Row) -> list[tuple[str, Args]]:
    line, numbers = header
    values: dict[str, Term] = {}
    for variable, number in zip(legend.header.variables if legend.header else (), map(int, numbers), strict=False):
        if values.setdefault(variable, number) != number:
            shape = " ".join(legend.header.variables if legend.header else ())
            raise InputError(f"the header must be {shape}, with the same number for each {variable}", line=line)
    return with_values(legend.header.facts if legend.header else (), values)


def _header_of(legend: Legend, facts: Facts, size: Size) -> list[str]:
    """Write the numbers of the header line. The list is empty if a fact that the header needs is missing."""
    if legend.header is None:
        return list(map(str, size))
    values: dict[object, Term] = dict(zip(legend.header.variables, size, strict=False))
    for name, pattern in legend.header.facts:
        if not facts.get(name) and not values.keys() >= set(pattern):
            return []
        values = dict(zip(pattern, next(iter(facts.get(name, ())), ()), strict=False)) | values
    return [str(values.get(variable, size[0])) for variable in legend.header.variables]


def _rows(legend: Legend, text: str) -> list[_Row]:
    """Split the lines into cells, without comments, the notes above and below, and a spreadsheet's padding."""
    numbered = enumerate(re.sub("[\xa0\u2007\u202f\u3000]", " ", text).split("\n"), 1)
    lines = [(at, line) for at, line in numbered if line.strip(' \t,;"') and not line.lstrip().startswith(_NO_ROWS)]
    while lines and _is_note(legend, lines[0], lines):
        del lines[0]
    while lines and _is_note(legend, lines[-1], lines):
        del lines[-1]
    if not lines:
        raise InputError("there is no board here", line=1)
    if len(lines) == 1 and not legend.has_slashes:
        lines = [(lines[0][0], row) for row in lines[0][1].split("/")]
    signs = [sign for sign in "\t;," if any(sign in line.strip() for _, line in lines)]
    if signs == [","] and legend.has_commas and not any('"' in line for _, line in lines):
        signs = []
    if not signs:
        is_packed = not legend.has_commas and all(len(line.split()) == 1 for _, line in lines[1:])
        return [
            (at, list(line.strip()) if is_packed and len(line.split()) == 1 else line.split()) for at, line in lines
        ]
    table = csv.reader((line for _, line in lines), delimiter=signs[0], skipinitialspace=True)
    rows = [[cell.strip() for cell in cells] for cells in table]
    if len(rows) != len(lines):
        raise InputError("a quote is not closed", line=lines[0][0])
    used = [at for cells in rows for at, cell in enumerate(cells) if cell] or [0]
    has_written_blanks = any(cell in _BLANK[1:] or cell in legend.empty for cells in rows for cell in cells)
    start, end = (min(used), max(used) + 1) if has_written_blanks or not legend.empty else (0, None)
    return [(at, cells[start:end]) for (at, _), cells in zip(lines, rows, strict=True)]


def _is_note(legend: Legend, numbered: Line, lines: Sequence[Line]) -> bool:
    """Whether a line is a title or a remark.

    If cells may be words, it must have a capitalised word or a colon, and stand apart or differ from the rows in width.
    """
    number, line = numbered
    if not legend.has_words:
        return is_title(line) and not re.fullmatch(legend.row, line)
    cell = r"[^,;\t]+" if any(re.search(r"\w[,;\t]\s*\w", text) for _, text in lines[len(lines) // 2 :]) else r"\S+"
    widths = [len(re.findall(cell, each)) for each in (line, *(text for _, text in lines))]
    usual = Counter(widths[1:]).most_common(1)[0][0]
    is_unlike_a_row = widths[0] != usual or (usual == 1 and len(line.strip()) != len(lines[len(lines) // 2][1].strip()))
    stands_apart = len(lines) > 2 and lines[2][0] - lines[1][0] == 1 and all(abs(at - number) != 1 for at, _ in lines)
    return bool(re.search(r"\b[A-Z][a-z]{2,}|:", line)) and (is_unlike_a_row or stands_apart)
