"""Tables of numbers: nested lists, `.has` files and janko text."""

import re
from collections.abc import Sequence

from pysolve.errors import InputError
from pysolve.program.atoms import Facts
from pysolve.puzzles.hashi.formats.board import read_rows, refuse, rows_of
from pysolve.puzzles.layout import body, check_size, filled, rectangle, resembles

_Rows = Sequence[tuple[int, Sequence[str]]]
_OPENING = r"\s*+(?:\w++\s*+[(=]\s*+(?:\w++\s*+,\s*+)?|\w++\s++)?\[\s*+(?:\[|\]\s*+\(\s*+\[\s*+\]\s*+\()"
_ROW = r"\[([^\[\]()]+)\]|\[\s*\]\s*\(([^\[\]()]*)\)"
_LIST_WATER = ("0", ".", "-", "_", "", "None", "null")


def is_list(text: str) -> bool:
    return bool(re.match(_OPENING, "\n".join(line for _, line in body(text))))


def read_list(text: str) -> Facts:
    lines = body(text)
    source = "\n".join(line.partition("%")[0] for _, line in lines)
    rows, line, counted = [], 0, 0
    for match in re.finditer(_ROW, source):
        line, counted = line + source.count("\n", counted, match.start()), match.start()
        cells = (match[1] or match[2]).strip().removesuffix(",").split(",")
        rows.append((lines[line][0], [cell.strip().strip("\"'") if cell.strip() else "," for cell in cells]))
    frame = "".join(re.sub(_ROW, "@", source).split())
    if not re.fullmatch(r"(\w+[(=]?(\w+,)?)?(\[(@,)*+@?\]|\[\]\((@,)*+@?\))(,\w+)?\)?[.;]?", frame):
        hint = "write one board, as [[2,0,2],[0,0,0],[2,0,2]]"
        raise InputError(
            "the brackets and commas do not make one list of rows", line=lines[0][0] if lines else 1, hint=hint
        )
    return read_rows(rows, _LIST_WATER)


def is_has(text: str) -> bool:
    return _has_header(text, 3)


def read_has(text: str) -> Facts:
    (line, header), rows = _header_and_rows(text, 3)
    facts = read_rows(rows, ("0", ".", "-", ""))
    _check_shape(header[:2], rows, line, either_way=True)
    if len(facts["island"]) != header[2]:
        message = f"the header announces {header[2]} islands, and the board has {len(facts['island'])}"
        raise InputError(message, line=line, hint="correct it, or give --format grid if it is no header")
    return facts


def write_has(facts: Facts) -> str:
    refuse(facts, ".has", clues=range(1, 100), unknown=False)
    rows = rows_of(facts)
    lines = [" ".join(f"{clue or 0:2}" for clue in row) for row in rows]
    return "\n".join([f"{len(rows)} {len(rows[0])} {len(facts['island'])}", *lines])


def is_janko(text: str) -> bool:
    return _has_header(text, 2)


def read_janko(text: str) -> Facts:
    (line, header), rows = _header_and_rows(text, 2)
    _check_shape(header, rows, line, either_way=False)
    return read_rows(rows, ("-", ".", "0", ""))


def _words(text: str) -> _Rows:
    """The rows, divided by spaces or, as a spreadsheet saves them, by commas or semicolons."""
    lines = filled(body(text))
    if any(re.search("[,;]", line) for _, line in lines):
        rows = [(number, [cell.strip(' "') for cell in re.split("[,;]", line)]) for number, line in lines]
        while rows and rows[0][1] and not rows[0][1][-1]:
            rows[0][1].pop()  # A spreadsheet pads the header.
        return rows
    return [(number, line.split()) for number, line in lines]


def _has_header(text: str, numbers: int) -> bool:
    """A first row of so many numbers is a header if it is not as wide as the rest, or if it gives their shape."""
    rows = _words(text)
    if len(rows) < 2 or len(rows[0][1]) != numbers or not all(re.fullmatch("-?[0-9]{1,9}", w) for w in rows[0][1]):
        return False
    if not resembles(body(text), r'-0-9?.\s,;"'):
        return False
    sides, widths = sorted(map(int, rows[0][1][:2])), {len(row) for _, row in rows[1:]}
    water = any(cell in ("0", "-", ".") for _, row in rows[1:] for cell in row)
    if len(widths) == 1 and sides == sorted([len(rows) - 1, *widths]):
        if numbers == 2 and widths == {2} and not any("-" in row for _, row in rows):
            hint = "give --format janko or --format grid"
            raise InputError("this line is ambiguous: it may be a header or a row", line=rows[0][0], hint=hint)
        return True
    return water and (len(rows[1][1]) != numbers and (len(widths) == 1 or len(rows) - 1 in sides))


def _header_and_rows(text: str, numbers: int) -> tuple[tuple[int, list[int]], _Rows]:
    (line, words), *rows = _words(text) or [(1, [])]
    if len(words) != numbers or not all(re.fullmatch("-?[0-9]{1,9}", word) for word in words):
        raise InputError(f"the first line must be a header of {numbers} numbers", line=line)
    header = list(map(int, words))
    check_size(header[0], header[1], line)
    return (line, header), rows


def _check_shape(sides: list[int], rows: _Rows, line: int, *, either_way: bool) -> None:
    shape = list(rectangle(rows))
    if shape != sides and not (either_way and shape[::-1] == sides):
        message = "the header announces {} x {} cells, and the board has {} x {}".format(*sides, *shape)
        raise InputError(message, line=line, hint="correct it, or, if this is a row, make it as long as the others")
