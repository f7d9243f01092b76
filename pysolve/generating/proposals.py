"""Boards from a puzzle's own Python. It proposes them, and this accepts only what the encoding confirms."""

from collections.abc import Callable, Iterator

from pysolve.generating.revealing import Draft
from pysolve.instance import Instance
from pysolve.program.atoms import Facts, Solution
from pysolve.puzzles.extras import Proposals
from pysolve.reasoning.backbone import Solutions
from pysolve.solving.run import optimum_of
from pysolve.translate.pipeline import formula_for


def attempts(
    propose: Callable[[], Proposals], instance_of: Callable[[Facts], Instance], *, unique: bool
) -> Iterator[Draft | None]:
    """None for each that will not do.

    The proposer hears only what holds in every solution, so a seed gives the same board with any solver.
    """
    while True:
        proposals, certain, accepted = propose(), None, False
        while not accepted:
            instance = instance_of(facts := proposals.send(certain))
            accepted, certain = _is_unique(instance) if unique else (optimum_of(instance) is not None, None)
            yield Draft(facts) if accepted else None


def _is_unique(instance: Instance) -> tuple[bool, Solution | None]:
    solutions = Solutions(formula_for(instance.program)[0])
    if not solutions.exist:
        return False, None
    shown, first = solutions.formula.shown, solutions.search.solver.solution()
    certain = solutions.shared(shown.values())
    always = frozenset(atom for atom, literal in shown.items() if literal in certain)
    if always != first:
        return False, always
    others = [-literal for atom, literal in shown.items() if atom not in first]  # A solution may contain another.
    return solutions.shared(others) == set(others), always
