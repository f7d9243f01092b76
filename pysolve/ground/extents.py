"""How many atoms each predicate of a grounded program has, and between which numbers their arguments lie."""

import re
from functools import cached_property
from typing import NamedTuple

import clingo

from pysolve.ground.symbols import Signature, atoms_up_to
from pysolve.syntax.atoms import split

Range = tuple[int, int]
"""The least and the greatest value."""

_ALWAYS_READ = 1000
"""The number of atoms up to which a predicate is read, however small the program is."""


class Extent(NamedTuple):
    """The ground atoms of one predicate, summed up."""

    atoms: int
    ranges: list[Range]
    """For each argument, the range of the numbers that it is or holds."""
    are_facts: bool


class Extents:
    """The predicates' extents, read when they are first needed."""

    def __init__(self, control: clingo.Control, statements: int) -> None:
        """Limit the atoms to read by the program's size, since Python reads one far slower than gringo makes it."""
        self._control = control
        self.atoms = len(control.symbolic_atoms)
        self._most = _ALWAYS_READ + (self.atoms + statements) // 50
        self._known: dict[Signature, Extent | None] = {}

    @cached_property
    def signatures(self) -> list[Signature]:
        """The signatures of all predicates."""
        return self._control.symbolic_atoms.signatures

    def of(self, name: str, arity: int, positive: bool = True) -> Extent | None:
        """Return a predicate's extent, or None if it has too many atoms."""
        if (key := (name, arity, positive)) not in self._known:
            atoms = atoms_up_to(self._control, key, self._most)
            self._known[key] = None if atoms is None else _extent_of(atoms, arity)
        return self._known[key]


def _extent_of(atoms: dict[str, bool], arity: int) -> Extent:
    rows = [split(atom)[1] for atom in atoms]
    ranges = []
    for place in range(arity):
        terms = " ".join(map(str, {row[place] for row in rows}))
        numbers = [int(digits) for digits in re.findall("-?[0-9]+", terms)]
        ranges.append((min(numbers, default=0), max(numbers, default=0)))
    return Extent(len(atoms), ranges, all(atoms.values()))
