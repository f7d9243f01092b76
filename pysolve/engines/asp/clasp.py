"""Run clasp's search so that Ctrl-C can end it."""

import atexit
import signal
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Timer
from typing import Any
from weakref import WeakSet

import clingo

from pysolve.errors import TooSlow
from pysolve.events import QUICK_COUNT, TOO_MANY, Counted

_POLL = 0.1
"""Seconds between the chances that Ctrl-C gets while clasp searches."""
_BOUND_POLL = 0.02

_searches: WeakSet[Generator[clingo.Model, None, None]] = WeakSet()


@contextmanager
def patience(control: clingo.Control, seconds: float | None) -> Iterator[None]:
    """Interrupt a search that takes longer, and raise `TooSlow` in place of whatever it then seems to have found."""
    if seconds is None:
        yield
        return
    ran_out = Event()

    def interrupt() -> None:
        ran_out.set()
        control.interrupt()

    timer = Timer(seconds, interrupt)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
    if ran_out.is_set():
        raise TooSlow("its search has no quick answer")


def count_models(control: clingo.Control, hurried: bool) -> Counted:
    settings: Any = control.configuration.solve
    settings.models = QUICK_COUNT if hurried else 0
    with control.solve(async_=True) as handle:
        while not handle.wait(_POLL):
            pass
        if not handle.get().exhausted:
            raise TooSlow(TOO_MANY)
    count = int(control.statistics["summary"]["models"]["enumerated"])
    return Counted(count, count > 0)


def models_of(control: clingo.Control) -> Generator[clingo.Model, None, None]:
    """One search, which goes on whenever a model is asked for."""
    _searches.add(search := _search(control))
    return search


@atexit.register
def _close_searches() -> None:
    """One that is still open when Python shuts down would abort the process."""
    for search in list(_searches):
        with suppress(ValueError):  # Another thread is running it.
            search.close()


def models_and_bounds(control: clingo.Control) -> Iterator[clingo.Model | Sequence[int]]:
    """The models of an optimisation, and the latest lower bound whenever clasp's cores have raised it."""
    bounds: deque[Sequence[int]] = deque(maxlen=1)
    with control.solve(yield_=True, async_=True, on_unsat=lambda lower: bounds.append(list(lower))) as handle:
        while True:
            handle.resume()
            while not handle.wait(_BOUND_POLL):
                if bounds:
                    yield bounds.pop()
            if (model := handle.model()) is None:
                return
            yield model


def _search(control: clingo.Control) -> Generator[clingo.Model, None, None]:
    # A search in the background is slower. Its only use is to let Ctrl-C through, and a worker blocks that.
    background = signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])
    with control.solve(yield_=True, async_=background) as handle:
        while True:
            handle.resume()
            while background and not handle.wait(_POLL):
                pass
            if (model := handle.model()) is None:
                return
            yield model
