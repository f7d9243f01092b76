"""The instructions that a plan is made of. The plain sweep and the compiled one both follow them.

A state has two parts. Its *bits* say what the unfinished constraints still need. Its *closure* says which of the
open recursive atoms reach which, and each of those atoms has a *slot* in it.
"""

from typing import NamedTuple

# Instructions on the bits are (code, bit, a, b, c, d).
FAIL = 0
"""The state dies."""
FORBID = 1
"""It dies if the bit is set."""
CLASH = 2
"""It dies if the bit and bit a are both set."""
CLEAR = 3
"""The bit is cleared."""
WRITE = 4
"""The number a is ORed in, from the bit upwards."""
CARRY = 5
"""The bit is cleared, and if it was set, bit a is set."""
COUNT = 6
"""The field of a bits holds the weight that a sum still needs. That goes down by b, to 0 at the least. If it then
exceeds c, the state dies, unless d says that a literal is to come that satisfies the sum alone."""

# Instructions on the closure are (code, a, b, literal), and are skipped unless the literal is 0 or has been chosen.
OPEN = 0
"""Slot a is taken by an atom."""
REACH = 1
"""The root reaches a."""
JOIN = 2
"""There is an arc from a to b."""
JOIN_ACYCLIC = 3
"""The same, and the state dies if that closes a cycle."""
AFFIRM = 4
"""a is true, so the root must reach it in the end."""
DENY = 5
"""a is false, so the root may never reach it."""
CLOSE = 6
"""a has no more arcs, and gives up its slot."""

BitInstruction = tuple[int, int, int, int, int, int]
ClosureInstruction = tuple[int, int, int, int]

WORD = 64
"""No field lies across two words of this many bits."""
MOST_VARIABLES = 60
"""In one step, so that their values fit a word."""
MOST_GUESSES = 6
"""Of a step's variables, at most this many can take both values in one state."""


class SweepStep(NamedTuple):
    """Some variables that are set together. States merge only between steps."""

    variables: list[int]
    branches: list[list[BitInstruction]]
    """For each variable in turn: what its being false does, and then what its being true does."""
    read: int
    """A mask of the bits that the branches read or clear. They only set any others."""
    closure: list[ClosureInstruction]
