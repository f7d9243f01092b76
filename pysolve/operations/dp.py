"""Run a bundled puzzle's dynamic program on bare facts, with no encoding at all."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pysolve.events import Goal
from pysolve.puzzles.extras import Outcome
from pysolve.puzzles.registry import extras_of
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import supervised
from pysolve.syntax.atoms import Facts


class DpRequest(NamedTuple):
    """Asks for the optimal cost, and perhaps the count. No solution is listed."""

    puzzle: str
    facts: Facts
    counting: bool = False
    modulus: int | None = None

    def outcome(self, limits: Limits) -> Outcome | None:
        """Return what the DP finds, which is None if there is no solution."""
        outcomes: list[Outcome | None] = list(supervised(partial(self._run, limits.memory), limits))
        return outcomes[0]

    def _run(self, memory_limit: int | None) -> Iterator[Outcome | None]:
        extras = extras_of(self.puzzle)
        assert extras and extras.dp
        outcome = extras.dp(self.facts, Goal(0, self.counting, self.modulus, memory_limit=memory_limit))
        yield outcome and outcome._replace(solutions=())
