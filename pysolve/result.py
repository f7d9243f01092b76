"""The result of solving, and how it builds up from events."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from pysolve import events
from pysolve.events import Charge, Cost
from pysolve.instance import Instance
from pysolve.syntax.atoms import Atoms, decimal
from pysolve.syntax.values import Solution, as_solution

Status = Literal["solved", "optimal", "unsatisfiable", "limit"]
MOST_DRAWN = 24
"""The most solutions that one picture shows."""


class Result(NamedTuple):
    """What is known about an instance. Read its fields by name."""

    status: Status
    answer: int | None
    """The count, or the minimum that the puzzle asks for. None for other questions, and until it is proved."""
    cost: Cost
    """The solutions' cost, or the least of `costs`: highest priority first, and empty without an objective."""
    solutions: tuple[Solution, ...]
    """The solutions found. If a limit ended an optimisation, they are the best so far."""
    complete: bool
    """Whether `solutions` is known to hold every solution."""
    engine: str | None
    bound: Cost | None
    """The best proved lower bound: no solution costs less."""
    stats: tuple[str, ...]
    warnings: tuple[str, ...]
    instance: Instance
    figures: Mapping[str, float] = {}
    """Sizes and times, by name."""
    costs: tuple[Cost, ...] = ()
    """With `best` or `diverse`: the cost of each solution."""
    distance: int | None = None
    """With `diverse`: the fewest shown atoms in which any two of the solutions differ."""
    breakdown: tuple[Charge, ...] = ()
    """With `costs`: what each weak constraint costs in the first solution."""
    weighed: events.Weighed | None = None
    """The total weight and the marginals. Not public: `count` and `marginals` return them."""

    @property
    def phase(self) -> Literal["grounding", "search"] | None:
        """Where a limit ended the work."""
        if self.status != "limit":
            return None
        return "search" if "ground_seconds" in self.figures else "grounding"

    def text(self, *, ascii: bool = False) -> str | None:
        """The solutions, drawn as text. None if the encoding declares no drawing."""
        from pysolve.drawing import text_of

        pictures = [text_of(self.instance.program, each, ascii=ascii) for each in self.solutions or [Solution()]]
        return "\n\n".join(filter(None, pictures)) or None

    def svg(self) -> str | None:
        """The first solutions on one sheet. None if the encoding declares no drawing."""
        from pysolve.drawing import svg_of

        return svg_of(self.instance.program, self.instance.title, self.solutions[:MOST_DRAWN])

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def _repr_html_(self) -> str | None:
        """Show a table for each predicate in a notebook, unless there is a picture."""
        from pysolve.drawing.tables import tables_of

        if self.svg():
            return None
        known: list[str] = [self.status]
        known += [f"answer {decimal(self.answer)}"] if self.answer is not None else []
        known += [f"cost {' '.join(map(str, self.cost))}"] if self.cost else []
        known += (
            [f"the first {MOST_DRAWN} of {len(self.solutions):,} solutions"] if len(self.solutions) > MOST_DRAWN else []
        )
        return tables_of(", ".join(known).capitalize(), self.solutions[:MOST_DRAWN])

    def __repr__(self) -> str:
        answer = "" if self.answer is None else f", answer {decimal(self.answer)}"
        return f"<Result {self.status}{answer}, {len(self.solutions)} listed, engine {self.engine}>"


def is_unique(result: Result) -> bool | None:
    """Whether a request for two solutions found exactly one. None if a limit ended it."""
    return None if result.status == "limit" else len(result.solutions) == 1


class Progress(NamedTuple):
    """How far an optimisation has come. One is reported whenever the cost or the bound improves."""

    seconds: float
    """The time since the run began."""
    cost: Cost | None
    """The cost of the best solution so far. None until there is one."""
    bound: Cost | None
    """The best lower bound so far. None until one is proved."""
    by: str
    """The search that made this improvement."""


