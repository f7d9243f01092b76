"""A scene as text, in box characters or in ASCII."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from pysolve.drawing.scene import CORNERS, Cell, Scene, Shape, middle_of
from pysolve.errors import printable
from pysolve.syntax.atoms import unquote

Spot = tuple[int, int]
_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8
# Indexed by the sum of the directions in which strokes leave a spot.
_SQUARE = " │─└││┌├─┘─┴┐┤┬┼"
_ROUND = " │─╰││╭├─╯─┴╮┤┬┼"
_PLAIN = " |-+||++-+-+++++"
_ASCII = str.maketrans({"═": "=", "║": "X", "█": "#", "░": ":", "●": "o", "·": ".", "★": "*"})
_PATH_COLOURS = ("32", "33", "34", "35", "36", "92", "94", "95")
_MARK, _NEW = "1;31", "1;32"


def render(scene: Scene, *, ascii: bool, colour: bool) -> str:
    """Draw the scene as text. Marked cells stand in brackets, what is new has a star, and what is ruled out an x."""
    canvas = _Canvas(scene, ascii)
    canvas.draw()
    lines = list(canvas.lines(colour))
    if scene.is_numbered:
        lines = canvas.numbered(lines)
    else:
        while lines and not lines[-1]:
            lines.pop()
        lines = lines[0 if canvas.framed else canvas.tall // 2 :]
    text = "\n".join(lines)
    return text.translate(_ASCII).encode("ascii", "replace").decode() if ascii else text


def _cell_texts(scene: Scene) -> dict[Cell, str]:
    """Join all that is written in each cell. A split cell reads `23\\7`, with its lower left part first."""
    middles, corners, split = scene.texts(), scene.corner_texts(), set(scene.of("diagonal"))
    dots, texts = set(scene.of("dot")), {}
    for cell in sorted({*middles, *corners, *split}):
        its = dict(corners.get(cell, {}))
        parts = [f"{its.pop('sw', '')}\\{its.pop('ne', '')}"] if cell in split else []
        parts += [*(its[corner] for corner in CORNERS if corner in its)]
        parts += [unquote(args[2]) for _, args in middles.get(cell, ())]
        texts[cell] = "●" * (cell in dots) + "/".join(parts)
    return texts


class _Canvas:
    """A grid of characters, `wide` by `tall` for each cell. There is room between cells unless only paths join them."""

    def __init__(self, scene: Scene, ascii: bool) -> None:
        self.scene, self.ascii = scene, ascii
        kinds = {name for name, _ in scene.shapes | scene.crossed_out}
        self.framed = bool(kinds & {"wall", "block", "corners"})
        self.labels = [(r, c, printable(text)[:12]) for (r, c), text in _cell_texts(scene).items()]
        has_edges = kinds & {"line", "circle"} or any(len(args) == 4 for args in scene.of("cross"))
        roomy = self.framed or has_edges or scene.is_numbered or (ascii and "path" in kinds)
        longest = max((len(text) for *_, text in self.labels), default=1)
        thick = any(args[4:] > (2,) for args in scene.of("line"))
        self.wide = max(8 if thick else 4 if roomy else 2, longest + (2 + longest % 2 if roomy else 1))
        self.tall = 2 if roomy else 1
        self.margin = self.wide // 2 if self.framed or scene.is_numbered else longest // 2
        self.signs: dict[Spot, str] = {}
        self.strokes: dict[Spot, int] = {}
        self.colours: dict[Spot, str] = {}

    def centre(self, row: int, column: int) -> Spot:
        y, x = row - self.scene.rows.start, column - self.scene.columns.start
        return y * self.tall + self.tall // 2, x * self.wide + self.margin

    def corner(self, row: int, column: int) -> Spot:
        y, x = self.centre(row, column)
        return y - 1, x - self.wide // 2

    def draw(self) -> None:
        self.draw_ground()
        self.draw_strokes()
        self.draw_signs()

    def draw_ground(self) -> None:
        scene = self.scene
        if ("grid", ()) in scene.shapes:
            self.signs = {self.centre(r, c): "·" for r, c in product(*scene.ruled)}
        if scene.has_corners:
            rows, columns = (range(axis.start, axis.stop + 1) for axis in scene.ruled)
            self.signs |= {self.corner(r, c): "·" for r in rows for c in columns}
        for row, column in set(scene.of("fill")).difference(scene.of("diagonal")):
            self.write(self.centre(row, column), "█" * (self.wide - 1), "90")
        for block in scene.blocks():
            self.outline(block)

    def draw_strokes(self) -> None:
        scene = self.scene
        for r1, c1, r2, c2 in scene.of("wall"):
            self.stroke(self.corner(r1, c1), self.corner(r2, c2), _SQUARE)
        for r1, c1, r2, c2, *count in scene.of("line"):
            self.line(self.centre(r1, c1), self.centre(r2, c2), count[0] if count else 1)
        for number, (run, closed) in enumerate(scene.paths()):
            colour = ("" if closed else "1;") + _PATH_COLOURS[number % len(_PATH_COLOURS)]
            for r1, c1, r2, c2 in run:
                self.stroke(self.centre(r1, c1), self.centre(r2, c2), _ROUND, colour)

    def draw_signs(self) -> None:
        scene = self.scene
        for place in scene.crosses():
            self.write(self.spot(*place), "x", "90")
        for row, column in scene.of("dot"):
            self.signs[self.centre(row, column)] = "●"
        for row, column, text in self.labels:
            self.write(self.centre(row, column), text, "1")
        lengths = {(row, column): len(text) for row, column, text in self.labels}
        for cell in scene.marks:
            self.flank(self.centre(*cell), lengths.get(cell, 1), "[]", _MARK)
        for shape in scene.new:
            if shape[0] in ("line", "path", "wall"):
                self.write(self.middle(shape), "*", _NEW)
            else:
                self.flank(self.middle(shape), lengths.get(shape[1][:2], 1), "**", _NEW)
        for shape in scene.crossed_out:
            self.write(self.middle(shape), "x", _NEW)

    def middle(self, shape: Shape) -> Spot:
        return self.spot(*middle_of(shape))

    def spot(self, row: float, column: float) -> Spot:
        y, x = self.centre(0, 0)
        return y + round(row * self.tall), x + round(column * self.wide)

    def write(self, centre: Spot, text: str, colour: str) -> None:
        for offset, sign in enumerate(text, -((len(text) - 1) // 2)):
            if centre[1] + offset >= 0:
                spot = (centre[0], centre[1] + offset)
                self.signs[spot], self.colours[spot] = sign, colour

    def flank(self, centre: Spot, length: int, signs: str, colour: str) -> None:
        y, x = centre
        self.write((y, x - (length + 1) // 2), signs[0], colour)
        self.write((y, x + length // 2 + 1), signs[1], colour)

    def stroke(self, one: Spot, other: Spot, signs: str, colour: str = "") -> None:
        (y1, x1), (y2, x2) = sorted((one, other))
        if y1 != y2 and x1 != x2:
            self.signs[(y1 + y2) // 2, (x1 + x2) // 2] = "\\" if x1 < x2 else "/"
            return
        for y in range(y1, y2 + 1):
            for x in range(x1, x2 + 1):
                ways = _UP * (y > y1) | _DOWN * (y < y2) | _LEFT * (x > x1) | _RIGHT * (x < x2)
                self.strokes[y, x] = ways = ways | self.strokes.get((y, x), 0)
                self.signs[y, x], self.colours[y, x] = (_PLAIN if self.ascii else signs)[ways], colour

    def line(self, one: Spot, other: Spot, count: int) -> None:
        (y1, x1), (y2, x2) = sorted((one, other))
        if count > 0:
            self.stroke(one, other, _SQUARE)
        if count > 1 and (y1 == y2 or x1 == x2):
            self.signs |= {(y, x): "═" if y1 == y2 else "║" for y in range(y1, y2 + 1) for x in range(x1, x2 + 1)}
        if count > 2:  # On a spot between two cells, where it cannot be taken for a label.
            self.write((y1, x1 + self.wide // 2) if y1 == y2 else (y1 + 1, x1), f"x{count}", "")

    def outline(self, block: set[Any]) -> None:
        for row, column in block:
            y, x = self.centre(row, column)
            right, below = (row, column + 1) in block, (row + 1, column) in block
            for dy in range(1 + below):
                inner = right and (not dy or (row + 1, column + 1) in block)
                for dx in range(1 - self.wide // 2, self.wide // 2 + inner):
                    self.signs[y + dy, x + dx] = "░"
            corners = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column), (row, column)]
            for side, neighbour in enumerate(
                [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]
            ):
                if neighbour not in block:
                    self.stroke(self.corner(*corners[side]), self.corner(*corners[side + 1]), _SQUARE)

    def lines(self, colour: bool) -> Iterator[str]:
        rows: list[dict[int, str]] = [{} for _ in range(len(self.scene.rows) * self.tall + 1)]
        for (y, x), sign in self.signs.items():
            code = self.colours.get((y, x)) if colour else None
            rows[y][x] = f"\x1b[{code}m{sign}\x1b[0m" if code else sign
        return ("".join(row.get(x, " ") for x in range(max(row, default=-1) + 1)) for row in rows)

    def numbered(self, lines: list[str]) -> list[str]:
        """Add the numbers of the rows and columns: those of the corners, if lines run between corners."""
        place = self.corner if self.scene.has_corners else self.centre
        rows, columns = (range(axis.start, axis.stop + self.scene.has_corners) for axis in self.scene.ruled)
        gutter = len(str(rows[-1])) + 1
        names = {place(row, 0)[0]: str(row) for row in rows}
        top = ""
        for column in columns:
            top = top.ljust(gutter + place(0, column)[1] - (len(str(column)) - 1) // 2) + str(column)
        body = [f"{names.get(y, ''):>{gutter - 1}} {line}".rstrip() for y, line in enumerate(lines)]
        return [top.rstrip(), *(body if self.framed else body[1:-1])]
