"""Print the instances' reports in the order given, though they arrive in any."""

import pickle
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO

from pysolve.cli.options import Options
from pysolve.cli.progress import ProgressLine
from pysolve.cli.rendering import Picture
from pysolve.cli.report import NewReport, Report
from pysolve.inputs.jobs import Job
from pysolve.runtime.pool import PutBack

_HELD_BYTES = 2**22


class Printer:
    """A printer of a batch's reports, in order.

    The earliest unfinished instance prints at once. The others' output waits, on disk if it is long.
    """

    def __init__(self, options: Options, jobs: Sequence[Job], report: NewReport) -> None:
        self.outcomes: Counter[str] = Counter()
        self.codes: set[int] = set()
        self.pictures: dict[int, Picture] = {}
        self._options, self._jobs, self._new_report = options, jobs, report
        self._progress = ProgressLine()
        self._reports: dict[int, Report] = {}
        self._waiting: dict[int, IO[bytes]] = {}
        self._turn = 0

    def take(self, number: int, message: object) -> None:
        if isinstance(message, PutBack):  # That is never the earliest instance, so nothing of it has been printed.
            self._reports.pop(number, None)
            if spool := self._waiting.pop(number, None):
                spool.close()
            return
        if number not in self._reports:
            out, err = (partial(self._write, number, is_error) for is_error in (False, True))
            self._reports[number] = self._new_report(self._options, self._jobs[number], len(self._jobs) > 1, out, err)
        report = self._reports[number]
        report.take(message)
        if report.done:
            report.tally = None
            if report.picture:
                self.pictures[number] = report.picture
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
        self._progress.show(self.outcomes.total(), len(self._jobs), current.tally if current else None)

    def close(self) -> None:
        self._progress.clear()

    def _write(self, number: int, is_error: bool, text: str) -> None:
        if number != self._turn:
            from tempfile import SpooledTemporaryFile

            if number not in self._waiting:
                self._waiting[number] = SpooledTemporaryFile(_HELD_BYTES)  # noqa: SIM115
            pickle.dump((is_error, text), self._waiting[number])
            return
        self._progress.clear()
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
