"""Run every engine on one instance, and see whether they agree."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from pysolve.comparing.feedback import verdicts
from pysolve.comparing.findings import Finding, between_engines, findings
from pysolve.engines import ENGINES
from pysolve.equivalence.check import TOPICS, Equivalence, Witness, cut_short
from pysolve.errors import Declined, InputError, LimitReached, PysolveError
from pysolve.instance import Instance
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Ended, Task
from pysolve.solving.query import Query, validate

SECONDS = 10.0
"""The default time limit for each engine."""


class Comparison(NamedTuple):
    """What `compare` finds."""

    rows: tuple[Finding, ...]
    differences: tuple[str, ...]
    witness: Witness | None
    """A solution that one engine has and another lacks, with the names of both."""
    agree: bool
    """Whether nothing differs and two engines gave the same answer, or another encoding gave the puzzle's."""
    instance: Instance
    compared: tuple[str, ...] = ()
    """The topics that were compared, out of `status`, `optimum`, `count` and `solutions`."""
    equivalence: Equivalence | None = None

    @property
    def outcome(self) -> str:
        if self.differences:
            return "disagree"
        if self.agree and self.equivalence and "solutions" not in self.compared:
            return f"agree on {' and '.join(self.compared)} only"
        return "agree" if self.agree else "inconclusive"

    @property
    def likeness(self) -> Equivalence | None:
        """An alias of `equivalence`, which was released under this name."""
        return self.equivalence

    def __repr__(self) -> str:
        return f"<Comparison {self.outcome}: {', '.join(f'{row.engine} {row.state}' for row in self.rows)}>"


def pool_for(limits: Limits) -> Pool:
    """Make a pool with a process for each engine, and one to compare another encoding with the puzzle's."""
    return Pool(len(ENGINES) + 1, limits.with_default(SECONDS))


def compare(instance: Instance, query: Query, pool: Pool) -> Comparison:
    """Run all engines on the instance, side by side in the pool, and compare their findings.

    The DP stands for the puzzle's own rules, whatever the encoding.
    """
    validate(query)
    rows = [Finding(engine) for engine in ENGINES]
    subjects = [instance.reference or instance if ENGINES[engine].reads_facts else instance for engine in ENGINES]
    tasks: list[Task] = [partial(findings, *pair, query) for pair in zip(subjects, ENGINES, strict=True)]
    equivalence = None
    if instance.reference:
        equivalence, theirs = Equivalence(), "reference" if instance.reference.why_not.dp else "dp"
        tasks.append(partial(verdicts, instance, instance.reference, ("asp", theirs)))
    for number, message in pool.run(tasks):
        if number < len(rows):
            rows[number] = _updated(rows[number], message)
        elif not isinstance(message, Ended):
            equivalence = message
        elif message.error and equivalence:
            equivalence = cut_short(equivalence, message.error)
    return _judged(instance, rows, equivalence)


def _updated(row: Finding, message: Finding | Ended) -> Finding:
    if isinstance(message, Finding):
        return message
    return _cut_short(row, message.error) if message.error else row


def _cut_short(row: Finding, error: PysolveError) -> Finding:
    if isinstance(error, InputError):
        raise error
    if isinstance(error, Declined):
        return row._replace(state="declined", reason=error.reason)
    if isinstance(error, LimitReached):
        return row._replace(reason=f"{error} while listing or counting" if row.state == "answered" else str(error))
    return row._replace(state="error", reason=str(error))


def _judged(instance: Instance, rows: Sequence[Finding], equivalence: Equivalence | None) -> Comparison:
    alike = [row for row in rows if not (equivalence and ENGINES[row.engine].reads_facts)]
    pairs = [between_engines(one, other) for one, other in combinations(alike, 2)]
    differences = [f"{row.engine}: {row.reason}" for row in rows if row.state == "error"]
    differences += [verdict.difference for verdict in pairs if verdict.difference]
    witness = next((verdict.witness for verdict in pairs if verdict.witness), None)
    topics = {topic for verdict in pairs for topic in verdict.compared}
    if equivalence:  # That the engines agree on another encoding says nothing of whether it is right.
        differences += equivalence.differences
        witness, topics = witness or equivalence.witness, set(equivalence.compared)
    agree = bool(topics - {"status"}) and not differences
    compared = tuple(topic for topic in TOPICS if topic in topics)
    return Comparison(tuple(rows), tuple(differences), witness, agree, instance, compared, equivalence)
