"""Run every engine on one instance, and see whether they agree."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from pysolve.comparing.findings import Row, survey
from pysolve.errors import Declined, InputError, LimitReached
from pysolve.instance import Instance
from pysolve.program.atoms import Solution, decimal, signature
from pysolve.program.declarations import ENGINES
from pysolve.program.predicates import shown, visible
from pysolve.puzzles.registry import encoding_of, extras_of
from pysolve.solving import Query
from pysolve.workers import Ended, Limits, Pool

SECONDS = 10.0
"""What each engine gets unless a limit is given."""


class Comparison(NamedTuple):
    """What `compare` finds."""

    rows: tuple[Row, ...]
    differences: tuple[str, ...]
    witness: tuple[str, str, Solution] | None
    """An engine, another engine, and a solution that only the first has."""
    agree: bool
    """Nothing differs, and two engines gave the same answer. Under another encoding, one of them is the DP."""
    instance: Instance

    def __repr__(self) -> str:
        verdict = "agree" if self.agree else "disagree" if self.differences else "inconclusive"
        return f"<Comparison {verdict}: {', '.join(f'{row.engine} {row.state}' for row in self.rows)}>"


def pool_for(limits: Limits) -> Pool:
    """A process for each engine."""
    return Pool(len(ENGINES), limits._replace(seconds=limits.seconds or SECONDS))


def compare(instance: Instance, query: Query, pool: Pool) -> Comparison:
    """The engines run side by side in the pool. The DP stands for the puzzle's own rules, whatever the encoding."""
    rows = [Row(engine) for engine in ENGINES]
    for number, message in pool.run(partial(survey, instance, engine, query) for engine in ENGINES):
        if not isinstance(message, Ended):
            rows[number] = message
        elif isinstance(error := message.error, Declined):
            rows[number] = rows[number]._replace(state="declined", reason=error.reason)
        elif isinstance(error, LimitReached):
            rows[number] = rows[number]._replace(
                reason=str(error) + " while listing or counting" * (rows[number].state == "answered")
            )
        elif isinstance(error, InputError):
            raise error
        elif error:
            rows[number] = rows[number]._replace(state="error", reason=str(error))
    return _judged(instance, rows)


def _judged(instance: Instance, rows: Sequence[Row]) -> Comparison:
    differences = [f"{row.engine}: {row.reason}" for row in rows if row.state == "error"]
    witness, confirmed = None, False
    against_dp = instance.edited and bool((extras := extras_of(instance.puzzle)) and extras.dp)
    for pair in combinations(rows, 2):
        # Another encoding may weigh its objective differently, and show other atoms, than the DP does.
        foreign = against_dp and pair[1].engine == "dp"
        one, other = _on_common_atoms(instance, pair) if foreign else pair
        if difference := _difference(one, other, costs=not foreign):
            differences.append(f"{one.engine} and {other.engine} differ on {difference}")
        confirmed = confirmed or (foreign == against_dp and _comparable(one, other, costs=not foreign))
        if foreign and (rejected := _rejected(instance, one)) and not difference:
            differences.append(f"{one.engine} has a solution that the puzzle's checker rejects")
        for has, lacks in ((one, other), (other, one)):
            if not witness and lacks.complete and (extra := has.solutions - lacks.solutions):
                witness = has.engine, lacks.engine, min(extra, key=sorted)
        if foreign and not witness and rejected:
            witness = one.engine, other.engine, rejected[0]
    return Comparison(
        tuple(rows), tuple(differences), witness if differences else None, confirmed and not differences, instance
    )


def _comparable(one: Row, other: Row, *, costs: bool) -> bool:
    """Whether both found the same kind of answer. That both found some solution is not enough."""
    pairs = [(one.minimum, other.minimum), (one.total, other.total), *[(one.cost, other.cost)] * costs]
    return one.state == other.state == "answered" and any(None not in pair for pair in pairs)


def _difference(one: Row, other: Row, *, costs: bool) -> str | None:
    if None not in (one.solvable, other.solvable) and one.solvable != other.solvable:
        return "whether there is a solution"
    if one.minimum is not None and other.minimum is not None and one.minimum != other.minimum:
        return f"the minimum: {one.minimum} and {other.minimum}"
    if costs and one.cost and other.cost and one.cost != other.cost:
        return f"the cost: {list(one.cost)} and {list(other.cost)}"
    if one.total is not None and other.total is not None and one.total != other.total:
        return f"the count: {decimal(one.total)} and {decimal(other.total)}"
    if any(lacks.complete and has.solutions - lacks.solutions for has, lacks in ((one, other), (other, one))):
        return "the set of solutions"
    return None


def _visible(instance: Instance) -> tuple[set[str], set[str]]:
    """The predicates that the puzzle's own encoding shows, and those of them that this one shows too."""
    theirs = shown(encoding_of(instance.puzzle).statements) if extras_of(instance.puzzle) and instance.puzzle else None
    return theirs or set(), (theirs or set()) & visible(instance.statements)


def _on_common_atoms(instance: Instance, rows: Sequence[Row]) -> list[Row]:
    """The rows of an engine and of the DP. If the encoding shows more than the DP, that may not count."""
    theirs, common = _visible(instance)
    mine, reference = (
        row._replace(
            solutions=frozenset(frozenset(a for a in each if signature(a) in common) for each in row.solutions)
        )
        for row in rows
    )
    if common == theirs and mine.solutions != rows[0].solutions and mine.total != reference.total:
        whole = mine.complete and reference.complete
        mine = mine._replace(total=len(mine.solutions) if whole else None)
        reference = reference._replace(total=len(reference.solutions) if whole else None)
    return [mine, reference]


def _rejected(instance: Instance, row: Row) -> list[Solution]:
    """The checker finds wrong solutions even where there are too many to compare."""
    extras, (theirs, common) = extras_of(instance.puzzle), _visible(instance)
    if not (extras and extras.check and instance.checkable and theirs and theirs == common):
        return []
    return [each for each in sorted(row.solutions, key=sorted) if extras.check(instance.facts, each)]
