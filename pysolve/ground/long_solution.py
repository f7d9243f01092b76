"""A solution of very many atoms, kept as clingo's symbols. A set of their texts would take twenty times the memory."""

from array import array
from collections.abc import Iterable, Iterator, Set
from functools import cached_property

from pysolve.ground.symbols import texts_of_many
from pysolve.runtime.processes import release_free_memory
from pysolve.syntax.atoms import Atoms


class LongSolution(Set[str]):
    """The atoms of a solution that is likely only to be printed. Going through them writes each anew."""

    def __init__(self, symbols: Iterable[int]) -> None:
        self._symbols = array("Q", dict.fromkeys(symbols))  # An atom may be shown as a term too.
        release_free_memory()

    def __iter__(self) -> Iterator[str]:
        return texts_of_many(self._symbols)

    def __len__(self) -> int:
        return len(self._symbols)

    def __contains__(self, atom: object) -> bool:
        return atom in self._atoms

    def __reduce__(self) -> tuple[type[Atoms], tuple[list[str]]]:
        """Become a plain set in another process, where the symbols would mean nothing."""
        return frozenset, (list(self),)

    @cached_property
    def _atoms(self) -> Atoms:
        return frozenset(self)

    @classmethod
    def _from_iterable(cls, atoms: Iterable[str]) -> Atoms:  # type: ignore[override]
        """Make the result of a set operation."""
        return frozenset(atoms)
