"""Read one file as a board, several boards, a ground program or clingo source."""

import re
from typing import TYPE_CHECKING, NamedTuple

from pysolve.declarations.reading import Declarations
from pysolve.errors import InputError
from pysolve.ground.program import GroundFile
from pysolve.inputs.detection import MARK, ground_format, is_program, read_ground
from pysolve.inputs.settings import Settings
from pysolve.syntax.predicates import is_rule
from pysolve.syntax.source import Source, scan
from pysolve.syntax.statements import split_statements
from pysolve.syntax.text import Data, read_bytes, text_of_file

if TYPE_CHECKING:
    from pysolve.inputs.boards import Board

FROM_PYTHON = "<facts>"
"""The file name that messages use for facts that are given as Python values."""


class File(NamedTuple):
    """A file that has been read, or text that stands for one."""

    path: str
    folder: str | None
    """The folder where its `#include` lines look. Without one they are refused."""
    data: Data | None = None
    """Its contents. None only in a batch that is too large to be held in memory."""
    from_folder: bool = False
    """Whether it was found in a folder that the user named."""
    first_line: int | None = None
    """The line where it starts, if it is one of several boards in a file. Its path then ends in `#` and its number."""

    @property
    def name(self) -> str:
        """The file's name in messages."""
        return "<stdin>" if self.path == "-" else self.path

    def text(self, *, may_be_empty: bool = False) -> str:
        """Decode the file. Raises `InputError` if it could not be read, or is no text."""
        data = read_bytes(self.path) if self.data is None else self.data
        return text_of_file(data, self.name, may_be_empty=may_be_empty)

    def boards(self, text: str, settings: Settings) -> "list[File]":
        """Split the file into one for each of its boards. The list is empty unless it has several."""
        parts = _boards_in(text, self.path, settings) if self.first_line is None else []
        return [
            self._replace(path=f"{self.name}#{number}", data=part, first_line=line)
            for number, (line, part) in enumerate(parts, 1)
        ]


class Contents(NamedTuple):
    """What a file holds: clingo source, a board or a ground program."""

    file: str
    source: Source = Source()
    board: "Board | None" = None
    ground: GroundFile | None = None


def contents_of(file: File, text: str, settings: Settings, own: Declarations | None = None) -> Contents:
    """Read the file's text in the given or detected format. `own` has the `%@ cell` lines of the user's encoding."""
    if not text:
        return Contents(file.name)
    if ground := read_ground(text, file.name, settings.format):
        return Contents(file.name, ground=ground)
    if boards := file.boards(text, settings):
        hint = "give it without --together, or read it with load_all"
        raise InputError(f"this file holds {len(boards)} boards", file.name, boards[1].first_line, hint)
    may_be_board = settings.format or not is_program(text) or ("(" not in text and (own or settings.puzzle))
    if may_be_board and (board := _board(file, text, settings, own)):
        return Contents(file.name, board=board)
    text = "\n" * ((file.first_line or 1) - 1) + text
    if "#include" not in text or file.from_folder or settings.puzzle or settings.encoding:
        return Contents(file.name, scan(text, file.name, folder=file.folder))
    return Contents(file.name, _with_includes(text, file))


def _board(file: File, text: str, settings: Settings, own: Declarations | None) -> "Board | None":
    from pysolve.grids.legend import Legend  # Facts should not wait for the readers of grids.
    from pysolve.inputs.boards import puzzle_by_ending, read_board

    puzzle = settings.puzzle or puzzle_by_ending(file.path.rpartition("#")[0] if file.first_line else file.path)
    try:
        return read_board(text, puzzle, settings.format, Legend(own) if own else None)
    except InputError as error:
        if error.file:
            raise
        line = error.line and error.line + (file.first_line or 1) - 1
        raise InputError(error.message, file.name, line, error.hint) from None


def _with_includes(text: str, file: File) -> Source:
    """Scan a text that has `#include` lines.

    A program may include any file, as in clingo. An instance is data, perhaps a stranger's, so it may include only
    files in its own folder.
    """
    try:
        source = scan(text, file.name, folder=file.folder, confined=False)
    except InputError:
        own = [each for each in split_statements(text, file.name)[0] if not re.search("#include|#script", each.code)]
        if _is_data(Source(tuple(own))):  # Then the guard speaks first, so that no message quotes a file outside.
            return scan(text, file.name, folder=file.folder)
        raise
    return scan(text, file.name, folder=file.folder) if _is_data(source) else source


def _is_data(source: Source) -> bool:
    from pysolve.inputs.identify import is_instance  # A worker that is handed its instance needs none of that.

    return is_instance(source) or not any(map(is_rule, source.everything))


def _boards_in(text: str, path: str, settings: Settings) -> list[tuple[int, str]]:
    """Return each board's first line number and text, or nothing unless there are several."""
    if text.startswith(MARK):
        return _marked(text)
    if is_program(text) or settings.format in ("facts", "lp") or ground_format(text, path, settings.format):
        return []
    from pysolve.grids.legend import Legend  # Facts should not wait for the readers of grids.
    from pysolve.grids.splitting import boards_in
    from pysolve.inputs.boards import claimant, puzzle_by_ending
    from pysolve.puzzles.formats import legend_of

    try:
        if settings.encoding and (declared := settings.rules_in(settings.encoding).declarations).cells:
            return boards_in(text, Legend(declared))
        puzzle = settings.puzzle or puzzle_by_ending(path)
        if puzzle is None and re.search(r"\n\s*\n\s*\S|[^\n]{81}|[A-Za-z]{3}", text):  # Else no legend could matter.
            puzzle = (claimant(text) or (0, None))[1]
        return boards_in(text, legend_of(puzzle) if puzzle else None)
    except InputError:  # Reading the file will say what is wrong.
        return []


def _marked(text: str) -> list[tuple[int, str]]:
    parts, line = [], 1
    for part in re.split(f"^(?={re.escape(MARK)})", text, flags=re.M)[1:]:
        parts.append((line, part))
        line += part.count("\n")
    return parts if len(parts) > 1 else []
