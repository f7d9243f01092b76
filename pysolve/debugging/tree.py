"""The tree that says why an atom is true or false in one answer set."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import clingo
from clingo import Symbol
from clingo.ast import AST, ASTType, Sign

from pysolve.debugging.derivations import Derivations, GroundSet, Support, ground_sets, supports_in
from pysolve.debugging.near import near_facts
from pysolve.debugging.rules import ANY, MADE, Literal, Rule, equation, opposite, signature_of
from pysolve.debugging.source import SourceIndex
from pysolve.debugging.world import Binding, Cited, Stop, World, fits, with_values, written
from pysolve.declarations.reading import PLACEHOLDER, rule_name
from pysolve.errors import excerpt
from pysolve.reasoning.phrases import filled
from pysolve.syntax.atoms import signature

_DEEPEST = 100
_FEW_HEADS = 2
"""Up to so many rules whose head does not fit are listed for an impossible atom, since the slip may be in a head."""
_HOW = {
    "normal": "derived",
    "show": "shown",
    "choice": "chosen",
    "disjunction": "picked",
    "external": "set from outside",
}


@dataclass
class Node:
    """An atom, whether it is true, and why. Read its fields by name."""

    atom: str
    """A false atom may have `_` in it, and then stands for all that fit."""
    true: bool
    how: str = ""
    """In words, such as `a fact` or `blocked by barred(jon)`."""
    file: str | None = None
    line: int | None = None
    text: str = ""
    """The rule, with the values of its variables."""
    because: list["Node"] = field(default_factory=list)
    omitted: int = 0
    """How many more nodes `because` would have if the tree were not cut here."""
    repeated: bool = False
    """Whether another node gives this atom's reasons."""


Reasons = Sequence["Symbol | _Draft"]


@dataclass
class _Draft:
    """A node, and its reasons, which are yet to become nodes."""

    node: Node
    reasons: Reasons = ()


