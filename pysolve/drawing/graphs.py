"""Graphs, from the shapes `node`, `at`, `edge` and `arc`: as SVG, and as a list in text."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import dist, hypot, sqrt
from textwrap import fill
from typing import NamedTuple

from pysolve.drawing.layout import Point, layout
from pysolve.drawing.panels import DIFFERENT, INK, Panel, hue, label, side_by_side
from pysolve.drawing.scene import Shape
from pysolve.errors import InputError, printable
from pysolve.syntax.atoms import Term, in_order, unquote

_RADIUS, _SPACING, _LEGEND_ROW = 15, 58, 26
_LEGEND_WIDTH = 130
_MOST_NODES = 2_000
_PLAIN = "#aab2bf"
_NAMED = {
    "red": "#e5484d",
    "green": "#30a46c",
    "blue": "#3b82f6",
    "yellow": "#f5d90a",
    "orange": "#f76b15",
    "purple": "#8e4ec6",
    "violet": "#a875e0",
    "pink": "#f49ac2",
    "brown": "#a1704c",
    "cyan": "#22c7dd",
    "magenta": "#d6409f",
    "black": "#1f2430",
    "white": "#ffffff",
    "grey": "#8b8d98",
    "gray": "#8b8d98",
    "teal": "#12a594",
    "lime": "#99d52a",
    "navy": "#1e3a8a",
    "gold": "#e2b203",
    "silver": "#c0c4cc",
}
_DARK = ("black", "navy", "purple", "brown")


class _Link(NamedTuple):
    is_arc: bool
    start: str
    end: str


class _Graph(NamedTuple):
    """The nodes and the links, each with its keys: the last argument of `node/2`, `edge/3` or `arc/3`, its colour."""

    nodes: dict[str, list[str]]
    links: dict[_Link, list[str]]
    places: dict[str, Point]


def _graph_of(shapes: frozenset[Shape]) -> _Graph:
    nodes: dict[str, list[str]] = {}
    links: dict[_Link, list[str]] = {}
    places: dict[str, Point] = {}
    for name, args in sorted(shapes, key=lambda shape: (shape[0], tuple(map(_rank, shape[1])))):
        first, *others = map(str, args)
        keys = nodes.setdefault(first, [])
        if name == "node":
            keys += others
        elif name == "at" and places.setdefault(first, args[1:]) != args[1:]:
            raise InputError(f"cannot draw the node {first} at two places")
        elif name != "at":
            nodes.setdefault(others[0], [])
            ends = (first, others[0]) if name == "arc" else in_order([first, others[0]])
            its = links.setdefault(_Link(name == "arc", *ends), [])
            its += [key for key in others[1:] if key not in its]
    return _Graph({name: nodes[name] for name in in_order(nodes)}, links, places)


def _rank(term: Term) -> tuple[bool, Term]:
    return isinstance(term, str), term


def graph_text(shapes: frozenset[Shape]) -> str:
    """List the nodes and the links of each colour key. Links without a key are listed only if there are no keys."""
    graph, paragraphs = _graph_of(shapes), []
    for key in in_order({key for keys in graph.nodes.values() for key in keys}):
        paragraphs.append(f"{unquote(key)}: " + " ".join(unquote(n) for n, keys in graph.nodes.items() if key in keys))
    for key in in_order({key for keys in graph.links.values() for key in keys}):
        paragraphs.append(f"{unquote(key)}: {_trails([link for link, keys in graph.links.items() if key in keys])}")
    linked = {end for link in graph.links for end in link[1:]}
    plain = ", ".join(filter(None, [_trails(list(graph.links)), *(unquote(n) for n in graph.nodes if n not in linked)]))
    lines = (
        fill(printable(each), 100, subsequent_indent="  ", break_on_hyphens=False) for each in paragraphs or [plain]
    )
    return "\n".join(lines)


def _trails(links: Sequence[_Link]) -> str:
    """Write links with each joined to the next where they meet, as in `1 -> 2 -> 3, 4 - 5`."""
    leaving: dict[str, dict[_Link, str]] = {}
    for link in links:
        leaving.setdefault(link.start, {})[link] = link.end
        leaving.setdefault(link.end, {}).update({} if link.is_arc else {link: link.start})
    trails = []
    for start in leaving:
        while leaving[node := start]:
            words = [unquote(start)]
            while leaving[node]:
                link = next(iter(leaving[node]))
                node = leaving[node].pop(link)
                leaving[node].pop(link, None)
                words += ["->" if link.is_arc else "-", unquote(node)]
            trails.append(" ".join(words))
    return ", ".join(trails)


def graph_svg(scenes: Sequence[frozenset[Shape]], given: frozenset[Shape], title: str) -> str | None:
    """Draw graphs side by side, with each node at one place and each key in one colour. None if they are too large."""
    whole, graphs = _graph_of(given.union(*scenes)), [_graph_of(shapes) for shapes in scenes]
    if len(whole.nodes) > _MOST_NODES:
        return None
    is_placed = whole.places.keys() == whole.nodes.keys()
    guide = whole if _graph_of(given).links else graphs[0]
    places = _spread(whole.places if is_placed else layout(whole.nodes, (link[1:] for link in guide.links)))
    keys = in_order({key for keys in (*whole.nodes.values(), *whole.links.values()) for key in keys})
    colours = {key: _NAMED.get(unquote(key).lower()) or hue(number, 0.55, 0.65) for number, key in enumerate(keys)}
    width, height = (round(max(axis)) + 2 * _RADIUS for axis in zip(*places.values(), strict=True))
    in_legend = [key for key in keys if unquote(key).lower() not in _NAMED] if len(keys) > 1 else []
    if in_legend:
        width = max(width, _LEGEND_WIDTH)
    legend, rows = _legend(in_legend, colours, width, height)
    panels = []
    for graph in graphs:
        differing = {node for node, its in graph.nodes.items() if any(g.nodes.get(node) != its for g in graphs)}
        elements = [*_links(graph, places, colours), *_nodes(graph, places, colours, differing), *legend]
        panels.append(Panel(-_RADIUS, -_RADIUS, width, height + rows * _LEGEND_ROW, elements))
    return side_by_side(panels, title)


def _spread(places: dict[str, Point]) -> dict[str, Point]:
    """Scale places so that nodes keep apart, as far as a picture of a sensible size allows."""
    left, top = (min(axis) for axis in zip(*places.values(), strict=True))
    span = max(max(x - left, y - top) for x, y in places.values()) or 1
    nearest = min((dist(*pair) for pair in combinations(places.values(), 2)), default=1)
    if not nearest:
        raise InputError("cannot draw two nodes at one place")
    side = min(max(span * _SPACING / nearest, 80 * sqrt(len(places))), 220 * sqrt(len(places)))
    return {node: ((x - left) * side / span, (y - top) * side / span) for node, (x, y) in places.items()}


def _links(graph: _Graph, places: dict[str, Point], colours: dict[str, str]) -> Iterator[str]:
    """Draw the links without a key, and then over them those with one. Each further key is a thinner line."""
    has_keys = any(graph.links.values())
    for link, keys in sorted(graph.links.items(), key=lambda item: len(item[1])):
        is_paired = link.is_arc and link._replace(start=link.end, end=link.start) in graph.links
        inks = [colours[key] for key in keys] or [_PLAIN if has_keys else INK]
        for number, ink in enumerate(inks):
            width = 3.5 * (len(keys) - number) or 1.5
            yield _link(places[link.start], places[link.end], ink, width, is_arc=link.is_arc, shift=4 * is_paired)


def _link(start: Point, end: Point, ink: str, width: float, *, is_arc: bool, shift: float) -> str:
    (x1, y1), (x2, y2) = start, end
    stroke = f'stroke="{ink}" stroke-width="{width}"'
    if start == end:
        return f'<circle cx="{x1 + _RADIUS:.1f}" cy="{y1 - _RADIUS:.1f}" r="11" fill="none" {stroke}/>'
    length = hypot(x2 - x1, y2 - y1)
    dx, dy = (x2 - x1) / length, (y2 - y1) / length

    def point(back: float, aside: float = 0) -> str:
        return f"{x2 - dx * back - dy * (aside + shift):.1f} {y2 - dy * back + dx * (aside + shift):.1f}"

    tip = _RADIUS + 1 + width
    head = f"M{point(tip + 7, 3.5)}L{point(tip)}L{point(tip + 7, -3.5)}z" if is_arc else ""
    return f'<path d="M{point(length)}L{point(tip * is_arc)}{head}" fill="{ink}" {stroke}/>'


def _nodes(graph: _Graph, places: dict[str, Point], colours: dict[str, str], differing: set[str]) -> Iterator[str]:
    """Draw the nodes, in the colour of their first key. Each further key adds a ring."""
    for node, keys in graph.nodes.items():
        x, y = map(round, places[node])
        if node in differing:
            yield f'<circle cx="{x}" cy="{y}" r="{_RADIUS + 6}" fill="{DIFFERENT}"/>'
        for number, paint in reversed(list(enumerate([colours[key] for key in keys] or ["white"]))):
            radius = _RADIUS + 4 * number
            yield f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{paint}" stroke="{INK}" stroke-width="1.5"/>'
        text, ink = unquote(node), "white" if keys and unquote(keys[0]).lower() in _DARK else INK
        yield label(x, y, text, ink, max(8, min(15, 44 // max(len(text), 1) + 1)))


def _legend(keys: Sequence[str], colours: dict[str, str], width: int, top: int) -> tuple[list[str], int]:
    """Say which colour each key has, below the graph. Returns the elements, and the number of their rows."""
    elements, x, row = [], 0, 0
    for key in keys:
        room = 8 * len(text := unquote(key))
        if x and x + room + 16 > width:
            x, row = 0, row + 1
        y = top + row * _LEGEND_ROW
        elements += [
            f'<circle cx="{x - 8}" cy="{y}" r="7" fill="{colours[key]}"/>',
            label(x + 4 + room // 2, y, text, INK, 13),
        ]
        x += room + 32
    return elements, row + bool(keys)
