"""How many atoms each predicate of a grounded program has, and between which numbers their arguments lie."""

import re
from itertools import islice
from typing import NamedTuple

import clingo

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
        self._known: dict[tuple[str, int, bool], Extent | None] = {}

    def signatures(self) -> list[tuple[str, int, bool]]:
        """List each predicate's name and arity, and whether it is positive, as opposed to classically negated."""
        return self._control.symbolic_atoms.signatures

    def of(self, name: str, arity: int, positive: bool = True) -> Extent | None:
        """Return a predicate's extent, or None if it has too many atoms."""
        if (key := (name, arity, positive)) not in self._known:
            first = islice(self._control.symbolic_atoms.by_signature(*key), self._most + 1)
            atoms = [(atom.symbol, atom.is_fact) for atom in first]
            self._known[key] = _extent_of(atoms, arity) if len(atoms) <= self._most else None
        return self._known[key]


def _extent_of(atoms: list[tuple[clingo.Symbol, bool]], arity: int) -> Extent:
    rows = [split(str(symbol))[1] for symbol, _ in atoms]
    ranges = []
    for place in range(arity):
        terms = " ".join(map(str, {row[place] for row in rows}))
        numbers = [int(digits) for digits in re.findall("-?[0-9]+", terms)]
        ranges.append((min(numbers, default=0), max(numbers, default=0)))
    return Extent(len(atoms), ranges, all(is_fact for _, is_fact in atoms))
