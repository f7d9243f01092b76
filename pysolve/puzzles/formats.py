"""The formats of a puzzle: those of its extras, and those that its `%@ cell` lines give it."""

import os
import re
from collections.abc import Sequence
from functools import partial

from pysolve.declarations.encoding import read_encoding
from pysolve.grids import tables
from pysolve.grids.framed import read_framed, write_framed
from pysolve.grids.legend import Legend
from pysolve.grids.typed import is_grid, read_grid, write_grid
from pysolve.puzzles.extras import Format
from pysolve.puzzles.registry import bundled, encoding_of, extras_of


def own_formats(puzzle: str | None) -> Sequence[Format]:
    """List the formats that come with a puzzle's extras."""
    extras = extras_of(puzzle)
    return extras.formats() if extras and extras.formats else ()


def typed_formats(legend: Legend | None) -> list[Format]:
    """List the formats that a legend can read, the more distinctive first."""
    if legend is None:
        return []
    listed = Format("list", tables.is_list, partial(tables.read_list, legend))
    if legend.is_framed:
        read, write = partial(read_framed, legend), partial(write_framed, legend)
        return [listed, *(Format(name, _is_no_program, read, write) for name in ("janko", "grid"))]
    return [
        listed,
        Format("janko", tables.is_janko, partial(tables.read_janko, legend)),
        Format("grid", partial(is_grid, legend), partial(read_grid, legend), partial(write_grid, legend)),
    ]


def _is_no_program(text: str) -> bool:
    return not re.search(r"[a-z]\(|:-", text)


def legend_of(puzzle: str) -> Legend | None:
    """Return the legend of a puzzle's `%@ cell` lines, if it has any.

    If an encoding without cells has taken the puzzle's place, its boards are still read as its extras expect.
    """
    declarations = encoding_of(puzzle).declarations
    if not declarations.cells and (extras := extras_of(puzzle)):
        declarations = read_encoding(os.fspath(extras.encoding)).declarations
    return Legend(declarations) if declarations.cells else None


def bundled_legend(puzzle: str) -> Legend:
    return Legend(read_encoding(bundled(puzzle)).declarations)
