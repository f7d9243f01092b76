"""Solve, count or list."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from pysolve.events import Bounded, Event, Finished, Found, Improved, Incumbent, Proved, Started
from pysolve.inputs.jobs import Job
from pysolve.result import Progress, Result, Tally
from pysolve.runtime.limits import Limits
from pysolve.solving.query import Query
from pysolve.solving.run import answer


class SolveRequest(NamedTuple):
    """Asks a query. The updates are the engines' events, and a `Progress` after each better cost or bound."""

    query: Query

    def run(self, job: Job, limits: Limits) -> Iterator[Event | Progress]:
        """Yield the updates, of which a `Tally` makes the result."""
        started, incumbent, engine = time.perf_counter(), Incumbent(), ""
        for event in answer(job.load(), self.query._replace(memory_limit=limits.memory)):
            yield event
            if isinstance(event, Found):
                continue
            if isinstance(event, Started):
                engine = event.engine
            elif isinstance(event, Improved | Bounded | Proved):
                before, incumbent = incumbent, incumbent.after(event)
                if isinstance(event, Proved):  # An engine may prove the optimum before it has told of any solution.
                    incumbent = incumbent.after(Improved(frozenset(), event.cost))
                if incumbent is not before:
                    by = None if isinstance(event, Proved) else event.by
                    cost = incumbent.best.cost if incumbent.best else None
                    yield Progress(time.perf_counter() - started, cost, incumbent.bound, by or engine)

    def result(self, tally: Tally) -> Result:
        """Make the result of the updates so far. A count is whole once it is known, even if a limit came after."""
        if tally.status == "limit" and self.query.kind == "count" and tally.result().answer is not None:
            tally.add(Finished(complete=False))
        return tally.result()
