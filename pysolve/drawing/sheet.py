"""Several pictures on one page, each with a caption."""

import re
from collections.abc import Sequence
from html import escape
from math import ceil

from pysolve.errors import printable

_WIDTH, _HEIGHT, _MARGIN, _CAPTION, _GAP = 210, 297, 12, 7, 4
"""The size of an A4 page and its spacing, in millimetres."""
_ON_A_PAGE = 12
"""The most pictures on one page. With more, the sheet grows longer and they get no smaller."""
_OPENING = re.compile(r'<svg [^>]*?viewBox="0 0 ([0-9]+) ([0-9]+)" width="[0-9]+" height="[0-9]+"')


def sheet(title: str, pictures: Sequence[tuple[str, str]]) -> str:
    """Lay pictures out on one SVG sheet. Each is a pair of a caption and an SVG that pysolve drew."""
    sizes = [(int(match[1]), int(match[2])) for _, svg in pictures if (match := _OPENING.match(svg))]
    shape = max(height / width for width, height in sizes)
    on_a_page = min(len(pictures), _ON_A_PAGE)
    across = max(range(1, on_a_page + 1), key=lambda across: _picture_width(on_a_page, across, shape))
    wide, column = _picture_width(on_a_page, across, shape), (_WIDTH - 2 * _MARGIN) / across
    row = wide * shape + _CAPTION
    height = max(_HEIGHT, round(2 * _MARGIN + ceil(len(pictures) / across) * row))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}mm"'
        f' height="{height}mm" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
        f"<title>{escape(printable(title))}</title>",
        f'<rect width="{_WIDTH}" height="{height}" fill="white"/>',
    ]
    for number, ((caption, svg), size) in enumerate(zip(pictures, sizes, strict=True)):
        middle, top = _MARGIN + (number % across + 0.5) * column, _MARGIN + number // across * row
        place = f'x="{middle - wide / 2:.2f}" y="{top:.2f}" width="{wide:.2f}" height="{wide * shape:.2f}"'
        parts.append(_OPENING.sub(f'<svg viewBox="0 0 {size[0]} {size[1]}" {place}', svg.rstrip(), count=1))
        caption = printable(caption)
        font = min(3.2, 1.7 * column / max(len(caption), 1))
        parts.append(
            f'<text x="{middle:.2f}" y="{top + wide * shape + 3:.2f}" font-size="{font:.2f}">{escape(caption)}</text>'
        )
    return "\n".join([*parts, "</svg>", ""])


def _picture_width(pictures: int, across: int, shape: float) -> float:
    """Return the greatest width at which the pictures fit on the page. Their height is `shape` times their width."""
    row = (_HEIGHT - 2 * _MARGIN) / ceil(pictures / across) - _CAPTION
    return min((_WIDTH - 2 * _MARGIN) / across - _GAP, row / shape)
