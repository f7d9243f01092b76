"""A cactus plot: how many instances each program solves within a given time."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from math import ceil, floor, log10

from pysolve.errors import excerpt

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1f2430")
"""Okabe and Ito's palette, which readers with any colour vision can tell apart."""
_DASHES = ("none", "7 4", "2 4")
_LEFT, _TOP, _WIDTH, _HEIGHT, _BELOW = 70, 44, 460, 300, 50
_LEGEND_ROW, _LETTER = 20, 7.5


def cactus(title: str, curves: Mapping[str, Sequence[float]]) -> str:
    """Draw a cactus plot as SVG. Each curve has the seconds of the runs that finished."""
    times = [max(seconds, 1e-3) for curve in curves.values() for seconds in curve] or [1.0]
    low = floor(log10(min(times)))
    decades = max(ceil(log10(max(times))) - low, 1)
    most = max([1, *map(len, curves.values())])
    names = [f"{excerpt(name, 60)} ({len(curve)})" for name, curve in curves.items()]
    width = _LEFT + _WIDTH + 70 + ceil(_LETTER * max(map(len, names), default=0))
    height = _TOP + max(_HEIGHT + _BELOW, _LEGEND_ROW * len(names))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
        ' font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1f2430">',
        f"<title>{escape(excerpt(title, 200))}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        f'<text x="{_LEFT}" y="26" font-size="15" font-weight="bold">{escape(excerpt(title, 80))}</text>',
        *_axes(low, decades, most),
    ]
    for number, (name, curve) in enumerate(zip(names, curves.values(), strict=True)):
        colour, dashes = _COLOURS[number % len(_COLOURS)], _DASHES[number // len(_COLOURS) % len(_DASHES)]
        style = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        heights = ((log10(max(seconds, 1e-3)) - low) / decades for seconds in sorted(curve))
        points = [(_x(solved / most), _y(share)) for solved, share in enumerate(heights, 1)]
        line = " ".join(f"{x},{y}" for x, y in points)
        parts.append(f'<polyline {style} points="{line}"/>')
        if most <= 100:
            parts += [f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in points]
        left, y = _LEFT + _WIDTH + 20, _TOP + 8 + _LEGEND_ROW * number
        parts += [f'<path {style} d="M{left} {y}h24"/>', f'<text x="{left + 32}" y="{y + 4}">{escape(name)}</text>']
    return "\n".join([*parts, "</svg>", ""])


def _x(share: float) -> float:
    return round(_LEFT + _WIDTH * share, 1)


def _y(share: float) -> float:
    return round(_TOP + _HEIGHT * (1 - share), 1)


def _axes(low: int, decades: int, most: int) -> Iterator[str]:
    for decade in range(decades + 1):
        y = _y(decade / decades)
        yield f'<path d="M{_LEFT} {y}h{_WIDTH}" stroke="#dde1e7"/>'
        yield f'<text x="{_LEFT - 8}" y="{y + 4}" text-anchor="end">{10.0 ** (low + decade):g} s</text>'
    step = next(each * 10**power for power in range(12) for each in (1, 2, 5) if each * 10**power * 8 >= most)
    for solved in range(0, most + 1, step):
        x = _x(solved / most)
        yield f'<path d="M{x} {_TOP}v{_HEIGHT}" stroke="#dde1e7"/>'
        yield f'<text x="{x}" y="{_TOP + _HEIGHT + 18}" text-anchor="middle">{solved}</text>'
    yield f'<text x="{_x(0.5)}" y="{_TOP + _HEIGHT + 38}" text-anchor="middle">instances solved</text>'
