"""Cope with standard streams that are closed, broken, or cannot take every character."""

import io
import os
import sys
from contextlib import suppress

from pysolve.errors import InputError


class _Forgiving(io.TextIOWrapper):
    """A stream that ignores write errors, so that the answer is printed even if nobody reads the messages."""

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def prepare_streams() -> None:
    """Make the standard streams safe to write to. Raise `InputError` if standard output is closed."""
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:  # Or a worker's pipe would take a closed stream's place.
        os.set_inheritable(spare, True)
    os.close(spare)
    encoding = sys.stderr.encoding if sys.stderr else None
    sys.stderr = _Forgiving(io.FileIO(2, "w", closefd=False), encoding, "backslashreplace", write_through=True)
    if sys.stdout is None:
        raise InputError("standard output is closed", hint="send it to /dev/null if only the exit code matters")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
