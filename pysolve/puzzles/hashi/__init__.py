"""Hashi: the extras of `encodings/hashi.lp`."""

from pysolve.puzzles.extras import Puzzle, lazy
from pysolve.puzzles.registry import bundled

PUZZLE = Puzzle(
    bundled("hashi"),
    check=lazy(f"{__name__}.checker", "check"),
    dp=lazy(f"{__name__}.dp", "solve"),
    formats=lazy(f"{__name__}.formats", "formats"),
    propose=lazy(f"{__name__}.generator", "propose"),
    unique=True,
    sample=lazy(f"{__name__}.generator", "sample"),
    variants=("unknown", "max_bridges", "no_loops"),
    fingerprint=0x17385D91,
    claim=lazy(f"{__name__}.formats", "claim"),
    defaults={"max_bridges": [(2,)]},
)
