"""Put questions about rules to gringo: which instances they have, and at which literal the others stop.

A *world* is a set of atoms in a grounder. That of a program has every atom that is possible at all. That of one answer
set has just its atoms, as facts.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from math import inf
from typing import NamedTuple

import clingo
from clingo import Symbol
from clingo.ast import Sign

from pysolve.debugging.rules import ANY, MADE, Element, Literal, Names, as_tuple, pattern
from pysolve.ground.grounder import BASE, Grounder, grounder_for
from pysolve.ground.program import Program

Binding = dict[str, Symbol]
"""The values of some variables."""
Row = Sequence[Symbol]


class Cited(NamedTuple):
    """A ground atom in a body, which may have `ANY` in it, and the sign of its literal."""

    atom: Symbol
    sign: Sign


class Member(NamedTuple):
    """One ground instance of an element."""

    terms: Symbol
    condition: tuple[Cited, ...]
    conclusion: tuple[Cited, ...]


class Stop(NamedTuple):
    """A literal that has no instance under a binding, though all the literals before it have."""

    literal: Literal
    binding: Binding
    atom: Symbol | None
    """Its atom, with `ANY` for what is not bound."""


class TooLarge(Exception):
    """The error for a program that has more ground rules than were allowed."""


class _Cap(clingo.Observer):
    def __init__(self, rules: float) -> None:
        self.left = rules

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.left -= 1
        if self.left < 0:
            raise TooLarge

    def weight_rule(self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]) -> None:
        self.left -= len(body)


class World:
    """A grounder that keeps no rule, and so answers any number of questions."""

    def __init__(self, grounder: Grounder, most_rules: int | None = None) -> None:
        self._grounder, self._numbers = grounder, count()
        cap = _Cap(most_rules or 0)
        grounder.control.register_observer(cap if most_rules else clingo.Observer(), replace=True)
        grounder.ground_parts([BASE])
        cap.left, grounder.messages.are_announced = inf, False
        self.atoms = grounder.control.symbolic_atoms

    @staticmethod
    def of_program(program: Program, most_rules: int | None = None, *, warns: bool = False) -> "World":
        """Make the world in which a literal fails only if it fails in every answer set."""
        grounder = grounder_for(program, ["--warn=no-atom-undefined" if warns else "--warn=none"])
        return World(grounder, most_rules)

    @staticmethod
    def of_atoms(program: Program, atoms: Iterable[Symbol]) -> "World":
        """Make the world in which these atoms hold, and no others."""
        constants = [each for each in program.statements if each.code.startswith("#const")]
        world = World(Grounder(constants, (), program.constants, ["--warn=none"], program.functions))
        with world._grounder.control.backend() as backend:
            for each in atoms:
                backend.add_rule([backend.add_atom(each)])
        return world

    def has(self, wanted: Symbol) -> bool:
        """Whether some possible atom matches `wanted`, which may have `ANY` in it."""
        return next(self.select([], [written(wanted)]), None) is not None

    def name(self) -> str:
        """Make up a predicate's name."""
        return f"_pysolve_{next(self._numbers)}"

    def add(self, rules: Iterable[str]) -> None:
        """Ground some more rules."""
        part = self.name()
        self._grounder.control.add(part, [], "\n".join(rules))
        self._grounder.control.ground([(part, [])], self._grounder.context(anew=True))

    def rows(self, name: str) -> Iterator[Row]:
        """Yield the members of each tuple T for which `name(T)` is possible."""
        return (each.symbol.arguments[0].arguments for each in self.atoms.by_signature(name, 1))

    def select(self, terms: Iterable[str], body: Iterable[str]) -> Iterator[Row]:
        """Yield the values that some terms have wherever a body is possible."""
        name = self.name()
        self.add([rule_text(name, terms, body)])
        return self.rows(name)

    def members(self, elements: Iterable[Element], bindings: Sequence[Binding]) -> list[list[Member]]:
        """For each binding of a rule's variables, list the ground instances of some elements."""
        given, variables = self.name(), list(bindings[0])
        self.add(rule_text(given, [str(at), *map(str, each.values())], ()) for at, each in enumerate(bindings))
        start = f"{given}({as_tuple([MADE, *variables])})"
        found: list[list[Member]] = [[] for _ in bindings]
        for element in elements:
            conclusion = list(filter(None, [element.conclusion]))
            terms = [MADE, as_tuple(element.terms), atoms_of(element.condition), atoms_of(conclusion)]
            for at, its, condition, concluded in self.select(terms, [start, *texts(element.condition)]):
                found[at.number].append(Member(its, cited(element.condition, condition), cited(conclusion, concluded)))
        return found

    def stops(self, body: Sequence[Literal]) -> tuple[list[Stop], Binding | None]:
        """Find the literals at which a body's instances fail, the farthest first, and return them with None.

        If some instance satisfies the whole body, return no stops, and that instance's binding.
        """
        steps = self._walk(body)
        if (whole := next(self._bindings(steps[-1]), None)) is not None:
            return [], whole
        stops = []
        for step, later in reversed(list(pairwise(steps))):
            goes_on = {tuple(each[name] for name in step.variables) for each in self._bindings(later)}
            stopped = (each for each in self._bindings(step) if tuple(each.values()) not in goes_on)
            stops += self._stops_at(step, later.literal, stopped)
        return stops, None

    def farthest_stop(self, body: Sequence[Literal]) -> Stop | None:
        """Find the literal beyond which no instance of a body gets, if there is any."""
        steps = self._walk(body)
        for step, later in pairwise(steps):
            if next(self._bindings(later), None) is None:
                return self._stops_at(step, later.literal, [next(self._bindings(step))])[0]
        return None

    def _walk(self, body: Sequence[Literal]) -> list["_Step"]:
        """Ground the body a literal at a time, with a predicate for the bindings after each."""
        steps = [_Step(self.name(), Literal("", frozenset(), ()), [])]
        rules = [rule_text(steps[0].name, (), ())]
        for literal in in_grounding_order(body):
            last = steps[-1]
            steps.append(_Step(self.name(), literal, [*last.variables, *sorted(literal.variables - {*last.variables})]))
            rules.append(rule_text(steps[-1].name, steps[-1].variables, [last.text, literal.text]))
        self.add(rules)
        return steps

    def _bindings(self, step: "_Step") -> Iterator[Binding]:
        return (dict(zip(step.variables, row, strict=True)) for row in self.rows(step.name))

    def _stops_at(self, step: "_Step", literal: Literal, bindings: Iterable[Binding]) -> list[Stop]:
        bindings, atoms = list(bindings), {}
        if bindings and literal.atom is not None:
            terms = [pattern(literal.atom, frozenset(step.variables)), *step.variables]
            atoms = {tuple(values): its for its, *values in self.select(terms, [step.text])}
        return [Stop(literal, binding, atoms.get(tuple(binding.values()))) for binding in bindings]


