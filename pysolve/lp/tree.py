"""Branch and cut, one LP at a time, so that it can be put aside and taken up again."""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pysolve.lp.certificates import Certificate
from pysolve.lp.cutting import CuttingLp, Solved
from pysolve.lp.matrix import ArrayCertificate
from pysolve.lp.relaxation import TOLERANCE, Relaxation
from pysolve.lp.simplex import Fixings
from pysolve.translate.formula import Clause, Level

_RELIABLE = 2
"""The results that a pseudocost needs in each direction. A variable with fewer is tried out before it is chosen."""
_TRIALS, _TRIAL_PIVOTS = 6, 40
"""The most variables that strong branching tries for one choice, and the pivots for each trial.

More of either made the benchmark's trees smaller, and no quicker.
"""

_ROOT_ROUNDS, _ROUNDS = 300, 8
"""The most rounds of cuts, at the root and at other nodes, before a fractional point is branched on."""
_PLUNGE = 0.4
"""The share of the gap within which a child's bound must lie for it to be solved at once, from its parent's basis."""
_FULL_PLUNGE = 8
"""The interval between plunges that go on to a leaf, where solutions are."""


class Pseudocosts:
    """The mean gain from branching on each column, which picks the next one (reliability branching)."""

    def __init__(self, lp: CuttingLp) -> None:
        self._lp = lp
        self._gains = np.zeros((2, len(lp.variables)))
        self._counts = np.zeros((2, len(lp.variables)))

    def note(self, column: int, value: float, upwards: bool, gain: float) -> None:
        """Record that moving the column from this value to 0 or 1 raised the objective by `gain`."""
        self._gains[int(upwards), column] += max(gain, 0.0) / max(1 - value if upwards else value, 0.01)
        self._counts[int(upwards), column] += 1

    def choose(self, columns: NDArray[np.intp], solved: Solved, fixed: Fixings, cutoff: int) -> int:
        """Choose the fractional column to branch on. A branch that passes the cutoff is as good as can be."""
        values = solved.values[columns]
        usual = (self._gains.sum(axis=1) + 1e-6) / (self._counts.sum(axis=1) + 1)
        counts = self._counts[:, columns]
        rates = np.where(counts > 0, self._gains[:, columns] / np.maximum(counts, 1), usual[:, None])
        gains = rates * np.array([values, 1 - values])
        likeliest = np.argsort(-_scores(gains), kind="stable")[: 2 * _TRIALS]
        for place in likeliest[counts[:, likeliest].min(axis=0) < _RELIABLE][:_TRIALS]:
            for upwards in (False, True):
                trial = fixed.copy()
                trial[columns[place]] = 1 if upwards else -1
                gain = min(self._lp.estimate(trial, _TRIAL_PIVOTS), cutoff + 1) - solved.objective
                gains[int(upwards), place] = gain
                self.note(columns[place], values[place], upwards, gain)
        return int(columns[likeliest[np.argmax(_scores(gains[:, likeliest]))]])


def _scores(gains: NDArray[np.float64]) -> NDArray[np.float64]:
    """Score each column by the product of its two gains, which favours one that gains on both sides."""
    return np.asarray(np.maximum(gains, 1e-6).prod(axis=0))


class Point(NamedTuple):
    """The LP's suggestion, as literals."""

    integral: list[int]
    fractional: list[int]
    """The other variables, signed as they lean. If there are none, the caller must accept the point or `forbid` it."""


class _Node(NamedTuple):
    bound: int
    objective: float
    """The objective value of the parent's LP."""
    age: int
    """The node's number, negated so that the youngest of equal nodes is taken first."""
    fixings: bytes
    """Two packed bit masks: the columns that are fixed true, and those that are fixed false."""
    branch: tuple[int, float, bool] | None = None
    """The column that was fixed last, its value before that, and whether it went up."""


