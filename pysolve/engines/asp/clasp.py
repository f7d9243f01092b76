"""Run clasp's search so that Ctrl-C can end it."""

import signal
from collections.abc import Generator
from typing import Any

import clingo

from pysolve.errors import Declined
from pysolve.events import HURRIED_COUNT, TOO_MANY, Counted

_POLL = 0.1
"""Seconds between the chances that Ctrl-C gets while clasp searches."""


def count_models(control: clingo.Control, hurried: bool) -> Counted:
    settings: Any = control.configuration.solve
    settings.models = HURRIED_COUNT if hurried else 0
    with control.solve(async_=True) as handle:
        while not handle.wait(_POLL):
            pass
        if not handle.get().exhausted:
            raise Declined(TOO_MANY)
    count = int(control.statistics["summary"]["models"]["enumerated"])
    return Counted(count, count > 0)


def models_of(control: clingo.Control) -> Generator[clingo.Model, None, None]:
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
