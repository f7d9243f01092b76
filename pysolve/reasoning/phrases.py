"""Fill in the words of a `%@ rule` or a `%@ step`."""

import re

from pysolve.declarations.reading import PLACEHOLDER
from pysolve.errors import printable
from pysolve.syntax.atoms import Args, Term, split, unquote

_VARIABLE = r"_*[A-Z][\w']*"
_COORDINATE = rf"\{{{_VARIABLE}\}}|-?[0-9]{{1,10}}"
_CELL = re.compile(rf"\((?P<row>{_COORDINATE}), ?(?P<column>{_COORDINATE})\)|\{{(?P<pair>{_VARIABLE})\}}")


def cells_in(template: str, binding: dict[str, Term]) -> dict[str, tuple[int, int]]:
    """Find the cells that a rule's text names, keyed by the words that name them.

    A cell is named as `({R},{C})`, or by a variable whose value is a pair.
    """
    cells = {}
    for words in _CELL.finditer(template):
        if words["pair"]:
            parts: Args = split(f"cell{binding[words['pair']]}")[1] if str(binding[words["pair"]])[0] == "(" else ()
        else:
            parts = tuple(binding[part[1:-1]] if "{" in part else int(part) for part in (words["row"], words["column"]))
        if len(parts) == 2 and isinstance(parts[0], int) and isinstance(parts[1], int):
            cells[words[0]] = parts[0], parts[1]
    return cells


def filled(template: str, binding: dict[str, Term]) -> str:
    """Fill in a template: `{X}` becomes the value of X, and `{s}` an s unless its noun follows the number 1."""
    text = PLACEHOLDER.sub(lambda match: unquote(binding[match[1]]), template)
    return printable(re.sub(r"(?<![0-9])(1 \w+)\{s\}", r"\1", text).replace("{s}", "s"))
