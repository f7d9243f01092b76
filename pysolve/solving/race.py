"""Race several searches side by side, each in a fork of the process that has grounded.

The first to answer goes on alone. Until then the racers share an incumbent, the best solution and the best bound of
them all. Each can ask for it, and one search's solution with another's bound makes a proof.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from pysolve.errors import Declined, InputError, LimitReached, PysolveError, WrongAnswer
from pysolve.events import (
    Bounded,
    Counted,
    Event,
    Found,
    Goal,
    Improved,
    Incumbent,
    Measured,
    Proved,
    Racing,
    Remark,
    Started,
)
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance
from pysolve.runtime.clock import Clock
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Asking, Ended, Task, ask_parent
from pysolve.solving.plan import Racer
from pysolve.solving.verify import verified

_ASKING_INTERVAL = 0.05
"""Seconds for which a racer makes do with the incumbent that it was last given."""


def race(instance: Instance, grounding: Grounding, racers: Sequence[Racer], goal: Goal) -> Iterator[Event]:
    """Yield events as one engine would. If all fail, a limit is raised before a crash, and that before a refusal."""
    with suppress(Declined):  # Each racer that needs it will decline in its own name.
        grounding.aspif()

    def task_for(racer: Racer, incumbent: Incumbent) -> Task:
        return partial(_run_racer, instance, grounding, racer, goal._replace(incumbent=Incumbent), incumbent)

    with Pool(len(racers), Limits(), reuse=False) as pool:
        contest = _Race(racers, goal, pool, task_for)
        try:
            yield from contest.run()
        except LimitReached:
            if contest.is_won or not any(racer.engine == "asp" for racer in racers):
                raise
            # A fork copies each page that it changes. So clasp may still fit here, where the program is loaded.
            yield Started("asp")
            yield from verified("asp", instance, grounding, goal._replace(incumbent=lambda: contest.incumbent))


def _run_racer(instance: Instance, grounding: Grounding, racer: Racer, goal: Goal, start: Incumbent) -> Iterator[Event]:
    goal = racer.adapted(goal)._replace(incumbent=_SharedIncumbent(start, goal.clock).latest, in_race=True)
    return verified(racer.engine, instance, grounding, goal)


class _SharedIncumbent:
    """A racer's copy of the incumbent."""

    def __init__(self, incumbent: Incumbent, clock: Clock) -> None:
        self._incumbent, self._clock, self._asked = incumbent, clock, clock.now()

    def latest(self) -> Incumbent:
        if self._clock.now() - self._asked >= _ASKING_INTERVAL:
            self._incumbent = ask_parent() or self._incumbent
            self._asked = self._clock.now()
        return self._incumbent


class _Race:
    def __init__(
        self, racers: Sequence[Racer], goal: Goal, pool: Pool, task_for: Callable[[Racer, Incumbent], Task]
    ) -> None:
        self.racers, self.goal, self.pool, self.task_for = racers, goal, pool, task_for
        self.waiting = dict(enumerate(racers))
        self.incumbent = goal.incumbent()
        self.told: dict[int, Incumbent] = {}
        """The incumbent that each racer was last given."""
        self.held: list[list[Event]] = [[] for _ in racers]
        """What each has said, which is passed on only if it wins."""
        self.failures: list[PysolveError] = []
        self.is_won = False
        self.finder = self.prover = next((at for at, racer in enumerate(racers) if racer.engine == "asp"), 0)
        """Who gave the incumbent its solution, and its bound. At first, that was clasp's brief search."""

    def run(self) -> Iterator[Event]:
        yield Racing(tuple(racer.name for racer in self.racers))
        if self.incumbent.best:
            yield self.incumbent.best._replace(by=self.racers[self.finder].name)
        messages = self.messages()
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
            if self.incumbent.best and self.incumbent.is_optimal and not self.goal.several:
                yield from self.won(self.prover)
                yield from (Proved(self.incumbent.best.cost), Found(self.incumbent.best.solution))
                return
        raise min(self.failures, key=lambda error: (isinstance(error, Declined), not isinstance(error, LimitReached)))

    def messages(self) -> Iterator[tuple[int, Event | Ended]]:
        """Start each racer when its time comes or nobody else is left, answer their questions, and yield the rest."""
        started = self.goal.clock.now()
        while self.waiting or self.pool.running:
            elapsed = (
                self.goal.clock.now() - started if self.pool.running else min(r.delay for r in self.waiting.values())
            )
            for number in [number for number, racer in self.waiting.items() if racer.delay <= elapsed]:
                self.told[number] = self.incumbent
                self.pool.start(number, self.task_for(self.waiting.pop(number), self.incumbent))
            for number, message in self.pool.receive():
                if isinstance(message, Asking):
                    self.pool.answer(number, None if self.told[number] is self.incumbent else self.incumbent)
                    self.told[number] = self.incumbent
                else:
                    yield number, message

    def noted(self, number: int, event: Event) -> Iterator[Event]:
        """Take in an event of a racer that has not won yet, and pass on what cannot wait."""
        racer, before = self.racers[number], self.incumbent
        self.incumbent = best, bound = before.after(event)
        if best and best is not before.best:
            self.finder = number
            yield from (Started(racer.engine), best._replace(by=racer.name))
        if bound and bound is not before.bound:
            self.prover = number
            yield Bounded(bound, by=racer.name)
        if isinstance(event, Measured) or (isinstance(event, Remark) and event.warning):
            yield event
        elif not isinstance(event, Improved | Bounded):
            self.held[number].append(event)
        if best and bound and best.cost < bound:
            raise self.contradiction(self.prover)

    def require_consistent(self, winner: int) -> None:
        if self.incumbent.best and not any(isinstance(event, Proved) for event in self.held[winner]):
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
        self.is_won = True
        self.waiting.clear()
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
