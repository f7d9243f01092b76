"""An instance: the program to solve, and what is known about it as a puzzle."""

from typing import NamedTuple

from pysolve.ground.program import Program
from pysolve.syntax.atoms import Facts
from pysolve.syntax.statements import Note


class WhyNot(NamedTuple):
    """For each thing that can be done with an instance of a puzzle: None if it applies, or else the reason."""

    checker: str | None = None
    """Holding solutions to the puzzle's checker."""
    dp: str | None = None
    answer_rule: str | None = None
    board: str | None = None
    """Writing it in a format that holds only a board."""
    facts: str | None = None
    """Writing it as facts and rules."""


class Instance(NamedTuple):
    """What `load` and `parse` return. Only `file`, `files`, `puzzle` and `facts` are public.

    It holds all the text that solving needs, so it can be pickled and solved elsewhere.
    """

    file: str
    puzzle: str | None
    program: Program
    why_not: WhyNot
    files: tuple[str, ...] = ()
    """All its files, if several were joined."""
    detected: bool = False
    """Nothing named the puzzle: the format, the facts or the rules fit it."""
    is_board: bool = False
    """It was written in one of its puzzle's formats."""
    reference: "Instance | None" = None
    """If other rules replace the puzzle's own, or those that its extras were written for: the instance under those."""
    answer_is_its_own: bool = True
    """Its answer rule was written for its encoding, and not taken over from the puzzle."""
    notes: tuple[Note, ...] = ()
    """Its own `%@` lines."""
    warnings: tuple[str, ...] = ()
    set_aside: str | None = None
    """A sentence that says which of the puzzle's extras do not apply, if any."""
    rivals: tuple[str, ...] = ()
    """The other puzzles that its grid fits, if nothing settled which is meant."""

    @property
    def doubt(self) -> str | None:
        """What to say if it has no solution."""
        options = " or ".join(f"--puzzle {name}" for name in self.rivals)
        return f"this grid was read as {self.puzzle}, and fits other puzzles too: give {options}" if options else None

    @property
    def facts(self) -> Facts:
        return self.program.facts

    @property
    def title(self) -> str:
        return self.program.declarations.title or self.puzzle or self.file

    def __repr__(self) -> str:
        return f"<Instance {self.file!r}: {self.puzzle or 'program'}, {sum(map(len, self.facts.values()))} facts>"

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def svg(self) -> str | None:
        """The bare board. None if the encoding declares no drawing."""
        from pysolve.drawing import svg_of

        return svg_of(self.program, self.title, [])
