"""Solve, count or list."""

import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pysolve.errors import LimitReached
from pysolve.events import Bounded, Cost, Event, Finished, Improved, Incumbent, Itemised, Proved, Remark, Started
from pysolve.inputs.jobs import Job
from pysolve.instance import Instance
from pysolve.result import Progress, Result, Tally
from pysolve.runtime.limits import Limits
from pysolve.runtime.workers import seconds_left
from pysolve.solving.query import Query, validate

_RESERVE = 0.25
"""The seconds that are kept back from a search for breaking its cost down, beside as long as grounding took."""
NO_BREAKDOWN = "the limit came before the costs were broken down; that is slow if choices are not shown"


class SolveRequest(NamedTuple):
    """Asks a query. The updates are the engines' events, and a `Progress` after each better cost or bound."""

    query: Query

    def run(self, job: Job, limits: Limits) -> Iterator[Event | Progress]:
        """Yield the updates, of which a `Tally` makes the result."""
        started, left = time.perf_counter(), seconds_left()
        deadline = time.monotonic() + left if left else None
        query = self.query._replace(memory_limit=limits.memory, cores=limits.cores)
        validate(query)
        instance = job.load()
        if query.selects or query.costs:
            instance.program.refuse_theory()
        search = _search_and_itemise if query.costs else _search
        yield from _with_progress(search(instance, query, deadline), started)

    def result(self, tally: Tally) -> Result:
        """Make the result of the updates so far. A count is whole once it is known, even if a limit came after."""
        if tally.status == "limit" and self.query.kind == "count" and tally.result().answer is not None:
            tally.add(Finished(complete=False))
        result = tally.result()
        if result.status == "limit" and self.query.costs and result.cost and not result.breakdown:
            return result._replace(warnings=(*result.warnings, NO_BREAKDOWN))
        return result


def _with_progress(events: Iterator[Event], started: float) -> Iterator[Event | Progress]:
    """Pass the events on, with a `Progress` after each that improves the cost or the bound."""
    incumbent, engine = Incumbent(), ""
    for event in events:
        yield event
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


def _search(instance: Instance, query: Query, deadline: float | None) -> Iterator[Event]:
    from pysolve.solving.run import answer  # A process that only makes the request need not wait for this.

    if query.best:
        from pysolve.solving.cheapest import cheapest

        return cheapest(instance, query, query.best)
    if query.diverse:
        from pysolve.solving.diverse import diverse

        return diverse(instance, query, query.diverse, deadline)
    return answer(instance, query, is_last=True)


def _search_and_itemise(instance: Instance, query: Query, deadline: float | None) -> Iterator[Event]:
    """Yield the events, and then what the first solution's cost is made of. The search leaves time for that."""
    from pysolve.reasoning.costs import Itemiser
    from pysolve.solving.early_end import good_enough_by
    from pysolve.solving.run import as_asked

    started = time.monotonic()
    itemiser = Itemiser(as_asked(instance, query))
    end = None if deadline is None else deadline - _RESERVE - (time.monotonic() - started)
    tally, limit = Tally(instance, keep=1), LimitReached("time limit")
    try:
        yield from good_enough_by(end, partial(_search, instance, query, end), tally)
    except LimitReached as reached:
        limit = reached
    result = tally.result()
    if result.solutions and result.cost:
        cost, breakdown = itemiser.breakdown(result.solutions[0], result.cost)
        if cost < result.cost:  # By other hidden choices.
            yield from _cheapened(tally, cost)
        yield Itemised(breakdown)
    elif result.solutions:
        yield Remark("there are no costs to break down, since the program has no objective", warning=True)
    if result.status == "limit":
        raise limit


def _cheapened(tally: Tally, cost: Cost) -> Iterator[Event]:
    """Yield the events that lower the first solution's cost to `cost`, after a search that was cut short."""
    yield Improved(tally.result().solutions[0], cost)
    if tally.shortlist and not tally.found:
        first, *others = tally.shortlist.solutions
        yield tally.shortlist._replace(solutions=(first._replace(cost=cost), *others))
