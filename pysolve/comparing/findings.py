"""Everything that one engine can say about an instance, for comparing it with the others."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from pysolve.errors import Declined
from pysolve.events import Cost, Found
from pysolve.instance import Instance
from pysolve.program.atoms import Solution
from pysolve.result import Tally
from pysolve.solving.checking import checked
from pysolve.solving.query import Query, question_of
from pysolve.solving.run import minimum_of, request_for

SMALL = 200
"""Solution sets up to this size are compared whole."""


class Finding(NamedTuple):
    """What one engine found. None means that it did not get that far."""

    engine: str
    state: Literal["answered", "declined", "limit", "error"] = "limit"
    """Only `answered` counts as agreeing."""
    reason: str = ""
    seconds: float = 0.0
    """Processor time until it answered."""
    solvable: bool | None = None
    minimum: int | None = None
    cost: Cost | None = None
    total: int | None = None
    """The number of solutions, reduced by the modulus if there is one."""
    solutions: frozenset[Solution] = frozenset()
    complete: bool = False


def findings(instance: Instance, engine: str, query: Query) -> Iterator[Finding]:
    """Ever fuller findings, so that a limit leaves the latest: what the puzzle asks, the solutions, their number."""
    return _Inquiry(instance, engine, query).run()


class _Inquiry:
    def __init__(self, instance: Instance, engine: str, query: Query) -> None:
        self.instance, self.engine = instance, engine
        self.question = question_of(instance)
        self.request = request_for(instance, query)._replace(limit=SMALL + 1, counting=False)
        self.finding = Finding(engine)
        self.started = time.process_time()

    def run(self) -> Iterator[Finding]:
        counts = self.question.kind == "count"
        try:
            yield from self.list_solutions()
        except Declined:  # It may still be able to count what it cannot list.
            if not counts:
                raise
            self.count(hurried=False)
            yield self.answered()
            return
        if self.finding.complete:
            yield self.answered()
            return
        yield self.finding
        if self.finding.state == "answered":  # It has the optimum, and a count would be a bonus.
            with suppress(Declined):
                self.count(hurried=True)
        else:  # That there are many solutions is no answer yet.
            self.count(hurried=not counts and self.engine in ("asp", "sat"))
        yield self.answered()

    def list_solutions(self) -> Iterator[Finding]:
        tally = Tally(self.instance)
        for event in checked(self.engine, self.instance, self.request):
            tally.add(event)
            if isinstance(event, Found) and tally.found == 1:
                self.note_first(event.solution, tally.optimum)
                yield self.answered() if tally.optimum and self.question.kind != "count" else self.finding
        self.finding = self.finding._replace(solvable=tally.found > 0, solutions=frozenset(tally.solutions))
        if not tally.found:
            self.finding = self.finding._replace(minimum=self.question.otherwise)
        if tally.found <= SMALL:
            self.finding = self.finding._replace(complete=True, total=self.request.reduced(tally.found))

    def note_first(self, solution: Solution, cost: Cost | None) -> None:
        minimum = minimum_of(self.instance, solution, cost or ()) if self.question.kind == "minimum" else None
        self.finding = self.finding._replace(solvable=True, cost=cost, minimum=minimum, solutions=frozenset([solution]))

    def count(self, *, hurried: bool) -> None:
        tally = Tally(self.instance)
        for event in checked(
            self.engine, self.instance, self.request._replace(limit=0, counting=True, hurried=hurried)
        ):
            tally.add(event)
        solvable, total = (tally.count.solvable, tally.count.total) if tally.count else (False, 0)
        self.finding = self.finding._replace(solvable=solvable, total=self.request.reduced(total))

    def answered(self) -> Finding:
        if self.finding.state != "answered":
            self.finding = self.finding._replace(state="answered", seconds=time.process_time() - self.started)
        return self.finding
