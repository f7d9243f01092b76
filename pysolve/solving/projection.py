"""Look for two answer sets that show the same atoms. A count of solutions is then smaller than clingo's."""

from collections.abc import Iterable

import clingo

from pysolve.ground.aspif import GroundProgram, constraint, normal_rule, read_aspif, write_aspif
from pysolve.ground.program import ASSUMPTION, EDGE, EXTERNAL, MINIMIZE, THEORY, has_line
from pysolve.translate.graph import cycles

_LARGEST, _CONFLICTS = 500_000, 1_000
"""The most bytes of aspif, and the most conflicts, that this search is worth."""


def is_known_to_merge_answer_sets(aspif: bytes) -> bool:
    """Whether a brief search finds two answer sets that show the same atoms. It solves two copies of the program."""
    if len(aspif) > _LARGEST or has_line(aspif, MINIMIZE, EXTERNAL, ASSUMPTION, EDGE, THEORY):
        return False
    program = read_aspif(aspif)
    shown = {abs(first[0]) for first, *more in program.shown.values() if len(first) == 1 and not more}
    hidden = _guessed(program) - shown
    if not hidden:
        return False
    _double(program, hidden)
    control = clingo.Control(["--eq=0", f"--solve-limit={_CONFLICTS}"], lambda *_: None)
    try:
        control.add(write_aspif(program).decode())
        return bool(control.solve().satisfiable)
    except RuntimeError:  # Its weights are too large for clasp.
        return False


def _guessed(program: GroundProgram) -> set[int]:
    """Find the atoms that settle all others: those that are chosen, and those that are negated on a cycle."""
    guessed: set[int] = set()
    depends: dict[int, list[int]] = {}
    for choice, head, body, _, _ in program.rules:
        if choice or len(head) > 1:
            guessed.update(head)
        elif head:
            depends.setdefault(head[0], []).extend(body)
    for group in map(set, cycles({atom: list(map(abs, body)) for atom, body in depends.items()})):
        guessed.update(-literal for atom in group for literal in depends[atom] if -literal in group)
    return guessed


def _double(program: GroundProgram, hidden: Iterable[int]) -> None:
    """Add a copy of the program that shows the same terms, and lacks one of the hidden atoms that the first has."""
    shift = program.atoms
    program.atoms *= 2

    def copied(literals: Iterable[int]) -> list[int]:
        return [literal + shift if literal > 0 else literal - shift for literal in literals]

    rules = program.rules
    rules += [(choice, copied(head), copied(body), weights, bound) for choice, head, body, weights, bound in rules]
    for conditions in program.shown.values():
        one, other = program.new_atom(), program.new_atom()
        rules += [normal_rule(one, each) for each in conditions] + [
            normal_rule(other, copied(each)) for each in conditions
        ]
        rules += [constraint([one, -other]), constraint([-one, other])]
    differs = program.new_atom()
    rules += [normal_rule(differs, [atom, -atom - shift]) for atom in hidden] + [constraint([-differs])]
    program.shown = {}
