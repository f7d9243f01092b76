"""Source rules in a plain form: one head atom each, and a body of literals that can be asked about one by one.

Pools are expanded, and each interval or anonymous variable becomes a variable of its own. So a value for each variable
makes exactly one ground atom of each literal.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Literal as OneOf
from typing import NamedTuple

from clingo import ast
from clingo.ast import AST, ASTType, Sign

from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import equated, is_aggregate, parse, variables_in

ANY = "_pysolve_any"
"""A constant that stands for any term, as `_` does."""
MADE = "_Pysolve"
"""The start of each variable that is not the author's."""

Names = frozenset[str]
_LINEAR = (ast.BinaryOperator.Plus, ast.BinaryOperator.Minus, ast.BinaryOperator.Multiplication)
_FUNCTIONS = ("#count", "#sum", "#sum+", "#min", "#max")
_RELATIONS = {0: ">", 1: "<", 2: "<=", 3: ">=", 4: "!=", 5: "="}
_TURNED = {">": "<", "<": ">", "<=": ">=", ">=": "<=", "!=": "!=", "=": "="}


class Literal(NamedTuple):
    """One member of a body or of a condition."""

    text: str
    variables: Names
    """Those that are not local to it."""
    needs: tuple[Names, ...]
    """It can be grounded once any one of these sets is bound, and then binds its other variables."""
    sign: Sign = Sign.NoSign
    atom: AST | None = None
    """The term of its atom, unless it is a comparison, an aggregate or a conditional literal."""
    function: str | None = None
    """That of an aggregate, or `:` for a conditional literal."""
    elements: tuple["Element", ...] = ()
    guards: tuple[tuple[str, str], ...] = ()
    """An aggregate's relations and bounds, each to be read with the aggregate on its left."""

    @property
    def is_positive_atom(self) -> bool:
        return self.atom is not None and self.sign == Sign.NoSign


class Element(NamedTuple):
    """An aggregate's element, or what a conditional literal says."""

    terms: tuple[str, ...]
    condition: tuple[Literal, ...]
    conclusion: Literal | None = None


class Rule(NamedTuple):
    """One way in which a statement derives an atom. That atom's own condition is part of the body."""

    statement: Statement
    kind: OneOf["normal", "choice", "disjunction", "external", "constraint", "cost", "show"]
    head: AST | None
    body: tuple[Literal, ...]
    rivals: tuple[Literal, ...] = ()
    """They say that no other atom of a disjunctive head holds."""
    terms: tuple[str, ...] = ()
    """The weight, the priority and the further terms of a weak constraint."""
    condition: tuple[Literal, ...] = ()
    """The part of the body that is the head atom's own condition."""

    @property
    def variables(self) -> list[str]:
        """List the global variables, in the order of the text."""
        names = frozenset[str]().union(*(literal.variables for literal in self.body))
        written = variables_in(self.statement.text)
        return [name for name in written if name in names] + sorted(names.difference(written))


def rules_of(statement: Statement) -> list[Rule]:
    """List the rules that a statement stands for. Directives without a body have none."""
    nodes = [each for node in parse(statement.text) for each in node.unpool()]
    return [rule for node in nodes for rule in _Reader(statement, node).rules()]


def signature_of(atom: AST) -> str:
    """Return `name/arity` for the term of an atom, with a minus if it has classical negation."""
    if atom.ast_type == ASTType.UnaryOperation:
        inner = signature_of(atom.argument)
        return inner.removeprefix("-") if inner.startswith("-") else f"-{inner}"
    if atom.ast_type == ASTType.Function:
        return f"{atom.name}/{len(atom.arguments)}"
    return f"{atom}/0"


def atoms_in(literals: Iterable[Literal]) -> Iterator[Literal]:
    """Yield the literals that are atoms, those inside aggregates and conditional literals too."""
    for literal in literals:
        if literal.atom is not None:
            yield literal
        for element in literal.elements:
            yield from atoms_in([*element.condition, *filter(None, [element.conclusion])])


def pattern(term: AST, bound: Names) -> str:
    """Write a term with `ANY` for each part that has a variable outside `bound`."""
    text = str(term)
    if "_" not in text and bound.issuperset(variables_in(text)):
        return text
    if term.ast_type == ASTType.Function and term.arguments:
        arguments = [pattern(argument, bound) for argument in term.arguments]
        return f"{term.name}({','.join(arguments)})" if term.name else as_tuple(arguments)
    if term.ast_type == ASTType.UnaryOperation and term.argument.ast_type == ASTType.Function:
        return f"-{pattern(term.argument, bound)}"
    return text if text != "_" and bound.issuperset(variables_in(text)) else ANY


