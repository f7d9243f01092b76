"""A program's source, indexed by predicate: its facts, its rules, and what depends on what."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property

from clingo.ast import Sign

from pysolve.debugging.rules import Rule, atoms_in, rules_of, signature_of
from pysolve.errors import Declined, is_slip
from pysolve.instance import Instance
from pysolve.syntax.atoms import atom, fact_atoms, signature
from pysolve.syntax.evaluate import constants_of, read_fact
from pysolve.syntax.predicates import is_fact, mentioned, name_of, shown_terms, uses
from pysolve.syntax.statements import Statement, one_by_one
from pysolve.translate.graph import cycles


class SourceIndex:
    """A program's facts and rules by predicate, with the dependencies between predicates.

    Statements are parsed only when they are asked for. A signature has a minus for classical negation.
    """

    def __init__(self, instance: Instance) -> None:
        self.program, self._file = instance.program, instance.file
        if self.program.ground:
            raise Declined("this file is ground already, so it has no source rules")
        self._definers: dict[str, list[Statement]] = {}
        terms = shown_terms(self.program.everything) - mentioned(self.program.everything)
        for statement in self.program.everything:
            its = uses(statement)
            for each in dict.fromkeys([*its.defined, *terms.intersection(its.shown_terms)]):
                self._definers.setdefault(each, []).append(statement)
        self._rules: dict[Statement, list[Rule]] = {}
        self._facts: dict[str, dict[str, Statement]] = {}

    def rules_in(self, statement: Statement) -> list[Rule]:
        """List the rules that one statement stands for."""
        if statement not in self._rules:
            self._rules[statement] = [] if _is_plain_fact(statement) else rules_of(statement)
        return self._rules[statement]

    def rules_for(self, predicate: str) -> list[Rule]:
        """List the rules whose head has this predicate."""
        rules = (rule for each in self._definers.get(predicate.removeprefix("-"), ()) for rule in self.rules_in(each))
        return [rule for rule in rules if rule.head is not None and signature_of(rule.head) == predicate]

    def facts_of(self, predicate: str) -> dict[str, Statement]:
        """Map each fact of a predicate to its statement. A declared input's facts get a statement at line 0."""
        if predicate not in self._facts:
            given = fact_atoms({name: rows for name, rows in self.program.facts.items() if name == name_of(predicate)})
            facts = dict.fromkeys(given, Statement(self._file, 0, "", ""))
            for statement in one_by_one(filter(_is_plain_fact, self._definers.get(predicate, ()))):
                for each in self._atoms_of(statement):
                    facts.setdefault(each, statement)
            self._facts[predicate] = {each: its for each, its in facts.items() if signature(each) == predicate}
        return self._facts[predicate]

    def _atoms_of(self, fact: Statement) -> list[str]:
        name, rows = read_fact(fact, self._constants) or ("", [])
        return [atom(name, args) for args in rows]

    @cached_property
    def _constants(self) -> dict[str, str]:
        return constants_of(self.program.everything) | dict(self.program.constants)

    @cached_property
    def defined(self) -> set[str]:
        """The predicates that some fact or rule defines, without their minus."""
        return self._definers.keys() | {f"{name}/{len(rows[0])}" for name, rows in self.program.facts.items() if rows}

    def likely_meant(self, predicate: str) -> str | None:
        """Find a defined predicate that is spelt like this one, or has its name and another arity."""
        name, _, arity = predicate.removeprefix("-").partition("/")
        others = sorted(self.defined - {f"{name}/{arity}"})
        names = [name_of(each) for each in others if each.endswith(f"/{arity}")]
        alike = [each for each in names if len(name) > 2 and is_slip(name, each)]
        alike += get_close_matches(name, names, 1, 0.8)
        namesakes = [each for each in others if name_of(each) == name]
        return next(iter([*namesakes, *(f"{each}/{arity}" for each in alike)]), None)

    def cone(self, predicates: Iterable[str]) -> list[str]:
        """List these predicates, and all that their rules read, however indirectly."""
        found = list(dict.fromkeys(predicates))
        for predicate in found:
            found += [each for each in self._read_by(predicate) if each not in found]
        return found

    def _read_by(self, predicate: str) -> dict[str, None]:
        literals = (each for rule in self.rules_for(predicate) for each in atoms_in(rule.body + rule.rivals))
        return dict.fromkeys(signature_of(each.atom) for each in literals if each.atom is not None)

    def is_settled(self, predicate: str) -> bool:
        """Whether grounding decides all atoms of the predicate: it rests on no choice and no loop through negation."""
        cone = self.cone([predicate])
        chooses = any(rule.kind not in ("normal", "show") for each in cone for rule in self.rules_for(each))
        return not chooses and self.unstratified.isdisjoint(cone)

    @cached_property
    def unstratified(self) -> set[str]:
        """The predicates that depend on themselves through `not` or an aggregate."""
        return {each for loop in self._loops if any(self._negations(loop)) for each in loop}

    def may_contradict(self) -> list[Statement]:
        """List the plain rules that can leave no solution.

        They lie on a loop through an odd number of `not`s, or derive `p` or `-p` where the other is derived too.
        """
        negated = {each for each in self.defined if any("-" in its.code for its in self._definers.get(each, ()))}
        paired = [each for each in sorted(negated) if self.rules_for(f"-{each}")]
        predicates = [*paired, *(f"-{each}" for each in paired)]
        predicates += [each for loop in self._loops if self._is_odd(loop) for each in loop]
        statements = (each for predicate in predicates for each in self._definers.get(predicate.removeprefix("-"), ()))
        return [each for each in dict.fromkeys(statements) if "{" not in each.code.partition(":-")[0]]

    @cached_property
    def _loops(self) -> list[set[str]]:
        """The cyclic components of the dependency graph. Only rules on a cycle of a cheaper, rough graph are parsed."""
        rough = {each: {p for its in sts for p in uses(its).read} for each, sts in self._definers.items()}
        signed = [sign + each for loop in _cycles(rough) for each in loop for sign in ("", "-")]
        return _cycles({each: set(self._read_by(each)) for each in signed})

    def _negations(self, loop: set[str]) -> list[tuple[str, str, bool | None]]:
        """List the loop's edges that are not plainly positive."""
        return [edge for edge in self._edges(loop) if edge[2] is not False]

    def _edges(self, loop: set[str]) -> list[tuple[str, str, bool | None]]:
        """List a loop's edges as (head, read, is_negated). `is_negated` is None in an aggregate or under `not not`."""
        edges: list[tuple[str, str, bool | None]] = []
        for predicate in sorted(loop):
            for literal in (each for rule in self.rules_for(predicate) for each in rule.body):
                is_negated = literal.sign == Sign.Negation if literal.atom is not None else None
                is_negated = None if literal.sign == Sign.DoubleNegation else is_negated
                read = (signature_of(each.atom) for each in atoms_in([literal]) if each.atom is not None)
                edges += [(predicate, each, is_negated) for each in read if each in loop]
        return edges

    def _is_odd(self, loop: set[str]) -> bool:
        """Whether the loop cannot be split in two sides, with exactly the negative edges between them."""
        edges = self._edges(loop)
        side = {min(loop): False}
        for _ in loop:
            for head, read, is_negated in edges:
                if is_negated is None:
                    return True
                if head in side and side.setdefault(read, side[head] ^ is_negated) != side[head] ^ is_negated:
                    return True
        return False


def _cycles(graph: dict[str, set[str]]) -> list[set[str]]:
    names = sorted(graph)
    number = {name: place for place, name in enumerate(names)}
    numbered = {number[name]: [number[each] for each in graph[name] if each in number] for name in names}
    return [{names[place] for place in loop} for loop in cycles(numbered)]


def _is_plain_fact(statement: Statement) -> bool:
    return is_fact(statement) and not statement.code.startswith("-")
