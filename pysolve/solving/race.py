"""Race several searches side by side, each in a fork of the process that has grounded.

The first to answer goes on alone. Until then the racers share an incumbent, the best solution and the best bound of
them all. Each can ask for it, and one search's solution with another's bound makes a proof.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pysolve.errors import Declined, InputError, LimitReached, PysolveError, WrongAnswer
from pysolve.events import (
    Bounded,
    Budget,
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
    Searching,
    Started,
    Weighed,
)
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance
from pysolve.runtime.clock import Clock
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Asking, Ended, Task, ask_parent
from pysolve.solving.racer import Racer
from pysolve.solving.schedule import Schedule
from pysolve.solving.verify import verified
from pysolve.syntax.atoms import Atoms

_ASKING_INTERVAL = 0.03
"""The least seconds between a racer's requests for the incumbent."""


def race(
    instance: Instance, grounding: Grounding, racers: Sequence[Racer], goal: Goal, resident: Iterator[Event] | None
) -> Iterator[Event]:
    """Run the race, and yield events as one engine would.

    If all racers fail, a limit is raised before a crash, and that before a refusal. `resident` is the first racer's
    search, if that is under way in this process.
    """
    goal = goal._replace(in_background=False, budget=Budget.UNLIMITED)
    with suppress(Declined):  # Each racer that needs the aspif will decline in its own name.
        grounding.aspif()  # It is read once, before the forks.

    def task_for(racer: Racer, incumbent: Incumbent) -> Task:
        return partial(_run_racer, instance, grounding, racer, goal._replace(incumbent=Incumbent), incumbent)

    with _PoolWithResident(len(racers), resident) as pool:
        running = _Race(racers, goal, pool, task_for, grounding.settled)
        try:
            yield from running.run()
        except LimitReached:
            if running.is_won or resident or not any(racer.engine == "asp" for racer in racers):
                raise
            # A fork copies each page that it changes. So clasp may still fit here, where the program is loaded.
            yield Started("asp")
            yield from verified("asp", instance, grounding, goal._replace(incumbent=lambda: running.incumbent))


class _PoolWithResident(Pool):
    """A pool whose task 0 may be a search that is under way in this process. That one is never suspended."""

    def __init__(self, size: int, resident: Iterator[Event] | None) -> None:
        super().__init__(size, Limits(), reuse=False)
        self._resident = resident

    def start(self, number: int, task: Task, limits: Limits | None = None) -> None:
        if number or self._resident is None:
            super().start(number, task, limits)

    def receive(self, *, wait: bool = True) -> list[tuple[int, Any]]:
        if self._resident is None:
            return super().receive(wait=wait)
        try:
            message = next(self._resident, Ended())
        except PysolveError as error:
            message = Ended(error)
        if isinstance(message, Ended):
            self._resident = None
        from_forks = super().receive(wait=False)
        return from_forks if isinstance(message, Searching) else [(0, message), *from_forks]

    def cancel(self, number: int) -> None:
        super().cancel(number)
        if number == 0:
            self._resident = None


def _run_racer(instance: Instance, grounding: Grounding, racer: Racer, goal: Goal, start: Incumbent) -> Iterator[Event]:
    goal = racer.adapted(goal)._replace(incumbent=_SharedIncumbent(start, goal.clock).latest, in_race=True)
    return verified(racer.engine, instance, grounding, goal)


class _SharedIncumbent:
    """A racer's copy of the incumbent."""

    def __init__(self, incumbent: Incumbent, clock: Clock) -> None:
        self._incumbent, self._clock, self._asked = incumbent, clock, clock.now()

    def latest(self) -> Incumbent:
        if self._clock.now() - self._asked >= _ASKING_INTERVAL:
            self._incumbent = self._incumbent.merged(ask_parent())
            self._asked = self._clock.now()
        return self._incumbent