class TreeMaker:
    """Explains atoms in one answer set."""

    def __init__(self, source: SourceIndex, atoms: Iterable[Symbol], about: Symbol) -> None:
        """Prepare to explain `about`. `atoms` are all the answer set's atoms and its shown terms."""
        self._source, self._about, self._all = source, about, list(atoms)
        self._predicates = source.cone([_signature(about)])
        self._atoms: dict[str, list[Symbol]] = {each: [] for each in self._predicates}
        for atom in self._all:
            self._atoms.get(_signature(atom), []).append(atom)
        self._true = {atom for its in self._atoms.values() for atom in its}

    def tree(self, most_nodes: int, most_reasons: int) -> Node:
        """Grow the tree breadth first, to about `most_nodes` nodes, with at most `most_reasons` below each."""
        root = self._draft(self._about)
        queue, seen, size = deque([(root, 0)]), {self._about: root}, 1
        while queue:
            draft, depth = queue.popleft()
            room = most_reasons if size < most_nodes and depth < _DEEPEST else 0
            reasons = list(draft.reasons)
            draft.node.omitted = len(reasons[room:])
            for reason in reasons[:room]:
                if isinstance(reason, _Draft):
                    below = reason
                elif reason in seen:
                    first = seen[reason]
                    below = _Draft(replace(first.node, because=[], omitted=0, repeated=bool(first.reasons)))
                else:
                    below = seen[reason] = self._draft(reason)
                draft.node.because.append(below.node)
                queue.append((below, depth + 1))
                size += 1
        return root.node

    @cached_property
    def _actual(self) -> World:
        return World.of_atoms(self._source.program, sorted(self._true))

    @cached_property
    def _possible(self) -> World:
        return World.of_program(self._source.program)

    @cached_property
    def _derivations(self) -> Derivations:
        rules = [rule for each in self._predicates for rule in self._source.rules_for(each)]
        stated = {fact for each in self._predicates for fact in self._source.facts_of(each)}
        derived = {atom for atom in self._true if str(atom) not in stated}
        supports = supports_in(self._actual, (rule for rule in rules if rule.kind != "external"), derived.__contains__)
        for rule in (rule for rule in rules if rule.kind == "external"):
            supports += [Support(rule, {}, atom, (), (), is_last_resort=True) for atom in self._declared(rule)]
        return Derivations(supports, self._true - derived)

    def _declared(self, external: Rule) -> list[Symbol]:
        """List the true atoms that an `#external` statement declares. Its body need only be possible."""
        rows = self._possible.select([str(external.head)], [literal.text for literal in external.body])
        return [atom for (atom,) in rows if atom in self._true]

    def _witness(self, wanted: Symbol) -> Symbol | None:
        """Return a true atom that matches `wanted`, which may have `ANY` in it. None if there is none."""
        if wanted in self._true or ANY not in str(wanted):
            return wanted if wanted in self._true else None
        return min((atom for atom in self._atoms[_signature(wanted)] if fits(atom, wanted)), default=None)

    def _holds(self, literal: Cited) -> bool:
        return (self._witness(literal.atom) is None) == (literal.sign == Sign.Negation)

    def _draft(self, wanted: Symbol) -> _Draft:
        atom = self._witness(wanted)
        return self._why_not(wanted) if atom is None else self._why(atom)

    def _why(self, atom: Symbol) -> _Draft:
        if fact := self._source.facts_of(_signature(atom)).get(str(atom)):
            return _Draft(Node(str(atom), True, "a fact", fact.file, fact.line or None, f"{atom}."))
        support = self._derivations.of[atom]
        rule = support.rule
        how = _HOW[rule.kind] if rule.body or rule.kind != "normal" else "a fact"
        counts = [_amount(each) for each in support.sets if each.literal.function != ":" and each.literal in rule.body]
        node = _by_rule(atom, True, ", ".join([how, *counts]), rule, support.binding)
        return _Draft(node, [each.atom for each in support.cited() if each.sign != Sign.DoubleNegation])

    def _why_not(self, wanted: Symbol) -> _Draft:
        predicate = _signature(wanted)
        failures = [(rule, self._failure(rule, wanted)) for rule in self._source.rules_for(predicate)]
        drafts = [draft for _, draft in failures if draft]
        unfitting = [rule for rule, draft in failures if not draft]
        if drafts and wanted == self._about and len(unfitting) <= _FEW_HEADS and not self._possible.has(wanted):
            drafts += [_Draft(_by_rule(wanted, False, "its head does not fit", rule, {})) for rule in unfitting]
        if len(drafts) == 1 and not self._source.facts_of(predicate):
            return drafts[0]
        node = Node(written(wanted), False, f"none of its {len(drafts)} rules gives it")
        if facts := self._source.facts_of(predicate):
            near = near_facts(wanted, facts)
            place = facts[near[0]] if near else next(iter(facts.values()))
            node.how = "no such fact" + (f", though there is {' and '.join(near)}" if near else "")
            node.file, node.line = place.file, place.line or None
        elif not drafts:
            node.how = self._without_rule(predicate)
        return _Draft(node, drafts)

    def _without_rule(self, predicate: str) -> str:
        if rules := self._source.rules_for(predicate):
            lines = ", ".join(dict.fromkeys(f"{rule.statement.file}:{rule.statement.line}" for rule in rules))
            return f"no head of a rule for {predicate} fits it ({lines})"
        if predicate in {each.signature for each in self._source.program.declarations.inputs.values()}:
            return "no such fact"
        meant = self._source.likely_meant(predicate)
        return f"nothing defines {predicate}" + (f"; did you mean {meant}?" if meant else "")

    def _failure(self, rule: Rule, wanted: Symbol) -> _Draft | None:
        """Say what keeps a rule from giving the atom, or None if its head does not fit.

        What stops it in every answer set comes before what stops it in this one.
        """
        assert rule.head is not None
        equations = _equations(rule.head, wanted)
        if equations is None:
            return None
        body = sorted(rule.body, key=lambda literal: self._leads_back(literal, wanted))
        stops, binding = self._possible.stops([*equations, *body])
        if binding is not None and rule.kind != "external":
            stops, binding = self._actual.stops([*equations, *body, *rule.rivals])
        if binding is not None:
            how = "not set from outside" if rule.kind == "external" else "not chosen"
            return _Draft(_by_rule(wanted, False, how, rule, binding))
        if stops[0].literal in equations and stops[0].binding.keys() <= {n for e in equations for n in e.variables}:
            return None
        return self._stopped(rule, wanted, [stop for stop in stops if stop.literal not in equations] or stops[:1])

    def _leads_back(self, literal: Literal, head: Symbol) -> bool:
        """Whether a literal rests on the head's predicate. Blaming it can go on for ever: T needs T-1 needs T-2."""
        return literal.atom is not None and _signature(head) in self._source.cone([signature_of(literal.atom)])

    def _stopped(self, rule: Rule, wanted: Symbol, stops: Sequence[Stop]) -> _Draft:
        how, reasons = self._obstacle(stops[0])
        others = [stop.atom for stop in stops[1:] if stop.atom is not None]
        sets = [each for stop in stops[1:4] if stop.literal.function for each in self._obstacle(stop)[1]]
        more = f", and {len(stops) - 1} more of its instances fail" if len(stops) > 1 else ""
        node = _by_rule(wanted, False, how + more, rule, stops[0].binding)
        return _Draft(node, list(dict.fromkeys([*reasons, *others, *sets])))

    def _obstacle(self, stop: Stop) -> tuple[str, list[Symbol]]:
        """Say why the literal at which a body stops fails, and list the atoms that are the cause."""
        literal = stop.literal
        if stop.atom is not None and literal.sign == Sign.Negation:
            return f"blocked by {self._witness(stop.atom)}", [stop.atom]
        if stop.atom is not None:
            return f"needs {written(stop.atom)}", [stop.atom]
        if literal.function == ":":
            return self._exception(literal, stop.binding)
        if literal.function:
            return self._miscount(literal, stop.binding)
        return f"{with_values(literal.text, stop.binding)} fails", []

    def _exception(self, conditional: Literal, binding: Binding) -> tuple[str, list[Symbol]]:
        """Find a case in which a conditional literal's condition holds, and its conclusion does not."""
        (element,) = conditional.elements
        assert element.conclusion
        counter = element._replace(condition=(opposite(element.conclusion), *element.condition), conclusion=None)
        (members,) = self._actual.members([counter], [binding])
        cause = [each.atom for member in members[:1] for each in member.condition]
        return f"{with_values(conditional.text, binding)} fails", cause

    def _miscount(self, aggregate: Literal, binding: Binding) -> tuple[str, list[Symbol]]:
        """Name the members that make an aggregate too large, or the possible ones that it lacks."""
        (possible,) = ground_sets(self._possible, aggregate, [binding])
        actual = possible._replace(members=[each for each in possible.members if all(map(self._holds, each.condition))])
        words = f"{excerpt(with_values(aggregate.text, binding), 100)} fails, as {_amount(actual)}"
        present = [each.atom for each in actual.cited()]
        if aggregate.sign == Sign.Negation:
            return words, present
        if not possible.members:
            given = [Literal(f"{name} = {value}", frozenset([name]), (frozenset(),)) for name, value in binding.items()]
            stops = (self._possible.farthest_stop([*given, *each.condition]) for each in aggregate.elements)
            return words, [stop.atom for stop in stops if stop and stop.atom is not None]
        lacking = (next((c.atom for c in each.condition if not self._holds(c)), None) for each in possible.members)
        return words, [atom for atom in lacking if atom is not None] + present if actual.is_too_small() else present


