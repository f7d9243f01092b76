"""Find which known puzzle some statements name, fit or resemble."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pysolve.declarations.encoding import Encoding
from pysolve.errors import InputError, excerpt, is_slip
from pysolve.puzzles.registry import encoding_of, must_be_named, path_of, readable_puzzles, since
from pysolve.syntax.atoms import Term, unquote
from pysolve.syntax.evaluate import read_fact
from pysolve.syntax.predicates import defined, is_rule, mentioned, name_of, read, shown, shown_terms, uses, words
from pysolve.syntax.source import Source
from pysolve.syntax.statements import Statement

NAMING = "puzzle/1"
_NAME = re.compile(r"_*[a-z][\w']*|\".*\"")


class PuzzleFact(NamedTuple):
    """A fact `puzzle(NAME).`"""

    name: str
    statement: Statement


def stated_puzzle(statements: Sequence[Statement], elsewhere: Sequence[Statement] = ()) -> PuzzleFact | None:
    """Find the puzzle that the statements name, known or not.

    Return None if they name none, or `puzzle/1` is the program's own. `elsewhere` is the rest of the program.
    """
    terms = dict(_puzzle_facts(statements))
    if not terms or not all(isinstance(term, str) and _NAME.fullmatch(term) for term in terms):
        return None
    first, *others = (PuzzleFact(*entry) for entry in {unquote(term): fact for term, fact in terms.items()}.items())
    if others:
        if _reads_naming([*statements, *elsewhere]) or not any(path_of(each.name) for each in (first, *others)):
            return None
        message = f"the file names two puzzles: {excerpt(first.name)} and {excerpt(others[0].name)}"
        raise others[0].statement.error(message, "keep one")
    if _reads_naming(statements) and not _speaks_of(first.name, statements):
        return None
    return first


def is_instance(source: Source) -> bool:
    """Whether the file states `puzzle/1`, and is no encoding that merely names its puzzle."""
    stated = stated_puzzle(source.statements)
    return stated is not None and not is_encoding_of(stated.name, source)


def is_encoding_of(puzzle: str, source: Source) -> bool:
    """Whether the file is an encoding, not an instance: it chooses or shows, and reads inputs but defines none."""
    rules = [statement for statement in source.everything if is_rule(statement)]
    if not any(uses(rule).chooses or rule.code.startswith("#show") for rule in rules):
        return False
    if path_of(puzzle) is None:
        return True
    inputs = _inputs(encoding_of(puzzle))
    return bool(inputs & read(rules)) and not inputs & defined(source.everything)


def fitting_puzzles(given: set[str], *, plugins: bool) -> list[Encoding]:
    """Find the puzzles whose inputs include the given predicates, and that require no other.

    Of several, only those from the earliest format version are returned.
    """
    fitting = [puzzle for puzzle in _detectable(plugins) if _fits(given, puzzle)]
    earliest = min((since(puzzle.name) for puzzle in fitting), default=1)
    return [puzzle for puzzle in fitting if since(puzzle.name) == earliest]


def misspelt_puzzle(given: Collection[str]) -> Encoding | None:
    """Find a puzzle that the predicates would fit but for typos, which its validation will then point out."""
    for puzzle in _detectable(plugins=True):
        if _fits({_corrected(signature, _inputs(puzzle)) for signature in given}, puzzle):
            return puzzle
    return None


def puzzles_defined_by(rules: Sequence[Statement]) -> list[Encoding]:
    """Find the puzzles whose shown predicates these rules all define."""
    names = words(rules)
    found = []
    for puzzle in _detectable(plugins=False):
        output = shown(puzzle.statements)
        if output and names.issuperset(map(name_of, output)) and output <= defined(rules) | shown_terms(rules):
            found.append(puzzle)
    return found


def adds_to(puzzle: Encoding, rules: Sequence[Statement]) -> bool:
    """Whether the rules only make sense beside the puzzle's own: they read what it shows, and define none of that."""
    output = shown(puzzle.statements) or set()
    if output & (defined(rules) | shown_terms(rules)):
        return False
    return not rules or bool(output & read(rules))


def resembled_puzzle(statements: Sequence[Statement]) -> Encoding | None:
    """Find the puzzle whose inputs a program gives, as if it were an instance that lacks its `puzzle/1` fact."""
    if any("#show" in statement.code or "{" in statement.code for statement in statements):
        return None
    code = " ".join(" ".join(each.run_of) or each.code for each in statements)
    near = [each for each in _detectable(plugins=False) if _names_any(code, each.declarations.inputs)]
    given = defined(statements) if near else set()
    for puzzle in sorted(near, key=lambda puzzle: len(given - _inputs(puzzle))):
        if not given & _inputs(puzzle) or not _required(puzzle) <= given:
            continue
        waits_for_rules = (read(statements) - given) & defined(puzzle.statements)
        if waits_for_rules or 2 * len(given & _inputs(puzzle)) >= len(given):
            return puzzle
    return None


def _names_any(code: str, names: Collection[str]) -> bool:
    return any(name in code and re.search(rf"\b{name}\b", code) for name in names)


def _detectable(plugins: bool) -> Iterator[Encoding]:
    return (puzzle for puzzle in readable_puzzles(plugins=plugins) if not must_be_named(puzzle.name))


def _puzzle_facts(statements: Sequence[Statement]) -> Iterator[tuple[Term, Statement]]:
    for statement in statements:
        if not statement.code.startswith("puzzle"):
            continue
        try:
            name, rows = read_fact(statement, {}) or ("", [])
        except InputError:  # It needs a constant's value, so it is no name.
            continue
        if name == "puzzle":
            yield from ((args[0], statement) for args in rows if len(args) == 1)


def _reads_naming(statements: Sequence[Statement]) -> bool:
    return NAMING in read(statement for statement in statements if "puzzle" in statement.code)


def _speaks_of(puzzle: str, statements: Sequence[Statement]) -> bool:
    return path_of(puzzle) is not None and bool(_inputs(encoding_of(puzzle)) & mentioned(statements))


def _fits(given: set[str], puzzle: Encoding) -> bool:
    return bool(given) and _required(puzzle) <= given <= _inputs(puzzle)


def _corrected(signature: str, choices: Collection[str]) -> str:
    """Correct a signature that is not among the choices to one of the same arity whose name is one typo away."""
    name, _, arity = signature.partition("/")
    near = (each for each in sorted(choices) if each.endswith(f"/{arity}") and is_slip(name, name_of(each)))
    return signature if signature in choices else next(near, signature)


def _inputs(puzzle: Encoding) -> set[str]:
    return {declared.signature for declared in puzzle.declarations.inputs.values()}


def _required(puzzle: Encoding) -> set[str]:
    return {declared.signature for declared in puzzle.declarations.inputs.values() if declared.required}
