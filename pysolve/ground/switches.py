"""Switch a program's constraints off, or turn each into an atom that says where it is broken.

A choice with bounds counts as a free choice and a constraint.
"""

import re
from collections.abc import Collection, Container, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from clingo import ast

from pysolve.declarations.reading import PLACEHOLDER, RuleName, rule_name
from pysolve.errors import InputError, excerpt, suggest
from pysolve.ground.program import GroundFile, Program
from pysolve.syntax.predicates import is_fact
from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import global_variables, is_aggregate, parse

BROKEN = "_pysolve_broken"
"""`BROKEN(I,V1,...)`: constraint I is broken for these values of its variables."""
VALUE = "_pysolve_value"
"""`VALUE(N,I,V1,...)`: for these values, the aggregate of constraint I has the value N."""


class Constraint(NamedTuple):
    """A constraint, and the variables that tell its instances apart."""

    statement: Statement
    name: RuleName | None
    variables: tuple[str, ...]
    is_bound: bool = False
    """Whether the constraint is the bounds of a choice."""


class Treatment(NamedTuple):
    """Which rules get switches. Constraints keep their numbers under any treatment with the same `definitions`."""

    definitions: Container[Statement] = ()
    """Plain rules that count as a choice and a constraint: `h :- b.` is `{ h } :- b.` with `:- b, not h.`"""
    only: Container[int] | None = None
    """The numbers of the constraints that stay, if not all do."""
    unswitched: Container[int] = ()
    """The numbers of the constraints that stay as they are written, without a switch."""


_PLAIN = Treatment()


def without(programs: Sequence[Sequence[Statement]], names: Collection[str]) -> list[tuple[Statement, ...]]:
    """Return the programs with the rules of these names switched off."""
    named = {each: rule.name for program in programs for each in program if (rule := rule_name(each))}
    for name in sorted(names):
        if name not in named.values():
            hint = suggest(name, set(named.values())) if named else "name one with `%@ rule NAME` above it"
            raise InputError(f"no rule is named '{excerpt(name)}'", hint=hint)

    def rest(statement: Statement) -> list[Statement]:
        parts = _parts(statement) if named.get(statement) in names else None
        return [statement] if parts is None else [_rewritten(statement, text) for text in parts[0]]

    return [tuple(kept for statement in program for kept in rest(statement)) for program in programs]


def relaxed(
    program: Program, treatment: Treatment = _PLAIN, *, values: bool = False
) -> tuple[Program, list[Constraint]]:
    """Return the program with `BROKEN` atoms in place of constraints, and those constraints by number."""
    if program.ground:
        ground, constraints = _relaxed_ground(program.ground)
        return program._replace(ground=ground), constraints
    statements, constraints = _relaxed_source(program.statements, treatment, values)
    return program._replace(encoding=statements, rules=()), constraints


def with_breaches_minimised(program: Program, treatment: Treatment) -> Program:
    """Return the program without its constraints, and with the number of broken instances as its objective."""
    loose, constraints = relaxed(program.without_objective(), treatment)
    keys = (",".join([str(number), *each.variables]) for number, each in enumerate(constraints))
    texts = [f":~ {BROKEN}({key}). [1,{key}]" for key in keys]
    return loose._replace(rules=tuple(Statement("", 1, text, text) for text in texts))


def _relaxed_ground(ground: GroundFile) -> tuple[GroundFile, list[Constraint]]:
    numbers = count()

    def with_head(constraint: re.Match[bytes]) -> bytes:
        number = next(numbers)
        atom, name = ground.atoms + 1 + number, f"{BROKEN}({number})"
        return f"\n1 0 1 {atom} {constraint[1].decode()}\n4 {len(name)} {name} 1 {atom}".encode()

    lines = ground.text.split("\n")
    quoted = (Statement(ground.file, line, lines[line - 1], "") for line in ground.constraint_lines)
    aspif = re.sub(rb"\n1 0 0 (.*)", with_head, ground.aspif)
    return ground._replace(aspif=aspif), [Constraint(statement, None, ()) for statement in quoted]