def _signature(atom: Symbol) -> str:
    return signature(str(atom))


def _amount(aggregate: GroundSet) -> str:
    function = str(aggregate.literal.function).strip("#+")
    return f"the {function} {'reaches' if aggregate.is_part else 'is'} {aggregate.value()}"


def _by_rule(atom: Symbol, is_true: bool, how: str, rule: Rule, binding: Binding) -> Node:
    statement = rule.statement
    values = {name: binding[name] for name in rule.variables if name in binding and not name.startswith(MADE)}
    where = ", ".join(f"{name}={value}" for name, value in values.items())
    name = rule_name(statement)
    if name and name.demand and values.keys() >= set(PLACEHOLDER.findall(name.demand)):
        how += f" ({name.name}: {filled(name.demand, {key: str(value) for key, value in values.items()})})"
    text = excerpt(statement.text, 400) + (f"  with {where}" if where else "")
    return Node(written(atom), is_true, how, statement.file, statement.line, text)


def _equations(term: AST, wanted: Symbol, *, is_atom: bool = True) -> list[Literal] | None:
    """List what must hold for a head's term to be the wanted one. None if their shapes differ."""
    if wanted.match(ANY, 0):
        return []
    if term.ast_type == ASTType.UnaryOperation and is_atom:
        return _equations(term.argument, clingo.Function(wanted.name, wanted.arguments, not wanted.positive))
    if term.ast_type == ASTType.Function and (term.arguments or is_atom):
        if wanted.type != clingo.SymbolType.Function or not wanted.match(term.name, len(term.arguments)):
            return None
        parts = [_equations(*pair, is_atom=False) for pair in zip(term.arguments, wanted.arguments, strict=True)]
        return None if None in parts else [each for part in parts for each in part or ()]
    return [] if is_atom or ANY in str(wanted) else [equation(term, wanted)]
