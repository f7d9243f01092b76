"""Run a command over its instances, and print the results in the order given."""

import pickle
import sys
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import IO

from pysolve.cli.inputs import Job, jobs_of
from pysolve.cli.options import Options
from pysolve.cli.pictures import refuse_overwriting
from pysolve.cli.progress import Progress
from pysolve.cli.report import Report
from pysolve.cli.wording import plural
from pysolve.cli.work import work
from pysolve.errors import InputError
from pysolve.program.text import read_text
from pysolve.workers import Limits, Pool


def run_batch(options: Options) -> int:
    """The exit code is the gravest of any instance: an error, then a limit, then a failed check."""
    jobs, options = jobs_of(options)
    if len(jobs) > 1 and (options.svg or options.command == "export"):
        raise InputError(f"{'--svg' if options.svg else 'export'} takes one instance, and there are {len(jobs)}")
    if options.svg:
        refuse_overwriting(options.svg)
    if options.solution:
        options = options._replace(solution_text=read_text(options.solution, may_be_empty=True))
    started, printer = time.monotonic(), _Printer(options, jobs)
    try:
        with closing(_messages(options, jobs, printer.tick)) as messages:
            for number, message in messages:
                printer.take(number, message)
    finally:
        printer.progress.clear()
    if len(jobs) > 1:
        counts = ", ".join(f"{count} {outcome}" for outcome, count in printer.outcomes.most_common())
        sys.stdout.flush()
        apart = options.json or options.quiet or options.command == "convert"
        print(
            f"{plural(len(jobs), 'instance')} in {time.monotonic() - started:.1f} s: {counts}.",
            file=sys.stderr if apart else sys.stdout,
        )
    return next(code for code in (2, 3, 1, 0) if code in printer.codes)


def _messages(
    options: Options, jobs: Sequence[Job], tick: Callable[[], None]
) -> Generator[tuple[int, object], None, None]:
    limits = Limits() if options.command == "compare" else options.limits  # There, each engine has the limits.
    if options.cluster:
        from pysolve.cli.cluster import on_cluster

        yield from on_cluster(options, jobs, limits, tick)
        return
    with Pool(options.jobs, limits) as pool:
        yield from pool.run((partial(work, options, job) for job in jobs), tick)


class _Printer:
    """The earliest unfinished instance prints at once. The others' output waits, on disk if it is long."""

    def __init__(self, options: Options, jobs: Sequence[Job]) -> None:
        self.options, self.jobs = options, jobs
        self.progress = Progress()
        self.outcomes: Counter[str] = Counter()
        self.codes: set[int] = set()
        self._reports: dict[int, Report] = {}
        self._waiting: dict[int, IO[bytes]] = {}
        self._turn = 0

    def take(self, number: int, message: object) -> None:
        if number not in self._reports:
            out, err = (partial(self._write, number, is_error) for is_error in (False, True))
            self._reports[number] = Report(self.options, self.jobs[number].file, len(self.jobs) > 1, out, err)
        report = self._reports[number]
        report.take(message)
        if report.done:
            report.tally = None
            self.outcomes[report.done.outcome] += 1
            self.codes.add(report.done.code)
        while self._turn in self._reports and self._reports[self._turn].done:
            del self._reports[self._turn]
            self._turn += 1
            for is_error, text in _replayed(self._waiting.pop(self._turn, None)):
                self._write(self._turn, is_error, text)

    def tick(self) -> None:
        sys.stdout.flush()
        current = self._reports.get(self._turn)
        self.progress.show(self.outcomes.total(), len(self.jobs), current.tally if current else None)

    def _write(self, number: int, is_error: bool, text: str) -> None:
        if number != self._turn:
            from tempfile import SpooledTemporaryFile

            if number not in self._waiting:
                self._waiting[number] = SpooledTemporaryFile(2**22)  # noqa: SIM115
            pickle.dump((is_error, text), self._waiting[number])
            return
        self.progress.clear()
        if is_error:
            sys.stdout.flush()
        (sys.stderr if is_error else sys.stdout).write(text)


def _replayed(spool: IO[bytes] | None) -> Iterator[tuple[bool, str]]:
    if spool:
        with spool:
            end = spool.tell()
            spool.seek(0)
            while spool.tell() < end:
                yield pickle.load(spool)
