"""Put a rule instance into words, by its `%@ rule` line. A rule without one is quoted."""

from typing import NamedTuple

from pysolve.errors import excerpt, printable
from pysolve.ground.switches import Constraint
from pysolve.inputs.solutions import Move
from pysolve.reasoning.phrases import cells_in, filled
from pysolve.syntax.atoms import Args, split, unquote


class Reason(NamedTuple):
    """One instance of a rule, in words."""

    rule: str | None
    """The rule's name, if it has one."""
    text: str
    cells: tuple[tuple[int, int], ...] = ()
    """The cells that it is about."""
    file: str | None = None
    line: int | None = None
    pattern: str | None = None
    """The text with `(R,C)` for its cell, if it is about just one. The rule's other instances may share it."""
    impossible: str | None = None
    """The atom that no rule can show, if that is the reason."""
    implicit: bool = False
    """Whether its rule only defines the moves."""
    rests_on: tuple[Move, ...] = ()
    """In a hint: the moves and givens that make it a reason."""
    met: str | None = None
    """The words to use when the reason rests on one move that satisfies the rule."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file else None
        return f"{self.rule or place}: {self.words}" if self.rule or place else self.words

    @property
    def words(self) -> str:
        """The reason's text, with the moves that it rests on."""
        if self.met and self.rests_on and self.rests_on[0].holds and (cell := cell_of(self.rests_on[0])):
            return "{}, at ({},{})".format(self.met, *cell)
        return f"{self.text}, given {', '.join(map(phrase, self.rests_on))}" if self.rests_on else self.text


def cell_of(move: Move) -> tuple[int, int] | None:
    """Return the cell of a move like `bulb(R,C)` or `digit(R,C,D)`."""
    match split(move.atom)[1]:
        case (int(row), int(column)) | (int(row), int(column), _):
            return row, column
    return None


def phrase(move: Move) -> str:
    """Write a move briefly: `5 at (2,3)`, `no bulb at (1,1)`, or else as its atom."""
    name, args = split(move.atom)
    if cell := cell_of(move):
        return printable(
            "{}{} at ({},{})".format("no " * (not move.holds), unquote(args[2]) if args[2:] else name, *cell)
        )
    return printable("no " * (not move.holds) + move.atom)


def reason_for(constraint: Constraint, values: Args, template: str | None = None) -> Reason:
    """Put one ground instance of a constraint into words. The template defaults to what its `%@ rule` demands."""
    statement, name = constraint.statement, constraint.name
    binding = dict(zip(constraint.variables, values, strict=True))
    if name is None or not name.demand:
        where = ", ".join(f"{variable}={value}" for variable, value in binding.items())
        text = excerpt(statement.text, 400) + (f"  with {printable(where)}" if where else "")
        return Reason(name and name.name, text, (), statement.file, statement.line)
    template, cells = template or name.demand, cells_in(name.demand, binding)
    pattern = filled(template.replace(next(iter(cells)), "(R,C)"), binding) if len(cells) == 1 else None
    text = filled(template, binding)
    reason = Reason(
        name.name, text, tuple(cells.values()), statement.file, statement.line, pattern, None, name.implicit
    )
    return reason._replace(met=filled(name.met, binding)) if name.met else reason
