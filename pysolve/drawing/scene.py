"""The shapes that an encoding draws for one solution."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from pysolve.declarations.reading import DRAW, GRAPH_SHAPES, SHAPES
from pysolve.errors import Declined, excerpt
from pysolve.ground.declared_rules import derived_terms
from pysolve.ground.program import Program
from pysolve.syntax.atoms import Atoms, atom, unquote
from pysolve.syntax.limits import MAX_AREA

Cell = tuple[int, int]
Shape = tuple[str, tuple[Any, ...]]
_SEGMENTS = ("line", "path", "wall")
SIDES = ("top", "bottom", "left", "right")
CORNERS = ("nw", "ne", "sw", "se")


class Overlay(NamedTuple):
    """What is drawn over a solution for a person who is solving the puzzle: marked cells and moves."""

    marks: Collection[Cell] = ()
    latest: tuple[str, bool] | None = None
    """A move to be marked: its atom, and whether that holds."""
    crossed: Collection[str] = ()
    """Atoms that earlier moves have ruled out."""
    premises: Collection[str] = ()
    """Atoms of the moves that a hint rests on."""


class Scene(NamedTuple):
    """The shapes of one picture of a board, the rows and columns that they span, and what is highlighted."""

    rows: range
    columns: range
    shapes: frozenset[Shape]
    marks: frozenset[Cell]
    new: frozenset[Shape] = frozenset()
    """The shapes that the latest move has added."""
    crossed_out: frozenset[Shape] = frozenset()
    """The shapes that the latest move has ruled out. They are not among `shapes`."""
    board: tuple[range, range] | None = None
    """The rows and columns of a `board` shape. What lies outside it is a margin, and is not ruled."""
    premises: frozenset[Shape] = frozenset()
    """The shapes of the moves that a hint rests on, whether those were made or ruled out."""

    @property
    def ruled(self) -> tuple[range, range]:
        """The rows and columns that are cells."""
        return self.board or (self.rows, self.columns)

    @property
    def has_corners(self) -> bool:
        """Whether lines run between the cells' corners, as in Slitherlink. The corners are then what is numbered."""
        return ("corners", ()) in self.shapes

    def texts(self) -> dict[Cell, list[Shape]]:
        """Group by cell the labels and circles that have a text in its middle. A repeated text is kept once."""
        found: dict[Cell, list[Shape]] = {}
        for name in ("label", "circle"):
            for args in (args for args in self.of(name) if len(args) == 3):
                in_cell = found.setdefault(args[:2], [])
                if all(other[2] != args[2] for _, other in in_cell):
                    in_cell.append((name, args))
        return found

    def corner_texts(self) -> dict[Cell, dict[str, str]]:
        """Return the small texts in the corners of each cell."""
        found: dict[Cell, dict[str, str]] = {}
        for row, column, text, corner in (args for args in self.of("label") if len(args) == 4):
            its = found.setdefault((row, column), {})
            its[corner] = "/".join(filter(None, [its.get(corner), unquote(text)]))
        return found

    def crosses(self) -> list[tuple[float, float]]:
        """List the middle of each ruled-out cell or edge."""
        edge = "wall" if self.has_corners else "line"
        return [middle_of((edge if len(args) == 4 else "cross", args)) for args in self.of("cross")]

    @property
    def is_numbered(self) -> bool:
        """Whether rows and columns are drawn with their numbers, as they are when words refer to the scene."""
        return bool(self.marks or self.new or self.crossed_out)

    def of(self, name: str) -> list[tuple[Any, ...]]:
        """Return the arguments of the shapes with this name, in a fixed order."""
        found = [args for kind, args in self.shapes if kind == name]
        if name in (*_SEGMENTS, "dot", "fill", "cross"):
            return sorted(found)
        return sorted(found, key=lambda args: (args[:2], str(args)))  # Further arguments may mix numbers and texts.

    def paths(self) -> list[tuple[list[tuple[Any, ...]], bool]]:
        """Return the connected runs of `path` shapes, each with whether it is a closed loop."""
        segments = self.of("path")
        groups = _components([], [(args[:2], args[2:]) for args in segments])
        group_of = {cell: number for number, group in enumerate(groups) for cell in group}
        runs: list[list[tuple[Any, ...]]] = [[] for _ in groups]
        for args in segments:
            runs[group_of[args[:2]]].append(args)
        return [(run, len(run) == len(group)) for run, group in zip(runs, groups, strict=True)]

    def blocks(self) -> list[set[Cell]]:
        """Return the cells of each block: neighbours with the same key belong together."""
        pieces = dict.fromkeys(self.of("block"))
        steps = (((r, c, key), other) for r, c, key in pieces for other in ((r + 1, c, key), (r, c + 1, key)))
        return [{each[:2] for each in group} for group in _components(pieces, (s for s in steps if s[1] in pieces))]


