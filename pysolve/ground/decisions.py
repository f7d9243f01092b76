"""Find the atoms of a ground program that a search decides, and their names."""

import re
from itertools import chain, islice

import clingo

from pysolve.ground.aspif import numeric_rows

_GUESSING_RULE = rb"\n1 (?:1|0(?! [01] )) (.*)"
"""A choice rule or a disjunctive one. The group begins with the size of its head."""
_NEGATING_RULE = rb"\n1 0 1 [0-9]+ 0 (.*-.*)"
_SAMPLE = 50
"""How many atoms of a predicate are looked at, to learn whether it has any decision."""


def decisions_in(aspif: bytes) -> list[int]:
    """List the atoms in choices and disjunctions. A program without any guesses by its negated atoms."""
    if guessed := guessed_atoms(aspif):
        return sorted(guessed)
    bodies = numeric_rows(b"\n".join(re.findall(_NEGATING_RULE, aspif)))
    return sorted({-literal for literal in chain.from_iterable(bodies) if literal < 0})


def guessed_atoms(aspif: bytes) -> set[int]:
    """Gather the atoms in the heads of choice rules and disjunctive ones."""
    rows = numeric_rows(b"\n".join(re.findall(_GUESSING_RULE, aspif)))
    return set(chain.from_iterable(row[1 : 1 + row[0]] for row in rows if row))


def names_of(atoms: list[int], control: clingo.Control, shown: dict[str, int]) -> dict[int, str]:
    """Find the texts of some atoms. A control that was given a ground program knows only the shown ones."""
    wanted = set(atoms)
    names = {literal: term for term, literal in shown.items() if literal in wanted}
    wanted -= names.keys()
    known = control.symbolic_atoms
    for signature in known.signatures if wanted else ():
        if any(atom.literal in wanted for atom in islice(known.by_signature(*signature), _SAMPLE)):
            names |= {atom.literal: str(atom.symbol) for atom in known.by_signature(*signature)}
    return {atom: names[atom] for atom in atoms if atom in names}
