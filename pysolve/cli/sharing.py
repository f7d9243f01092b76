"""Share the machine among the instances of a batch, where `--jobs` does not say how."""

from collections.abc import Callable, Generator, Iterable

from pysolve.events import Racing
from pysolve.runtime.machine import free_memory, usable_cores
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Task

_RESERVE = 0.2
"""The share of the free memory that instances leave alone, unless one needs it by itself."""


def on_all_cores(
    pool: Pool, tasks: Iterable[Task], tick: Callable[[], None]
) -> Generator[tuple[int, object], None, None]:
    """Like `Pool.run`. It starts with a task on each core, and goes on with fewer once they are in each other's way."""
    free_at_first = free_memory()
    pool.size = usable_cores()
    if free_at_first and pool.limits.memory:
        pool.size = max(1, min(pool.size, free_at_first // pool.limits.memory))

    def watch_memory() -> None:
        tick()
        if free_at_first and pool.running > 1 and (free_memory() or 0) < _RESERVE * free_at_first:
            pool.shrink_to(pool.running - 1)

    for number, message in pool.run(tasks, watch_memory):
        if isinstance(message, Racing) and pool.limits.seconds:  # To do as well as it would alone, it needs the cores.
            pool.shrink_to(1)
        yield number, message