def shapes_of(program: Program, solution: Atoms) -> frozenset[Shape]:
    """Derive the shapes that `%@ draw` gives a solution. There are none if the board is too large."""
    rules = program.declarations.draw
    try:
        shapes: Any = derived_terms(program, rules, solution, DRAW) if rules else ()
    except Declined:
        return frozenset()
    for name, args in shapes:
        if problem := _fault_of(name, args):
            rule = next((rule for rule in rules if rule.code.startswith(f"{DRAW}({name}")), rules[0])
            raise rule.error(f"cannot draw {excerpt(atom(name, args))}", problem)
    if len({is_of_a_graph(shape) for shape in shapes}) > 1:
        raise rules[0].error("cannot draw a graph and a board in one picture", "give nodes their places with at(N,X,Y)")
    return frozenset(shapes)


def is_of_a_graph(shape: Shape) -> bool:
    return f"{shape[0]}/{len(shape[1])}" in GRAPH_SHAPES


def _fault_of(name: str, args: tuple[Any, ...]) -> str | None:
    if f"{name}/{len(args)}" not in SHAPES:
        return f"the shapes are {', '.join(SHAPES)}"
    if not all(isinstance(number, int) for number in _coordinates(name, args)):
        return "rows, columns and places are numbers"
    if name == "margin" and args[0] not in SIDES:
        return f"a side is one of {', '.join(SIDES)}"
    if name == "label" and args[3:] and args[3] not in CORNERS:
        return f"a corner is one of {', '.join(CORNERS)}"
    return None


