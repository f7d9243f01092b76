"""Why an instance has no solution, or why some moves lead to none."""

from collections.abc import Sequence
from typing import NamedTuple

from pysolve.instance import Instance
from pysolve.loading.solutions import Move
from pysolve.reasoning.rulebook import Reason, Rulebook


class Explanation(NamedTuple):
    """Rule instances that cannot hold together, though they can once any one is dropped."""

    solvable: bool
    reasons: tuple[Reason, ...]
    """Empty if the instance is solvable, or if it is unsolvable with every constraint off."""


class Mistake(NamedTuple):
    """The first move after which no solution is left."""

    move: str
    earlier: tuple[str, ...]
    """The moves before it that the contradiction needs."""
    reasons: tuple[Reason, ...]


def explain(instance: Instance) -> Explanation:
    """A minimal explanation."""
    book = Rulebook(instance)
    core = book.minimal(book.switches)
    return Explanation(core is None, book.demands(core or ()))


def literal_of(book: Rulebook, move: Move) -> int:
    """The literal for a move. An atom that no rule can show is false."""
    literal = book.formula.shown.get(move.atom, -book.formula.true)
    return literal if move.holds else -literal


def first_mistake(book: Rulebook, moves: Sequence[Move]) -> Mistake | None:
    """None if some solution has all the moves, or if the instance has none whatever the moves."""
    literals = [literal_of(book, move) for move in moves]
    if book.search.satisfiable(literals + book.switches) or not book.search.satisfiable(book.switches):
        return None
    good, bad = 0, len(moves)
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if book.search.satisfiable(literals[:middle] + book.switches) else (good, middle)
    rules = book.minimal(book.switches, literals[:bad]) or []
    earlier = set(book.minimal(literals[:good], [literals[good], *rules]) or ())
    reasons = book.demands(rules)
    if moves[good].atom not in book.formula.shown:
        reasons = (impossible(moves[good]),)
    return Mistake(
        str(moves[good]), tuple(str(m) for m, lit in zip(moves, literals, strict=True) if lit in earlier), reasons
    )


def impossible(move: Move) -> Reason:
    """The reason against an atom that no rule can show."""
    return Reason(None, f"{move.atom} is not possible on this instance", impossible=move.atom)
