"""Read boards in formats other than facts, and find which puzzle each belongs to."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pysolve.errors import InputError, excerpt, suggest
from pysolve.grids import tatham
from pysolve.grids.layout import body, filled
from pysolve.grids.legend import Legend
from pysolve.inputs.detection import FORMATS as GROUND_FORMATS
from pysolve.inputs.detection import cannot_be_program, is_program
from pysolve.puzzles.extras import Format
from pysolve.puzzles.formats import legend_of, own_formats, typed_formats
from pysolve.puzzles.registry import BUNDLED_IN, bundled, detectable, encoding_of, extras_of, known
from pysolve.syntax.atoms import Facts

FACTS = "facts"
ALIASES = {"lp": FACTS, "url": "puzzlink", "puzz.link": "puzzlink", "id": "tatham", "csv": "grid"}
ALIASES |= {"sdk": "grid", "ss": "grid", "sdm": "line"}

_LONGEST_WITH_RIVALS = 100_000
"""The length in characters from which a grid is not read again for each other puzzle, to see which it fits."""


class Board(NamedTuple):
    """The facts that a board stands for."""

    puzzle: str | None
    """The puzzle in whose format it was written. None if the user's own `%@ cell` lines read it."""
    facts: Facts
    doubt: str | None = None
    """A warning that it may be another puzzle's, if nothing settled which is meant."""


def read_board(text: str, puzzle: str | None, name: str | None, own: Legend | None) -> Board | None:
    """Read the text as a board, or return None if it is clingo source.

    `name` is the format's name, if one was given. `own` is the legend of the user's encoding.
    """
    name = ALIASES.get(name or "", name)
    if name == FACTS:
        return None
    legend = own or (legend_of(puzzle) if puzzle else None)
    if name is None and is_program(text) and not (legend and _has_only_cells(legend, text)):
        return None
    if name:
        _require_format(name, puzzle, own)
    is_an_id = tatham.page_of(text) or tatham.id_in(text) or "://" in text
    if (
        legend
        and legend.is_framed
        and not is_an_id
        and (facts := _read_typed(legend, text, name, surely=True)) is not None
    ):
        return Board(None if own else puzzle, facts)
    return _detected(text, puzzle, name, own, legend)


def _detected(
    text: str, puzzle: str | None, name: str | None, own: Legend | None, legend: Legend | None
) -> Board | None:
    """Read a board in the first format that detects it. Return None if the text may be clingo source.

    The formats of puzzles' extras come first, then the legend's, and then those of any puzzle that the grid fits.
    """
    local = list(known(plugins=False))
    board = _in_own_format(text, [puzzle], name) if puzzle else _in_any_format(text, local, name)
    if board is None and (game := tatham.page_of(text)):
        ending = f"not of {puzzle}" if puzzle else "which no known puzzle reads"
        raise InputError(f"this is an ID of Tatham's game {game}, {ending}", line=1)
    if board is None and legend and (facts := _read_typed(legend, text, name, surely=bool(own))) is not None:
        board = Board(None if own else puzzle, facts)
    if board is None and puzzle is None:
        board = (
            _claimed(text, name) or _in_own_format(text, set(detectable()) - set(local), name) or _unclaimed(text, name)
        )
    if board is None and name:  # It looks like no such board, so the reader will say what is wrong.
        owner, format = next(
            entry for entry in formats_of([puzzle] if puzzle else detectable()) if entry[1].name == name
        )
        return Board(owner, format.read(text))
    return board or _without_reader(text, puzzle, legend)


def claimant(text: str) -> tuple[int, str] | None:
    """Return the highest rating that a puzzle's `claim` gives a typed grid, and that puzzle. None if all give 0."""
    puzzles = ((name, extras_of(name)) for name in known(plugins=False))
    claims = [(extras.claim(text), name) for name, extras in puzzles if extras and extras.claim]
    return max((claim for claim in claims if claim[0]), key=lambda claim: claim[0], default=None)


def puzzle_by_ending(path: str) -> str | None:
    """Return the puzzle that a file name's ending, such as `.sdk`, belongs to, if any."""
    if not re.search(r"\.(?!lp$|txt$)\w+$", path):  # Most files need not wait for the extras.
        return None
    puzzles = ((name, extras_of(name)) for name in known(plugins=False))
    return next((name for name, extras in puzzles if extras and path.lower().endswith(extras.endings)), None)


def formats_of(puzzles: Iterable[str]) -> Iterator[tuple[str, Format]]:
    """Yield each format of the puzzles, with its puzzle. An encoding that cannot be read is passed over."""
    for puzzle in sorted(puzzles, key=lambda name: extras_of(name) is None):
        yield from ((puzzle, format) for format in own_formats(puzzle))
        with suppress(InputError):
            yield from ((puzzle, format) for format in typed_formats(legend_of(puzzle)))


def _has_only_cells(legend: Legend, text: str) -> bool:
    """Whether each line holds only the legend's cells. Rows of letters and full stops can look like facts."""
    lines = filled(body(text, legend.row)) if "(" not in text else []
    return bool(lines) and all(re.fullmatch(legend.row, line) for _, line in lines)


def _require_format(name: str, puzzle: str | None, own: Legend | None) -> None:
    names = {format.name for format in typed_formats(own)}
    names |= {format.name for _, format in formats_of([puzzle] if puzzle else detectable())}
    if name not in names:
        hint = suggest(name, {FACTS, *names, *GROUND_FORMATS})
        raise InputError(f"{puzzle or 'a board'} cannot be read as '{excerpt(name)}'", hint=hint)


