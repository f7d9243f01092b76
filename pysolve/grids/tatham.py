"""What the game IDs and save files of Simon Tatham's puzzle collection have in common."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pysolve.errors import InputError, excerpt
from pysolve.grids.layout import Line, bad_cell, filled, is_title, only_line, runs

_NO_ROW = "(?![0-9]+#)"  # `1#..` is a row with a clue and a wall, and not a size with a seed.
ID = re.compile(rf'\s*"?(?:\S+\.html#|{_NO_ROW})([0-9]+(?:x[0-9]+)?(?:[a-zL][a-z0-9L]*+)?)(:|#|%3[Aa]|%23)(\S*?)"?\s*')
_PAGE = re.compile(r"(\w+)\.html#")
_GAMES = """
    blackbox bridges cube dominosa fifteen filling flip flood galaxies guess inertia keen lightup loopy magnets map
    mines mosaic net netslide palisade pattern pearl pegs range rect samegame signpost singles sixteen slant solo
    tents towers tracks twiddle undead unequal unruly untangle
"""
"""The names of the collection's web pages. A page of any other name says nothing of its game."""


class Game(NamedTuple):
    """A game ID taken apart: its parameters, its encoded cells and the line where it stands."""

    parameters: str
    description: str
    line: int


def page_of(text: str) -> str | None:
    """Name the game whose web page the text's first ID is on, if it comes with such an address."""
    lines = _from_id(text) if ".html#" in text else []
    page = _PAGE.search(lines[0][1]) if lines else None
    return page[1] if page and page[1] in _GAMES.split() else None


def is_id(text: str, page: str, resembles: Callable[[Game], object]) -> bool:
    """Whether the text is an ID of the game with this page. Without an address, `resembles` decides."""
    if named := page_of(text):
        return named == page
    game = id_in(text)
    return bool(game and resembles(game))


def is_anonymous(text: str) -> bool:
    """Whether the text is an ID with no address and no parameter but its size, as many games' are."""
    game = id_in(text)
    return bool(game and re.fullmatch("[0-9x]+", game.parameters)) and not page_of(text)


def id_in(text: str) -> Game | None:
    """Find the game ID that the text starts with, below any title. A random seed has an empty description."""
    lines = _from_id(text)
    match = ID.fullmatch(lines[0][1]) if lines else None
    return Game(match[1], "" if match[2] in ("#", "%23") else match[3], lines[0][0]) if match else None


def read_id(text: str) -> Game:
    line, game = only_line(_from_id(text))
    match = ID.fullmatch(game)
    if not match:
        raise InputError("this is no game ID", line=line, hint="one looks like 3x3m2:2a2c2a2")
    if match[2] in ("#", "%23"):
        hint = "only the game can expand it; copy the ID from Game > Specific"
        raise InputError("this is a random seed, not a board", line=line, hint=hint)
    return Game(match[1], match[3], line)


def is_save(text: str, game: str = ".*") -> bool:
    is_saved = re.search(r"^[ \t]*SAVEFILE:[0-9]+:", text, re.M)
    return bool(is_saved and (game == ".*" or re.search(rf"^\s*GAME\s*:[0-9]+:{game}\s*$", text, re.M)))


def read_save(text: str, game: str) -> Game:
    """Read the board in a save file of this game. The moves are ignored."""
    records: dict[str, Line] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if match := re.fullmatch(r"(GAME|CPARAMS|PARAMS|DESC)\s*:([0-9]{1,9}):(.*)", line.strip()):
            if len(match[3]) != int(match[2]):
                raise InputError(f"the {match[1]} record does not have the length that it announces", line=number)
            if records.setdefault(match[1], (number, match[3]))[0] != number:
                raise InputError("a second game starts here", line=number, hint="use a file for each board")
    for key in ("GAME", "CPARAMS", "DESC"):
        if key not in records:
            raise InputError(f"the save file has no {key} record", line=1)
    if records["GAME"][1] != game:
        raise InputError(f"this is a game of {excerpt(records['GAME'][1])}, not {game}", line=records["GAME"][0])
    return Game(records["CPARAMS"][1], records["DESC"][1], records["DESC"][0])


def cells_of(game: Game, clue: str, area: int) -> Sequence[str]:
    """Decode the cells in reading order. `clue` is the pattern of a filled one, and a to z are 1 to 26 empty ones."""
    cells: list[str] = []
    for token in re.finditer(f"({clue})_?|([a-z])|.", game.description):
        if not token[1] and not token[2]:
            raise bad_cell(token[0], game.line, "a game ID has clues, and a-z for empty cells")
        cells += [token[1]] if token[1] else [""] * (ord(token[2]) - ord("a") + 1)
        if len(cells) > area:
            break
    if len(cells) != area:
        amount = "more" if len(cells) > area else f"only {len(cells)}"
        raise InputError(
            f"the board has {area} cells and the ID gives {amount}", line=game.line, hint="copy the whole ID"
        )
    return cells


def as_description(rows: Sequence[Sequence[str]]) -> str:
    """Encode rows of cells that are one character each, as `cells_of` reads them."""
    return "".join(cell or gap(length) for cell, length in runs(rows, 26))


def gap(length: int) -> str:
    """Return the letter for a run of 1 to 26 empty cells."""
    return chr(ord("a") - 1 + length)


def _from_id(text: str) -> list[Line]:
    """Return the lines from the first that is no title. An ID may itself look like a word."""
    lines = [line for line in filled(list(enumerate(text.split("\n"), 1))) if not line[1].startswith("%")]
    start = next((at for at, (_, line) in enumerate(lines) if ID.fullmatch(line) or not is_title(line)), 0)
    return lines[start:]
