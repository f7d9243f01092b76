"""Record aspif on a spare core, so that clasp gets its program as soon as in plain clingo.

The *twin* is a fork that is made just before grounding. It grounds into aspif, while its parent grounds into clasp.
Both take the same steps from the same state, so they give the atoms the same numbers.
"""

from collections.abc import Iterator
from functools import partial

from pysolve.errors import Declined
from pysolve.ground.grounder import Grounder
from pysolve.ground.recording import Recording, mark_the_end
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
        free = free_memory()
        self._pool = Pool(1, Limits(memory=free and free // _PARTS_OF_MEMORY), reuse=False)
        self._pool.passes_warnings = True  # They are dropped below, since this process hears the same ones.
        self._pool.start(0, partial(_record, grounder))

    def __del__(self) -> None:
        self._pool.close()

    def end(self) -> None:
        """Mark the end of the program. This does not wait for the twin."""
        self.atoms = mark_the_end(self._control)

    def read(self) -> bytes:
        """Wait for the twin, and return its program, once."""
        sent = {type(message): message for _, message in self._pool.run([])}
        if sent.get(int) != self.atoms or bytes not in sent:
            raise Declined("the ground program could not be recorded; is memory short, or the size of files limited?")
        return bytes(sent[bytes])


def _record(grounder: Grounder) -> Iterator[int | bytes]:
    """Ground into aspif alone. Yields the number of atoms, and then the program."""
    recording = Recording(grounder.control, beside_clasp=False)
    grounder.ground()
    recording.end()
    yield recording.atoms
    yield recording.read()
