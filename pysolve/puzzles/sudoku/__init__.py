"""Sudoku: the formats of other programs. All else is in `encodings/sudoku.lp`."""

from pysolve.puzzles.extras import Puzzle, lazy
from pysolve.puzzles.registry import bundled

PUZZLE = Puzzle(
    bundled("sudoku"),
    formats=lazy(f"{__name__}.formats", "formats"),
    claim=lazy(f"{__name__}.formats", "claim"),
    endings=(".sdk", ".sdm", ".ss"),
)
