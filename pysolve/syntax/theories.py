"""Tell which extension of clingo a program is written for, by its theory atoms."""

from collections.abc import Sequence

from pysolve.syntax.predicates import read
from pysolve.syntax.statements import Statement

_ATOMS = {
    "clingo-dl": {"&diff"},
    "clingcon": {"&diff", "&sum", "&nsum", "&dom", "&distinct", "&disjoint", "&minimize", "&maximize", "&show"},
}


def system_of(statements: Sequence[Statement]) -> str | None:
    """Name the system that knows all the theory atoms. None if there is no such atom, or the program defines them."""
    atoms = {name for name in read(each for each in statements if "&" in each.code) if name.startswith("&")}
    if not atoms or any(each.code.startswith("#theory") for each in statements):
        return None
    return next((system for system, known in _ATOMS.items() if atoms <= known), None)
