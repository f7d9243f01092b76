"""Hold two engines' findings to each other."""

from typing import NamedTuple

from pysolve.comparing.findings import Finding
from pysolve.instance import Instance
from pysolve.program.atoms import Solution, decimal, signature
from pysolve.program.predicates import shown, visible
from pysolve.puzzles.registry import extras_of


class Witness(NamedTuple):
    """A solution that only one of two engines has."""

    has: str
    lacks: str
    solution: Solution


class PairVerdict(NamedTuple):
    comparable: bool
    """Both found the same kind of answer. That both found some solution is not enough."""
    difference: str | None
    witness: Witness | None


def between_engines(one: Finding, other: Finding) -> PairVerdict:
    """For two engines that solved the same program."""
    answers = [(one.minimum, other.minimum), (one.total, other.total), (one.cost, other.cost)]
    comparable = one.state == other.state == "answered" and any(None not in pair for pair in answers)
    witness = _only_in(one, other) or _only_in(other, one)
    topic = _first_difference(one, other) or (witness and "the set of solutions")
    return PairVerdict(comparable, f"{one.engine} and {other.engine} differ on {topic}" if topic else None, witness)


def against_reference(instance: Instance, mine: Finding, dp: Finding) -> PairVerdict:
    """For another encoding beside the puzzle's DP. It may weigh its objective differently, and show other atoms."""
    assert instance.reference
    theirs = shown(instance.reference.program.encoding) or set()
    common = theirs & visible(instance.program.statements)
    narrowed, dp = _on_atoms(mine, common), _on_atoms(dp, common)
    if common == theirs and narrowed.solutions != mine.solutions and narrowed.total != dp.total:
        narrowed, dp = _recounted(narrowed, dp)
    verdict = between_engines(narrowed, dp)
    rejected = _rejected(instance.reference, narrowed) if theirs and theirs == common else None
    if rejected is None:
        return verdict
    return verdict._replace(
        difference=verdict.difference or f"{mine.engine} has a solution that the puzzle's checker rejects",
        witness=verdict.witness or Witness(mine.engine, dp.engine, rejected),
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


def _on_atoms(finding: Finding, predicates: set[str]) -> Finding:
    """Without its cost, and with only these predicates in its solutions."""
    solutions = (frozenset(atom for atom in each if signature(atom) in predicates) for each in finding.solutions)
    return finding._replace(cost=None, solutions=frozenset(solutions))


def _recounted(one: Finding, other: Finding) -> tuple[Finding, Finding]:
    """Solutions that differed only in atoms that the DP does not show have merged, so the counts no longer hold."""
    if one.complete and other.complete:
        return one._replace(total=len(one.solutions)), other._replace(total=len(other.solutions))
    return one._replace(total=None), other._replace(total=None)


def _rejected(reference: Instance, finding: Finding) -> Solution | None:
    """The checker finds wrong solutions even where there are too many to compare."""
    extras = extras_of(reference.puzzle)
    if reference.why_not.checker or not (extras and extras.check):
        return None
    return next((each for each in sorted(finding.solutions, key=sorted) if extras.check(reference.facts, each)), None)
