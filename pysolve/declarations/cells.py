"""`%@ cell` and `%@ sizes`: what the cells of a typed grid stand for, and how many there may be."""

import re
from typing import NamedTuple

from pysolve.errors import excerpt
from pysolve.syntax.atoms import Args, split, unquote
from pysolve.syntax.statements import Note

ROW, COLUMN = "R", "C"
Size = tuple[int, int]

_STRING = r'"(?:[^\\"]|\\["\\])*"'
_VARIABLE = r"[A-Z]\w*"
_TERM = rf"(?:{_STRING}|-?[0-9]{{1,10}}|[A-Za-z]\w*)"
_FACT = rf"[a-z]\w*(?:\s*\(\s*{_TERM}(?:\s*,\s*{_TERM})*\s*\))?"
_LINE = rf'((?:(?:{_STRING}|{_VARIABLE})\s*)+)(?:->((?:{_STRING}|[^"%])*+))?(?:%.*)?'


class CellRule(NamedTuple):
    """One `%@ cell` line."""

    tokens: tuple[str, ...]
    number: str | None
    """The variable that stands for any number."""
    facts: tuple[tuple[str, Args], ...]
    """The facts that the cell stands for, with variables among their arguments. An empty cell has none."""
    note: Note


def parse_cell(note: Note, text: str) -> CellRule:
    """Parse a `%@ cell` line."""
    match = re.fullmatch(_LINE, text, re.A)
    if not match or not (match[2] is None or _is_list_of_facts(match[2])):
        raise note.error("cannot read this cell", 'write it as: cell "#" -> wall(R,C)')
    words = re.findall(f"{_STRING}|{_VARIABLE}", match[1])
    variables = [word for word in words if not word.startswith('"')]
    if variables and (len(words) > 1 or variables[0] in (ROW, COLUMN)):
        raise note.error("a variable for any number stands alone, and is neither R nor C", 'quote a token, as "X"')
    facts = tuple(split(_packed(fact)) for fact in re.findall(_FACT, match[2] or "", re.A))
    for term in (term for _, args in facts for term in args if isinstance(term, str) and term[0].isupper()):
        if term not in (ROW, COLUMN, *variables):
            raise note.error(f"{excerpt(term)} has no value here", "R is the cell's row, and C its column")
    tokens = tuple(unquote(word) for word in words if word not in variables)
    for token in tokens:
        if token != " " and re.search(r'[\s,;"]', token):
            raise note.error(f"'{excerpt(token)}' cannot be a cell, since it has a sign that divides cells")
    return CellRule(tokens, variables[0] if variables else None, facts, note)


def parse_sizes(note: Note, text: str) -> tuple[Size, ...]:
    """Parse a `%@ sizes` line into pairs of rows and columns."""
    matches = [re.fullmatch(r"([1-9][0-9]{0,3})x([1-9][0-9]{0,3})", word) for word in text.split()]
    if not matches or not all(matches):
        raise note.error("cannot read these sizes", "write rows by columns, the usual size first: sizes 9x9 6x6")
    return tuple((int(match[1]), int(match[2])) for match in matches if match)


def sizes_text(sizes: tuple[Size, ...]) -> str:
    """Write sizes for a message, as in `4x4, 6x6 or 9x9`."""
    *others, last = (f"{rows}x{columns}" for rows, columns in sorted(sizes))
    return f"{', '.join(others)} or {last}" if others else last


def _is_list_of_facts(text: str) -> bool:
    between = "".join(re.sub(_FACT, "f", text, flags=re.A).split())
    return bool(re.fullmatch(r"f(,f)*\.?", between))


def _packed(fact: str) -> str:
    return re.sub(rf"({_STRING})|\s+", lambda match: match[1] or "", fact)
