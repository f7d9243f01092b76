"""One side of a comparison of solution sets: a ground program whose answer sets are the optimal ones."""

from collections.abc import Collection, Iterable

from pysolve.errors import Declined
from pysolve.events import Cost
from pysolve.ground.aspif import HEAD, GroundProgram, Rule, constraint, normal_rule, write_aspif
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import GroundFile, Program
from pysolve.syntax.atoms import Atoms, in_order, signature
from pysolve.syntax.limits import MAX_INT
from pysolve.translate.formula import Level
from pysolve.translate.normalise import normalise, replace_edges
from pysolve.translate.pipeline import rules_of


class Side:
    """A ground program, normalised for comparison, whose answer sets are the optimal ones.

    It has only normal, choice and weight rules, and one literal for each shown term.
    """

    def __init__(self, grounding: Grounding, hidden: Collection[str], optimum: Cost) -> None:
        """Take the ground program, stop showing the `hidden` predicates, and forbid any cost above `optimum`."""
        self.ground = ground = rules_of(grounding, presolve=False)[0]
        ground.shown = {text: ground.shown[text] for text in in_order(without(ground.shown, hidden))}
        self._keep_to(optimum)
        replace_edges(ground)
        self.loops = normalise(ground)
        self.rules_of: dict[int, list[Rule]] = {}
        for rule in ground.rules:
            for atom in rule[HEAD]:
                self.rules_of.setdefault(atom, []).append(rule)
        self.shown = {text: self._literal(conditions) for text, conditions in ground.shown.items()}

    def _keep_to(self, optimum: Cost) -> None:
        ground = self.ground
        for priority, cost in zip(sorted(ground.minimize, reverse=True), optimum, strict=False):  # It may have none.
            level = Level.of(ground.minimize[priority])
            if sum(level.weights) >= MAX_INT:
                raise Declined("the objective's weights are too large to be stated as a constraint")
            ground.rules.append((False, [], level.literals, level.weights, level.weight(cost) + 1))
        ground.minimize = {}

    def _literal(self, conditions: list[list[int]]) -> int:
        """Return one literal that holds when any of the conditions does.

        If an atom's only rule is `a :- b.`, b is returned in its place, since b may be a choice.
        """
        if len(conditions) > 1 or len(conditions[0]) != 1:
            atom = self.ground.new_atom()
            self.rules_of[atom] = [normal_rule(atom, condition) for condition in conditions]
            self.ground.rules += self.rules_of[atom]
            return atom
        literal, seen = conditions[0][0], set()
        while literal not in seen and len(rules := self.rules_of.get(literal, [])) == 1:
            seen.add(literal)
            choice, _, body, weights, _ = rules[0]
            if not choice and weights is None and len(body) == 1 and body[0] > 0:
                literal = body[0]
        return literal

    def copy(self) -> GroundProgram:
        """Return a copy of the ground program, to which rules can be added."""
        copy = GroundProgram()
        copy.atoms, copy.rules = self.ground.atoms, list(self.ground.rules)
        copy.shown = {text: [[literal]] for text, literal in self.shown.items()}
        return copy


def without(atoms: Iterable[str], predicates: Collection[str]) -> Atoms:
    """Return the atoms that belong to none of these predicates."""
    return frozenset(atom for atom in atoms if not predicates or signature(atom) not in predicates)


def moved(literal: int, offset: int) -> int:
    """Add an offset to a literal's atom, and keep its sign."""
    return literal + offset if literal > 0 else literal - offset


def both(one: Side, other: Side) -> GroundProgram:
    """Build a program with the solutions that the two sides have in common."""
    joint, offset = one.copy(), one.ground.atoms
    joint.atoms += other.ground.atoms
    for choice, head, body, weights, bound in other.ground.rules:
        joint.rules.append(
            (choice, [atom + offset for atom in head], [moved(lit, offset) for lit in body], weights, bound)
        )
    never = joint.new_atom()
    for text in sorted(one.shown.keys() | other.shown.keys()):
        left = one.shown.get(text, never)
        right = moved(other.shown[text], offset) if text in other.shown else never
        joint.rules += [constraint([left, -right]), constraint([-left, right])]
    return joint


def as_program(ground: GroundProgram) -> Program:
    """Wrap a ground program as a `Program`, so that an engine can run it."""
    return Program(ground=GroundFile("<compared>", "", write_aspif(ground), ground.atoms, ()))
