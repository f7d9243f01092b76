"""The ground program, read in bulk from clingo's aspif output. That is several times as fast as an observer."""

import gc
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import clingo

from pysolve.program.grounding import Grounder

Rule = tuple[bool, list[int], list[int], list[int] | None, int]
"""Is it a choice, its head atoms, its body literals, and a weight body's weights and lower bound."""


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

    def new_atom(self) -> int:
        self.atoms += 1
        return self.atoms


@contextmanager
def no_collection() -> Iterator[None]:
    """Pause the cycle collector, which would walk millions of small lists again and again."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def write_aspif(grounder: Grounder) -> bytes:
    """Ground, and return the program in aspif."""
    with tempfile.TemporaryFile() as file:  # It has no name, so a killed process leaves nothing behind.
        grounder.control.register_backend(clingo.BackendType.Aspif, f"/dev/fd/{file.fileno()}", True)
        grounder.ground().solve()  # This solves nothing; it completes the file.
        file.seek(0)
        return b"asp 1 0 0\n" + file.read().partition(b"\n")[2]


def read_aspif(data: bytes) -> GroundProgram:
    """Parse what `write_aspif` returns. `#project` and `#heuristic` change no solution, and are skipped."""
    program = GroundProgram()
    rules, shown = program.rules, program.shown
    top = 0
    for line in data.split(b"\n")[1:-2]:
        if line.startswith(b"4"):
            _, size, rest = line.split(b" ", 2)
            condition = list(map(int, rest[int(size) :].split()[1:]))
            shown.setdefault(rest[: int(size)].decode(), []).append(condition)
            top = max(top, 0, *map(abs, condition))
            continue
        if line.startswith(b"9"):
            program.has_theory = True
            continue
        kind, *numbers = map(int, line.split())
        literals = []
        if kind == 1:
            at = 2 + numbers[1]
            head = numbers[2:at]
            if numbers[at]:
                body = numbers[at + 3 :: 2]
                rules.append((numbers[0] == 1, head, body, numbers[at + 4 :: 2], numbers[at + 1]))
            else:
                body = numbers[at + 2 :]
                rules.append((numbers[0] == 1, head, body, None, 0))
            literals = head + body
        elif kind == 2:
            literals = numbers[2::2]
            program.minimize.setdefault(numbers[0], []).extend(zip(literals, numbers[3::2], strict=True))
        elif kind == 5:
            literals = numbers[:1]
            program.externals[numbers[0]] = (None, True, False, False)[numbers[1]]
        elif kind == 8:
            literals = numbers[3:]
            program.edges.append((numbers[0], numbers[1], literals))
        for literal in literals:
            if literal > top or -literal > top:
                top = abs(literal)
    program.atoms = top
    return program
