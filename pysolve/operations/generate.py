"""Make new instances."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from pysolve.generating.generate import BoardOptions, Generated, boards
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Tick, supervised

Render = Callable[[Iterator[Generated]], Iterator[Any]]
"""Turns the boards into what the caller wants. It runs where they are made, under the limits."""


class GenerateRequest(NamedTuple):
    """Asks for `total` different boards, from `seed` and the seeds that follow."""

    options: BoardOptions
    seed: int = 0
    total: int = 1

    def updates(self, limits: Limits, tick: Tick | None = None, render: Render = iter) -> Iterator[Any]:
        """Yield each board when it is finished. The limits are for them all together."""
        return supervised(partial(self._boards, render), limits, tick)

    def _boards(self, render: Render) -> Iterator[Any]:
        return render(islice(boards(self.options, self.seed), self.total))
