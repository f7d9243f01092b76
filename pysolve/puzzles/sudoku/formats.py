"""Sudoku on one line, as a game of Tatham's Solo, and as a puzz.link URL."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from pysolve.errors import InputError, excerpt
from pysolve.grids import puzzlink, tatham
from pysolve.grids.layout import body, filled, runs
from pysolve.grids.typed import read_grid
from pysolve.puzzles.extras import Format
from pysolve.puzzles.formats import bundled_legend, typed_formats
from pysolve.syntax.atoms import Facts

_BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}
"""The rows and columns of a box, for each side."""
_LINE = re.compile(r'\s*"?[-0-9._*]{81}"?[\s,;]*')
_FEWEST_GIVENS = 17
_LONGEST = 5_000
"""The length in characters from which a text is too long to be one typed board."""


def formats() -> list[Format]:
    return [
        Format("sav", partial(tatham.is_save, game="Solo"), lambda text: _of_game(tatham.read_save(text, "Solo"))),
        Format("puzzlink", partial(puzzlink.is_url, name="sudoku"), _read_url, _write_url),
        Format(
            "tatham",
            partial(tatham.is_id, page="solo", resembles=_resembles),
            lambda text: _of_game(tatham.read_id(text)),
            _write_id,
        ),
        Format("line", lambda text: False, partial(read_grid, bundled_legend("sudoku")), _write_line),
    ]


def claim(text: str) -> int:
    """Rate a typed grid: 2 if it is surely a Sudoku, and 0 otherwise.

    Sure signs are a board on one line, boxes, or a valid board with a 9, which is a rare clue in other puzzles.
    """
    lines = [line for _, line in filled(body(text)) if not line.startswith("#")]
    if lines and _LINE.fullmatch(lines[0]):  # Several such lines may also be the rows of a wide grid.
        givens = _givens(lines[0])
        is_sudoku = bool(givens) if len(lines) == 1 else len(givens) >= _FEWEST_GIVENS and _is_valid(givens)
        return 2 if is_sudoku else 0
    givens = _givens(text) if len(text) < _LONGEST else []
    is_boxed = bool(re.search("[|\u2502]", "".join(lines)))
    return 2 if givens and (is_boxed or (max(digit for *_, digit in givens) >= 9 and _is_valid(givens))) else 0


def _givens(text: str) -> list[Any]:
    *others, grid = typed_formats(bundled_legend("sudoku"))
    with suppress(InputError):
        return list(next((each for each in others if each.detect(text)), grid).read(text).get("given", ()))
    return []


def _is_valid(givens: list[Any]) -> bool:
    """Whether no digit repeats in a row or a column."""
    return all(len({(given[axis], given[2]) for given in givens}) == len(givens) for axis in (0, 1))


def _resembles(game: tatham.Game) -> bool:
    """Whether an ID could be one of Solo. Bridges has IDs such as `3x3:` too, with far fewer cells."""
    match = re.fullmatch(r"([2-9])x([2-9])(x|k|(?:[a-z][a-z0-9]*)?)", game.parameters)
    if not match or re.match("[iemt][0-9]", match[3]):
        return False
    cells = sum(ord(sign) - ord("a") + 1 if "a" <= sign <= "z" else 1 for sign in game.description)
    return cells > 2 * int(match[1]) * int(match[2])


def _of_game(game: tatham.Game) -> Facts:
    match = re.fullmatch(r"([0-9])x([0-9])(?:[rm][248]|md[24]|a)?(?:d[tbiaeu])?", game.parameters)
    box = (int(match[1]), int(match[2])) if match else (0, 0)
    if box not in _BOXES.values():
        hint = "only plain boards with boxes of 2x2, 2x3, 3x3 or 4x4 are read"
        raise InputError(f"'{excerpt(game.parameters)}' is another kind of Solo", line=game.line, hint=hint)
    side = box[0] * box[1]
    return bundled_legend("sudoku").facts_of_cells((side, side), tatham.cells_of(game, "[0-9]+", side**2), game.line)


def _write_id(facts: Facts) -> str:
    rows = bundled_legend("sudoku").rows_of(facts)
    cells = "_".join(cell or tatham.gap(length) for cell, length in runs(rows, 26))
    return "{}x{}:{}".format(*_BOXES[len(rows)], re.sub("_?([a-z])_?", r"\1", cells))


def _read_url(text: str) -> Facts:
    link = puzzlink.read_url(text, ["sudoku"])
    return bundled_legend("sudoku").facts_of_cells(link.size, puzzlink.numbers_of(link), link.line)


def _write_url(facts: Facts) -> str:
    rows = bundled_legend("sudoku").rows_of(facts)
    return puzzlink.write_url("sudoku", rows, puzzlink.as_numbers(rows))


def _write_line(facts: Facts) -> str:
    rows = bundled_legend("sudoku").rows_of(facts)
    return ("" if len(rows) < 10 else ",").join(cell or "." for row in rows for cell in row)
