"""The broken-profile DP for snakes, on numpy arrays.

Cells are visited in reading order, with the shorter side as the row. A profile has one bit for each link that
crosses from the visited cells to the others. A table has shape (2, 2**width): the first index is the link
from the left, and the second holds the links from above, the current column's in the highest bit. A step
consumes that bit and appends the cell's downward link as the lowest, so every step has the same form.
"""

from collections.abc import Iterator
from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pysolve.errors import Declined
from pysolve.events import Goal
from pysolve.puzzles.extras import Outcome
from pysolve.syntax.atoms import Atoms, atom

MAX_SIDE = 22
_MEMORY = 3 * 2**29
# Two covers of the same cells differ along alternating paths, and only those that start at the profile can
# change the least number of ends, each by one. So a table less its minimum fits a byte, with room for this:
_IMPOSSIBLE = 200
_LIMB = 48
"""The bits in each digit of a count, which is an array. A step at most triples a digit, so 64 bits last for 8 steps."""

Table = NDArray[np.uint8]


class _Transition(NamedTuple):
    left: int
    up: int
    right: int
    down: int
    ends: int


def solve(facts: Any, goal: Goal) -> Outcome | None:
    """Find the fewest snake ends that a cover can have, the optimal covers, and their number."""
    grid = _Grid(facts)
    if grid.width > MAX_SIDE:
        raise Declined(f"the shorter side is {grid.width}, and the DP takes at most {MAX_SIDE}")
    if goal.hurried and grid.width > 16:
        raise Declined("the grid is too wide for a quick count")
    history = _History(grid, keep=goal.limit != 0)
    if history.ends is None:
        return None
    return Outcome(history.covers(), _count(grid, goal) if goal.counting else None, (history.ends,))


class _Grid:
    """The grid, turned so that its rows are the shorter side."""

    def __init__(self, facts: Any) -> None:
        ((rows, columns),) = facts["size"]
        self.turned = columns > rows
        self.height, self.width = max(rows, columns), min(rows, columns)
        self.barriers = set(facts.get("barrier", ()))
        self.cells = self.height * self.width

    def place(self, row: int, column: int) -> tuple[int, int]:
        return (column + 1, row + 1) if self.turned else (row + 1, column + 1)

    def transitions(self, cell: int) -> list[_Transition]:
        """List the ways in which snakes can touch the cell."""
        row, column = divmod(cell, self.width)
        if self.place(row, column) in self.barriers:
            return [_Transition(0, 0, 0, 0, 0)]
        border = row in (0, self.height - 1) or column in (0, self.width - 1)
        return [
            _Transition(left, up, right, down, 2 - links)
            for left in (0, 1)
            for up in (0, 1)
            for right in range(1 + (column + 1 < self.width))
            for down in range(1 + (row + 1 < self.height))
            if (links := left + up + right + down) == 2 or (links == 1 and border)
        ]

    def start(self) -> Table:
        table = np.full((2, 1 << self.width), _IMPOSSIBLE, np.uint8)
        table[0, 0] = 0
        return table

    def step(self, table: Table, cell: int) -> tuple[Table, int]:
        """Return the table after a cell, and the minimum that was taken off it."""
        before = table.reshape(2, 2, -1)
        best = np.full_like(before, _IMPOSSIBLE)
        for transition in self.transitions(cell):
            source, target = before[transition.left, transition.up], best[transition.right, transition.down]
            np.minimum(target, source + np.uint8(1) if transition.ends else source, out=target)
        least = int(best.min())
        if 0 < least < _IMPOSSIBLE:
            best -= (best < _IMPOSSIBLE) * np.uint8(least)
        return _interleaved(best), least


def _interleaved(parts: NDArray[Any]) -> NDArray[Any]:
    """Rearrange a table from [right, down, older bits] to [right, older bits and then down]."""
    return np.stack([parts[:, 0], parts[:, 1]], axis=2).reshape(2, -1, *parts.shape[3:])


