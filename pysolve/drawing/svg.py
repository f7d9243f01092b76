"""Scenes on a board, as SVG."""

from cmath import rect
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import hypot, tau

from pysolve.drawing.panels import DIFFERENT, INK, PAD, SOLVED, Panel, hue, label, side_by_side
from pysolve.drawing.scene import Cell, Scene, Shape, middle_of
from pysolve.syntax.atoms import unquote

CELL = 40
"""The side of a cell in the picture's own units. The centre of cell (R,C) is at (40 C, 40 R)."""
_HALF = CELL // 2
_FAINT, _RULED, _NUMBERS = "#dde1e7", "#b9c0cb", "#6b7380"
_MARKED, _MARKED_LINE = "#e5484d", "#f7c8ca"


def render(scenes: Sequence[Scene], given: frozenset[Shape], title: str) -> str:
    """Draw the scenes side by side, and highlight the shapes in which they differ.

    `given` holds the shapes of the bare board. The others are drawn in the solution's colour.
    """
    shared = frozenset.intersection(*(scene.shapes for scene in scenes))
    panels = [
        Panel(
            scene.columns.start * CELL - _HALF,
            scene.rows.start * CELL - _HALF,
            len(scene.columns) * CELL,
            len(scene.rows) * CELL,
            list(_panel(scene, given, (scene.shapes - shared) | scene.new)),
        )
        for scene in scenes
    ]
    return side_by_side(panels, title)


def _panel(scene: Scene, given: frozenset[Shape], different: frozenset[Shape]) -> Iterator[str]:
    """Yield one scene's elements, from the back to the front."""
    yield from _background(scene)
    if scene.is_numbered:
        yield from _axis_numbers(scene)
    yield _squares(scene.of("fill"), "#3b4252")
    yield from _blocks(scene, {args[:2] for name, args in different if name == "block"})
    yield from _highlights(scene._replace(shapes=different))
    yield _squares(sorted(scene.marks), _MARKED, ' fill-opacity="0.3"')
    yield _strokes(_segments(scene._replace(shapes=scene.premises)), _MARKED_LINE, 14)
    yield from _lines(scene, given)
    yield from _signs(scene, given)
    yield from _texts(scene, given)


def _ink(shape: Shape, given: frozenset[Shape]) -> str:
    return INK if shape in given else SOLVED


def _lines(scene: Scene, given: frozenset[Shape]) -> Iterator[str]:
    filled = set(scene.of("fill"))
    for r, c in scene.of("diagonal"):
        top, left, bottom, right = r - 0.5, c - 0.5, r + 0.5, c + 0.5
        diagonal = top, left, bottom, right
        if (r, c) in filled:  # The fill hides the grid, so two sides are ruled again.
            yield _strokes([diagonal, (top, left, top, right), (top, left, bottom, left)], _RULED, 1)
        else:
            yield _strokes([diagonal], INK, 1)
    for args in scene.of("wall"):
        shape = "wall", args
        yield _strokes([[value - 0.5 for value in args]], _ink(shape, given), 3 if shape in given else 4.5)
    for args in scene.of("line"):
        yield _strokes(_parallel_lines(*args), _ink(("line", args), given), 2.6)


def _signs(scene: Scene, given: frozenset[Shape]) -> Iterator[str]:
    """Yield the paths, dots, circles and crosses."""
    colours: dict[tuple[int, ...], str] = {}
    for number, (run, closed) in enumerate(scene.paths()):
        colour = hue(number, 0.62 if closed else 0.42, 0.45 if closed else 0.75)
        colours |= {cell: colour for args in run for cell in (args[:2], args[2:])}
        yield _strokes(run, colour, 18 if closed else 22)
        if closed:  # A loop is hollow.
            yield _strokes(run, "white", 10)
    for row, column, _ in scene.of("circle"):
        marked = (row, column) in scene.marks
        yield _circle(row, column, 15, "#ffdcdc" if marked else "white", _MARKED if marked else INK)
    for row, column in scene.of("dot"):
        if (row, column) in colours:  # A dot on a path is a ring in the path's colour.
            yield _circle(row, column, 15, colours[row, column])
            yield _circle(row, column, 6, "white")
        else:
            yield _circle(row, column, 11, _ink(("dot", (row, column)), given))
    for row, column in scene.crosses():
        yield _cross(row, column, 0.11, _NUMBERS, 2)
    for row, column in map(middle_of, sorted(scene.crossed_out, key=str)):
        yield _circle(row, column, 12, DIFFERENT)
        yield _cross(row, column, 0.14, SOLVED, 2.6)


