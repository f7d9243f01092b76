"""Tell an instance's input facts from its own rules."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.errors import excerpt, suggest
from pysolve.program.atoms import atom, split
from pysolve.program.evaluate import Constants, as_options, read_fact
from pysolve.program.limits import MAX_FACTS, MAX_INT
from pysolve.program.predicates import defined, is_fact, mentioned
from pysolve.program.schema import Inputs, Stated
from pysolve.program.statements import Statement

_NAME = re.compile(r"[a-z][\w']*")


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


def refuse_unknown(rules: Sequence[Statement], encoding: set[str], inputs: Inputs) -> None:
    """Refuse slips: a fact or a misspelt input that no rule reads, and a condition that no rule can make true."""
    given = encoding | {declared.signature for declared in inputs.values()} | {"puzzle/1"}
    read = mentioned(rule for rule in rules if not is_fact(rule))
    allowed = given | defined(rules) | mentioned(rule for rule in rules if rule.code.startswith("#defined"))
    tested = {name for rule in rules if not is_fact(rule) for name in mentioned([rule]) - defined([rule])}
    for rule in rules:
        if is_fact(rule):
            unknown = mentioned([rule]) - given - read
        else:  # A name with no arguments may be a constant.
            unknown = {name for name in mentioned([rule]) - allowed if not name.endswith("/0")}
            unknown |= {name for name in defined([rule]) - given - tested if _resembles(name, inputs)}
        for signature in sorted(unknown):
            name = signature.partition("/")[0]
            if others := sorted(each for each in given if each.startswith(f"{name}/")):
                raise rule.error(f"{excerpt(signature)} has the wrong arity", f"did you mean {others[0]}?")
            choices = {declared.signature for declared in inputs.values()} | {"puzzle/1"} if is_fact(rule) else given
            raise rule.error(f"unknown predicate {excerpt(signature)}", suggest(signature, choices))


def _resembles(signature: str, inputs: Inputs) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(signature.partition("/")[0], inputs, 1, 0.7))


def derive(
    rules: Sequence[Statement], stated: Sequence[Stated], foreign: set[str], inputs: Inputs, constants: Constants
) -> Derived:
    """Ground the rules, such as `barrier(I,I) :- I = 2..5.`, that touch no `foreign` predicate."""
    signatures = {declared.signature for declared in inputs.values()}
    huge = {name for _, name, args in stated if any(isinstance(term, int) and abs(term) > MAX_INT for term in args)}
    entangled = foreign | ({inputs[name].signature for name in huge} & mentioned(rules))
    settings = sum(rule.code.startswith("#const") for rule in rules)
    apart = [rule for rule in rules if defined([rule])]
    while touching := {rule for rule in apart if mentioned([rule]) & entangled}:
        entangled |= defined(touching)
        apart = [rule for rule in apart if rule not in touching]
    whole, plain = not entangled & signatures, len(apart) + settings == len(rules)
    if not apart:
        return Derived([], whole, plain)
    from pysolve.program.grounding import Grounder

    facts = [atom(name, args) for _, name, args in stated if name not in huge]
    control = Grounder(apart, facts, as_options(constants.items())).ground()
    source = {signature: rule for rule in reversed(apart) for signature in defined([rule])}
    found: list[Stated] = []
    for ground in control.symbolic_atoms:
        name, args = split(str(ground.symbol))
        signature = f"{name}/{len(args)}"
        if not ground.is_fact or name.startswith("-"):
            whole, plain = whole and signature not in signatures, False
        elif signature in signatures and signature in source:
            found.append((source[signature], name, args))
    # A comparison, or a bounded choice over nothing, has no atom, and can still rule out every solution.
    return Derived(
        found, whole, plain and not any(re.search(r"[{<>=]|^not\b", r.code.partition(":-")[0]) for r in apart)
    )