class Tree:
    """A branch-and-cut tree. Every solution that costs no more than the latest cutoff lies in an open node."""

    def __init__(self, relaxation: Relaxation, level: Level) -> None:
        self.lp = CuttingLp(relaxation, level)
        self.nodes = 0
        self.certificate: Certificate | None = None
        """The proof of the root's bound, once the root is solved."""
        self._pseudocosts = Pseudocosts(self.lp)
        self._free: Fixings = np.zeros(len(self.lp.variables), np.int8)
        self._open: list[_Node] = []
        self._current: _Node | None = _Node(0, 0.0, 0, _packed(self._free))
        self._root: ArrayCertificate | None = None
        self._rounds = self._plunges = 0
        self._offered: bytes | None = None
        self._solved: Solved | None = None

    def bound(self, cutoff: int) -> int:
        """Return a lower bound on the cost of every solution, of at most `cutoff + 1`."""
        nodes = [] if self.lp.contradictory else [self._current, *self._open[:1]]
        return min([cutoff + 1, *(node.bound for node in nodes if node)])

    def point(self) -> Point | None:
        """Return the latest LP's point, or None if it had none or was pruned or cut off."""
        if self._solved is None:
            return None
        values, variables = self._solved.values[self.lp.real], self.lp.variables[self.lp.real]
        literals = np.where(values > 0.5, variables, -variables)
        whole = np.abs(values - 0.5) > 0.5 - TOLERANCE
        return Point(literals[whole].tolist(), literals[~whole].tolist())

    def forbid(self, clause: Clause) -> None:
        """Cut off the latest point by a clause that it breaks. Every solution must satisfy the clause."""
        self.lp.add([clause])

    def advance(self, cutoff: int) -> Point | None:
        """Solve one LP, and cut, branch or prune. Returns a point if it is integral."""
        self._solved = None
        node = self._take(cutoff)
        if node is None:
            return None
        fixed = self._fixings_of(node, cutoff)
        solved = self.lp.solve(fixed)
        if not isinstance(solved, Solved):
            if solved == "failed":
                return self._split_blindly(node, fixed)
            self._current = None if solved == "infeasible" else node
            return None
        if node.branch:
            self._pseudocosts.note(*node.branch, min(solved.objective, cutoff + 1) - node.objective)
        self._current = node = node._replace(bound=max(node.bound, solved.proof.bound), branch=None)
        if not self.nodes:
            self._root, self.certificate = solved.proof, self.lp.certificate(solved.proof)
        if node.bound > cutoff:
            self._current = None
            return None
        return self._refine(node, fixed, solved, cutoff)

    def _refine(self, node: _Node, fixed: Fixings, solved: Solved, cutoff: int) -> Point | None:
        fractional = np.flatnonzero(self.lp.real & (fixed == 0) & (np.abs(solved.values - 0.5) <= 0.5 - TOLERANCE))
        self._rounds += 1
        may_cut = self._rounds <= (_ROUNDS if self.nodes else _ROOT_ROUNDS) or not len(fractional)
        if may_cut and self._rounds <= 2 * _ROOT_ROUNDS and self.lp.cut_off(solved.values):
            return None
        self._solved = solved
        if not len(fractional):
            whole = _packed(np.where(self.lp.real & (solved.values > 0.5), 1, -1).astype(np.int8))
            if whole == self._offered:  # Rounding errors keep the bound from showing that it is the node's best.
                return self._split_blindly(node, fixed)
            self._offered = whole
            return self.point()
        fixed = solved.proof.forced(cutoff, fixed)
        if len(fractional := fractional[fixed[fractional] == 0]):
            column = self._pseudocosts.choose(fractional, solved, fixed, cutoff)
            self._split(node._replace(objective=solved.objective), fixed, column, solved.values[column], cutoff)
        else:
            return self._split_blindly(node, fixed)
        return None

    def _take(self, cutoff: int) -> _Node | None:
        if self._current is None or self._current.bound > cutoff:
            self._current = heappop(self._open) if self._open and self._open[0].bound <= cutoff else None
            self._rounds = 0
            self._plunges += 1
        return self._current

    def _fixings_of(self, node: _Node, cutoff: int) -> Fixings:
        """Unpack the node's fixings, and add those that the root's proof forces under this cutoff."""
        true, false = np.unpackbits(np.frombuffer(node.fixings, np.uint8), count=2 * len(self._free)).reshape(2, -1)
        fixed: Fixings = true.astype(np.int8) - false.astype(np.int8)
        if not self.nodes:  # The root's proof must rest on no fixings.
            return fixed
        return self._root.forced(cutoff, fixed) if self._root else fixed

    def _split(self, node: _Node, fixed: Fixings, column: int, value: float, cutoff: int | None) -> None:
        children = []
        for upwards in (False, True):
            self.nodes += 1
            fixed = fixed.copy()
            fixed[column] = 1 if upwards else -1
            children.append(_Node(node.bound, node.objective, -self.nodes, _packed(fixed), (column, value, upwards)))
        heappush(self._open, children[0])
        self._current, self._rounds = children[1], 0
        least = self._open[0].objective
        is_far = cutoff is not None and node.objective > least + _PLUNGE * (cutoff + 1 - least)
        if is_far and self._plunges % _FULL_PLUNGE:
            heappush(self._open, children[1])
            self._current = None

    def _split_blindly(self, node: _Node, fixed: Fixings) -> Point | None:
        """Branch on the first free column, where the LP is no help.

        A node with nothing left to fix is one point, which is returned, and the node is closed.
        """
        if len(free := np.flatnonzero(self.lp.real & (fixed == 0))):
            self._split(node, fixed, int(free[0]), 0.5, None)
            return None
        self._current = None
        return Point((self.lp.variables * fixed)[self.lp.real].tolist(), [])


def _packed(fixed: Fixings) -> bytes:
    return np.packbits([fixed > 0, fixed < 0]).tobytes()
