"""Hold the engines to each other, or several encodings to one reference."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pysolve.comparing.engines import SECONDS, Comparison, compare, pool_for
from pysolve.comparing.marking import Marking, Round
from pysolve.comparing.random_runs import random_comparisons
from pysolve.errors import Declined
from pysolve.ground.grounding import Grounding
from pysolve.inputs.jobs import Job, loaded
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool, Tick, supervised
from pysolve.solving.query import Query


class CompareRequest(NamedTuple):
    """Asks every engine about one instance."""

    query: Query = Query()

    @property
    def has_own_workers(self) -> bool:
        """Always true: each engine runs in its own worker, under the full limits."""
        return True

    def run(self, job: Job, limits: Limits) -> Iterator[Instance | Comparison]:
        """Yield the instance, and then the comparison."""
        (instance,) = [job.instance] if job.instance else supervised(partial(loaded, job), limits)
        yield instance
        instance.program.refuse_theory()
        if instance.program.functions:
            (instance,) = supervised(partial(_with_calls_recorded, instance), limits.with_default(SECONDS))
        with pool_for(limits) as pool:
            comparison = compare(instance, self.query._replace(memory_limit=limits.memory), pool)
        yield comparison


def _with_calls_recorded(instance: Instance) -> Iterator[Instance]:
    """Ground once, so that scripts run once, and all engines get the same values of the @-functions."""
    with suppress(Declined):
        Grounding(instance.program).aspif()
    yield instance


class RandomCompareRequest(NamedTuple):
    """Asks every engine about `total` random instances."""

    total: int
    seed: int
    settings: Settings
    query: Query = Query()

    def updates(self, limits: Limits) -> Iterator[Comparison]:
        """Yield a comparison for each instance. A disagreement is shrunk, and is the last."""
        query = self.query._replace(memory_limit=limits.memory)
        with pool_for(limits) as pool:
            yield from random_comparisons(self.total, self.seed, self.settings, query, pool)


class MarkRequest(NamedTuple):
    """Asks whether each encoding has the reference's solutions, on the jobs' instances or on `random` ones."""

    encodings: Sequence[str]
    settings: Settings
    jobs: Sequence[Job] = ()
    random: int = 0
    seed: int = 0
    workers: int = 1

    def updates(self, limits: Limits, tick: Tick | None = None) -> Iterator[Round]:
        """Yield a round for each instance. The last has the marks on them all."""
        with Pool(self.workers, limits.with_default(SECONDS)) as pool:
            marking = Marking(self.encodings, self.settings, pool)
            if self.random:
                yield from marking.of_random(self.random, self.seed, tick)
            else:
                yield from marking.of_jobs(self.jobs, tick)
