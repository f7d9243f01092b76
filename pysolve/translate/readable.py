"""The ground program in clingo's own syntax. It can be read back, and has the same solutions."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pysolve.ground.aspif import numeric_rows, outputs_and_rest
from pysolve.ground.grounder import grounder_for
from pysolve.ground.program import Program
from pysolve.ground.recording import Recording
from pysolve.syntax.atoms import signature, split

_VALUES = ("free", "true", "false", "release")
_MODIFIERS = ("level", "sign", "factor", "init", "true", "false")

Outputs = Sequence[tuple[str, list[int]]]
"""Each shown term with a condition under which it is shown."""


def readable(program: Program) -> Iterator[str]:
    """Yield the ground program's statements, one a line. An atom that the grounder made up is called `aux(N)`."""
    if program.ground:
        outputs, rest, _ = outputs_and_rest(program.ground.aspif)
        names = _names_from(outputs)
    else:
        grounder = grounder_for(program)
        recording = Recording(grounder.control, beside_clasp=False)
        control = grounder.ground()
        names = {atom.literal: str(atom.symbol) for atom in control.symbolic_atoms}
        names |= {atom.literal: str(atom) for atom in control.theory_atoms}
        yield from (statement.text for statement in program.statements if statement.code.startswith("#theory"))
        yield from [f"{atom}." for atom in control.theory_atoms if not atom.literal]
        recording.end()
        outputs, rest, _ = outputs_and_rest(recording.read())
    names.pop(0, None)
    writer = _Writer(names)
    for row in numeric_rows(rest):
        yield from writer.statements(row)
    yield from writer.shows(outputs)


def _names_from(outputs: Outputs) -> dict[int, str]:
    """Name the atoms of a ground file. An atom is named after a shown term whose only condition is that atom."""
    times = Counter(term for term, _ in outputs)
    plain = ((term, condition[0]) for term, condition in outputs if len(condition) == 1 and condition[0] > 0)
    return {atom: term for term, atom in plain if times[term] == 1 and split(term)[0] and not term.startswith("-")}


class _Writer:
    def __init__(self, names: dict[int, str]) -> None:
        self.names = names
        self.helper = "aux"
        taken = {split(name)[0] for name in names.values()}
        while self.helper in taken:
            self.helper = f"_{self.helper}"
        self.has_helpers = False
        self.facts: set[int] = set()
        self.costs = 0

    def literal(self, literal: int) -> str:
        name = self.names.get(abs(literal))
        if name is None:
            name, self.has_helpers = f"{self.helper}({abs(literal)})", True
        return name if literal > 0 else f"not {name}"

    def condition(self, literals: Sequence[int]) -> str:
        return f" : {', '.join(map(self.literal, literals))}" if literals else ""

    def statements(self, row: list[int]) -> Iterator[str]:
        match row:
            case [1, choice, size, *rest]:
                yield self.rule(bool(choice), rest[:size], rest[size:])
            case [2, priority, _, *terms]:
                yield self.objective(priority, terms)
            case [3, _, *atoms]:
                yield from (f"#project {self.literal(atom)}." for atom in atoms)
            case [5, atom, value]:
                yield f"#external {self.literal(atom)}. [{_VALUES[value]}]"
            case [7, modifier, atom, bias, priority, _, *body]:
                effect = f"{bias}@{priority},{_MODIFIERS[modifier]}"
                yield f"#heuristic {self.literal(atom)}{self.condition(body)}. [{effect}]"
            case [8, source, target, _, *body]:
                yield f"#edge ({source},{target}){self.condition(body)}."

    def rule(self, choice: bool, atoms: list[int], body: list[int]) -> str:
        head = "; ".join(map(self.literal, atoms))
        if choice:
            head = f"{{ {head} }}"
        condition = self.aggregate(body[1], body[3:]) if body[0] else ", ".join(map(self.literal, body[2:]))
        if not condition:
            if len(atoms) == 1 and not choice:
                self.facts.add(atoms[0])
            return f"{head}." if head else ":- #true."
        return f"{head} :- {condition}.".lstrip()

    def aggregate(self, bound: int, terms: list[int]) -> str:
        literals, weights = terms[::2], terms[1::2]
        if set(weights) == {1} and len(set(literals)) == len(literals):
            return f"{bound} {{ {'; '.join(map(self.literal, literals))} }}"
        elements = (f"{weights[at]},{at + 1} : {self.literal(literal)}" for at, literal in enumerate(literals))
        return f"{bound} #sum {{ {'; '.join(elements)} }}"

    def objective(self, priority: int, terms: list[int]) -> str:
        elements = []
        for literal, weight in zip(terms[::2], terms[1::2], strict=True):
            self.costs += 1  # Equal tuples would merge.
            elements.append(f"{weight}@{priority},{self.costs} : {self.literal(literal)}")
        return f"#minimize {{ {'; '.join(elements) or f'0@{priority}'} }}."

    def shows(self, outputs: Outputs) -> Iterator[str]:
        """Yield the `#show` statements that give these outputs.

        A predicate whose atoms are all shown gets `#show p/n.` If no atom is hidden, those lines are left out.
        """
        atoms = {name: atom for atom, name in self.names.items() if not name.startswith("&")}

        def is_own(term: str, condition: list[int]) -> bool:
            return term in atoms and (condition == [atoms[term]] or (not condition and atoms[term] in self.facts))

        themselves = {term for term, condition in outputs if is_own(term, condition)}
        hidden = {signature(name) for name in atoms.keys() - themselves}
        whole = {signature(name) for name in themselves} - hidden
        lines = [
            f"#show {term}{self.condition(condition)}."
            for term, condition in outputs
            if not (is_own(term, condition) and signature(term) in whole)
        ]
        if hidden or self.has_helpers:
            yield from [f"#show {each}." for each in sorted(whole)] or ["#show."]
        yield from lines
