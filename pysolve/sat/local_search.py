"""Local search for good solutions. The solver repairs each move, so it needs to know nothing of the problem."""

from collections.abc import Iterator
from random import Random

from pysolve.events import Event
from pysolve.sat.gap import Gap

_CONFLICTS = 100
_REPAIRS = 12
"""The most repairs of one move. A move that disturbs more literals is seldom a good one."""
_PATIENCE = 25
"""The number of moves without a gain, before one is taken whatever it costs."""
_EXCURSION = 20
"""The number of worsening moves, before the search returns to the best solution."""


class LocalSearch:
    """A local search that starts from the best model so far.

    A move makes one costly literal false, gives up as few other savings as that takes, and saves where it can. A
    *saving* is a costly literal that is false.
    """

    def __init__(self, gap: Gap) -> None:
        self.gap, self.solver = gap, gap.solver
        self._weights = dict(gap.level.terms())
        self._savings = [-literal for literal in gap.level.literals]
        self._random = Random(0)
        self._start: frozenset[int] | None = None
        self._paid: list[int] = []
        """The costly literals that are true where the search stands."""
        self._stalled = self._setbacks = 0

    def advance(self) -> Iterator[Event]:
        best = self.gap.best
        assert best is not None
        if best is not self._start or self._setbacks > _EXCURSION:
            self._start, self._paid, self._setbacks = best, self._paid_in(best), 0
        self._stalled += 1
        if not self._move(self._random.choice(self._paid)):
            return
        paid = self._paid_in(self.solver.model)
        gain = sum(map(self._weights.__getitem__, self._paid)) - sum(map(self._weights.__getitem__, paid))
        if gain >= 0 or self._stalled > _PATIENCE:
            self._paid = paid
            self._setbacks += gain < 0
            self._stalled = 0 if gain else self._stalled
            yield from self.gap.offer()

    def _paid_in(self, model: frozenset[int]) -> list[int]:
        return [literal for literal in self._weights if literal in model]

    def _move(self, dropped: int) -> bool:
        paid = set(self._paid)
        kept = [saving for saving in self._savings if -saving not in paid]
        self._random.shuffle(kept)
        for _ in range(_REPAIRS):
            self.solver.prefer(self._savings)
            verdict = self.solver.solve([-dropped, *kept], _CONFLICTS)
            if verdict is not False:
                return bool(verdict)
            blocking = [saving for saving in self.solver.core() if saving != -dropped]
            if not blocking:
                return False
            kept.remove(min(blocking, key=lambda saving: self._weights[-saving] * self._random.uniform(1, 3)))
        return False
