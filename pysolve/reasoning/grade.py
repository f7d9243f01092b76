"""Grade how hard a board is for a person, by the deductions needed to solve it."""

from typing import NamedTuple

from pysolve.instance import Instance
from pysolve.reasoning.backbone import book_and_solutions
from pysolve.reasoning.deduction import Deducer

GRADES = {"easy": 1, "medium": 3, "hard": 8, "expert": None}
"""For each grade, the most rule instances that one deduction may take together."""

_LONG = 20
"""The number of passes at which a board gets half a point for its length."""


class Grade(NamedTuple):
    """How hard a board is for a person. Only a board with exactly one solution has a grade and a score."""

    grade: str | None
    score: float | None = None
    """`hardest`, plus a fraction that grows with `passes`."""
    hardest: int | None = None
    """The most rule instances that one deduction takes together."""
    passes: int | None = None
    """The number of passes over the board. Each makes all the easiest deductions that are open."""
    solvable: bool = True


def grade(instance: Instance, most: int | None = None) -> Grade:
    """Grade a board by its hardest deduction.

    Grading stops at the first deduction of more than `most` rule instances, so the grade may then be too low.
    """
    book, solutions = book_and_solutions(instance)
    if not solutions.exist:
        return Grade(None, solvable=False)
    certain = solutions.settled(book.legal_moves.literals.values())
    if not solutions.is_unique(certain):
        return Grade(None)
    moves = [move for move in book.legal_moves.words if not book.legal_moves.is_note(move)]
    deducer = Deducer(book, lambda: certain)
    missing = certain.intersection(map(book.legal_moves.literal, moves)).difference(deducer.givens)
    hardest, passes = 1, 0
    for deductions in deducer.passes() if missing else ():
        hardest, passes = max(hardest, *(len(each.rules) for each in deductions)), passes + 1
        missing.difference_update(each.literal for each in deductions)
        if not missing or (most and hardest > most):
            break
    name = next(name for name, limit in GRADES.items() if limit is None or hardest <= limit)
    return Grade(name, hardest + 100 * passes // (passes + _LONG) / 100, hardest, passes)
