"""Literals that have the same value in every model."""

from pysolve.translate.formula import Formula


def representatives(formula: Formula) -> list[int]:
    """A table from each literal to the one that stands for all its equals. Negative literals count from the end.

    `formula.true` stands for those that are fixed. Two are found equal if binary clauses say so directly, as they do
    for `a :- b.` The table may miss an equality, and never has a wrong one.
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