def as_tuple(terms: Iterable[str]) -> str:
    """Write some terms as one tuple."""
    return f"({''.join(f'{term},' for term in terms)})"


def equation(term: AST, value: object) -> Literal:
    """Make the literal that a term has this value."""
    return Literal(f"{term} = {value}", _names(term), (_unmatched(term),))


def opposite(literal: Literal) -> Literal:
    """Make the literal that holds where this atom or comparison does not."""
    bare = literal.text.removeprefix("not ").removeprefix("not ")
    if literal.sign == Sign.Negation:
        return literal._replace(text=f"not not {bare}", sign=Sign.DoubleNegation)
    return literal._replace(text=f"not {bare}", sign=Sign.Negation, needs=(literal.variables,))


def _names(*nodes: object) -> Names:
    return frozenset(variables_in(" ".join(map(str, nodes))))


def _unmatched(term: AST) -> Names:
    """Return the variables that matching the term with a value does not bind."""
    return _names(term) - _matched(term)


def _matched(term: AST) -> Names:
    kind = term.ast_type
    if kind == ASTType.Function:
        return frozenset[str]().union(*map(_matched, term.arguments))
    if kind == ASTType.UnaryOperation and term.operator_type == ast.UnaryOperator.Minus:
        return _matched(term.argument)
    if kind == ASTType.BinaryOperation and term.operator_type in _LINEAR:
        open_sides = [side for side in (term.left, term.right) if _names(side)]
        return _matched(open_sides[0]) if len(open_sides) == 1 else frozenset()
    return _names(term) if kind == ASTType.Variable else frozenset()


class _Naming(ast.Transformer):
    """Puts a new variable in the place of each interval and, if asked, of each `_`."""

    def __init__(self, numbers: Iterator[int], *, names_anonymous: bool) -> None:
        self._numbers, self._names_anonymous = numbers, names_anonymous
        self.ranges: list[Literal] = []

    def visit_Variable(self, node: AST) -> AST:
        is_named = node.name == "_" and self._names_anonymous
        return node.update(name=f"{MADE}{next(self._numbers)}") if is_named else node

    def visit_Interval(self, node: AST) -> AST:
        interval, name = node.update(**self.visit_children(node)), f"{MADE}{next(self._numbers)}"
        self.ranges.append(Literal(f"{name} = {interval}", _names(interval, name), (_names(interval),)))
        return ast.Variable(node.location, name)


class _Renaming(ast.Transformer):
    def __init__(self, names: Names) -> None:
        self._names = names

    def visit_Variable(self, node: AST) -> AST:
        return node.update(name=f"{node.name}'") if node.name in self._names else node


