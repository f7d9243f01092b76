"""Everything that one engine can say about an instance, for comparing it with the others."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from pysolve.errors import Declined
from pysolve.events import Cost, Counted, Found, Proved, Request
from pysolve.instance import Instance
from pysolve.program.atoms import Solution
from pysolve.puzzles.registry import encoding_of, extras_of
from pysolve.solving import Query, checked, modulus_of, question_of
from pysolve.views import declared_answer

SMALL = 200
"""Solution sets up to this size are compared whole."""


class Row(NamedTuple):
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


def survey(instance: Instance, engine: str, query: Query) -> Iterator[Row]:
    """Ever fuller rows: first what the puzzle asks, then the solutions, then their number."""
    if engine == "dp" and instance.edited and extras_of(instance.puzzle):
        original = encoding_of(instance.puzzle or "")
        instance = instance._replace(edited=False, encoding=original.statements, declarations=original.declarations)
    kind, modulus, started = question_of(instance).kind, modulus_of(instance, query), time.process_time()
    request = Request(SMALL + 1, False, modulus, False, query.sat_solver, query.relax, query.memory_limit)
    row, solutions = Row(engine), []

    def answered(row: Row) -> Row:
        return row if row.state == "answered" else row._replace(state="answered", seconds=time.process_time() - started)

    def with_count(row: Row, *, hurried: bool) -> Row:
        events = checked(engine, instance, request._replace(limit=0, counting=True, hurried=hurried))
        counted = next((event for event in events if isinstance(event, Counted)), Counted(0, False))
        return row._replace(solvable=counted.solvable, total=request.reduced(counted.total))

    try:
        for event in checked(engine, instance, request):
            if isinstance(event, Proved):
                row = row._replace(cost=event.cost)
            elif isinstance(event, Found):
                solutions.append(event.solution)
                if len(solutions) == 1:
                    minimum = declared_answer(instance, event.solution, row.cost or ()) if kind == "minimum" else None
                    row = row._replace(solvable=True, minimum=minimum, solutions=frozenset(solutions))
                    yield (row := answered(row) if row.cost and kind != "count" else row)
    except Declined:  # It may still be able to count what it cannot list.
        if kind != "count":
            raise
        yield answered(with_count(row, hurried=False))
        return
    row = row._replace(solvable=bool(solutions), solutions=frozenset(solutions))
    if len(solutions) <= SMALL:
        minimum = row.minimum if solutions else question_of(instance).otherwise
        total = request.reduced(len(solutions))
        yield answered(row._replace(complete=True, minimum=minimum, total=total))
    elif row.state == "answered":
        yield row
        with suppress(Declined):
            yield with_count(row, hurried=True)
    else:  # That there are many solutions is no answer yet.
        yield row
        yield answered(with_count(row, hurried=kind != "count" and engine in ("asp", "sat")))
