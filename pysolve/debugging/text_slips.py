"""The slips that a program's text shows without grounding: undefined predicates, missing constants and singletons."""

import re
from collections import Counter
from collections.abc import Iterator

from clingo import SymbolType
from clingo.ast import AST, AggregateFunction, ASTType, ComparisonOperator

from pysolve.debugging.source import SourceIndex
from pysolve.errors import InputError, is_slip
from pysolve.syntax.evaluate import constants_of
from pysolve.syntax.predicates import is_fact, name_of, read, uses
from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import children, parse

_VARIABLE = r"(?<![\w'])[A-Z][\w']*"
_UNCHECKED = r"&|^#(project|heuristic)"
"""Theory atoms have a syntax of their own, and the atom of these directives is a pattern."""
_UNORDERED = (ComparisonOperator.Equal, ComparisonOperator.NotEqual)
_EXTREMES = (AggregateFunction.Min, AggregateFunction.Max)
_HABIT = 2
"""An author who names an unused variable in so many rules, and more often than writing `_`, does so on purpose."""


def missing_inputs(source: SourceIndex) -> set[str]:
    """Return the predicates that an instance would give, if this is an encoding without one."""
    program = source.program
    if declared := program.declarations.inputs:
        return set() if program.facts or program.encoding else {each.signature for each in declared.values()}
    has_data = any(is_fact(each) and "(" in each.code for each in program.everything)
    if has_data or not any(uses(each).chooses for each in program.everything):
        return set()
    return {each for each in _undefined(source) if not source.likely_meant(each)}


def _undefined(source: SourceIndex) -> set[str]:
    program = source.program
    known = source.defined | {each.signature for each in program.declarations.inputs.values()}
    known |= read(each for each in program.everything if each.code.startswith("#defined"))
    known |= {"query/1"} if program.incremental_parts is not None else set()
    return {each for each in read(program.everything) - known if not each.startswith("&")}


def undefined(source: SourceIndex, inputs: set[str]) -> Iterator[InputError]:
    """Report each predicate that nothing defines, where it is first read."""
    left = _undefined(source) - inputs
    for statement in source.program.everything:
        for predicate in sorted(left.intersection(uses(statement).read)):
            left.remove(predicate)
            meant = source.likely_meant(predicate)
            hint = f"did you mean {meant}?" if meant else f"if it may have no facts, write #defined {predicate}."
            yield statement.error(f"nothing defines {predicate}", hint, _offset(statement, name_of(predicate)))


def constants(source: SourceIndex) -> Iterator[InputError]:
    """Report each name without a value that stands where a number must, at its first such place."""
    statements = source.program.everything
    known = {*constants_of(statements), *dict(source.program.constants)}
    known |= {word for each in statements if each.code.startswith("#program") for word in re.findall(r"\w+", each.code)}
    for statement in statements:
        if is_fact(statement) and not re.search(r"\.\.|[-+*/\\]", statement.code):
            continue
        for name in (name for node in parse(statement.text) for name in _numeric_names(node, source)):
            if name not in known:
                known.add(name)
                hint = f"give -c {name}=N, or write #const {name} = N."
                yield statement.error(
                    f"{name} stands where a number must, and has no value", hint, _offset(statement, name)
                )


def _numeric_names(node: AST, source: SourceIndex) -> Iterator[str]:
    """Yield the names below a node that are operands, bounds or weights."""
    kind, numbers = node.ast_type, []
    if kind in (ASTType.BinaryOperation, ASTType.Interval):
        numbers = [node.left, node.right]
    elif kind == ASTType.Minimize:
        numbers = [node.weight, node.priority]
    elif kind == ASTType.Aggregate or (
        kind in (ASTType.BodyAggregate, ASTType.HeadAggregate) and node.function not in _EXTREMES
    ):
        numbers = [guard.term for guard in (node.left_guard, node.right_guard) if guard]
    elif kind == ASTType.Comparison and any(guard.comparison not in _UNORDERED for guard in node.guards):
        compared = [node.term, *(guard.term for guard in node.guards)]
        numbers = [each for each in compared if not _is_a_value(str(each), source)]  # Names can be compared too.
    for term in numbers:
        if term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Function and term.symbol.name:
            yield term.symbol.name
    for child in children(node):
        yield from _numeric_names(child, source)


def _is_a_value(name: str, source: SourceIndex) -> bool:
    """Whether some fact has this name as an argument."""
    argument = re.compile(rf"[(,;]\s*{re.escape(name)}\s*[,;)]")
    return name[0].islower() and any(is_fact(each) and argument.search(each.code) for each in source.program.everything)


def singletons(source: SourceIndex) -> Iterator[InputError]:
    """Report each variable that occurs once in its rule. Where that is a file's habit, report only likely slips."""
    rules = [each for each in source.program.everything if not is_fact(each) and not re.search(_UNCHECKED, each.code)]
    lone = {rule: _lone_variables(rule) for rule in rules}
    naming = Counter(rule.file for rule in rules if lone[rule])
    anonymous = Counter(rule.file for rule in rules if re.search(r"(?<![\w'])_(?![\w'])", rule.code))
    for rule in rules:
        is_habit = naming[rule.file] >= max(_HABIT, anonymous[rule.file])
        for name in lone[rule]:
            meant = _meant(name, rule)
            if meant or not is_habit or _stands_apart(name, rule, lone[rule]):
                hint = f"did you mean {meant}?" if meant else "write _ if any value will do"
                yield rule.error(f"{name} occurs only once", hint, _offset(rule, name))


def _lone_variables(rule: Statement) -> list[str]:
    """List the variables that occur once, apart from those in an atom that is counted, as in `1 { in(X,Y) }`."""
    counted = {name for braces in re.findall(r"\{([^{}:]*)\}", rule.code) for name in re.findall(_VARIABLE, braces)}
    times = Counter(re.findall(_VARIABLE, rule.code))
    return [name for name, count in times.items() if count == 1 and name not in counted]


def _stands_apart(name: str, rule: Statement, lone: list[str]) -> bool:
    """Whether a variable's atom shares no variable with the rest of a rule that has some, as `q(Z)` in `p(X), q(Z)`."""
    atom = re.search(rf"\([^()]*(?<![\w']){name}(?![\w'])[^()]*\)", rule.code)
    shared = set(re.findall(_VARIABLE, rule.code)).difference(lone)
    return bool(atom and shared) and shared.isdisjoint(re.findall(_VARIABLE, atom[0] if atom else ""))


def _meant(name: str, rule: Statement) -> str | None:
    """Find another variable of the rule that this one may be a misspelling of. `X1` and `X2` are meant to differ."""
    letters = name.rstrip("0123456789'")
    for other in dict.fromkeys(re.findall(_VARIABLE, rule.code)):
        is_long = min(len(letters), len(other)) >= 4 and letters != other.rstrip("0123456789'")
        if other != name and (other.lower() == name.lower() or (is_long and is_slip(name, other))):
            return str(other)
    return None


def _offset(statement: Statement, word: str) -> int:
    found = re.search(rf"(?<![\w']){re.escape(word)}(?![\w'])", statement.code)
    return found.start() if found else 0
