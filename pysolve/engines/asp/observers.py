"""What engine `asp` must know of the ground program, gathered while it is grounded."""

from collections.abc import Sequence

import clingo

from pysolve.events import Cost


class Objective(clingo.Observer):
    """The ground objective. `Model.cost` wraps at 32 bits, so costs are added up here."""

    def __init__(self) -> None:
        self.levels: dict[int, list[tuple[int, int]]] = {}

    def minimize(self, priority: int, literals: Sequence[tuple[int, int]]) -> None:
        self.levels.setdefault(priority, []).extend(literals)

    def cost(self, model: clingo.Model) -> Cost:
        levels = (self.levels[priority] for priority in sorted(self.levels, reverse=True))
        return tuple(sum(weight for literal, weight in level if model.is_true(literal)) for level in levels)

    def least(self, start: Sequence[int]) -> Cost:
        """A bound on all levels, from one on the first few."""
        levels = [self.levels[priority] for priority in sorted(self.levels, reverse=True)]
        return (*start, *(sum(min(weight, 0) for _, weight in level) for level in levels[len(start) :]))


class Shown(clingo.Observer):
    """The conditions under which each symbol is shown."""

    def __init__(self) -> None:
        self.conditions: dict[clingo.Symbol, list[Sequence[int]]] = {}

    def output_atom(self, symbol: clingo.Symbol, atom: int) -> None:
        self.output_term(symbol, [atom] if atom else [])

    def output_term(self, symbol: clingo.Symbol, condition: Sequence[int]) -> None:
        self.conditions.setdefault(symbol, []).append(condition)

    def atoms(self, control: clingo.Control) -> list[int]:
        """For each symbol that is not always shown, an atom that is true when it is. Some are made for this."""
        atoms = []
        with control.backend() as backend:
            for conditions in self.conditions.values():
                if len(conditions) == 1 and len(conditions[0]) == 1 and conditions[0][0] > 0:
                    atoms.append(conditions[0][0])
                elif all(conditions):
                    atoms.append(backend.add_atom())
                    for condition in conditions:
                        backend.add_rule(atoms[-1:], condition)
        return atoms
