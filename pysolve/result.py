"""The result of solving, and how it builds up from events."""

from typing import Literal, NamedTuple

from pysolve import events
from pysolve.events import Cost
from pysolve.instance import Instance
from pysolve.program.atoms import Solution, decimal

Status = Literal["solved", "optimal", "unsatisfiable", "limit"]
SHEET = 24
"""The most solutions that one picture shows."""


class Result(NamedTuple):
    """What is known about an instance. Read its fields by name."""

    status: Status
    answer: int | None
    """The count, or the minimum that the puzzle asks for. None for other questions, and until it is proved."""
    cost: Cost
    """Of the solutions, highest priority first; empty without an objective."""
    solutions: tuple[Solution, ...]
    """At a limit while optimising, the best so far."""
    complete: bool
    """`solutions` is known to hold them all."""
    engine: str | None
    bound: Cost | None
    """No solution costs less."""
    stats: tuple[str, ...]
    warnings: tuple[str, ...]
    instance: Instance

    def text(self, *, ascii: bool = False) -> str | None:
        """The solutions, drawn as text. None if the encoding declares no drawing."""
        from pysolve.drawing import text_of

        pictures = [text_of(self.instance, each, ascii=ascii) for each in self.solutions or [frozenset()]]
        return "\n\n".join(filter(None, pictures)) or None

    def svg(self) -> str | None:
        """The first solutions on one sheet. None if the encoding declares no drawing."""
        from pysolve.drawing import svg_of

        return svg_of(self.instance, self.solutions[:SHEET])

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def __repr__(self) -> str:
        answer = "" if self.answer is None else f", answer {decimal(self.answer)}"
        return f"<Result {self.status}{answer}, {len(self.solutions)} listed, engine {self.engine}>"


class Tally:
    """Follows the events of one run. It can give a result at any moment, which is what a limit needs."""

    def __init__(self, instance: Instance, keep: int | None = None) -> None:
        self.instance, self._keep = instance, keep
        self.engine: str | None = None
        self.found = 0
        self.count: events.Counted | None = None
        self.best: events.Improved | None = None
        self.bound: Cost | None = None
        self._solutions: list[Solution] = []
        self._optimum: Cost | None = None
        self._answer: int | None = None
        self._end: events.Finished | None = None
        self._stats: list[str] = []
        self._warnings = dict.fromkeys(instance.warnings)

    def add(self, event: events.Event) -> None:
        match event:
            case events.Started(engine):
                self.engine = engine
            case events.Remark(text, True):
                self._warnings[text] = None
            case events.Remark(text):
                self._stats.append(text)
            case events.Improved():
                if self.best is None or event.cost < self.best.cost:
                    self.best = event
            case events.Bounded(cost):
                self.bound = cost
            case events.Proved(cost):
                self.bound = self._optimum = cost
            case events.Counted():
                self.count = event
            case events.Found(solution):
                self.found += 1
                if self._keep is None or self.found <= self._keep:
                    self._solutions.append(solution)
            case events.Answered(answer):
                self._answer = answer
            case events.Finished():
                self._end = event

    def result(self) -> Result:
        solutions, cost = tuple(self._solutions), self._optimum or ()
        status: Status = "limit"
        if self._end and not (self.found or (self.count and self.count.solvable)):
            status = "unsatisfiable"
        elif self._end:
            status = "optimal" if cost else "solved"
        elif self.best and not self.found:
            solutions, cost = (self.best.solution,), self.best.cost
        return Result(
            status=status,
            answer=self._answer,
            cost=cost,
            solutions=solutions,
            complete=bool(self._end and self._end.complete),
            engine=self.engine,
            bound=None if status == "unsatisfiable" else self.bound,
            stats=tuple(self._stats),
            warnings=tuple(self._warnings),
            instance=self.instance,
        )
