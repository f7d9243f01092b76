"""Gather all that one engine can say about an instance, and compare two such findings."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from pysolve.engines import ENGINES
from pysolve.equivalence.check import SMALL, Witness
from pysolve.errors import Declined
from pysolve.events import Budget, Cost, Found
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance
from pysolve.result import Tally
from pysolve.solving.answers import Answer, disagreement
from pysolve.solving.query import Query, question_of
from pysolve.solving.run import goal_for, minimum_of
from pysolve.solving.verify import verified
from pysolve.syntax.atoms import Atoms, decimal
from pysolve.syntax.values import Solution


class Finding(NamedTuple):
    """What one engine found. None means that it did not get that far."""

    engine: str
    state: Literal["answered", "declined", "limit", "error"] = "limit"
    """How the engine's run ended. Only `answered` counts as agreeing."""
    reason: str = ""
    seconds: float = 0.0
    """Processor time until it answered."""
    solvable: bool | None = None
    minimum: int | None = None
    cost: Cost | None = None
    total: int | None = None
    """The number of solutions, reduced by the modulus if there is one."""
    solutions: frozenset[Atoms] = frozenset()
    complete: bool = False


def findings(instance: Instance, engine: str, query: Query) -> Iterator[Finding]:
    """Run one engine, and yield its finding each time that more is known.

    The puzzle's own question is answered first, then the solutions are listed, and then they are counted. If a limit
    ends the run, the last finding is the partial result.
    """
    return _EngineRun(instance, engine, query).run()


class _EngineRun:
    def __init__(self, instance: Instance, engine: str, query: Query) -> None:
        self.instance, self.engine = instance, engine
        self.grounding = Grounding(instance.program)
        self.question = question_of(instance)
        self.goal = goal_for(instance, query)._replace(limit=SMALL + 1, counting=False)
        self.finding = Finding(engine)
        self.started = time.process_time()

    def run(self) -> Iterator[Finding]:
        counts = self.question.kind == "count"
        try:
            yield from self.list_solutions()
        except Declined:  # It may still be able to count what it cannot list.
            if not counts and (not ENGINES[self.engine].only_counts or self.instance.program.may_optimise()):
                raise
            self.count(Budget.UNLIMITED)
            yield self.answered()
            return
        if self.finding.complete:
            yield self.answered()
            return
        yield self.finding
        if self.finding.state == "answered":  # It has the optimum, and a count would be a bonus.
            with suppress(Declined):
                self.count(Budget.SECONDS)
        else:  # That there are many solutions is no answer yet.
            self.count(Budget.SECONDS if not counts and ENGINES[self.engine].enumerates else Budget.UNLIMITED)
        yield self.answered()

    def list_solutions(self) -> Iterator[Finding]:
        tally = Tally(self.instance)
        for event in verified(self.engine, self.instance, self.grounding, self.goal):
            tally.add(event)
            if isinstance(event, Found) and tally.found == 1:
                self.note_first(event.solution, tally.optimum)
                yield self.answered() if tally.optimum and self.question.kind != "count" else self.finding
        self.finding = self.finding._replace(solvable=tally.found > 0, solutions=frozenset(tally.solutions))
        if not tally.found:
            self.finding = self.finding._replace(minimum=self.question.otherwise)
        if tally.found <= SMALL:
            self.finding = self.finding._replace(complete=True, total=self.goal.reduced(tally.found))

    def note_first(self, solution: Atoms, cost: Cost | None) -> None:
        minimum = minimum_of(self.instance, solution, cost or ()) if self.question.kind == "minimum" else None
        self.finding = self.finding._replace(solvable=True, cost=cost, minimum=minimum, solutions=frozenset([solution]))

    def count(self, budget: Budget) -> None:
        tally = Tally(self.instance)
        for event in verified(
            self.engine, self.instance, self.grounding, self.goal._replace(limit=0, counting=True, budget=budget)
        ):
            tally.add(event)
        solvable, total = (tally.count.solvable, tally.count.total) if tally.count else (False, 0)
        self.finding = self.finding._replace(solvable=solvable, total=self.goal.reduced(total))

    def answered(self) -> Finding:
        if self.finding.state != "answered":
            self.finding = self.finding._replace(state="answered", seconds=time.process_time() - self.started)
        return self.finding


class PairVerdict(NamedTuple):
    """The result of comparing two engines' findings."""

    compared: set[str]
    """The topics that both engines answered. `status` is included only together with another topic."""
    difference: str | None
    witness: Witness | None


def between_engines(one: Finding, other: Finding) -> PairVerdict:
    """Compare the findings of two engines, which must have solved the same program."""
    known = {
        "optimum": bool(one.cost and other.cost),
        "count": None not in (one.total, other.total),
        "solutions": one.complete and other.complete,
    }
    compared = {topic for topic in known if known[topic] and one.state == other.state == "answered"}
    witness = _only_in(one, other) or _only_in(other, one)
    topic = _first_difference(one, other) or (witness and "the set of solutions")
    return PairVerdict(
        compared and compared | {"status"},
        f"{one.engine} and {other.engine} differ on {topic}" if topic else None,
        witness,
    )


def _first_difference(one: Finding, other: Finding) -> str | None:
    answers = (Answer(each.solvable, each.minimum, each.cost or ()) for each in (one, other))
    if difference := disagreement(*answers, number_name="minimum", same_weights=True):
        return difference
    if one.total is not None and other.total is not None and one.total != other.total:
        return f"the count: {decimal(one.total)} and {decimal(other.total)}"
    return None


def _only_in(has: Finding, lacks: Finding) -> Witness | None:
    extra = has.solutions - lacks.solutions if lacks.complete else None
    return Witness(has.engine, lacks.engine, Solution(min(extra, key=sorted))) if extra else None
