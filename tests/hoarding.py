"""Tasks that hold memory.

A worker imports its task's module under the memory limit. So this one stays apart from the tests, whose imports take
over 30 megabytes.
"""

import signal
import time
from functools import partial

from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Ended


def holding(megabytes):
    """Takes some megabytes, and says so once the watchdog has had time to object."""
    block = b"x" * (megabytes << 20)
    time.sleep(0.5)
    yield len(block)
    signal.pause()


def with_children(own, *sizes):
    """Holds some megabytes, and forks a child for each size. Says what became of them, once each has had its say."""
    block, fates = b"x" * (own << 20), {}
    with Pool(len(sizes), Limits()) as pool:
        for number, message in pool.run(partial(holding, size) for size in sizes):
            fates[number] = str(message.error) if isinstance(message, Ended) else "holds"
            is_within = own + sum(sizes[number] for number, fate in fates.items() if fate == "holds") < 200
            if len(fates) == len(sizes) and is_within:
                yield [fates[number] for number in range(len(sizes))], len(block)
                return
