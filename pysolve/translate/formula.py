"""Propositional constraints. Variables are positive numbers, and a negative number is a negated variable."""

from collections.abc import Callable, Iterable, Iterator
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pysolve.ground.packed import Packed

Clause = list[int]


class Sum(NamedTuple):
    """A pseudo-Boolean constraint: the weights of the true literals add up to `bound` or more.

    Weights are positive, and no variable repeats.
    """

    literals: list[int]
    weights: list[int]
    bound: int

    @staticmethod
    def of(terms: Iterable[tuple[int, int]], bound: int) -> "Sum":
        """Make a sum in normal form from any pairs of literal and weight."""
        by_variable: dict[int, int] = {}
        for literal, weight in terms:
            if literal < 0:
                literal, weight, bound = -literal, -weight, bound - weight
            by_variable[literal] = by_variable.get(literal, 0) + weight
        kept = [(variable, weight) for variable, weight in by_variable.items() if weight]
        return Sum(
            [variable if weight > 0 else -variable for variable, weight in kept],
            [abs(weight) for _, weight in kept],
            bound - sum(weight for _, weight in kept if weight < 0),
        )

    def terms(self) -> Iterator[tuple[int, int]]:
        return zip(self.literals, self.weights, strict=True)

    def negated(self) -> "Sum":
        return Sum([-literal for literal in self.literals], self.weights, sum(self.weights) - self.bound + 1)

    def unless(self, literal: int) -> "Sum":
        """Return a sum that holds when this one does or the literal is true."""
        return Sum.of([*self.terms(), (literal, max(self.bound, 0))], self.bound)


class Level(NamedTuple):
    """One priority of an objective: its cost is `offset` plus `unit` times the weight of the true literals."""

    literals: list[int]
    weights: list[int]
    unit: int
    offset: int

    @staticmethod
    def of(terms: Iterable[tuple[int, int]], offset: int = 0) -> "Level":
        literals, weights, shift = Sum.of(terms, 0)
        unit = gcd(*weights) or 1
        return Level(literals, [weight // unit for weight in weights], unit, offset - shift)

    def terms(self) -> Iterator[tuple[int, int]]:
        return zip(self.literals, self.weights, strict=True)

    def cost(self, weight: int) -> int:
        return self.offset + self.unit * weight

    def weight(self, cost: int) -> int:
        return (cost - self.offset) // self.unit

    def at_most(self, weight: int) -> Sum:
        return Sum(self.literals, self.weights, weight + 1).negated()


class Support(NamedTuple):
    """A rule that can derive an atom on a positive loop."""

    body: int
    """The literal that stands for the whole body."""
    inner: list[int]
    """The positive body atoms that lie on a loop with the head."""
    sum: Sum | None
    """The body term by term as written, if it is a weight body. Its literals may repeat."""


class Formula:
    """The completion of a program. Its models are the answer sets if `recursion` is empty."""

    def __init__(self, atoms: int) -> None:
        self.true = self.top = atoms + 1
        self.fixed = [self.true]
        """Literals that hold in every model. No constraint mentions them once it is simplified."""
        self.clauses: list[Clause] = []
        self.sums: list[Sum] = []
        self.packed: Packed | None = None
        """Further sums, in arrays. None unless the program was translated with `keep_packed`."""
        self.gates: list[tuple[int, Sum]] = []
        """Pairs of a literal and a sum, where the literal is true exactly when the sum holds."""
        self.inputs: dict[int, list[int]] = {}
        """For each defined variable, the literals that settle it."""
        self.shown: dict[str, int] = {}
        self.objective: list[Level] = []
        """The objective's levels, highest priority first."""
        self.recursion: list[dict[int, list[Support]]] = []
        """For each strongly connected group of atoms, the rules of its atoms."""
        self.hidden: dict[int, int] = {}
        """The hidden atoms that are chosen or negated, each with the number that the grounder gave it."""
        self.groups: dict[int, int] = {}
        """The at-most-one group of some literals, by its number. A caller that knows of such groups fills this in."""

    def hidden_choices(self, is_true: Callable[[int], bool]) -> list[int]:
        """List the ground literals that, with the shown atoms, settle the answer set that a model stands for."""
        return [atom if is_true(variable) else -atom for variable, atom in self.hidden.items()]

    def new_variable(self) -> int:
        self.top += 1
        return self.top

    def inequalities(self) -> Iterator[Sum]:
        """Yield every constraint as a linear inequality."""
        for clause in self.clauses:
            yield Sum(clause, [1] * len(clause), 1)
        yield from self.sum_inequalities()

    def sum_inequalities(self) -> Iterator[Sum]:
        """Yield the sums and gates as linear inequalities, without the clauses."""
        yield from self.sums
        for head, total in self.gates:
            yield total.unless(-head)
            yield total.negated().unless(head)
