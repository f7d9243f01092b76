"""The formats in which people keep Hashi boards, beside typed grids."""

import re

from pysolve.grids.layout import body, resembles
from pysolve.grids.puzzlink import is_url
from pysolve.grids.tables import is_list
from pysolve.grids.tatham import is_save
from pysolve.puzzles.extras import Format
from pysolve.puzzles.hashi.formats import lists, puzzlink, tatham


def formats() -> list[Format]:
    """List Hashi's own formats, the more distinctive first."""
    return [
        Format("sav", is_save, tatham.read_save),
        Format("pzprv3", puzzlink.is_file, puzzlink.read_file),
        Format("puzzlink", is_url, puzzlink.read_url, puzzlink.write_url),
        Format("tatham", tatham.is_id, tatham.read_id, tatham.write_id),
        Format("islands", lists.is_islands, lists.read_islands),
        Format("has", lists.is_has, lists.read_has, lists.write_has),
    ]


def claim(text: str) -> int:
    """Rate a typed grid as Hashi: 1 for a grid of numbers, which is Hashi unless another puzzle is sure of it."""
    lines = body(text)
    signs = "".join(line for _, line in lines)
    has_numbers = len(re.findall("[0-9?]", signs)) > signs.count("#")
    if re.match(r"\s*[0-9]+\s*[xX×, ]\s*[0-9]+\s*$", lines[0][1] if lines else ""):  # A size is no clue.
        below = signs[len(lines[0][1]) :]
        has_numbers = has_numbers and (bool(re.search("[0-9?]", below)) or not re.search("[.#]", below))
    return int(is_list(text) or (has_numbers and resembles(lines, r'-0-9?._*·\s,;"/')))
