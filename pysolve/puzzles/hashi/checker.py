"""Verify a Hashi solution by laying its bridges on the board."""

from typing import Any

from pysolve.syntax.atoms import Atoms, Term, split

Cell = tuple[int, int]


def check(facts: Any, solution: Atoms) -> str | None:
    """Say what is wrong with the bridges, or return None."""
    clues = {(row, column): clue for row, column, clue in facts["island"]}
    ((most,),) = facts.get("max_bridges", [(2,)])
    totals = dict.fromkeys(clues, 0)
    neighbours: dict[Cell, set[Cell]] = {island: set() for island in clues}
    covered = set(clues)
    for text in solution:
        bridge: Any = split(text)
        if bridge[0] != "bridge":
            return f"{text} is no bridge"
        r1, c1, r2, c2, count = bridge[1]
        one, other = (r1, c1), (r2, c2)
        if one >= other or (r1 != r2 and c1 != c2) or one not in clues or other not in clues:
            return f"{text} does not join two islands in a line"
        if not 1 <= count <= most or other in neighbours[one]:
            return f"{text} is a wrong number of bridges for its pair"
        for step in range(1, r2 - r1 + c2 - c1):
            cell = (r1, c1 + step) if r1 == r2 else (r1 + step, c1)
            if cell in covered:
                return "{} crosses something at ({},{})".format(text, *cell)
            covered.add(cell)
        neighbours[one].add(other)
        neighbours[other].add(one)
        totals[one] += count
        totals[other] += count
    return _wrong_total(clues, totals) or _wrong_shape(neighbours, loops_allowed="no_loops" not in facts)


def _wrong_total(clues: dict[Cell, Term], totals: dict[Cell, int]) -> str | None:
    for (row, column), clue in clues.items():
        if clue not in ("unknown", totals[row, column]):
            return f"island ({row},{column}) needs {clue} bridges and has {totals[row, column]}"
    return None


def _wrong_shape(neighbours: dict[Cell, set[Cell]], *, loops_allowed: bool) -> str | None:
    unreached, stack = dict(neighbours), [next(iter(neighbours))]
    while stack:
        stack += unreached.pop(stack.pop(), ())
    if unreached:
        return "the islands are not connected"
    pairs = sum(map(len, neighbours.values())) // 2
    if not loops_allowed and pairs >= len(neighbours):
        return "the bridges form a loop"
    return None
