"""The encoding of sums as clauses: directly, by a decision diagram, or by a binary adder.

Helper variables are defined by equivalences, so models are neither lost nor doubled.
"""

from collections import deque
from functools import cache
from itertools import accumulate, combinations, product
from math import comb

from pysolve.translate.formula import Clause, Formula, Sum

_DIRECT = 40
"""The most clauses for which a cardinality constraint is encoded directly, with no helper variables."""
_NODES_PER_TERM = 60
"""The size limit of a decision diagram. A larger one gives way to a binary adder, which is linear in the digits."""
_GROUPED = 10_000
"""The largest product of a sum's bound and its length for which the diagram over groups is used."""


class Encoder:
    """A formula's constraints as clauses, to which more can be added. New variables come after the formula's."""

    def __init__(self, formula: Formula) -> None:
        self.top, self.true, self._groups = formula.top, formula.true, formula.groups
        self.clauses: list[Clause] = [[literal] for literal in formula.fixed] + formula.clauses
        for total in formula.sums:
            self.require(total)
        for head, total in formula.gates:
            self.equate(head, total)

    def take(self) -> list[Clause]:
        """Remove and return the clauses collected since the last call."""
        clauses, self.clauses = self.clauses, []
        return clauses

    def new_variable(self) -> int:
        self.top += 1
        return self.top

    def require(self, total: Sum) -> None:
        if _is_small(total, both_ways=False):
            self.clauses += map(list, combinations(total.literals, len(total.literals) - total.bound + 1))
        else:
            self.clauses.append([self.reified(total)])

    def equate(self, head: int, total: Sum) -> None:
        if _is_small(total, both_ways=True):
            for literal, side in ((-head, total), (head, total.negated())):
                subsets = combinations(side.literals, len(side.literals) - side.bound + 1)
                self.clauses += [[literal, *subset] for subset in subsets]
        else:
            holds = self.reified(total)
            self.clauses += [[-head, holds], [head, -holds]]

    def reified(self, total: Sum) -> int:
        """Return a literal that is true exactly when the sum holds."""
        if total.bound <= 0 or total.bound > sum(total.weights):
            return self.true if total.bound <= 0 else -self.true
        if self._is_grouped(total):
            return self._grouped_diagram(total)
        return self._diagram(total) or self.at_least(self.binary(total.literals, total.weights), total.bound)

    def binary(self, literals: list[int], weights: list[int]) -> list[int]:
        """Build a binary adder for the true literals' weight, and return its digits, lowest first."""
        columns = [
            deque(literal for literal, weight in zip(literals, weights, strict=True) if weight >> place & 1)
            for place in range(sum(weights).bit_length() + 1)
        ]
        for place, column in enumerate(columns):
            while len(column) > 1:
                digit, carry = self._add([column.popleft() for _ in range(min(3, len(column)))])
                column.append(digit)
                if place + 1 < len(columns):
                    columns[place + 1].append(carry)
        return [column[0] if column else -self.true for column in columns]

    def at_least(self, digits: list[int], bound: int) -> int:
        """Return a literal that is true exactly when the binary number reaches the bound."""
        reached = self.true
        for place, digit in enumerate(digits):
            if bound >> place & 1:
                reached = self.choice(digit, reached, -self.true)
            else:
                reached = self.choice(digit, self.true, reached)
        return -self.true if bound >> len(digits) else reached

    def choice(self, literal: int, high: int, low: int) -> int:
        """Return a literal for `low or (literal and high)`. `low` must imply `high`."""
        true = self.true
        if high == low or (high, low) == (true, -true):
            return high if high == low else literal
        node = self.new_variable()
        for clause in ([-low, node], [-literal, -high, node], [-node, high], [-node, literal, low]):
            if true not in clause:
                self.clauses.append([each for each in clause if each != -true])
        return node

    def _diagram(self, total: Sum) -> int | None:
        """Encode the sum as a decision diagram, and return its root, or None if it grows too large.

        It has one node for each term and each amount that can still be missing there.
        """
        terms = sorted(total.terms(), key=lambda term: -term[1])
        left = list(accumulate((-weight for _, weight in terms), initial=sum(total.weights)))
        layers, room = [{total.bound}], _NODES_PER_TERM * len(terms)
        for (_, weight), rest in zip(terms, left[1:], strict=True):
            layers.append({each for need in layers[-1] for each in (need, need - weight) if 0 < each <= rest})
            if (room := room - len(layers[-1])) < 0:
                return None
        nodes: dict[int, int] = {}
        for (literal, weight), needs in zip(reversed(terms), reversed(layers[:-1]), strict=True):
            nodes = {
                need: self.choice(
                    literal,
                    self.true if need <= weight else nodes.get(need - weight, -self.true),
                    nodes.get(need, -self.true),
                )
                for need in needs
            }
        return nodes[total.bound]

    def _is_grouped(self, total: Sum) -> bool:
        is_moderate = total.bound * len(total.literals) <= _GROUPED and len(total.literals) <= _GROUPED // 50
        return max(total.weights) > 1 and is_moderate and all(literal in self._groups for literal in total.literals)

    def _grouped_diagram(self, total: Sum) -> int:
        """Encode the sum as a diagram with one layer for each at-most-one group, after Bofill, Coll, Suy and Villaret.

        It is far smaller than one with a layer for each term, and propagation knows that a cell has just one value.
        """
        by_group: dict[int, list[tuple[int, int]]] = {}
        for term in total.terms():
            by_group.setdefault(self._groups[term[0]], []).append(term)
        groups = list(by_group.values())
        largest = [max(weight for _, weight in group) for group in groups]

        @cache
        def node(layer: int, need: int) -> int:
            if need <= 0 or need > sum(largest[layer:]):
                return self.true if need <= 0 else -self.true
            low = node(layer + 1, need)
            highs = [(literal, node(layer + 1, need - weight)) for literal, weight in groups[layer]]
            highs = [(literal, high) for literal, high in highs if high != low]
            this = self.new_variable()
            clauses = [
                [-low, this],
                [-this, low, *(literal for literal, _ in highs)],
                [-this, node(layer + 1, need - largest[layer])],
            ]
            for literal, high in highs:
                clauses += [-literal, -high, this], [-literal, high, -this]
            self.clauses += [[each for each in c if each != -self.true] for c in clauses if self.true not in c]
            return this

        return node(0, total.bound)

    def _add(self, bits: list[int]) -> tuple[int, int]:
        digit, carry = self.new_variable(), self.new_variable()
        for signs in product((1, -1), repeat=len(bits)):
            other = [-sign * bit for sign, bit in zip(signs, bits, strict=True)]
            self.clauses.append([*other, digit if signs.count(1) % 2 else -digit])
        self.equate(carry, Sum(bits, [1] * len(bits), 2))
        return digit, carry


def _is_small(total: Sum, *, both_ways: bool) -> bool:
    size = len(total.literals)
    if not 0 < total.bound <= size <= _DIRECT or max(total.weights) > 1:
        return False
    return comb(size, total.bound - 1) + both_ways * comb(size, total.bound) <= _DIRECT
