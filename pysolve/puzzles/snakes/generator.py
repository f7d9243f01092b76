"""Random snake grids."""

from itertools import pairwise, product
from random import Random

from pysolve.errors import InputError
from pysolve.puzzles.extras import BoardSpec, Proposals
from pysolve.syntax.atoms import Facts

Cell = tuple[int, int]


def sample(random: Random) -> Facts:
    """Make a small random grid, with or without a cover."""
    height, width, share = random.randint(1, 6), random.randint(1, 6), random.choice((0.05, 0.15, 0.3))
    cells = product(range(1, height + 1), range(1, width + 1))
    return {"size": [(height, width)], "barrier": [cell for cell in cells if random.random() < share]}


def propose(random: Random, spec: BoardSpec) -> Proposals:
    """Yield grids that have a cover: barriers go only where the snakes of a known cover can give way."""
    if spec.variants:
        raise InputError("snakes has no variants")
    area = spec.rows * spec.columns
    while True:
        cover = _Cover(spec.rows, spec.columns)
        wanted = area * (0.08 if spec.density is None else spec.density)
        for _ in range(40 * area):
            row, column = random.randint(1, spec.rows), random.randint(1, spec.columns)
            square = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)]
            turn = random.randrange(4)
            cover.rearrange(*square[turn:], *square[:turn], shorten=len(cover.barriers) + 1 < wanted)
        yield {"size": [(spec.rows, spec.columns)], "barrier": sorted(cover.barriers)}


class _Cover:
    """A cover of the grid by snakes. It starts as one straight snake for each row, and stays a cover."""

    def __init__(self, rows: int, columns: int) -> None:
        self.links: dict[Cell, set[Cell]] = {cell: set() for cell in product(range(1, rows + 1), range(1, columns + 1))}
        self.barriers = set(self.links) if rows == columns == 1 else set()
        for row, column in self.links:
            if (other := (row, column + 1) if columns > 1 else (row + 1, column)) in self.links:
                self.toggle((row, column), other)

    def toggle(self, *walk: Cell) -> None:
        for one, other in pairwise(walk):
            self.links[one] ^= {other}
            self.links[other] ^= {one}

    def rearrange(self, a: Cell, b: Cell, c: Cell, d: Cell, *, shorten: bool) -> None:
        """Swap the used and the unused sides of the square a-b-c-d, where that leaves a cover."""
        if any(cell not in self.links for cell in (a, b, c, d)):
            return
        sides = (b in self.links[a], c in self.links[b], d in self.links[c], a in self.links[d])
        if sides == (True, True, False, False) and d in self.barriers:
            self.barriers ^= {b, d}  # A corner flips, and the barrier moves diagonally.
        elif sides == (True, True, True, False) and shorten:
            self.barriers |= {b, c}  # A U-turn is cut short.
        elif sides != (True, False, True, False):
            return
        self.toggle(a, b, c, d, a)
