"""Positive recursion: lazy loop clauses for a solver, and a complete encoding for a file."""

from collections.abc import Container, Iterator

from pysolve.translate.clauses import Encoder
from pysolve.translate.formula import Clause, Formula, Sum, Support
from pysolve.translate.graph import cycles

Group = dict[int, list[Support]]


def loop_clauses(formula: Formula, model: Container[int]) -> list[Clause]:
    """Find loop clauses that this model of the completion breaks; none if it is stable.

    Every answer set satisfies them.
    """
    clauses = []
    for group in formula.recursion:
        unfounded = _unfounded(group, model)
        needs = {
            atom: [other for rule in group[atom] if rule.body in model for other in rule.inner] for atom in unfounded
        }
        for loop in cycles(needs):
            members = set(loop)
            # A loop that leans on another unfounded loop gives no violated clause, and waits its turn.
            if all(other in members or other not in needs for atom in loop for other in needs[atom]):
                outside = list({lit for atom in loop for lit in _outside(group[atom], members, model)})
                clauses += [[-atom, *outside] for atom in loop[:: 1 + len(loop) // 8]]
    return clauses


def _unfounded(group: Group, model: Container[int]) -> set[int]:
    """Find the true atoms that no chain of rules with true bodies derives."""
    unfounded = {atom for atom in group if atom in model}
    users: dict[int, list[tuple[int, Support]]] = {}
    pending = [(atom, rule) for atom in unfounded for rule in group[atom] if rule.body in model]
    for atom, rule in pending:
        for other in rule.inner:
            users.setdefault(other, []).append((atom, rule))
    while pending:
        atom, rule = pending.pop()
        if atom not in unfounded:
            continue
        if rule.sum is None:
            applies = unfounded.isdisjoint(rule.inner)
        else:
            counted = (weight for lit, weight in rule.sum.terms() if lit in model and lit not in unfounded)
            applies = sum(counted) >= rule.sum.bound
        if applies:
            unfounded.remove(atom)
            pending += users.get(atom, ())
    return unfounded


def _outside(rules: list[Support], loop: set[int], model: Container[int]) -> Iterator[int]:
    """Yield false literals, one of which must turn true before these rules can support the loop from outside."""
    for rule in rules:
        if rule.sum is None:
            if loop.isdisjoint(rule.inner):
                yield rule.body
        elif rule.body not in model:
            yield rule.body
        else:
            yield from (lit for lit in rule.sum.literals if lit not in model)


def encode_ranks(formula: Formula, encoder: Encoder) -> None:
    """Give each recursive atom a binary rank, and demand a rule whose recursive atoms all rank lower.

    Ranks are not unique, so the clauses count answer sets only under projection.
    """
    for group in formula.recursion:
        ranks = {atom: [encoder.new_variable() for _ in range(len(group).bit_length())] for atom in group}
        for atom, rules in group.items():
            inner = {other for rule in rules for other in rule.inner}
            before = {other: _before(other, ranks[other], ranks[atom], encoder) for other in inner}
            reasons = []
            for rule in rules:
                if rule.sum is None:
                    needed = [rule.body, *(before[other] for other in rule.inner)]
                else:
                    terms = ((before.get(lit, lit), weight) for lit, weight in rule.sum.terms())
                    needed = [encoder.reified(Sum.of(terms, rule.sum.bound))]
                reasons.append(encoder.new_variable())
                encoder.clauses += [[-reasons[-1], literal] for literal in needed]
            encoder.clauses.append([-atom, *reasons])


def _before(atom: int, lower: list[int], higher: list[int], encoder: Encoder) -> int:
    """Return a literal that implies that the atom is true and that the rank `lower` is below `higher`."""
    less = -encoder.true
    for small, large in zip(lower, higher, strict=True):
        below, less = less, encoder.new_variable()
        encoder.clauses += [[-less, -small, large], [-less, -small, below], [-less, large, below]]
    encoder.clauses.append([-less, atom])
    return less
