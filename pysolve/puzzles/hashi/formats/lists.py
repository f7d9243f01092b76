"""`.has` files, and Prolog's lists of islands."""

import re

from pysolve.errors import InputError
from pysolve.grids.layout import check_size
from pysolve.grids.tables import has_header, header_and_rows
from pysolve.grids.typed import require_shape
from pysolve.puzzles.formats import bundled_legend
from pysolve.puzzles.hashi.formats.board import refuse, rows_of
from pysolve.syntax.atoms import Facts

_OPENING = r"puzzle\(\w+,([0-9]{1,9}),(?:([A-Z]\w*)\):-\2=)?\["
_ISLAND = r"[\[(]([0-9]{1,9}),([0-9]{1,9}),([0-9]{1,9})[\])]"


def is_has(text: str) -> bool:
    """Whether the text is a `.has` file: rows below a header of three numbers."""
    return has_header(text, 3)


def read_has(text: str) -> Facts:
    legend = bundled_legend("hashi")
    line, header, rows = header_and_rows(text, 3, legend)
    facts = legend.facts_of(rows)
    require_shape(header[:2], rows, line, either_way=True)
    if (islands := len(facts.get("island", ()))) != header[2]:
        message = f"the header announces {header[2]} islands, and the board has {islands}"
        raise InputError(message, line=line, hint="correct it, or give --format grid if it is no header")
    return facts


def write_has(facts: Facts) -> str:
    refuse(facts, ".has", clues=range(1, 100), unknown=False)
    rows = rows_of(facts)
    lines = [" ".join(f"{clue or 0:>2}" for clue in row) for row in rows]
    return "\n".join([f"{len(rows)} {len(rows[0])} {len(facts['island'])}", *lines])


def is_islands(text: str) -> bool:
    return "puzzle" in text and bool(re.match(_OPENING, _packed(text)))


def read_islands(text: str) -> Facts:
    """Read `puzzle(Id, Size, [(Row,Column,Clue), ...]).`, or the same with `P) :- P = [...].`"""
    line = text.count("\n", 0, max(re.sub("%.*", lambda note: " " * len(note[0]), text).find("puzzle"), 0)) + 1
    packed = _packed(text)
    opening = re.match(_OPENING, packed)
    rest = packed[opening.end() :] if opening else ""
    if not opening or not re.fullmatch(rf"(?:{_ISLAND},?)*+\]{'' if opening[2] else '[)]'}\.?", rest):
        hint = "write it as puzzle(1, 3, [(1,1,2), (1,3,2)])."
        raise InputError("cannot read this list of islands", line=line, hint=hint)
    side = int(opening[1])
    check_size(side, side, line)
    return {"size": [(side, side)], "island": [tuple(map(int, each)) for each in re.findall(_ISLAND, rest)]}


def _packed(text: str) -> str:
    return "".join(re.sub("%.*", "", text).split())