class Tally:
    """Accumulates the events of a run into a `Result`, which it can give at any moment, such as at a limit."""

    def __init__(self, instance: Instance, keep: int | None = None) -> None:
        self.instance, self._keep = instance, keep
        self.engine: str | None = None
        self.found = 0
        self.solutions: list[Solution] = []
        """The first `keep` solutions found."""
        self.count: events.Counted | None = None
        self.weighed: events.Weighed | None = None
        self.notes: list[str] = []
        self.best: events.Improved | None = None
        self.bound: Cost | None = None
        self.optimum: Cost | None = None
        self.warnings = dict.fromkeys(instance.warnings)
        self.shortlist: events.Shortlisted | None = None
        self._costs: list[Cost] = []
        self._breakdown: tuple[Charge, ...] = ()
        self._settled: Atoms = frozenset()
        self._prover: str | None = None
        self._answer: int | None = None
        self._end: events.Finished | None = None
        self._stats: list[str] = []
        self._figures: dict[str, float] = {}

    def add(self, event: events.Event | Progress) -> None:  # noqa: C901
        match event:
            case events.Found():
                self.found += 1
                if self._keep is None or self.found <= self._keep:
                    self.solutions.append(as_solution(event.solution))
                if event.cost is not None:
                    self._costs.append(event.cost)
            case events.Shortlisted():
                self.shortlist = event
            case events.Itemised(breakdown):
                self._breakdown = breakdown
            case events.Started(engine):
                self.engine = engine
            case events.Racing(names):
                self._stats.append(f"race: {', '.join(names)}")
            case events.Remark(text, warning=True):
                self.warnings[text] = None
            case events.Remark(text):
                self._stats.append(text)
            case events.Measured(figures):
                self._figures |= figures
            case events.Settled(atoms):
                self._settled = atoms
            case events.Improved():
                if self.best is None or event.cost <= self.best.cost:
                    self.best = event
            case events.Bounded(cost):
                if self.bound is None or cost >= self.bound:
                    self.bound, self._prover = cost, event.by
            case events.Proved(cost):
                self.bound = self.optimum = cost
            case events.Counted():
                self.count = event
            case events.Weighed():
                self.weighed = event
            case events.Noted(text):
                self.notes.append(text)
            case events.Answered(answer):
                self._answer = answer
            case events.Finished():
                self._end = event

    @property
    def status(self) -> Status:
        if self._end is None:
            return "limit"
        if not self.found and not self.weighed and not (self.count and self.count.solvable):
            return "unsatisfiable"
        if self._costs and min(self._costs) != self.optimum:  # Diverse solutions need not include an optimal one.
            return "solved"
        return "optimal" if self.optimum else "solved"

    def _credits(self) -> Iterator[str]:
        if self.best and self.best.by:
            yield f"best cost {list(self.best.cost)} found by {self.best.by}"
        if self.bound and self._prover:
            yield f"best bound {list(self.bound)} proved by {self._prover}"

    def with_settled(self, atoms: Atoms) -> Atoms:
        """Add the atoms that every solution has, which an `Improved` event may leave out."""
        return atoms | self._settled if self._settled else atoms

    def unlisted(self) -> list[events.Found]:
        """If a limit ended the run, list the best solutions so far that no `Found` event has reported."""
        if self.status != "limit":
            return []
        if self.shortlist:
            return [each._replace(solution=self.with_settled(each.solution)) for each in self.shortlist.solutions]
        return [events.Found(self.with_settled(self.best.solution))] if self.best and not self.found else []

    def result(self) -> Result:
        unlisted = self.unlisted()
        solutions = (*self.solutions, *(as_solution(each.solution) for each in unlisted))
        costs = (*self._costs, *(each.cost for each in unlisted if each.cost is not None))
        if costs:
            cost = min(costs)
        elif self.best and unlisted:
            cost = self.best.cost
        else:
            cost = self.optimum or ()
        set_aside = [self.instance.set_aside] if self.instance.set_aside else []
        return Result(
            status=self.status,
            answer=self._answer,
            cost=cost,
            solutions=solutions,
            complete=bool(self._end and self._end.complete),
            engine=self.engine,
            bound=None if self.status == "unsatisfiable" else self.bound,
            stats=(*dict.fromkeys(self._stats), *self._credits()),
            warnings=(*self.warnings, *set_aside, *self.notes),
            instance=self.instance,
            figures=dict(self._figures),
            costs=costs,
            distance=self.shortlist.distance if self.shortlist else None,
            breakdown=self._breakdown,
            weighed=self.weighed,
        )
