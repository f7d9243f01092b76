"""Find the move after which no solution is left, and say why."""

from collections.abc import Sequence
from typing import NamedTuple

from pysolve.inputs.solutions import Move
from pysolve.reasoning.chains import Link
from pysolve.reasoning.reasons import Reason
from pysolve.reasoning.rulebook import Rulebook


class Mistake(NamedTuple):
    """The first move after which no solution is left."""

    move: str
    earlier: tuple[str, ...]
    """The moves before it that the contradiction needs."""
    reasons: tuple[Reason, ...]
    right_part: tuple[tuple[str, str], ...] = ()
    """The steps that the move implies, each with its words, if all of them are right and the move says more."""
    words: str | None = None
    """The move as a sentence, if it is a step."""
    chain: tuple[Link, ...] = ()
    """Small deductions that rule the move out, if its reasons are many and those are few, or are asked for."""


def first_mistake(book: Rulebook, moves: Sequence[Move]) -> Mistake | None:
    """Find the first move after which no solution is left.

    Return None if some solution has all the moves, or if the instance has none whatever the moves.
    """
    literals = list(map(book.legal_moves.literal, moves))
    if book.search.satisfiable(literals + book.switches) or not book.search.satisfiable(book.switches):
        return None
    good, bad = 0, len(moves)
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if book.search.satisfiable(literals[:middle] + book.switches) else (good, middle)
    rules = book.minimal(book.switches, literals[:bad]) or []
    earlier = set(book.minimal(literals[:good], [literals[good], *rules]) or ())
    reasons = book.reasons_for(rules)
    if moves[good].atom not in book.legal_moves.literals:
        reasons = (impossible(book, moves[good]),)
    return Mistake(
        str(moves[good]), tuple(str(m) for m, lit in zip(moves, literals, strict=True) if lit in earlier), reasons
    )


def impossible(book: Rulebook, move: Move) -> Reason:
    """Make the reason against a move whose atom no rule can make true."""
    text = f"{move.atom} is not possible on this instance"
    meant = book.legal_moves.likely_meant(move)
    return Reason(None, f"{text}; did you mean {meant}?" if meant else text, impossible=move.atom)
