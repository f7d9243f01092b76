"""Find out exactly whether some statements have wrapped, by grounding their guards after them.

A guard that finds nothing has no ground instance, so the ground program stays as it is.
"""

from collections.abc import Collection, Sequence

import clingo

from pysolve.errors import InputError
from pysolve.ground.guards import OPERANDS, SUM, guards_for
from pysolve.ground.intervals import Surroundings
from pysolve.syntax.evaluate import BINARY
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.source import is_header
from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import parse
from pysolve.syntax.wrapping import too_large

_WRAPS = "_pysolve_wraps"
_PART = "_pysolve_guards_of_"


def refuse_overflow(
    control: clingo.Control,
    statements: Sequence[Statement],
    suspects: Collection[Statement],
    parts: Sequence[tuple[str, Sequence[clingo.Symbol]]],
    surroundings: Surroundings,
    context: object,
) -> None:
    """Raise `InputError` at the first suspect with a number or a sum that does not fit 32 bits.

    The control has grounded these `parts` of the statements.
    """
    guarded: list[tuple[Statement, str]] = []
    texts = [f"#program {_PART}base."]
    for statement in statements:
        if is_header(statement):
            texts.append(f"#program {_PART}{statement.code.removeprefix('#program').lstrip()}")
        elif statement in suspects:
            rules = (rule for node in parse(statement.text) if "body" in node.child_keys for rule in node.unpool())
            for sign, body in dict.fromkeys(guard for rule in rules for guard in guards_for(rule, surroundings)):
                texts.append(f"{_WRAPS}({len(guarded)},{','.join(OPERANDS)}) :- {body}.")
                guarded.append((statement, sign))
    if not guarded:
        return
    control.add("\n".join(texts))
    control.ground([(_PART + name, values) for name, values in parts], context)
    wraps = control.symbolic_atoms.by_signature(_WRAPS, 3)
    if first := next(([each.number for each in atom.symbol.arguments] for atom in wraps), None):
        number, left, right = first
        raise _refusal(*guarded[number], left, right)


def _refusal(statement: Statement, sign: str, left: int, right: int) -> InputError:
    if sign == SUM:
        message = "the weights of this #sum add up to more than clingo's 32 bits, and it would wrap"
        return statement.error(message, f"scale them down, to {MAX_INT} in all")
    return too_large(statement, BINARY[sign][1](left, right) if sign in BINARY else -left)
