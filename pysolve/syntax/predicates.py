"""Which predicates statements define, read and show. A predicate is named by its signature, `name/arity`.

Facts and plain rules are read off their text, which is several times as fast as clingo's syntax tree. The tree
serves for all other statements.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pysolve.syntax.statements import Statement

_NAME = r"_*[a-z][\w']*"
_TOKEN = rf"(?<![\w'#&@])({_NAME})\s*(\()?|[(),;]|:-|:~|[:{{}}|]|#\w+"
_BY_SIGNATURE = r"#(show|defined|project)\s*-?\s*([\w']+)\s*/\s*([0-9]+)\s*\."
_ONE_ATOM = rf"-?{_NAME}\s*(?:\([^:{{}}]*\))?\s*\."
_WITH_A_COMPOUND_HEAD = r"\0(?!#|[-\w'\s]*+(?:\([^()]*+\))?[\s.]*+(?::[-~]|\0|\Z))([^\0]*+)"
"""Among statements that each follow a NUL: one that is no directive, and whose head is more than a flat atom."""
_VARIABLE = r"(?<![\w'])_*[A-Z]"
_PLAIN_BODY = r"[\w\s'\"(),.+*/-]*"
_NUMBER = re.compile(r"(?<![\w'])[0-9]+")


class Uses(NamedTuple):
    """The predicates that one statement defines, reads and shows. A theory atom `&sum` counts as one of that name."""

    defined: tuple[str, ...] = ()
    read: tuple[str, ...] = ()
    shown_terms: tuple[str, ...] = ()
    """The function symbols that `#show TERM : BODY.` shows."""
    chooses: bool = False
    """Whether its head is a choice or a disjunction."""


def uses(statement: Statement) -> Uses:
    """Find the predicates that a statement uses. One with a syntax error has none, and clingo will report it."""
    return Uses(statement.run_of) if statement.run_of else _uses(_shape(statement.code))


def is_fact(statement: Statement) -> bool:
    """Whether the statement is one atom and no more, or a run of such."""
    return bool(statement.run_of) or (":" not in statement.code and _is_fact(_shape(statement.code)))


def is_rule(statement: Statement) -> bool:
    """Whether the statement is anything but a fact or a `#const`."""
    return not statement.code.startswith("#const") and not is_fact(statement)


def is_objective(statement: Statement) -> bool:
    return statement.code.startswith(("#minimi", "#maximi", ":~"))


def count_disjunctive(statements: Iterable[Statement]) -> int:
    """Count the rules whose head is a disjunction of atoms."""
    code = "\0".join(["", *(statement.code for statement in statements if not statement.run_of), ""])
    heads = (rule.partition(":-")[0] for rule in re.findall(_WITH_A_COMPOUND_HEAD, code))
    return sum(any(token in ";|,:" for token in _skeleton(head)) for head in heads if "{" not in head)


def defined(statements: Iterable[Statement]) -> set[str]:
    """Return the predicates in the statements' heads."""
    return {signature for statement in statements for signature in uses(statement).defined}


def read(statements: Iterable[Statement]) -> set[str]:
    """Return the predicates in the statements' bodies, conditions and directives."""
    return {signature for statement in filter(_may_read, statements) for signature in uses(statement).read}


def _may_read(statement: Statement) -> bool:
    """Whether the statement may have a body, a condition, a negation or a theory atom, or be a directive."""
    code = statement.code
    return ":" in code or "#" in code or "&" in code or "not" in code


def mentioned(statements: Iterable[Statement]) -> set[str]:
    """Return the predicates that the statements define or read."""
    return {signature for its in map(uses, statements) for signature in its.defined + its.read}


def shown(statements: Iterable[Statement]) -> set[str] | None:
    """Return the predicates and function symbols that `#show` names, or None if every atom is shown."""
    selected, terms = selection(statements)
    return None if selected is None else {each.removeprefix("-") for each in selected} | shown_terms(terms)


