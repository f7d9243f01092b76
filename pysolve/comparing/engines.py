"""Run every engine on one instance, and see whether they agree."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from pysolve.comparing.findings import Finding, findings
from pysolve.comparing.pairs import PairVerdict, Witness, against_reference, between_engines
from pysolve.errors import Declined, InputError, LimitReached, PysolveError
from pysolve.instance import Instance
from pysolve.program.declarations import ENGINES
from pysolve.puzzles.registry import extras_of
from pysolve.solving.query import Query, validate
from pysolve.workers import Ended, Limits, Pool

SECONDS = 10.0
"""What each engine gets unless a limit is given."""


class Comparison(NamedTuple):
    """What `compare` finds."""

    rows: tuple[Finding, ...]
    differences: tuple[str, ...]
    witness: Witness | None
    """An engine, another engine, and a solution that only the first has."""
    agree: bool
    """Nothing differs, and two engines gave the same answer. Under another encoding, one of them is the DP."""
    instance: Instance

    @property
    def outcome(self) -> str:
        if self.differences:
            return "disagree"
        return "agree" if self.agree else "inconclusive"

    def __repr__(self) -> str:
        return f"<Comparison {self.outcome}: {', '.join(f'{row.engine} {row.state}' for row in self.rows)}>"


def pool_for(limits: Limits) -> Pool:
    """A process for each engine."""
    return Pool(len(ENGINES), limits._replace(seconds=limits.seconds or SECONDS))


def compare(instance: Instance, query: Query, pool: Pool) -> Comparison:
    """The engines run side by side in the pool. The DP stands for the puzzle's own rules, whatever the encoding."""
    validate(query)
    rows = [Finding(engine) for engine in ENGINES]
    subjects = [instance.reference or instance if engine == "dp" else instance for engine in ENGINES]
    tasks = (partial(findings, subject, engine, query) for subject, engine in zip(subjects, ENGINES, strict=True))
    for number, message in pool.run(tasks):
        if not isinstance(message, Ended):
            rows[number] = message
        elif message.error:
            rows[number] = _cut_short(rows[number], message.error)
    return _judged(instance, rows)


def _cut_short(row: Finding, error: PysolveError) -> Finding:
    if isinstance(error, InputError):
        raise error
    if isinstance(error, Declined):
        return row._replace(state="declined", reason=error.reason)
    if isinstance(error, LimitReached):
        return row._replace(reason=f"{error} while listing or counting" if row.state == "answered" else str(error))
    return row._replace(state="error", reason=str(error))


def _judged(instance: Instance, rows: Sequence[Finding]) -> Comparison:
    extras = extras_of(instance.puzzle) if instance.reference else None
    has_reference = bool(extras and extras.dp)
    verdicts: list[PairVerdict] = []
    confirmed = False
    for one, other in combinations(rows, 2):
        if has_reference and other.engine == "dp":
            verdicts.append(against_reference(instance, one, other))
            confirmed = confirmed or verdicts[-1].comparable
        else:
            verdicts.append(between_engines(one, other))
            # That the engines agree on another encoding says nothing of whether it is right.
            confirmed = confirmed or (verdicts[-1].comparable and not has_reference)
    differences = [f"{row.engine}: {row.reason}" for row in rows if row.state == "error"]
    differences += [verdict.difference for verdict in verdicts if verdict.difference]
    witness = next((verdict.witness for verdict in verdicts if verdict.witness), None)
    return Comparison(tuple(rows), tuple(differences), witness, confirmed and not differences, instance)
