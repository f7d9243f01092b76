"""Hold two engines' findings to each other."""

from typing import NamedTuple

from pysolve.comparing.findings import Finding
from pysolve.program.atoms import Solution, decimal

TOPICS = ("status", "optimum", "count", "solutions")


class Witness(NamedTuple):
    """A solution that only one of two engines or encodings has."""

    has: str
    lacks: str
    solution: Solution


class PairVerdict(NamedTuple):
    compared: set[str]
    """That both found some solution is not enough for any topic to count."""
    difference: str | None
    witness: Witness | None


def between_engines(one: Finding, other: Finding) -> PairVerdict:
    """For two engines that solved the same program."""
    known = {
        "optimum": bool(one.cost and other.cost),
        "count": None not in (one.total, other.total),
        "solutions": one.complete and other.complete,
    }
    compared = {topic for topic in known if known[topic] and one.state == other.state == "answered"}
    witness = _only_in(one, other) or _only_in(other, one)
    topic = _first_difference(one, other) or (witness and "the set of solutions")
    return PairVerdict(
        compared and compared | {"status"},
        f"{one.engine} and {other.engine} differ on {topic}" if topic else None,
        witness,
    )


def _first_difference(one: Finding, other: Finding) -> str | None:
    if None not in (one.solvable, other.solvable) and one.solvable != other.solvable:
        return "whether there is a solution"
    if one.minimum is not None and other.minimum is not None and one.minimum != other.minimum:
        return f"the minimum: {one.minimum} and {other.minimum}"
    if one.cost and other.cost and one.cost != other.cost:
        return f"the cost: {list(one.cost)} and {list(other.cost)}"
    if one.total is not None and other.total is not None and one.total != other.total:
        return f"the count: {decimal(one.total)} and {decimal(other.total)}"
    return None


def _only_in(has: Finding, lacks: Finding) -> Witness | None:
    extra = has.solutions - lacks.solutions if lacks.complete else None
    return Witness(has.engine, lacks.engine, min(extra, key=sorted)) if extra else None
