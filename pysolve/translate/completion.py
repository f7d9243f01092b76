"""Clark's completion: an atom is true exactly when a rule with a true body supports it.

Every helper variable is defined by an equivalence, so the translation keeps the number of models.
"""

from collections import Counter

from pysolve.ground.aspif import BODY, HEAD, GroundProgram
from pysolve.runtime.processes import gc_paused
from pysolve.translate.formula import Formula, Level, Sum, Support
from pysolve.translate.normalise import normalise, replace_edges
from pysolve.translate.simplify import simplify


def translate(program: GroundProgram, *, keep_packed: bool = False) -> Formula:
    """Translate a program into its simplified completion, or raise `Declined`. The program is modified."""
    with gc_paused():
        replace_edges(program)
        return complete(program, normalise(program), keep_packed=keep_packed)


def complete(program: GroundProgram, groups: list[list[int]], *, keep_packed: bool = False) -> Formula:
    """Build the simplified completion of a normalised program, given its groups of atoms on positive loops."""
    formula = _Completion(program, groups).build()
    formula.packed = program.packed
    if formula.packed and not keep_packed:
        unpack(formula)
    else:
        simplify(formula)
    return formula


def unpack(formula: Formula) -> None:
    """Turn the formula's packed sums, if it has any, into ordinary ones, and simplify it."""
    if formula.packed:
        with gc_paused():
            formula.sums += map(Sum._make, formula.packed.unpacked())
            formula.packed = None
            simplify(formula)


class _Completion:
    def __init__(self, program: GroundProgram, groups: list[list[int]]) -> None:
        self.program = program
        self.formula = Formula(program.atoms)
        self.formula.recursion = [{atom: [] for atom in group} for group in groups]
        self.group_of = {atom: group for group in self.formula.recursion for atom in group}
        self.conjunctions: dict[tuple[int, ...], int] = {}

    def build(self) -> Formula:
        program, formula = self.program, self.formula
        supports, chosen, settled = self.add_rules()
        for atom in range(1, program.atoms + 1):
            if atom in settled:
                continue
            bodies = supports.get(atom, [])
            if formula.true not in bodies:
                formula.clauses.append([-atom, *bodies])
                if atom not in chosen:
                    formula.inputs[atom] = bodies
        for text, conditions in program.shown.items():
            if len(conditions) == 1:
                formula.shown[text] = self.conjunction(conditions[0])
            else:
                formula.shown[text] = -self.conjunction([-self.conjunction(each) for each in conditions])
        formula.objective = [Level.of(terms) for _, terms in sorted(program.minimize.items(), reverse=True)]
        formula.hidden = {atom: program.origins[atom] for atom in self.hidden_atoms() if atom < len(program.origins)}
        return formula

    def hidden_atoms(self) -> set[int]:
        """Find the hidden atoms that are chosen or negated. With the shown atoms, they determine an answer set."""
        rules = self.program.rules
        atoms = {-literal for rule in rules for literal in rule[BODY] if literal < 0}
        atoms.update(*(head for choice, head, _, _, _ in rules if choice))
        atoms.difference_update(map(abs, self.formula.shown.values()), self.program.unread)
        return atoms

    def add_rules(self) -> tuple[dict[int, list[int]], set[int], set[int]]:
        """Translate the rules. Returns each atom's bodies, the atoms of choices, and those that are fully defined."""
        formula = self.formula
        rules = Counter(atom for rule in self.program.rules for atom in rule[HEAD])
        supports: dict[int, list[int]] = {}
        chosen: set[int] = set()
        settled: set[int] = set()
        for choice, head, body, weights, bound in self.program.rules:
            if not head and not choice and weights is None:
                formula.clauses.append([-literal for literal in body])
                continue
            if choice and not body and weights is None and self.group_of.keys().isdisjoint(head):
                settled.update(head)  # They need no other support.
                continue
            # The head of an atom's only rule stands for the body itself, which saves a variable.
            name = head[0] if head and not choice and rules[head[0]] == 1 else 0
            holds = self.conjunction(body, name) if weights is None else self.gate(body, weights, bound, name)
            if choice:
                chosen.update(head)
            elif name:
                settled.add(name)
            else:
                formula.clauses.append([-holds, *head])
            for atom in head:
                if not name:
                    supports.setdefault(atom, []).append(holds)
                if group := self.group_of.get(atom):
                    inner = [literal for literal in body if literal in group]
                    group[atom].append(Support(holds, inner, None if weights is None else Sum(body, weights, bound)))
        return supports, chosen, settled

    def conjunction(self, literals: list[int], name: int = 0) -> int:
        """Return a literal that is equivalent to the conjunction. If `name` is not 0, define and return that atom."""
        formula = self.formula
        if not name:
            if len(literals) < 2:
                return literals[0] if literals else formula.true
            if known := self.conjunctions.get(key := tuple(literals)):
                return known
            name = self.conjunctions[key] = formula.new_variable()
        if not literals:
            formula.fixed.append(name)
            return name
        formula.inputs[name] = literals
        formula.clauses += [[-name, literal] for literal in literals]
        formula.clauses.append([name] + [-literal for literal in literals])
        return name

    def gate(self, literals: list[int], weights: list[int], bound: int, name: int) -> int:
        """Return a literal that is equivalent to the weight body. If `name` is not 0, define and return that atom."""
        formula = self.formula
        total = Sum(literals, weights, bound)
        variables = set(map(abs, literals))
        if len(variables) < len(literals) or min(weights, default=1) < 1:
            total = Sum.of(total.terms(), bound)
        if name in variables:  # A gate may not be its own input.
            return self.conjunction([self.gate(literals, weights, bound, 0)], name)
        name = name or formula.new_variable()
        formula.inputs[name] = total.literals
        formula.gates.append((name, total))
        return name
