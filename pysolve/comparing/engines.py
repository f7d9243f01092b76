"""Run every engine on one instance, and see whether they agree."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from pysolve.comparing.equivalence import Likeness, cut_short, likenesses
from pysolve.comparing.findings import Finding, findings
from pysolve.comparing.pairs import TOPICS, Witness, between_engines
from pysolve.errors import Declined, InputError, LimitReached, PysolveError
from pysolve.instance import Instance
from pysolve.program.declarations import ENGINES
from pysolve.solving.query import Query, validate
from pysolve.workers import Ended, Limits, Pool, Task

SECONDS = 10.0
"""What each engine gets unless a limit is given."""


class Comparison(NamedTuple):
    """What `compare` finds."""

    rows: tuple[Finding, ...]
    differences: tuple[str, ...]
    witness: Witness | None
    """An engine, another engine, and a solution that only the first has."""
    agree: bool
    """Nothing differs, and two engines gave the same answer. Another encoding gave the puzzle's answer."""
    instance: Instance
    compared: tuple[str, ...] = ()
    """What that rests on, out of `status`, `optimum`, `count` and `solutions`."""
    likeness: Likeness | None = None

    @property
    def outcome(self) -> str:
        if self.differences:
            return "disagree"
        if self.agree and self.likeness and "solutions" not in self.compared:
            return f"agree on {' and '.join(self.compared)} only"
        return "agree" if self.agree else "inconclusive"

    def __repr__(self) -> str:
        return f"<Comparison {self.outcome}: {', '.join(f'{row.engine} {row.state}' for row in self.rows)}>"


def pool_for(limits: Limits) -> Pool:
    """A process for each engine, and one that holds another encoding to the puzzle."""
    return Pool(len(ENGINES) + 1, limits._replace(seconds=limits.seconds or SECONDS))


def compare(instance: Instance, query: Query, pool: Pool) -> Comparison:
    """The engines run side by side in the pool. The DP stands for the puzzle's own rules, whatever the encoding."""
    validate(query)
    rows = [Finding(engine) for engine in ENGINES]
    subjects = [instance.reference or instance if engine == "dp" else instance for engine in ENGINES]
    tasks: list[Task] = [partial(findings, *pair, query) for pair in zip(subjects, ENGINES, strict=True)]
    likeness = None
    if instance.reference:
        likeness, theirs = Likeness(), "reference" if instance.reference.why_not.dp else "dp"
        tasks.append(partial(likenesses, instance, instance.reference, ("asp", theirs)))
    for number, message in pool.run(tasks):
        if number < len(rows):
            rows[number] = _updated(rows[number], message)
        elif not isinstance(message, Ended):
            likeness = message
        elif message.error and likeness:
            likeness = cut_short(likeness, message.error)
    return _judged(instance, rows, likeness)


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


def _judged(instance: Instance, rows: Sequence[Finding], likeness: Likeness | None) -> Comparison:
    alike = [row for row in rows if not (likeness and row.engine == "dp")]
    verdicts = [between_engines(one, other) for one, other in combinations(alike, 2)]
    differences = [f"{row.engine}: {row.reason}" for row in rows if row.state == "error"]
    differences += [verdict.difference for verdict in verdicts if verdict.difference]
    witness = next((verdict.witness for verdict in verdicts if verdict.witness), None)
    topics = {topic for verdict in verdicts for topic in verdict.compared}
    if likeness:  # That the engines agree on another encoding says nothing of whether it is right.
        differences += likeness.differences
        witness, topics = witness or likeness.witness, set(likeness.compared)
    agree = bool(topics - {"status"}) and not differences
    compared = tuple(topic for topic in TOPICS if topic in topics)
    return Comparison(tuple(rows), tuple(differences), witness, agree, instance, compared, likeness)
