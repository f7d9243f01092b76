"""Helpers that all text output shares: plurals, tables, costs, atoms and solutions."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from pysolve.errors import printable
from pysolve.events import Cost
from pysolve.instance import Instance
from pysolve.syntax.atoms import Atoms, decimal, in_order
from pysolve.syntax.predicates import words


class Style(NamedTuple):
    """What the terminal can show."""

    ascii: bool = False
    colour: bool = False


def plural(number: int, noun: str) -> str:
    """Write a number with its noun: `1 solution`, `2 solutions`."""
    return f"{decimal(number)} {noun}{'' if number == 1 else 's'}"


def table(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> str:
    """Lay rows out in columns two spaces apart. The columns numbered in `right` are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        (cell.rjust(widths[at]) if at in right else cell.ljust(widths[at]) for at, cell in enumerate(row))
        for row in rows
    )
    return "\n".join("  ".join(cells).rstrip() for cells in lines)


def cost_text(cost: Cost) -> str:
    """Write a cost as clingo prints it."""
    return " ".join(map(str, cost))


def atoms_text(atoms: Atoms) -> str:
    return printable(" ".join(in_order(atoms))) or "(no atoms)"


def puzzle_tag(instance: Instance) -> str:
    """Return ` [puzzle NAME]` for the end of a closing line, or nothing if the instance has no puzzle."""
    return f" [puzzle {printable(instance.puzzle)}]" if instance.puzzle else ""


def solution_heading(number: int, cost: tuple[int, ...] | None) -> str:
    """Return the line above one of several solutions."""
    return f"Solution {number}, cost {cost_text(cost)}" if cost else f"Solution {number}"


def solution_text(instance: Instance, solution: Atoms, style: Style) -> str:
    """Draw a solution as text or, if a picture would show nothing of it, list its atoms."""
    rules = instance.program.declarations.draw
    if not rules:
        return atoms_text(solution)
    from pysolve.drawing import text_of

    drawn = words(rules)
    picture = text_of(instance.program, solution, ascii=style.ascii, colour=style.colour)
    if picture and solution and not any(atom.partition("(")[0].lstrip("-") in drawn for atom in solution):
        return f"{picture}\n\n{atoms_text(solution)}"
    return picture or atoms_text(solution)
