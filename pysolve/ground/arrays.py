"""The rules of a large aspif text as arrays."""

import re
from typing import NamedTuple

import numpy as np

from pysolve.ground.aspif import Rule
from pysolve.ground.packed import Array, Packed, runs_from, starts_of

_RULE_LINES = re.compile(rb"((?:\n1 [^\n]*+)++)")


class Rules(NamedTuple):
    is_choice: Array
    is_weighted: Array
    heads: Packed
    """Only its literals mean anything."""
    bodies: Packed
    """A plain body is the sum that needs all its literals."""

    def only(self, rules: Array) -> "Rules":
        return Rules(self.is_choice[rules], self.is_weighted[rules], self.heads.only(rules), self.bodies.only(rules))

    def unpacked(self) -> list[Rule]:
        parts = self.is_choice.tolist(), self.is_weighted.tolist(), self.heads.unpacked(), self.bodies.unpacked()
        return [
            (choice, head[0], *body) if weighted else (choice, head[0], body[0], None, 0)
            for choice, weighted, head, body in zip(*parts, strict=True)
        ]


def rules_and_rest(data: bytes) -> tuple[Rules, bytes]:
    """The rest is an aspif text with all the other statements."""
    pieces = _RULE_LINES.split(data)
    rest, text = b"".join(pieces[::2]), b"".join(pieces[1::2])
    del pieces
    characters = np.frombuffer(text, np.uint8)
    lines = np.flatnonzero(characters[characters <= ord(" ")] == ord("\n"))  # Each number follows one such character.
    return _rules(np.fromstring(text, np.int32, sep=" "), lines), rest


def _rules(numbers: Array, lines: Array) -> Rules:
    """A line is `1 choice size head... 0 size body...`, or `... 1 bound size literal weight...`."""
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
