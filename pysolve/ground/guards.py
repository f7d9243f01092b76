"""Write guards: rules that have a ground instance only where an operation or a `#sum` of another rule wraps.

The guard of `f(M,G) :- n(M), f(M-1,F), G = F*M.` has that body, and tests whether F*M fits. It leaves out each literal
that a wrapped value could make false, such as `G > 0`. Positive atoms and equations stay: sums and products are right
modulo 2^32, so these hold after a wrap if they hold without it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import clingo
from clingo.ast import AST, AggregateFunction, ASTType, ComparisonOperator, Transformer

from pysolve.ground.intervals import ANY, Intervals, Operation, Surroundings, sign_of
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.tree import children, equated, global_variables, is_aggregate, positive_atom, variables_in

SUM = "#sum"
OPERANDS = ("_A", "_B")

_LEAST = ANY[0]
_OVERFLOWS = {
    "+": ["(_A ^ (_A+_B)) & (_B ^ (_A+_B)) < 0"],
    "-": ["(_A ^ _B) & (_A ^ (_A-_B)) < 0"],
    "*": ["|_A*_B / |_B|| != |_A|", f"_A*_B = {_LEAST}; _A ^ _B >= 0"],
    "**": [
        "_A / 2 != 0; _B > 31",
        "_B > 1; _K = 2.._B & 31; |_A**_K / |_A|| != |_A**(_K-1)|",
        f"_A > 0; _A**_B = {_LEAST}",
    ],
    "minus": [f"_A ^ {_LEAST} = 0"],
    "absolute": [f"_A ^ {_LEAST} = 0"],
}
"""For each operation, the tests in 32 bits of which one holds if it wraps. None divides by -1, which could crash."""
_FROM_BELOW = (ComparisonOperator.LessThan, ComparisonOperator.LessEqual)
_COUNTLESS = 2**32
_MODULAR = ("+", "-", "*", "minus", "~")
_ELEMENTS = (
    ASTType.ConditionalLiteral,
    ASTType.BodyAggregateElement,
    ASTType.HeadAggregateElement,
    ASTType.TheoryAtomElement,
)


class Guard(NamedTuple):
    """The body of a guard. It binds `OPERANDS` to those of the operation with this sign, and to 0 for a `SUM`."""

    sign: str
    body: str


class _Scope(NamedTuple):
    """A rule without its elements, or one element, with the literals that hold there."""

    node: AST
    literals: list[AST]


class _Doubt(NamedTuple):
    """An operation or a sum that may wrap."""

    text: str
    sign: str
    literals: list[AST]
    tests: list[str]


def guards_for(rule: AST, surroundings: Surroundings) -> Iterator[Guard]:
    """Yield guards for each operation or sum of the rule that intervals cannot clear. The rule must have no pools."""
    rule = _LocalsApart(global_variables(rule.body)).visit(rule)
    doubts = [*_doubtful_sums(rule, surroundings), *_doubtful_operations(rule, surroundings)]
    for number, doubt in enumerate(doubts):
        # What comes earlier may be trusted here, since it has a guard of its own.
        trusted = _trusted(doubt.literals, [later.text for later in doubts[number:]])
        others = [text for text in map(str, doubt.literals) if doubt.sign != SUM or doubt.text not in text]
        for test in doubt.tests:
            body = _safe_body(trusted, test, doubt.literals) or _safe_body(others, test, doubt.literals)
            yield Guard(doubt.sign, body or "#false")


class _LocalsApart(Transformer):
    """A transformer that gives each element's local variables names of their own, so that a guard can free them."""

    def __init__(self, global_names: Sequence[str]) -> None:
        self._global_names, self._numbers, self._suffix = {"_", *global_names}, count(), ""

    def _dispatch_element(self, node: AST) -> AST:
        is_outermost = not self._suffix
        self._suffix = self._suffix or f"'{next(self._numbers)}"
        node = node.update(**self.visit_children(node))
        self._suffix = "" if is_outermost else self._suffix
        return node

    visit_ConditionalLiteral = visit_BodyAggregateElement = _dispatch_element
    visit_HeadAggregateElement = visit_TheoryAtomElement = _dispatch_element

    def visit_Variable(self, node: AST) -> AST:
        return node if node.name in self._global_names else node.update(name=node.name + self._suffix)


def _outermost(node: AST, kinds: Sequence[ASTType]) -> Iterator[AST]:
    """Yield the topmost nodes of these kinds below a node. Elements of other kinds are not entered."""
    for child in children(node):
        if child.ast_type in kinds:
            yield child
        elif child.ast_type not in _ELEMENTS or node.ast_type == ASTType.HeadAggregateElement:
            yield from _outermost(child, kinds)


