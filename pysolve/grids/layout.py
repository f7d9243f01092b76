"""What the readers of boards share: lines, titles and cells in rows."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from pysolve.errors import InputError, excerpt
from pysolve.syntax.limits import MAX_AREA

Line = tuple[int, str]
"""A line's number and text."""
Rows = Sequence[tuple[int, Sequence[str]]]
"""Each row's line number and cells."""

_WORD = re.compile(r"[^\W\d_]{3,}")
_USUAL_CELL = re.compile(r"[0-9]{1,2}|[-.#?_]")
_SPACES = str.maketrans("\xa0\u2007\u202f\u3000", "    ")


@lru_cache(maxsize=2)  # Each format asks in turn.
def body(text: str, row: str = "(?!)") -> list[Line]:
    """Return a board's lines, without comments, titles and remarks. A line that matches the pattern `row` is kept."""
    numbered = enumerate(text.translate(_SPACES).split("\n"), 1)
    lines = [
        entry for entry in numbered if not entry[1].lstrip().startswith(("%", "```")) or re.fullmatch(row, entry[1])
    ]
    lines = _without_words(_without_words(lines, row)[::-1], row)[::-1]
    while lines and _is_gap(lines[-1][1]):
        lines.pop()
    return lines


def _without_words(lines: list[Line], row: str) -> list[Line]:
    """Drop the leading lines of words, and the gap that follows them."""
    start = 0
    for place, (_, line) in enumerate(lines):
        below = lines[place + 1][1] if place + 1 < len(lines) else ""
        if is_title(line) and not (re.fullmatch(row, line) or _is_spoilt_row(line, below, row)):
            start = place + 1
        elif line.strip(" \t,;"):
            break
    while start and start < len(lines) and _is_gap(lines[start][1]):
        start += 1
    return lines[start:]


def filled(lines: Sequence[Line]) -> list[Line]:
    """Return the lines that are not blank."""
    return [line for line in lines if line[1].strip()]


def is_title(line: str) -> bool:
    """Whether the line is words rather than cells. A row with a stray letter is no title, lest it be dropped unseen."""
    letters = sum(len(word) for word in _WORD.findall(line) if len(set(word.lower())) > 1)
    return (
        letters > 0
        and letters >= len(re.findall(r"[.#?]", line))
        and not re.search(r"\[\s*[\[\d\]]|:-|[\[({=]\s*$|^\w+\(\w+,\s*$", line)
    )


def resembles(lines: Sequence[Line], characters: str) -> bool:
    """Whether the lines are a board made of these characters, perhaps with a few slips."""
    text = "".join(line for _, line in lines)
    strays = sum(map(len, re.findall(f"[^{characters}]+", text)))
    if not text.strip() or re.search(r"[(){}]|:-", text):
        return False
    clean = sum(not re.search(f"[^{characters}]", line) for _, line in filled(lines))
    return 2 * clean >= len(filled(lines)) or 4 * strays <= len("".join(text.split())) > 3 * text.count(" ")


def delimited(lines: Sequence[Line], empty: Sequence[str], *, titled: bool) -> list[tuple[int, list[str]]] | None:
    """Split rows into cells at commas, semicolons or tabs, or return None if those do not divide them.

    `empty` has the tokens for an empty cell. A blank cell is empty too.
    """
    texts = [text for _, text in lines]
    delimiter = next((sign for sign in ",;" if any(sign in text for text in texts)), None)
    if delimiter is None and any("\t" in text for text in texts):
        packed = all("\t" not in text.strip() for text in texts) and any(len(text.strip()) > 2 for text in texts)
        delimiter = None if packed else "\t"
    if delimiter is None:
        return None
    rows: list[tuple[int, list[str]]] = []
    for number, line in lines:
        if not line.strip(" ") and not rows:
            continue
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error as error:
            raise InputError(f"cannot split this row into cells: {error}", line=number) from None
        rows.append((number, [cell.strip() for cell in cells]))
    _refuse_labels(rows)
    return _without_padding(rows, empty, titled)


def rectangle(rows: Rows) -> tuple[int, int]:
    """Return the number of rows and columns. Ragged rows, and boards over the limit, are refused."""
    if not rows or not rows[0][1]:
        raise InputError("there is no board here", line=rows[0][0] if rows else 1)
    width = len(rows[0][1])
    for number, cells in rows:
        if not cells:
            hint = "write the cells of an empty row out"
            raise InputError("there is a blank line inside the board", line=number, hint=hint)
        if len(cells) != width:
            message = f"the rows are ragged: this one has {len(cells)} cells and the first has {width}"
            raise InputError(message, line=number, hint="give every row the same number of cells")
    check_size(len(rows), width, rows[0][0])
    return len(rows), width


