"""Analyse a formula's binary clauses: find equivalent literals, and groups of which at most one is true."""

from collections.abc import Iterable, Iterator

from pysolve.translate.formula import Clause, Formula


def representatives(formula: Formula) -> list[int]:
    """Map each literal to the representative of its equivalence class, in a list that literals index.

    Negative literals index from the end. A fixed literal maps to `formula.true` or its negation. Two literals are found
    equivalent if binary clauses say so directly, as for `a :- b.`, so some equivalences may be missed.
    """
    table = [*range(formula.top + 1), *range(-formula.top, 0)]

    def find(literal: int) -> int:
        while table[literal] != literal:
            above = table[table[literal]]
            table[literal], table[-literal] = above, -above
            literal = above
        return literal

    pairs = {(clause[0], clause[1]) for clause in formula.clauses if len(clause) == 2}
    merged = [pair for pair in pairs if (-pair[0], -pair[1]) in pairs or (-pair[1], -pair[0]) in pairs]
    for one, other in sorted(merged):
        kept, dropped = sorted((find(one), find(-other)), key=abs)
        if abs(kept) != abs(dropped):
            table[dropped], table[-dropped] = kept, -kept
    for pair in merged:
        for literal in pair:
            kept = find(literal)
            table[literal], table[-literal] = kept, -kept
    for literal in formula.fixed:
        table[literal], table[-literal] = formula.true, -formula.true
    return table


Conflicts = dict[int, set[int]]
"""For each literal, those that cannot be true together with it."""


def conflicts_of(clauses: Iterable[Clause]) -> Conflicts:
    """Find the pairs of literals that the binary clauses forbid to be true together."""
    conflicts: Conflicts = {}
    for clause in clauses:
        if len(clause) == 2:
            conflicts.setdefault(-clause[0], set()).add(-clause[1])
            conflicts.setdefault(-clause[1], set()).add(-clause[0])
    return conflicts


def covering_cliques(conflicts: Conflicts, known: Iterable[list[int]] = ()) -> Iterator[list[int]]:
    """Yield cliques that together cover every conflict. Each is grown greedily, by uncovered conflicts first.

    A literal that conflicts with several members of a `known` clique makes a clique with them.
    """
    uncovered = {literal: set(others) for literal, others in conflicts.items()}
    for clique in known:
        for rival, members in _rivals(clique, conflicts).items():
            uncovered[rival].difference_update(members)
            for member in members:
                uncovered[member].discard(rival)
            yield [rival, *members]
    for literal in sorted(conflicts, key=lambda each: (-len(conflicts[each]), each)):
        while uncovered[literal]:
            clique, candidates = [literal], conflicts[literal]
            fresh = uncovered[literal]
            while candidates:
                clique.append(member := min(fresh or candidates, key=abs))
                candidates = candidates & conflicts[member]
                fresh = fresh & candidates
            for member in clique:
                uncovered[member].difference_update(clique)
            yield clique


def _rivals(clique: list[int], conflicts: Conflicts) -> dict[int, list[int]]:
    """Map each literal outside the clique that conflicts with several members to those members."""
    members: dict[int, list[int]] = {}
    for member in clique:
        for other in conflicts.get(member, ()):
            members.setdefault(other, []).append(member)
    return {other: members[other] for other in members.keys() - clique if len(members[other]) > 1}
