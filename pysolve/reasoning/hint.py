"""What holds in every solution, and the easiest next step."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.reasoning.account import Accounted
from pysolve.reasoning.backbone import SolutionSpace, book_and_solutions
from pysolve.reasoning.chains import Link, Premises
from pysolve.reasoning.deduction import Deducer
from pysolve.reasoning.mistakes import Mistake, first_mistake
from pysolve.reasoning.reasons import Reason
from pysolve.reasoning.rulebook import Rulebook
from pysolve.reasoning.walk import Step, Walk
from pysolve.syntax.values import Solution

FEW_REASONS = 6
"""The most reasons that a person takes in as one step."""
_SHORT = 20
"""The most reasons in a chain that counts as short."""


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

    @property
    def chain(self) -> tuple[Link, ...]:
        """The small deductions that lead to the step, or that rule out the wrong move. Empty unless it is unfolded."""
        return self.mistake.chain if self.mistake else self.steps[0].chain if self.steps else ()


def hint(instance: Instance, moves: Sequence[Move], *, walk: bool = False, unfold: bool = False) -> Hint:
    """Find the easiest step after these moves, or their first mistake.

    With `walk`, find all further steps too, and give each hard one its chain of small deductions. With `unfold`, easy
    steps get a chain as well.
    """
    book, solutions = book_and_solutions(instance, moves)
    if not solutions.exist:
        return Hint(False)
    shown, legal_moves = book.formula.shown, book.legal_moves
    certain = solutions.settled(legal_moves.literals.values())
    always, never = (Solution(atom for atom in shown if sign * shown[atom] in certain) for sign in (1, -1))
    moves = legal_moves.understood(moves)
    given = list(map(legal_moves.literal, moves))
    if not solutions.search.satisfiable(given):
        return Hint(True, always, never, mistake=_mistake(book, solutions, moves, certain, unfold), made=tuple(moves))
    deducer = Deducer(book, lambda: solutions.settled(legal_moves.literals.values(), given) if given else certain)
    walker = Walk(book, deducer, moves, 1 if unfold else 2 if walk else None)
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


def _mistake(
    book: Rulebook, solutions: SolutionSpace, moves: Sequence[Move], certain: set[int], unfold: bool
) -> Mistake | None:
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
    mistake = mistake._replace(
        reasons=reasons, right_part=tuple((each.atom, legal_moves.words[each]) for each in steps)
    )
    at = list(map(str, moves)).index(mistake.move)
    mistake = mistake._replace(words=legal_moves.words.get(moves[at]))
    if len(reasons) <= FEW_REASONS or moves[at].atom not in legal_moves.atoms:
        return mistake
    chain = _refutation(book, solutions, moves[:at], moves[at])
    return (
        mistake._replace(chain=chain)
        if unfold or sum(len(link.reasons) for link in chain if not link.is_direct) <= _SHORT
        else mistake
    )


def _refutation(book: Rulebook, solutions: SolutionSpace, before: Sequence[Move], wrong: Move) -> tuple[Link, ...]:
    """Deduce from the moves before a wrong one until that is ruled out, and return the chain that does so."""
    legal_moves = book.legal_moves
    given, target = list(map(legal_moves.literal, before)), -legal_moves.literal(wrong)
    deducer = Deducer(book, lambda: solutions.settled(legal_moves.literals.values(), given))
    known = {*deducer.givens, *deducer.learn(given)}
    for _ in deducer.passes():
        if target in deducer.log:
            break
    steps = (Move(atom, holds) for atom in legal_moves.atoms for holds in (True, False))
    return Premises(book, deducer).chain(target, [*before, *(m for m in steps if legal_moves.literal(m) in known)])
