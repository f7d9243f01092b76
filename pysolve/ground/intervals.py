"""Interval arithmetic on a rule's terms, which finds the operations that may pass 32 bits."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from clingo.ast import AST, ASTType, BinaryOperator, UnaryOperator

from pysolve.ground.extents import Extent, Extents, Range
from pysolve.syntax.evaluate import BINARY, Constants
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.tree import assigned_count, equated, positive_atom, variables_in
from pysolve.syntax.wrapping import constant_value

ANY: Range = (~MAX_INT, MAX_INT)
_SIGNS = {
    BinaryOperator.Plus: "+",
    BinaryOperator.Minus: "-",
    BinaryOperator.Multiplication: "*",
    BinaryOperator.Power: "**",
    BinaryOperator.Division: "/",
    BinaryOperator.Modulo: "\\",
    BinaryOperator.And: "&",
    BinaryOperator.Or: "?",
    BinaryOperator.XOr: "^",
}
_UNARY_SIGNS = {UnaryOperator.Minus: "minus", UnaryOperator.Absolute: "absolute", UnaryOperator.Negation: "~"}


class Surroundings(NamedTuple):
    """What is known of the whole program that bounds the terms of a rule."""

    extents: Extents
    constants: Constants
    steps: int
    """The largest value that a parameter of a `#program` part has had."""


class Operation(NamedTuple):
    """An operation whose result may not fit."""

    text: str
    sign: str
    operands: tuple[str, ...]
    magnitude: int


def sign_of(term: AST) -> str | None:
    """Name the term's outermost operator, such as `+`. None if the term is no operation."""
    if term.ast_type == ASTType.BinaryOperation:
        return _SIGNS[term.operator_type]
    if term.ast_type == ASTType.UnaryOperation:
        return _UNARY_SIGNS[term.operator_type]
    return ".." if term.ast_type == ASTType.Interval else None


def plain_variables(term: AST) -> Iterator[str]:
    """Yield the variables that matching binds as they are: those outside any arithmetic."""
    if term.ast_type == ASTType.Variable:
        yield term.name
    elif term.ast_type == ASTType.Function and not term.external:
        for argument in term.arguments:
            yield from plain_variables(argument)


