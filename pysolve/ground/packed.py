"""Many sums in a few arrays. Only large programs import this, and numpy with it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Packed(NamedTuple):
    """Many weighted sums of literals, each with a lower bound, in four arrays.

    Sum s has the terms from `starts[s]` to `starts[s + 1]`. Its true literals must weigh `bounds[s]` or more.
    """

    starts: Array
    literals: Array
    weights: Array
    bounds: Array

    @property
    def sizes(self) -> Array:
        return np.diff(self.starts)

    def totals(self, of_terms: Array) -> Array:
        """Add up, for each sum, a number that each of its terms has."""
        running = np.zeros(len(of_terms) + 1, np.int64)
        np.cumsum(of_terms, out=running[1:])
        return np.diff(running[self.starts])

    def spread(self, of_sums: Array) -> Array:
        """Repeat each sum's value for each of its terms."""
        return np.repeat(of_sums, self.sizes)

    def only(self, sums: Array, terms: Array | bool = True) -> "Packed":
        """Return just the sums, and the terms, that these masks pick."""
        kept = self.spread(sums) & terms
        return Packed(starts_of(self.totals(kept)[sums]), self.literals[kept], self.weights[kept], self.bounds[sums])

    def atoms(self) -> list[int]:
        atoms: list[int] = np.flatnonzero(np.bincount(np.abs(self.literals))).tolist()
        return atoms

    def unpacked(self) -> list[tuple[list[int], list[int], int]]:
        literals, weights, starts = self.literals.tolist(), self.weights.tolist(), self.starts.tolist()
        spans = zip(starts, starts[1:], self.bounds.tolist(), strict=False)
        return [(literals[start:end], weights[start:end], bound) for start, end, bound in spans]


def starts_of(sizes: Array) -> Array:
    """Return the prefix sums of the sizes, from 0: where each run starts, and where the last ends."""
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64)


def runs_from(firsts: Array, sizes: Array, strides: Array | int = 1) -> Array:
    """Return the places first, first + stride, and so on, for each run in turn."""
    starts = starts_of(sizes)
    strides = np.broadcast_to(strides, sizes.shape)
    places: Array = np.arange(starts[-1]) * np.repeat(strides, sizes)
    places += np.repeat(firsts - starts[:-1] * strides, sizes)
    return places
