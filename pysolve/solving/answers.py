"""Say whether two answers to one instance differ. Engines, encodings and benchmarks are all compared by this rule."""

from typing import NamedTuple

from pysolve.events import Cost
from pysolve.syntax.atoms import decimal


class Answer(NamedTuple):
    """What a run has established. None, or no cost, means that it did not get that far."""

    solvable: bool | None
    number: int | None
    """The minimum or the count that the puzzle asks for."""
    cost: Cost


def disagreement(one: Answer, other: Answer, *, number_name: str, same_weights: bool) -> str | None:
    """Say what two answers differ on, if anything. Costs count only with `same_weights`."""
    if None not in (one.solvable, other.solvable) and one.solvable != other.solvable:
        return "whether there is a solution"
    if one.number is not None and other.number is not None and one.number != other.number:
        return f"the {number_name}: {decimal(one.number)} and {decimal(other.number)}"
    if same_weights and one.cost and other.cost and one.cost != other.cost:
        return f"the cost: {list(one.cost)} and {list(other.cost)}"
    return None
