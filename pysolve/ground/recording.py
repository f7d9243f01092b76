"""Record in aspif what a control grounds. That adds up to a half, where an observer would take severalfold."""

import os
from contextlib import suppress
from typing import IO

import clingo

from pysolve.errors import Declined

_PADDING = 5_000
"""The literals of a dummy rule that is long enough to flush clingo's output buffer."""


class Recording:
    """The aspif that a control writes. Make it before grounding, call `end` after, and `read` it at any later time."""

    def __init__(self, control: clingo.Control, *, beside_clasp: bool) -> None:
        self._control, self._file, self._beside_clasp = control, nameless_file(), beside_clasp
        self.atoms = 0
        control.register_backend(clingo.BackendType.Aspif, f"/dev/fd/{self._file.fileno()}", not beside_clasp)

    def __del__(self) -> None:
        self._file.close()

    def end(self) -> None:
        """Mark the end of the program. Searches may add rules later, which are no part of it."""
        if not self._beside_clasp:
            self._control.solve()  # This solves nothing; it writes the closing line.
        self.atoms = mark_the_end(self._control)

    def read(self) -> bytes:
        """Return the program up to its end, once. clingo reports no failed write, so a missing end is the sign."""
        data, end = self._written()
        if end < 0 and self._beside_clasp:
            with suppress(RuntimeError), self._control.backend() as backend:  # A search flushes clingo's buffer too.
                backend.add_rule([], [self.atoms + 1] * _PADDING)
            data, end = self._written()
        self._file.truncate(0)  # clingo keeps it open, and it takes memory.
        if end < 0:
            raise Declined("clingo could not write the whole ground program; is there a limit on the size of files?")
        return b"".join([b"asp 1 0 0", memoryview(data)[data.index(b"\n") : end], b"\n0\n"])

    def _written(self) -> tuple[bytes, int]:
        """Return what is in the file, and the place where the program ends there, or -1."""
        self._file.seek(0)
        data = self._file.read()
        return data, data.find(b"\n1 0 0 0 1 %d\n" % (self.atoms + 1) if self._beside_clasp else b"\n0\n")


def mark_the_end(control: clingo.Control) -> int:
    """Add a constraint that never applies, on an atom of its own. Returns the number of the atoms before that one."""
    with control.backend() as backend:
        marker: int = backend.add_atom()
        backend.add_rule([], [marker])
    return marker - 1


def nameless_file() -> IO[bytes]:
    """Open a file that a killed process does not leave behind."""
    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("aspif"), "r+b")
    import tempfile

    return tempfile.TemporaryFile()
