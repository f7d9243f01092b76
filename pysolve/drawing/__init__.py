"""Pictures of instances and solutions, from an encoding's `%@ draw` rules."""

from collections.abc import Collection, Sequence

from pysolve.drawing.scene import Cell, scene_of
from pysolve.instance import Instance
from pysolve.program.atoms import Solution


def text_of(
    instance: Instance, solution: Solution, marks: Collection[Cell] = (), *, ascii: bool = False, colour: bool = False
) -> str | None:
    """The solution as text, with these cells marked. None if the encoding draws nothing for it."""
    from pysolve.drawing.text import render

    scene = scene_of(instance, solution, marks)
    return render(scene, ascii=ascii, colour=colour) if scene else None


def svg_of(instance: Instance, solutions: Sequence[Solution], marks: Collection[Cell] = ()) -> str | None:
    """One sheet with the solutions, or with the bare board if there are none."""
    from pysolve.drawing.svg import render

    bare = scene_of(instance, frozenset(), marks)
    scenes = [scene_of(instance, solution, marks) or bare for solution in solutions] or [bare]
    drawn = [scene for scene in scenes if scene]
    title = instance.declarations.title or instance.puzzle or instance.file
    return render(drawn, bare.shapes if bare else frozenset(), title) if drawn else None
