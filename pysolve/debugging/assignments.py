"""Find `N = #sum {...}` over choices, which is grounded for every value of N, and write the rule that avoids that."""

from collections.abc import Iterator, Mapping
from itertools import chain

from clingo.ast import ASTType, Sign

from pysolve.debugging.rules import Literal, Rule, atoms_in, signature_of
from pysolve.debugging.source import SourceIndex
from pysolve.debugging.world import texts, with_values
from pysolve.errors import InputError
from pysolve.syntax.predicates import uses
from pysolve.syntax.tree import variables_in

_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


def assignments(source: SourceIndex) -> Iterator[InputError]:
    """Report each sum over choices that is assigned, and each such count that could be compared in place."""
    for statement in source.program.everything:
        for rule in source.rules_in(statement)[:1] if "{" in statement.code and "=" in statement.code else ():
            for aggregate in rule.body:
                variable = _assigned(aggregate, rule)
                if variable is None or _is_settled(aggregate, source):
                    continue
                better = _rewritten(source, rule, aggregate, variable)
                if better or aggregate.function != "#count":
                    message = f"this {aggregate.function} over choices is grounded for every value of {variable}"
                    general = (
                        f"where {variable} is read, compare the {aggregate.function} itself, or minimise its elements"
                    )
                    yield statement.error(message, better or general)


def _assigned(aggregate: Literal, rule: Rule) -> str | None:
    """Return the variable that only this aggregate binds, if there is one."""
    if aggregate.function not in ("#sum", "#sum+", "#count") or aggregate.sign != Sign.NoSign:
        return None
    bound = {
        name
        for each in rule.body
        if each.is_positive_atom or (".." in each.text and not each.function)
        for name in each.variables
    }
    names = (term for relation, term in aggregate.guards if relation == "=" and variables_in(term) == [term])
    return next((name for name in names if name not in bound), None) if len(aggregate.guards) == 1 else None


def _is_settled(aggregate: Literal, source: SourceIndex) -> bool:
    return all(source.is_settled(signature_of(each.atom)) for each in atoms_in([aggregate]) if each.atom is not None)


def _rewritten(source: SourceIndex, rule: Rule, aggregate: Literal, variable: str) -> str | None:
    """Say what to write, if the value is only compared or minimised: in this rule, or in those that read its head."""
    if own := _in_place(rule, aggregate, aggregate, variable, []):
        return f"write {own}"
    if rule.kind != "normal" or rule.head is None or rule.head.ast_type != ASTType.Function:
        return None
    predicate, parameters = signature_of(rule.head), [str(each) for each in rule.head.arguments]
    rest = [each for each in rule.body if each is not aggregate]
    is_plain = len(set(parameters)) == len(parameters) and all(variables_in(each) == [each] for each in parameters)
    if not is_plain or variable not in parameters or any(variable in each.variables for each in rest):
        return None
    readers = [each for each in source.program.everything if predicate in uses(each).read and each.code[0:5] != "#show"]
    if len(source.rules_for(predicate)) > 1 or not readers:
        return None
    rules = [_inlined(source.rules_in(each), rule, aggregate, variable) for each in readers]
    lines = " and ".join(f"line {each.line}" for each in readers)
    return None if None in rules else f"drop this rule, and in place of {lines} write {' '.join(map(str, rules))}"


def _inlined(readers: list[Rule], rule: Rule, aggregate: Literal, variable: str) -> str | None:
    """Rewrite a statement that reads the rule's head, with the rule's body in the place of that atom."""
    assert rule.head is not None
    atoms = [each for reader in readers for each in atoms_in(reader.body) if each.atom is not None]
    atoms = [each for each in atoms if each.atom is not None and signature_of(each.atom) == signature_of(rule.head)]
    if len(readers) != 1 or len(atoms) != 1 or atoms[0] not in readers[0].body or not atoms[0].is_positive_atom:
        return None
    assert atoms[0].atom is not None
    taken = variables_in(readers[0].statement.text)
    renamed: dict[str, object] = {name: f"{name}'" for name in variables_in(rule.statement.text) if name in taken}
    renamed |= dict(zip(map(str, rule.head.arguments), atoms[0].atom.arguments, strict=True))
    rest = [with_values(each.text, renamed) for each in rule.body if each is not aggregate]
    return _in_place(readers[0], atoms[0], aggregate, str(renamed[variable]), rest, renamed)


def _in_place(
    rule: Rule, giver: Literal, aggregate: Literal, value: str, more: list[str], renamed: Mapping[str, object] = {}
) -> str | None:
    """Rewrite a rule in which `giver` binds `value`, so that the aggregate is compared or minimised directly."""
    inner = with_values(aggregate.text[aggregate.text.index("{") : aggregate.text.rindex("}") + 1], renamed)
    tests = [each for each in rule.body if each is not giver and value in each.variables]
    others = [
        with_values(each, {}) for each in texts(each for each in rule.body if each is not giver and each not in tests)
    ]
    head = rule.statement.text[: max(rule.statement.code.find(":-"), 0)].strip()
    if rule.kind == "cost" and not tests and rule.terms[0] == value and aggregate.function == "#sum":
        return _as_objective(rule, aggregate, [*others, *more], renamed)
    sides = tests[0].text.split(" ") if len(tests) == 1 and tests[0].atom is None else []
    if rule.kind == "cost" or len(sides) != 3 or sides[1] not in _TURNED or value in variables_in(head):
        return None
    left, relation, right = sides if sides[0] == value else (sides[2], _TURNED[sides[1]], sides[0])
    if left != value or value in variables_in(right):
        return None
    body = dict.fromkeys([*others, *more, f"{aggregate.function} {inner} {relation} {right}"])
    return f"{head} :- {'; '.join(body)}.".strip()


def _as_objective(rule: Rule, aggregate: Literal, body: list[str], renamed: Mapping[str, object]) -> str:
    _, priority, *terms = rule.terms
    elements = []
    for element in aggregate.elements:
        weight, *own = (with_values(each, renamed) for each in element.terms)
        condition = chain((with_values(each, renamed) for each in texts(element.condition)), body)
        elements.append(f"{','.join([f'{weight}@{priority}', *own, *terms])} : {', '.join(condition)}")
    return f"#minimize {{ {'; '.join(elements)} }}."
