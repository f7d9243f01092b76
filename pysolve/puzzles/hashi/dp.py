"""The frontier DP for Hashi.

Islands are visited in reading order, with the shorter side as the row. A state has a slot for each column
and one for the current row. A slot holds the bridges that are under way there, and the number of the
connected group that they come from. A group that loses its last slot is cut off, which only the last may be.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pysolve.errors import Declined
from pysolve.events import Goal
from pysolve.puzzles.extras import Outcome
from pysolve.solution_graph import EITHER, SolutionGraph, unwind
from pysolve.syntax.atoms import atom

Slot = tuple[int, int]
State = tuple[Slot, ...]
_EMPTY = (0, 0)
_BUDGETED_STATES = 20_000


class _Island(NamedTuple):
    place: tuple[int, int]
    """The row and column as the instance writes them, even if the sweep turns the board."""
    slot: int
    clue: int | None
    right: "_Island | None"
    below: "_Island | None"


def solve(facts: Any, goal: Goal) -> Outcome | None:
    """Count the solutions, and list as many of them as are wanted."""
    islands = _in_sweep_order(facts["island"])
    ((most,),) = facts.get("max_bridges", [(2,)])
    wanted = float("inf") if goal.limit is None else goal.limit
    slots = max(island.slot for island in islands) + 2
    states: dict[State, tuple[int, SolutionGraph]] = {(_EMPTY,) * slots: (1, None)}
    links = 0
    for island in islands:
        after: dict[State, tuple[int, SolutionGraph]] = {}
        for state, (count, graph) in states.items():
            for new, right, down in _moves(state, island, most, "no_loops" in facts, island is islands[-1]):
                longer = ((island, right, down), graph) if wanted and right + down else graph
                if old := after.get(new):
                    after[new] = (old[0] + count, (EITHER, old[1], longer) if old[0] < wanted else old[1])
                else:
                    after[new] = (count, longer)
            if (len(states) + len(after)) * (300 + 40 * slots) + 200 * links > goal.table_bytes:
                raise goal.outgrown()
        if goal.hurried and len(after) > _BUDGETED_STATES:
            raise Declined("the board is too wide for a quick count")
        links += len(after) * (wanted > 1)
        states = after
    if not states:
        return None
    ((count, graph),) = states.values()
    solutions = (frozenset(_bridges(steps)) for steps in unwind(graph))
    return Outcome(solutions, goal.reduced(count))


def _in_sweep_order(clues: Any) -> list[_Island]:
    turned = len({clue[1] for clue in clues}) > len({clue[0] for clue in clues})
    cells = sorted(((c, r) if turned else (r, c), (r, c), clue) for r, c, clue in clues)
    slot_of = {column: slot for slot, column in enumerate(sorted({cell[0][1] for cell in cells}))}
    in_row: dict[int, _Island] = {}
    in_column: dict[int, _Island] = {}
    islands = []
    for (row, column), place, clue in reversed(cells):
        island = _Island(
            place, slot_of[column], None if clue == "unknown" else clue, in_row.get(row), in_column.get(column)
        )
        # Only one step ahead is ever looked at, and a long chain would be slow to free.
        in_row[row] = in_column[column] = island._replace(right=None, below=None)
        islands.append(island)
    return islands[::-1]


def _moves(state: State, island: _Island, most: int, no_loops: bool, last: bool) -> Iterator[tuple[State, int, int]]:
    """Yield the states that follow, each with the bridges that leave the island to the right and downwards."""
    (above, upper_group), (left, left_group) = state[island.slot], state[-1]
    if no_loops and above and left and upper_group == left_group:
        return
    joined = {upper_group, left_group} - {0}
    slots = [(count, -1 if group in joined else group) for count, group in state]
    slots[island.slot] = slots[-1] = _EMPTY
    lives_on = any(group == -1 for _, group in slots)
    open_right = island.right and not any(count for count, _ in slots[island.slot + 1 : island.right.slot])
    for right in range(most + 1 if open_right else 1):
        for down in range(most + 1 if island.below else 1):
            if island.clue not in (None, above + left + right + down):
                continue
            if (island.right and _exceeds(right + state[island.right.slot][0], island.right)) or (
                island.below and _exceeds(down, island.below)
            ):
                continue
            if lives_on or right or down or last:
                slots[island.slot], slots[-1] = (down, -1 if down else 0), (right, -1 if right else 0)
                names = {0: 0}
                yield tuple((n, names.setdefault(group, len(names))) for n, group in slots), right, down


def _exceeds(bridges: int, island: _Island) -> bool:
    return island.clue is not None and bridges > island.clue


def _bridges(steps: list[tuple[_Island, int, int]]) -> Iterator[str]:
    for island, right, down in steps:
        for other, count in ((island.right, right), (island.below, down)):
            if other and count:
                yield atom("bridge", (*island.place, *other.place, count))