def check_size(rows: int, columns: int, line: int | None) -> None:
    """Refuse an empty board, and one over the limit."""
    if min(rows, columns) < 1:
        raise InputError(f"a board cannot be {rows} x {columns}", line=line, hint="each side is at least 1")
    if rows * columns > MAX_AREA:
        raise InputError(f"a {rows} x {columns} board is over the limit of {MAX_AREA:,} cells", line=line)


def only_line(lines: Sequence[Line]) -> Line:
    """Return the one line that holds the board. Notes may follow it."""
    if others := [number for number, line in lines[1:] if not is_title(line) and not line.startswith("%")]:
        raise InputError("the board must stand on one line, and this is no note", line=others[0])
    if not lines:
        raise InputError("there is no board here", line=1)
    return lines[0][0], lines[0][1].strip().strip('"')


def runs(rows: Sequence[Sequence[str]], longest: int) -> Iterator[tuple[str, int]]:
    """Run-length encode the cells: yield each filled one alone, and empty ones in stretches of at most `longest`."""
    for cell, group in groupby(cell for row in rows for cell in row):
        most = 1 if cell else longest
        whole, rest = divmod(sum(1 for _ in group), most)
        yield from [(cell, most)] * whole
        if rest:
            yield cell, rest


def bad_cell(cell: str, line: int, hint: str) -> InputError:
    """Make the error for something that is no cell."""
    return InputError(f"'{excerpt(cell, 20)}' is not a cell of the board", line=line, hint=hint)


def _is_spoilt_row(line: str, below: str, row: str) -> bool:
    """Whether a line that looks like a title is a row with bad cells.

    Examples are `NaN,0,2` above a row of three cells, and `xoXo` where x and o are cells.
    """
    pieces, pieces_below = _pieces(line), _pieces(below)
    is_as_wide = len(pieces) == len(pieces_below)
    if is_as_wide and not _WORD.search("".join(pieces_below)) and any(map(_USUAL_CELL.fullmatch, pieces)):
        return True
    letters = [piece for piece in pieces if piece.isalpha()]
    cells = sum(bool(re.fullmatch(row, letter, re.I)) for letter in letters)
    if not cells or _is_gap(below):
        return False
    return 2 * cells > len(letters) or (2 * cells == len(letters) and is_as_wide)


def _pieces(line: str) -> Sequence[str]:
    if re.search(r"[,;\t]", line):
        return [piece.strip(' "') for piece in re.split(r"[,;\t]", line)]
    return line.split() if " " in line.strip() else line.strip()


def _refuse_labels(rows: list[tuple[int, list[str]]]) -> None:
    """Refuse a table saved with its column numbers, which would otherwise gain a row of clues."""
    top = rows[0][1] if len(rows) > 1 else []
    left = [cells[0] for _, cells in rows[1:] if cells]
    counted = [
        all(cell == str(n) for n, cell in enumerate(cells, first)) for cells in (top[1:], left) for first in (0, 1)
    ]
    if len(top) > 2 and ((not top[0] and any(counted[:2]) and any(counted[2:])) or (top[0] == "0" and counted[1])):
        hint = "remove the labels, or write the empty cells of this row as ."
        raise InputError("this row is ambiguous: it may be column numbers", line=rows[0][0], hint=hint)


def _without_padding(
    rows: list[tuple[int, list[str]]], empty: Sequence[str], titled: bool
) -> list[tuple[int, list[str]]]:
    """Drop a spreadsheet's margins: the blank outer rows and columns of a table whose empty cells are written out."""
    if not any(cell and cell in empty for _, cells in rows for cell in cells):
        if titled and rows and not any(rows[0][1]):
            hint = "delete it, or write its cells out"
            raise InputError("this empty row is ambiguous: it may be a gap below the title", line=rows[0][0], hint=hint)
        return rows
    written = [place for place, (_, cells) in enumerate(rows) if any(cells)]
    rows = rows[written[0] : written[-1] + 1]
    columns = {place for _, cells in rows for place, cell in enumerate(cells) if cell}
    return [(number, cells[min(columns) : max(columns) + 1] if any(cells) else []) for number, cells in rows]


def _is_gap(line: str) -> bool:
    return not line.strip(" ")
