"""Unit propagation, and the removal of what it settles.

This is what turns `:- not 2 { ... } 2.` into two plain inequalities that an LP can use.
"""

from pysolve.translate.formula import Clause, Formula, Level, Sum

_LONG = 32
"""The length above which a constraint waits for the short ones, so that it is not scanned after every assignment."""


class _Conflict(Exception):
    pass


def simplify(formula: Formula) -> None:
    """Simplify in place. An unsatisfiable formula may become one empty clause."""
    try:
        _Propagation(formula).run()
    except _Conflict:
        formula.fixed, formula.clauses, formula.sums, formula.gates = [formula.true], [[]], [], []
        formula.recursion, formula.inputs = [], {}


class _Propagation:
    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self.value = [0] * (2 * formula.top + 1)  # Indexed by literal: negative ones count from the end.
        self.trail: list[int] = []
        # A clause is a list. A sum is a pair with its head, and None is a constraint that is done with.
        self.items: list[Clause | tuple[int, Sum] | None] = [*formula.gates, *formula.clauses]
        self.items += [(formula.true, total) for total in formula.sums]

    def run(self) -> None:
        for literal in self.formula.fixed:
            self.assign(literal)
        # Going backwards meets a constraint before the definitions that it settles. Most of the work is
        # done after that one pass, and only the rest needs an index.
        for number in reversed(range(len(self.items))):
            self.reduce(number)
        self.propagate()
        self.collect()

    def propagate(self) -> None:
        watchers: dict[int, list[int]] = {}
        long = set()
        for number, item in enumerate(self.items):
            if item is not None:
                literals = item if isinstance(item, list) else [item[0], *item[1].literals]
                if len(literals) > _LONG:
                    long.add(number)
                for literal in literals:
                    watchers.setdefault(abs(literal), []).append(number)
        watchers.pop(self.formula.true, None)  # It was known from the start.
        waiting: set[int] = set()
        done = 0
        while done < len(self.trail) or waiting:
            if done == len(self.trail):
                self.reduce(waiting.pop())
                continue
            for number in watchers.get(abs(self.trail[done]), ()):
                if number in long:
                    waiting.add(number)
                else:
                    self.reduce(number)
            done += 1

    def assign(self, literal: int) -> None:
        if self.value[literal] < 0:
            raise _Conflict
        if not self.value[literal]:
            self.value[literal], self.value[-literal] = 1, -1
            self.trail.append(literal)

    def reduce(self, number: int) -> None:
        item = self.items[number]
        if isinstance(item, list):
            self.items[number] = self.reduced_clause(item)
        elif item is not None:
            self.items[number] = self.reduced_sum(*item)

    def reduced_clause(self, clause: Clause) -> Clause | None:
        value = self.value
        rest = []
        for literal in clause:
            if value[literal] > 0:
                return None
            if not value[literal]:
                rest.append(literal)
        if len(rest) > 1:
            return rest
        if not rest:
            raise _Conflict
        self.assign(rest[0])
        return None

    def reduced_sum(self, head: int, total: Sum) -> Clause | tuple[int, Sum] | None:
        value = self.value
        if value[head] < 0:
            head, total = -head, total.negated()
        if any(map(value.__getitem__, total.literals)):
            total = self.without_fixed(total)
        slack = sum(total.weights) - total.bound
        if total.bound <= 0 or slack < 0:
            self.assign(head if total.bound <= 0 else -head)
            return None
        if not value[head]:
            return head, total
        if slack < max(total.weights):
            for literal, weight in total.terms():
                if weight > slack:
                    self.assign(literal)
            return self.reduced_sum(head, total)
        return total.literals if total.bound <= min(total.weights) else (self.formula.true, total)

    def without_fixed(self, total: Sum) -> Sum:
        literals, weights, bound = [], [], total.bound
        for literal, weight in total.terms():
            if not self.value[literal]:
                literals.append(literal)
                weights.append(weight)
            elif self.value[literal] > 0:
                bound -= weight
        return Sum(literals, weights, bound)

    def collect(self) -> None:
        formula = self.formula
        formula.fixed, formula.clauses, formula.sums, formula.gates = self.trail, [], [], []
        for item in self.items:
            if isinstance(item, list):
                variables = len(set(map(abs, item)))
                if variables == len(item):
                    formula.clauses.append(item)
                elif variables == len(set(item)):  # Otherwise it holds a literal and its negation.
                    formula.clauses.append(list(dict.fromkeys(item)))
            elif item is not None and item[0] == formula.true:
                formula.sums.append(item[1])
            elif item is not None:
                formula.gates.append(item)
        for place, level in enumerate(formula.objective):
            rest = self.without_fixed(Sum(level.literals, level.weights, 0))
            terms = [(literal, weight * level.unit) for literal, weight in rest.terms()]
            formula.objective[place] = Level.of(terms, level.cost(-rest.bound))
