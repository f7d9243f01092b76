"""An instance: the program to solve, and what is known about it as a puzzle."""

from typing import NamedTuple

from pysolve.ground.program import Program
from pysolve.syntax.atoms import Facts
from pysolve.syntax.statements import Note


class WhyNot(NamedTuple):
    """The reason why each thing cannot be done with an instance of a puzzle, or None where it can."""

    checker: str | None = None
    """Why the puzzle's checker cannot check the instance's solutions."""
    dp: str | None = None
    answer_rule: str | None = None
    board: str | None = None
    """Why the instance cannot be written in a format that holds only a board."""
    facts: str | None = None
    """Why the instance cannot be written as facts and rules."""


class Instance(NamedTuple):
    """One problem to solve, as `load` and `parse` return it. Only `file`, `files`, `puzzle` and `facts` are public.

    It holds all the text that solving needs, so it can be pickled and solved elsewhere.
    """

    file: str
    puzzle: str | None
    program: Program
    why_not: WhyNot
    files: tuple[str, ...] = ()
    """All its files, if several were joined."""
    detected: bool = False
    """Whether the puzzle was inferred from the format, the facts or the rules, since nothing named it."""
    is_board: bool = False
    """Whether it was written in one of its puzzle's formats."""
    reference: "Instance | None" = None
    """The same instance under the puzzle's own encoding, if the user's rules replace that.

    For a puzzle with a checker or a DP, that encoding is the one that they were written for.
    """
    answer_is_its_own: bool = True
    """Whether its answer rule was written for its encoding, and not taken over from the puzzle."""
    notes: tuple[Note, ...] = ()
    """The `%@` lines of the instance's own files, as opposed to the encoding's."""
    warnings: tuple[str, ...] = ()
    set_aside: str | None = None
    """A sentence that says which of the puzzle's extras do not apply, if any."""
    doubt: str | None = None
    """A warning that its board may be another puzzle's, to be shown if it has no solution."""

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
        """Draw the bare board as SVG. Return None if the encoding declares no drawing."""
        from pysolve.drawing import svg_of

        return svg_of(self.program, self.title, [])
