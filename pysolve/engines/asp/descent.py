"""Optimise by clasp's own methods: branch and bound, which works from above, or cores, which work from below."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import inf
from typing import Any

import clingo

from pysolve.errors import WrongAnswer
from pysolve.events import Bounded, Cost, Event, Goal, Improved, Remark
from pysolve.ground.clasp import Clasp, Snapshot, search_in_background

_REPORT_INTERVAL = 0.03
"""The least seconds between reports. Of the models that come within this time, only the last is read."""


def _bound_for_better(cost: Cost) -> Cost:
    """Return the bound under which to look for something better than this cost.

    With several priorities that is the cost itself. clasp finds nothing at all if one of them has an impossible bound.
    """
    return (cost[0] - 1,) if len(cost) == 1 else cost


class Descent:
    """A search for ever cheaper models, until none is left."""

    def __init__(self, clasp: Clasp, goal: Goal) -> None:
        self._clasp, self._goal = clasp, goal
        configuration: Any = clasp.control.configuration
        self._by_cores = configuration.solver.opt_strategy.startswith("usc")
        self._has_bounds = self._by_cores and configuration.solve.parallel_mode.startswith("1,")
        self._best: Improved | None = None
        self._unreported: Snapshot | None = None
        self._reported_at = -inf

    def run(self, seconds: float | None) -> Generator[Event, None, Improved | None]:
        """Return an optimal solution, if there is any. Branch and bound starts again whenever a rival gets ahead."""
        while not (known := self._goal.incumbent()).is_optimal:
            self._best = None if self._by_cores else known.best
            self._clasp.bound_by("opt", _bound_for_better(self._best.cost) if self._best else ())
            with closing(search_in_background(self._clasp, bounds=self._has_bounds)) as search:
                next(search)  # Preprocessing is not counted, or a large program would get no search at all.
                with self._clasp.patience(seconds, self._goal.clock):
                    is_exhausted = yield from self._follow(search)
            if not is_exhausted:
                continue
            if self._best:
                yield self._best._replace(by=None)
                yield Remark(f"optimum {list(self._best.cost)} proved by clasp's search")
            elif known.best:
                raise WrongAnswer("engine asp rules out a solution that an earlier search has found, please report it")
            return self._best
        return known.best

    def _follow(self, search: Iterator[clingo.Model | Sequence[int] | None]) -> Generator[Event, None, bool]:
        """Report what a search finds. Returns whether it is exhausted, and not just overtaken."""
        for news in search:
            if isinstance(news, clingo.Model):
                self._unreported = self._clasp.snapshot(news)
            elif news is not None:
                yield Bounded(self._clasp.whole_bound(news))
            if not isinstance(news, clingo.Model) or self._goal.clock.now() > self._reported_at + _REPORT_INTERVAL:
                yield from self._report()
                if self._is_overtaken():
                    return False
        yield from self._report()
        return True

    def _report(self) -> Generator[Event, None, None]:
        if self._unreported:
            self._best, self._unreported = self._unreported.improvement(), None
            yield self._best
            self._reported_at = self._goal.clock.now()

    def _is_overtaken(self) -> bool:
        """Whether to stop: the optimum is proved, or a rival has a better solution for branch and bound to beat."""
        known = self._goal.incumbent()
        if self._by_cores or known.best is None:
            return known.is_optimal
        return known.is_optimal or self._best is None or known.best.cost < self._best.cost
