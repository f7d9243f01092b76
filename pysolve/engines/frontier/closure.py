"""The transitive closure among a sweep's open recursive atoms, as a square of bits in one integer."""

from collections.abc import Sequence

from pysolve.engines.frontier.instructions import (
    AFFIRM,
    CLOSE,
    DENY,
    JOIN,
    JOIN_ACYCLIC,
    OPEN,
    REACH,
    ClosureInstruction,
)


class Closures:
    """The operations on closures with a given number of slots.

    Each slot has a row, with a bit for each atom that it reaches, itself included.

    Once the root reaches an atom, it is *founded*, and its row and its column are empty. The row of an atom that is
    false, or reaches one that is, holds just the last bit. One more row has the atoms that are *wanted*: true, and not
    yet founded. Nothing is known of the other atoms' values, and that keeps states from splitting before they must.
    """

    def __init__(self, slots: int) -> None:
        self._slots, self._width = slots, slots + 1
        self._false = 1 << slots
        self._row_mask = (1 << self._width) - 1
        self._column = sum(1 << row * self._width for row in range(slots + 1))
        """A mask of the lowest bit of each row. Multiplying a row by it repeats that row in every row."""

    def after(self, closure: int, instructions: Sequence[ClosureInstruction]) -> list[int]:
        """Apply the instructions, and return the closures that result: none if it dies, and several if it splits."""
        closures = [closure]
        for code, one, other, _ in instructions:
            closures = [new for old in closures for new in self._follow(old, code, one, other)]
            if not closures:
                break
        return closures

    def _follow(self, closure: int, code: int, one: int, other: int) -> list[int]:
        if code == OPEN:
            return [closure | (1 << (one * self._width + one))]
        if code == REACH:
            return self._mark_founded(closure, self._row(closure, one))
        if code == JOIN_ACYCLIC and self._row(closure, other) >> one & 1:
            return []
        if code in (JOIN, JOIN_ACYCLIC):
            return self._join(closure, one, self._row(closure, other))
        if code == AFFIRM:
            return self._affirm(closure, one)
        if code == DENY:
            return self._join(closure, one, self._false)
        assert code == CLOSE
        return self._close(closure, one)

    def _row(self, closure: int, slot: int) -> int:
        return (closure >> (slot * self._width)) & self._row_mask

    def _mark_founded(self, closure: int, atoms: int) -> list[int]:
        """Mark the atoms of a row as founded. The state dies if that row is false."""
        return [] if atoms == self._false else [closure & ~(self._column * atoms)]

    def _join(self, closure: int, source: int, reached: int) -> list[int]:
        """Make every atom that reaches the source reach the atoms of `reached` too."""
        if not self._row(closure, source):
            return self._mark_founded(closure, reached)
        reaching = (closure >> source) & self._column
        if reached != self._false:
            return [closure | reaching * reached]
        if self._row(closure, self._slots) >> source & 1:
            return []
        return [(closure & ~(reaching * self._row_mask)) | (reaching * self._false)]

    def _affirm(self, closure: int, slot: int) -> list[int]:
        """Make an atom true, so that it and all that it reaches are wanted. The state dies if the atom is false."""
        reached = self._row(closure, slot)
        if reached == self._false:
            return []
        return [closure | (reached << (self._slots * self._width))]

    def _close(self, closure: int, slot: int) -> list[int]:
        """Free an atom's slot. If the atom is wanted, an open atom that reaches it must be wanted in its place."""
        wanted = self._row(closure, self._slots)
        if wanted >> slot & 1:
            heirs = [each for each in range(self._slots) if each != slot and self._row(closure, each) >> slot & 1]
            if not heirs:
                return []
            if not any(wanted >> heir & 1 for heir in heirs):  # Either the first is true, or it is false.
                cases = self._affirm(closure, heirs[0]) + self._join(closure, heirs[0], self._false)
                return [closed for case in cases for closed in self._close(case, slot)]
        return [closure & ~(self._column << slot) & ~(self._row_mask << (slot * self._width))]
