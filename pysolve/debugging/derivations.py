"""Find, for each atom of an answer set, the rule instance that derives it in the fewest steps.

This is Knuth's form of Dijkstra's algorithm: an instance waits until the atoms that it rests on are derived, and the
smallest tree goes first. So no derivation runs in a circle.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

import clingo
from clingo import Symbol
from clingo.ast import Sign

from pysolve.debugging.rules import Element, Literal, Rule
from pysolve.debugging.world import Binding, Cited, Member, World, atoms_of, cited, texts

_RELATIONS: dict[str, Callable[[Symbol, Symbol], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class GroundSet(NamedTuple):
    """An aggregate or a conditional literal under one binding, with some of its members."""

    literal: Literal
    members: list[Member]
    bounds: Sequence[Symbol]
    is_part: bool = False
    """Whether members that hold are left out, since the others are enough."""

    def with_only(self, members: Iterable[Member]) -> "GroundSet":
        kept = list(members)
        return self._replace(members=kept, is_part=self.is_part or len(kept) < len(self.members))

    def value(self) -> int | Symbol:
        """Apply the aggregate's function to the members' distinct tuples."""
        function, tuples = self.literal.function, {member.terms for member in self.members}
        firsts = [each.arguments[0] for each in tuples if each.arguments]
        if function in ("#min", "#max"):
            return min(firsts, default=clingo.Supremum) if function == "#min" else max(firsts, default=clingo.Infimum)
        weights = [each.number for each in firsts if each.type == clingo.SymbolType.Number]
        if function == "#count":
            return len(tuples)
        return sum(weight for weight in weights if weight > 0 or function == "#sum")

    def broken_guards(self) -> list[tuple[str, Symbol]]:
        """List the relations and bounds that the value does not meet."""
        value = self.value()
        value = clingo.Number(value) if isinstance(value, int) else value
        guards = zip((relation for relation, _ in self.literal.guards), self.bounds, strict=True)
        return [(relation, bound) for relation, bound in guards if not _RELATIONS[relation](value, bound)]

    def is_too_small(self) -> bool:
        """Whether the aggregate fails for want of members."""
        if self.literal.function in ("#min", "#max"):
            return not self.members
        value = clingo.Number(int(str(self.value())))
        return any(bound >= value and relation not in ("<", "!=") for relation, bound in self.broken_guards())

    def cited(self) -> list[Cited]:
        """List the atoms that it rests on."""
        is_conditional = self.literal.function == ":"
        return [each for member in self.members for each in (member.conclusion if is_conditional else member.condition)]


class Support(NamedTuple):
    """A rule instance whose body holds."""

    rule: Rule
    binding: Binding
    head: Symbol
    atoms: tuple[Cited, ...]
    sets: tuple[GroundSet, ...]
    is_last_resort: bool = False
    """Whether it counts only if nothing else derives its head, as where other atoms of a disjunction hold too."""

    def cited(self) -> list[Cited]:
        """List the atoms that it rests on, each once."""
        return list(dict.fromkeys([*self.atoms, *(each for its in self.sets for each in its.cited())]))


def ground_sets(world: World, literal: Literal, bindings: Sequence[Binding]) -> list[GroundSet]:
    """Ground an aggregate or a conditional literal under each binding."""
    bounds = Element(tuple(term for _, term in literal.guards), ())
    pairs = zip(world.members(literal.elements, bindings), world.members([bounds], bindings), strict=True)
    return [GroundSet(literal, members, its[0].terms.arguments if its else []) for members, its in pairs]


def supports_in(world: World, rules: Iterable[Rule], is_wanted: Callable[[Symbol], bool]) -> list[Support]:
    """List the instances whose body holds in the world, and whose head is wanted."""
    supports = []
    for rule in rules:
        supports += _instances(world, rule, rule.body + rule.rivals, is_wanted)
        if rule.rivals:
            supports += [each._replace(is_last_resort=True) for each in _instances(world, rule, rule.body, is_wanted)]
    return supports


def _instances(world: World, rule: Rule, body: Sequence[Literal], is_wanted: Callable[[Symbol], bool]) -> list[Support]:
    variables = rule.variables
    possible = world.select([str(rule.head), atoms_of(body), *variables], texts(body))
    rows = [row for row in possible if is_wanted(row[0])]
    bindings = [dict(zip(variables, row[2:], strict=True)) for row in rows]
    sets = [ground_sets(world, literal, bindings) for literal in body if literal.function and rows]
    return [
        Support(rule, binding, row[0], cited(body, row[1]), tuple(its[at] for its in sets))
        for at, (row, binding) in enumerate(zip(rows, bindings, strict=True))
    ]


class Derivations:
    """The shortest derivation of each atom, from the supports and the atoms that need none."""

    def __init__(self, supports: Sequence[Support], given: Iterable[Symbol]) -> None:
        self.of: dict[Symbol, Support] = {}
        self._sizes = dict.fromkeys(given, 1)
        self._supports = list(supports)
        self._missing = [set(_positive(each.cited())).difference(self._sizes) for each in supports]
        self._waiting: dict[Symbol, list[int]] = {}
        self._queue: list[tuple[int, int]] = []
        for number, missing in enumerate(self._missing):
            for atom in missing:
                self._waiting.setdefault(atom, []).append(number)
            self._offer_if_ready(number)
        while self._queue or self._break_loop():
            self._derive(*heappop(self._queue))

    def _offer_if_ready(self, number: int) -> None:
        if not self._missing[number] and not self._supports[number].is_last_resort:
            self._offer(number)

    def _offer(self, number: int) -> None:
        support = self._supports[number]
        self._supports[number] = support = support._replace(sets=tuple(map(self._trimmed, support.sets)))
        heappush(self._queue, (1 + sum(self._sizes.get(each.atom, 1) for each in support.cited()), number))

    def _derive(self, size: int, number: int) -> None:
        head = self._supports[number].head
        if head in self._sizes:
            return
        self.of[head], self._sizes[head] = self._supports[number], size
        for other in self._waiting.pop(head, ()):
            self._missing[other].discard(head)
            self._offer_if_ready(other)

    def _break_loop(self) -> bool:
        """Queue a rule instance whose aggregates hold by the members derived so far. Return whether there is one."""
        stuck = [at for at, each in enumerate(self._supports) if each.head not in self._sizes]
        stuck = [at for at in stuck if self._are_derived(self._supports[at].atoms)]
        for is_last_resort in (False, True):
            for number in stuck:
                support = self._supports[number]
                sets = [self._founded_part(each, is_last_resort) for each in support.sets]
                if None not in sets and (is_last_resort or not support.is_last_resort):
                    self._supports[number] = support._replace(sets=tuple(filter(None, sets)))
                    self._offer(number)
                    return True
        return False

    def _founded_part(self, whole: GroundSet, is_last_resort: bool) -> GroundSet | None:
        """Keep the members that are derived by now. Returns None if the literal does not hold by those alone."""
        if whole.literal.function == ":":
            due = [each for each in whole.members if not is_last_resort or self._are_derived(each.condition)]
            return whole._replace(members=due) if all(self._are_derived(each.conclusion) for each in due) else None
        part = whole.with_only(each for each in whole.members if self._are_derived(each.condition))
        return part if whole.literal.sign != Sign.NoSign or not part.broken_guards() else None

    def _trimmed(self, whole: GroundSet) -> GroundSet:
        """Keep only the smallest members that a lower bound on a count needs."""
        literal = whole.literal
        is_at_least = all(relation in (">", ">=") for relation, _ in literal.guards)
        if literal.function != "#count" or literal.sign != Sign.NoSign or not is_at_least:
            return whole
        smallest: dict[Symbol, Member] = {}
        for member in sorted(whole.members, key=lambda each: sum(self._sizes.get(a, 1) for a, _ in each.condition)):
            if not whole.with_only(smallest.values()).broken_guards():
                break
            smallest.setdefault(member.terms, member)
        return whole.with_only(smallest.values())

    def _are_derived(self, atoms: Iterable[Cited]) -> bool:
        return all(each in self._sizes for each in _positive(atoms))


def _positive(atoms: Iterable[Cited]) -> list[Symbol]:
    return [atom for atom, sign in atoms if sign == Sign.NoSign]
