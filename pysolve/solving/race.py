"""Several searches side by side, each in a process of its own.

The first to answer goes on alone. Until then, the best solution and the best bound are pooled, so one search's solution
and another's bound can make a proof.
"""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from pysolve.errors import Declined, InputError, LimitReached, PysolveError, WrongAnswer
from pysolve.events import (
    Bounded,
    Cost,
    Counted,
    Event,
    Found,
    Goal,
    Improved,
    Measured,
    Proved,
    Racing,
    Remark,
    Started,
)
from pysolve.instance import Instance
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Ended
from pysolve.solving.checking import checked
from pysolve.solving.plan import Racer


def race(instance: Instance, racers: Sequence[Racer], goal: Goal) -> Iterator[Event]:
    """Events as from one engine. If every search fails, a limit is raised before a crash, and that before a refusal."""
    with Pool(len(racers), Limits(), reuse=False) as pool:
        yield from _Race(racers, goal, pool).run(instance)


def _contend(instance: Instance, racer: Racer, goal: Goal) -> Iterator[Event]:
    time.sleep(racer.delay)
    yield from checked(racer.engine, instance, racer.adapted(goal))


class _Race:
    def __init__(self, racers: Sequence[Racer], goal: Goal, pool: Pool) -> None:
        self.racers, self.goal, self.pool = racers, goal, pool
        self.held: list[list[Event]] = [[] for _ in racers]
        """What each has said, which is passed on only if it wins."""
        self.failures: list[PysolveError] = []
        self.best: Improved | None = None
        self.bound: Cost | None = None
        self.finder = self.prover = 0

    def run(self, instance: Instance) -> Iterator[Event]:
        yield Racing(tuple(racer.name for racer in self.racers))
        messages = self.pool.run(partial(_contend, instance, each, self.goal) for each in self.racers)
        for number, message in messages:
            if isinstance(message, Ended) and message.error:
                yield self.failed(number, message.error)
            elif isinstance(message, Ended | Found | Counted):
                self.require_consistent(number)
                yield from self.won(number)
                yield from _until_ended(message, (later for its, later in messages if its == number))
                return
            else:
                yield from self.noted(number, message)
            if self.best and self.best.cost == self.bound and not self.goal.several:
                yield from self.won(self.prover)
                yield from (Proved(self.best.cost), Found(self.best.solution))
                return
        raise min(self.failures, key=lambda error: (isinstance(error, Declined), not isinstance(error, LimitReached)))

    def noted(self, number: int, event: Event) -> Iterator[Event]:
        name = self.racers[number].name
        if isinstance(event, Improved):
            if self.best is None or event.cost < self.best.cost:
                self.best, self.finder = event, number
                yield from (Started(self.racers[number].engine), event._replace(by=name))
        elif isinstance(event, Bounded | Proved) and (self.bound is None or event.cost > self.bound):
            self.bound, self.prover = event.cost, number
            yield Bounded(event.cost, by=name)
        if isinstance(event, Measured) or (isinstance(event, Remark) and event.warning):
            yield event
        elif not isinstance(event, Improved | Bounded):
            self.held[number].append(event)
        if self.best and self.bound and self.best.cost < self.bound:
            raise self.contradiction(self.prover)

    def require_consistent(self, winner: int) -> None:
        if self.best and not any(isinstance(event, Proved) for event in self.held[winner]):
            raise self.contradiction(winner)

    def contradiction(self, denier: int) -> WrongAnswer:
        finder, other = self.racers[self.finder].name, self.racers[denier].name
        return WrongAnswer(f"engine {finder} has a solution that engine {other} rules out, please report it")

    def failed(self, number: int, error: PysolveError) -> Remark:
        if isinstance(error, InputError | WrongAnswer):
            raise error
        self.failures.append(error)
        if isinstance(error, Declined):
            return Remark(str(error))
        name = self.racers[number].name
        return Remark(f"engine {name} leaves the race: {error}", warning=not isinstance(error, LimitReached))

    def won(self, number: int) -> Iterator[Event]:
        for other in range(len(self.racers)):
            if other != number:
                self.pool.cancel(other)
        yield Started(self.racers[number].engine)
        yield from self.held[number]


def _until_ended(message: Event | Ended, later: Iterator[Event | Ended]) -> Iterator[Event]:
    while not isinstance(message, Ended):
        yield message
        message = next(later)
    if message.error:
        raise message.error
