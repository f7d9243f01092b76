"""Group a clash by source rule, and find the definitions and the facts that it rests on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal as OneOf
from typing import NamedTuple

import clingo
from clingo import Symbol
from clingo.ast import Sign

from pysolve.debugging.derivations import Derivations, supports_in
from pysolve.debugging.rules import as_tuple, atoms_in, signature_of
from pysolve.debugging.source import SourceIndex
from pysolve.debugging.world import World, atoms_of, rule_text, texts, written
from pysolve.errors import excerpt
from pysolve.ground.switches import Constraint
from pysolve.reasoning.reasons import Reason, reason_for
from pysolve.syntax.atoms import Args, in_order, signature
from pysolve.syntax.statements import Statement


class Group(NamedTuple):
    """One statement's part in a clash. Read its fields by name."""

    kind: OneOf["constraint", "definition", "fact"]
    file: str
    line: int | None
    text: str
    instances: tuple[str, ...] = ()
    """A constraint's instances in words, or the facts. A definition lists none."""
    reasons: tuple[Reason, ...] = ()
    values: dict[str, list[int | str]] = {}  # noqa: RUF012
    """The values that each of a constraint's variables takes."""


Instances = dict[Constraint, list[Args]]


def constraint_groups(instances: Instances) -> list[Group]:
    """Make a group for each constraint. Those that demand something come first, and then those that forbid."""
    groups = []
    for constraint, rows in instances.items():
        statement, reasons = constraint.statement, tuple(reason_for(constraint, row) for row in rows)
        columns = (list(dict.fromkeys(column)) for column in zip(*rows, strict=True))
        values = dict(zip(constraint.variables, columns, strict=True))
        words = tuple(reason.text for reason in reasons)
        groups.append(Group("constraint", statement.file, statement.line, _text(statement), words, reasons, values))
    return sorted(groups, key=lambda group: (not _demands(group.text), len(group.instances)))


def _demands(constraint: str) -> bool:
    """Whether a constraint looks as if choosing nothing could break it."""
    return "not " in constraint or constraint.find("{") > 0


class Background:
    """Finds the facts and the definitions that some constraint instances depend on."""

    def __init__(self, source: SourceIndex) -> None:
        self._source = source

    def groups(self, instances: Instances) -> list[Group]:
        """List the facts that the instances' bodies match, and then the rules that define what they read."""
        rules = [rule for each in instances for rule in self._source.rules_in(each.statement)]
        read = (signature_of(each.atom) for rule in rules for each in atoms_in(rule.body) if each.atom is not None)
        predicates = self._source.cone(read)
        definitions = [rule for each in predicates for rule in self._source.rules_for(each)]
        listed = {each.statement for each in instances}
        statements = sorted({rule.statement for rule in definitions} - listed)
        matched = {atom for constraint, rows in instances.items() for atom in self._matched(constraint, rows)}
        return [
            *self._fact_groups(self._traced(matched)),
            *(Group("definition", each.file, each.line, _text(each)) for each in statements),
        ]

    def impossible(self, instances: Instances) -> str | None:
        """Find an atom that an instance demands, and that no rule can derive."""
        for constraint, rows in instances.items():
            demanded = self._atoms(constraint, rows[:1], negated=True)
            if missing := [each for each in demanded if not self._world.has(each)]:
                return written(missing[0])
        return None

    @cached_property
    def _world(self) -> World:
        return World.of_program(self._source.program)

    def _matched(self, constraint: Constraint, rows: Sequence[Args]) -> Iterator[Symbol]:
        atoms = self._atoms(constraint, rows, negated=False)
        return (each for each in atoms if (found := self._world.atoms[each]) is not None and found.is_fact)

    def _atoms(self, constraint: Constraint, rows: Sequence[Args], *, negated: bool) -> Iterator[Symbol]:
        """Yield the atoms that stand in these instances' bodies, with or without `not`."""
        given = self._world.name()
        self._world.add(rule_text(given, map(str, row), ()) for row in rows)
        for rule in self._source.rules_in(constraint.statement):
            own = [each for each in rule.body if each not in rule.condition]
            wanted = [each for each in own if each.sign == (Sign.Negation if negated else Sign.NoSign)]
            body = [f"{given}({as_tuple(constraint.variables)})", *texts(own)]
            yield from (each for (atoms,) in self._world.select([atoms_of(wanted)], body) for each in atoms.arguments)

    def _traced(self, atoms: set[Symbol]) -> list[str]:
        """Follow atoms that grounding settles down to the facts that they come from."""
        predicates = [
            each for each in self._source.cone({signature(str(a)) for a in atoms}) if self._source.is_settled(each)
        ]
        facts = {clingo.parse_term(fact) for each in predicates for fact in self._source.facts_of(each)}
        if derived := atoms - facts:
            rules = [rule for each in predicates for rule in self._source.rules_for(each)]
            supports = Derivations(supports_in(self._world, rules, lambda atom: atom not in facts), facts).of
            queue = list(derived)
            for atom in queue:
                cited = {each.atom for each in supports[atom].cited()} if atom in supports else set()
                queue += cited - atoms
                atoms |= cited
        return in_order(map(str, atoms & facts))

    def _fact_groups(self, facts: Iterable[str]) -> list[Group]:
        """Group facts by line and predicate. Facts from an interval, such as `row(1..9)`, are left out."""
        lines: dict[tuple[str, int, str], list[str]] = {}
        for fact in facts:
            statement = self._source.facts_of(signature(fact))[fact]
            if ".." not in statement.code:
                lines.setdefault((statement.file, statement.line, signature(fact)), []).append(fact)
        return [
            Group("fact", file, line or None, " ".join(f"{each}." for each in its), tuple(its))
            for (file, line, _), its in sorted(lines.items())
        ]


def _text(statement: Statement) -> str:
    return excerpt(statement.text, 400)