def _body_of(rule: AST) -> list[AST]:
    return [each for each in rule.body if each.ast_type != ASTType.Literal or each.atom.ast_type != ASTType.TheoryAtom]


def _condition_of(element: AST) -> list[AST]:
    is_nested = element.ast_type == ASTType.HeadAggregateElement
    return list(element.condition.condition if is_nested else element.condition)


def _scopes(rule: AST) -> Iterator[_Scope]:
    body = _body_of(rule)
    yield _Scope(rule, body)
    for part in children(rule):
        others = [literal for literal in body if literal != part]
        is_counting = part.ast_type == ASTType.Literal and part.atom.ast_type == ASTType.Aggregate
        for element in [part] if part.ast_type in _ELEMENTS else _outermost(part, _ELEMENTS):
            yield _Scope(element, [*others, *_condition_of(element), *([element.literal] if is_counting else [])])


def _operations_in(node: AST) -> Iterator[AST]:
    """Yield each arithmetic term below a node, outer ones first, apart from those in its elements."""
    for term in _outermost(node, (ASTType.BinaryOperation, ASTType.UnaryOperation, ASTType.Interval)):
        yield term
        for function in _outermost(term, [ASTType.Function]):
            yield from _operations_in(function)


def _doubtful_operations(rule: AST, surroundings: Surroundings) -> list[_Doubt]:
    found: list[tuple[Operation, list[AST]]] = []
    for node, literals in _scopes(rule):
        intervals = Intervals(literals, surroundings)
        for term in _operations_in(node):
            intervals.range_of(term)
        found += [(operation, literals) for text, operation in intervals.doubtful.items() if text in str(node)]
    doubts = []
    for operation, literals in sorted(found, key=lambda pair: pair[0].magnitude):
        left, right, *_ = *operation.operands, "0"
        tests = [f"_A = {left}; _B = {right}; {test}" for test in _OVERFLOWS[operation.sign]]
        doubts.append(_Doubt(operation.text, operation.sign, literals, tests))
    return doubts


def _doubtful_sums(rule: AST, surroundings: Surroundings) -> Iterator[_Doubt]:
    body, global_names = _body_of(rule), set(global_variables(rule.body))
    for aggregate in _outermost(rule, (ASTType.BodyAggregate, ASTType.HeadAggregate)):
        if aggregate.function not in (AggregateFunction.Sum, AggregateFunction.SumPlus):
            continue
        total = 0
        for element in [each for each in aggregate.elements if each.terms]:
            intervals = Intervals([*body, *_condition_of(element)], surroundings)
            tuples = intervals.most_tuples(element.terms, global_names)
            total += max(map(abs, intervals.range_of(element.terms[0]))) * (_COUNTLESS if tuples is None else tuples)
        if total > MAX_INT:
            tests = _too_large(aggregate) if _is_of_facts(aggregate, surroundings) else [_too_heavy(aggregate)]
            yield _Doubt(str(aggregate), SUM, body, [f"_A = 0; _B = 0; {test}" for test in tests])


def _is_of_facts(aggregate: AST, surroundings: Surroundings) -> bool:
    """Whether a sum in a body reads only facts. gringo then adds it up itself, in 64 bits."""
    if aggregate.ast_type != ASTType.BodyAggregate or aggregate.function != AggregateFunction.Sum:
        return False
    for literal in (literal for element in aggregate.elements for literal in element.condition):
        if literal.atom.ast_type == ASTType.SymbolicAtom:
            atom = positive_atom(literal)
            extent = atom and surroundings.extents.of(atom[0].name, len(atom[0].arguments), atom[1])
            if not (extent and extent.are_facts):
                return False
    return True


def _too_large(aggregate: AST) -> list[str]:
    """Write the tests of whether a sum of facts lies above or below the 32-bit numbers."""
    elements = "; ".join(map(str, aggregate.elements))
    return [f"#sum {{ -1,_one; {elements} }} >= {MAX_INT}", f"#sum {{ 1,_one; {elements} }} <= {_LEAST}"]


