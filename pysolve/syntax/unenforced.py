"""Find what a program states and nothing enforces. clingo passes over it, and answers all the same."""

import re
from collections.abc import Container, Sequence

from pysolve.syntax.predicates import uses
from pysolve.syntax.statements import Statement


def unenforced(
    statements: Sequence[Statement], *, theories: bool = True, calls: Container[str] | None = None
) -> list[str]:
    """Return a warning for each kind of theory atom and each @-function, at the first statement that has it.

    If `calls` is given, only the functions that it names get a warning.
    """
    warnings: dict[str, str] = {}
    for statement in [each for each in statements if "&" in each.code or "@" in each.code]:
        for name in _theory_atoms(statement) if theories else ():
            text = f"nothing enforces the theory atom {name}, so a solution may break what it says, as in plain clingo"
            warnings.setdefault(name, str(statement.error(text)))
        for name in (each for each in _calls(statement) if calls is None or each in calls):
            text = f"nothing defines the function @{name}, so each rule or element that calls it is dropped"
            warnings.setdefault(name, str(statement.error(f"{text}, as in plain clingo")))
    return list(warnings.values())


def _theory_atoms(statement: Statement) -> list[str]:
    return [name for name in uses(statement).read if name.startswith("&")]


def _calls(statement: Statement) -> list[str]:
    if not re.search(r"@\s*_*[a-z]", statement.code):
        return []
    from pysolve.syntax.tree import calls_in  # Only the syntax tree tells a call from a priority, as in `1@low`.

    return calls_in(statement.text)
