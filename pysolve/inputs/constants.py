"""The values of a program's constants, and what `-c` does to them."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pysolve.errors import InputError, excerpt, suggest
from pysolve.ground.program import Program
from pysolve.syntax.evaluate import constants_of
from pysolve.syntax.predicates import reads_constant
from pysolve.syntax.source import scan
from pysolve.syntax.statements import Statement
from pysolve.syntax.text import decode

_INCMODE_CONSTANTS = ("imin", "imax", "istop")


class ChosenConstants(NamedTuple):
    """The values of a program's constants once `-c` is applied."""

    values: Mapping[str, str]
    """The text that each constant stands for."""
    overrides: Mapping[str, Statement]
    """Each `-c` as the `#const` that it stands for, so that it is checked like any other."""
    as_facts: tuple[Statement, ...]
    """The facts given by each `-c` that names an input with one value, such as `max_bridges`."""
    unread: tuple[str, ...] = ()
    """A warning for each `-c` that has no effect."""

    def overridden(self) -> tuple[tuple[str, str], ...]:
        return tuple((name, self.values[name]) for name in self.overrides)

    def set_by(self, statements: Iterable[Statement]) -> set[str]:
        """Return the names of the constants that `-c` or a `#const` among the statements sets."""
        return {*constants_of(statements), *self.overrides}


def constants_for(program: Program, given: Mapping[str, int | str]) -> ChosenConstants:
    """Apply the given constants to the program's own. Raises `InputError` for one that is no term."""
    overrides, facts, unread = {}, [], []
    written = {name: _statement(name, f"#const {name}={value}. [override]") for name, value in given.items()}
    for name, value in given.items():
        override = written[name]
        declared = program.declarations.inputs.get(name)
        if _is_read(name, program) or reads_constant(written.values(), name):
            overrides[name] = override
        elif declared and len(declared.kinds) == 1 and declared.key == 0:
            facts.append(_statement(name, f"{name}({value})."))
        else:
            known = [other for other in constants_of(program.statements) if other != name]
            hint = suggest(name, known) if known else "leave it out"
            unread.append(str(InputError("no rule of the program reads such a constant", override.file, hint=hint)))
    values = constants_of([*program.statements, *overrides.values()])
    return ChosenConstants(values, overrides, tuple(facts), tuple(unread))


def _is_read(name: str, program: Program) -> bool:
    if program.incremental_parts is not None and name in _INCMODE_CONSTANTS:
        return True
    return reads_constant(program.everything + program.declarations.draw + program.declarations.answer, name)


def _statement(name: str, text: str) -> Statement:
    place = f"-c {excerpt(name)}"
    if not re.fullmatch(r"_*[a-z][A-Za-z0-9_']*", name):
        raise InputError("this is no name of a constant", place, hint="one starts with a lower-case letter")
    try:
        statements = scan(decode(text, place), place).statements
    except InputError as error:
        raise InputError(error.message, place) from None
    if len(statements) != 1:
        raise InputError("the value must be one term", place)
    return statements[0]
