"""Run requests on many instances: side by side on this machine, or on a cluster."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pysolve.events import Racing
from pysolve.inputs.arguments import Reading, is_short_board, jobs_of, read_files
from pysolve.inputs.files import File
from pysolve.inputs.jobs import Job, loaded
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.operations.running import Render, Request, has_own_workers, rendered_updates
from pysolve.runtime.limits import Limits
from pysolve.runtime.machine import free_memory, usable_cores
from pysolve.runtime.pool import Messages, Pool, Tick, run_here
from pysolve.runtime.workers import Ended, Task

_RESERVE = 0.2
"""The share of the free memory that instances leave alone, unless one needs it by itself."""
_LOOK_SECONDS = 0.05
"""The time between two looks at the free memory, each of which reads several files."""


class Cluster(NamedTuple):
    """The address of a Dask scheduler, and a function that receives warnings about it."""

    address: str
    warn: Callable[[str], None]


class Batch:
    """The workers of one run. Each instance has the limits to itself."""

    def __init__(self, limits: Limits, workers: int | None = None, cluster: Cluster | None = None) -> None:
        """Set up the pool. Without `workers`, as many instances run at once as the cores and the memory allow."""
        self.limits, self._workers, self._cluster = limits, workers, cluster
        self.pool = Pool(workers or 1, limits)

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()

    def read(
        self, arguments: Sequence[str], settings: Settings, reading: Reading, encodings: Sequence[str] = ()
    ) -> tuple[list[Job], str | None]:
        """Make jobs of FILE arguments. Returns them, and a note on how several files were read.

        If the jobs are to be run under several `encodings`, the files are read as under the first.
        """
        files = read_files(arguments)
        under_first = settings._replace(encoding=encodings[0]) if encodings else settings
        if self.limits == Limits() and not under_first.adds_rules and all(map(is_short_board, files)):
            return _read_here(files, settings, reading)
        jobs, note = jobs_of(files, under_first, reading, self.pool.run)
        return [job._replace(settings=settings) for job in jobs], note

    def run(
        self, work: Sequence[tuple[Request, Job]], tick: Tick | None = None, render: Render | None = None
    ) -> Messages:
        """Run each request on its job. Yields each update with the job's number; the instance first, `Ended` last."""
        within = self.limits._replace(stop=None, cores=self._cores_for_each(len(work)))
        around = Limits(stop=self.limits.stop) if any(has_own_workers(request) for request, _ in work) else self.limits
        tick = tick or (lambda: None)

        def task(number: int, instance: Instance | None = None) -> Task:
            request, job = work[number]
            job = job._replace(instance=instance or job.instance)
            if job.instance and not has_own_workers(request):
                job = job._replace(files=())
            return partial(rendered_updates, request, job, within, render)

        if self._cluster:
            from pysolve.runtime.cluster import on_cluster

            # Instances are loaded here, so the cluster needs no shared files.
            loading = self.pool.run((partial(loaded, job) for _, job in work), tick)
            tasks = ((at, it if isinstance(it, Ended) else task(at, it)) for at, it in loading if it != Ended())
            return on_cluster(self._cluster.address, tasks, around, tick, self._cluster.warn)
        self.pool.passes_warnings = True
        if self._workers or len(work) == 1:
            return self.pool.run(map(task, range(len(work))), tick, around)
        return on_all_cores(self.pool, map(task, range(len(work))), tick, around)

    def _cores_for_each(self, instances: int) -> int | None:
        """Return how many cores each instance may use, or None for all of them.

        Under a time limit the instances take turns to race, so each may use all.
        """
        if instances <= 1 or self._cluster or (self.limits.seconds and not self._workers):
            return None
        return max(1, usable_cores() // min(instances, self._workers or instances))


def _read_here(files: list[File], settings: Settings, reading: Reading) -> tuple[list[Job], str | None]:
    """Make the jobs in this process, and load a lone one. It would otherwise wait for its worker to import clingo."""
    jobs, note = jobs_of(files, settings, reading, run_here)
    if len(jobs) == 1:
        with suppress(Exception):  # The worker will meet the same error, and report it.
            jobs = [jobs[0]._replace(instance=jobs[0].load())]
    return jobs, note


def on_all_cores(pool: Pool, tasks: Iterable[Task], tick: Tick, limits: Limits) -> Messages:
    """Run a task on each core. Run fewer when memory gets short, and one when a race starts under a time limit."""
    free_at_first = free_memory()
    pool.size = usable_cores()
    if free_at_first and limits.memory:
        pool.size = max(1, min(pool.size, free_at_first // limits.memory))

    next_look = 0.0

    def watch_memory() -> None:
        nonlocal next_look
        tick()
        if not free_at_first or pool.running <= 1 or time.monotonic() < next_look:
            return
        next_look = time.monotonic() + _LOOK_SECONDS
        if (free_memory() or 0) < _RESERVE * free_at_first:
            pool.shrink_to(pool.running - 1)

    for number, message in pool.run(tasks, watch_memory, limits):
        if isinstance(message, Racing) and limits.seconds:  # To do as well as it would alone, it needs the cores.
            pool.shrink_to(1)
        yield number, message
