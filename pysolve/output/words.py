"""Helpers that all text output shares: plurals, tables, costs, atoms and solutions."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import NamedTuple

from pysolve.errors import printable
from pysolve.events import Cost
from pysolve.instance import Instance
from pysolve.syntax.atoms import Atoms, decimal, in_order, joined_in_order, signature, split
from pysolve.syntax.predicates import words
from pysolve.syntax.values import Solution

_WIDTH = 100


class Style(NamedTuple):
    """What the terminal can show."""

    ascii: bool = False
    colour: bool = False
    is_terminal: bool = False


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
    return printable(joined_in_order(atoms)) or "(no atoms)"


def listed_text(solution: Atoms, style: Style) -> str:
    """List a solution's atoms. On a terminal, a long one has a paragraph a predicate."""
    text = atoms_text(solution)
    if style.is_terminal and len(text) > _WIDTH:
        from textwrap import fill

        groups: dict[str, list[str]] = {}
        for atom in in_order(solution):
            groups.setdefault(signature(atom) if split(atom)[0] and "(" in atom else "", []).append(atom)
        lines = (" ".join(printable(atom).replace(" ", "\0") for atom in atoms) for atoms in groups.values())
        paragraphs = (fill(line, _WIDTH, break_long_words=False, break_on_hyphens=False) for line in lines)
        text = "\n\n".join(paragraphs).replace("\0", " ")  # No line ends inside a string.
    return text


def values_text(solution: Atoms) -> str:
    """Write the line with the values of clingo-dl's or clingcon's variables, if there are any."""
    values = solution.values if isinstance(solution, Solution) else {}
    return printable(" ".join(f"{name}={values[name]}" for name in in_order(values)))


def puzzle_tag(instance: Instance) -> str:
    """Return ` [puzzle NAME]` for the end of a closing line, or nothing if the instance has no puzzle."""
    return f" [puzzle {printable(instance.puzzle)}]" if instance.puzzle else ""


def solution_heading(number: int, cost: tuple[int, ...] | None) -> str:
    """Return the line above one of several solutions."""
    return f"Solution {number}, cost {cost_text(cost)}" if cost else f"Solution {number}"


def solution_writer(instance: Instance, style: Style) -> Callable[[Atoms], str]:
    """Return `solution_text` for the instance or, where that only ever lists atoms, the quicker `atoms_text`."""
    if instance.program.declarations.draw or instance.program.system or style.is_terminal:
        return partial(solution_text, instance, style=style)
    return atoms_text


def solution_text(instance: Instance, solution: Atoms, style: Style) -> str:
    """Draw a solution as text, with the values of any theory variables below it.

    Its atoms are listed if there is no picture, or if the picture would show none of them.
    """
    if values := values_text(solution):
        return f"{_drawn(instance, solution, style)}\n{values}" if solution else values
    return _drawn(instance, solution, style)


def _drawn(instance: Instance, solution: Atoms, style: Style) -> str:
    rules = instance.program.declarations.draw
    if not rules:
        return listed_text(solution, style)
    from pysolve.drawing import text_of

    drawn = words(rules)
    picture = text_of(instance.program, solution, ascii=style.ascii, colour=style.colour)
    if picture and solution and not any(atom.partition("(")[0].lstrip("-") in drawn for atom in solution):
        return f"{picture}\n\n{listed_text(solution, style)}"
    return picture or listed_text(solution, style)
