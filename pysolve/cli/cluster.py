"""Run a batch on a Dask scheduler. Instances are read here, so the workers need no shared files."""

import logging
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import Any

from pysolve.cli.jobs import Job, loaded
from pysolve.cli.options import Options
from pysolve.errors import InputError, PysolveError, excerpt
from pysolve.workers import Ended, Limits, Pool, Task

_CONNECT_SECONDS = 10


def on_cluster(
    options: Options,
    jobs: Sequence[Job],
    work: Callable[[Options, Job], Iterator[object]],
    limits: Limits,
    tick: Callable[[], None],
) -> Generator[tuple[int, object], None, None]:
    """Like `Pool.run` over the jobs, but each job's messages arrive together."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            "--cluster needs Dask", hint='install pysolve with its extra: pip install ".[cluster]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client: Any = distributed.Client(options.cluster, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {options.cluster}: {excerpt(str(error), 100)}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(
                f"the Dask scheduler at {options.cluster} has no workers", hint="start one with `dask worker`"
            ) from None
        futures = {}
        with Pool(options.jobs, options.limits) as pool:
            for number, message in pool.run((partial(loaded, job) for job in jobs), tick):
                if not isinstance(message, Ended):
                    task = partial(work, options, jobs[number]._replace(instance=message))
                    futures[client.submit(_remote, task, limits, pure=False, priority=-number)] = number
                elif message.error:
                    yield number, message
        for future in distributed.as_completed(list(futures), loop=client.loop):
            number = futures.pop(future)
            try:
                messages = future.result()
            except (Exception, distributed.CancelledError) as error:
                messages = [Ended(PysolveError(f"the cluster failed on it: {excerpt(repr(error), 200)}"))]
            yield from ((number, message) for message in messages)
            tick()


def _remote(task: Task, limits: Limits) -> list[object]:
    """On a Dask worker: the task in a process of its own, so that limits hold and a crash costs one row.

    The process is ended as soon as the scheduler no longer wants the result, as after Ctrl-C.
    """
    import distributed

    worker: Any = distributed.get_worker()
    key = worker.get_current_task()

    def still_wanted() -> None:
        if getattr(worker.state.tasks.get(key), "state", "cancelled") == "cancelled":
            raise PysolveError("cancelled")

    with Pool(1, limits) as pool:
        return [message for _, message in pool.run([task], still_wanted)]
