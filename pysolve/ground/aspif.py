"""The ground program, read in bulk from clingo's aspif output. That is several times as fast as an observer."""

import json
import os
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, TYPE_CHECKING, Final

import clingo

from pysolve.errors import Declined
from pysolve.ground.grounder import Grounder
from pysolve.ground.program import EDGE, EXTERNAL, MINIMIZE, OUTPUT, RULE

if TYPE_CHECKING:
    from pysolve.ground.packed import Packed

Rule = tuple[bool, list[int], list[int], list[int] | None, int]
"""Is it a choice, its head atoms, its body literals, and a weight body's weights and lower bound.

It is a plain tuple because millions are made, and a named one takes several times as long.
"""
HEAD: Final = 1
BODY: Final = 2

# Outside its strings a term has no space, so the length before it is not needed to find its end.
_OUTPUT = re.compile(rb'\n4 [0-9]+ ((?:[^ "]++|"(?:[^\\"]|\\.)*+")*+) (.*)')
_HEADER = b"asp 1 0 0\n"
_PADDING = 5_000


def normal_rule(head: int, body: list[int]) -> Rule:
    return False, [head], body, None, 0


def constraint(body: list[int]) -> Rule:
    return False, [], body, None, 0


class GroundProgram:
    """Atoms are the numbers from 1 to `atoms`, and a negative literal is default negation."""

    def __init__(self) -> None:
        self.atoms = 0
        self.rules: list[Rule] = []
        self.minimize: dict[int, list[tuple[int, int]]] = {}
        """Literals with weights, by priority."""
        self.shown: dict[str, list[list[int]]] = {}
        """For each shown term, the conjunctions under which it is shown."""
        self.externals: dict[int, bool | None] = {}
        """The value of each external atom; None if it is free."""
        self.edges: list[tuple[int, int, list[int]]] = []
        self.has_theory = False
        self.packed: Packed | None = None
        """Constraints that presolving has made of rules."""

    def new_atom(self) -> int:
        self.atoms += 1
        return self.atoms

    def read_atoms(self) -> Iterator[int]:
        """The atoms in bodies, sums, the objective and the conditions of shown terms and edges, with repeats."""
        objective = ([literal for literal, _ in terms] for terms in self.minimize.values())
        conditions = chain(chain.from_iterable(self.shown.values()), (edge[2] for edge in self.edges))
        lists = chain(
            (rule[BODY] for rule in self.rules), conditions, objective, [self.packed.atoms()] if self.packed else ()
        )
        return map(abs, chain.from_iterable(lists))


def write_aspif(grounder: Grounder, when_grounded: Callable[[], None] | None = None) -> bytes:
    """Ground, and return the program in aspif."""
    with _nameless_file() as file:
        grounder.control.register_backend(clingo.BackendType.Aspif, f"/dev/fd/{file.fileno()}", True)
        control = grounder.ground()
        if when_grounded:
            when_grounded()
        control.solve()  # This solves nothing; it completes the file.
        file.seek(0)
        start = max(len(file.readline()) - len(_HEADER), 0)
        file.seek(start)
        file.write(_HEADER)  # In place of clingo's, which announces several steps.
        file.seek(start)
        data = file.read()
        file.truncate(0)  # clingo keeps it open, and it takes memory.
    if not data.endswith(b"\n0\n"):  # clingo reports no failed write.
        raise Declined("clingo could not write the whole ground program; is there a limit on the size of files?")
    return data


class Gauge:
    """The size of the ground program that a control hands to clasp. An observer would slow grounding severalfold."""

    def __init__(self, control: clingo.Control) -> None:
        """Before grounding."""
        self._control, self._file = control, _nameless_file()
        control.register_backend(clingo.BackendType.Aspif, f"/dev/fd/{self._file.fileno()}", False)

    def atoms_and_rules(self) -> tuple[int, int] | None:
        """Once, after grounding. None if the file could not be written."""
        with self._control.backend() as backend:  # A long constraint that never applies flushes clingo's buffer.
            unused = backend.add_atom()
            backend.add_rule([], [unused] * _PADDING)
        with self._file as file:
            file.seek(0)
            data = file.read()
            file.truncate(0)
        end = data.find(f"\n1 0 0 0 {_PADDING} {unused} ".encode())
        return None if end < 0 else (unused - 1, data.count(b"\n1 ", 0, end))


def as_aspif(program: GroundProgram) -> bytes:
    """The rules and the shown terms. The program must have nothing else."""
    lines = [b"asp 1 0 0"]
    for choice, head, body, weights, bound in program.rules:
        terms = body if weights is None else chain.from_iterable(zip(body, weights, strict=True))
        numbers = [RULE, int(choice), len(head), *head, *([0] if weights is None else [1, bound]), len(body), *terms]
        lines.append(" ".join(map(str, numbers)).encode())
    for text, conditions in program.shown.items():
        for condition in conditions:
            lines.append(" ".join(map(str, [OUTPUT, len(text.encode()), text, len(condition), *condition])).encode())
    return b"\n".join([*lines, b"0\n"])


def load_aspif(control: clingo.Control, data: bytes) -> None:
    """Give clingo a program that is ground already."""
    import tempfile

    with tempfile.NamedTemporaryFile(prefix="pysolve-") as file:  # clingo reads only files that have a name.
        file.write(data)
        file.flush()
        control.load_aspif([file.name])


def _nameless_file() -> IO[bytes]:
    """A file that a killed process does not leave behind."""
    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("aspif"), "r+b")
    import tempfile

    return tempfile.TemporaryFile()


def read_aspif(data: bytes) -> GroundProgram:
    """Parse what `write_aspif` returns. `#project` and `#heuristic` change no solution, and are skipped."""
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
    return program


def outputs_and_rest(data: bytes) -> tuple[list[tuple[str, list[int]]], bytes, bool]:
    """Each shown term with its condition, the lines that are all numbers, and whether there are theory atoms."""
    pieces = _OUTPUT.split(data[data.index(b"\n") : -1])
    conditions = numeric_rows(b"\n".join(pieces[2::3]))
    outputs = [(text.decode(), condition[1:]) for text, condition in zip(pieces[1::3], conditions, strict=False)]
    statements, theory = re.subn(rb"\n9 .*", b"", b"".join(pieces[::3]))
    return outputs, statements[1:], theory > 0


def numeric_rows(lines: bytes) -> list[list[int]]:
    """Lines of numbers. The JSON parser is the fastest way to them."""
    rows: list[list[int]] = json.loads(b"[[" + lines.replace(b" ", b",").replace(b"\n", b"],[") + b"]]")
    return rows
