"""Find out exactly whether a statement wraps: ground once more, with Python doing that statement's arithmetic."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import clingo
from clingo import ast

from pysolve.errors import InputError
from pysolve.syntax.evaluate import BINARY, Constants, as_options
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import global_variables, parse, variables_in
from pysolve.syntax.wrapping import too_large

_SIGNS = {
    ast.BinaryOperator.Plus: "+",
    ast.BinaryOperator.Minus: "-",
    ast.BinaryOperator.Multiplication: "*",
    ast.BinaryOperator.Power: "**",
}
_SUMS = (ast.AggregateFunction.Sum, ast.AggregateFunction.SumPlus)
_CONSTRAINING = (":-", ":~", "#show", "#minimi", "#maximi")


def refuse_overflow(
    statements: Sequence[Statement],
    suspects: Collection[Statement],
    facts: str,
    constants: Constants,
    groundings: Sequence[Sequence[tuple[str, Sequence[clingo.Symbol]]]],
) -> None:
    """Ground again, and raise `InputError` at the first number or sum that does not fit 32 bits.

    `groundings` has the parts of each call of `ground`.
    """
    setting = _Setting(statements, constants)
    control = setting.control()
    control.register_observer(clingo.Observer(), replace=True)  # Nothing is solved, so nothing need be kept.
    texts = []
    for number, statement in enumerate(statements):
        if statement in suspects:
            texts += [_watched(node, number, setting) for node in parse(statement.text) if "body" in node.child_keys]
        elif not statement.code.startswith((*_CONSTRAINING, "#const", "#theory")):
            texts.append(statement.text)
    control.add("\n".join(texts))
    control.add(facts)
    exact = _Exact(statements)
    try:
        for parts in groundings:
            control.ground(parts, exact)
    except InputError as wrapped:  # clingo raises a new exception of the same type, with ours as its argument.
        raise wrapped.args[0] from None


class _Setting:
    """The constants and theories, which any statement may need."""

    def __init__(self, statements: Sequence[Statement], constants: Constants) -> None:
        self.constants = constants
        self._theories = "\n".join(each.text for each in statements if each.code.startswith("#theory"))

    def control(self) -> clingo.Control:
        control = clingo.Control(["--warn=none", *as_options(self.constants.items())], lambda *_: None)
        control.add(self._theories)
        return control

    def is_safe(self, node: ast.AST) -> bool:
        control = self.control()
        try:
            control.add(str(node))
            control.ground([])
        except RuntimeError:
            return False
        return True


def _watched(node: ast.AST, number: int, setting: _Setting) -> str:
    """Rewrite the statement with calls to Python in place of its arithmetic.

    In `p(X+1)`, the sum may be what binds X, which a call cannot do. Such a term stays, and is computed again later.
    """
    everything = _Calls(number, setting.constants, None)
    watched = everything.visit(node)
    if not setting.is_safe(watched):
        chosen: set[int] = set()
        for place in range(len(everything.calls)):
            if setting.is_safe(_Calls(number, setting.constants, chosen | {place}).visit(node)):
                chosen.add(place)
        watched = _Calls(number, setting.constants, chosen).visit(node)
        for place, call in enumerate(everything.calls):
            longer = watched.update(body=[*watched.body, *parse(f":- #sup != {call}.")[0].body])
            if place not in chosen and setting.is_safe(longer):
                watched = longer
    return str(_Weighing(number, global_variables(watched.body)).visit(watched))


def _term(text: str) -> ast.AST:
    term: ast.AST = parse(f"#show {text}.")[0].term
    return term


class _Calls(ast.Transformer):
    """A transformer that replaces the operations at the chosen places, or all, by calls. Inner ones count first."""

    def __init__(self, number: int, constants: Constants, chosen: set[int] | None) -> None:
        self.number, self.constants, self.chosen = number, constants, chosen
        self.calls: list[ast.AST] = []

    def visit_BinaryOperation(self, node: ast.AST) -> ast.AST:
        if self.is_constant(node):
            return node
        node = node.update(**self.visit_children(node))
        sign = _SIGNS.get(node.operator_type)
        return self.replaced(node, f'@compute({self.number},"{sign}",{node.left},{node.right})') if sign else node

    def visit_UnaryOperation(self, node: ast.AST) -> ast.AST:
        node = node.update(**self.visit_children(node))
        if node.operator_type != ast.UnaryOperator.Absolute:
            return node
        return self.replaced(node, f"@absolute({self.number},{node.argument})")

    def is_constant(self, node: ast.AST) -> bool:
        """Whether the term has only numbers and constants, and no interval or pool.

        Such a term was checked when it was read, and may pass through a wrap, as `2**31-1` does.
        """
        text = str(node)
        names = set(re.findall(r"[A-Za-z_][\w']*", text))
        return ".." not in text and ";" not in text and names <= self.constants.keys()

    def replaced(self, node: ast.AST, call: str) -> ast.AST:
        self.calls.append(_term(call))
        return self.calls[-1] if self.chosen is None or len(self.calls) - 1 in self.chosen else node


class _Weighing(ast.Transformer):
    """A transformer that passes each `#sum` tuple through a call, with the variables that tell its instances apart."""

    def __init__(self, number: int, global_names: Sequence[str]) -> None:
        self.number, self.global_names = number, global_names
        self.sums = 0

    def visit_BodyAggregate(self, node: ast.AST) -> ast.AST:
        if node.function not in _SUMS:
            return node
        self.sums += 1
        used = variables_in(" ".join(map(str, node.elements)))
        key = ",".join([str(self.sums), *(name for name in self.global_names if name in used)])
        signed = int(node.function == ast.AggregateFunction.Sum)
        elements = []
        for element in node.elements:
            terms = ",".join(map(str, element.terms))
            call = f"@weigh({self.number},{signed},sum({key}),{_lower_bound(node)},tuple({terms}))"
            elements.append(self.weighed(element, call))
        return node.update(elements=elements)

    visit_HeadAggregate = visit_BodyAggregate

    def weighed(self, element: ast.AST, call: str) -> ast.AST:
        terms = [_term("_Weight"), _term("_Tuple")]
        binding = parse(f":- (_Weight,_Tuple) = {call}.")[0].body[0]
        if element.ast_type == ast.ASTType.BodyAggregateElement:
            return element.update(terms=terms, condition=[*element.condition, binding])
        conditional = element.condition.update(condition=[*element.condition.condition, binding])
        return element.update(terms=terms, condition=conditional)


def _lower_bound(aggregate: ast.AST) -> str:
    """Return the term that the sum must reach, if it has no other bound, or else a term that is no number."""
    left, right = aggregate.left_guard, aggregate.right_guard
    if left and not right and left.comparison in (ast.ComparisonOperator.LessThan, ast.ComparisonOperator.LessEqual):
        return str(left.term)  # The parser moves a single bound to the left.
    return "#sup"


def _can_be_written(positive: int, negative: int, lower: clingo.Symbol) -> bool:
    """Whether gringo's rules for a sum with these weights are right.

    It adds the negative weights to each bound, and takes a sum past 32 bits for one that breaks no upper bound.
    """
    if positive + negative <= MAX_INT:
        return True
    return lower.type == clingo.SymbolType.Number and abs(lower.number) + negative < MAX_INT


class _Exact:
    """The functions that the calls reach. An empty list is clingo's way to say that an operation is undefined."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        self._seen: set[tuple[clingo.Symbol, ...]] = set()
        self._totals: dict[tuple[clingo.Symbol, ...], list[int]] = {}

    def compute(self, place: clingo.Symbol, sign: clingo.Symbol, left: clingo.Symbol, right: clingo.Symbol) -> Any:
        if not (left.type == right.type == clingo.SymbolType.Number):
            return []
        try:
            return self._fitting(place, BINARY[sign.string][1](left.number, right.number))
        except ZeroDivisionError:
            return []

    def absolute(self, place: clingo.Symbol, value: clingo.Symbol) -> Any:
        return self._fitting(place, abs(value.number)) if value.type == clingo.SymbolType.Number else []

    def weigh(self, place: clingo.Symbol, signed: clingo.Symbol, *arguments: clingo.Symbol) -> Any:
        key, lower, terms = arguments
        weight = next(iter(terms.arguments), clingo.Infimum)
        if weight.type == clingo.SymbolType.Number and (place, *arguments) not in self._seen:
            self._seen.add((place, *arguments))
            totals = self._totals.setdefault((place, key, lower), [0, 0])
            if weight.number > 0 or signed.number:
                totals[weight.number < 0] += abs(weight.number)
            if not _can_be_written(totals[0], totals[1], lower):
                message = "the weights of this #sum add up to more than clingo's 32 bits, and it would wrap"
                raise self._statements[place.number].error(message, f"scale them down, to {MAX_INT} in all")
        return clingo.Tuple_([weight, terms])

    def _fitting(self, place: clingo.Symbol, value: int) -> clingo.Symbol:
        if not ~MAX_INT <= value <= MAX_INT:
            raise too_large(self._statements[place.number], value)
        return clingo.Number(value)
