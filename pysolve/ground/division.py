"""Refuse -2147483648 / -1 before clingo meets it. Its result does not fit, and the processor ends the process."""

from collections.abc import Callable, Sequence
from typing import Any

import clingo
from clingo import ast

from pysolve.errors import InputError
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import parse
from pysolve.syntax.wrapping import too_large

_DIVISIONS = (ast.BinaryOperator.Division, ast.BinaryOperator.Modulo)


class Divisions(ast.Transformer):
    """Statements that pass each divisor through a call, and the context in which those are grounded."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._originals, self._number = statements, 0
        self.refusal: InputError | None = None
        """The error for the first division that would have crashed."""
        self.statements = []
        for self._number, statement in enumerate(statements):
            if not statement.code.startswith(("#const", "#theory")) and set(statement.code) & set("/\\"):
                statement = statement._replace(text=" ".join(str(self.visit(node)) for node in parse(statement.text)))
            self.statements.append(statement)

    def visit_BinaryOperation(self, node: ast.AST) -> ast.AST:
        node = node.update(**self.visit_children(node))
        if node.operator_type not in _DIVISIONS:
            return node
        (shown,) = parse(f"#show @_divisor({self._number},{node.left},{node.right}).")
        return node.update(right=shown.term)

    def context(self) -> object:
        """Make the context for grounding. In it, the program's own calls are undefined, as they are without one."""

        def divisor(number: clingo.Symbol, left: clingo.Symbol, right: clingo.Symbol) -> Any:
            if (left, right) != (clingo.Number(~MAX_INT), clingo.Number(-1)):
                return right
            self.refusal = self.refusal or too_large(self._originals[number.number], MAX_INT + 1)
            return []

        class Context:
            def __getattr__(self, name: str) -> Callable[..., Any]:
                return divisor if name == "_divisor" else lambda *_: []

        return Context()