def _in_any_format(text: str, local: list[str], name: str | None) -> Board | None:
    """Read a board whose puzzle is not named, in a format from some puzzle's extras.

    The `local` puzzles are tried first. The other bundled ones are tried for a game ID, or after an error.
    """
    later = [puzzle for puzzle in BUNDLED_IN if puzzle not in local]
    try:
        board = _in_own_format(text, local, name)
    except InputError:
        if board := _in_own_format(text, later, name):
            return board
        raise
    if board is None:
        return _in_own_format(text, later, name) if tatham.page_of(text) or tatham.id_in(text) else None
    if tatham.is_anonymous(text):
        hint = "give --puzzle, or the whole address"
        return board._replace(doubt=f"this ID does not name its game, and was read as {board.puzzle}: {hint}")
    return board


def _in_own_format(text: str, puzzles: Iterable[str], name: str | None) -> Board | None:
    """Read a board in a format from the extras of one of the puzzles. Return None if no format detects it.

    Puzzles may share a format, as they do game IDs. If several detect it and all fail, the last error is raised.
    """
    refusal = None
    for puzzle in sorted(puzzles):
        formats = (format for format in own_formats(puzzle) if name in (None, format.name))
        if format := next((format for format in formats if format.detect(text)), None):
            try:
                return Board(puzzle, format.read(text))
            except InputError as error:
                refusal = error
    if refusal:
        raise refusal
    return None


def _read_typed(legend: Legend, text: str, name: str | None, *, surely: bool) -> Facts | None:
    """Read the text in one of the legend's formats: the one named, or the first that detects it. None if none does.

    With `surely`, or if the legend limits the size, any other text that cannot be a program is read as a grid.
    """
    formats = typed_formats(legend)
    if name:
        return next((format.read(text) for format in formats if format.name == name), None)
    found = next((format for format in formats if format.detect(text)), None)
    if found is None and (legend.sizes or surely) and cannot_be_program(text):
        found = formats[-1]
    return found.read(text) if found else None


def _fitting(text: str, name: str | None, but: str | None = None) -> list[Board]:
    """Read a typed grid as a board of each puzzle that can read it."""
    boards = []
    for puzzle in sorted(set(detectable()) - {but}) if len(text) < _LONGEST_WITH_RIVALS else ():
        with suppress(InputError):
            if (legend := legend_of(puzzle or "")) and (
                facts := _read_typed(legend, text, name, surely=True)
            ) is not None:
                boards.append(Board(puzzle, facts))
    return boards


def _claimed(text: str, name: str | None) -> Board | None:
    """Read a typed grid as a board of the puzzle whose `claim` rates it highest. None if no puzzle claims it."""
    strength, puzzle = claimant(text) or (0, "")
    legend = legend_of(puzzle) if puzzle else None
    if legend is None:
        return None
    try:
        facts = _read_typed(legend, text, name or None, surely=True)
    except InputError as error:
        return _read_as_users_puzzle(text, name, puzzle, error)
    if facts is None:
        return None
    is_in_doubt = strength < 2 and legend.has_numbers
    if is_in_doubt and (rivals := _fitting(text, name, puzzle)):
        return Board(
            puzzle, facts, f"this grid was read as {puzzle}, and fits other puzzles too: give {_puzzle_options(rivals)}"
        )
    return Board(puzzle, facts)


def _read_as_users_puzzle(text: str, name: str | None, claimant: str, error: InputError) -> Board:
    """Read a grid that its claimant has refused as a board of the one user-defined puzzle that it fits.

    Without such a puzzle, the claimant's error is raised. Falling back on a bundled puzzle would hide a typo.
    """
    boards = _fitting(text, name, claimant) if "is not a cell" in error.message else []
    users = [board for board in boards if known()[board.puzzle or ""] != bundled(board.puzzle or "")]
    if len(users) == 1:
        return users[0]
    if boards:
        raise InputError(error.message, line=error.line, hint=f"{error.hint}, or give {_puzzle_options(boards)}")
    raise error


def _unclaimed(text: str, name: str | None) -> Board | None:
    boards = _fitting(text, name) if name or cannot_be_program(text) else []
    if len(boards) > 1:
        raise InputError("this grid fits several puzzles", line=1, hint=f"give {_puzzle_options(boards)}")
    return boards[0] if boards else None


def _puzzle_options(boards: Iterable[Board]) -> str:
    return " or ".join(f"--puzzle {board.puzzle}" for board in boards)


def _reads(puzzle: str, text: str) -> bool:
    """Whether the text is a whole board in a format of the puzzle's extras."""
    with suppress(InputError):
        return _in_own_format(text, [puzzle], None) is not None
    return False


def _without_reader(text: str, puzzle: str | None, legend: Legend | None) -> Board | None:
    """Handle a text that no format detects: read it as a grid, refuse it, or return None if it may be clingo source."""
    if puzzle:
        encoding_of(puzzle)  # An unknown puzzle is the better message.
        owners = [name for name in known(plugins=False) if _reads(name, text)]
        if owners and puzzle not in owners:
            raise InputError(f"this is in a format of {owners[-1]}, which {puzzle} does not read", line=1)
        if not legend and cannot_be_program(text):
            raise InputError(f"{puzzle} has no `%@ cell` lines, so it reads no grid", line=1, hint="write facts")
    if not cannot_be_program(text):
        return None
    if legend and not re.match(r"\s*[{<]", text):
        return Board(puzzle, typed_formats(legend)[-1].read(text))
    names = dict.fromkeys(format.name for _, format in formats_of([puzzle] if puzzle else detectable()))
    hint = f"the formats are {', '.join([FACTS, *names, *GROUND_FORMATS])}"
    raise InputError("this is no clingo program, and no board in a known format", line=1, hint=hint)
