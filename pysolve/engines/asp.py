"""Engine `asp`: clingo's own solver."""

import re
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Any

import clingo

from pysolve.errors import Declined, InputError, TooSlow, WrongAnswer
from pysolve.events import (
    QUICK_COUNT,
    TOO_MANY,
    Bounded,
    Budget,
    Cost,
    Counted,
    Event,
    Found,
    Goal,
    Improved,
    Measured,
    Proved,
    Remark,
    grounded,
)
from pysolve.ground.clasp import count_models, models_of, news_of
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import Program

_TOO_HEAVY = "its weights add up to more than clasp's 32 bits; engine sat adds them exactly"
_INSTANT_SECONDS = 0.15
"""Most searches end far sooner, and a user does not notice the wait."""


def run(grounding: Grounding, goal: Goal) -> Iterator[Event]:
    """Find the optimum if there is an objective, and then count and list."""
    if grounding.program.ground and grounding.program.ground.has_large_weights():
        raise Declined(_TOO_HEAVY)
    try:
        yield from _ClaspSearch(grounding, goal).run()
    except (RuntimeError, InputError) as error:
        located = isinstance(error, InputError) and error.file  # Then its text is the user's, not clasp's.
        if located or not re.search("Clasp::|weight too large|overflow", str(error)):
            raise
        grounding.forget_clasp()
        raise Declined(_TOO_HEAVY) from None


def _options(program: Program, goal: Goal) -> dict[str, str]:
    """Gather clasp's options by name. The goal's win over the encoding's."""
    options = dict(option.split("=", 1) for option in (*program.declarations.tune, *goal.clasp))
    if program.has_disjunction():  # clasp's search for equivalent atoms can then lose an answer set.
        options["--eq"] = "0"
    return options


class _ClaspSearch:
    """One search. It carries on from an earlier one of the same run, with all that clasp has learnt there."""

    def __init__(self, grounding: Grounding, goal: Goal) -> None:
        self.grounding, self.goal = grounding, goal
        options = _options(grounding.program, goal)
        words = [f"{name}={value}" for name, value in options.items()]
        self.clasp = grounding.clasp(words, lists=goal.several and not goal.project)
        self.clasp.reset()
        self.control = self.clasp.control
        configuration: Any = self.control.configuration
        self.settings, self.solver = configuration.solve, configuration.solver
        if goal.in_race and "--opt-strategy" in options:  # Racers share a control that was made with other options.
            self.solver.opt_strategy = options["--opt-strategy"]
        self.seconds = _INSTANT_SECONDS + 2 * grounding.seconds if goal.budget is Budget.INSTANT else None
        """How long the search may take to reach its first answer. clasp's preprocessing grows as grounding does."""

    def run(self) -> Iterator[Event]:
        grounding, goal = self.grounding, self.goal
        size = grounding.size() if goal.measure else None
        seconds = grounding.seconds
        yield from grounded(*size, seconds) if size else [Measured({"ground_seconds": round(seconds, 4)})]
        yield from grounding.remarks
        if self.clasp.objective:
            best = yield from self.optimise()
            if best is None:
                return
            yield Proved(best.cost)
            if not goal.several:
                yield Found(best.solution)
                return
            self.bound_by("enum", best.cost)
        if goal.consequences:
            yield from self.witnesses()
            return
        if goal.several:
            self.project()
        if goal.counting:
            yield self.counted()
        if goal.limit != 0:
            yield from self.solutions()

    def counted(self) -> Counted:
        with self.clasp.patience(self.seconds, self.goal.clock):
            count = count_models(self.control, QUICK_COUNT if self.goal.hurried else None)
        if count is None:
            raise TooSlow(TOO_MANY)
        self.seconds = None
        return Counted(count, count > 0)

    def solutions(self) -> Iterator[Event]:
        with closing(models_of(self.control)) as models:
            wanted = islice(models, self.goal.limit)
            with self.clasp.patience(self.seconds, self.goal.clock):
                first = list(islice(wanted, 1))
            yield from map(Found, map(self.clasp.solution, chain(first, wanted)))

    def optimise(self) -> Generator[Event, None, Improved | None]:
        """Find an optimal solution, if there is any. The search starts again whenever a rival gets ahead of it."""
        while not (known := self.goal.incumbent()).is_optimal:
            with self.clasp.patience(self.seconds, self.goal.clock):
                best, is_exhausted = yield from self.descend(known.best)
            if is_exhausted and best is None and known.best:
                raise WrongAnswer("engine asp rules out a solution that an earlier search has found, please report it")
            if is_exhausted:
                yield from [Remark(f"optimum {list(best.cost)} proved by clasp's search")] if best else []
                return best
        return known.best

    def descend(self, start: Improved | None) -> Generator[Event, None, tuple[Improved | None, bool]]:
        """Search for ever cheaper models. Returns the last, and whether the search is exhausted or only overtaken.

        Branch and bound starts at the cost that is known. A search by cores works from below, and needs no such help.
        """
        by_cores = self.solver.opt_strategy.startswith("usc")
        bounds = by_cores and self.settings.parallel_mode.startswith("1,")
        best, bound = None, None if by_cores or start is None else start.cost
        self.bound_by("opt", bound or ())
        search = news_of(self.clasp, bounds=bounds) if bounds or self.goal.in_race else models_of(self.control)
        with closing(search):
            for news in search:
                if isinstance(news, clingo.Model):
                    best = Improved(self.clasp.solution(news), self.clasp.cost(news))
                    bound = best.cost
                    yield best
                elif news is not None:
                    yield Bounded(self.clasp.whole_bound(news))
                if not by_cores and (rival := self.goal.incumbent().best) and (bound is None or rival.cost < bound):
                    return best, False
        return best, True

    def bound_by(self, mode: str, cost: Cost) -> None:
        """Let only models of this cost or less through, to optimise (`opt`) or to list (`enum`)."""
        self.settings.opt_mode = ",".join([mode, *map(str, cost)])

    def project(self) -> None:
        """Make models that show the same symbols count as one. `--project` alone misses terms and `_` atoms."""
        if self.goal.project:  # The program's own `#project` statements say what counts.
            self.settings.project = "auto"
            return
        atoms = self.clasp.shown_atoms()
        with self.control.backend() as backend:
            # If every projected atom is settled before the search, clasp can repeat a model. This one never is.
            anchor = backend.add_atom()
            backend.add_external(anchor, clingo.TruthValue.True_)
        self.control.replace_project([*atoms, anchor])
        self.settings.project = "project"

    def witnesses(self) -> Iterator[Event]:
        """Yield solutions that each make a shown atom true (brave) or false (cautious) that no earlier one did."""
        sign = 1 if self.goal.consequences == "brave" else -1
        wanted = [sign * atom for atom in self.clasp.shown_atoms()]
        self.settings.enum_mode = "record"
        with closing(models_of(self.control)) as models:
            for model in models:
                yield Found(self.clasp.solution(model))
                wanted = [literal for literal in wanted if not model.is_true(literal)]
                if not wanted:
                    return
                model.context.add_clause(wanted)
