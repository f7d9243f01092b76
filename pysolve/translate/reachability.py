"""The translation of linear recursion into reachability in a graph.

A rule is linear if its body needs at most one atom of the head's own loop. It is then an arc from that atom to the
head, or from the root if it needs none, and the arc is there when the rest of the body holds. An atom is true exactly
when the root reaches it.
"""

from typing import NamedTuple

from pysolve.errors import Declined
from pysolve.ground.aspif import GroundProgram, Rule, normal_rule
from pysolve.runtime.processes import gc_paused
from pysolve.translate.completion import complete
from pysolve.translate.formula import Formula
from pysolve.translate.normalise import normalise

ROOT = 0


class Arc(NamedTuple):
    """An arc that is present when the literal `condition` is true.

    Nodes are recursive atoms, `ROOT`, or the nodes of `#edge`, which have negative numbers.
    """

    source: int
    target: int
    condition: int


class ReachabilityGraph(NamedTuple):
    """The recursion that a tight formula leaves out, as a graph.

    A true atom must be reached from `ROOT`, and arcs of `#edge` may form no cycle.
    """

    arcs: list[Arc]
    groups: list[list[int]]
    """The atoms of each loop."""
    read: set[int]
    """The recursive atoms that the formula reads. In the formula they are free choices, and the others are false."""


def translate_with_graph(program: GroundProgram) -> tuple[Formula, ReachabilityGraph]:
    """Translate a program into a tight formula and a graph, whose joint models are the answer sets.

    The program is modified, and is of no further use.
    """
    with gc_paused():
        graph = _GraphBuilder(program, normalise(program)).build()
        return complete(program, []), graph


class _GraphBuilder:
    """A rewriting of a program, in place, that takes the rules of recursive atoms out and makes arcs of them."""

    def __init__(self, program: GroundProgram, groups: list[list[int]]) -> None:
        self.program, self.groups = program, groups
        self.group_of = {atom: number for number, group in enumerate(groups) for atom in group}
        self.arcs: list[Arc] = []
        self.names: dict[tuple[int, ...], int] = {}

    def build(self) -> ReachabilityGraph:
        program = self.program
        if not self.groups and not program.edges:
            return ReachabilityGraph([], [], set())
        rules, program.rules = program.rules, []
        for rule in rules:
            self.add_rule(rule)
        for source, target, condition in program.edges:
            self.arcs.append(Arc(-1 - source, -1 - target, self.conjunction(condition)))
        read = self.group_of.keys() & {*program.read_atoms(), *(abs(arc.condition) for arc in self.arcs)}
        program.rules.append((True, sorted(read), [], None, 0))
        return ReachabilityGraph(self.arcs, self.groups, read)

    def add_rule(self, rule: Rule) -> None:
        choice, head, body, weights, bound = rule
        others = [atom for atom in head if atom not in self.group_of]
        if others or not head:
            self.program.rules.append((choice, others, body, weights, bound))
        for atom in head:
            if atom in self.group_of:
                ways = self.plain_ways(atom, body) if weights is None else self.sum_ways(atom, body, weights, bound)
                for source, rest in ways:
                    if source != atom:
                        self.arcs.append(Arc(source, atom, self.conjunction([*rest, atom] if choice else rest)))

    def plain_ways(self, atom: int, body: list[int]) -> list[tuple[int, list[int]]]:
        """List the ways in which a normal body derives the atom: each a source, and the other literals it needs."""
        inner = {literal for literal in body if self.group_of.get(literal) == self.group_of[atom]}
        if atom in inner:
            return []
        _require_linear(len(inner))
        return [(max(inner, default=ROOT), [literal for literal in body if literal not in inner])]

    def sum_ways(self, atom: int, body: list[int], weights: list[int], bound: int) -> list[tuple[int, list[int]]]:
        """List the ways in which a weight body derives the atom, in the form of `plain_ways`."""
        inner: dict[int, int] = {}
        outer = []
        for literal, weight in zip(body, weights, strict=True):
            if self.group_of.get(literal) == self.group_of[atom]:
                inner[literal] = inner.get(literal, 0) + weight
            else:
                outer.append((literal, weight))
        inner.pop(atom, None)
        _require_linear(sum(weight < bound for weight in inner.values()))
        return [(source, self.at_least(outer, bound - weight)) for source, weight in [(ROOT, 0), *inner.items()]]

    def at_least(self, terms: list[tuple[int, int]], bound: int) -> list[int]:
        if bound <= 0:
            return []
        holds = self.program.new_atom()
        literals, weights = [literal for literal, _ in terms], [weight for _, weight in terms]
        self.program.rules.append((False, [holds], literals, weights, bound))
        return [holds]

    def conjunction(self, literals: list[int]) -> int:
        key = tuple(sorted(set(literals)))
        if len(key) == 1:
            return key[0]
        if key not in self.names:
            self.names[key] = self.program.new_atom()
            self.program.rules.append(normal_rule(self.names[key], list(key)))
        return self.names[key]


def _require_linear(needed: int) -> None:
    if needed > 1:
        raise Declined(
            "the program has positive recursion that is not linear: a rule needs two atoms of its own loop at once"
        )
