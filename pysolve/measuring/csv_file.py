"""The CSV file of a benchmark. Rows are only ever added, so a second run resumes where the first ended.

The last column is a fingerprint of the program and the options, since the names in a row do not say what was run.
"""

import csv
import io
import os
import re
import shutil
from collections.abc import Callable
from decimal import Decimal
from tempfile import NamedTemporaryFile
from typing import TypeVar

from pysolve.errors import InputError
from pysolve.measuring.runs import Run, RunKey
from pysolve.runtime.limits import Limits
from pysolve.syntax.atoms import decimal

_FIRST_COLUMNS = Run._fields[:-1]
"""The columns of format version 2, which had no fingerprint."""
COLUMNS = (*_FIRST_COLUMNS, "fingerprint")

_Value = TypeVar("_Value")
_NOT_TEXT = re.compile(r"[=+\-@'\s]|[0-9.,:/%eE -]+\Z|(?i:true|false)\Z")
"""Names that a spreadsheet would take for a formula, a number or a date. An apostrophe before one prevents that."""


def as_cell(text: str) -> str:
    """Write a text so that a spreadsheet keeps it as text."""
    return f"'{text}" if _NOT_TEXT.match(text) else text


class RunsCsv:
    def __init__(self, path: str) -> None:
        """Read the runs in the file, or start it. Raise `InputError` if it holds anything else, or is unwritable."""
        self._path = path
        self._runs: dict[tuple[RunKey, str], Run] = {}
        text = self._text()
        header, *rows = list(csv.reader(io.StringIO(text, newline=""))) or [list(COLUMNS)]
        if tuple(header) == _FIRST_COLUMNS:
            self._add_column()
        elif tuple(header) != COLUMNS:
            raise InputError("this file exists and is no CSV of bench", path, hint="name another for --csv")
        for row in rows:
            cells, fingerprint = row[: len(_FIRST_COLUMNS)], "".join(row[len(_FIRST_COLUMNS) :])
            if run := _run_of(cells):  # A row that was cut off is run again.
                self._runs[run.key, fingerprint] = run
        self.keys = {key for key, _ in self._runs}
        """The runs that have a row, whatever their contents and options were."""
        if text.count('"') % 2:
            self._append('"')
        if text and not text.endswith("\n"):
            self._append("\n")
        self._append("" if text else ",".join(COLUMNS) + "\n")

    def kept(self, key: RunKey, fingerprint: str, limits: Limits) -> Run | None:
        """Return the recorded run, unless it met an error, or hit a limit in less time than `limits` allows."""
        run = self._runs.get((key, fingerprint)) if fingerprint else None
        if run is None or run.status == "error":
            return None
        return None if run.status == "limit" and run.seconds < (limits.seconds or 0) else run

    def add(self, run: Run, fingerprint: str) -> None:
        """Write a run's row at once."""
        names = map(as_cell, run.key)
        answer = None if run.answer is None else decimal(run.answer)
        line = io.StringIO()
        csv.writer(line, lineterminator="\n").writerow(
            [*names, run.status, answer, " ".join(map(str, run.cost)), *run[6:-1], fingerprint]
        )
        self._append(line.getvalue())

    def _add_column(self) -> None:
        """Add the fingerprint's column to the header of an older file, and leave all else as it is."""
        path = os.path.realpath(self._path)
        try:
            with open(path, "rb") as old, NamedTemporaryFile(dir=os.path.dirname(path), delete=False) as new:
                new.write(re.sub(rb"[^\r\n]*", rb"\g<0>,fingerprint", old.read(), count=1))
            shutil.copymode(path, new.name)
            os.replace(new.name, path)
        except OSError as error:
            raise InputError(f"cannot write it: {error.strerror}", self._path) from None

    def _text(self) -> str:
        if not os.path.lexists(self._path):
            return ""
        if not os.path.isfile(self._path):
            raise InputError("this is no regular file", self._path, hint="name another for --csv")
        try:
            with open(self._path, encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
                text = file.read()
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", self._path) from None
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # A count can be long.
        return text

    def _append(self, text: str) -> None:
        try:
            with open(self._path, "a", encoding="utf-8", errors="surrogateescape", newline="") as file:
                file.write(text)
        except OSError as error:
            raise InputError(f"cannot write it: {error.strerror}", self._path) from None


def _run_of(row: list[str]) -> Run | None:
    def optional(convert: Callable[[str], _Value], cell: str) -> _Value | None:
        return convert(cell) if cell else None

    try:
        instance, encoding, engine, status, answer, cost, atoms, rules, ground_seconds, seconds, peak = row
        return Run(
            instance.removeprefix("'"),
            encoding.removeprefix("'"),
            engine,
            status,
            optional(_whole, answer),
            tuple(map(int, cost.split())),
            optional(int, atoms),
            optional(int, rules),
            optional(float, ground_seconds),
            float(seconds),
            optional(int, peak),
        )
    except ValueError:
        return None


def _whole(digits: str) -> int:
    """Parse a whole number of any length. `int` refuses more than 4,300 digits."""
    return int(Decimal(digits)) if re.fullmatch("-?[0-9]+", digits) else int(digits)
