"""Evaluate `%@ draw` and `%@ answer` rules. They see the program's facts and one solution's shown atoms."""

from collections.abc import Sequence

from pysolve.declarations.reading import ANSWER
from pysolve.ground.program import Program
from pysolve.syntax.atoms import Args, Atoms, split
from pysolve.syntax.predicates import defined, is_fact, read, visible, words
from pysolve.syntax.statements import Statement, one_by_one


def derived_terms(program: Program, rules: Sequence[Statement], solution: Atoms, head: str) -> list[tuple[str, Args]]:
    """Return the terms T for which the rules derive `head(T)` from the facts and the solution."""
    facts = program.ground_facts(rules)  # This declines a board that is too large, before clingo is imported.
    from pysolve.ground.grounder import Grounder
    from pysolve.ground.symbols import atoms_of

    names = words(rules)

    def is_read(atom: str) -> bool:
        return atom.partition("(")[0].removeprefix("-") in names

    given = [
        statement
        for statement in one_by_one(program.statements)
        if statement.code.startswith("#const") or (is_read(statement.code[:-1]) and is_fact(statement))
    ]
    atoms = filter(is_read, [*facts, *solution])
    control = Grounder([*given, *rules], atoms, program.constants, ["--warn=none"], program.functions).ground()
    return [split(atom[len(head) + 1 : -1]) for atom in atoms_of(control, head, 1)]


def declared_answer(program: Program, solution: Atoms) -> int:
    """Return the number that the `%@ answer` rule gives for a solution."""
    rules = program.declarations.answer
    terms = derived_terms(program, rules, solution, ANSWER)
    if len(terms) != 1 or terms[0][0] or not isinstance(number := terms[0][1][0], int):
        raise rules[0].error("the answer rule must give exactly one number")
    return number


def unseen_by(program: Program, rules: Sequence[Statement]) -> str | None:
    """Find a predicate that the rules read, and that would look empty to them since it is neither a fact nor shown."""
    if not rules:
        return None
    statements, encoding = program.everything, program.whole_encoding
    inputs = {declared.signature for declared in program.declarations.inputs.values()}
    derived = defined(statement for statement in encoding if not is_fact(statement))
    derived |= defined(statement for statement in program.rules if not is_fact(statement)) - inputs
    facts = (inputs | defined(statements)) - derived
    return min(read(rules) - facts - visible(statements), default=None)
