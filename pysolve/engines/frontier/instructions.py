"""The instructions that a plan is made of. The plain sweep and the compiled one both follow them.

A state has two parts. Its *bits* say what the unfinished constraints still need. Its *closure* says which of the
open recursive atoms reach which, and each of those atoms has a *slot* in it.
"""

from typing import NamedTuple

# Instructions on the bits are (code, bit, a, b, c, d).
FAIL = 0
"""Kill the state."""
FORBID = 1
"""Kill the state if the bit is set."""
CLASH = 2
"""Kill the state if the bit and bit a are both set."""
CLEAR = 3
"""Clear the bit."""
WRITE = 4
"""OR the number a into the state, from the bit upwards."""
CARRY = 5
"""Clear the bit and, if it was set, set bit a."""
COUNT = 6
"""Lower the weight that a sum still needs by b, to 0 at the least. That need is a field, a bits wide.

If it then exceeds c, the state dies, unless d says that a literal is to come that satisfies the sum alone.
"""

# Instructions on the closure are (code, a, b, literal), and are skipped unless the literal is 0 or has been chosen.
OPEN = 0
"""Give slot a to an atom."""
REACH = 1
"""Add an arc from the root to a."""
JOIN = 2
"""Add an arc from a to b."""
JOIN_ACYCLIC = 3
"""Add an arc from a to b, and kill the state if that closes a cycle."""
AFFIRM = 4
"""Make a true, so that the root must reach it in the end."""
DENY = 5
"""Make a false, so that the root may never reach it."""
CLOSE = 6
"""Free slot a, whose atom has no more arcs."""

BitInstruction = tuple[int, int, int, int, int, int]
ClosureInstruction = tuple[int, int, int, int]

WORD = 64
"""The number of bits in a word. No field lies across two words."""
MOST_VARIABLES = 60
"""The most variables in one step, so that their values fit a word."""
MOST_GUESSES = 6
"""The most variables of a step that can take both values in one state."""


class SweepStep(NamedTuple):
    """Some variables that are set together. States merge only between steps."""

    variables: list[int]
    branches: list[list[BitInstruction]]
    """Two lists of instructions for each variable in turn: for its being false, and for its being true."""
    read: int
    """A mask of the bits that the branches read or clear. They only set any others."""
    closure: list[ClosureInstruction]
