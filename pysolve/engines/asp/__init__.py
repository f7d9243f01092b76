"""Engine `asp`: clingo's own solver."""

import re
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import clingo

from pysolve.engines.asp.clasp import count_models, models_and_bounds, models_of, patience
from pysolve.engines.asp.observers import Objective, Shown
from pysolve.errors import Declined, InputError
from pysolve.events import Bounded, Budget, Cost, Event, Found, Goal, Improved, Measured, Proved, Remark, grounded
from pysolve.ground.grounder import grounder_for
from pysolve.ground.program import Program
from pysolve.syntax.atoms import Solution

if TYPE_CHECKING:
    from pysolve.ground.aspif import Gauge

_TOO_HEAVY = "its weights add up to more than clasp's 32 bits; engine sat adds them exactly"
_BRIEF_SECONDS = 0.15
"""Most searches end far sooner, and a user does not notice the wait."""


def run(program: Program, goal: Goal) -> Iterator[Event]:
    """Find the optimum if there is an objective, and then count and list."""
    try:
        yield from _Search(program, goal).run()
    except (RuntimeError, InputError) as error:
        located = isinstance(error, InputError) and error.file  # Then its text is the user's, not clasp's.
        if located or not re.search("Clasp::|weight too large|overflow", str(error)):
            raise
        raise Declined(_TOO_HEAVY) from None


def _options(program: Program, goal: Goal) -> list[str]:
    """The goal's options for clasp win over the encoding's."""
    chosen = {option.partition("=")[0]: option for option in (*program.declarations.tune, *goal.clasp)}
    options = ["--models=0", *chosen.values()]
    if program.has_disjunction():  # clasp's search for equivalent atoms can then lose an answer set.
        options.append("--eq=0")
    return options


class _Search:
    def __init__(self, program: Program, goal: Goal) -> None:
        self.program, self.goal = program, goal
        self.grounder = grounder_for(program, _options(program, goal))
        self.control = self.grounder.control
        self.control.enable_cleanup = False  # The observed literals must keep their meaning between searches.
        self.settings: Any = self.control.configuration.solve
        self.seconds: float | None = None
        """How long the search may take to reach its first answer."""
        self.objective, self.shown = Objective(), Shown()
        if program.may_optimise():  # Any observer slows grounding.
            self.control.register_observer(self.objective)
        if goal.several and not goal.project:
            self.control.register_observer(self.shown)

    def run(self) -> Iterator[Event]:
        started = time.perf_counter()
        gauge = self.gauge()
        yield from self.ground()
        seconds = time.perf_counter() - started
        size = gauge.atoms_and_rules() if gauge else None
        yield from grounded(*size, seconds) if size else [Measured({"ground_seconds": round(seconds, 4)})]
        if self.goal.budget is Budget.INSTANT:  # Another attempt would have to ground again.
            self.seconds = _BRIEF_SECONDS + 2 * seconds
        yield from (Remark(warning, warning=True) for warning in self.grounder.warnings())
        if self.objective.levels:
            best = yield from self.optimise()
            if best is None:
                return
            if not self.goal.several:
                yield Found(best.solution)
                return
            self.keep_to(best.cost)
        if self.goal.consequences:
            yield from self.witnesses()
            return
        if self.goal.several:
            self.project()
        if self.goal.counting:
            with patience(self.control, self.seconds):
                counted = count_models(self.control, self.goal.hurried)
            self.seconds = None
            yield counted
        if self.goal.limit != 0:
            yield from self.solutions()

    def solutions(self) -> Iterator[Event]:
        with closing(models_of(self.control)) as models:
            found = (Found(_solution(model)) for model in islice(models, self.goal.limit))
            with patience(self.control, self.seconds):
                first = list(islice(found, 1))
            yield from chain(first, found)

    def gauge(self) -> "Gauge | None":
        if not self.goal.measure:
            return None
        from pysolve.ground.aspif import Gauge

        return Gauge(self.control)

    def ground(self) -> Iterator[Event]:
        if self.program.ground:
            from pysolve.ground.aspif import load_aspif

            if self.program.ground.has_large_weights():
                raise Declined(_TOO_HEAVY)
            load_aspif(self.control, self.program.ground.aspif)
        if self.program.incremental_parts is None:
            self.grounder.ground()
            return
        from pysolve.engines.asp.incmode import ground_in_steps

        yield from ground_in_steps(self.grounder)

    def optimise(self) -> Generator[Event, None, Improved | None]:
        """Returns an optimal solution, if there is any."""
        best = None
        solver: Any = self.control.configuration.solver
        by_cores = solver.opt_strategy.startswith("usc") and self.settings.parallel_mode.startswith("1,")
        with patience(self.control, self.seconds):
            for news in (models_and_bounds if by_cores else models_of)(self.control):
                if isinstance(news, clingo.Model):
                    best = Improved(_solution(news), self.objective.cost(news))
                    yield best
                else:
                    yield Bounded(self.objective.least(news))
        if best:
            yield Proved(best.cost)
            yield Remark(f"optimum {list(best.cost)} proved by clasp's search")
        return best

    def keep_to(self, cost: Cost) -> None:
        self.settings.opt_mode = ",".join(["enum", *map(str, cost)])

    def project(self) -> None:
        """Make models that show the same symbols count as one. `--project` alone misses terms and `_` atoms."""
        if self.goal.project:  # The program's own `#project` statements say what counts.
            self.settings.project = "auto"
            return
        atoms = self.shown.atoms(self.control)
        with self.control.backend() as backend:
            # If every projected atom is settled before the search, clasp can repeat a model. This one never is.
            anchor = backend.add_atom()
            backend.add_external(anchor, clingo.TruthValue.True_)
        self.control.replace_project([*atoms, anchor])
        self.settings.project = "project"

    def witnesses(self) -> Iterator[Event]:
        """Solutions that each make a shown atom true (brave) or false (cautious) that no earlier one did."""
        sign = 1 if self.goal.consequences == "brave" else -1
        wanted = [sign * atom for atom in self.shown.atoms(self.control)]
        self.settings.enum_mode = "record"
        with closing(models_of(self.control)) as models:
            for model in models:
                yield Found(_solution(model))
                wanted = [literal for literal in wanted if not model.is_true(literal)]
                if not wanted:
                    return
                model.context.add_clause(wanted)


def _solution(model: clingo.Model) -> Solution:
    return frozenset(map(str, model.symbols(shown=True)))
