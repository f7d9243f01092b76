"""A map: rules and `#show` lines that turn one encoding's atoms into those of another."""

import os

from pysolve.program.encoding import Encoding, read_encoding
from pysolve.program.predicates import defined, read, shown, shown_terms
from pysolve.program.source import joined
from pysolve.program.statements import Statement

ENDING = ".map.lp"


def map_beside(encoding: str) -> str | None:
    """`NAME.map.lp`, if it lies beside `NAME.lp`."""
    path = os.path.splitext(encoding)[0] + ENDING
    return path if os.path.isfile(path) else None


def is_for(path: str, encoding: Encoding) -> bool:
    """Whether the map reads anything that the encoding defines. In a folder, some may need no map."""
    statements = read_encoding(path).statements
    rules = (statement for statement in statements if not statement.code.startswith("#show") or ":" in statement.code)
    return bool(read(rules) & defined(encoding.source.everything))


def mapped(encoding: Encoding, path: str) -> Encoding:
    """The encoding shows what the map shows, or else defines. Of its own atoms, it keeps those that the map ignores."""
    source = read_encoding(path).source
    given = shown(source.statements) or shown_terms(source.statements) or defined(source.statements)
    replaced = given | read(source.statements)
    own = encoding.source.everything
    kept = (defined(own) if shown(own) is None else set()) - replaced
    if not any(statement.code.startswith("#show") for statement in source.statements):
        kept |= given
    lines = ["#show.", *(f"#show {signature}." for signature in sorted(kept) if "/" in signature)]

    def stays(statement: Statement) -> bool:
        return not statement.code.startswith("#show") or not (shown([statement]) or shown_terms([statement])) & replaced

    statements = (*filter(stays, encoding.statements), *(Statement(path, 1, line, line) for line in lines))
    return encoding._replace(source=joined([encoding.source._replace(statements=statements), source]))
