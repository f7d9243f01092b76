"""End a search before its time limit, so that there is time left to work with its best solution."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from pysolve.events import Event
from pysolve.result import Tally
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import supervised


class _TimeIsUp(Exception):
    pass


def good_enough_by(end: float | None, search: Callable[[], Iterable[Event]], tally: Tally) -> Iterator[Event]:
    """Yield a search's events, and add them to the tally. It is cut short at `end`, once it has a solution.

    `end` is on the monotonic clock. The search then runs in a fork, since not every engine can be interrupted.
    """

    def stop_if_due() -> None:
        if end is not None and tally.best and time.monotonic() > end:
            raise _TimeIsUp

    with suppress(_TimeIsUp):
        for event in supervised(search, Limits(), None if end is None else stop_if_due):
            tally.add(event)
            yield event
