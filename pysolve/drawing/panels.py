"""What all SVG pictures share: the inks, text, and a sheet with a panel for each solution."""

import colorsys
from collections.abc import Sequence
from html import escape
from math import ceil, sqrt
from typing import NamedTuple

from pysolve.errors import printable

INK, SOLVED, DIFFERENT = "#1f2430", "#1d5fb8", "#ffd84d"
PAD = 24
_CAPTION_WIDTH, _CAPTION_HEIGHT = 130, 30
_MAX_PIXELS = 1400


class Panel(NamedTuple):
    """Some elements of SVG, and the box in which they lie."""

    left: int
    top: int
    width: int
    height: int
    elements: Sequence[str]


def side_by_side(panels: Sequence[Panel], title: str) -> str:
    """Make one SVG of the panels. If there are several, they are numbered as solutions."""
    several = len(panels) > 1
    caption_width, caption_height = (_CAPTION_WIDTH, _CAPTION_HEIGHT) if several else (0, 0)
    wide = max(max(panel.width for panel in panels) + 2 * PAD, caption_width)
    tall = max(panel.height for panel in panels) + 2 * PAD + caption_height
    across = len(panels)
    if len(panels) > 3 or wide > 2 * tall:
        across = min(len(panels), ceil(sqrt(len(panels) * tall / wide)))
    width, height = across * wide, ceil(len(panels) / across) * tall
    zoom = min(1.0, _MAX_PIXELS / max(width, height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{ceil(width * zoom)}"'
        f' height="{ceil(height * zoom)}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle"'
        ' stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(printable(title))}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    for number, panel in enumerate(panels):
        left, top = number % across * wide, number // across * tall
        if several:
            parts.append(label(left + wide // 2, top + _CAPTION_HEIGHT, f"Solution {number + 1}", INK, 17))
        x, y = left + (wide - panel.width) // 2 - panel.left, top + PAD + caption_height - panel.top
        parts += [f'<g transform="translate({x} {y})">', *panel.elements, "</g>"]
    return "\n".join([*filter(None, parts), "</svg>", ""])


def label(x: int, y: int, text: str, colour: str, size: int) -> str:
    """Write a text with its middle at a point."""
    return f'<text x="{x}" y="{y + size * 0.36:g}" font-size="{size}" fill="{colour}">{escape(printable(text))}</text>'


def hue(number: int, lightness: float, saturation: float) -> str:
    """Return the colour with this number in a sequence. Steps of the golden angle keep neighbours far apart."""
    channels = colorsys.hls_to_rgb((0.58 + number * 0.382) % 1, lightness, saturation)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)
