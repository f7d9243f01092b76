"""Scenes as one sheet of SVG."""

import colorsys
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import product
from math import ceil, hypot, sqrt
from typing import Any

from pysolve.drawing.scene import Cell, Scene, Shape, middle_of
from pysolve.errors import printable
from pysolve.syntax.atoms import unquote

_CELL = 40
"""The side of a cell in the picture's own units. The centre of cell (R,C) is at (40 C, 40 R)."""
_HALF = _CELL // 2
_PAD = 24
_CAPTION = 30
_MAX_PIXELS = 1400
_INK, _SOLVED, _FAINT, _DIFFERENT, _MARKED = "#1f2430", "#1d5fb8", "#dde1e7", "#ffd84d", "#e5484d"
_RULED, _NUMBERS = "#b9c0cb", "#6b7380"


def render(scenes: Sequence[Scene], given: frozenset[Shape], title: str) -> str:
    """Draw the scenes side by side. What is not `given` is the solution's, and what not all share is highlighted."""
    shared = frozenset.intersection(*(scene.shapes for scene in scenes))
    several = len(scenes) > 1
    wide = max(max(len(scene.columns) for scene in scenes) * _CELL + 2 * _PAD, 130 * several)
    tall = max(len(scene.rows) for scene in scenes) * _CELL + 2 * _PAD + _CAPTION * several
    across = (
        len(scenes)
        if len(scenes) <= 3 and wide <= 2 * tall
        else min(len(scenes), ceil(sqrt(len(scenes) * tall / wide)))
    )
    width, height = across * wide, ceil(len(scenes) / across) * tall
    zoom = min(1.0, _MAX_PIXELS / max(width, height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{ceil(width * zoom)}"'
        f' height="{ceil(height * zoom)}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle"'
        ' stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(printable(title))}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    for number, scene in enumerate(scenes):
        left, top = number % across * wide, number // across * tall
        if several:
            parts.append(_text(left + wide // 2, top + _CAPTION, f"Solution {number + 1}", _INK, 17))
        x = left + (wide - len(scene.columns) * _CELL) // 2 + _HALF - scene.columns.start * _CELL
        y = top + _PAD + _CAPTION * several + _HALF - scene.rows.start * _CELL
        parts += [
            f'<g transform="translate({x} {y})">',
            *_panel(scene, given, (scene.shapes - shared) | scene.new),
            "</g>",
        ]
    return "\n".join([*filter(None, parts), "</svg>", ""])


def _panel(scene: Scene, given: frozenset[Shape], different: frozenset[Shape]) -> Iterator[str]:
    def ink(name: str, args: tuple[Any, ...]) -> str:
        return _INK if (name, args) in given else _SOLVED

    yield from _background(scene)
    yield from _numbers(scene) if scene.is_numbered else ()
    yield _squares(scene.of("fill"), "#3b4252")
    yield from _blocks(scene, {args[:2] for name, args in different if name == "block"})
    yield from _highlights(scene._replace(shapes=different))
    yield _squares(sorted(scene.marks), _MARKED, ' fill-opacity="0.3"')
    for args in scene.of("wall"):
        yield _strokes([[value - 0.5 for value in args]], ink("wall", args), 3 if ("wall", args) in given else 4.5)
    for args in scene.of("line"):
        yield _strokes(_strands(*args), ink("line", args), 2.6)
    colours: dict[tuple[int, ...], str] = {}
    for number, (run, closed) in enumerate(scene.paths()):
        colour = _hue(number, 0.62 if closed else 0.42, 0.45 if closed else 0.75)
        colours |= {cell: colour for args in run for cell in (args[:2], args[2:])}
        yield _strokes(run, colour, 18 if closed else 22)
        yield _strokes(run, "white", 10) if closed else ""  # A loop is hollow.
    for row, column in scene.of("dot"):
        yield _circle(
            row, column, 15 if (row, column) in colours else 11, colours.get((row, column), ink("dot", (row, column)))
        )
        yield _circle(row, column, 6, "white") if (row, column) in colours else ""
    for row, column, _ in scene.of("circle"):
        marked = (row, column) in scene.marks
        yield _circle(row, column, 15, "#ffdcdc" if marked else "white", _MARKED if marked else _INK)
    filled = set(scene.of("fill"))
    for row, column in map(middle_of, sorted(scene.crossed_out, key=str)):
        yield _circle(row, column, 12, _DIFFERENT)
        yield _strokes([(row - 0.14, column - d, row + 0.14, column + d) for d in (0.14, -0.14)], _SOLVED, 2.6)
    for name in ("label", "circle"):
        for args in scene.of(name):
            text = unquote(args[2])
            colour = "white" if name == "label" and args[:2] in filled else ink(name, args)
            yield _text(args[1] * _CELL, args[0] * _CELL, text, colour, min(19, 52 // max(len(text), 1) + 1))


def _background(scene: Scene) -> Iterator[str]:
    top, bottom, left, right = (edge - 0.5 for axis in (scene.rows, scene.columns) for edge in (axis.start, axis.stop))
    if ("grid", ()) in scene.shapes:
        across = [(top + step, left, top + step, right) for step in range(len(scene.rows) + 1)]
        down = [(top, left + step, bottom, left + step) for step in range(len(scene.columns) + 1)]
        yield _strokes(across + down, _RULED, 1)
    elif ("guides", ()) in scene.shapes:
        across = [(row, left + 0.5, row, right - 0.5) for row in scene.rows]
        down = [(top + 0.5, column, bottom - 0.5, column) for column in scene.columns]
        yield _strokes(across + down, _FAINT, 1)
    elif ("corners", ()) not in scene.shapes:
        corners = [
            (top, left, top, right),
            (top, right, bottom, right),
            (bottom, left, bottom, right),
            (top, left, bottom, left),
        ]
        yield _strokes(corners, _FAINT, 1.2)
    if ("corners", ()) in scene.shapes:
        points = product(range(len(scene.rows) + 1), range(len(scene.columns) + 1))
        yield _strokes([(top + y, left + x) * 2 for y, x in points], _INK, 5)


def _numbers(scene: Scene) -> Iterator[str]:
    top, left = (axis.start * _CELL - _HALF - _PAD // 2 for axis in (scene.rows, scene.columns))
    yield from (_text(left, row * _CELL, str(row), _NUMBERS, 12) for row in scene.rows)
    yield from (_text(column * _CELL, top, str(column), _NUMBERS, 12) for column in scene.columns)


def _blocks(scene: Scene, different: set[Cell]) -> Iterator[str]:
    for number, block in enumerate(scene.blocks()):
        colour = _DIFFERENT if block & different else _hue(number, 0.82, 0.5) if not different else "#d5deea"
        rows, columns = (sorted(set(axis)) for axis in zip(*block, strict=True))
        if len(block) == len(rows) * len(columns):
            yield (
                f'<rect x="{columns[0] * _CELL - _HALF + 2}" y="{rows[0] * _CELL - _HALF + 2}" rx="4"'
                f' width="{len(columns) * _CELL - 4}" height="{len(rows) * _CELL - 4}"'
                f' fill="{colour}" stroke="{_INK}" stroke-width="1.5"/>'
            )
            continue
        yield _squares(sorted(block), colour)
        sides = [
            (r + (dr - dc) / 2, c + (dc - dr) / 2, r + (dr + dc) / 2, c + (dc + dr) / 2)
            for r, c in sorted(block)
            for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))
            if (r + dr, c + dc) not in block
        ]
        yield _strokes(sides, _INK, 2)


def _highlights(scene: Scene) -> Iterator[str]:
    cells = [args[:2] * 2 for name in ("label", "circle", "dot", "fill") for args in scene.of(name)]
    yield _strokes(cells + scene.of("path"), _DIFFERENT, 34)
    walls = [[value - 0.5 for value in args] for args in scene.of("wall")]
    yield _strokes([*walls, *(args[:4] for args in scene.of("line"))], _DIFFERENT, 20)


def _strands(r1: int, c1: int, r2: int, c2: int, count: int = 1) -> Iterator[Sequence[float]]:
    length, count = hypot(r2 - r1, c2 - c1) or 1, min(count, 9)
    for strand in range(count):
        offset = (strand - (count - 1) / 2) * min(0.19, 0.6 / count) / length
        down, right = (c2 - c1) * offset, (r1 - r2) * offset
        yield r1 + down, c1 + right, r2 + down, c2 + right


def _strokes(segments: Iterable[Sequence[float]], colour: str, width: float) -> str:
    data = "".join(f"M{c1 * _CELL:g} {r1 * _CELL:g}L{c2 * _CELL:g} {r2 * _CELL:g}" for r1, c1, r2, c2 in segments)
    return data and f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _squares(cells: Iterable[Sequence[int]], colour: str, more: str = "") -> str:
    data = "".join(f"M{c * _CELL - _HALF} {r * _CELL - _HALF}h{_CELL}v{_CELL}h-{_CELL}z" for r, c in cells)
    return data and f'<path d="{data}" fill="{colour}"{more}/>'


def _circle(row: float, column: float, radius: int, fill: str, stroke: str | None = None) -> str:
    outline = f' stroke="{stroke}" stroke-width="2"' if stroke else ""
    return f'<circle cx="{column * _CELL:g}" cy="{row * _CELL:g}" r="{radius}" fill="{fill}"{outline}/>'


def _text(x: int, y: int, text: str, colour: str, size: int) -> str:
    return f'<text x="{x}" y="{y + size * 0.36:g}" font-size="{size}" fill="{colour}">{escape(printable(text))}</text>'


def _hue(number: int, lightness: float, saturation: float) -> str:
    """Return the colour with this number in a sequence. Steps of the golden angle keep neighbours far apart."""
    channels = colorsys.hls_to_rgb((0.58 + number * 0.382) % 1, lightness, saturation)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)
