"""Akari: the formats of other programs. All else is in `encodings/akari.lp`."""

from pysolve.puzzles.extras import Puzzle, lazy
from pysolve.puzzles.registry import bundled

PUZZLE = Puzzle(bundled("akari"), formats=lazy(f"{__name__}.formats", "formats"))
