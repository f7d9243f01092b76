"""Find constant arithmetic in a rule that clingo's 32-bit integers would wrap. `ground.overflow` does the rest."""

import re
from contextlib import suppress
from operator import eq, ge, gt, le, lt, ne

from pysolve.errors import InputError, excerpt
from pysolve.syntax.atoms import decimal
from pysolve.syntax.evaluate import BINARY, CEILING, Constants, Tokens, number_of
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.statements import Statement

_SUSPECT = r"[*+-]|[0-9a-fA-F]{8}"
_RELATIONS = {
    "<": lt,
    "<=": le,
    "=": eq,
    "!=": ne,
    ">=": ge,
    ">": gt,
}


def refuse_wrapping(statement: Statement, constants: Constants) -> None:
    """Raise `InputError` if constant arithmetic in the statement does not fit 32 bits.

    A `#const` itself may be large, for an input fact to use. It is refused where a rule uses it.
    """
    code = statement.code.replace(":-", ": ")
    if (constants or re.search(_SUSPECT, code)) and not code.startswith("#const"):
        folder = _Folder(statement, code, constants)
        try:
            while folder.token:
                folder.check(folder.term())
        except InputError:
            if not _is_switched_off(statement, constants):
                raise


def _is_switched_off(statement: Statement, constants: Constants) -> bool:
    """Whether the rule's body has a comparison of two constant numbers that is false, such as `n < 31`."""
    if "{" in statement.code or statement.code.count(":") != 1:  # A comparison may then be a mere condition.
        return False
    for literal in re.split("[,;]", statement.code.partition(":-")[2].removesuffix(".")):
        if comparison := re.fullmatch(r"\s*(\w+)\s*([<>!]?=|[<>])\s*(\w+)\s*", literal):
            left, right = (constant_value(side, constants) for side in comparison.group(1, 3))
            if left is not None and right is not None and not _RELATIONS[comparison[2]](left, right):
                return max(abs(left), abs(right)) <= MAX_INT
    return False


def constant_value(name: str, constants: Constants) -> int | None:
    """Evaluate a constant, or return None if it is no number. A value past 32 bits may come back as another such."""
    try:
        value = _Folder(Statement("", 1, "", ""), name, constants).term()
    except InputError:
        value = CEILING
    return value


def too_large(statement: Statement, value: int, offset: int = 0) -> InputError:
    message = f"{excerpt(decimal(value), 30)} does not fit clingo's 32-bit integers, and would wrap"
    return statement.error(message, f"keep numbers in rules within {MAX_INT}", offset)


class _Folder(Tokens):
    """A constant folder that reads any text as a run of terms. A term that is no constant number has the value None.

    Sums, products and powers wrap consistently, so only their final value has to fit: 2**31-1 is fine.
    """

    def __init__(self, statement: Statement, text: str, constants: Constants) -> None:
        super().__init__(text)
        self.statement, self.constants = statement, constants

    def check(self, value: int | None) -> None:
        if value is not None and not ~MAX_INT <= value <= MAX_INT:
            raise too_large(self.statement, value, self.token.start() if self.token else len(self.statement.code))

    def term(self, level: int = 0) -> int | None:
        if self.token and self.token[0] in "<>=!,;:{}[]@":  # A minus after one of these is a sign.
            self.take()
            return None
        value = self.operand()
        while sign := self.operator(level):
            other = self.term(BINARY[sign][0] - (sign == "**"))
            if value is None or other is None or sign in ("..", "/", "\\"):
                self.check(value)
                self.check(other)
            if sign == "\\" and value is not None and other == -1:
                self.check(-value)  # The processor works out the quotient too.
            left, value = value, None
            if left is not None and other is not None and sign != "..":
                with suppress(ZeroDivisionError):
                    value = max(-CEILING, min(CEILING, BINARY[sign][1](left, other)))
        return value

    def operand(self) -> int | None:
        if self.token is None or self.at(")"):
            self.accept(")")
            return None
        token = self.take()
        if token[1]:
            return number_of(token[0])
        if token[2] and self.accept("("):
            self.check(self.group())
        elif token[0] in self.constants:
            others = {name: text for name, text in self.constants.items() if name != token[0]}
            return _Folder(self.statement, self.constants[token[0]], others).term()
        elif token[0] == "(":
            return self.group()
        elif token[0] == "|":
            self.check(value := self.term())
            return abs(value) if self.accept("|") and value is not None else None
        elif token[0] in "-~" and (value := self.operand()) is not None:
            return -value if token[0] == "-" else ~value
        return None

    def group(self) -> int | None:
        """Read up to the closing bracket, and return the value inside if that is a single term."""
        values = []
        while self.token and not self.accept(")"):
            values.append(self.term())
        if len(values) == 1:
            return values[0]
        for value in values:
            self.check(value)
        return None
