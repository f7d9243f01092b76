"""What holds in every solution, and the easiest next step."""

from collections.abc import Sequence
from typing import NamedTuple

from pysolve.instance import Instance
from pysolve.loading.solutions import Move
from pysolve.program.atoms import Solution, in_order
from pysolve.reasoning.backbone import Solutions
from pysolve.reasoning.explain import Mistake, first_mistake, literal_of
from pysolve.reasoning.rulebook import Reason, Rulebook, within

_CANDIDATES = 400
_CONFLICTS = 100
_SHORTLIST = 5


class Hint(NamedTuple):
    """Under an objective, only optimal solutions count."""

    solvable: bool
    always: Solution = frozenset()
    """The atoms of every solution."""
    never: Solution = frozenset()
    """The atoms that the rules could show, and no solution has."""
    step: str | None = None
    """An atom, or `not ATOM`, that the moves so far force."""
    reasons: tuple[Reason, ...] = ()
    """The rule instances that force the step, given the moves."""
    mistake: Mistake | None = None
    finished: bool = False
    """The moves are a whole solution."""
    move: Move | None = None
    """The step, as data."""


def hint(instance: Instance, moves: Sequence[Move]) -> Hint:
    """With no moves, the step is the first one."""
    solutions = Solutions(instance)
    if not solutions.exist:
        return Hint(False)
    shown = solutions.formula.shown
    both_ways = [sign * literal for literal in shown.values() for sign in (1, -1)]
    certain = solutions.shared(both_ways)
    always, never = (frozenset(atom for atom in shown if sign * shown[atom] in certain) for sign in (1, -1))
    found = Hint(True, always, never)
    book = Rulebook(instance, solutions.optimum)
    made = {move.atom for move in moves if move.holds}
    given = [shown[move.atom] * (1 if move.holds else -1) for move in moves if move.atom in shown]
    if not made <= shown.keys() or not solutions.search.satisfiable(given):
        return found._replace(mistake=first_mistake(book, moves))
    if moves and solutions.search.satisfiable(given + [-shown[atom] for atom in shown if atom not in made]):
        return found._replace(finished=True)
    certain = solutions.shared(both_ways, given) if given else certain
    open_atoms = in_order(shown.keys() - {move.atom for move in moves})
    for holds, sign in ((True, 1), (False, -1)):
        forced = [Move(atom, holds) for atom in open_atoms if sign * shown[atom] in certain]
        if easiest := _easiest(book, forced, [literal_of(book, move) for move in moves]):
            return found._replace(step=str(easiest[0]), move=easiest[0], reasons=book.demands(easiest[1]))
    return found


def _easiest(book: Rulebook, forced: list[Move], given: list[int]) -> tuple[Move, list[int]] | None:
    """Rank the steps by the solver's first reason for each, and shrink only the most promising reasons."""
    solver = book.search.solver
    ranked = []
    for move in forced[:: 1 + len(forced) // _CANDIDATES]:
        quick = solver.solve([-literal_of(book, move), *given, *book.switches], _CONFLICTS) is False
        ranked.append((move, within(book.switches, solver.core()) if quick else book.switches))
    best = None
    for move, core in sorted(ranked, key=_difficulty)[:_SHORTLIST]:
        if best and (len(best[1]) == 1 or core is book.switches):
            break
        step = move, book.minimal(core, [-literal_of(book, move), *given]) or []
        best = min(best or step, step, key=_difficulty)
    return best


def _difficulty(step: tuple[Move, list[int]]) -> tuple[bool, int]:
    """A step that follows from definitions alone teaches least, so it comes last."""
    return not step[1], len(step[1])
