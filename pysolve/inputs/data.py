"""Read a CSV file as facts: one for each row below the header."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from pysolve.errors import InputError, excerpt
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.values import term_of

_WHOLE = r"[-+]?[0-9]+"
_OTHER_NUMBER = r"[-+\u2212]?(?:[0-9]+(?:[.,'\xa0\u202f][0-9]+)*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
"""A number such as `2.5`, `2,5`, `1,000` or `1E+06`. Read as a string, it would silently drop out of every sum."""
_DATE = r"[0-9]+\.[0-9]+\.[0-9]+"

_Row = tuple[int, list[str]]
"""A row's number in the spreadsheet, and its cells."""


def facts_of_table(text: str, name: str, file: str) -> tuple[str, list[str]]:
    """Write the facts in clingo's syntax, each on the line that has its row's number. Returns them, and warnings."""
    rows = [(number, cells) for number, cells in _rows(text, file) if any(cells)]
    if not rows:
        raise InputError("this table has no header", file)
    (first, header), *records = rows
    if all(re.fullmatch(_WHOLE, cell) for cell in header):
        raise InputError("this row would be lost as the header", file, first, "put a row of column names above it")
    columns = [at for at, title in enumerate(header) if title or any(any(cells[at : at + 1]) for _, cells in records)]
    if untitled := [at for at in columns if not header[at]]:
        hint = "the first row must be the header, with no title above it"
        raise InputError(f"column {untitled[0] + 1} has no name in row {first}", file, first, hint)
    lines = [""] * rows[-1][0]
    lines[first - 1] = "" if records else f"#defined {name}/{len(columns)}."
    for number, cells in records:
        if len(cells) <= columns[-1] or any(cells[len(header) :]):
            place = min(len(cells), len(header)) + 1
            width = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
            message = f"row {number} has {width} and the header {len(header)}, from column {place} on"
            raise InputError(message, file, number, "give every row the header's columns")
        lines[number - 1] = f"{name}({','.join(_terms((number, cells), columns, header, file))})."
    return "\n".join(lines), [each for at in columns for each in _text_among_numbers(records, at, file)]


def _text_among_numbers(records: Sequence[_Row], at: int, file: str) -> list[str]:
    """Warn of a string, such as `n/a` or `(3)`, in a column that is mostly numbers. A constant like `none` passes."""
    others = [(number, cells[at]) for number, cells in records if not re.fullmatch(_WHOLE, cells[at])]
    strings = [(number, cell) for number, cell in others if term_of(cell, "") != cell]
    if not strings or 2 * len(others) > len(records):
        return []
    number, cell = strings[0]
    message = f"row {number}, column {at + 1} has {excerpt(cell)} among numbers, and that is read as a string"
    return [str(InputError(message, file, number))]


def _rows(text: str, file: str) -> Iterator[_Row]:
    """Yield the rows. The delimiter is the one that a line `sep=;` names, or that splits the header most."""
    stated = re.match(r'"?sep=(.)"?\n', text)
    text = text[stated.end() :] if stated else text
    number = 0
    try:
        delimiter = max(stated[1] if stated else ",;\t", key=lambda each: _width(text, each))
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, 1):
            yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InputError(f"row {number + 1} is no CSV: {error}", file, number + 1, "check its quotes") from None


def _width(text: str, delimiter: str) -> int:
    return len(next(csv.reader(io.StringIO(text.lstrip("\n")), delimiter=delimiter), []))


def _terms(row: _Row, columns: Sequence[int], header: Sequence[str], file: str) -> Iterator[str]:
    number, cells = row
    for at in columns:
        cell, place = cells[at], f"row {number}, column {at + 1} ({excerpt(header[at], 30)})"
        if not cell:
            raise InputError(f"{place} is empty", file, number, "fill it in, with a word such as none")
        if re.fullmatch(_WHOLE, cell):
            if len(cell) > 20 or abs(int(cell)) > MAX_INT:
                raise InputError(f"{place} has {excerpt(cell)}, which does not fit clingo's 32 bits", file, number)
            yield str(int(cell))
        elif re.fullmatch(_OTHER_NUMBER, cell) and not re.fullmatch(_DATE, cell):
            hint = "clingo has only whole numbers: scale the column, and write no separators"
            raise InputError(f"{place} has {excerpt(cell)}, which is no plain whole number", file, number, hint)
        else:
            yield term_of(cell, header[at])
