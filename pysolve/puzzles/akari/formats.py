"""Akari as a game of Tatham's Light Up, and as a puzz.link URL. Both give the width first."""

import re
from functools import partial

from pysolve.errors import InputError, excerpt
from pysolve.grids import puzzlink, tatham
from pysolve.grids.layout import check_size
from pysolve.puzzles.extras import Format
from pysolve.puzzles.formats import bundled_legend
from pysolve.syntax.atoms import Facts

_GAME = "Light Up"
_NAMES = ("akari", "lightup")
_PARAMETERS = r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:b[0-9]+)?(?:s[0-4])?r?(?:d[0-2])?"
_WALL = "#"


def formats() -> list[Format]:
    """List Akari's own formats."""
    return [
        Format("sav", partial(tatham.is_save, game=_GAME), lambda text: _of_game(tatham.read_save(text, _GAME))),
        Format("puzzlink", partial(puzzlink.is_url, name="|".join(_NAMES)), _read_url, _write_url),
        Format("tatham", _is_id, lambda text: _of_game(tatham.read_id(text)), _write_id),
    ]


def _is_id(text: str) -> bool:
    return tatham.is_id(text, "lightup", _resembles)


def _resembles(game: tatham.Game) -> bool:
    return bool(re.fullmatch(_PARAMETERS, game.parameters) and re.fullmatch("[a-z0-4B]*", game.description))


def _of_game(game: tatham.Game) -> Facts:
    match = re.fullmatch(_PARAMETERS, game.parameters)
    if not match:
        message = f"cannot read the game's parameters '{excerpt(game.parameters)}'"
        raise InputError(message, line=game.line, hint="expected WxH, then b, s, d")
    height, width = int(match[2] or match[1]), int(match[1])
    check_size(height, width, game.line)
    cells = [cell.replace("B", _WALL) for cell in tatham.cells_of(game, "[0-4B](?!_)", height * width)]
    return bundled_legend("akari").facts_of_cells((height, width), cells, game.line)


def _write_id(facts: Facts) -> str:
    """Write an ID. The parameter b, a share of walls, tells it from one of Bridges, and the game ignores it."""
    rows = bundled_legend("akari").rows_of(facts)
    return f"{len(rows[0])}x{len(rows)}b20:{tatham.as_description(rows).replace(_WALL, 'B')}"


def _read_url(text: str) -> Facts:
    link = puzzlink.read_url(text, _NAMES)
    cells = [cell.replace(puzzlink.UNKNOWN, _WALL) for cell in puzzlink.small_clues_of(link)]
    return bundled_legend("akari").facts_of_cells(link.size, cells, link.line)


def _write_url(facts: Facts) -> str:
    rows = bundled_legend("akari").rows_of(facts)
    return puzzlink.write_url(_NAMES[0], rows, puzzlink.as_small_clues(rows))