class _History:
    """One run of the DP, with checkpoints. It keeps one table in every √n, and recomputes others for a cover."""

    def __init__(self, grid: _Grid, *, keep: bool) -> None:
        self.grid = grid
        self.stride = isqrt(grid.cells) if grid.cells << grid.width > 2**24 else grid.cells
        if keep and (self.stride + grid.cells // self.stride) * (2 << grid.width) > _MEMORY:
            raise Declined("the grid is too long to trace a cover within 2 GB; pysolve.snakes gives the minimum")
        self.kept: dict[int, Table] = {}
        self.block: dict[int, Table] = {}
        self.drops: list[int] = []
        self.ends: int | None = None
        table = grid.start()
        for cell in range(grid.cells):
            if keep and cell % self.stride == 0:
                self.kept[cell] = table
            table, least = grid.step(table, cell)
            if least == _IMPOSSIBLE:
                return
            self.drops.append(least)
        self.ends = sum(self.drops)  # No link leaves the grid, so only the empty profile is left.

    def before(self, cell: int) -> Table:
        if cell not in self.block:
            first = cell - cell % self.stride
            self.block = {first: self.kept[first]}
            for other in range(first, cell):
                self.block[other + 1] = self.grid.step(self.block[other], other)[0]
        return self.block[cell]

    def covers(self) -> Iterator[Atoms]:
        """Walk back from the end along every transition that keeps the minimum. No such walk is a dead end."""
        grid = self.grid
        atoms: list[str] = []
        forks: list[tuple[int, int, int, int, int, list[str]]] = [(grid.cells, 0, 0, 0, 0, [])]
        while forks:
            cell, right, profile, value, depth, own = forks.pop()
            atoms[depth:] = own
            if cell == 0:
                yield frozenset(atoms)
                continue
            cell -= 1
            for transition in grid.transitions(cell):
                earlier = transition.up << (grid.width - 1) | profile >> 1
                needed = value + self.drops[cell] - transition.ends
                if (transition.right, transition.down) == (right, profile & 1) and int(
                    self.before(cell)[transition.left, earlier]
                ) == needed:
                    forks.append((cell, transition.left, earlier, needed, len(atoms), self.atoms(cell, transition)))

    def atoms(self, cell: int, transition: _Transition) -> list[str]:
        row, column = divmod(cell, self.grid.width)
        here = self.grid.place(row, column)
        others = [(row, column + 1)] * transition.right + [(row + 1, column)] * transition.down
        return [atom("link", here + self.grid.place(*other)) for other in others] + [
            atom("end", here)
        ] * transition.ends


def _count(grid: _Grid, goal: Goal) -> int:
    """Count the optimal covers, by a sweep that keeps the number of cheapest ways to each profile."""
    table = grid.start()
    counts = (table == 0).astype(np.uint64)[..., None]
    for cell in range(grid.cells):
        if counts.nbytes * 4 > max(_MEMORY, goal.table_bytes):
            raise Declined("the exact count outgrows the memory limit of 2 GB; --memory-limit sets another")
        after, least = grid.step(table, cell)
        before, best = table.reshape(2, 2, -1), after.reshape(2, -1, 2)
        ways = counts.reshape(2, 2, -1, counts.shape[-1])
        sums = np.zeros_like(ways)
        for transition in grid.transitions(cell):
            source = before[transition.left, transition.up]
            cheapest = (source < _IMPOSSIBLE) & (
                source + transition.ends == best[transition.right, :, transition.down] + least
            )
            sums[transition.right, transition.down] += ways[transition.left, transition.up] * cheapest[:, None]
        table, counts = after, _interleaved(sums)
        if cell % 8 == 7:
            counts = _carried(counts)
    count = sum(int(limb) << _LIMB * place for place, limb in enumerate(counts[0, 0]))
    return goal.reduced(count)


def _carried(counts: NDArray[np.uint64]) -> NDArray[np.uint64]:
    carry = counts >> np.uint64(_LIMB)
    counts &= np.uint64((1 << _LIMB) - 1)
    counts[..., 1:] += carry[..., :-1]
    return np.concatenate([counts, carry[..., -1:]], axis=-1) if carry[..., -1].any() else counts
