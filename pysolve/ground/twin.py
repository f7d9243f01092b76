"""Record aspif on a spare core, so that clasp gets its program as soon as in plain clingo.

The *twin* is a fork that is made just before grounding. It grounds into aspif, while its parent grounds into clasp.
Both take the same steps from the same state, so they give the atoms the same numbers.
"""

from collections.abc import Iterator
from functools import partial
from typing import IO

from pysolve.errors import Declined
from pysolve.ground.grounder import Grounder
from pysolve.ground.recording import CLOSING_LINE, Recording, mark_the_end, nameless_file, program_in, size_of
from pysolve.runtime.limits import Limits
from pysolve.runtime.machine import free_memory
from pysolve.runtime.pool import Pool

_PARTS_OF_MEMORY = 4
"""The twin may take one part in so many of the free memory. clasp needs the rest more."""


class TwinRecording:
    """A `Recording` that the twin makes. Only a worker may ask for one, since only a worker can always fork."""

    def __init__(self, grounder: Grounder) -> None:
        self._control = grounder.control
        self.atoms = 0
        self._file = nameless_file()
        """Where the twin writes its program. A large one would take seconds to pass through a pipe."""
        free = free_memory()
        self._pool = Pool(1, Limits(memory=free and free // _PARTS_OF_MEMORY), reuse=False)
        self._pool.passes_warnings = True  # They are dropped below, since this process hears the same ones.
        self._pool.start(0, partial(_record, grounder, self._file))

    def __del__(self) -> None:
        self._pool.close()
        self._file.close()

    @property
    def bytes_so_far(self) -> int:
        """How much the twin has written."""
        return size_of(self._file)

    def end(self) -> None:
        """Mark the end of the program. This does not wait for the twin."""
        self.atoms = mark_the_end(self._control)

    def read(self) -> bytes:
        """Wait for the twin, and return its program, once."""
        sent = [message for _, message in self._pool.run([])]
        aspif = program_in(self._file, CLOSING_LINE) if self.atoms in sent else None
        self._file.truncate(0)
        if aspif is None:
            raise Declined("the ground program could not be recorded; is memory short, or the size of files limited?")
        return aspif


def _record(grounder: Grounder, file: IO[bytes]) -> Iterator[int]:
    """Ground into the file alone, as aspif. Yields the number of atoms."""
    recording = Recording(grounder.control, beside_clasp=False, file=file)
    grounder.ground()
    recording.end()
    yield recording.atoms