class _Race:
    """The parent's side of a race: it schedules the racers, keeps the incumbent, and declares the winner."""

    def __init__(
        self,
        racers: Sequence[Racer],
        goal: Goal,
        pool: Pool,
        task_for: Callable[[Racer, Incumbent], Task],
        settled: Atoms = frozenset(),
    ) -> None:
        self.racers, self.goal, self.pool, self.task_for = racers, goal, pool, task_for
        self.settled = settled
        self.schedule = Schedule(racers, goal.cores, goal.clock.wall())
        self.incumbent = goal.incumbent()
        self.told: dict[int, Incumbent] = {}
        """The incumbent that each racer was last given."""
        self.held: list[list[Event]] = [[] for _ in racers]
        """Each racer's events, which are passed on only if that racer wins."""
        self.failures: list[PysolveError] = []
        self.is_won = False
        self.finder = self.prover = next((at for at, racer in enumerate(racers) if racer.engine == "asp"), 0)
        """The racers that gave the incumbent its solution, and its bound. At first, that was clasp's brief search."""

    def run(self) -> Iterator[Event]:
        yield Racing(tuple(racer.name for racer in self.racers))
        if self.incumbent.best:
            yield self.incumbent.best._replace(by=self.incumbent.best.by or self.racers[self.finder].name)
        messages = self.messages()
        for number, message in messages:
            if isinstance(message, Ended) and message.error:
                yield self.record_failure(number, message.error)
            elif isinstance(message, Ended | Found | Counted | Weighed):
                self.require_consistent(number)
                yield from self.declare_winner(number)
                yield from _until_ended(message, (later for sender, later in messages if sender == number))
                return
            else:
                yield from self.take_in(number, message)
            if self.incumbent.best and self.incumbent.is_optimal and not self.goal.several:
                yield from self.declare_winner(self.prover)
                yield from (Proved(self.incumbent.best.cost), Found(self.incumbent.best.solution | self.settled))
                return
        raise min(self.failures, key=_precedence)

    def messages(self) -> Iterator[tuple[int, Event | Ended]]:
        """Give the racers their turns, and yield their messages, each with its racer's number.

        A request for the incumbent is answered here. Once a second, a `Measured` gives the racers' times.
        """
        now = self.goal.clock.wall()
        while self.schedule.has_racers:
            before, now = now, self.goal.clock.wall()
            turn = self.schedule.turn(now, self.incumbent)
            self.pool.run_only(turn)
            for number in [number for number in turn if number not in self.told]:
                self.told[number] = self.incumbent
                self.pool.start(number, self.task_for(self.racers[number], self.incumbent))
            if int(now) != int(before):
                yield turn[0], self.times()
            for number, message in self.pool.receive():
                if isinstance(message, Asking):
                    self.pool.answer(number, self.news_for(number))
                    continue
                if isinstance(message, Ended):
                    self.schedule.remove(number)
                yield number, message

    def news_for(self, number: int) -> Incumbent:
        """Return the incumbent for a racer. Its solution, which may be huge, is left out if the racer has it."""
        told, self.told[number] = self.told[number], self.incumbent
        return self.incumbent._replace(best=None) if told.best is self.incumbent.best else self.incumbent

    def times(self) -> Measured:
        return Measured({f"seconds of {name}": seconds for name, seconds in self.schedule.seconds().items()})

    def take_in(self, number: int, event: Event) -> Iterator[Event]:
        """Take in an event of a racer that has not won yet, and pass on what cannot wait."""
        racer, before = self.racers[number], self.incumbent
        self.incumbent = best, bound = before.after(event)
        self.schedule.note(number, event, is_best=self.incumbent is not before)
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
        """Raise `WrongAnswer` if the winner has proved no optimum, though some racer has a solution with a cost."""
        if self.incumbent.best and not any(isinstance(event, Proved) for event in self.held[winner]):
            raise self.contradiction(winner)

    def contradiction(self, denier: int) -> WrongAnswer:
        finder, other = self.racers[self.finder].name, self.racers[denier].name
        return WrongAnswer(f"engine {finder} has a solution that engine {other} rules out, please report it")

    def record_failure(self, number: int, error: PysolveError) -> Remark:
        """Record why a racer has left, and return the remark on that. Bad input or a wrong answer ends the race."""
        if isinstance(error, InputError | WrongAnswer):
            raise error
        self.failures.append(error)
        if isinstance(error, Declined):
            return Remark(str(error))
        name = self.racers[number].name
        return Remark(f"engine {name} leaves the race: {error}", warning=not isinstance(error, LimitReached))

    def declare_winner(self, number: int) -> Iterator[Event]:
        """End the other racers, and yield the winner's held events."""
        self.is_won = True
        for other in range(len(self.racers)):
            if other != number:
                self.pool.cancel(other)
                self.schedule.remove(other)
        yield Started(self.racers[number].engine)
        yield from self.held[number]
        yield self.times()


def _precedence(error: PysolveError) -> int:
    """Rank the racers' failures, the one to report first: a limit, then a crash, then a refusal."""
    if isinstance(error, LimitReached):
        return 0
    return 2 if isinstance(error, Declined) else 1


def _until_ended(message: Event | Ended, later: Iterator[Event | Ended]) -> Iterator[Event]:
    while not isinstance(message, Ended):
        yield message
        message = next(later)
    if message.error:
        raise message.error