class Intervals:
    """The ranges of terms wherever some literals hold. It notes each operation whose range does not fit."""

    def __init__(self, literals: Sequence[AST], surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._atoms = [atom for literal in literals if (atom := positive_atom(literal))]
        self._equations = [pair for literal in literals if (pair := equated(literal))]
        self._counts = [count for literal in literals if (count := assigned_count(literal))]
        self._variables: dict[str, Range] = {}
        self.doubtful: dict[str, Operation] = {}

    def range_of(self, term: AST) -> Range:
        """Bound the term's value, if it is a number."""
        if term.ast_type == ASTType.Variable:
            return self._of_variable(term.name)
        if term.ast_type == ASTType.Function:
            return ANY if term.external else (0, 0)
        text = str(term).replace(f"-{ANY[0]}", str(ANY[0]))  # clingo reads the least number as minus itself.
        constants = self._surroundings.constants
        if ".." not in text and constants.keys() >= set(re.findall(r"[A-Za-z_][\w']*", text)):
            value = constant_value(text, constants) or 0
            if ANY[0] <= value <= ANY[1]:  # It may pass through a wrap on its way, as 2**31-1 does.
                return value, value
        if (sign := sign_of(term)) is None:
            return 0, self._surroundings.steps
        operands = [term.argument] if term.ast_type == ASTType.UnaryOperation else [term.left, term.right]
        low, high = _combined(sign, *map(self.range_of, operands))
        if ANY[0] <= low and high <= ANY[1]:
            return low, high
        if sign not in ("/", "\\"):  # A quotient that does not fit would have crashed clingo.
            self.doubtful[text] = Operation(text, sign, tuple(map(str, operands)), max(-low, high))
        return ANY

    def most_tuples(self, terms: Sequence[AST], fixed: Collection[str] = ()) -> int | None:
        """Bound how many tuples the terms stand for, at given values of the `fixed` variables. None if that is unknown.

        The bound is the size of a predicate that binds the other variables, or all that equations compute them from.
        """
        text = ",".join(map(str, terms))
        if ".." in text or "@" in text:
            return None
        if not (variables := set(variables_in(text)).difference(fixed)):
            return 1
        settling = {each for name in variables for each in self._settling(name)}
        binding = [*self._atoms_binding(variables), *self._atoms_binding(settling)]
        return min((self._size_of(*atom) for atom in binding), default=None)

    def _most_counted(self, element: AST) -> int | None:
        """Bound what one element adds to a count. None if no bound is known."""
        if element.ast_type == ASTType.BodyAggregateElement:
            return Intervals(element.condition, self._surroundings).most_tuples(element.terms)
        atom = positive_atom(element.literal)
        return self._size_of(*atom) if atom else None

    def _size_of(self, function: AST, positive: bool) -> int:
        """Bound the atoms of a predicate. One that is too large to be read has no more than the whole program."""
        extent = self._extent_of(function, positive)
        return extent.atoms if extent else self._surroundings.extents.atoms

    def _settling(self, name: str) -> list[str]:
        """List the variables that determine this one: Y and Z for `X = Y+Z`, and X itself without such an equation."""
        for sides in self._equations:
            for one, other in permutations(map(str, sides)):
                if one == name and ".." not in other and "@" not in other and (names := variables_in(other)):
                    return list(names)
        return [name]

    def _of_variable(self, name: str) -> Range:
        if name not in self._variables:
            self._variables[name] = ANY  # For equations that lead back to it.
            ranges = [ANY, *self._ranges_of(name)]
            self._variables[name] = max(low for low, _ in ranges), min(high for _, high in ranges)
        return self._variables[name]

    def _ranges_of(self, name: str) -> Iterator[Range]:
        for function, positive in self._atoms_binding({name}):
            if extent := self._extent_of(function, positive):
                for argument, its_range in zip(function.arguments, extent.ranges, strict=True):
                    if name in plain_variables(argument):
                        yield its_range
        for one, other in self._equations:
            if name in (str(one), str(other)):
                yield self.range_of(other if str(one) == name else one)
        for variable, elements in self._counts:
            if variable == name:
                sizes = list(map(self._most_counted, elements))
                yield 0, sum(MAX_INT if size is None else size for size in sizes)

    def _atoms_binding(self, variables: set[str]) -> Iterator[tuple[AST, bool]]:
        for function, positive in self._atoms:
            if "_" not in variables and variables <= set(plain_variables(function)):
                yield function, positive

    def _extent_of(self, function: AST, positive: bool) -> Extent | None:
        return self._surroundings.extents.of(function.name, len(function.arguments), positive)


def _combined(sign: str, one: Range, other: Range = (0, 0)) -> Range:
    """Bound an operation's result, in integers of any size."""
    largest = max(map(abs, one))
    is_natural = min(*one, *other) >= 0
    if sign in ("+", "-", "*"):
        corners = [BINARY[sign][1](*pair) for pair in product(one, other)]
        return min(corners), max(corners)
    if sign in ("&", "?", "^"):
        return (0, (1 << max(*one, *other).bit_length()) - 1) if is_natural else ANY
    if sign in ("**", "/", "\\"):
        if sign == "**":
            largest = max(largest, 1) ** min(max(other[1], 0), 32)
        elif sign == "\\":
            largest = min(largest, max(map(abs, other)))
        return (0 if is_natural else -largest), largest
    unary = {"minus": (-one[1], -one[0]), "~": (~one[1], ~one[0]), "absolute": (0, largest)}
    return unary.get(sign, (min(*one, *other), max(*one, *other)))
