"""Ask clasp whether a ground program has an answer set that shows a given solution."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import clingo

from pysolve.events import Cost, HiddenChoices
from pysolve.ground.aspif import numeric_rows, split_objective, split_outputs
from pysolve.ground.clasp import reserve_atoms
from pysolve.ground.program import cost_under
from pysolve.syntax.atoms import Atoms

_CONFLICTS = 10_000
"""The budget for making a solution's hidden choices cheaper."""


class Judge:
    """clasp with a program in it, which solves under assumptions. It raises `RuntimeError` if weights pass 32 bits."""

    def __init__(self, aspif: bytes, *, optimises: bool) -> None:
        """Load the program. With `optimises`, clasp looks for the cheapest hidden choices where none are given."""
        terms, conditions, rules = split_outputs(aspif)
        self._objective, without_objective = split_objective(rules)
        self._control = clingo.Control(["--eq=0"], lambda *_: None)  # See engine asp on that option.
        self._control.enable_cleanup = False
        self._control.add((rules if optimises else without_objective).decode())
        rows = numeric_rows(b"\n".join(conditions))
        self._shown = self._literals([(term, row[1:]) for term, row in zip(terms, rows, strict=False)])

    def cost_of(self, solution: Atoms, hidden: HiddenChoices) -> Cost | None:
        """Return the cost of an answer set that shows exactly these atoms, or None if there is none."""
        if not self._shown.keys() >= solution:
            return None
        costs: list[Cost] = []
        assumptions = [literal if term in solution else -literal for term, literal in self._shown.items()]
        self._control.solve(
            [*assumptions, *hidden], on_model=lambda model: costs.append(cost_under(self._objective, model.is_true))
        )
        return costs[-1] if costs else None

    def low_cost_of(self, solution: Atoms, at_most: Cost = ()) -> Cost | None:
        """Return the least cost that a limited search finds for these atoms. None if none is within `at_most`."""
        settings: Any = self._control.configuration.solve
        settings.opt_mode, settings.models, settings.solve_limit = _within(at_most), 1, "umax"
        first = self.cost_of(solution, ())
        if not first:
            return first
        settings.opt_mode, settings.models, settings.solve_limit = _within(first), 0, str(_CONFLICTS)
        return self.cost_of(solution, ()) or first

    def completed(
        self, solution: Atoms, at_most: Cost, is_free: Callable[[str], bool]
    ) -> tuple[Cost, list[str]] | None:
        """Find an answer set that shows these atoms, at no higher cost. Return its cost, and its free terms."""
        free = {term: literal for term, literal in self._shown.items() if is_free(term)}
        assumptions = [its if term in solution else -its for term, its in self._shown.items() if term not in free]
        settings: Any = self._control.configuration.solve
        settings.opt_mode = _within(at_most)
        with self._control.solve(assumptions, yield_=True) as models:
            for model in models:
                shown = [term for term, literal in free.items() if model.is_true(literal)]
                return cost_under(self._objective, model.is_true), shown
        return None

    def clash_among(self, absent: Sequence[str], conflicts: int) -> list[str] | bool:
        """Ask whether an answer set can lack all the `absent` terms.

        Returns True if one can, False if `conflicts` do not settle that, and otherwise an unsatisfiable core of them.
        """
        settings: Any = self._control.configuration.solve
        settings.models, settings.solve_limit = 1, conflicts
        core: set[int] = set()
        result = self._control.solve([-self._shown[term] for term in absent], on_core=core.update)
        return [term for term in absent if -self._shown[term] in core] if result.unsatisfiable else not result.unknown

    def is_tight(self) -> bool:
        """Whether the program has no positive recursion. Only a search finds that out."""
        return not self._control.statistics["problem"]["lp"]["sccs"]

    def _literals(self, outputs: list[tuple[str, list[int]]]) -> dict[str, int]:
        """Find or make, for each term, a literal that is true when it is shown."""
        conditions: dict[str, list[list[int]]] = {}
        for term, condition in outputs:
            conditions.setdefault(term, []).append(condition)
        terms = chain.from_iterable(self._objective.values())
        read = chain((literal for literal, _ in terms), *(condition for _, condition in outputs))
        literals = {}
        highest = max(map(abs, read), default=0)
        with self._control.backend() as backend:
            reserve_atoms(backend, highest)
            for term, its in conditions.items():
                if len(its) == 1 and len(its[0]) == 1:
                    literals[term] = its[0][0]
                    continue
                literals[term] = backend.add_atom()
                for condition in its:
                    backend.add_rule([literals[term]], condition)
        return literals


def _within(cost: Cost) -> str:
    """Write clasp's mode for optimising among the models of at most this cost."""
    return ",".join(["opt", *map(str, cost)])