def _relaxed_source(
    statements: Iterable[Statement], treatment: Treatment, values: bool
) -> tuple[tuple[Statement, ...], list[Constraint]]:
    rewritten: list[Statement] = []
    constraints: list[Constraint] = []
    for statement in statements:
        parts = _parts(statement, is_definition=not statement.run_of and statement in treatment.definitions)
        if parts is None:
            rewritten.append(statement)
            continue
        texts, body = parts
        name = rule_name(statement)
        variables = _telling_variables(statement, name, body)
        number, is_bound = len(constraints), bool(texts) and statement not in treatment.definitions
        constraints.append(Constraint(statement, name, tuple(variables), is_bound))
        if treatment.only is not None and number not in treatment.only:
            rewritten += [_rewritten(statement, text) for text in texts]
            continue
        if number in treatment.unswitched:
            rewritten.append(statement)
            continue
        key = ",".join([str(number), *variables])
        texts += [f"{BROKEN}({key}) :- {_joined(body)}.", f"#show {BROKEN}({key}) : {BROKEN}({key})."]
        if values and name and "{#}" in name.breach and (measured := _measured(body)):
            texts += [f"{VALUE}(_Value,{key}) :- {measured}.", f"#show {VALUE}(_V,{key}) : {VALUE}(_V,{key})."]
        rewritten += [_rewritten(statement, text) for text in texts]
    return tuple(rewritten), constraints


def _telling_variables(statement: Statement, name: RuleName | None, body: Iterable[ast.AST]) -> list[str]:
    """List the variables that tell a constraint's instances apart: those that its words use, or else all."""
    variables = global_variables(body)
    if not name or not name.demand:
        return variables
    wanted = list(dict.fromkeys(PLACEHOLDER.findall(name.demand + name.breach + name.met)))
    if local := [variable for variable in wanted if variable not in variables]:
        raise statement.error(f"the rule's text uses {local[0]}, which is local to an aggregate")
    return wanted


def _parts(statement: Statement, *, is_definition: bool = False) -> tuple[list[str], list[ast.AST]] | None:
    """Split a constraining rule into what is left without its constraint, and the body that it forbids."""
    if (is_fact(statement) and not is_definition) or not statement.code.endswith("."):
        return None
    nodes = parse(statement.text)
    if not nodes or nodes[0].ast_type != ast.ASTType.Rule:
        return None
    rule = nodes[0]
    head, body = rule.head, list(rule.body)
    if head.ast_type == ast.ASTType.Literal:
        if head.atom.ast_type == ast.ASTType.BooleanConstant and head.sign == ast.Sign.NoSign:
            return None if head.atom.value else ([], body)
        if head.sign == ast.Sign.NoSign and head.atom.ast_type == ast.ASTType.SymbolicAtom:
            free = f"{{ {head} }} :- {_joined(body)}."
            return ([free], [*body, head.update(sign=ast.Sign.Negation)]) if is_definition else None
        sign = ast.Sign.DoubleNegation if head.sign == ast.Sign.Negation else ast.Sign.Negation
        return [], [*body, head.update(sign=sign)]
    if head.ast_type not in (ast.ASTType.Aggregate, ast.ASTType.HeadAggregate):
        return None
    if head.left_guard is None and head.right_guard is None:
        return None
    bounds = head
    if head.ast_type == ast.ASTType.HeadAggregate:
        elements = [
            ast.BodyAggregateElement(each.terms, [each.condition.literal, *each.condition.condition])
            for each in head.elements
        ]
        bounds = ast.BodyAggregate(head.location, head.left_guard, head.function, elements, head.right_guard)
    unbounded = rule.update(head=head.update(left_guard=None, right_guard=None))
    return [str(unbounded)], [*body, ast.Literal(head.location, ast.Sign.Negation, bounds)]


def _measured(body: list[ast.AST]) -> str | None:
    """Rewrite the body so that its last aggregate is assigned to `_Value` in place of being tested."""
    aggregates = [literal for literal in body if is_aggregate(literal)]
    if not aggregates:
        return None
    bare = aggregates[-1].atom.update(left_guard=None, right_guard=None)
    return _joined([*(literal for literal in body if literal is not aggregates[-1]), f"_Value = {bare}"])


def _joined(literals: Sequence[object]) -> str:
    return "; ".join(map(str, literals)) or "#true"


def _rewritten(statement: Statement, text: str) -> Statement:
    return Statement(statement.file, statement.line, text, text)
