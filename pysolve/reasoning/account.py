"""Tell what `check`, `explain` or `hint` has found: in words, below the board on which its cells are marked."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple, Self

from pysolve.drawing import svg_of, text_of
from pysolve.drawing.scene import Overlay
from pysolve.errors import printable
from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.reasoning.reasons import Reason, cell_of
from pysolve.syntax.atoms import Atoms, split

_LISTED = 6
"""The most reasons that are listed one by one if they differ only in their cell. More share one sentence."""


class Account(NamedTuple):
    """A headline with its reasons, and the moves that are to be drawn with them."""

    instance: Instance
    headline: str
    reasons: Sequence[Reason] = ()
    moves: Sequence[Move] = ()
    before: str = ""
    after: str = ""
    latest: Move | None = None
    """A further move, to be drawn and marked."""
    lines: Sequence[str] | None = None
    """The reasons in words, if they are not to be listed one by one."""
    draws: bool = True

    def text(self, *, ascii: bool = False, colour: bool = False) -> str:
        """Render the account as text for a terminal."""
        atoms, marks = self._atoms(), self.marks()
        picture = None
        is_bare = not (atoms or marks or self.latest)
        if self.draws and not (is_bare and self.before):  # A bare board would add nothing to what came before.
            picture = text_of(self.instance.program, atoms, self._overlay(), ascii=ascii, colour=colour)
        tag = printable(f"[puzzle {self.instance.puzzle}]") if self.instance.detected else ""
        words = "\n".join(filter(None, [self._words(), tag]))
        return "\n\n".join(paragraph for paragraph in (self.before, picture, words) if paragraph)

    def svg(self) -> str | None:
        """Draw the board. None if the encoding declares no drawing."""
        if not self.draws:
            return None
        return svg_of(self.instance.program, self.instance.title, [self._atoms()], self._overlay())

    def html(self) -> str:
        """Render the account as HTML for a notebook."""
        from html import escape

        before, words = (f"<pre>{escape(text)}</pre>" if text else "" for text in (self.before, self._words()))
        return f"<div>{before}{self.svg() or ''}{words}</div>"

    def details(self) -> list[str]:
        """List the lines that give the reasons."""
        return list(reason_lines(self.reasons) if self.lines is None else self.lines)

    def _words(self) -> str:
        lines = [*filter(None, [self.headline]), *self.details(), *filter(None, self.after.split("\n"))]
        return "\n".join(map(printable, lines))

    def _atoms(self) -> Atoms:
        """Return the atoms to draw. An atom that no rule can show is left out, since it may lie off the board."""
        impossible = {reason.impossible for reason in self.reasons}
        return frozenset(move.atom for move in self.moves if move.holds and move.atom not in impossible)

    def marks(self) -> frozenset[tuple[int, int]]:
        """Return the cells that the reasons are about, and those of the moves that they rest on."""
        premises = (cell_of(move) for reason in self.reasons for move in reason.rests_on)
        return frozenset([*(cell for reason in self.reasons for cell in reason.cells), *filter(None, premises)])

    def _overlay(self) -> Overlay:
        """Gather what is drawn over the board. Ruling out one value of a cell crosses out no cell."""
        crossed = [move.atom for move in self.moves if not move.holds and len(split(move.atom)[1]) != 3]
        on_edges = [move.atom for reason in self.reasons for move in reason.rests_on if not cell_of(move)]
        return Overlay(self.marks(), self.latest, crossed, on_edges)


class Accounted:
    """A mixin for a finding that carries an `Account`, and so draws itself in a notebook. The account is no field."""

    account: Account | None = None

    def with_account(self, account: Account) -> Self:
        """Attach the account, and return the finding."""
        self.account = account
        return self

    def _repr_html_(self) -> str | None:
        return self.account.html() if self.account else None

    def _repr_svg_(self) -> str | None:
        return self.account.svg() if self.account else None


def reason_lines(reasons: Sequence[Reason]) -> Iterator[str]:
    """Write a line for each reason, or one for many that differ only in their cell."""
    groups: dict[tuple[str | None, str], list[Reason]] = {}
    for reason in reasons:
        shares = reason.pattern if len(reason.cells) == 1 and not reason.rests_on else None
        groups.setdefault((reason.rule, shares or reason.text), []).append(reason)
    for (rule, pattern), members in groups.items():
        if len(members) <= _LISTED or not all(len(reason.cells) == 1 for reason in members):
            yield from (f"  {reason}" for reason in members)
            continue
        yield f"  {rule}: {pattern}, for these {len(members)}:"
        cells = " ".join("({},{})".format(*reason.cells[0]) for reason in members)
        yield from wrap(cells, 100, initial_indent="    ", subsequent_indent="    ")