def _texts(scene: Scene, given: frozenset[Shape]) -> Iterator[str]:
    circled = {args[:2] for args in scene.of("circle")}
    dark = (set(scene.of("fill")) - circled) | set(scene.of("dot"))
    for (row, column), shapes in scene.texts().items():
        text = "/".join(unquote(args[2]) for _, args in shapes)
        colour = "white" if (row, column) in dark else _ink(shapes[-1], given)
        size = min(19, 52 // max(len(text), 1) + 1)
        yield _star(row, column, colour) if text == "★" else label(column * CELL, row * CELL, text, colour, size)
    for (row, column), texts in scene.corner_texts().items():
        for corner, text in texts.items():
            x, y = column * CELL + (9 if "e" in corner else -9), row * CELL + (10 if "s" in corner else -10)
            yield label(x, y, text, "white" if (row, column) in dark else INK, min(13, 30 // max(len(text), 1) + 1))


def _background(scene: Scene) -> Iterator[str]:
    rows, columns = scene.ruled
    top, bottom, left, right = (edge - 0.5 for axis in (rows, columns) for edge in (axis.start, axis.stop))
    if ("grid", ()) in scene.shapes:
        across = [(top + step, left, top + step, right) for step in range(len(rows) + 1)]
        down = [(top, left + step, bottom, left + step) for step in range(len(columns) + 1)]
        yield _strokes(across + down, _RULED, 1)
    elif ("guides", ()) in scene.shapes:
        across = [(row, left + 0.5, row, right - 0.5) for row in rows]
        down = [(top + 0.5, column, bottom - 0.5, column) for column in columns]
        yield _strokes(across + down, _FAINT, 1)
    elif not scene.has_corners:
        corners = [(top, left), (top, right), (bottom, right), (bottom, left), (top, left)]
        yield _strokes([(*one, *other) for one, other in pairwise(corners)], _FAINT, 1.2)
    if scene.has_corners:
        points = product(range(len(rows) + 1), range(len(columns) + 1))
        yield _strokes([(top + y, left + x) * 2 for y, x in points], INK, 5)


def _axis_numbers(scene: Scene) -> Iterator[str]:
    top, left = (axis.start * CELL - _HALF - PAD // 2 - 2 for axis in (scene.rows, scene.columns))
    rows, columns = (range(axis.start, axis.stop + scene.has_corners) for axis in scene.ruled)
    shift = _HALF * scene.has_corners
    yield from (label(left, row * CELL - shift, str(row), _NUMBERS, 12) for row in rows)
    yield from (label(column * CELL - shift, top, str(column), _NUMBERS, 12) for column in columns)


def _cross(row: float, column: float, arm: float, colour: str, width: float) -> str:
    return _strokes([(row - arm, column - each, row + arm, column + each) for each in (arm, -arm)], colour, width)


def _star(row: int, column: int, colour: str) -> str:
    """Draw a star as a shape, since many fonts lack the character."""
    corners = (rect(6 if step % 2 else 14, tau * (step / 10 - 0.25)) for step in range(10))
    points = " ".join(f"{column * CELL + at.real:.1f},{row * CELL + 1 + at.imag:.1f}" for at in corners)
    return f'<polygon points="{points}" fill="{colour}"/>'


def _blocks(scene: Scene, different: set[Cell]) -> Iterator[str]:
    for number, block in enumerate(scene.blocks()):
        if block & different:
            colour = DIFFERENT
        elif different:
            colour = "#d5deea"
        else:
            colour = hue(number, 0.82, 0.5)
        rows, columns = (sorted(set(axis)) for axis in zip(*block, strict=True))
        if len(block) == len(rows) * len(columns):
            yield (
                f'<rect x="{columns[0] * CELL - _HALF + 2}" y="{rows[0] * CELL - _HALF + 2}" rx="4"'
                f' width="{len(columns) * CELL - 4}" height="{len(rows) * CELL - 4}"'
                f' fill="{colour}" fill-opacity="0.85" stroke="{INK}" stroke-width="1.5"/>'
            )
            continue
        yield _squares(sorted(block), colour)
        sides = [
            (r + (dr - dc) / 2, c + (dc - dr) / 2, r + (dr + dc) / 2, c + (dc + dr) / 2)
            for r, c in sorted(block)
            for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))
            if (r + dr, c + dc) not in block
        ]
        yield _strokes(sides, INK, 2)


def _highlights(scene: Scene) -> Iterator[str]:
    cells = [args[:2] * 2 for name in ("label", "circle", "dot", "fill") for args in scene.of(name)]
    yield _strokes(cells + scene.of("path"), DIFFERENT, 34)
    yield _strokes(_segments(scene), DIFFERENT, 20)


def _segments(scene: Scene) -> list[Sequence[float]]:
    """List the ends of the walls and lines."""
    walls = [[value - 0.5 for value in args] for args in scene.of("wall")]
    return [*walls, *(args[:4] for args in scene.of("line"))]


def _parallel_lines(r1: int, c1: int, r2: int, c2: int, count: int = 1) -> Iterator[Sequence[float]]:
    length, count = hypot(r2 - r1, c2 - c1) or 1, min(count, 9)
    for strand in range(count):
        offset = (strand - (count - 1) / 2) * min(0.19, 0.6 / count) / length
        down, right = (c2 - c1) * offset, (r1 - r2) * offset
        yield r1 + down, c1 + right, r2 + down, c2 + right


def _strokes(segments: Iterable[Sequence[float]], colour: str, width: float) -> str:
    data = "".join(f"M{c1 * CELL:g} {r1 * CELL:g}L{c2 * CELL:g} {r2 * CELL:g}" for r1, c1, r2, c2 in segments)
    return data and f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _squares(cells: Iterable[Sequence[int]], colour: str, more: str = "") -> str:
    data = "".join(f"M{c * CELL - _HALF} {r * CELL - _HALF}h{CELL}v{CELL}h-{CELL}z" for r, c in cells)
    return data and f'<path d="{data}" fill="{colour}"{more}/>'


def _circle(row: float, column: float, radius: int, fill: str, stroke: str | None = None) -> str:
    outline = f' stroke="{stroke}" stroke-width="2"' if stroke else ""
    return f'<circle cx="{column * CELL:g}" cy="{row * CELL:g}" r="{radius}" fill="{fill}"{outline}/>'
