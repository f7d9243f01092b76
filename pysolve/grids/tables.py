"""Tables of cells: nested lists, and rows below a header of numbers, as in janko text."""

import re

from pysolve.errors import InputError
from pysolve.grids.layout import Rows, body, check_size, filled, resembles
from pysolve.grids.legend import Legend
from pysolve.grids.typed import require_shape
from pysolve.syntax.atoms import Facts

_OPENING = r"\s*+(?:\w++\s*+[(=]\s*+(?:\w++\s*+,\s*+)?|\w++\s++)?\[\s*+(?:\[|\]\s*+\(\s*+\[\s*+\]\s*+\()"
_ROW = r"\[([^\[\]()]+)\]|\[\s*\]\s*\(([^\[\]()]*)\)"


def is_list(text: str) -> bool:
    return bool(re.match(_OPENING, "\n".join(line for _, line in body(text))))


def read_list(legend: Legend, text: str) -> Facts:
    lines = body(text)
    source = "\n".join(line.partition("%")[0] for _, line in lines)
    rows, line, counted = [], 0, 0
    for match in re.finditer(_ROW, source):
        line, counted = line + source.count("\n", counted, match.start()), match.start()
        cells = (match[1] or match[2]).strip().removesuffix(",").split(",")
        rows.append((lines[line][0], [cell.strip().strip("\"'") if cell.strip() else "," for cell in cells]))
    frame = "".join(re.sub(_ROW, "@", source).split())
    if not re.fullmatch(r"(\w+[(=]?(\w+,)?)?(\[(@,)*+@?\]|\[\]\((@,)*+@?\))(,\w+)?\)?[.;]?", frame):
        hint = "write it as [[2,0,2],[0,0,0],[2,0,2]]"
        raise InputError(
            "the brackets and commas do not make one list of rows", line=lines[0][0] if lines else 1, hint=hint
        )
    return legend.facts_of(rows, empty=("None", "null", "_"))


def is_janko(text: str) -> bool:
    """Whether the text is rows below a header of two numbers."""
    return has_header(text, 2)


def read_janko(legend: Legend, text: str) -> Facts:
    line, header, rows = header_and_rows(text, 2, legend)
    require_shape(header, rows, line, either_way=False)
    return legend.facts_of(rows, empty=["-"])


def has_header(text: str, numbers: int) -> bool:
    """Whether the first line is a header with this count of numbers, rather than a row.

    A header gives the shape of the rows below it, or differs from them in width.
    """
    lines = filled(body(text))
    if len(lines) < 2 or len(re.findall("[0-9]+", lines[0][1])) != numbers or not resembles(lines, r'-0-9?.\s,;"'):
        return False
    (line, first), *rows = _words(lines)
    if len(first) != numbers or not all(re.fullmatch("-?[0-9]{1,9}", word) for word in first):
        return False
    sides, widths = sorted(map(int, first[:2])), {len(row) for _, row in rows}
    if widths == {1} and any(len(row[0]) > 2 for _, row in rows):  # Packed rows are a typed grid.
        return False
    if len(widths) == 1 and sides == sorted([len(rows), *widths]):
        if numbers == 2 and widths == {2} and not any("-" in row for _, row in rows):
            hint = "give --format janko or --format grid"
            raise InputError("this line is ambiguous: it may be a header or a row", line=line, hint=hint)
        return True
    has_empty_cell = any(cell in ("0", "-", ".") for _, row in rows for cell in row)
    return has_empty_cell and len(rows[0][1]) != numbers and (len(widths) == 1 or len(rows) in sides)


def header_and_rows(text: str, numbers: int, legend: Legend) -> tuple[int, list[int], Rows]:
    """Return the header's line and numbers, and the rows below it."""
    (line, words), *rows = _words(filled(body(text, legend.row))) or [(1, [])]
    if len(words) != numbers or not all(re.fullmatch("-?[0-9]{1,9}", word) for word in words):
        raise InputError(f"the first line must be a header of {numbers} numbers", line=line)
    header = list(map(int, words))
    check_size(header[0], header[1], line)
    return line, header, rows


def _words(lines: list[tuple[int, str]]) -> Rows:
    """Split lines into cells at spaces or, as a spreadsheet saves them, at commas or semicolons."""
    if any(re.search("[,;]", line) for _, line in lines):
        rows = [(number, [cell.strip(' "') for cell in re.split("[,;]", line)]) for number, line in lines]
        while rows and rows[0][1] and not rows[0][1][-1]:
            rows[0][1].pop()  # A spreadsheet pads the header.
        return rows
    return [(number, line.split()) for number, line in lines]
