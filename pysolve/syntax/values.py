"""Convert between Python's values and clingo's terms, for facts that go in and solutions that come out."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from pysolve.errors import InputError, excerpt
from pysolve.syntax.atoms import decimal

if TYPE_CHECKING:
    from clingo import Symbol

_CONSTANT = r"(?!not\Z)_*[a-z][A-Za-z0-9_']*"
_ESCAPES = {ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n"}


class Solution(frozenset[str]):
    """A solution: the set of its shown atoms, each as clingo prints it."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(frozenset(self))

    @property
    def values(self) -> Mapping[str, int]:
        """The value of each variable of clingo-dl or clingcon. Empty for any other program."""
        return {}

    def symbols(self) -> "list[Symbol]":
        """Return the atoms as clingo's symbols, in clingo's order."""
        from clingo import parse_term

        return sorted(map(parse_term, self))

    def rows(self, name: str) -> list[tuple[Any, ...]]:
        """Return the arguments of each atom of a predicate, sorted and as Python's values.

        A number is an `int`, a constant or a string is a `str`, and a tuple is a tuple. Any other term stays a symbol.
        """
        from clingo import parse_term

        symbols = (parse_term(atom) for atom in self if atom.startswith(f"{name}(") or atom == name)
        return sorted((tuple(map(_value_of, symbol.arguments)) for symbol in symbols), key=_order)


class ValuedSolution(Solution):
    """A solution of clingo-dl or clingcon."""

    assignment: Mapping[str, int]

    @property
    def values(self) -> Mapping[str, int]:
        return self.assignment


def as_solution(atoms: frozenset[str]) -> Solution:
    """Wrap atoms in a `Solution`. One that is a `Solution` already is returned as it is, with its values."""
    return atoms if isinstance(atoms, Solution) else Solution(atoms)


def table_named(given: str) -> tuple[str, str]:
    """Split `NAME=FILE` into the file and the predicate's name. Without a name, that is the file's stem."""
    name, is_named, path = given.partition("=")
    if not is_named or os.path.exists(given):
        name, path = os.path.splitext(os.path.basename(given))[0], given
    if not re.fullmatch(_CONSTANT, name):
        raise InputError(
            f"'{excerpt(name)}' is no name of a predicate", path, hint="give --data NAME=FILE, in lower case"
        )
    return path, name


def _value_of(symbol: "Symbol") -> Any:
    from clingo import SymbolType

    if symbol.type == SymbolType.Number:
        return symbol.number
    if symbol.type == SymbolType.String:
        return symbol.string
    if symbol.type != SymbolType.Function or symbol.negative:
        return symbol
    if not symbol.name:
        return tuple(map(_value_of, symbol.arguments))
    return symbol if symbol.arguments else symbol.name


def _order(value: Any) -> tuple[int, Any]:
    """Make a key that sorts as Python does, and where kinds are mixed, numbers before texts, tuples and symbols."""
    if isinstance(value, tuple):
        return 2, tuple(map(_order, value))
    return {int: 0, str: 1}.get(type(value), 3), value


def facts_text(facts: Mapping[str, object]) -> str:
    """Write facts in clingo's syntax, one a line. Each predicate has its rows, or a single value."""
    if not isinstance(facts, Mapping):
        raise InputError("facts must map each predicate to its rows", hint='for example {"edge": [(1, 2), (2, 3)]}')
    lines = []
    for name, rows in facts.items():
        if not (isinstance(name, str) and re.fullmatch(f"-?{_CONSTANT}", name)):
            raise InputError(f"{excerpt(repr(name))} in facts is no name of a predicate", hint="start it in lower case")
        if isinstance(rows, Mapping):
            raise InputError(f"the facts of {name} are a mapping", hint="give its items(), keys() or values()")
        for row in rows if isinstance(rows, Iterable) and not isinstance(rows, str | bytes) else [rows]:
            row = row.tolist() if hasattr(row, "tolist") else row  # A row of a numpy array.
            arguments = ",".join(term_of(value, name) for value in (row if isinstance(row, tuple | list) else [row]))
            lines.append(f"{name}({arguments})." if arguments else f"{name}.")
    return "\n".join(lines)


def term_of(value: object, predicate: str) -> str:
    """Write a Python value as a term. A text is a constant if it is spelt as one, and otherwise a string."""
    if hasattr(value, "__index__") and not isinstance(value, bool | Iterable):  # numpy's integers are no `int`.
        return decimal(value.__index__())
    if isinstance(value, str):
        if "\0" in value:
            raise InputError(f"a fact of {predicate} has a NUL character, which clingo's strings cannot hold")
        return "".join(value) if re.fullmatch(_CONSTANT, value) else f'"{value.translate(_ESCAPES)}"'
    if isinstance(value, tuple):
        return f"({','.join(term_of(part, predicate) for part in value)}{',' if len(value) == 1 else ''})"
    from clingo import Symbol

    if isinstance(value, Symbol):
        return _term_of_symbol(value, predicate)
    hint = "use an int, a str, a tuple or a clingo.Symbol"
    raise InputError(f"a fact of {predicate} has the {type(value).__name__} {excerpt(repr(value))}", hint=hint)


def _term_of_symbol(symbol: "Symbol", predicate: str) -> str:
    """Write a symbol as a term. Refuse a function name that clingo's API allows but its parser would misread."""
    from clingo import SymbolType

    if symbol.type == SymbolType.Function:
        if symbol.name and not re.fullmatch(_CONSTANT, symbol.name):
            message = f"a fact of {predicate} has a function called {excerpt(repr(symbol.name))}"
            raise InputError(message, hint="a name starts in lower case; use clingo.String for other text")
        for argument in symbol.arguments:
            _term_of_symbol(argument, predicate)
    return str(symbol)
