"""One run of a benchmark: an instance, an encoding and an engine, in a process of its own."""

import resource
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import combinations, islice
from typing import NamedTuple

from pysolve.errors import Declined, LimitReached, PysolveError
from pysolve.events import Cost, Event, Found
from pysolve.instance import Instance
from pysolve.result import Tally
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Ended
from pysolve.solving.answers import Answer, disagreement
from pysolve.solving.query import Query
from pysolve.solving.run import answer

SECONDS = 60.0
"""The default time limit for each run."""
FINISHED = ("solved", "optimal", "unsatisfiable")

RunKey = tuple[str, str, str]


class Run(NamedTuple):
    """One row of `bench`. None means that the run did not get that far."""

    instance: str
    encoding: str
    """The encoding's file, or empty for the instance's own."""
    engine: str
    status: str
    """A result's status, or `declined` or `error`."""
    answer: int | None = None
    cost: Cost = ()
    atoms: int | None = None
    rules: int | None = None
    ground_seconds: float | None = None
    seconds: float = 0.0
    """Wall clock, from reading the files to the answer."""
    peak_bytes: int | None = None
    reason: str = ""

    @property
    def key(self) -> RunKey:
        return self.instance, self.encoding, self.engine

    def solved_within(self, seconds: float) -> bool:
        return self.status in FINISHED and self.seconds <= seconds


def fingerprint_of(instance: Instance, query: Query) -> str:
    """Hash all that decides a run's result. Comments and the files' names play no part."""
    program, declared = instance.program, instance.program.declarations
    rules = [statement.text for statement in (*program.everything, *declared.answer)]
    ground = program.ground and program.ground.aspif
    problem = instance.puzzle, rules, ground, program.facts, program.constants, declared.ask
    digest = sha256(repr((problem, declared.engine, declared.tune, query)).encode())
    return f"f{digest.hexdigest()[:16]}"  # A spreadsheet would take mere digits for a number.


def failed(key: RunKey, error: PysolveError) -> Run:
    """Make the row of a run that ended with this error."""
    status = "limit" if isinstance(error, LimitReached) else "declined" if isinstance(error, Declined) else "error"
    return Run(*key, status, reason=str(error))


def measured(key: RunKey, load: Callable[[], Instance], query: Query, limits: Limits) -> Run:
    """Make one run, and measure its time, size and memory.

    Each run has a new process, so that none gains from another's imports or pays for its memory.
    """
    tally, peak, error = None, 0, None
    with Pool(1, limits) as pool:

        def sample() -> None:
            nonlocal peak
            peak = max(peak, pool.memory())

        started = time.perf_counter()
        for _, message in pool.run([partial(_events, load, query._replace(engine=key[2], measure=True))], sample):
            if isinstance(message, Instance):
                tally = Tally(message, keep=0)
            elif isinstance(message, int):
                peak = max(peak, message)
            elif isinstance(message, Ended):
                error = message.error
            elif tally:
                tally.add(message)
        seconds = round(time.perf_counter() - started, 4)
    run = (failed(key, error) if error else Run(*key, ""))._replace(seconds=seconds, peak_bytes=peak)
    if tally is None:
        return run
    result = tally.result()
    atoms, rules = (None if name not in result.figures else int(result.figures[name]) for name in ("atoms", "rules"))
    run = run._replace(cost=result.cost, atoms=atoms, rules=rules, ground_seconds=result.figures.get("ground_seconds"))
    return run if error else run._replace(status=result.status, answer=result.answer)


def _events(load: Callable[[], Instance], query: Query) -> Iterator[Instance | Event | int]:
    """Yield the instance, the events without their solutions, and the peak memory of the largest process."""
    yield (instance := load())
    for event in answer(instance, query):
        yield Found(frozenset()) if isinstance(event, Found) else event
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    yield peak if sys.platform == "darwin" else peak << 10


def contradictions(runs: Sequence[Run]) -> list[tuple[Run, Run, str]]:
    """Find the instances on which finished runs contradict each other. For each, return two runs and the topic."""
    by_instance: dict[str, list[Run]] = {}
    for run in runs:
        if run.status in FINISHED:
            by_instance.setdefault(run.instance, []).append(run)
    found: list[tuple[Run, Run, str]] = []
    for its in by_instance.values():
        clashes = ((one, other, topic) for one, other in combinations(its, 2) if (topic := _clash(one, other)))
        found += islice(clashes, 1)
    return found


def _clash(one: Run, other: Run) -> str | None:
    """Return what two runs disagree on, if anything.

    Two encodings that give the same answer may weigh their objectives differently.
    """
    answers = (Answer(run.status != "unsatisfiable", run.answer, run.cost) for run in (one, other))
    same_weights = one.encoding == other.encoding or None in (one.answer, other.answer)
    return disagreement(*answers, number_name="answer", same_weights=same_weights)
