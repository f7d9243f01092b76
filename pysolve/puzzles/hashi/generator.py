"""Random Hashi boards: grow a network of bridges, and read the clues off it."""

from collections.abc import Iterator
from functools import partial
from math import dist
from random import Random

from pysolve.errors import InputError, excerpt, suggest
from pysolve.puzzles.extras import BoardSpec, Proposals
from pysolve.syntax.atoms import Args, Atoms, Facts, atom

Cell = tuple[int, int]
Lane = tuple[Cell, Cell]
_GROWTHS = 1_000
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def sample(random: Random) -> Facts:
    """Make a small random board. Some are meant to fall apart, to cross, or to miss a clue by one."""
    rows, columns = random.randint(1, 5), random.randint(2, 5)
    cells = [(row, column) for row in range(1, rows + 1) for column in range(1, columns + 1)]
    network = _Network(random, rows, columns, random.choice((2, 2, 2, 1, 3)))
    network.islands = sorted(random.sample(cells, random.randint(2, min(9, len(cells)))))
    if min(rows, columns) > 2 and random.random() < 0.3:  # Two lanes that cross, with the corners that join them.
        network.islands = [(1, 1), (1, 2), (2, 1), (2, 3), (3, 2), (3, 3)]
        network.islands = sorted({*network.islands, random.choice([(1, 1), (1, 3), (3, 1)])})
    elif random.random() < 0.6:
        network.islands = []
        network.grow(random.randint(3, 9), gap=1)
    network.land.update(network.islands)
    for lane in list(network.open_lanes(cross=random.random() < 0.5)):
        if random.random() < 0.7:
            network.lay(lane, network.random_count())
    if network.bridges and random.random() < 0.3:
        network.lift(random.choice(list(network.bridges)))
    network.hidden = {cell for cell in network.islands if random.random() < 0.4} if random.random() < 0.3 else set()
    return network.facts(no_loops=random.random() < 0.15)


def propose(random: Random, spec: BoardSpec) -> Proposals:
    """Yield boards that have a random network as a solution. After each, revise it where other solutions differ."""
    most, no_loops, unknown = _variants(spec)
    if max(spec.rows, spec.columns) < 3:
        raise InputError("a Hashi board needs a side of at least 3")
    while True:
        network = _grown(random, spec, most)
        for lane in () if no_loops else network.open_lanes():
            if random.random() < 0.5:
                network.lay(lane, network.random_count())
        network.hidden = {cell for cell in network.islands if random.random() < unknown}
        for _ in range(20 + 3 * max(spec.rows, spec.columns)):
            certain = yield network.facts(no_loops=no_loops)
            network.revise(certain or frozenset(), no_loops=no_loops)


def _grown(random: Random, spec: BoardSpec, most: int) -> "_Network":
    islands = max(2, round(spec.rows * spec.columns * (0.2 if spec.density is None else spec.density)))
    for _ in range(_GROWTHS):
        network = _Network(random, spec.rows, spec.columns, most)
        network.grow(islands, gap=2)
        if len(network.islands) > 1 and (
            network.reaches_the_edges() or not (spec.to_the_edges or "edges" in spec.variants)
        ):
            return network
    raise InputError(f"{islands} islands do not reach all four edges of this board", hint="raise the density")


def _variants(spec: BoardSpec) -> tuple[int, bool, float]:
    known = ("max_bridges", "no_loops", "unknown", "edges")
    for name in spec.variants:
        if name not in known:
            raise InputError(f"unknown variant '{excerpt(name)}'", hint=suggest(name, known))
    try:
        most, unknown = (
            int(spec.variants.get("max_bridges", 2)),
            float(spec.variants.get("unknown", 0) or 0.15 * ("unknown" in spec.variants)),
        )
    except ValueError:
        most = unknown = -1
    if not (1 <= most <= 4 and 0 <= unknown <= 1) or spec.variants.get("no_loops") or spec.variants.get("edges"):
        raise InputError(
            "a variant has a wrong value", hint="write max_bridges=1 to 4, no_loops, edges, or unknown=0 to 1"
        )
    return most, "no_loops" in spec.variants, unknown


def _between(lane: Lane) -> list[Cell]:
    (r1, c1), (r2, c2) = lane
    return [(r1, column) for column in range(c1 + 1, c2)] + [(row, c1) for row in range(r1 + 1, r2)]