def selection(statements: Iterable[Statement]) -> tuple[set[str] | None, list[Statement]]:
    """Return the predicates that `#show p/n.` selects, with their signs, and the `#show` statements of terms.

    The predicates are None if every atom is shown.
    """
    selected: set[str] | None = None
    terms = []
    for statement in [statement for statement in statements if statement.code.startswith("#show")]:
        if listed := re.fullmatch(_BY_SIGNATURE, statement.code):
            selected = {*(selected or ()), f"{'-' * ('-' in statement.code)}{listed[2]}/{listed[3]}"}
        elif re.fullmatch(r"#show\s*\.", statement.code):
            selected = selected or set()
        else:
            terms.append(statement)
    return selected, terms


def shown_terms(statements: Iterable[Statement]) -> set[str]:
    """Return the function symbols that `#show TERM : BODY.` shows."""
    shows = (statement for statement in statements if statement.code.startswith("#show"))
    return {signature for statement in shows for signature in uses(statement).shown_terms}


def visible(statements: Sequence[Statement]) -> set[str]:
    """Return the predicates that a solution can have."""
    named = shown(statements)
    return mentioned(statements) | shown_terms(statements) if named is None else named


def words(statements: Iterable[Statement]) -> set[str]:
    """Return every name in the statements, of a predicate or of a constant."""
    return set(re.findall(rf"(?<![\w']){_NAME}", " ".join(statement.code for statement in statements)))


def identifiers(code: str) -> list[str]:
    """List the names, variables and numbers in some code."""
    return re.findall(r"[\w']+", code)


def reads_constant(statements: Iterable[Statement], name: str) -> bool:
    """Whether the name stands as a term somewhere, so that a `#const` of that name has an effect."""
    bare = re.compile(rf"(?<![\w'#&@]){re.escape(name)}(?![\w']|\s*\()")
    for statement in statements:
        code = statement.code.partition("=")[2] if statement.code.startswith("#const") else statement.code
        if name in code and not re.fullmatch(_BY_SIGNATURE, code) and (times := len(bare.findall(code))):
            its = uses(statement)
            if times > (its.defined + its.read).count(f"{name}/0"):
                return True
    return False


def name_of(signature: str) -> str:
    return signature.partition("/")[0]


def _shape(code: str) -> str:
    """Replace a statement's numbers by 0, so that statements that differ only in numbers are analysed once."""
    return code if code.startswith("#") else _NUMBER.sub("0", code)


@lru_cache(maxsize=4096)
def _is_fact(code: str) -> bool:
    return not re.search(_VARIABLE, code) and _is_one_atom(code)


def _is_one_atom(code: str) -> bool:
    return bool(re.fullmatch(_ONE_ATOM, code)) and all("/" in token for token in _skeleton(code))


@lru_cache(maxsize=4096)
def _uses(code: str) -> Uses:
    if listed := re.fullmatch(_BY_SIGNATURE, code):
        return Uses(read=(f"{listed[2]}/{listed[3]}",))
    if code.startswith(("#const", "#program")):
        return Uses()
    head, _, body = code.removesuffix(".").partition(":-")
    if (not head or _is_one_atom(f"{head}.")) and re.fullmatch(_PLAIN_BODY, body):
        return Uses(_skeleton(head), tuple(token for token in _skeleton(body) if "/" in token))
    from pysolve.syntax.tree import predicates_in  # Only now is clingo's import worth its time.

    return Uses(*predicates_in(code))


def _skeleton(code: str) -> tuple[str, ...]:
    """Reduce code to its atoms' signatures and the punctuation outside brackets. A pool gives one for each member."""
    tokens: list[str] = []
    depth, name, arity = 0, "", 0
    for match in re.finditer(_TOKEN, code):
        sign, word = match[0], match[1]
        if match[2] or sign == "(":
            if depth == 0:
                name = word if word and word != "not" else ""
                arity = 0 if code[match.end() : match.end() + 20].lstrip().startswith(")") else 1
            depth += 1
        elif depth == 0:
            if sign != ")" and word != "not":
                tokens.append(f"{word}/0" if word else sign)
        elif depth == 1 and sign == ",":
            arity += 1
        elif depth == 1 and sign in ";)":
            if name:
                tokens.append(f"{name}/{arity}")
            arity = 1
            depth -= sign == ")"
        elif sign == ")":
            depth -= 1
    return tuple(tokens)
