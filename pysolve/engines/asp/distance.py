"""Search for a solution that is near to another, or far from others. Once it has a solution, its work is bounded."""

from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from math import ceil, inf
from typing import Any

from pysolve.engines.asp.lns import LargeNeighbourhoodSearch
from pysolve.events import Cost, Improved
from pysolve.ground.clasp import Clasp, models_of
from pysolve.ground.extension import Extension
from pysolve.ground.grounding import Grounding
from pysolve.runtime.clock import Clock
from pysolve.syntax.atoms import Atoms

_CONFLICTS = 10_000
"""The budget of conflicts for a search that tries to be exact."""
_MOVES, _MOVES_WITHOUT_GAIN = 150, 25
_NEVER = 2**31
"""A cost above that of any distance."""


def nearest(grounding: Grounding, wanted: Atoms) -> Atoms | None:
    """Find a solution that differs from these atoms as little as it can. None if there is no solution at all."""
    extension = Extension(grounding)
    extension.minimise_distance(wanted)
    clasp = _clasp_with(extension)
    clasp.tune(["--opt-heuristic=sign"])
    search = LargeNeighbourhoodSearch(clasp, grounding, 0, Clock())
    if search.solve_by_cores(_CONFLICTS):
        return search.current and search.current.improvement().solution
    if search.current is None:
        search.seek(inf)
    return _improved(search) if search.current else None


def farthest(
    grounding: Grounding, limits: Cost, start: Atoms, others: Sequence[Atoms], seed: int, effort: float
) -> Atoms:
    """Move a solution away from some others, and keep its cost within the limits. A full `effort` is 1."""
    extension = Extension(grounding)
    extension.keep_within(limits)
    extension.maximise_distance(others)
    search = LargeNeighbourhoodSearch(_clasp_with(extension), grounding, seed, Clock())
    search.adopt(Improved(start, (_NEVER,)))
    return _improved(search, effort) if search.current else start


def all_within(grounding: Grounding, limits: Cost, most: int) -> list[Atoms] | None:
    """List every solution whose cost is within the limits. None if there are more, or if that takes long to learn."""
    extension = Extension(grounding)
    extension.keep_within(limits)
    clasp = _clasp_with(extension, lists=True)
    clasp.project_on_shown()
    settings: Any = clasp.control.configuration.solve
    settings.opt_mode, settings.solve_limit = "ignore", str(_CONFLICTS)
    with closing(models_of(clasp.control)) as models:
        solutions = list(map(clasp.solution, islice(models, most + 1)))
    return solutions if len(solutions) <= most and clasp.control.statistics["summary"]["exhausted"] else None


def _clasp_with(extension: Extension, *, lists: bool = False) -> Clasp:
    clasp = Grounding(extension.program()).clasp(["--eq=0"], lists=lists)  # See engine asp on that option.
    clasp.reset()
    return clasp


def _improved(search: LargeNeighbourhoodSearch, effort: float = 1) -> Atoms:
    for _ in range(ceil(effort * _MOVES)):
        if search.is_exhausted or search.stalled >= _MOVES_WITHOUT_GAIN:
            break
        search.move()
    assert search.current is not None
    return search.current.improvement().solution
