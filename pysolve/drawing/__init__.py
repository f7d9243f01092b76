"""Pictures of instances and solutions, from an encoding's `%@ draw` rules."""

from collections.abc import Sequence

from pysolve.drawing.scene import Overlay, is_of_a_graph, scene_from, scene_of, shapes_of
from pysolve.ground.program import Program
from pysolve.syntax.atoms import Atoms

_NO_OVERLAY = Overlay()
_GRAPH_RULES = ("_draw(node", "_draw(edge", "_draw(arc", "_draw(at")
"""How the `%@ draw` rules for graph shapes begin, once their heads are wrapped in `_draw`."""


def text_of(
    program: Program, solution: Atoms, overlay: Overlay = _NO_OVERLAY, *, ascii: bool = False, colour: bool = False
) -> str | None:
    """Draw the solution as text. Return None if the encoding draws nothing for it."""
    if _draws_a_graph(program, solution):
        from pysolve.drawing.graphs import graph_text

        return graph_text(shapes_of(program, _with_latest(solution, overlay)))
    from pysolve.drawing.text import render

    scene = scene_of(program, solution, overlay)
    return render(scene, ascii=ascii, colour=colour) if scene else None


def svg_of(program: Program, title: str, solutions: Sequence[Atoms], overlay: Overlay = _NO_OVERLAY) -> str | None:
    """Draw the solutions on one SVG sheet, or the bare board if there are none. Return None if nothing is drawn."""
    given = shapes_of(program, frozenset())
    if _draws_a_graph(program, solutions[0] if solutions else frozenset()):
        from pysolve.drawing.graphs import graph_svg

        return graph_svg(
            [shapes_of(program, _with_latest(each, overlay)) for each in solutions] or [given], given, title
        )
    from pysolve.drawing.svg import render

    bare = scene_from(given, overlay.marks)
    scenes = [scene_of(program, solution, overlay) or bare for solution in solutions] or [bare]
    drawn = [scene for scene in scenes if scene]
    return render(drawn, bare.shapes if bare else frozenset(), title) if drawn else None


def _draws_a_graph(program: Program, solution: Atoms) -> bool:
    has_graph_rules = any(rule.code.startswith(_GRAPH_RULES) for rule in program.declarations.draw)
    return has_graph_rules and any(map(is_of_a_graph, shapes_of(program, solution)))


def _with_latest(solution: Atoms, overlay: Overlay) -> Atoms:
    """Add the atom of the latest move to the solution, if the move says that it holds."""
    return solution | {overlay.latest[0]} if overlay.latest and overlay.latest[1] else solution