def _too_heavy(aggregate: AST) -> str:
    """Write a test of whether gringo would write wrong rules for a sum. gringo adds up the possible weights for it.

    It adds the negative weights to each bound, and takes a sum past 32 bits for one that breaks no upper bound.
    """
    positive, negative = [], []
    for element in [each for each in aggregate.elements if each.terms]:
        terms = ",".join(["_W", *map(str, list(element.terms)[1:])])
        condition = ", ".join([*map(str, _condition_of(element)), f"_W = {element.terms[0]}"])
        positive.append(f"_W,{terms} : {condition}, _W > 0")
        if aggregate.function == AggregateFunction.Sum:
            negative += [f"~_W,{terms} : {condition}, _W < 0", f"1,one({terms}) : {condition}, _W+0 < 0"]
    test = f"#sum {{ {'; '.join(['-1', *positive, *negative])} }} >= {MAX_INT}"
    left = aggregate.left_guard  # The parser moves a single bound to the left.
    if aggregate.right_guard or not left or left.comparison not in _FROM_BELOW:
        return test
    return f"{test}; #sum {{ {'; '.join([f'|{left.term}|', *negative])} }} >= {MAX_INT}"


def _trusted(literals: Sequence[AST], doubtful: Sequence[str]) -> list[str]:
    """Write the literals, leaving out or weakening those that a wrap in the doubtful terms could make false."""
    tainted = _tainted(literals, doubtful)

    def is_in_doubt(node: AST) -> bool:
        text = str(node)
        return any(term in text for term in doubtful) or not tainted.isdisjoint(variables_in(text))

    texts, fresh = [], (f"_Any{number}" for number in count())
    for literal in literals:
        exposed = [str(term) for term in _not_modular(literal) if is_in_doubt(term)]
        if positive_atom(literal):
            texts.append(str(literal))
            for term in exposed:
                texts[-1] = texts[-1].replace(term, next(fresh))
        elif not is_in_doubt(literal):
            texts.append(str(literal))
        elif not exposed and (sides := equated(literal)):
            # gringo derives bounds from a linear equation, as if nothing wrapped. `^0` hides that it is one,
            # unless gringo must solve it for a variable.
            is_solved = not all(map(is_in_doubt, sides)) and not tainted.isdisjoint(variables_in(str(literal)))
            texts.append(" = ".join(f"{side}^0" if sign_of(side) and not is_solved else str(side) for side in sides))
    return texts


def _not_modular(node: AST) -> Iterator[AST]:
    """Yield the outermost operations that are not right modulo 2^32."""
    for child in children(node):
        if sign_of(child) in (None, *_MODULAR):
            yield from _not_modular(child)
        else:
            yield child


def _tainted(literals: Sequence[AST], doubtful: Sequence[str]) -> set[str]:
    """Find the variables whose values may come from a doubtful term.

    An equation may hand that on, and gringo may solve the term itself for a variable, as in `p(X-9)`.
    """

    def is_in_doubt(text: str) -> bool:
        return any(term in text for term in doubtful)

    def outside_doubt(text: str) -> set[str]:
        for term in sorted(doubtful, key=len, reverse=True):
            text = text.replace(term, "0")
        return set(variables_in(text))

    sound = {name for literal in literals if positive_atom(literal) for name in outside_doubt(str(literal))}
    for aggregate in [literal.atom for literal in literals if is_aggregate(literal)]:
        sound.update(*(variables_in(str(each.term)) for each in (aggregate.left_guard, aggregate.right_guard) if each))
    pairs = [(str(pair[0]), str(pair[1])) for literal in literals if (pair := equated(literal))]
    matched = [str(literal) for literal in literals if positive_atom(literal)]
    for _ in pairs:
        for source, target in [*pairs, *((other, one) for one, other in pairs)]:
            if not is_in_doubt(source) and sound.issuperset(variables_in(source)):
                sound |= outside_doubt(target)
                matched.append(target)
    solved_for = {name for text in matched for name in variables_in(text)}
    assigned = {name for pair in pairs for side in pair for name in outside_doubt(side)}
    return (solved_for | assigned) - sound


def _safe_body(texts: Sequence[str], test: str, originals: Sequence[AST]) -> str | None:
    """Join the test and the literals whose variables are still bound. None if the test's own are not."""
    variables = set(global_variables(originals)) - {"_"}
    while True:
        body = "; ".join([*texts, test])
        unsafe = _unsafe_in(f"a({','.join(variables.intersection(variables_in(body))) or 0}) :- {body}.")
        if not unsafe:
            return body
        kept = [text for text in texts if unsafe.isdisjoint(variables_in(text))]
        if len(kept) == len(texts):
            return None
        texts = kept


def _unsafe_in(rule: str) -> set[str]:
    messages: list[str] = []
    control = clingo.Control(["--warn=none"], lambda _, text: messages.append(text))
    try:
        control.add(rule)
        control.ground([])
    except RuntimeError:
        if not (unsafe := set(re.findall("note: '(.+)' is unsafe", "".join(messages)))):
            raise
        return unsafe
    return set()
