"""Tell an instance's input facts from its own rules, and validate them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pysolve.declarations.schema import Inputs, StatedFact, refuse_too_many, validate
from pysolve.errors import InputError, excerpt, suggest
from pysolve.ground.program import Program
from pysolve.inputs.identify import NAMING
from pysolve.syntax.atoms import Facts, atom, split
from pysolve.syntax.evaluate import Constants, read_fact
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.predicates import defined, is_fact, mentioned, name_of, read, uses
from pysolve.syntax.statements import Statement, numeric_facts, one_by_one
from pysolve.syntax.wrapping import refuse_wrapping

_NAME = re.compile(r"[a-z][\w']*")
_NO_NUMBER = r'[(,] ?[a-z"]'
_HEAD_WITHOUT_ATOM = r"[{<>=]|^not\b"


class OwnRules(NamedTuple):
    """What an instance's own rules do, beyond giving input facts."""

    add_to_the_problem: bool = False
    """Whether the rules do anything besides giving input facts."""
    change_solutions: bool = False
    """Whether the rules may give solutions that the puzzle does not have. Constraints alone cannot."""


class _Derived(NamedTuple):
    facts: list[StatedFact]
    settle_inputs: bool
    """Whether no input depends on a choice or on the encoding."""
    give_only_facts: bool


def inputs_of(program: Program, board: Facts, constants: Constants, file: str) -> tuple[Program, OwnRules]:
    """Move the program's declared inputs from `rules` to `facts`, add a board's, and validate them all."""
    try:
        return _inputs_of(program, board, constants, file)
    except InputError:
        if not any(statement.run_of for statement in program.rules):
            raise
    # The message must name the line of the one fact at fault, and not the first line of its run.
    return _inputs_of(program._replace(rules=tuple(one_by_one(program.rules))), board, constants, file)


def _inputs_of(program: Program, board: Facts, constants: Constants, file: str) -> tuple[Program, OwnRules]:
    inputs = program.declarations.inputs
    stated, rules = _input_facts_and_rules(program, constants)
    place = Statement(file, 1, "", "")
    stated += [(place, name, args) for name, rows in board.items() if name in inputs for args in rows]
    if not program.encoding and not stated and any(declared.required for declared in inputs.values()):
        raise InputError("this is an encoding", file, 1, "give an instance along with it")
    program = program._replace(rules=tuple(rules))
    own_rules, settled = OwnRules(), True
    if rules:
        derived, own_rules = _own_rules(program, stated, constants)
        stated, settled = stated + derived.facts, derived.settle_inputs
    missing = [its for its in inputs.values() if its.required and all(name != its.name for _, name, _ in stated)]
    if missing and {its.signature for its in missing} <= defined(program.encoding):
        settled = False  # The encoding gives them itself.
    undeclared = {name: rows for name, rows in board.items() if rows and name not in inputs}
    facts = validate(stated, inputs, program.declarations.sizes, file, whole=settled)
    return program._replace(facts={**facts, **undeclared}), own_rules


def _input_facts_and_rules(program: Program, constants: Constants) -> tuple[list[StatedFact], list[Statement]]:
    """Separate the input facts, evaluated exactly, from the other statements. An unread `puzzle/1` is dropped."""
    inputs = program.declarations.inputs
    is_used = _reader_test(program)
    facts: list[StatedFact] = []
    others = []
    for statement in _with_numeric_runs_of(inputs, program.rules):
        if statement.run_of:
            facts += [(statement, name, args) for name, args in numeric_facts(statement)]
            continue
        start = _NAME.match(statement.code)
        fact = read_fact(statement, constants) if start and (start[0] in inputs or start[0] == "puzzle") else None
        if fact is None:
            others.append(statement)
            continue
        name, rows = fact
        if len(rows) == 1 and name in inputs and len(rows[0]) == len(inputs[name].kinds):  # By far the commonest.
            facts.append((statement, name, rows[0]))
            continue
        signatures = {f"{name}/{len(args)}" for args in rows}
        # A fact of another arity is the encoding's business if it reads that. If not, validation refuses it.
        if name in inputs and (inputs[name].signature in signatures or not any(map(is_used, signatures))):
            facts += [(statement, name, args) for args in rows]
            refuse_too_many(facts)  # One statement can stand for millions.
        elif signatures != {NAMING} or is_used(NAMING):
            others.append(statement)
    return facts, others


def _with_numeric_runs_of(inputs: Inputs, statements: Sequence[Statement]) -> Iterator[Statement]:
    """Yield the statements. A run stays whole if its facts are all inputs, with only numbers, and is cut otherwise."""
    signatures = _signatures(inputs)
    for statement in statements:
        if statement.run_of and (not signatures.issuperset(statement.run_of) or re.search(_NO_NUMBER, statement.code)):
            yield from one_by_one([statement])
        else:
            yield statement


