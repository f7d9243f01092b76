"""Several searches side by side, each in a process of its own. The first to answer goes on alone."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from pysolve.errors import Declined, InputError, LimitReached, PysolveError, WrongAnswer
from pysolve.events import Bounded, Counted, Event, Found, Improved, Remark, Request, Started
from pysolve.instance import Instance
from pysolve.solving.checking import checked
from pysolve.solving.plan import Contender
from pysolve.workers import Ended, Limits, Pool


def race(instance: Instance, contenders: Sequence[Contender], request: Request) -> Iterator[Event]:
    """The events of the winner, as if it had run alone. If all fail, the likeliest to be mended is raised."""
    with Pool(len(contenders), Limits(memory=request.memory_limit), share_memory=True) as pool:
        yield from _Race(contenders, pool).run(instance, request)


def _contend(instance: Instance, contender: Contender, request: Request) -> Iterator[Event]:
    time.sleep(contender.delay)
    yield from checked(contender.engine, instance, request)


class _Race:
    def __init__(self, contenders: Sequence[Contender], pool: Pool) -> None:
        self.contenders, self.pool = contenders, pool
        self.held: list[list[Event]] = [[] for _ in contenders]
        """What each has said, which is passed on only if it wins."""
        self.failures: list[PysolveError] = []

    def run(self, instance: Instance, request: Request) -> Iterator[Event]:
        yield Remark(f"race: {', '.join(contender.engine for contender in self.contenders)}")
        messages = self.pool.run(partial(_contend, instance, each, request) for each in self.contenders)
        for number, message in messages:
            if isinstance(message, Ended) and message.error:
                yield self.failed(number, message.error)
            elif isinstance(message, Ended | Found | Counted):
                yield from self.won(number)
                rest = (later for its, later in messages if its == number)
                yield from _until_ended(message, rest)
                return
            elif isinstance(message, Improved | Bounded) or (isinstance(message, Remark) and message.warning):
                yield message
            else:
                self.held[number].append(message)
        raise min(self.failures, key=lambda error: (isinstance(error, Declined), not isinstance(error, LimitReached)))

    def failed(self, number: int, error: PysolveError) -> Remark:
        if isinstance(error, InputError | WrongAnswer):
            raise error
        self.failures.append(error)
        if isinstance(error, Declined):
            return Remark(str(error))
        engine = self.contenders[number].engine
        return Remark(f"engine {engine} leaves the race: {error}", warning=not isinstance(error, LimitReached))

    def won(self, number: int) -> Iterator[Event]:
        for other in range(len(self.contenders)):
            if other != number:
                self.pool.cancel(other)
        yield Started(self.contenders[number].engine)
        yield from self.held[number]


def _until_ended(message: Event | Ended, later: Iterator[Event | Ended]) -> Iterator[Event]:
    while not isinstance(message, Ended):
        yield message
        message = next(later)
    if message.error:
        raise message.error
