"""Pictures of instances and solutions, from an encoding's `%@ draw` rules."""

from collections.abc import Collection, Sequence

from pysolve.drawing.scene import Cell, Scene, scene_after, scene_of
from pysolve.ground.program import Program
from pysolve.syntax.atoms import Atoms

Latest = tuple[str, bool]
"""A move to be marked: its atom, and whether that holds."""


def text_of(
    program: Program,
    solution: Atoms,
    marks: Collection[Cell] = (),
    latest: Latest | None = None,
    *,
    ascii: bool = False,
    colour: bool = False,
) -> str | None:
    """Draw the solution as text, with these cells marked. Return None if the encoding draws nothing for it."""
    from pysolve.drawing.text import render

    scene = _scene(program, solution, marks, latest)
    return render(scene, ascii=ascii, colour=colour) if scene else None


def svg_of(
    program: Program,
    title: str,
    solutions: Sequence[Atoms],
    marks: Collection[Cell] = (),
    latest: Latest | None = None,
) -> str | None:
    """Draw the solutions on one SVG sheet, or the bare board if there are none. Return None if nothing is drawn."""
    from pysolve.drawing.svg import render

    bare = scene_of(program, frozenset(), marks)
    scenes = [_scene(program, solution, marks, latest) or bare for solution in solutions] or [bare]
    drawn = [scene for scene in scenes if scene]
    return render(drawn, bare.shapes if bare else frozenset(), title) if drawn else None


def _scene(program: Program, solution: Atoms, marks: Collection[Cell], latest: Latest | None) -> Scene | None:
    return scene_after(program, solution, marks, *latest) if latest else scene_of(program, solution, marks)
