"""What `check`, `explain` and `hint` find, in words and on the board."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from pysolve.drawing import svg_of, text_of
from pysolve.errors import printable
from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.output.words import Style, cost_text, puzzle_tag
from pysolve.reasoning.check import Verdict
from pysolve.reasoning.explain import Explanation
from pysolve.reasoning.rulebook import Reason
from pysolve.syntax.atoms import Solution

_LISTED = 6
"""More reasons than this that differ only in their cell share one sentence."""


class Account(NamedTuple):
    """A headline with its reasons, below the board on which their cells are marked."""

    headline: str
    reasons: Sequence[Reason] = ()
    moves: Sequence[Move] = ()
    """To be drawn."""
    before: str = ""
    after: str = ""
    latest: Move | None = None
    """A further move, to be drawn and marked."""

    def text(self, instance: Instance, style: Style) -> str:
        atoms, marks = self._atoms(), self._marks()
        picture = None
        if (
            atoms or marks or self.latest or not self.before
        ):  # A bare board would add nothing to the one that came before.
            picture = text_of(instance.program, atoms, marks, self.latest, ascii=style.ascii, colour=style.colour)
        lines = [self.headline, *reason_lines(self.reasons), self.after]
        if instance.detected:
            lines.append(puzzle_tag(instance).strip())
        words = "\n".join(printable(line) for line in lines if line)
        return "\n\n".join(paragraph for paragraph in (self.before, picture, words) if paragraph)

    def svg(self, instance: Instance) -> str | None:
        return svg_of(instance.program, instance.title, [self._atoms()], self._marks(), self.latest)

    def _atoms(self) -> Solution:
        """An atom that no rule can show may lie anywhere, so it is left out."""
        impossible = {reason.impossible for reason in self.reasons}
        return frozenset(move.atom for move in self.moves if move.holds and move.atom not in impossible)

    def _marks(self) -> frozenset[tuple[int, int]]:
        return frozenset(cell for reason in self.reasons for cell in reason.cells)


def of_verdict(verdict: Verdict, moves: Sequence[Move], number: int, total: int, *, partial: bool) -> Account:
    """For the solution of this number among so many: the first that fails, or else the last."""
    after = ""
    if not verdict.valid:
        what = "part of any solution" if partial else "a solution"
        headline = f"Not {what}:" if total == 1 else f"Solution {number} of the file is not {what}:"
        if verdict.extendable:
            after = "The atoms are right so far: some solution has them all (see --partial)."
    elif partial:
        headline = "Right so far: some solution has all these atoms."
    else:
        headline = "This is a solution." if total == 1 else f"All {total} are solutions; the last is drawn."
    return Account(headline, verdict.broken, moves, after=after)


def optimality(verdict: Verdict) -> str:
    cost = cost_text(verdict.cost)
    if verdict.optimal:
        return f"It is optimal: its cost is {cost}."
    return f"It is not optimal: its cost is {cost}, and the optimum is {cost_text(verdict.optimum)}."


def of_explanation(explanation: Explanation) -> Account:
    count = len(explanation.reasons)
    if explanation.solvable:
        headline = "There is a solution, so there is nothing to explain."
    elif count == 0:
        headline = "No solution, even with every constraint off: the definitions contradict themselves."
    elif count == 1:
        headline = "No solution. This cannot hold:"
    elif count == 2:
        headline = "No solution. These 2 cannot hold together, though either can alone:"
    else:
        headline = f"No solution. These {count} cannot hold together, though any {count - 1} can:"
    return Account(headline, explanation.reasons)


def reason_lines(reasons: Sequence[Reason]) -> Iterator[str]:
    groups: dict[tuple[str | None, str], list[Reason]] = {}
    for reason in reasons:
        shares = reason.pattern if len(reason.cells) == 1 else None
        groups.setdefault((reason.rule, shares or reason.text), []).append(reason)
    for (rule, pattern), members in groups.items():
        if len(members) <= _LISTED or not all(len(reason.cells) == 1 for reason in members):
            yield from (f"  {reason}" for reason in members)
            continue
        yield f"  {rule}: {pattern}, for these {len(members)}:"
        cells = " ".join("({},{})".format(*reason.cells[0]) for reason in members)
        yield from wrap(cells, 100, initial_indent="    ", subsequent_indent="    ")
