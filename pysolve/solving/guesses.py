"""Rewrite a guess by disjunction, `in(X) | out(X) :- B.`, as a choice: `{ in(X) } :- B.  out(X) :- B; not in(X).`

clasp's search for equivalent atoms can lose an answer set of a disjunctive program, so it is switched off for those.
That can make the search three times as slow, and most such programs have a disjunction only to guess with.

The answer sets stay the same if no other rule derives either predicate. No answer set can then hold both atoms, since
it would still be a model without one of them. And where just one holds, the two programs have the same reduct.
"""

import re
from collections.abc import Iterator

from pysolve.ground.program import Program
from pysolve.syntax.predicates import count_disjunctive, name_of, uses
from pysolve.syntax.statements import Statement

_NAME = r"-?[a-z][\w']*+"
_GUESS = rf"({_NAME})((?:\([\w', ]++\))?)\s*+[|;]\s*+({_NAME})\2\s*+(?=:-|\.\Z)"
"""Two atoms with the very same arguments, each of which is a variable, a constant or a number."""
_MOST_GUESSES = 50
"""More are a generated program's. Each would be compared with all other statements, which takes too long."""


def with_guesses_as_choices(program: Program) -> Program:
    """Return the program with its guesses rewritten. It is left as it is unless that rids it of all disjunction."""
    if program.ground or program.incremental_parts is not None or program.system:
        return program
    if count_disjunctive(program.statements) > _MOST_GUESSES:
        return program

    def rewritten(statements: tuple[Statement, ...]) -> tuple[Statement, ...]:
        return tuple(new for old in statements for new in _as_choice(old, program))

    without = program._replace(encoding=rewritten(program.encoding), rules=rewritten(program.rules))
    return program if without.has_disjunction() else without


def _as_choice(rule: Statement, program: Program) -> Iterator[Statement]:
    """Yield the two rules that replace a guess. Any other statement is yielded as it is."""
    guess = re.match(_GUESS, rule.code)
    calls_a_function = "@" in rule.code  # It might give the two rules different values.
    if guess is None or guess[1] == guess[3] or calls_a_function or _is_derived_elsewhere(rule, program):
        yield rule
        return
    chosen, other = guess[1] + guess[2], guess[3] + guess[2]
    line_breaks = "\n" * guess[0].count("\n")  # Messages name lines.
    text, code = (each[guess.end() : -1].removeprefix(":-") for each in (rule.text, rule.code))
    separator = ";" if code.strip() else ""
    for start in (f"{{ {chosen} }} :- {line_breaks}", f"{other} :- not {chosen}{separator} {line_breaks}"):
        yield Statement(rule.file, rule.line, f"{start}{text}.", f"{start}{code}.")


def _is_derived_elsewhere(rule: Statement, program: Program) -> bool:
    """Whether a fact, an `#external` or another rule has one of the rule's head predicates, with either sign."""
    heads = set(uses(rule).defined)
    names = set(map(name_of, heads))
    if not names.isdisjoint(program.facts):
        return True
    naming = (each for each in program.statements if each is not rule and any(name in each.code for name in names))
    return any(each.code.startswith("#external") or heads.intersection(uses(each).defined) for each in naming)
