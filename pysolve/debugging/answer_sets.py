"""Search a program's answer sets for one with some atom, or for one near another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import clingo
from clingo import Symbol

from pysolve.errors import Declined
from pysolve.events import Cost
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import THEORY, Program, cost_under, has_line
from pysolve.syntax.atoms import Atoms

_CONFLICTS = 500
"""The budget of each search for something cheaper or nearer. The truth of an atom does not depend on those."""
_REPAIRS = 20


class AnswerSet(NamedTuple):
    atoms: Sequence[Symbol]
    """All its atoms, and the terms that it shows."""
    shown: Atoms
    cost: Cost
    is_optimal: bool = False
    """Whether it is proved that none under the same assumptions costs less."""


class AnswerSets:
    """Searches one program's answer sets with clasp, under assumptions."""

    def __init__(self, program: Program) -> None:
        program.refuse_steps()
        grounding = Grounding(program, always_record=True)
        self._clasp = grounding.clasp(["--eq=0"] if program.has_disjunction() else [], lists=False)
        if has_line(grounding.aspif(), THEORY):
            raise Declined("it has theory atoms, whose meaning its rules do not give")
        self._control, self._outputs = self._clasp.control, grounding.outputs()
        with self._control.backend() as backend:
            self.true: int = backend.add_atom()
            backend.add_rule([self.true])
            self._shown = dict.fromkeys(self._outputs.facts, self.true) | self._outputs.literals
            for term in self._outputs.conditions.keys() - self._shown.keys():
                self._shown[term] = backend.add_atom()
                for condition in self._outputs.conditions[term]:
                    backend.add_rule([self._shown[term]], condition)
        self._core: Sequence[int] = ()

    def literal(self, atom: str) -> int:
        """Return the literal of an atom or, if there is no such atom, of a shown term."""
        found = self._control.symbolic_atoms[clingo.parse_term(atom)]
        if found is None or not found.literal:
            return self._shown.get(atom, -self.true)
        return self.true if found.is_fact else found.literal

    def others_absent(self, atoms: Sequence[str]) -> list[int]:
        """List the literals that say that nothing but these atoms and the facts is shown."""
        return [-its for term, its in self._shown.items() if term not in atoms and its != self.true]

    def any(self, assumptions: Sequence[int] = ()) -> AnswerSet | None:
        """Find an answer set with these literals, however long that takes."""
        return self._search(assumptions, "ignore", "umax")

    def cheaper(self, start: AnswerSet, assumptions: Sequence[int] = ()) -> AnswerSet:
        """Look briefly for an answer set that is cheaper than `start`, under the assumptions. Fall back on `start`."""
        if not start.cost:
            return start
        return self._search(assumptions, ",".join(["opt", *map(str, start.cost)]), _CONFLICTS) or start

    def near(self, start: AnswerSet, literal: int) -> AnswerSet | None:
        """Look briefly for an answer set that has the literal, and keeps most of the shown atoms of `start`."""
        kept = [its for term in sorted(start.shown) if (its := self._shown[term]) not in (self.true, -literal)]
        for _ in range(_REPAIRS):
            if found := self._search([literal, *kept], "ignore", _CONFLICTS):
                return self.cheaper(found, [literal, *kept])._replace(is_optimal=False)
            dropped = set(self._core).intersection(kept) or set(kept[::2])
            kept = [each for each in kept if each not in dropped]
        return None

    def _search(self, assumptions: Sequence[int], mode: str, conflicts: int | str) -> AnswerSet | None:
        settings: Any = self._control.configuration.solve
        settings.opt_mode, settings.solve_limit, settings.models = mode, conflicts, int(mode == "ignore")
        found: list[AnswerSet] = []

        def keep(model: clingo.Model) -> None:
            shown = self._clasp.solution(model)
            found.append(AnswerSet(model.symbols(atoms=True, terms=True), shown, cost_under(objective, model.is_true)))

        objective, self._core = self._clasp.objective, ()
        result = self._control.solve(assumptions, on_last=keep, on_core=lambda core: setattr(self, "_core", core))
        return found[-1]._replace(is_optimal=mode != "ignore" and bool(result.exhausted)) if found else None
