"""`%@ cell`, `header` and `margin`: what the parts of a typed board stand for."""

import re
from itertools import pairwise
from typing import NamedTuple

from pysolve.errors import excerpt, suggest
from pysolve.syntax.atoms import Args, split, unquote
from pysolve.syntax.statements import Note

ROW, COLUMN, WORD = "R", "C", "WORD"
SIDES = {"top": COLUMN, "bottom": COLUMN, "left": ROW, "right": ROW}
"""Each margin, and the variable that counts along it."""

_STRING = r'"(?:[^\\"]|\\["\\])*"'
_VARIABLE = r"[A-Z]\w*"
_TERM = rf"(?:{_STRING}|-?[0-9]{{1,10}}|[A-Za-z]\w*)"
_FACT = rf"[a-z]\w*(?:\s*\(\s*{_TERM}(?:\s*,\s*{_TERM})*\s*\))?"
_LINE = rf'((?:(?:{_STRING}|{_VARIABLE})\s*)+)(?:->((?:{_STRING}|[^"%])*+))?(?:%.*)?'


class CellRule(NamedTuple):
    """One `%@ cell` line."""

    tokens: tuple[str, ...]
    number: str | None
    """The variable that stands for any number or, if it is `WORD`, for any token."""
    facts: tuple[tuple[str, Args], ...]
    """The facts that the cell stands for, with variables among their arguments. An empty cell has none."""
    note: Note
    parts: tuple[str, ...] = ()
    """The variables and quoted texts of a compound cell such as `A "," B`, in order."""


class Header(NamedTuple):
    """The `%@ header` line."""

    variables: tuple[str, ...]
    facts: tuple[tuple[str, Args], ...]
    note: Note


class Margin(NamedTuple):
    """One `%@ margin` line."""

    side: str
    rule: CellRule


def parse_cell(note: Note, places: tuple[str, ...] = (ROW, COLUMN)) -> CellRule:
    """Parse a `%@ cell` line. `places` are the variables that say where the cell is."""
    words, facts = _words_and_facts(note, places, 'cell "#" -> wall(R,C)')
    variables = [word for word in words if not word.startswith('"')]
    tokens = tuple(unquote(word) for word in words if word not in variables)
    is_compound = bool(variables) and len(words) > 1
    if {ROW, COLUMN} & set(variables) or (is_compound and not _has_parts_apart(words)):
        message = "a variable is neither R nor C, and stands alone or between quoted signs"
        raise note.error(message, 'quote a token, as "X", or write two numbers as A "," B')
    for token in tokens:
        if (token != " " or is_compound) and re.search(r'[\s;"]' if is_compound else r'[\s,;"]', token):
            raise note.error(f"'{excerpt(token)}' cannot be a cell, since it has a sign that divides cells")
    if is_compound:
        return CellRule((), None, facts, note, tuple(words))
    return CellRule(tokens, variables[0] if variables else None, facts, note)


def parse_header(note: Note) -> Header:
    """Parse a `%@ header` line."""
    usage = "header H W K -> size(H,W), stars(K)"
    words, facts = _words_and_facts(note, (), usage)
    if len(words) < 2 or any(word.startswith('"') for word in words):
        raise note.error("a header is two numbers or more, the rows and the columns first", f"write it as: {usage}")
    return Header(tuple(words), facts, note)


def parse_margin(note: Note) -> Margin:
    """Parse a `%@ margin` line."""
    side, _, rest = note.text.partition(" ")
    if side not in SIDES:
        raise note.error(f"unknown side '{excerpt(side)}'", suggest(side, SIDES))
    return Margin(side, parse_cell(note._replace(text=rest.strip()), (SIDES[side],)))


def _words_and_facts(note: Note, places: tuple[str, ...], usage: str) -> tuple[list[str], tuple[tuple[str, Args], ...]]:
    """Split a line at its arrow, into the variables and quoted texts before it, and the facts after it."""
    match = re.fullmatch(_LINE, note.text, re.A)
    if not match or not (match[2] is None or _is_list_of_facts(match[2])):
        raise note.error(f"cannot read this {usage.split()[0]}", f"write it as: {usage}")
    words = re.findall(f"{_STRING}|{_VARIABLE}", match[1])
    facts = tuple(split(_packed(fact)) for fact in re.findall(_FACT, match[2] or "", re.A))
    for term in (term for _, args in facts for term in args if isinstance(term, str) and term[0].isupper()):
        if term not in (*places, *words):
            hints = {ROW: "R is the cell's row", COLUMN: "C is the cell's column"}
            raise note.error(
                f"{excerpt(term)} has no value here", ", and ".join(map(hints.__getitem__, places)) or None
            )
    return words, facts


def _has_parts_apart(words: list[str]) -> bool:
    """Whether variables and quoted texts take turns, so that a cell can be split in only one way."""
    return all(one.startswith('"') != other.startswith('"') for one, other in pairwise(words)) and '""' not in words


def _is_list_of_facts(text: str) -> bool:
    between = "".join(re.sub(_FACT, "f", text, flags=re.A).split())
    return bool(re.fullmatch(r"f(,f)*\.?", between))


def _packed(fact: str) -> str:
    return re.sub(rf"({_STRING})|\s+", lambda match: match[1] or "", fact)
