"""Run a request on the instances that a command line names, and print a report for each."""

import sys
import time
from collections.abc import Sequence
from contextlib import closing
from functools import cache, partial

from pysolve.cli.options import Options
from pysolve.cli.printer import Printer
from pysolve.cli.report import DocumentReport, NewReport, Report
from pysolve.errors import InputError, printable
from pysolve.inputs.jobs import Job
from pysolve.inputs.settings import Settings
from pysolve.operations.batch import Batch, Cluster
from pysolve.operations.running import Render, Request
from pysolve.output.words import plural
from pysolve.runtime.workers import listeners

_GRAVEST_FIRST = (2, 3, 1, 0)
"""The exit codes in the order that a batch prefers them: an error, a limit, a failed check, success."""


def run_batch(
    options: Options, request: Request, render: Render | None, report: NewReport = Report, *, single: str = ""
) -> int:
    """Run the request on each instance, and return the exit code. `single` names a command that takes only one."""
    with batch_for(options) as batch:
        jobs, note = read_jobs(options, options.settings(), batch)
        if single and len(jobs) > 1:
            raise InputError(f"{single} takes one instance, and there are {len(jobs)}", hint=note)
        if options.svg:
            from pysolve.cli.pictures import refuse_overwriting, render_or_refuse_undrawable, save_sheet

            refuse_overwriting(options.svg)
            if len(jobs) == 1:
                render = partial(render_or_refuse_undrawable, options.svg, render)
        say("note", note if options.verbosity != 0 else None)
        started, printer = time.monotonic(), Printer(options, jobs, report)
        with closing(batch.run([(request, job) for job in jobs], printer.tick, render)) as messages, closing(printer):
            for number, message in messages:
                printer.take(number, message)
    if len(jobs) > 1:
        counts = ", ".join(f"{count} {outcome}" for outcome, count in printer.outcomes.most_common())
        stream = sys.stderr if options.json or options.quiet or options.outf or report is DocumentReport else sys.stdout
        sys.stdout.flush()
        print(f"{plural(len(jobs), 'instance')} in {time.monotonic() - started:.1f} s: {counts}.", file=stream)
        if options.svg:
            drawn = sorted(printer.pictures.items())
            save_sheet(
                options.svg, [(", ".join(filter(None, [jobs[at].name, its.remark])), its.svg) for at, its in drawn]
            )
    return next(code for code in _GRAVEST_FIRST if code in printer.codes)


def batch_for(options: Options) -> Batch:
    """Make the batch that the options ask for. A search with several threads takes the cores by itself."""
    workers = options.jobs or (1 if options.parallel_mode else None)
    if not options.cluster:
        return Batch(options.limits, workers)
    import logging

    logging.disable(logging.CRITICAL)  # Dask, Tornado and asyncio log tracebacks of what is reported here in a line.
    return Batch(options.limits, workers, Cluster(options.cluster, lambda text: say("warning", text)))


def read_jobs(
    options: Options, settings: Settings, batch: Batch, encodings: Sequence[str] = ()
) -> tuple[list[Job], str | None]:
    """Make jobs of the FILE arguments. Returns them, and a note on how several files were read."""
    if not options.files:
        raise InputError("no instance given", hint="name a FILE, or - for standard input")
    if "-" in (options.solution, options.start) and "-" in options.files:
        raise InputError("standard input can be read only once")
    return batch.read(options.files, settings, options.reading, encodings)


def say(kind: str, text: str | None) -> None:
    """Print a `note` or a `warning` on standard error, if there is any text."""
    if text:
        print(f"pysolve: {kind}: {printable(text)}", file=sys.stderr)


def say_warnings_at_once() -> None:
    """Print each distinct warning of clingo's as it arises, in a command that has no report for each instance."""
    listeners.append(cache(partial(say, "warning")))
