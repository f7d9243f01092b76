"""Count castles by generating functions, on FLINT's polynomials. docs/puzzles.md derives the recurrence.

Nothing here divides, so any modulus will do, prime or not.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from flint import fmpz_mod_poly_ctx, fmpz_poly, nmod_poly

from pysolve.errors import Declined
from pysolve.events import Goal
from pysolve.puzzles.extras import Outcome
from pysolve.syntax.atoms import Atoms, atom

Polynomial = Any
Ring = Callable[[list[Any]], Polynomial]

_MAX_BITS = 15 * 10**7
"""The size of the largest polynomial that is worked with."""
_MAX_WORK = 5 * 10**7
"""The number of coefficients that pass through all steps together."""
_MAX_SHOWN = 10_000
_MAX_LISTED = 1_000_000


def solve(facts: Any, goal: Goal) -> Outcome | None:
    """Count the castles and, where the size allows, list them."""
    ((width,),), ((height,),) = facts["width"], facts["height"]
    at_most = "height_at_most" in facts
    # One block of full width is odd, and with under three columns a castle has as many blocks as levels.
    if height == 1 or (height % 2 and width < 3 and not at_most):
        return None
    castles = _castles(width, height, at_most)
    if goal.counting and goal.limit in (0, 1):
        castles = castles if width * height <= _MAX_SHOWN else iter(())
    elif width * height > _MAX_LISTED:
        raise Declined(f"a castle of more than {_MAX_LISTED:,} cells is too large to list; it can be counted")
    return Outcome(castles, _count(width, height, at_most, goal.modulus) if goal.counting else None)


def _count(width: int, height: int, at_most: bool, modulus: int | None) -> int:
    _check_size(width, height, modulus)
    doubled = modulus and 2 * modulus  # Twice the count is found first, and 2 may have no inverse.
    ring = _ring(doubled)
    lower, upper = _signed_series(ring, height, width + 1)
    twice = pow(height, width, doubled) - _coefficient(ring, *upper, width)
    if not at_most:
        twice -= pow(height - 1, width, doubled) - _coefficient(ring, *lower, width)
    return int(twice % doubled if doubled else twice) // 2


def _check_size(width: int, height: int, modulus: int | None) -> None:
    degree = min(width, height)
    if modulus is None:
        bits = width * min(width * height.bit_length(), height + 40 * height.bit_length())
        if bits > _MAX_BITS:
            hint = "ask for it under a modulus: add modulus(1000000007). or --modulus"
            raise Declined(f"the exact count is too large to compute; {hint}")
        return
    steps = (max(width, height) // degree).bit_length() + 1
    words = modulus.bit_length() // 64 + 1
    if degree * words * 64 > _MAX_BITS or degree * words * steps > _MAX_WORK:
        raise Declined("both sides are too large, even under a modulus; up to 10^5 for the shorter one works")


def _ring(modulus: int | None) -> Ring:
    if modulus is None:
        return fmpz_poly
    if modulus < 2**64:
        return lambda coefficients: nmod_poly(coefficients, modulus)
    return fmpz_mod_poly_ctx(modulus)


def _signed_series(ring: Ring, height: int, terms: int) -> list[tuple[Polynomial, Polynomial]]:
    """Return S[height - 2] and S[height - 1], each as numerator and denominator, correct to `terms` terms.

    The step from one S to the next is a matrix M with M^2 = I - 2xM, so M^n = U[n] M + U[n-1] I for
    U[n+1] = U[n-1] - 2x U[n], and U doubles its index as the Fibonacci numbers do.
    """
    x, before, current = ring([0, 1]), ring([1]), ring([])
    for bit in bin(height - 1)[2:]:
        square = current.mul_low(current, terms)
        odd = square + before.mul_low(before, terms)
        even = (2 * current.mul_low(before, terms) - 2 * x * square).truncate(terms)
        before, current = (even, (odd - 2 * x * even).truncate(terms)) if bit == "1" else (odd, even)
    # M^n takes S[-1] = 1/1 to S[n-1].
    series = []
    for _ in range(2):
        series.append((current + before, (1 - x) * current + before))
        before, current = current, before - 2 * x * current
    return series


def _coefficient(ring: Ring, top: Polynomial, bottom: Polynomial, index: int) -> int:
    """Compute one coefficient of top/bottom, where bottom(0) = 1, by Bostan and Mori's halving of the index."""
    tops, bottoms = top.coeffs(), bottom.coeffs()
    x = ring([0, 1])
    while index:
        terms = index // 2 + 1
        top_even, top_odd, even, odd = (
            ring(part[first : index + 1 : 2]) for part in (tops, bottoms) for first in (0, 1)
        )
        if index % 2:
            top = top_odd.mul_low(even, terms) - top_even.mul_low(odd, terms)
        else:
            top = top_even.mul_low(even, terms) - x * top_odd.mul_low(odd, terms)
        bottom = even.mul_low(even, terms) - x * odd.mul_low(odd, terms)
        tops, bottoms, index = top.coeffs(), bottom.coeffs(), index // 2
    return int(tops[0]) if tops else 0


def _castles(width: int, height: int, at_most: bool) -> Iterator[Atoms]:
    """Yield every castle, like an odometer that starts from a varied skyline with a tower of full height."""
    start = [height - place * (place + 2) * 7 % 11 * height // 11 for place in range(width)]
    heights = start.copy()
    while True:
        blocks = sum(max(0, after - before) for before, after in pairwise([0, *heights]))
        if blocks % 2 == 0 and (at_most or height in heights):
            yield frozenset(atom("column", column) for column in enumerate(heights, 1))
        for place in reversed(range(width)):
            heights[place] = heights[place] % height + 1
            if heights[place] != start[place]:
                break
        else:
            return