def _coordinates(name: str, args: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return the arguments of a shape that say where it is."""
    if name == "margin":
        return args[1:2]
    if name == "at":
        return args[1:3]
    if is_of_a_graph((name, args)):
        return ()
    return args if name in (*_SEGMENTS, "cross") else args[:2]


def scene_from(shapes: frozenset[Shape], marks: Collection[Cell] = ()) -> Scene | None:
    """Lay shapes out on a board. Return None if there are none, or the board is too large."""
    if not shapes:
        return None
    sizes = [args for name, args in shapes if name == "board"]
    board = (range(1, max(sizes)[0] + 1), range(1, max(size[1] for size in sizes) + 1)) if sizes else None
    if any(name in ("margin", "region") for name, _ in shapes):
        board = board or _extent(shapes)
        shapes = frozenset(plain for shape in shapes for plain in _as_basic_shapes(shape, shapes, board))
    height, width = _extent(shapes)
    if len(height) * len(width) > MAX_AREA:
        return None
    if board and any(name != "label" and not _is_within(board, name, args) for name, args in shapes):
        board = None
    return Scene(height, width, shapes, frozenset((r, c) for r, c in marks if r in height and c in width), board=board)


def _is_within(board: tuple[range, range], name: str, args: tuple[Any, ...]) -> bool:
    return name in ("wall", "cross") or not args or (args[0] in board[0] and args[1] in board[1])


def _extent(shapes: frozenset[Shape]) -> tuple[range, range]:
    rows, columns = [1], [1]
    for name, args in shapes:
        numbers = () if name == "margin" else _coordinates(name, args)
        # A wall runs between corners, and the corner (R,C) is at the top left of the cell (R,C).
        by_corners = name == "wall" or (name == "cross" and len(args) == 4 and ("corners", ()) in shapes)
        for axis, values in ((rows, numbers[0:4:2]), (columns, numbers[1:4:2])):
            axis += [max(value - 1, 1) if by_corners and value > 0 else value for value in values]
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _as_basic_shapes(shape: Shape, shapes: frozenset[Shape], board: tuple[range, range]) -> list[Shape]:
    """Turn a margin into a label outside the board, and a cell of a region into the walls that it has."""
    name, args = shape
    if name == "margin":
        side, at, text = args
        places = {"top": (0, at), "bottom": (board[0].stop, at), "left": (at, 0), "right": (at, board[1].stop)}
        return [("label", (*places[side], text))]
    if name != "region":
        return [shape]
    r, c, key = args
    sides = {
        (r - 1, c): (r, c, r, c + 1),
        (r + 1, c): (r + 1, c, r + 1, c + 1),
        (r, c - 1): (r, c, r + 1, c),
        (r, c + 1): (r, c + 1, r + 1, c + 1),
    }
    return [("wall", wall) for beside, wall in sides.items() if ("region", (*beside, key)) not in shapes]


def scene_of(program: Program, solution: Atoms, overlay: Overlay) -> Scene | None:
    """Derive the scene of a solution on a board, with the overlay of a person's moves and marks."""
    atom_of_latest = {overlay.latest[0]} if overlay.latest else set()
    shapes = shapes_of(program, solution - atom_of_latest)
    before = scene_from(shapes, overlay.marks)

    def added_by(atoms: Iterable[str]) -> tuple[Scene | None, frozenset[Shape]]:
        after = scene_from(shapes_of(program, solution.union(atoms)), overlay.marks)
        added = (after.shapes if after else frozenset()) - (before.shapes if before else frozenset())
        return after, frozenset(shape for shape in added if shape[1] and shape[0] != "board")

    scene = before
    if overlay.latest:
        after, added = added_by(atom_of_latest)
        if after and overlay.latest[1]:
            scene = after._replace(new=added)
        elif after:
            scene = after._replace(shapes=before.shapes if before else frozenset(), crossed_out=added)
    if scene and overlay.crossed:
        taken = {_coordinates(name, args)[:4] for name, args in scene.shapes if name in (*_SEGMENTS, "dot", "label")}
        places = {_coordinates(name, args)[:4] for name, args in added_by(overlay.crossed)[1]} - taken
        scene = scene._replace(shapes=scene.shapes | {("cross", place) for place in places})
    if scene and overlay.premises:
        without = shapes_of(program, solution.difference(overlay.premises))
        scene = scene._replace(premises=shapes_of(program, solution.union(overlay.premises)) - without)
    return scene


def middle_of(shape: Shape) -> tuple[float, float]:
    """Return the middle of a shape, as a row and a column."""
    name, args = shape
    if name not in _SEGMENTS:
        return args[0], args[1]
    shift = 0.5 if name == "wall" else 0
    return (args[0] + args[2]) / 2 - shift, (args[1] + args[3]) / 2 - shift


def _components(cells: Iterable[Any], pairs: Iterable[tuple[Any, Any]]) -> list[set[Cell]]:
    """Return the connected components of the graph that has the cells as nodes, and the pairs as edges."""
    neighbours: dict[Any, list[Any]] = {cell: [] for cell in cells}
    for one, other in pairs:
        neighbours.setdefault(one, []).append(other)
        neighbours.setdefault(other, []).append(one)
    groups = []
    for start in list(neighbours):
        if start not in neighbours:  # An earlier component has taken it.
            continue
        group, stack = set(), [start]
        while stack:
            group.add(cell := stack.pop())
            stack += neighbours.pop(cell, ())
        groups.append(group)
    return groups
