"""Group the statements of a long, generated program by their shape, so that a check is made once for each."""

from collections.abc import Sequence

from pysolve.syntax.statements import Statement

MANY = 500
"""The least number of statements at which those that differ only in their digits are grouped as one shape."""
_ALL_NINES = str.maketrans("012345678", "9" * 9)


def by_shape(statements: Sequence[Statement]) -> dict[str, list[Statement]]:
    """Group the statements, apart from runs of facts, by their code.

    From `MANY` statements on, each digit in the key becomes 9, so that no number in a group exceeds its key's.
    """
    statements = [statement for statement in statements if not statement.run_of]
    codes = [statement.code for statement in statements]
    if len(codes) >= MANY:
        codes = "\0".join(codes).translate(_ALL_NINES).replace("9x", "0x").split("\0")
    groups: dict[str, list[Statement]] = {}
    for code, statement in zip(codes, statements, strict=True):
        groups.setdefault(code, []).append(statement)
    return groups


def representatives(statements: Sequence[Statement]) -> list[Statement]:
    """Return every directive and one rule of each shape, in order, for a check of syntax and safety."""
    firsts = {id(group[0]) for group in by_shape(statements).values()}
    return [statement for statement in statements if id(statement) in firsts or statement.code.startswith("#")]
