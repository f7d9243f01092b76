"""Find the clues that a board does not need."""

from collections.abc import Iterator

from pysolve.events import Found
from pysolve.grids.clues import Clue, weaker_clues, with_clue
from pysolve.grids.legend import Legend
from pysolve.instance import Instance
from pysolve.solving.query import Query
from pysolve.solving.run import answer
from pysolve.syntax.atoms import Atoms


def needless_clues(instance: Instance) -> Iterator[Clue]:
    """Yield a weaker or empty clue for each cell where that leaves the board's one solution unique.

    Each is tested alone. Two of them together may allow a second solution.
    """
    legend, solutions = Legend(instance.program.declarations), _two_solutions(instance)
    without_extras = instance._replace(puzzle=None, why_not=instance.why_not._replace(checker="its clues are changed"))
    done: set[tuple[int, int]] = set()
    for clue in weaker_clues(legend, instance.facts) if len(solutions) == 1 else ():
        if (clue.row, clue.column) not in done:
            program = instance.program._replace(facts=with_clue(legend, instance.facts, clue))
            if _two_solutions(without_extras._replace(program=program)) == solutions:
                done.add((clue.row, clue.column))
                yield clue


def _two_solutions(instance: Instance) -> list[Atoms]:
    return [event.solution for event in answer(instance, Query("list", 2)) if isinstance(event, Found)]
