"""Evaluate `%@ draw` and `%@ answer` rules. They see the instance's facts and one solution's shown atoms."""

import re
from collections.abc import Sequence

from pysolve.instance import Instance
from pysolve.program.atoms import Args, Solution
from pysolve.program.declarations import ANSWER
from pysolve.program.predicates import is_fact, mentioned, visible, words
from pysolve.program.statements import Statement


def view(instance: Instance, rules: Sequence[Statement], solution: Solution, head: str) -> list[tuple[str, Args]]:
    """The terms that the rules derive."""
    facts = instance.ground_facts(rules)
    from pysolve.program.grounding import derive

    wanted = re.compile(rf"-?(?:{'|'.join(words(rules))})(?:\(|$)")
    given = [
        s for s in instance.statements if s.code.startswith("#const") or (wanted.match(s.code[:-1]) and is_fact(s))
    ]
    return derive([*given, *rules], filter(wanted.match, [*facts, *solution]), head, instance.options())


def declared_answer(instance: Instance, solution: Solution, cost: Sequence[int]) -> int | None:
    """The minimum that the puzzle asks for, given an optimal solution. None if the encoding does not tell."""
    rules = instance.declarations.answer
    if not rules or not cost:
        return cost[0] if cost else None
    if instance.edited:
        inputs = {declared.signature for declared in instance.declarations.inputs.values()}
        needed = {name for name in mentioned(rules) if not name.endswith("/0")} - inputs - {f"{ANSWER}/1"}
        if not needed <= visible(instance.statements):
            return None
    terms = view(instance, rules, solution, ANSWER)
    if len(terms) != 1 or terms[0][0] or not isinstance(number := terms[0][1][0], int):
        raise rules[0].error("the answer rule must give exactly one number")
    return number
