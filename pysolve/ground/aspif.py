"""The ground program, read in bulk from clingo's aspif output. That is several times as fast as an observer."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Final

from pysolve.ground.program import EDGE, EXTERNAL, MINIMIZE, OUTPUT, RULE, Objective, as_aspif

if TYPE_CHECKING:
    from pysolve.ground.packed import Packed

Rule = tuple[bool, list[int], list[int], list[int] | None, int]
"""A ground rule: whether it is a choice, its head atoms, its body literals, and a weight body's weights and bound.

The bound is a lower one. It is a plain tuple because millions are made, and a named one takes several times as long.
"""
HEAD: Final = 1
BODY: Final = 2

# Outside its strings a term has no space, so the length before it is not needed to find its end.
_OUTPUT = re.compile(rb'\n4 [0-9]+ ((?:[^ "]++|"(?:[^\\"]|\\.)*+")*+) (.*)')


def normal_rule(head: int, body: list[int]) -> Rule:
    return False, [head], body, None, 0


def constraint(body: list[int]) -> Rule:
    return False, [], body, None, 0


class GroundProgram:
    """A ground program's rules, objective and shown terms.

    Atoms are the numbers from 1 to `atoms`, and a negative literal is default negation.
    """

    def __init__(self) -> None:
        self.atoms = 0
        self.rules: list[Rule] = []
        self.minimize: Objective = {}
        self.shown: dict[str, list[list[int]]] = {}
        """For each shown term, the conjunctions under which it is shown."""
        self.externals: dict[int, bool | None] = {}
        """The value of each external atom; None if it is free."""
        self.edges: list[tuple[int, int, list[int]]] = []
        self.has_theory = False
        self.packed: Packed | None = None
        """Constraints that presolving has made of rules."""
        self.unread: set[int] = set()
        """Atoms whose rules were dropped since nothing reads them. Their values in a model mean nothing."""
        self.origins: Sequence[int] = ()
        """For each atom that the grounder made, by its number here: the number that the grounder gave it."""

    def new_atom(self) -> int:
        self.atoms += 1
        return self.atoms

    def read_atoms(self) -> Iterator[int]:
        """Yield the atoms in bodies, sums, the objective and the conditions of shown terms and edges, with repeats."""
        objective = ([literal for literal, _ in terms] for terms in self.minimize.values())
        conditions = chain(chain.from_iterable(self.shown.values()), (edge[2] for edge in self.edges))
        lists = chain(
            (rule[BODY] for rule in self.rules), conditions, objective, [self.packed.atoms()] if self.packed else ()
        )
        return map(abs, chain.from_iterable(lists))


def write_aspif(program: GroundProgram) -> bytes:
    """Write a program's rules, objective and shown terms as aspif. The program must have nothing else."""
    lines = []
    for choice, head, body, weights, bound in program.rules:
        terms = body if weights is None else chain.from_iterable(zip(body, weights, strict=True))
        numbers = [RULE, int(choice), len(head), *head, *([0] if weights is None else [1, bound]), len(body), *terms]
        lines.append(" ".join(map(str, numbers)))
    for priority, its in program.minimize.items():
        lines.append(" ".join(map(str, [MINIMIZE, priority, len(its), *chain.from_iterable(its)])))
    for text, conditions in program.shown.items():
        for condition in conditions:
            lines.append(" ".join(map(str, [OUTPUT, len(text.encode()), text, len(condition), *condition])))
    return as_aspif(lines)


def read_aspif(data: bytes) -> GroundProgram:
    """Parse a whole program in aspif. `#project` and `#heuristic` change no solution, and are skipped."""
    program = GroundProgram()
    outputs, rest, program.has_theory = outputs_and_rest(data)
    for text, condition in outputs:
        program.shown.setdefault(text, []).append(condition)
    rules = program.rules
    for row in numeric_rows(rest):
        if row[0] == RULE:
            at = 3 + row[2]
            if row[at]:
                rules.append((row[1] == 1, row[3:at], row[at + 3 :: 2], row[at + 4 :: 2], row[at + 1]))
            else:
                rules.append((row[1] == 1, row[3:at], row[at + 2 :], None, 0))
        elif row[0] == MINIMIZE:
            program.minimize.setdefault(row[1], []).extend(zip(row[3::2], row[4::2], strict=True))
        elif row[0] == EXTERNAL:
            program.externals[row[1]] = (None, True, False, False)[row[2]]
        elif row[0] == EDGE:
            program.edges.append((row[1], row[2], row[4:]))
    heads = chain.from_iterable(rule[HEAD] for rule in rules)
    program.atoms = max(chain(program.read_atoms(), program.externals, heads), default=0)
    program.origins = range(program.atoms + 1)
    return program


def outputs_and_rest(data: bytes) -> tuple[list[tuple[str, list[int]]], bytes, bool]:
    """Split aspif into each shown term with its condition, the lines of numbers, and whether there are theory atoms."""
    terms, conditions, rest = split_outputs(data)
    outputs = [(term, row[1:]) for term, row in zip(terms, numeric_rows(b"\n".join(conditions)), strict=False)]
    statements, theory = re.subn(rb"\n9 .*", b"", rest[rest.index(b"\n") : -1])
    return outputs, statements[1:], theory > 0


def split_outputs(data: bytes) -> tuple[list[str], list[bytes], bytes]:
    """Split aspif into the shown terms, the text of each one's condition, and a whole program that shows nothing."""
    pieces = _OUTPUT.split(data)
    return [term.decode() for term in pieces[1::3]], pieces[2::3], b"".join(pieces[::3])


def split_objective(data: bytes) -> tuple[Objective, bytes]:
    """Split aspif into its objective, and a whole program without one."""
    pieces = re.split(rb"(\n%d .*)" % MINIMIZE, data)
    return read_aspif(b"".join([b"asp", *pieces[1::2], b"\n0\n"])).minimize, b"".join(pieces[::2])


def numeric_rows(lines: bytes) -> list[list[int]]:
    """Parse lines of numbers into lists. The JSON parser is the fastest way to do so."""
    rows: list[list[int]] = json.loads(b"[[" + lines.replace(b" ", b",").replace(b"\n", b"],[") + b"]]")
    return rows
