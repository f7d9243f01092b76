"""Game IDs and save files of Bridges, from Simon Tatham's puzzle collection. They give the width first."""

import re
from typing import Any
from urllib.parse import unquote

from pysolve.errors import InputError, excerpt
from pysolve.program.atoms import Facts
from pysolve.puzzles.hashi.formats.board import Clue, facts_of, only_line, refuse, rows_of, runs
from pysolve.puzzles.layout import Line, bad_cell, check_size, filled, is_title

_CLUES = "123456789ABCDEFG"
_PARAMETERS = re.compile(r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:i[0-9]+)?(?:e[0-9]+)?(?:m([0-9]{1,9}))?(L?)(?:d[0-9]+)?")
_ID = re.compile(r'\s*"?(?:\S+bridges\.html#)?([0-9]+(?:x[0-9]+)?(?:[iemLd][0-9]*)*+)(:|#|%3[Aa]|%23)(\S*?)"?\s*')


def is_id(text: str) -> bool:
    lines = _from_id(text)
    return bool(lines and _ID.fullmatch(lines[0][1]))


def read_id(text: str) -> Facts:
    line, game = only_line(_from_id(text))
    match = _ID.fullmatch(game)
    if not match:
        raise InputError("this is no game ID", line=line, hint="one looks like 3x3m2:2a2c2a2")
    if unquote(match[2]) == "#":
        hint = "only the game can expand it; copy the ID from Game > Specific"
        raise InputError("this is a random seed, not a board", line=line, hint=hint)
    return _board(match[1], match[3], line)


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
    cells = (chr(ord("a") - 1 + n) if clue is None else _CLUES[int(clue) - 1] for clue, n in runs(rows, 26))
    return f"{len(rows[0])}x{len(rows)}m{most}{'L' * ('no_loops' in facts)}:{''.join(cells)}"


def is_save(text: str) -> bool:
    return bool(re.search(r"^[ \t]*SAVEFILE:[0-9]+:", text, re.M))


def read_save(text: str) -> Facts:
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
    if records["GAME"][1] != "Bridges":
        raise InputError(f"this is a game of {excerpt(records['GAME'][1])}, not Bridges", line=records["GAME"][0])
    return _board(records["CPARAMS"][1], records["DESC"][1], records["DESC"][0])


def _from_id(text: str) -> list[Line]:
    """The lines from the first that is no title. An ID may itself look like a word."""
    lines = [line for line in filled(list(enumerate(text.split("\n"), 1))) if not line[1].startswith("%")]
    start = next((at for at, (_, line) in enumerate(lines) if _ID.fullmatch(line) or not is_title(line)), 0)
    return lines[start:]


def _board(parameters: str, description: str, line: int) -> Facts:
    match = _PARAMETERS.fullmatch(parameters)
    if not match:
        raise InputError(
            f"cannot read the game's parameters '{excerpt(parameters)}'",
            line=line,
            hint="expected WxH, then i, e, m, L, d",
        )
    width, height, most = int(match[1]), int(match[2] or match[1]), int(match[3] or 2)
    check_size(height, width, line)
    if not 1 <= most <= 4:
        raise InputError(f"m{most} is no number of bridges", line=line, hint="the game allows 1 to 4")
    cells: list[Clue] = []
    for sign in description[: height * width + 1]:
        if sign not in _CLUES and not "a" <= sign <= "z":
            raise bad_cell(sign, line, "a game ID has 1-9 and A-G for clues, and a-z for water")
        cells += [_CLUES.index(sign) + 1] if sign in _CLUES else [None] * (ord(sign) - ord("a") + 1)
        if len(cells) > height * width:
            break
    if len(cells) != height * width:
        amount = "more" if len(cells) > height * width else f"only {len(cells)}"
        raise InputError(
            f"the board has {height * width} cells and the ID gives {amount}", line=line, hint="copy the whole ID"
        )
    facts = facts_of(height, width, cells)
    return facts | ({"max_bridges": [(most,)]} if most != 2 else {}) | ({"no_loops": [()]} if match[4] else {})
