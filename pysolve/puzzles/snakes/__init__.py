"""Snakes: the extras of `encodings/snakes.lp`."""

from pysolve.puzzles.extras import Puzzle, lazy
from pysolve.puzzles.registry import bundled

PUZZLE = Puzzle(
    bundled("snakes"),
    check=lazy(f"{__name__}.checker", "check"),
    dp=lazy(f"{__name__}.dp", "solve"),
    formats=lazy(f"{__name__}.formats", "formats"),
    propose=lazy(f"{__name__}.generator", "propose"),
    sample=lazy(f"{__name__}.generator", "sample"),
    fingerprint=0xE22115C3,
    claim=lazy(f"{__name__}.formats", "claim"),
)
