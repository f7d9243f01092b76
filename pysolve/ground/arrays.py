"""Read a large ground program from aspif into arrays."""

import re
from typing import NamedTuple

import numpy as np

from pysolve.ground.aspif import Rule, split_outputs
from pysolve.ground.packed import Array, Packed, runs_from, starts_of
from pysolve.ground.program import RULE
from pysolve.runtime.processes import release_free_memory

_RULE_LINES = re.compile(rb"((?:\n%d [^\n]*+)++)" % RULE)


class Rules(NamedTuple):
    """Ground rules in arrays, with one entry for each rule."""

    is_choice: Array
    is_weighted: Array
    heads: Packed
    """The head atoms of each rule. Only the literals mean anything, and not the weights or bounds."""
    bodies: Packed
    """The body of each rule, as a sum. A plain body is the sum that needs all its literals."""

    def only(self, rules: Array) -> "Rules":
        return Rules(self.is_choice[rules], self.is_weighted[rules], self.heads.only(rules), self.bodies.only(rules))

    def unpacked(self) -> list[Rule]:
        parts = self.is_choice.tolist(), self.is_weighted.tolist(), self.heads.unpacked(), self.bodies.unpacked()
        return [
            (choice, head[0], *body) if weighted else (choice, head[0], body[0], None, 0)
            for choice, weighted, head, body in zip(*parts, strict=True)
        ]


class ProgramArrays(NamedTuple):
    """A ground program, with its rules and its shown terms in arrays."""

    atoms: int
    """The highest number of an atom in the rules and conditions."""
    rules: Rules
    terms: list[str]
    conditions: Packed
    """For each of the terms, the literals under which it is shown. A term may come several times."""
    rest: bytes
    """A program in aspif with all the other statements."""


def read_arrays(data: bytes) -> ProgramArrays:
    """Parse a whole program in aspif."""
    release_free_memory()
    pieces = _RULE_LINES.split(data)
    rest, text = b"".join(pieces[::2]), b"".join(pieces[1::2])
    del pieces
    rules = _rules(*_numbers_and_lines(text))
    del text
    release_free_memory()
    terms, lines, rest = split_outputs(rest)
    conditions = _conditions(*_numbers_and_lines(b"\n".join([b"", *lines])))
    atoms = max(int(np.abs(part.literals).max(initial=0)) for part in (rules.heads, rules.bodies, conditions))
    return ProgramArrays(atoms, rules, terms, conditions, rest)


def _numbers_and_lines(text: bytes) -> tuple[Array, Array]:
    """Parse lines that each follow a line feed. Returns all their numbers, and the place of each line's first."""
    characters = np.frombuffer(text, np.uint8)
    lines = np.flatnonzero(characters[characters <= ord(" ")] == ord("\n"))  # Each number follows one such character.
    return np.fromstring(text, np.int32, sep=" "), lines


def _conditions(numbers: Array, lines: Array) -> Packed:
    """Pack lines of the form `size literal...`."""
    sizes = numbers[lines]
    literals = numbers[runs_from(lines + 1, sizes)]
    return Packed(starts_of(sizes), literals, np.ones_like(literals), sizes)


def _rules(numbers: Array, lines: Array) -> Rules:
    """Pack aspif's rule lines: `1 choice size head... 0 size body...`, or `... 1 bound size literal weight...`."""
    head_sizes = numbers[lines + 2]
    head_atoms = numbers[runs_from(lines + 3, head_sizes)]
    body = lines + 3 + head_sizes
    weighted = numbers[body]
    sizes = numbers[body + 1 + weighted]
    places = runs_from(body + 2 + weighted, sizes, 1 + weighted)
    literals = numbers[places]
    places += np.repeat(weighted, sizes)
    weights = np.where(np.repeat(weighted == 1, sizes), numbers[places], 1)
    heads = Packed(starts_of(head_sizes), head_atoms, head_atoms, head_sizes)
    return Rules(
        numbers[lines + 1] == 1, weighted == 1, heads, Packed(starts_of(sizes), literals, weights, numbers[body + 1])
    )
