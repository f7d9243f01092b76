"""Say which moves a person can make on a board, and where."""

from collections.abc import Iterator
from typing import NamedTuple

from pysolve.drawing.places import Place, places_of
from pysolve.inputs.jobs import Job
from pysolve.inputs.solutions import Move
from pysolve.reasoning.deduction import Deducer
from pysolve.reasoning.rulebook import Rulebook
from pysolve.runtime.limits import Limits


class OpenMoves(NamedTuple):
    """The moves that are open to a player, and the givens."""

    places: dict[Place, list[str]]
    """The atoms at each place that has no given."""
    givens: list[str]
    words: dict[Move, str]


class MovesRequest(NamedTuple):
    """Asks for the open moves."""

    def run(self, job: Job, limits: Limits) -> Iterator[OpenMoves]:
        """Yield the open moves, with their places and the givens."""
        instance = job.load()
        book = Rulebook(instance)
        moves, known = book.legal_moves, set(Deducer(book, set).givens)
        givens = [atom for atom in moves.atoms if moves.literals[atom] in known]
        places = places_of(instance.program, moves.atoms)
        yield OpenMoves(
            {place: its for place, its in places.items() if set(its).isdisjoint(givens)}, givens, moves.words
        )