class _Step(NamedTuple):
    name: str
    literal: Literal
    variables: list[str]

    @property
    def text(self) -> str:
        return f"{self.name}({as_tuple(self.variables)})"


def in_grounding_order(body: Sequence[Literal]) -> Iterator[Literal]:
    """Order a body so that each literal is safe after those before it, and narrows the bindings as much as any can."""
    left, bound = list(body), frozenset[str]()
    while ready := [each for each in left if any(needs <= bound for needs in each.needs)]:
        literal = min(ready, key=lambda each: _breadth(each, bound))
        left.remove(literal)
        bound |= literal.variables
        yield literal
    if left:  # gringo binds their variables together, by bounds that it infers.
        yield Literal("; ".join(texts(left)), frozenset[str]().union(*(each.variables for each in left)), ())


def _breadth(literal: Literal, bound: Names) -> int:
    """Rank a literal by how many bindings it is likely to make of one: tests come first, and unrelated atoms last."""
    if literal.variables <= bound:
        return 0
    if literal.atom is None:
        return 4 if ".." in literal.text else 1
    return 2 if literal.variables & bound else 3


def rule_text(name: str, terms: Iterable[str], body: Iterable[str]) -> str:
    """Write the rule that derives the tuple of some terms from a body."""
    return f"{name}({as_tuple(terms)}) :- {'; '.join(body) or '#true'}."


def texts(literals: Iterable[Literal]) -> list[str]:
    return [literal.text for literal in literals]


def atoms_of(literals: Iterable[Literal]) -> str:
    """Write a tuple of the literals' atoms, which `cited` reads once it is ground."""
    return as_tuple(pattern(each.atom, each.variables) for each in literals if each.atom is not None)


def cited(literals: Iterable[Literal], atoms: Symbol) -> tuple[Cited, ...]:
    signs = [each.sign for each in literals if each.atom is not None]
    return tuple(map(Cited, atoms.arguments, signs))


def written(term: object) -> str:
    """Write a ground term, with `_` for `ANY`."""
    return str(term).replace(ANY, "_")


def with_values(text: str, binding: Mapping[str, object]) -> str:
    """Put the values in place of a text's variables, and `_` in place of those that are not the author's."""

    def value(word: re.Match[str]) -> str:
        return str(binding.get(word[0], "_" if word[0].startswith(MADE) else word[0]))

    return re.sub(r""" "(?:[^\\"]|\\.)*" | (?<![\w'])_*[A-Z][\w']* """, value, text, flags=re.X)


def fits(atom: Symbol, wanted: Symbol) -> bool:
    """Whether a ground term matches `wanted`, in which `ANY` is a wildcard."""
    if atom == wanted or wanted.match(ANY, 0):
        return True
    if wanted.type != clingo.SymbolType.Function or not atom.match(wanted.name, len(wanted.arguments), wanted.positive):
        return False
    return all(map(fits, atom.arguments, wanted.arguments))
