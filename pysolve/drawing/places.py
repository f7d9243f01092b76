"""Find where on the board an atom lies, so that a person can click on it."""

from collections.abc import Collection
from typing import NamedTuple

from pysolve.declarations.reading import PLACE
from pysolve.drawing.scene import is_of_a_graph, shapes_of
from pysolve.errors import excerpt
from pysolve.ground.declared_rules import derived_terms
from pysolve.ground.program import Program
from pysolve.syntax.atoms import Args, in_order, signature, split

_COORDINATES = {"cell": 2, "link": 4, "side": 4}


class Place(NamedTuple):
    """A cell, a link between two cells, or a side between two corners."""

    kind: str
    at: Args
    """A row and a column, or two such pairs."""


def places_of(program: Program, atoms: Collection[str]) -> dict[Place, list[str]]:
    """Group atoms by their place on the board. `%@ place` lines say where that is; the default is by arguments."""
    shapes = shapes_of(program, frozenset())
    if not shapes or any(map(is_of_a_graph, shapes)):
        return {}
    declared = _declared(program, atoms)
    placed = set(map(signature, declared))
    edge = "side" if ("corners", ()) in shapes else "link"
    places: dict[Place, list[str]] = {}
    for atom in in_order(atoms):
        if place := declared.get(atom) if signature(atom) in placed else _by_arguments(atom, edge):
            places.setdefault(place, []).append(atom)
    return places


def _declared(program: Program, atoms: Collection[str]) -> dict[str, Place]:
    rules, places = program.declarations.places, {}
    for _, (atom, where) in derived_terms(program, rules, frozenset(atoms), PLACE) if rules else ():
        kind, at = split(str(where))
        if len(at) != _COORDINATES[kind] or not _are_numbers(at):
            hint = "a place is cell(R,C), link(R1,C1,R2,C2) or side(R1,C1,R2,C2)"
            raise rules[0].error(f"{excerpt(str(where))} is no place", hint)
        places[str(atom)] = Place(kind, at)
    return places


def _by_arguments(atom: str, edge: str) -> Place | None:
    """Take two or three arguments for a cell and a value, and four or five for an edge and a value."""
    arguments = split(atom)[1]
    kind = {2: "cell", 3: "cell", 4: edge, 5: edge}.get(len(arguments))
    if kind and _are_numbers(at := arguments[: _COORDINATES[kind]]):
        return Place(kind, at)
    return None


def _are_numbers(terms: Args) -> bool:
    return all(isinstance(term, int) for term in terms)
