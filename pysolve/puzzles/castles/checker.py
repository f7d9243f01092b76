"""Verify a castle by counting its blocks row by row."""

from typing import Any

from pysolve.syntax.atoms import Atoms, by_name


def check(facts: Any, solution: Atoms) -> str | None:
    """Say what is wrong with the castle, or return None."""
    ((width,),), ((height,),) = facts["width"], facts["height"]
    columns: Any = sorted(by_name(solution).get("column", ()))
    if len(solution) != width or [place for place, _ in columns] != list(range(1, width + 1)):
        return "the columns do not have one height each"
    heights = [top for _, top in columns]
    if min(heights) < 1 or max(heights) > height:
        return f"a column is not between 1 and {height} high"
    if max(heights) < height and "height_at_most" not in facts:
        return f"no column is {height} high"
    rows = ("".join("#" if top > level else " " for top in heights) for level in range(max(heights)))
    if (blocks := sum(len(row.split()) for row in rows)) % 2:
        return f"the castle has {blocks} blocks, an odd number"
    return None
