"""The shapes that an encoding draws for one solution."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from pysolve.declarations.reading import DRAW, SHAPES
from pysolve.errors import Declined, excerpt
from pysolve.ground.declared_rules import derived_terms
from pysolve.ground.program import Program
from pysolve.syntax.atoms import Atoms, atom
from pysolve.syntax.limits import MAX_AREA

Cell = tuple[int, int]
Shape = tuple[str, tuple[Any, ...]]
_SEGMENTS = ("line", "path", "wall")


class Scene(NamedTuple):
    """Shapes on the cells of some rows and columns."""

    rows: range
    columns: range
    shapes: frozenset[Shape]
    marks: frozenset[Cell]
    new: frozenset[Shape] = frozenset()
    """The shapes that the latest move has added."""
    crossed_out: frozenset[Shape] = frozenset()
    """The shapes that the latest move has ruled out. They are not among `shapes`."""

    @property
    def is_numbered(self) -> bool:
        """Whether rows and columns are drawn with their numbers, as they are when words refer to the scene."""
        return bool(self.marks or self.new or self.crossed_out)

    def of(self, name: str) -> list[tuple[Any, ...]]:
        """Return the arguments of the shapes with this name, in a fixed order."""
        found = [args for kind, args in self.shapes if kind == name]
        return sorted(found) if name in (*_SEGMENTS, "dot", "fill") else sorted(found, key=lambda a: (a[:2], str(a)))

    def paths(self) -> list[tuple[list[tuple[Any, ...]], bool]]:
        """Return the connected runs of `path` shapes, each with whether it is a closed loop."""
        segments = self.of("path")
        groups = _connected([], [(args[:2], args[2:]) for args in segments])
        group_of = {cell: number for number, group in enumerate(groups) for cell in group}
        runs: list[list[tuple[Any, ...]]] = [[] for _ in groups]
        for args in segments:
            runs[group_of[args[:2]]].append(args)
        return [(run, len(run) == len(group)) for run, group in zip(runs, groups, strict=True)]

    def blocks(self) -> list[set[Cell]]:
        """Return the cells of each block: neighbours with the same key belong together."""
        key = {args[:2]: args[2] for args in self.of("block")}
        pairs = [((r, c), other) for r, c in key for other in ((r + 1, c), (r, c + 1)) if key.get(other) == key[r, c]]
        return _connected(key, pairs)


def scene_of(program: Program, solution: Atoms, marks: Collection[Cell] = ()) -> Scene | None:
    """Derive the shapes that `%@ draw` gives a solution. Return None if there are none, or the board is too large."""
    rules = program.declarations.draw
    try:
        shapes: Any = derived_terms(program, rules, solution, DRAW) if rules else None
    except Declined:
        return None
    if not shapes:
        return None
    rows, columns = [1], [1]
    for name, args in shapes:
        numbers = args if name in _SEGMENTS else args[:2]
        if f"{name}/{len(args)}" not in SHAPES or not all(isinstance(number, int) for number in numbers):
            rule = next((rule for rule in rules if rule.code.startswith(f"{DRAW}({name}")), rules[0])
            hint = f"the shapes are {', '.join(SHAPES)}, and rows and columns are numbers"
            raise rule.error(f"cannot draw {excerpt(atom(name, args))}", hint)
        for axis, values in ((rows, numbers[0:4:2]), (columns, numbers[1:4:2])):
            # A wall runs between corners, and the corner (R,C) is at the top left of the cell (R,C).
            axis += [max(value - 1, 1) if name == "wall" and value > 0 else value for value in values]
    height, width = (range(min(axis), max(axis) + 1) for axis in (rows, columns))
    if len(height) * len(width) > MAX_AREA:
        return None
    return Scene(height, width, frozenset(shapes), frozenset((r, c) for r, c in marks if r in height and c in width))


def scene_after(program: Program, before: Atoms, marks: Collection[Cell], text: str, holds: bool) -> Scene | None:
    """Derive the scene after a move that makes the atom with this text true, or rules it out."""
    without, with_it = (scene_of(program, atoms, marks) for atoms in (before - {text}, before | {text}))
    if with_it is None:
        return without
    added = with_it.shapes - without.shapes if without else with_it.shapes
    added = frozenset(shape for shape in added if shape[1] and shape[0] != "board")
    if holds:
        return with_it._replace(new=added)
    return with_it._replace(shapes=without.shapes if without else frozenset(), crossed_out=added)


def middle_of(shape: Shape) -> tuple[float, float]:
    """Return the middle of a shape, as a row and a column."""
    name, args = shape
    if name not in _SEGMENTS:
        return args[0], args[1]
    shift = 0.5 if name == "wall" else 0
    return (args[0] + args[2]) / 2 - shift, (args[1] + args[3]) / 2 - shift


def _connected(cells: Iterable[Cell], pairs: Iterable[tuple[Any, Any]]) -> list[set[Cell]]:
    neighbours: dict[Cell, list[Cell]] = {cell: [] for cell in cells}
    for one, other in pairs:
        neighbours.setdefault(one, []).append(other)
        neighbours.setdefault(other, []).append(one)
    groups = []
    for start in list(neighbours):
        group, stack = set(), [start] if start in neighbours else []
        while stack:
            group.add(cell := stack.pop())
            stack += neighbours.pop(cell, ())
        groups += [group] if group else []
    return groups
