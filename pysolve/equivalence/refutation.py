"""A program whose answer sets include every solution that one side has and the other lacks.

It follows Janhunen and Oikarinen's translation for testing equivalence. The first side makes a solution. The second
takes its shown atoms from that, works out its hidden ones, and must then break a constraint or fail to derive exactly
what it was given. Where the second has hidden choices it may have chosen badly, so each answer needs checking.
"""

from typing import NamedTuple

from pysolve.equivalence.sides import Side, moved
from pysolve.ground.aspif import BODY, GroundProgram, Rule, constraint, normal_rule
from pysolve.translate.graph import cycles


class Refutation(NamedTuple):
    """A program whose answer sets are the candidates for a counterexample."""

    program: GroundProgram
    mismatch: int
    """An atom that says that the second side does not derive the shown atoms, whatever its constraints say."""
    exact: bool
    """Whether every answer set is a counterexample, as it is if the second side has no hidden choice."""


def refutation(has: Side, lacks: Side) -> Refutation:
    """Build the program whose answer sets include every solution of `has` that `lacks` does not have."""
    return _Builder(has, lacks).build()


class _Builder:
    def __init__(self, has: Side, lacks: Side) -> None:
        self.has, self.lacks = has, lacks
        self.program = has.copy()
        self.actual, self.derived = has.ground.atoms, has.ground.atoms + lacks.ground.atoms
        """The offsets of two copies of the second side's atoms: their assumed values, and those its rules derive."""
        self.program.atoms += 2 * lacks.ground.atoms
        self.mismatch, self.broken, self.never = (self.program.new_atom() for _ in range(3))

    def build(self) -> Refutation:
        given = self.take_shown_atoms()
        guessed = self.unstratified(given)
        self.program.rules.append((True, [atom + self.actual for atom in sorted(guessed)], [], None, 0))
        assumed = given | guessed
        loop_of = {atom: members for members in map(set, self.lacks.loops) if members & assumed for atom in members}
        checked = assumed | loop_of.keys()
        has_choice = False
        for rule in self.lacks.ground.rules:
            choice, head, body, weights, bound = rule
            hidden = [atom + self.actual for atom in head if atom not in assumed]
            has_choice = has_choice or bool(choice and hidden)
            if hidden or not (head or choice):
                actual = [moved(literal, self.actual) for literal in body]
                self.program.rules.append((choice, hidden or [self.broken], actual, weights, bound))
            for atom in checked.intersection(head):
                self.derive(atom, rule, loop_of.get(atom, set()))
        for atom in sorted(checked):
            self.demand_equal(atom + self.actual, atom + self.derived)
        self.program.rules.append(constraint([-self.mismatch, -self.broken]))
        return Refutation(self.program, self.mismatch, not has_choice and not guessed)

    def take_shown_atoms(self) -> set[int]:
        given: set[int] = set()
        for text in sorted(self.has.shown.keys() | self.lacks.shown.keys()):
            source, target = self.has.shown.get(text, self.never), self.lacks.shown.get(text)
            if target is None:
                self.demand_equal(source, self.never)
            elif target > 0 and target not in given:
                given.add(target)
                self.program.rules.append(normal_rule(target + self.actual, [source]))
            else:
                self.demand_equal(source, moved(target, self.actual))
        return given

    def unstratified(self, given: set[int]) -> set[int]:
        """Find the hidden atoms on a cycle through negation.

        Their rules might leave no answer set, and hide a difference.
        """
        bodies = {
            atom: [literal for rule in rules for literal in rule[BODY]]
            for atom, rules in self.lacks.rules_of.items()
            if atom not in given
        }
        groups = map(set, cycles({atom: list(map(abs, body)) for atom, body in bodies.items()}))
        negating = (group for group in groups if any(-literal in group for atom in group for literal in bodies[atom]))
        return set[int]().union(*negating)

    def derive(self, atom: int, rule: Rule, loop: set[int]) -> None:
        """Add a copy of the rule that gives the atom's `derived` copy.

        Within a loop its body reads only what is derived, so that no atom can support itself.
        """
        choice, _, body, weights, bound = rule
        literals = [literal + self.derived if literal in loop else moved(literal, self.actual) for literal in body]
        holds = self.program.new_atom() if choice else atom + self.derived
        self.program.rules.append((False, [holds], literals, weights, bound))
        if choice:
            self.program.rules.append(normal_rule(atom + self.derived, [holds, atom + self.actual]))

    def demand_equal(self, one: int, other: int) -> None:
        self.program.rules += [normal_rule(self.mismatch, body) for body in ([one, -other], [-one, other])]
