"""Read one file as a board, a ground program or clingo source."""

import os
from typing import NamedTuple

from pysolve.errors import InputError, PysolveError
from pysolve.loading.boards import Board, is_inline, read_board
from pysolve.loading.ground_files import read_ground
from pysolve.loading.identify import is_instance
from pysolve.loading.settings import Settings
from pysolve.program.predicates import is_rule
from pysolve.program.program import GroundFile
from pysolve.program.source import Source, scan
from pysolve.program.statements import split_statements
from pysolve.program.text import decode, read_text


class File(NamedTuple):
    """A file to read, or text that stands for one."""

    path: str
    folder: str | None
    """Where its `#include` lines look. Without one they are refused."""
    text: str | bytes | PysolveError | None = None
    """Set where it cannot be read again, as standard input cannot. An error is raised when the text is needed."""
    from_folder: bool = False
    """It was found in a folder that the user named."""

    @staticmethod
    def named(path: str) -> "File":
        """The file at a path, or the board that a game ID or URL in its place stands for."""
        if is_inline(path):
            return File(path, None, path)
        return File(path, os.path.dirname(path))

    @property
    def name(self) -> str:
        """As messages call it."""
        return "<stdin>" if self.path == "-" else self.path

    def read(self, *, may_be_empty: bool = False) -> str:
        if isinstance(self.text, PysolveError):
            raise self.text
        return read_text(self.path, may_be_empty=may_be_empty) if self.text is None else decode(self.text, self.name)


class Contents(NamedTuple):
    """What a file holds: one of the three."""

    file: str
    source: Source = Source()
    board: Board | None = None
    ground: GroundFile | None = None


def contents_of(file: File, text: str, settings: Settings) -> Contents:
    """The file's text, read in the format that is given or detected."""
    if not text:
        return Contents(file.name)
    if ground := read_ground(text, file.name, settings.format):
        return Contents(file.name, ground=ground)
    if board := read_board(text, file.name, settings.puzzle, settings.format):
        return Contents(file.name, board=board)
    if "#include" not in text or file.from_folder or settings.puzzle or settings.encoding:
        return Contents(file.name, scan(text, file.name, folder=file.folder))
    return Contents(file.name, _with_includes(text, file))


def _with_includes(text: str, file: File) -> Source:
    """A program includes any file, as in clingo. An instance is data, perhaps a stranger's, and stays in its folder."""
    try:
        source = scan(text, file.name, folder=file.folder, confined=False)
    except InputError:
        own = [each for each in split_statements(text, file.name)[0] if "#include" not in each.code]
        if _is_data(Source(tuple(own))):  # Then the guard speaks first, so that no message quotes a file outside.
            return scan(text, file.name, folder=file.folder)
        raise
    return scan(text, file.name, folder=file.folder) if _is_data(source) else source


def _is_data(source: Source) -> bool:
    return is_instance(source) or not any(map(is_rule, source.everything))
