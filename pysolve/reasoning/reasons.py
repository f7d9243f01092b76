"""One instance of a rule, in the words of its `%@ rule` line or else as it is written."""

from typing import NamedTuple

from pysolve.errors import excerpt, printable
from pysolve.ground.switches import Constraint
from pysolve.reasoning.phrases import cells_in, filled
from pysolve.syntax.atoms import Args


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

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file else None
        return f"{self.rule or place}: {self.text}" if self.rule or place else self.text


def reason_for(constraint: Constraint, values: Args, template: str | None = None) -> Reason:
    """Put the instance with these values into words: what it demands, unless another template is given."""
    statement, name = constraint.statement, constraint.name
    binding = dict(zip(constraint.variables, values, strict=True))
    if name is None or not name.demand:
        where = ", ".join(f"{variable}={value}" for variable, value in binding.items())
        text = excerpt(statement.text, 400) + (f"  with {printable(where)}" if where else "")
        return Reason(name and name.name, text, (), statement.file, statement.line)
    template, cells = template or name.demand, cells_in(name.demand, binding)
    pattern = filled(template.replace(next(iter(cells)), "(R,C)"), binding) if len(cells) == 1 else None
    text = filled(template, binding)
    return Reason(name.name, text, tuple(cells.values()), statement.file, statement.line, pattern, None, name.implicit)
