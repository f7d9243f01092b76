"""Questions about the solutions as a distribution: their total weight, each atom's share of it, and random draws."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import reduce
from math import prod
from random import Random
from typing import NamedTuple

WORKING = Context(prec=34, Emax=MAX_EMAX, Emin=MIN_EMIN)
"""The arithmetic of weights. Nothing is ever subtracted, so rounding errors stay far below the digits shown."""
TOTAL_DIGITS, SHARE_DIGITS = 15, 13


class Weighing(NamedTuple):
    """What is asked of the distribution of solutions, beside its total weight: marginals, or random draws.

    A solution weighs the product of p for each atom with a probability p that it has, and 1 - p for each that it lacks.
    """

    probabilities: Mapping[str, Fraction] = {}
    marginals: bool = False
    draws: int = 0
    seed: str = "0"

    def odds(self, atom: str) -> tuple[int, int]:
        """Return the atom's weights when false and when true, scaled to integers."""
        if atom not in self.probabilities:
            return 1, 1
        numerator, denominator = self.probabilities[atom].as_integer_ratio()
        return denominator - numerator, numerator

    def total(self, whole: int) -> int | Decimal:
        """Turn a sum of products of `odds` into the weight that it stands for. Without probabilities, it is a count."""
        if not self.probabilities:
            return whole
        return WORKING.divide(whole, prod(each.denominator for each in self.probabilities.values()))

    def ranks(self, whole: int) -> Iterator[int]:
        """Yield a random rank below the total weight for each draw. A solution of weight w owns w of the ranks."""
        random = Random(self.seed)
        return (random.randrange(whole) for _ in range(self.draws if whole else 0))


def shares(parts: Mapping[str, int], whole: int) -> dict[str, Decimal]:
    """Return each atom's marginal: its weight in `parts`, divided by `whole`. Empty if `whole` is 0."""
    return {atom: WORKING.divide(part, whole) for atom, part in parts.items()} if whole else {}


def product(totals: Iterable[int | Decimal]) -> Decimal:
    """Multiply some weights."""
    return reduce(WORKING.multiply, totals, Decimal(1))


def rounded(number: int | Decimal, digits: int) -> Decimal:
    """Round to `digits` significant digits, without trailing zeros."""
    return Context(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN).normalize(number)