class _Network:
    """Islands, and the bridges of the intended solution."""

    def __init__(self, random: Random, rows: int, columns: int, most: int) -> None:
        self.random, self.rows, self.columns, self.most = random, rows, columns, most
        self.islands: list[Cell] = []
        self.land: set[Cell] = set()
        self.hidden: set[Cell] = set()
        self.bridges: dict[Lane, int] = {}
        self.covered: set[Cell] = set()

    def facts(self, *, no_loops: bool) -> Facts:
        clues = dict.fromkeys(sorted(self.islands), 0)
        for lane, count in self.bridges.items():
            for island in lane:
                clues[island] += count
        islands: list[Args] = [(*cell, "unknown" if cell in self.hidden else clue) for cell, clue in clues.items()]
        return {
            "size": [(self.rows, self.columns)],
            "island": islands,
            "max_bridges": [] if self.most == 2 else [(self.most,)],
            "no_loops": [()] if no_loops else [],
        }

    def reaches_the_edges(self) -> bool:
        rows, columns = zip(*self.islands, strict=True)
        return (min(rows), min(columns), max(rows), max(columns)) == (1, 1, self.rows, self.columns)

    def random_cell(self) -> Cell:
        return self.random.randint(1, self.rows), self.random.randint(1, self.columns)

    def random_count(self) -> int:
        return self.random.randint(1, self.most)

    def lay(self, lane: Lane, count: int) -> None:
        self.bridges[lane] = count
        self.covered.update(_between(lane))

    def lift(self, lane: Lane) -> None:
        del self.bridges[lane]
        self.covered.difference_update(_between(lane))

    def settle(self, cell: Cell) -> None:
        self.islands.append(cell)
        self.land.add(cell)

    def is_lonely(self, cell: Cell) -> bool:
        return all((cell[0] + down, cell[1] + right) not in self.land for down, right in _STEPS)

    def ray(self, cell: Cell, step: Cell, *, cross: bool = False) -> Iterator[Cell]:
        """Yield the cells from an island onwards, up to a bridge or the edge, or up to and including an island."""
        while True:
            cell = (cell[0] + step[0], cell[1] + step[1])
            if not (1 <= cell[0] <= self.rows and 1 <= cell[1] <= self.columns) or (cell in self.covered and not cross):
                return
            yield cell
            if cell in self.land:
                return

    def open_lanes(self, *, cross: bool = False) -> Iterator[Lane]:
        for island in self.random.sample(self.islands, len(self.islands)):
            for step in _STEPS[:2]:
                cells = list(self.ray(island, step, cross=cross))
                if cells and cells[-1] in self.land and (island, cells[-1]) not in self.bridges:
                    yield island, cells[-1]

    def grow(self, islands: int, *, gap: int) -> None:
        """Add islands, each with a bridge from an older one. With a gap of 2 they never touch."""
        random = self.random
        self.settle(self.random_cell())
        reach = max(4, 2 * round((self.rows * self.columns / islands) ** 0.5))
        for attempt in range(60 * islands):
            if len(self.islands) >= islands:
                return
            start = random.choice(self.islands)
            if attempt < islands:  # At first, grow towards random points, so as to span the whole board.
                start = min(self.islands, key=partial(dist, self.random_cell()))
            cells = list(self.ray(start, random.choice(_STEPS)))[gap - 1 : reach]
            if spots := [cell for cell in cells if cell not in self.land and (gap == 1 or self.is_lonely(cell))]:
                self.settle(spot := random.choice(spots))
                self.lay((min(start, spot), max(start, spot)), self.random_count())

    def revise(self, certain: Atoms, *, no_loops: bool) -> None:
        """Change some bridges that are not `certain`, that is, not in every solution. The network stays a solution."""
        for lane in self.open_lanes():
            if self.hidden.issuperset(lane):  # Nothing would rule out one more bridge between two unknown clues.
                self.hidden.remove(self.random.choice(lane))
        doubtful = [lane for lane, n in self.bridges.items() if atom("bridge", (*lane[0], *lane[1], n)) not in certain]
        for lane in self.random.sample(doubtful, (len(doubtful) + 3) // 4):
            spots = [cell for cell in _between(lane) if self.is_lonely(cell)]
            if self.hidden.intersection(lane) and self.random.random() < 0.3:
                self.hidden.difference_update(lane)
            elif self.bridges[lane] < self.most and self.random.random() < 0.8:
                self.bridges[lane] = self.most  # A full lane cannot take a bridge from another.
            elif spots:
                self.lift(lane)
                self.settle(spot := self.random.choice(spots))
                self.lay((lane[0], spot), self.random_count())
                self.lay((spot, lane[1]), self.random_count())
            else:
                self.reroute(lane, no_loops=no_loops)

    def reroute(self, lane: Lane, *, no_loops: bool) -> None:
        """Remove a lane's bridges. If that disconnects the network, reconnect it by other lanes where possible."""
        self.lift(lane)
        neighbours: dict[Cell, list[Cell]] = {island: [] for island in self.islands}
        for one, other in self.bridges:
            neighbours[one].append(other)
            neighbours[other].append(one)
        stack = [lane[0]]
        while stack:
            stack += neighbours.pop(stack.pop(), ())
        if neighbours:
            mending = [other for other in self.open_lanes() if (other[0] in neighbours) != (other[1] in neighbours)]
            for new in mending[: 1 if no_loops else 2]:
                if self.covered.isdisjoint(_between(new)):
                    self.lay(new, self.random_count())
