"""Read facts exactly: clingo's terms, pools and intervals, without its 32-bit arithmetic."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import product
from math import prod

from pysolve.errors import excerpt
from pysolve.syntax.atoms import Args, Term, atom
from pysolve.syntax.limits import MAX_DIGITS, MAX_FACTS
from pysolve.syntax.statements import Statement

Constants = Mapping[str, str]
"""The text that each `#const` stands for."""

_PLAIN = re.compile(r"([a-z]\w*)\(((?:0|[1-9][0-9]{0,8})(?:, ?(?:0|[1-9][0-9]{0,8}))*)\)\.")
_NUMBER = r"0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|0|[1-9][0-9]*"
_NAME = r"_*[a-z][\w']*"
_TOKEN = re.compile(rf'({_NUMBER})|({_NAME})|("(?:[^\\"]|\\.)*"|#inf\b|#sup\b)|\*\*|\.\.|\w+|\S')
_CONST = rf"(?s)#const\s+({_NAME})\s*=(.*)\.\s*(?:\[\s*(\w+)\s*\])?"
CEILING = 10**MAX_DIGITS


class _NotGround(Exception):
    """The text is no ground term. Whether it is a rule or a mistake is for clingo to say."""


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _power(a: int, b: int) -> int:
    if b < 0:
        return _quotient(0, a)
    return int(a**b) if (abs(a).bit_length() - 1) * b < 4 * MAX_DIGITS else CEILING


BINARY: dict[str, tuple[int, Callable[[int, int], int]]] = {
    "..": (1, max),  # An interval is no function of two numbers; only its rank is used.
    "^": (2, operator.xor),
    "?": (3, operator.or_),
    "&": (4, operator.and_),
    "+": (5, operator.add),
    "-": (5, operator.sub),
    "*": (6, operator.mul),
    "/": (6, _quotient),
    "\\": (6, lambda a, b: a - b * _quotient(a, b)),
    "**": (7, _power),
}


def read_fact(statement: Statement, constants: Constants) -> tuple[str, list[Args]] | None:
    """Evaluate a fact into its predicate and the argument lists that it stands for. Return None if it is no fact."""
    if plain := _PLAIN.fullmatch(statement.code):
        return plain[1], [tuple(map(int, plain[2].split(",")))]
    if re.search("[:{]", statement.code):
        return None
    try:
        return _Reader(statement, statement.text, constants).fact()
    except _NotGround:
        return None


def constants_of(statements: Iterable[Statement]) -> dict[str, str]:
    """Collect the values that `#const` statements give."""
    values: dict[str, str] = {}
    for statement in statements:
        match = re.fullmatch(_CONST, statement.text) if statement.code.startswith("#const") else None
        if match and (match[3] == "override" or match[1] not in values):
            values[match[1]] = match[2]
    return values


def as_options(constants: Iterable[tuple[str, str]]) -> list[str]:
    """Write constants' names and values as clingo's `--const` options."""
    return [f"--const={name}={value}" for name, value in constants]


def number_of(text: str) -> int:
    """Return the value of an integer literal, or `CEILING` for one that is too long."""
    return int(text, 0) if len(text) <= MAX_DIGITS * (0.8 if text[:2] == "0x" else 1) else CEILING


class Tokens:
    """A cursor over clingo's tokens. Group 1 of a token is a number, 2 a name, and 3 any other constant."""

    def __init__(self, text: str) -> None:
        self._tokens = _TOKEN.finditer(text)
        self.token = next(self._tokens, None)

    def at(self, text: str) -> bool:
        return self.token is not None and self.token[0] == text

    def take(self) -> re.Match[str]:
        token, self.token = self.token, next(self._tokens, None)
        if token is None:
            raise _NotGround
        return token

    def accept(self, text: str) -> bool:
        return self.at(text) and bool(self.take())

    def operator(self, level: int) -> str | None:
        """Take the next token if it is a binary operator that binds tighter than this level."""
        sign = self.token[0] if self.token else ""
        return self.take()[0] if sign in BINARY and BINARY[sign][0] > level else None


class _Reader(Tokens):
    """A recursive-descent parser in which a term is the list of its values."""

    def __init__(self, statement: Statement, text: str, constants: Constants) -> None:
        super().__init__(text)
        self.statement, self.constants = statement, constants

    def fact(self) -> tuple[str, list[Args]]:
        name = self.take()
        if not name[2]:
            raise _NotGround
        rows: list[Args] = self.pool() if self.accept("(") else [()]
        self.expect(".")
        if self.token:
            raise _NotGround
        return name[0], rows

    def whole_term(self) -> list[Term]:
        values = self.term()
        if self.token:
            raise _NotGround
        return values

    def pool(self) -> list[Args]:
        """Read the argument lists up to the closing bracket."""
        rows: list[Args] = []
        while True:
            columns = [] if self.at(")") or self.at(";") else [self.term()]
            while self.accept(","):
                columns.append(self.term())
            self.limit(len(rows) + prod(map(len, columns)))
            rows += product(*columns)
            if not self.accept(";"):
                self.expect(")")
                return rows

    def term(self, level: int = 0) -> list[Term]:
        values = self.operand()
        while sign := self.operator(level):
            others = self.term(BINARY[sign][0] - (sign == "**"))
            self.limit(len(values) * len(others))
            pairs = list(product(self.numbers(values), self.numbers(others)))
            if sign == "..":
                self.limit(sum(max(0, b - a + 1) for a, b in pairs))
                values = [value for a, b in pairs for value in range(a, b + 1)]
                continue
            try:
                values = [self.sized(BINARY[sign][1](a, b)) for a, b in pairs]
            except ZeroDivisionError:
                raise self.statement.error("this divides by zero") from None
        return values

    def operand(self) -> list[Term]:
        token = self.take()
        text = token[0]
        if token[1]:
            return [self.sized(number_of(text))]
        if token[2] and self.accept("("):
            return [atom(text, args) for args in self.pool()]
        if token[2] and text in self.constants:
            others = {name: value for name, value in self.constants.items() if name != text}
            return _Reader(self.statement, self.constants[text], others).whole_term()
        if token[2] or token[3]:
            return [text]
        if text == "(":
            return [args[0] if len(args) == 1 else atom("", args) or "()" for args in self.pool()]
        if text == "-":
            return [self.negated(value) for value in self.operand()]
        if text == "~":
            return [~n for n in self.numbers(self.operand())]
        if text == "|":
            values = self.term()
            self.expect("|")
            return [abs(n) for n in self.numbers(values)]
        raise _NotGround

    def negated(self, value: Term) -> Term:
        if isinstance(value, str) and re.match(f"-?{_NAME}", value):
            return f"-{value}".removeprefix("--")
        return -self.numbers([value])[0]

    def numbers(self, values: list[Term]) -> list[int]:
        for value in values:
            if not isinstance(value, int):
                raise self.statement.error(f"{excerpt(value)} is used as a number, and is none")
        return values  # type: ignore[return-value]

    def sized(self, number: int) -> int:
        if abs(number) >= CEILING:
            raise self.statement.error(f"a number is longer than the limit of {MAX_DIGITS:,} digits")
        return number

    def limit(self, count: int) -> None:
        if count > MAX_FACTS:
            raise self.statement.error(f"this stands for more than the limit of {MAX_FACTS:,} facts")

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise _NotGround
