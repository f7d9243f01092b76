"""Castles: the extras of `encodings/castles.lp`."""

from typing import TYPE_CHECKING, Any

from pysolve.puzzles.extras import Puzzle, lazy
from pysolve.puzzles.registry import bundled
from pysolve.syntax.atoms import Facts

if TYPE_CHECKING:
    from random import Random


def _prefer_dp(facts: Any) -> bool:
    """Whether the frontier engine would take over about a second, at a few steps for each cell and pair of heights."""
    ((width,),), ((height,),) = facts["width"], facts["height"]
    return bool(width * height * max(height * height, 50) > 300_000)


def _sample(random: "Random") -> Facts:
    variant: list[tuple[()]] = [()] if random.random() < 0.2 else []
    return {"width": [(random.randint(1, 5),)], "height": [(random.randint(1, 5),)], "height_at_most": variant}


PUZZLE = Puzzle(
    bundled("castles"),
    check=lazy(f"{__name__}.checker", "check"),
    dp=lazy(f"{__name__}.dp", "solve"),
    prefer_dp=_prefer_dp,
    sample=_sample,
    variants=("height_at_most",),
    fingerprint=0x2FB9C951,
)