class _Reader:
    """Reads one node of clingo's syntax tree, which has no pool."""

    def __init__(self, statement: Statement, node: AST) -> None:
        self._statement, self._node, self._numbers = statement, node, count()
        self._source = list(node.body) if "body" in node.child_keys else []
        plain = [each for each in self._source if each.ast_type == ASTType.Literal]
        self._globals = _names(*(each.atom.update(elements=[]) if is_aggregate(each) else each for each in plain))

    def rules(self) -> list[Rule]:
        node, statement = self._node, self._statement
        body = self._literals(self._source)
        if node.ast_type == ASTType.Rule:
            return self._by_head(node.head, body) or [Rule(statement, "constraint", None, body)]
        if node.ast_type == ASTType.Minimize:
            terms = tuple(map(str, (node.weight, node.priority, *node.terms)))
            return [Rule(statement, "cost", None, body, terms=terms)]
        if node.ast_type == ASTType.External:
            atom, ranges = self._named(node.atom.symbol)
            return [Rule(statement, "external", atom, (*body, *ranges))]
        if node.ast_type == ASTType.ShowTerm:
            term, ranges = self._named(node.term)
            return [Rule(statement, "show", term, (*body, *ranges))]
        return []

    def _by_head(self, head: AST, body: tuple[Literal, ...]) -> list[Rule]:
        if head.ast_type == ASTType.Literal:
            return self._deriving("normal", head, (), body)
        if head.ast_type == ASTType.TheoryAtom:
            return []
        options = [each.condition if head.ast_type == ASTType.HeadAggregate else each for each in head.elements]
        clashing = _names(*self._source) - self._globals  # The head's local variables are about to become global.
        rules = []
        for option in options:
            own = _Renaming(clashing)(option) if clashing else option
            is_disjunction = head.ast_type == ASTType.Disjunction
            for rule in self._deriving("disjunction" if is_disjunction else "choice", own.literal, own.condition, body):
                others = [each for each in options if each is not option or each.condition] if is_disjunction else []
                rules.append(rule._replace(rivals=tuple(self._rival(each, rule) for each in others)))
        return rules

    def _deriving(
        self,
        kind: OneOf["normal", "choice", "disjunction"],
        head: AST,
        condition: Iterable[AST],
        body: Sequence[Literal],
    ) -> list[Rule]:
        if head.sign != Sign.NoSign or head.atom.ast_type != ASTType.SymbolicAtom:
            return []
        atom, ranges = self._named(head.atom.symbol)
        own = (*self._literals(condition), *ranges)
        return [Rule(self._statement, kind, atom, (*body, *own), condition=own)]

    def _rival(self, option: AST, rule: Rule) -> Literal:
        """Make the body literal for shifting a disjunction: no instance of `option` holds but the rule's own head."""
        if not option.condition and ".." not in str(option):
            return opposite(self._literals([option.literal])[0])
        for _ in range(2):  # Twice, since the head's own variables may have been renamed once.
            option = _Renaming(_names(option) - self._globals)(option)
        condition = self._literals([option.literal, *option.condition])
        term = next((str(each.atom) for each in condition if each.atom is not None), "0")
        differs = _names(term, rule.head)
        element = Element((term,), (*condition, Literal(f"{term} != {rule.head}", differs, (differs,))))
        text = f"not #count {{ {term} : {', '.join(each.text for each in element.condition)} }} > 0"
        variables = _names(rule.head) | (_names(option) & self._globals)
        return Literal(text, variables, (variables,), Sign.Negation, None, "#count", (element,), ((">", "0"),))

    def _named(self, node: AST, *, names_anonymous: bool = False) -> tuple[AST, list[Literal]]:
        """Return a node without intervals, and the literals that take their place."""
        naming, text = _Naming(self._numbers, names_anonymous=names_anonymous), str(node)
        return naming(node) if ".." in text or "_" in text else node, naming.ranges

    def _literals(self, nodes: Iterable[AST]) -> tuple[Literal, ...]:
        literals: list[Literal] = []
        for node in nodes:
            if node.ast_type == ASTType.ConditionalLiteral:
                literals.append(self._conditional(node))
            elif is_aggregate(node):
                literals.append(self._aggregate(node))
            else:
                named, ranges = self._named(node, names_anonymous=node.sign == Sign.NoSign)
                literals += [*ranges, _plain(named)]
        return tuple(literals)

    def _conditional(self, node: AST) -> Literal:
        *ranges, conclusion = self._literals([node.literal])
        element = Element((), (*self._literals(node.condition), *ranges), conclusion)
        variables = _names(node) & self._globals
        return Literal(str(node), variables, (variables,), function=":", elements=(element,))

    def _aggregate(self, node: AST) -> Literal:
        aggregate, variables = node.atom, _names(node) & self._globals
        sides = [(aggregate.left_guard, True), (aggregate.right_guard, False)]
        guards = [(_RELATIONS[guard.comparison], guard.term, is_left) for guard, is_left in sides if guard]
        inside = _names(*aggregate.elements) & self._globals
        needs = [variables]
        if node.sign == Sign.NoSign:
            needs += [inside | (variables - _matched(term)) for relation, term, _ in guards if relation == "="]
        turned = tuple((_TURNED[relation] if is_left else relation, str(term)) for relation, term, is_left in guards)
        function = _FUNCTIONS[aggregate.function] if aggregate.ast_type == ASTType.BodyAggregate else "#count"
        elements = tuple(map(self._element, aggregate.elements))
        return Literal(str(node), variables, tuple(needs), node.sign, None, function, elements, turned)

    def _element(self, node: AST) -> Element:
        if node.ast_type == ASTType.BodyAggregateElement:
            return Element(tuple(map(str, node.terms)), self._literals(node.condition))
        *ranges, counted = self._literals([node.literal])  # `{ a; b }` counts the literals themselves.
        terms = (str(int(counted.sign)), pattern(counted.atom, counted.variables)) if counted.atom else ()
        terms = terms or (str(next(self._numbers)), as_tuple(sorted(counted.variables)))
        return Element(terms, (*ranges, *self._literals(node.condition), counted))


def _plain(node: AST) -> Literal:
    """Read a literal that is an atom or a comparison."""
    variables = _names(node)
    if node.atom.ast_type == ASTType.SymbolicAtom:
        needs = _unmatched(node.atom.symbol) if node.sign == Sign.NoSign else variables
        return Literal(str(node), variables, (needs,), node.sign, node.atom.symbol)
    if sides := equated(node):
        ways = (_names(one) | _unmatched(other) for one, other in (sides, sides[::-1]))
        return Literal(str(node), variables, tuple(ways))
    return Literal(str(node), variables, (variables,), node.sign)
