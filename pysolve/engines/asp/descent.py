"""Optimise by clasp's own methods: branch and bound, which works from above, or cores, which work from below."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import inf
from typing import Any

import clingo

from pysolve.errors import WrongAnswer
from pysolve.events import Bounded, Cost, Event, Goal, Improved, Incumbent, Remark
from pysolve.ground.clasp import Clasp, Snapshot, search_in_background

_REPORT_INTERVAL = 0.03
"""The least seconds between reports. Of the models that come within this time, only the last is read."""
_SEARCH_PER_REPORT = 3
"""The least time between reports, as a multiple of what the last one took. A huge solution is slow to read and send."""
_PATIENCE = 0.5
"""How long a search may find nothing before it counts as stalled, as a multiple of the time of grounding."""


def _bound_for_better(cost: Cost) -> Cost:
    """Return the bound under which to look for something better than this cost.

    With several priorities that is the cost itself. clasp finds nothing at all if one of them has an impossible bound.
    """
    return (cost[0] - 1,) if len(cost) == 1 else cost


def _takes_a_bound(clasp: Clasp) -> bool:
    """Whether clasp's strategy may start under a bound, which only plain branch and bound can be trusted to.

    One that works in steps, such as `bb,hier`, can then end at a cost that is not optimal. With one priority, `bb,hier`
    has no steps.
    """
    solver: Any = clasp.control.configuration.solver
    return solver.opt_strategy == "bb,lin" or (solver.opt_strategy == "bb,hier" and len(clasp.objective) == 1)


class Descent:
    """A search for ever cheaper models, until none is left."""

    def __init__(self, clasp: Clasp, goal: Goal, grounding_seconds: float) -> None:
        self._clasp, self._goal = clasp, goal
        self._patience = _PATIENCE * grounding_seconds
        configuration: Any = clasp.control.configuration
        strategy = configuration.solver.opt_strategy
        self._follows_rivals = _takes_a_bound(clasp)
        self._options_to_come = goal.clasp_after_a_stall
        self._has_bounds = strategy.startswith("usc") and configuration.solve.parallel_mode.startswith("1,")
        self._best: Improved | None = None
        self._unreported: Snapshot | None = None
        self._next_report_at = -inf

    def run(self, seconds: float | None, meanwhile: Iterator[Event]) -> Generator[Event, None, Improved | None]:
        """Return an optimal solution, if there is any. Plain branch and bound starts again if a rival is ahead.

        The work of `meanwhile` is done while clasp looks for its first model.
        """
        if self._follows_rivals and self._goal.incumbent().best:  # It starts just as it would after a stall.
            self._take_on_options_to_come()
        while not (known := self._goal.incumbent()).is_optimal:
            self._best = known.best if self._follows_rivals else None
            self._clasp.bound_by("opt", _bound_for_better(self._best.cost) if self._best else ())
            with closing(search_in_background(self._clasp, bounds=self._has_bounds)) as search:
                next(search)  # Preprocessing is not counted, or a large program would get no search at all.
                yield from meanwhile
                with self._clasp.patience(seconds, self._goal.clock):
                    is_exhausted = yield from self._follow(search)
            if not is_exhausted:
                self._take_on_options_to_come()
                continue
            if self._best:
                yield self._best._replace(by=None)
                yield Remark(f"optimum {list(self._best.cost)} proved by clasp's search")
            elif self._goal.incumbent().best:
                raise WrongAnswer("engine asp rules out a solution that another search has found, please report it")
            return self._best
        return known.best

    def _take_on_options_to_come(self) -> None:
        if self._options_to_come:
            self._clasp.tune(self._options_to_come)
            self._options_to_come, self._follows_rivals = (), _takes_a_bound(self._clasp)

    def _follow(self, search: Iterator[clingo.Model | Sequence[int] | None]) -> Generator[Event, None, bool]:
        """Report what a search finds. Returns whether it is exhausted, and not just left for a new start."""
        stalled_at = self._goal.clock.now() + self._patience
        has_model = False
        for news in search:
            if isinstance(news, clingo.Model):
                self._take(news)
                has_model = True
                stalled_at = self._goal.clock.now() + self._patience
            elif news is not None and (has_model or self._holds_for_the_top(news[0])):
                yield Bounded(self._clasp.whole_bound(news))
            if self._goal.clock.now() > self._next_report_at:
                yield from self._report()
                known = self._goal.incumbent()
                if known.is_optimal or (self._gains_by_a_restart(known) and self._goal.clock.now() >= stalled_at):
                    return False
        yield from self._report()
        return True

    def _holds_for_the_top(self, bound: int) -> bool:
        """Whether a bound from before the first model holds for the highest priority, whichever it was meant for.

        clasp starts at a lower priority only if the highest costs the same in every model, which any solution tells.
        """
        if len(self._clasp.objective) == 1:
            return True
        known = self._goal.incumbent().best
        return known is not None and bound <= known.cost[0]

    def _take(self, model: clingo.Model) -> None:
        """Keep a model for the next report, unless a known solution is as good. A huge model is slow to read."""
        cost, known = self._clasp.cost_of(model), self._goal.incumbent().best
        if known is None or cost < known.cost:
            self._unreported = self._clasp.snapshot(model)
        else:
            self._unreported = None
            self._best = known if cost == known.cost else None

    def _report(self) -> Generator[Event, None, None]:
        if self._unreported:
            started = self._goal.clock.now()
            self._best, self._unreported = self._unreported.improvement(), None
            yield self._best
            now = self._goal.clock.now()
            self._next_report_at = now + max(_REPORT_INTERVAL, _SEARCH_PER_REPORT * (now - started))

    def _gains_by_a_restart(self, known: Incumbent) -> bool:
        """Whether a new start would have other options, or prune by a better cost than this search does."""
        if known.best is None:
            return False
        is_overtaken = self._best is None or known.best.cost < self._best.cost
        return bool(self._options_to_come) or (self._follows_rivals and is_overtaken)
