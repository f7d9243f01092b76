"""Split a ground program into independent parts, which share no atom. Its solutions are all their combinations."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pysolve.ground.aspif import GroundProgram, Rule, read_aspif
from pysolve.ground.program import ASSUMPTION, EDGE, EXTERNAL, THEORY, has_line

_SETTLED = 0
"""The key of the part that gathers all rules that leave no choice. No atom has this number."""


def independent_parts(aspif: bytes) -> list[GroundProgram]:
    """List the parts, the smallest first. There are none if fewer than two leave any choice."""
    if has_line(aspif, EXTERNAL, ASSUMPTION, EDGE, THEORY):
        return []
    whole = read_aspif(aspif)
    rules = list(_with_single_choices(whole.rules))
    shown = {term: list(chain.from_iterable(conditions)) for term, conditions in whole.shown.items()}
    leader = _leaders(whole.atoms, chain((head + body for _, head, body, _, _ in rules), shown.values()))
    open_parts = {leader[rule[1][0]] for rule in rules if _leaves_a_choice(rule)}
    if len(open_parts) < 2:
        return []
    parts = {each: GroundProgram() for each in sorted({_SETTLED, *open_parts})}

    def part_of(literals: Sequence[int]) -> GroundProgram:
        return parts.get(leader[abs(literals[0])] if literals else _SETTLED, parts[_SETTLED])

    for rule in rules:
        part_of(rule[1] or rule[2]).rules.append(rule)
    for term, literals in shown.items():
        part_of(literals).shown[term] = whole.shown[term]
    for priority, terms in whole.minimize.items():
        parts[_SETTLED].minimize[priority] = []  # A priority stays, even if it has no term.
        for literal, weight in terms:
            part_of([literal]).minimize.setdefault(priority, []).append((literal, weight))
    return sorted(parts.values(), key=size_of)


def size_of(part: GroundProgram) -> int:
    """Count the rules that are not facts."""
    return sum(choice or bool(body) or len(head) != 1 for choice, head, body, _, _ in part.rules)


def joined(parts: Iterable[GroundProgram]) -> GroundProgram:
    """Make one program of some parts, with its atoms numbered from 1."""
    whole = GroundProgram()
    numbers: dict[int, int] = {}

    def renumbered(literals: Iterable[int]) -> list[int]:
        return [numbers.setdefault(abs(each), len(numbers) + 1) * (1 if each > 0 else -1) for each in literals]

    for part in parts:
        for choice, head, body, weights, bound in part.rules:
            whole.rules.append((choice, renumbered(head), renumbered(body), weights, bound))
        for term, conditions in part.shown.items():
            whole.shown[term] = list(map(renumbered, conditions))
        for priority, terms in part.minimize.items():
            whole.minimize.setdefault(priority, []).extend((renumbered([each])[0], weight) for each, weight in terms)
    whole.atoms = len(numbers)
    return whole


def _with_single_choices(rules: Iterable[Rule]) -> Iterator[Rule]:
    """Yield the rules, with `{ a; b }.` cut into `{ a }. { b }.`, since it does not tie the two together."""
    for rule in rules:
        choice, head, body, weights, _ = rule
        if choice and not body and weights is None:
            yield from ((True, [atom], [], None, 0) for atom in head)
        else:
            yield rule


def _leaves_a_choice(rule: Rule) -> bool:
    choice, head, body, _, _ = rule
    return bool(head) and (choice or len(head) > 1 or min(body, default=0) < 0)


def _leaders(atoms: int, groups: Iterable[Sequence[int]]) -> list[int]:
    """Map each atom to one atom of its part, by union-find. The literals of a group are all in one part."""
    above = list(range(atoms + 1))

    def find(atom: int) -> int:
        while above[atom] != atom:
            above[atom] = above[above[atom]]
            atom = above[atom]
        return atom

    for group in groups:
        if len(group) > 1:
            first = find(abs(group[0]))
            for literal in group:
                above[find(abs(literal))] = first
    return list(map(find, range(atoms + 1)))
