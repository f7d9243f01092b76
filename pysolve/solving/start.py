"""Begin a search at a solution that the user gives, or as near to it as the rules now allow."""

from collections.abc import Generator, Sequence

from pysolve.engines.asp import clasp_for
from pysolve.engines.asp.distance import nearest
from pysolve.errors import Declined
from pysolve.events import Event, Goal, Improved, Measured, Remark
from pysolve.ground.grounding import Grounding
from pysolve.ground.judge import Judge
from pysolve.inputs.solutions import Move
from pysolve.syntax.atoms import Atoms, in_order

_QUOTED = 4


def starting_point(grounding: Grounding, goal: Goal, moves: Sequence[Move]) -> Generator[Event, None, Improved | None]:
    """Return the solution to begin at, with its cost. None if the program has no solution."""
    grounding.program.refuse_steps()
    given = frozenset(move.atom for move in moves if move.holds)
    try:
        clasp_for(grounding, goal)  # Grounding comes first, so that the search can share it.
        yield Measured({"ground_seconds": round(grounding.seconds, 4)})
        judge = Judge(grounding.aspif(), optimises=True)
        with_facts = given | grounding.outputs().facts
        solution: Atoms | None = with_facts
        if (cost := judge.low_cost_of(with_facts)) is None:
            solution = nearest(grounding, given)
            yield Remark(_moved(with_facts, solution), warning=True)
            cost = None if solution is None else judge.low_cost_of(solution)
    except RuntimeError:
        raise Declined("--start needs clasp, and the weights add up to more than its 32 bits") from None
    return None if solution is None or cost is None else Improved(solution, cost, by="the start")


def _moved(given: Atoms, solution: Atoms | None) -> str:
    if solution is None:
        return "the start is no solution, and there is none"
    changes = [
        f"{word} {_some(atoms)}" for word, atoms in (("drops", given - solution), ("adds", solution - given)) if atoms
    ]
    return f"the start is no solution, so the search begins at a near one, which {' and '.join(changes)}"


def _some(atoms: Atoms) -> str:
    more = f" and {len(atoms) - _QUOTED:,} more" if len(atoms) > _QUOTED else ""
    return " ".join(in_order(atoms)[:_QUOTED]) + more
