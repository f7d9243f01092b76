"""A program whose constraints can be switched on and off, each ground one by itself."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from itertools import groupby

from pysolve.events import Cost
from pysolve.ground.switches import BROKEN, VALUE, relaxed
from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.reasoning.moves import LegalMoves, with_named_atoms_shown, with_steps_shown
from pysolve.reasoning.reasons import Reason, reason_for
from pysolve.reasoning.rotation import Rotation
from pysolve.sat.search import SatSearch
from pysolve.sat.solver import DEFAULT, Solver
from pysolve.syntax.atoms import Args, Term, in_order, split
from pysolve.translate.formula import Formula
from pysolve.translate.pipeline import formula_for
from pysolve.translate.simplify import simplify

_FEW = 10
"""The core size up to which a call of the solver for each member costs less than model rotation."""


class Rulebook:
    """An instance's formula with a switch for each rule instance: a literal that, when assumed, makes it hold.

    `values` lets `breaches` quote aggregates. The atoms of the `moves` get literals even if they are not shown.
    """

    def __init__(self, instance: Instance, moves: Iterable[Move] = (), *, values: bool = False) -> None:
        program, self._constraints = relaxed(instance.program, values=values)
        self.formula = formula = formula_for(with_named_atoms_shown(with_steps_shown(program), moves))
        self._keys: dict[int, list[Args]] = {}
        self._values: dict[Args, list[tuple[Term, int]]] = {}
        for text in in_order(text for text in formula.shown if text.startswith((BROKEN, VALUE))):
            literal, (name, args) = formula.shown.pop(text), split(text)
            if name == BROKEN:
                self._keys.setdefault(-literal, []).append(args)
            else:
                self._values.setdefault(args[1:], []).append((args[0], literal))
        self.switches = list(self._keys)
        self.legal_moves = LegalMoves(instance.program, formula)
        self._optimum: Cost = ()

    @cached_property
    def search(self) -> SatSearch:
        return SatSearch(self.formula)

    def with_all_rules(self) -> Formula:
        """Return the formula with every switch on: that of the instance itself, over the same variables."""
        formula = copy(self.formula)
        formula.fixed, formula.objective = formula.fixed + self.switches, list(formula.objective)
        simplify(formula)
        return formula

    def require_optimum(self, optimum: Cost) -> None:
        """Add a switch that demands this cost. That must come before any search."""
        self._optimum = optimum
        self.switches.append(switch := self.formula.new_variable())
        for level, cost in zip(self.formula.objective, optimum, strict=True):
            total = level.at_most(level.weight(cost))
            if total.bound > 0:
                self.formula.sums.append(total.unless(-switch))

    def note_groups(self, moves: Iterable[Move]) -> None:
        """Record the at-most-one groups of steps that the implicit rules imply, so that sums get smaller diagrams.

        That must come before any search. A group in which the moves have two steps is left out.
        """
        formula = self.formula
        if not any(max(total.weights, default=1) > 1 for total in (*formula.sums, *dict(formula.gates).values())):
            return
        unweighted = copy(formula)
        unweighted.sums = [total for total in formula.sums if max(total.weights, default=1) == 1]
        unweighted.gates = [(head, total) for head, total in formula.gates if max(total.weights, default=1) == 1]
        solver = Solver(unweighted, DEFAULT)
        solver.add([switch] for switch in self.taken_for_granted(givens=False))
        made = set(map(self.legal_moves.literal, moves))
        for number, (_, atoms) in enumerate(groupby(self.legal_moves.atoms, lambda atom: atom.rpartition(",")[0])):
            group = {self.legal_moves.literals[atom] for atom in atoms}
            are_exclusive = all(
                {-other for other in group - {each}} <= set(solver.implied([each]) or ()) for each in group
            )
            if len(group & made) < 2 and are_exclusive and formula.groups.keys().isdisjoint(group):
                formula.groups |= dict.fromkeys(group, number)

    def taken_for_granted(self, *, givens: bool = True) -> list[int]:
        """Return the switches of the rules that only define the moves, or enforce a given."""
        granted = [
            (each.name and each.name.implicit) or (givens and self.legal_moves.keeps_a_given(each.statement))
            for each in self._constraints
        ]
        return [switch for switch, keys in self._keys.items() if any(granted[int(key[0])] for key in keys)]

    def minimal(self, soft: Sequence[int], hard: Sequence[int] = ()) -> list[int] | None:
        """Find a minimal subset of `soft` that contradicts `hard`. Return None if all of `soft` is consistent."""
        search = self.search
        if search.satisfiable([*hard, *soft]):
            return None
        core = within(soft, search.core)
        needed: set[int] = set()
        while (literal := next((each for each in reversed(core) if each not in needed), None)) is not None:
            others = [each for each in core if each != literal]
            if not search.satisfiable([*hard, *others]):
                core = within(others, search.core)
                continue
            needed.add(literal)
            if not self.formula.recursion and len(core) > _FEW:
                self._rotation.needed(search.solver.model, literal, set(core), needed, set(hard))
        return core

    @cached_property
    def _rotation(self) -> Rotation:
        return Rotation(self.formula)

    def reasons_for(self, switches: Iterable[int]) -> tuple[Reason, ...]:
        """Put into words what these rule instances demand."""
        optimal = Reason("optimal", f"the cost must be the optimum, {', '.join(map(str, self._optimum))}")
        return tuple(self._reason(self._keys[each][0]) if each in self._keys else optimal for each in switches)

    def breaches(self, switches: Iterable[int]) -> tuple[Reason, ...]:
        """Say how the last model breaks these rule instances. Those with the same words become one."""
        merged: dict[tuple[str | None, str], Reason] = {}
        for key in (key for switch in switches for key in self._keys[switch]):
            reason = self._reason(key, broken=True)
            known = merged.get(reason[:2])
            merged[reason[:2]] = known._replace(cells=known.cells + reason.cells) if known else reason
        return tuple(merged.values())

    def _reason(self, key: Args, *, broken: bool = False) -> Reason:
        constraint, template = self._constraints[int(key[0])], None
        if broken and constraint.name and constraint.name.breach:
            values = (value for value, literal in self._values.get(key, ()) if literal in self.search.solver.model)
            template = constraint.name.breach.replace("{#}", str(next(values, "?")))
        return reason_for(constraint, key[1:], template)


def within(literals: Iterable[int], core: Iterable[int]) -> list[int]:
    """Return the literals that the core has, in their own order."""
    return list(filter(set(core).__contains__, literals))
