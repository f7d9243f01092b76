"""What holds in every solution, and the easiest next step."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.reasoning.account import Accounted
from pysolve.reasoning.backbone import SolutionSpace, book_and_solutions
from pysolve.reasoning.deduction import Deducer
from pysolve.reasoning.mistakes import Mistake, first_mistake
from pysolve.reasoning.reasons import Reason
from pysolve.reasoning.rulebook import Rulebook
from pysolve.reasoning.walk import Step, Walk
from pysolve.syntax.values import Solution


class _HintFields(NamedTuple):
    solvable: bool
    always: Solution = Solution()
    """The atoms of every solution."""
    never: Solution = Solution()
    """The atoms that the rules could show, and no solution has."""
    step: str | None = None
    """An atom, or `not ATOM`, that the moves so far force."""
    reasons: tuple[Reason, ...] = ()
    """The rule instances that force the step, given the moves."""
    mistake: Mistake | None = None
    finished: bool = False
    """Whether the moves are a whole solution."""
    words: str | None = None
    """The step as a sentence."""
    steps: tuple[Step, ...] = ()
    """The step, and on a walk all that follow it."""
    arrives: bool = False
    """Whether the moves and `steps` together are a whole solution."""
    made: tuple[Move, ...] = ()
    """The moves, with the givens and the steps that they amount to."""


class Hint(_HintFields, Accounted):
    """What `hint` finds. Under an objective, only optimal solutions count."""


def hint(instance: Instance, moves: Sequence[Move], *, walk: bool = False) -> Hint:
    """Find the easiest step after these moves, or their first mistake. With `walk`, find all further steps too."""
    book, solutions = book_and_solutions(instance, moves)
    if not solutions.exist:
        return Hint(False)
    shown, legal_moves = book.formula.shown, book.legal_moves
    certain = solutions.settled(legal_moves.literals.values())
    always, never = (Solution(atom for atom in shown if sign * shown[atom] in certain) for sign in (1, -1))
    moves = legal_moves.understood(moves)
    given = list(map(legal_moves.literal, moves))
    if not solutions.search.satisfiable(given):
        return Hint(True, always, never, mistake=_mistake(book, moves, certain), made=tuple(moves))
    deducer = Deducer(book, lambda: solutions.settled(legal_moves.literals.values(), given) if given else certain)
    walker = Walk(book, deducer, moves)
    found = Hint(True, always, never, made=tuple(walker.made))
    is_whole = _is_whole(book, solutions, found.made)
    if is_whole and (moves or solutions.is_unique(certain)):
        return found._replace(finished=True, arrives=True)
    steps = tuple(islice(walker.steps(with_notes=not walk), None if walk else 1))
    found = found._replace(steps=steps, arrives=bool(steps) and _is_whole(book, solutions, tuple(walker.made)))
    if not steps:
        return found
    return found._replace(step=str(steps[0].move), reasons=steps[0].reasons, words=steps[0].words)


def _is_whole(book: Rulebook, solutions: SolutionSpace, made: Sequence[Move]) -> bool:
    """Whether some solution has these moves, and no other step."""
    legal_moves, done = book.legal_moves, set(made)
    unmade = [move for move in legal_moves.words if move not in done and not legal_moves.is_note(move)]
    return solutions.search.satisfiable(
        [*map(legal_moves.literal, made), *(-legal_moves.literal(move) for move in unmade)]
    )


def _mistake(book: Rulebook, moves: Sequence[Move], certain: set[int]) -> Mistake | None:
    mistake = first_mistake(book, moves)
    if mistake is None:
        return None
    reasons = tuple(reason for reason in mistake.reasons if not reason.implicit) or mistake.reasons
    legal_moves, wrong = book.legal_moves, Move(mistake.move)
    implied = set()
    if wrong.atom in legal_moves.literals and wrong not in legal_moves.words:
        implied = set(book.search.solver.implied([legal_moves.literal(wrong)]) or ())
    steps = [move for move in legal_moves.words if move.holds and legal_moves.literal(move) in implied]
    if not all(legal_moves.literal(move) in certain for move in steps):
        steps = []
    return mistake._replace(reasons=reasons, right_part=tuple((move.atom, legal_moves.words[move]) for move in steps))