def _reader_test(program: Program) -> Callable[[str], bool]:
    """Make a cached test of whether some rule reads a predicate. It parses only the rules that contain the name."""

    @cache
    def is_used(signature: str) -> bool:
        name = name_of(signature)
        return signature in read(statement for statement in program.everything if name in statement.code)

    return is_used


def _own_rules(program: Program, stated: Sequence[StatedFact], constants: Constants) -> tuple[_Derived, OwnRules]:
    inputs, rules = program.declarations.inputs, program.rules
    signatures = _signatures(inputs)
    encoding = program.whole_encoding
    for rule in rules:
        refuse_wrapping(rule, constants)
    if program.encoding:
        _refuse_slips(rules, mentioned(encoding), inputs)
        internal = (mentioned(encoding) - signatures) | defined(encoding)
    else:  # The rules are the encoding, and only those that give inputs are to be grounded now.
        internal = defined(rules) - signatures
    derived = _facts_from_rules(program, stated, internal, constants)
    shows_more = any(rule.code.startswith("#show") for rule in rules)
    changes = not derived.settle_inputs or bool(defined(rules) & internal) or shows_more
    return derived, OwnRules(not derived.give_only_facts, changes)


def _refuse_slips(rules: Sequence[Statement], of_encoding: set[str], inputs: Inputs) -> None:
    """Refuse a fact or a misspelt input that no rule reads, and a condition that no rule can make true."""
    known = of_encoding | _signatures(inputs) | {NAMING}
    read_here = read(rules)
    possible = known | defined(rules) | read(rule for rule in rules if rule.code.startswith("#defined"))
    for rule in rules:
        unread = defined([rule]) - known - read_here
        if is_fact(rule):
            slips, choices = unread, _signatures(inputs) | {NAMING}
        else:
            impossible = {signature for signature in read([rule]) - possible if not signature.endswith("/0")}
            slips, choices = impossible | {each for each in unread if _resembles_input(each, inputs)}, known
        for signature in sorted(slips):
            if namesakes := sorted(other for other in known if name_of(other) == name_of(signature)):
                raise rule.error(f"{excerpt(signature)} has the wrong arity", f"did you mean {namesakes[0]}?")
            raise rule.error(f"unknown predicate {excerpt(signature)}", suggest(signature, choices))


def _resembles_input(signature: str, inputs: Inputs) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(name_of(signature), inputs, 1, 0.7))


def _facts_from_rules(
    program: Program, stated: Sequence[StatedFact], internal: set[str], constants: Constants
) -> _Derived:
    """Ground the rules, such as `barrier(I,I) :- I = 2..5.`, that touch none of the encoding's own predicates."""
    inputs, rules = program.declarations.inputs, program.rules
    signatures = _signatures(inputs)
    huge = {name for _, name, args in stated if any(isinstance(term, int) and abs(term) > MAX_INT for term in args)}
    too_large = {inputs[name].signature for name in huge} & mentioned(rules)
    independent, dependent = _independent(rules, internal | too_large)
    settle_inputs = not dependent & signatures
    only_facts = len(independent) + sum(rule.code.startswith("#const") for rule in rules) == len(rules)
    if not independent:
        return _Derived([], settle_inputs, only_facts)
    from pysolve.ground.grounder import Grounder

    facts = [atom(name, args) for _, name, args in stated if name not in huge]
    control = Grounder(independent, facts, constants.items(), functions=program.functions).ground()
    origin = {signature: rule for rule in reversed(independent) for signature in defined([rule])}
    found: list[StatedFact] = []
    for ground in control.symbolic_atoms:
        name, args = split(str(ground.symbol))
        signature = f"{name}/{len(args)}"
        if not ground.is_fact or name.startswith("-"):
            only_facts = False
            settle_inputs = settle_inputs and signature not in signatures
        elif signature in signatures and signature in origin:
            found.append((origin[signature], name, args))
    # A bounded choice over nothing has no atom, and can still rule out every solution.
    if any(re.search(_HEAD_WITHOUT_ATOM, rule.code.partition(":-")[0]) for rule in independent):
        only_facts = False
    return _Derived(found, settle_inputs, only_facts)


def _independent(rules: Sequence[Statement], foreign: set[str]) -> tuple[list[Statement], set[str]]:
    """Return the rules with heads that do not depend on a `foreign` predicate, and all the predicates that do."""
    dependent = set(foreign)
    independent = [rule for rule in rules if uses(rule).defined]
    while touching := {rule for rule in independent if mentioned([rule]) & dependent}:
        dependent |= defined(touching)
        independent = [rule for rule in independent if rule not in touching]
    return independent, dependent


def _signatures(inputs: Inputs) -> set[str]:
    return {declared.signature for declared in inputs.values()}
