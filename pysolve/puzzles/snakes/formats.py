"""Snake grids in TopCoder's form."""

import re
from collections.abc import Sequence

from pysolve.errors import InputError
from pysolve.grids.layout import Line, body, filled, resembles
from pysolve.puzzles.extras import Format
from pysolve.puzzles.formats import bundled_legend
from pysolve.syntax.atoms import Facts


def formats() -> list[Format]:
    return [Format("topcoder", _is_topcoder, _read_topcoder)]


def claim(text: str) -> int:
    """Rate a typed grid as snakes: 1 for a grid of `.` and `#`, and else 0."""
    lines = body(text)
    while len(lines) > 1 and re.fullmatch(r"[\s,;0-9xX×]*", lines[0][1]) and re.search("[0-9]", lines[0][1]):
        lines = lines[1:]  # The size.
    signs = _joined(lines)
    has_few_numbers = signs.count("#") >= len(re.findall("[0-9?]", signs))
    return int(has_few_numbers and bool(re.search("[.#]", signs)) and resembles(lines, r'.#\s,;"/'))


def _is_topcoder(text: str) -> bool:
    return bool(re.match(r"""\s*[{\[]\s*["'“][.#]""", _joined(body(text))))


def _read_topcoder(text: str) -> Facts:
    lines = filled(body(text))
    string = r"""["'“]([^"'“”]*)["'”]"""
    if not re.fullmatch(rf"\s*[{{\[](\s*{string}\s*,)*+(\s*{string})?\s*[}}\]]\s*;?\s*", _joined(lines)):
        line = lines[0][0] if lines else 1
        raise InputError("this is not one list of rows", line=line, hint='write it as { "..#", "..." }')
    rows = [(number, row) for number, line in lines for row in re.findall(string, line)]
    return bundled_legend("snakes").facts_of(rows)


def _joined(lines: Sequence[Line]) -> str:
    return "\n".join(line for _, line in lines)
