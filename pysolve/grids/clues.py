"""Change one clue of a board. A margin's cells lie in row or column 0, or just past the last."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from pysolve.errors import InputError
from pysolve.grids.legend import Legend, placed
from pysolve.syntax.atoms import Facts


class Clue(NamedTuple):
    """What is typed into a cell. The empty token clears it."""

    row: int
    column: int
    token: str


def with_clue(legend: Legend, facts: Facts, clue: Clue) -> Facts:
    """Return the board's facts with the clue in place of what its cell held."""
    size = legend.size_of(facts)
    if (found := legend.legend_at(size, clue.row, clue.column)) is None:
        raise InputError(f"({clue.row},{clue.column}) is no cell of this board")
    its, row, column = found
    old = its.facts_at(facts, row, column)
    changed = {name: [args for args in rows if (name, args) not in old] for name, rows in facts.items()}
    is_blank = not clue.token.strip() or (its is not legend and clue.token in ("-", "."))
    for name, pattern in () if is_blank else its.meaning(clue.token, size, 1):
        if (args := placed(pattern, row, column)) not in changed.setdefault(name, []):
            changed[name].append(args)
    return {name: rows for name, rows in changed.items() if rows}


def weaker_clues(legend: Legend, facts: Facts) -> Iterator[Clue]:
    """Yield each edit that makes one clue say less: clearing it, leaving a part out, or writing a token like `?`."""
    rows, columns = size = legend.size_of(facts)
    for place in product(range(rows + 2), range(columns + 2)):
        if (found := legend.legend_at(size, *place)) is None:
            continue
        its, row, column = found
        if old := its.facts_at(facts, row, column):
            names = {name for name, _ in old}
            tokens = [""] if its.empty or its is not legend else []
            for token in its.tokens:
                meant = {(name, placed(args, row, column)) for name, args in its.meaning(token, size, 1)}
                if meant and meant != old and {name for name, _ in meant} <= names:
                    tokens.append(its.token(meant, row, column))
            for fact in sorted(old, key=str) if len(old) > 1 else ():
                with suppress(InputError):  # No cell stands for the rest.
                    tokens.append(its.token(old - {fact}, row, column))
            yield from (Clue(*place, token) for token in dict.fromkeys(tokens))
