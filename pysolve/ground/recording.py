"""Record in aspif what a control grounds. That adds up to a half, where an observer would take severalfold."""

import mmap
import os
from contextlib import suppress
from typing import IO

import clingo

from pysolve.errors import Declined

_PADDING = 5_000
"""The literals of a dummy rule that is long enough to flush clingo's output buffer."""
CLOSING_LINE = b"\n0\n"


class Recording:
    """The aspif that a control writes. Make it before grounding, call `end` after, and `read` it at any later time."""

    def __init__(self, control: clingo.Control, *, beside_clasp: bool, file: IO[bytes] | None = None) -> None:
        self._control, self._file, self._beside_clasp = control, file or nameless_file(), beside_clasp
        self.atoms = 0
        control.register_backend(clingo.BackendType.Aspif, f"/dev/fd/{self._file.fileno()}", not beside_clasp)

    def __del__(self) -> None:
        self._file.close()

    @property
    def bytes_so_far(self) -> int:
        """How much has been written."""
        return size_of(self._file)

    def end(self) -> None:
        """Mark the end of the program. Searches may add rules later, which are no part of it."""
        if not self._beside_clasp:
            self._control.solve()  # This solves nothing; it writes the closing line.
        self.atoms = mark_the_end(self._control)

    def read(self) -> bytes:
        """Return the program up to its end, once. clingo reports no failed write, so a missing end is the sign."""
        end = b"\n1 0 0 0 1 %d\n" % (self.atoms + 1) if self._beside_clasp else CLOSING_LINE
        aspif = program_in(self._file, end)
        if aspif is None and self._beside_clasp:
            with suppress(RuntimeError), self._control.backend() as backend:  # A search flushes clingo's buffer too.
                backend.add_rule([], [self.atoms + 1] * _PADDING)
            aspif = program_in(self._file, end)
        self._file.truncate(0)  # clingo keeps it open, and it takes memory.
        if aspif is None:
            raise Declined("clingo could not write the whole ground program; is there a limit on the size of files?")
        return aspif


def program_in(file: IO[bytes], end: bytes) -> bytes | None:
    """Return what clingo has written before the line `end`, as a whole program. None if that line is missing.

    The program may be huge, so it is copied only once.
    """
    if not size_of(file):
        return None
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as written, memoryview(written) as view:
        if (stop := written.find(end)) < 0:
            return None
        return b"".join([b"asp 1 0 0", view[written.find(b"\n") : stop], CLOSING_LINE])


def mark_the_end(control: clingo.Control) -> int:
    """Add a constraint that never applies, on an atom of its own. Returns the number of the atoms before that one."""
    with control.backend() as backend:
        marker: int = backend.add_atom()
        backend.add_rule([], [marker])
    return marker - 1


def size_of(file: IO[bytes]) -> int:
    """Return the bytes in an open file, whoever has written them."""
    return os.fstat(file.fileno()).st_size


def nameless_file() -> IO[bytes]:
    """Open a file that a killed process does not leave behind."""
    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("aspif"), "r+b")
    import tempfile

    return tempfile.TemporaryFile()
