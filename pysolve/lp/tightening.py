"""A tighter LP for a formula: inequalities with the same integral solutions, and fewer fractional ones."""

from collections.abc import Iterable, Iterator

from pysolve.translate.formula import Clause, Formula, Sum
from pysolve.translate.implications import Conflicts, conflicts_of, covering_cliques


def tightened(formula: Formula, representative: list[int], more: Iterable[Sum] = ()) -> list[Sum]:
    """Make tight inequalities for the formula and `more`, over the representatives that `representative` gives."""
    clauses: list[Clause] = []
    sums: list[Sum] = []
    for total in (*_with_plain_gates(formula), *more):
        total = _merged(total, representative, formula.true)
        if total.bound <= 0:
            continue
        if total.literals and total.bound <= min(total.weights):
            clauses.append(total.literals)
        else:
            sums.append(total)
    conflicts = conflicts_of(clauses)
    at_most_one = [[-literal for literal in total.literals] for total in sums if _allows_one_false(total)]
    sums = [_lifted(total, conflicts) for total in sums]
    sums += [Sum(clause, [1] * len(clause), 1) for clause in clauses if len(clause) != 2]
    for clique in covering_cliques(conflicts, at_most_one):
        sums.append(Sum.of(((-literal, 1) for literal in clique), len(clique) - 1))
    return sums


def _with_plain_gates(formula: Formula) -> Iterator[Sum]:
    """Yield the formula's inequalities, with a clause for each literal without which a gate's sum cannot hold.

    One row for all those literals is far weaker.
    """
    for clause in formula.clauses:
        yield Sum(clause, [1] * len(clause), 1)
    yield from formula.sums
    for head, total in formula.gates:
        for literal, side in ((head, total), (-head, total.negated())):
            slack = sum(side.weights) - side.bound
            needed = [each for each, weight in side.terms() if weight > slack]
            yield from (Sum([-literal, each], [1, 1], 1) for each in needed)
            if len(needed) < len(side.literals) or slack < 0:
                yield side.unless(-literal)


def _merged(total: Sum, representative: list[int], true: int) -> Sum:
    """Rewrite a sum over representatives, with no fixed literal and no weight above the bound."""
    literals = [representative[literal] for literal in total.literals]
    if literals != total.literals:
        terms = list(zip(literals, total.weights, strict=True))
        gained = sum(weight for literal, weight in terms if literal == true)
        total = Sum.of((term for term in terms if abs(term[0]) != true), total.bound - gained)
    if max(total.weights, default=0) > total.bound > 0:
        return total._replace(weights=[min(weight, total.bound) for weight in total.weights])
    return total


def _allows_one_false(total: Sum) -> bool:
    return len(total.literals) > 2 and sum(total.weights) - 2 * min(total.weights) < total.bound


def _lifted(total: Sum, conflicts: Conflicts) -> Sum:
    """Lift `loads <= capacity` to `loads <= capacity * switch`, if each load needs the same switch."""
    loads = [conflicts.get(-literal, set()) for literal in total.literals]
    capacity = sum(total.weights) - total.bound
    if capacity <= 0 or not (off := set.intersection(*sorted(loads, key=len))):
        return total
    return Sum.of([*total.terms(), (-min(off, key=abs), capacity)], total.bound + capacity)
