"""Shrink a large ground program while it is still in arrays.

gringo writes `:- not 2 { ... } 2.` as four rules over three helper atoms. An atom that has one rule and lies on no
loop is equivalent to that rule's body. So unit propagation can settle it, and what is left of the rule is a plain sum.
"""

from itertools import chain

import numpy as np

from pysolve.ground.arrays import ProgramArrays, Rules
from pysolve.ground.aspif import GroundProgram, Rule, constraint, normal_rule, read_aspif
from pysolve.ground.packed import Array, Packed

_ROUNDS = 30
"""The most passes that one analysis makes over the arrays. Longer chains of inference are left to `simplify`."""


class _Conflict(Exception):
    pass


def presolved(arrays: ProgramArrays) -> tuple[GroundProgram, int]:
    """Make a smaller program with the same solutions and renumbered atoms. Returns it, and the old number of atoms."""
    program = read_aspif(arrays.rest)
    program.atoms = atoms = max(program.atoms, arrays.atoms)
    try:
        conditions = _Presolver(arrays.rules, atoms).fill(program, arrays.conditions)
    except _Conflict:
        program.rules, conditions = [constraint([])], arrays.conditions
    literals, starts = conditions.literals.tolist(), conditions.starts.tolist()
    for term, start, end in zip(arrays.terms, starts, starts[1:], strict=False):
        program.shown.setdefault(term, []).append(literals[start:end])
    return program, atoms


class _Presolver:
    def __init__(self, rules: Rules, atoms: int) -> None:
        self.rules, self.atoms = rules, atoms
        heads, bodies = rules.heads, rules.bodies
        self.head = heads.totals(heads.literals) * (heads.sizes == 1)
        """The head atom of each rule that has just one. That of a constraint is the atom 0, which is false."""
        self.value = np.zeros(atoms + 1, np.int8)
        self.value[0] = -1
        is_only_rule = (np.bincount(heads.literals, minlength=atoms + 1)[self.head] == 1) & (heads.sizes == 1)
        self.is_free_choice = is_only_rule & rules.is_choice & ~rules.is_weighted & (bodies.sizes == 0)
        defines = (is_only_rule & self.below_all_loops()[self.head]) | (heads.sizes == 0)
        self.is_equivalence = defines & ~rules.is_choice & _is_normal(bodies)

    def below_all_loops(self) -> Array:
        """Mark the atoms that are known not to depend on a positive loop."""
        heads, bodies = self.rules.heads, self.rules.bodies
        known = np.zeros(self.atoms + 1, bool)
        for _ in range(_ROUNDS):
            must_wait = bodies.totals((bodies.literals > 0) & ~known[np.abs(bodies.literals)]) > 0
            before, known = known, np.ones(self.atoms + 1, bool)
            known[heads.literals[heads.spread(must_wait)]] = False
            if np.array_equal(before, known):
                break
        return known

    def fill(self, program: GroundProgram, conditions: Packed) -> Packed:
        """Put the remaining rules and sums into the program, renumbered. Returns the `#show` conditions, renumbered."""
        sums = self.propagated()
        is_done = self.is_free_choice | (self.is_equivalence & (self.value[self.head] != 0))
        rules = self.rules.only(~is_done)
        read = np.fromiter(program.read_atoms(), np.int64)
        in_use = np.zeros(self.atoms + 1, bool)
        for literals in (read, conditions.literals, sums.literals, rules.heads.literals, rules.bodies.literals):
            in_use[np.abs(literals)] = True
        has_lost_its_rule = np.zeros(self.atoms + 1, bool)
        has_lost_its_rule[self.head[is_done]] = True
        has_lost_its_rule[0] = True
        in_use |= (self.value != 0) & ~has_lost_its_rule
        numbers = np.cumsum(in_use, dtype=np.int32)

        def renumbered(packed: Packed) -> Packed:
            return packed._replace(literals=numbers[np.abs(packed.literals)] * np.sign(packed.literals))

        def picked(mask: Array) -> list[int]:
            atoms: list[int] = numbers[in_use & mask].tolist()
            return atoms

        true, false = self.value > 0, self.value < 0
        choice: Rule = (True, picked(has_lost_its_rule & ~true & ~false), [], None, 0)
        program.rules = [
            choice,
            *rules._replace(heads=renumbered(rules.heads), bodies=renumbered(rules.bodies)).unpacked(),
        ]
        program.rules += [normal_rule(atom, []) for atom in picked(has_lost_its_rule & true)]
        settled = chain((-atom for atom in picked(~has_lost_its_rule & true)), picked(~has_lost_its_rule & false))
        program.rules += [constraint([literal]) for literal in settled]
        program.packed, program.atoms = renumbered(sums), int(numbers[-1])
        program.origins = np.concatenate([[0], np.flatnonzero(in_use)]).data
        _renumber_objective(program, numbers.tolist())
        return renumbered(conditions)

    def propagated(self) -> Packed:
        """Settle what unit propagation can. Returns the sums that must hold, over the atoms that stay open."""
        head, bodies = self.head[self.is_equivalence], self.rules.bodies.only(self.is_equivalence)
        for number in range(_ROUNDS + 1):
            head, bodies = self.reduced(head, bodies)
            if number == _ROUNDS or not self.settle(head, bodies):
                break
        value = self.value[head]
        sums, is_negated = bodies.only(value != 0), value[value != 0] < 0
        bounds = np.where(is_negated, sums.totals(sums.weights) - sums.bounds + 1, sums.bounds)
        return sums._replace(literals=np.where(sums.spread(is_negated), -sums.literals, sums.literals), bounds=bounds)

    def reduced(self, head: Array, bodies: Packed) -> tuple[Array, Packed]:
        """Drop the literals that are settled, and the equivalences that hold whatever the rest are."""
        state = self.value[np.abs(bodies.literals)] * np.sign(bodies.literals).astype(np.int8)
        need = bodies.bounds - bodies.totals(bodies.weights * (state > 0))
        verdict = (need <= 0).astype(np.int8) - (need > bodies.totals(bodies.weights * (state == 0)))
        agreement = verdict * self.value[head]
        if (agreement < 0).any():
            raise _Conflict
        return head[agreement == 0], bodies._replace(bounds=need).only(agreement == 0, state == 0)

    def settle(self, head: Array, bodies: Packed) -> bool:
        """Do one round of unit propagation, and return whether anything followed.

        If an atom is set both ways, one wins, and the next round meets the conflict.
        """
        slack, value = bodies.totals(bodies.weights) - bodies.bounds, self.value[head]
        needed = bodies.literals[bodies.weights > bodies.spread(np.where(value > 0, slack, 2**62))]
        barred = bodies.literals[bodies.weights >= bodies.spread(np.where(value < 0, bodies.bounds, 2**62))]
        literals = np.concatenate([needed, -barred, head[bodies.bounds <= 0], -head[slack < 0]])
        self.value[np.abs(literals)] = np.sign(literals)
        return len(literals) > 0


def _is_normal(bodies: Packed) -> Array:
    """Mark the sums whose weights are positive and in which no atom repeats."""
    keys = np.sort(bodies.spread(np.arange(len(bodies.bounds)) << 32) | np.abs(bodies.literals))
    is_normal: Array = bodies.totals(bodies.weights < 1) == 0
    is_normal[keys[1:][keys[1:] == keys[:-1]] >> 32] = False
    return is_normal


def _renumber_objective(program: GroundProgram, numbers: list[int]) -> None:
    for terms in program.minimize.values():
        terms[:] = [(numbers[literal] if literal > 0 else -numbers[-literal], weight) for literal, weight in terms]
