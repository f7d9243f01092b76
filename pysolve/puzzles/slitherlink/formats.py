"""Slitherlink as a game of Tatham's Loopy, and as a puzz.link URL. Both give the width first."""

import re
from functools import partial

from pysolve.errors import InputError, excerpt
from pysolve.grids import puzzlink, tatham
from pysolve.grids.layout import check_size
from pysolve.puzzles.extras import Format
from pysolve.puzzles.formats import bundled_legend
from pysolve.syntax.atoms import Facts

_NAMES = ("slither", "slitherlink")


def formats() -> list[Format]:
    return [
        Format("sav", partial(tatham.is_save, game="Loopy"), lambda text: _of_game(tatham.read_save(text, "Loopy"))),
        Format("puzzlink", partial(puzzlink.is_url, name="slither"), _read_url, _write_url),
        Format("tatham", _is_id, lambda text: _of_game(tatham.read_id(text)), _write_id),
    ]


def _is_id(text: str) -> bool:
    return tatham.is_id(text, "loopy", lambda game: re.match("[0-9x]+t[0-9]", game.parameters))


def _of_game(game: tatham.Game) -> Facts:
    match = re.fullmatch(r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:t0)?(?:d[enth])?", game.parameters)
    if not match:
        message = f"'{excerpt(game.parameters)}' is another kind of Loopy"
        raise InputError(message, line=game.line, hint="only the square grid, t0, is read")
    height, width = int(match[2] or match[1]), int(match[1])
    check_size(height, width, game.line)
    cells = tatham.cells_of(game, "[0-9](?!_)", height * width)
    return bundled_legend("slitherlink").facts_of_cells((height, width), cells, game.line)


def _write_id(facts: Facts) -> str:
    rows = bundled_legend("slitherlink").rows_of(facts)
    return f"{len(rows[0])}x{len(rows)}t0:{tatham.as_description(rows)}"


def _read_url(text: str) -> Facts:
    """Read a puzz.link URL. An unknown clue says nothing, and is left out."""
    link = puzzlink.read_url(text, _NAMES)
    cells = [cell.strip(puzzlink.UNKNOWN) for cell in puzzlink.small_clues_of(link)]
    return bundled_legend("slitherlink").facts_of_cells(link.size, cells, link.line)


def _write_url(facts: Facts) -> str:
    rows = bundled_legend("slitherlink").rows_of(facts)
    return puzzlink.write_url(_NAMES[0], rows, puzzlink.as_small_clues(rows))
