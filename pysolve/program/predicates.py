"""Which predicates a statement mentions and defines, read off its text.

clingo's AST would be exact, but walking it is slow. This reading may take a constant for a
predicate without arguments; it never misses a predicate.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pysolve.program.statements import Statement

_TOKEN = re.compile(r"(?<![\w'#&@])(_*[a-z][\w']*)\s*(\()?|[(),;]|:-|:~|[:{}|]|#\w+")
_BY_SIGNATURE = re.compile(r"#(show|defined|project)\s*(-?)([\w']+)\s*/\s*([0-9]+)\s*\.")
_FACT = re.compile(r"-?_*[a-z][\w']*\s*(?:\([^:{}A-Z]*\))?\s*\.")


def is_fact(statement: Statement) -> bool:
    """Whether the statement is one atom and no more."""
    if not _FACT.fullmatch(re.sub(r"(?<=[a-z0-9])[A-Z]+", "", statement.code)):
        return False
    return all("/" in token for token in _skeleton(statement.code))


def is_disjunctive(statement: Statement) -> bool:
    """Whether the head is a disjunction of atoms."""
    head = statement.code.partition(":-")[0]
    if head.startswith(("#", ":~")) or "{" in head or not re.search("[;|,:]", head):
        return False
    return any(token in ";|,:" for token in _skeleton(head))


def mentioned(statements: Iterable[Statement]) -> set[str]:
    """The `name/arity` of every predicate in the statements."""
    return {token for statement in statements for token in _skeleton(statement.code) if "/" in token}


def defined(statements: Iterable[Statement]) -> set[str]:
    """The `name/arity` of every predicate in their heads."""
    heads = set()
    for statement in statements:
        tokens = _skeleton(statement.code)
        aggregate = any(token.startswith("#") and token != "#external" for token in tokens[:2])
        if statement.code.startswith("#") and not re.match(r"#(external|count|sum|min|max)\b", statement.code):
            continue
        condition = False
        for token in tokens:
            if token in (":-", ":~"):
                break
            if "/" in token and (aggregate or not condition):
                heads.add(token)
            condition = token == ":" or (condition and token not in (";", "}", "|"))
    return heads


def shown(statements: Iterable[Statement]) -> set[str] | None:
    """The predicates that `#show` names, or None if every atom is shown."""
    shows = [statement for statement in statements if statement.code.startswith("#show")]
    if not any(_BY_SIGNATURE.fullmatch(s.code) or re.fullmatch(r"#show\s*\.", s.code) for s in shows):
        return None
    return {token for show in shows for token in _skeleton(show.code)[:2] if "/" in token}


def visible(statements: Sequence[Statement]) -> set[str]:
    """The predicates that a solution can have."""
    named = shown(statements)
    return mentioned(statements) if named is None else named


def words(statements: Iterable[Statement]) -> set[str]:
    """Every name in the statements, of a predicate or of a constant."""
    return {word for statement in statements for word in re.findall(r"\b_*[a-z][\w']*", statement.code)}


@lru_cache(maxsize=1024)
def _skeleton(code: str) -> tuple[str, ...]:
    """The punctuation outside brackets, with `name/arity` for each atom."""
    if listed := _BY_SIGNATURE.fullmatch(code):
        return f"#{listed[1]}", f"{listed[3]}/{listed[4]}"
    if code.startswith("#const"):
        return ()
    tokens: list[str] = []
    depth, name, arity = 0, "", 0
    for match in _TOKEN.finditer(code):
        sign = match[0]
        if match[2] or sign == "(":
            if depth == 0:
                name = match[1] if match[1] and match[1] != "not" else ""
                arity = 0 if code[match.end() : match.end() + 20].lstrip().startswith(")") else 1
            depth += 1
        elif depth == 0:
            if sign != ")" and match[1] != "not":
                tokens.append(f"{match[1]}/0" if match[1] else sign)
        elif depth == 1 and sign in ",;)":
            if sign != "," and name:
                tokens.append(f"{name}/{arity}")
            arity = arity + 1 if sign == "," else 1
            depth -= sign == ")"
        else:
            depth -= sign == ")"
    return tuple(tokens)
