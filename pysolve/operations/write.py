"""Write an instance in another format, or its ground program for other solvers."""

from collections.abc import Iterator
from typing import NamedTuple

from pysolve.errors import InputError, excerpt, suggest
from pysolve.inputs.jobs import Job
from pysolve.inputs.writing import write_board
from pysolve.runtime.limits import Limits

EXPORT_FORMATS = ("cnf", "wcnf", "aspif", "text")


class ConvertRequest(NamedTuple):
    """Asks for the instance in a format."""

    to: str = "facts"

    def run(self, job: Job, limits: Limits) -> Iterator[str]:
        """Yield the whole text."""
        yield write_board(job.load(), self.to)


class ExportRequest(NamedTuple):
    """Asks for the ground program in one of the `EXPORT_FORMATS`."""

    to: str = "cnf"

    def run(self, job: Job, limits: Limits) -> Iterator[str]:
        """Yield the whole text."""
        from pysolve.translate.export import exported  # Converting should not wait for clingo.

        if self.to not in EXPORT_FORMATS:
            raise InputError(f"cannot export as '{excerpt(self.to)}'", hint=suggest(self.to, EXPORT_FORMATS))
        yield exported(job.load().program, self.to)
