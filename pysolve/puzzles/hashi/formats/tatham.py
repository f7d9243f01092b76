"""Game IDs and save files of Bridges, from Simon Tatham's puzzle collection. They give the width first."""

import re
from typing import Any

from pysolve.errors import InputError, excerpt
from pysolve.grids import tatham
from pysolve.grids.layout import check_size, runs
from pysolve.puzzles.hashi.formats.board import facts_of, refuse, rows_of
from pysolve.syntax.atoms import Facts

_CLUES = "123456789ABCDEFG"
_PARAMETERS = re.compile(r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:i[0-9]+)?(?:e[0-9]+)?(?:m([0-9]{1,9}))?(L?)(?:d[0-9]+)?")


def is_id(text: str) -> bool:
    return tatham.is_id(text, "bridges", _resembles)


def _resembles(game: tatham.Game) -> bool:
    """Whether an ID could be one of Bridges. B is a wall of Light Up, and a clue that needs `m` to be 3 or more."""
    has_walls = "B" in game.description and "m" not in game.parameters
    return not has_walls and bool(re.fullmatch(r"[0-9]+(?:x[0-9]+)?(?:[iemLd][0-9]*)*+", game.parameters))


def read_id(text: str) -> Facts:
    return _board(tatham.read_id(text))


def read_save(text: str) -> Facts:
    return _board(tatham.read_save(text, "Bridges"))


def write_id(facts: Any) -> str:
    refuse(facts, "a Tatham ID", clues=range(1, 17), unknown=False, variants=True)
    rows = rows_of(facts)
    ((most,),) = facts.get("max_bridges", [(2,)])
    places = {(row, column) for row, column, _ in facts["island"]}
    if most > 4:
        raise InputError("a Tatham ID cannot hold more than 4 bridges a pair")
    if min(len(rows), len(rows[0])) < 3:
        raise InputError("a Tatham ID cannot hold a board with a side under 3")
    if len(places) < 2:
        raise InputError("a Tatham ID cannot hold a board with one island")
    for row, column in sorted(places):
        if (row + 1, column) in places or (row, column + 1) in places:
            raise InputError(f"a Tatham ID cannot hold islands that touch, as ({row},{column}) does")
    cells = (_CLUES[int(clue) - 1] if clue else tatham.gap(length) for clue, length in runs(rows, 26))
    return f"{len(rows[0])}x{len(rows)}m{most}{'L' if 'no_loops' in facts else ''}:{''.join(cells)}"


def _board(game: tatham.Game) -> Facts:
    match = _PARAMETERS.fullmatch(game.parameters)
    if not match:
        message = f"cannot read the game's parameters '{excerpt(game.parameters)}'"
        raise InputError(message, line=game.line, hint="expected WxH, then i, e, m, L, d")
    width, height, most = int(match[1]), int(match[2] or match[1]), int(match[3] or 2)
    check_size(height, width, game.line)
    if not 1 <= most <= 4:
        raise InputError(f"m{most} is no number of bridges", line=game.line, hint="the game allows 1 to 4")
    cells = tatham.cells_of(game, f"[{_CLUES}](?!_)", height * width)
    facts = facts_of(height, width, [cell and str(_CLUES.index(cell) + 1) for cell in cells])
    if most != 2:
        facts["max_bridges"] = [(most,)]
    if match[4]:
        facts["no_loops"] = [()]
    return facts
