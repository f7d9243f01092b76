"""Run a command over its instances."""

import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial

from pysolve.cli.jobs import Job, jobs_of
from pysolve.cli.options import Options
from pysolve.cli.pictures import refuse_overwriting, save_sheet
from pysolve.cli.printer import Printer
from pysolve.cli.report import Report
from pysolve.errors import InputError
from pysolve.output.words import plural
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool

Work = Callable[[Options, Job], Iterator[object]]
"""Runs in a worker. It yields the instance, and then the messages for the report."""

_GRAVEST_FIRST = (2, 3, 1, 0)
"""A batch exits with the code of an error, else of a limit, else of a failed check."""


def run_batch(
    options: Options, work: Work, report: type[Report] = Report, *, limits: Limits | None = None, single: str = ""
) -> int:
    """Returns the exit code. `limits` replaces the options', and `single` names what takes only one instance."""
    limits = options.limits if limits is None else limits
    with Pool(options.jobs or 1, limits) as pool:
        jobs, note = jobs_of(options, pool)
        _check_output(options, jobs, single, note)
        if note:
            print(f"pysolve: note: {note}", file=sys.stderr)
        started, printer = time.monotonic(), Printer(options, jobs, report)
        with closing(_messages(options, jobs, work, pool, printer.tick)) as messages, closing(printer):
            for number, message in messages:
                printer.take(number, message)
    if len(jobs) > 1:
        counts = ", ".join(f"{count} {outcome}" for outcome, count in printer.outcomes.most_common())
        stream = sys.stderr if options.json or options.quiet or report.prints_documents else sys.stdout
        sys.stdout.flush()
        print(f"{plural(len(jobs), 'instance')} in {time.monotonic() - started:.1f} s: {counts}.", file=stream)
        if options.svg:
            drawn = sorted(printer.pictures.items())
            save_sheet(
                options.svg, [(", ".join(filter(None, [jobs[at].name, its.remark])), its.svg) for at, its in drawn]
            )
    return next(code for code in _GRAVEST_FIRST if code in printer.codes)


def _messages(
    options: Options, jobs: Sequence[Job], work: Work, pool: Pool, tick: Callable[[], None]
) -> Generator[tuple[int, object], None, None]:
    if options.cluster:
        from pysolve.cli.cluster import on_cluster

        return on_cluster(options, jobs, work, pool.limits, tick)
    tasks = (partial(work, options, job) for job in jobs)
    if options.jobs or len(jobs) == 1 or options.parallel_mode:
        return pool.run(tasks, tick)
    from pysolve.cli.sharing import on_all_cores

    return on_all_cores(pool, tasks, tick)


def _check_output(options: Options, jobs: Sequence[Job], single: str, note: str | None) -> None:
    if single and len(jobs) > 1:
        raise InputError(f"{single} takes one instance, and there are {len(jobs)}", hint=note)
    if options.svg:
        refuse_overwriting(options.svg)
