"""The rules of a puzzle, apart from any instance."""

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pysolve.declarations.reading import Declarations, declarations_of
from pysolve.errors import InputError
from pysolve.syntax.source import Source, joined, scan
from pysolve.syntax.statements import Statement
from pysolve.syntax.text import Data, read_text, text_of_file


class Encoding(NamedTuple):
    """The statements and declarations of one or more files of rules. It is named after its file."""

    name: str
    source: Source
    declarations: Declarations

    @property
    def statements(self) -> tuple[Statement, ...]:
        return self.source.statements


def read_encoding(path: str, data: Data | None = None) -> Encoding:
    """Read the encoding in a file. `data` is what the file holds, if that has been read already."""
    text = read_text(path) if data is None else text_of_file(data, path)
    if "#include" in text:  # An included file may have changed, though this text has not.
        return _parsed(text, path)
    return _remembered(text, path)


def encoding_from(parts: Sequence[tuple[str, Source]]) -> Encoding:
    """Join files, in any order, into one encoding. It is named after the first file that has declarations."""
    declared = [(file, declarations_of(source)) for file, source in parts]
    _refuse_contradictions(declared)
    file = next((file for file, its in declared if its != Declarations()), parts[0][0])
    source = joined(source for _, source in parts)
    return Encoding(_stem(file), source, declarations_of(source))


def check_lines_for_players(declarations: Declarations) -> None:
    """Raise `InputError` for a fault in the declarations that are kept as text."""
    if not (declarations.cells or declarations.header or declarations.margins or declarations.steps):
        return
    from pysolve.declarations.cells import parse_cell, parse_header, parse_margin
    from pysolve.declarations.steps import steps_of

    for note in declarations.cells:
        parse_cell(note)
    if declarations.header:
        parse_header(declarations.header)
    for note in declarations.margins:
        parse_margin(note)
    steps_of(declarations)


def _refuse_contradictions(declared: Sequence[tuple[str, Declarations]]) -> None:
    """Refuse files that disagree on `ask`, `engine` or `answer`, since their order would then change the answer."""
    first: dict[str, tuple[str, object]] = {}
    for file, its in declared:
        for keyword, value in (("ask", its.ask), ("engine", its.engine), ("answer", [r.text for r in its.answer])):
            if not value:
                continue
            other_file, other = first.setdefault(keyword, (file, value))
            if other != value:
                raise InputError(f"its `%@ {keyword}` contradicts that of {other_file}", file, hint="keep one")


def _parsed(text: str, path: str) -> Encoding:
    source = scan(text, path, folder=os.path.dirname(path), confined=False)
    return Encoding(_stem(path), source, declarations_of(source))


_remembered = lru_cache(maxsize=32)(_parsed)


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]
