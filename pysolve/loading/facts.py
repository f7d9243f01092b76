"""Tell an instance's input facts from its own rules."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.errors import excerpt, suggest
from pysolve.program.atoms import split
from pysolve.program.evaluate import Constants, read_fact
from pysolve.program.inputs import Inputs, Stated
from pysolve.program.limits import MAX_FACTS
from pysolve.program.predicates import defined, is_fact, mentioned
from pysolve.program.statements import Statement


class Derived(NamedTuple):
    """What an instance's own rules come to."""

    facts: list[Stated]
    whole: bool
    """No input depends on a choice or on the encoding."""
    plain: bool
    """The rules do nothing but give those facts."""


def separate(
    statements: Sequence[Statement], inputs: Inputs, constants: Constants, used: set[str]
) -> tuple[list[Stated], list[Statement]]:
    """The input facts, read exactly, and the other statements. `puzzle/1` goes unless a rule uses it."""
    facts: list[Stated] = []
    others = []
    names = {*inputs, "puzzle"}
    for statement in statements:
        name = _NAME.match(statement.code)
        fact = read_fact(statement, constants) if name and name[0] in names else None
        if fact is None:
            others.append(statement)
            continue
        signatures = {f"{fact[0]}/{len(args)}" for args in fact[1]}
        if fact[0] in inputs and (inputs[fact[0]].signature in signatures or not signatures & used):
            facts += [(statement, fact[0], args) for args in fact[1]]
            if len(facts) > MAX_FACTS:
                raise statement.error(f"the instance has more than the limit of {MAX_FACTS:,} facts")
        elif signatures != {"puzzle/1"} or "puzzle/1" in used:
            others.append(statement)
    return facts, others


_NAME = re.compile(r"[a-z][\w']*")


def refuse_unknown(rules: Sequence[Statement], encoding: set[str], inputs: Inputs) -> None:
    """Refuse a fact that no rule reads, and a condition that no rule can make true. Both are slips."""
    given = encoding | {declared.signature for declared in inputs.values()} | {"puzzle/1"}
    read = mentioned(rule for rule in rules if not is_fact(rule))
    derived = defined(rules)
    for rule in rules:
        if is_fact(rule):
            unknown = mentioned([rule]) - given - read
        else:  # A name with no arguments may be a constant, and #defined is there to allow the rest.
            declared = (
                mentioned(each for each in rules if each.code.startswith("#defined"))
                if read - given - derived
                else read
            )
            unknown = {name for name in mentioned([rule]) - given - derived - declared if not name.endswith("/0")}
        for signature in sorted(unknown):
            name = signature.partition("/")[0]
            if others := sorted(each for each in given if each.startswith(f"{name}/")):
                raise rule.error(f"{excerpt(signature)} has the wrong arity", f"did you mean {others[0]}?")
            choices = {declared.signature for declared in inputs.values()} | {"puzzle/1"} if is_fact(rule) else given
            raise rule.error(f"unknown predicate {excerpt(signature)}", suggest(signature, choices))


def derive(
    rules: Sequence[Statement], facts: Sequence[str], encoding: set[str], inputs: Inputs, options: Sequence[str]
) -> Derived:
    """Ground the rules that do not touch the encoding, such as `barrier(I,I) :- I = 2..5.`"""
    signatures = {declared.signature for declared in inputs.values()}
    entangled = encoding - signatures
    constants = [rule for rule in rules if rule.code.startswith("#const")]
    apart = [rule for rule in rules if defined([rule])]
    while touching := {rule for rule in apart if mentioned([rule]) & entangled}:
        entangled |= defined(touching)
        apart = [rule for rule in apart if rule not in touching]
    whole, plain = not entangled & signatures, len(apart) + len(constants) == len(rules)
    if not apart:
        return Derived([], whole, plain)
    from pysolve.program.grounding import Grounder

    control = Grounder(constants + apart, facts, options).ground()
    source = {signature: rule for rule in reversed(apart) for signature in defined([rule])}
    found: list[Stated] = []
    for atom in control.symbolic_atoms:
        name, args = split(str(atom.symbol))
        signature = f"{name}/{len(args)}"
        if not atom.is_fact or name.startswith("-"):
            whole, plain = whole and signature not in signatures, False
        elif signature in signatures and signature in source:
            found.append((source[signature], name, args))
    # A bounded choice over nothing has no atom, and still rules out every solution.
    return Derived(found, whole, plain and not any(re.search(r"[{]|^not\b", r.code.partition(":-")[0]) for r in apart))
