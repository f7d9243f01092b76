"""Minimise by branch and cut. The SAT solver checks the LP's integral points, and rounds some of the others."""

from collections.abc import Iterator

from pysolve.events import Event
from pysolve.lp.tree import Point, Tree
from pysolve.sat.gap import Gap, lp_remark

_ROUNDING_CONFLICTS = 200


class Branching:
    """A branch-and-cut search that reports its solutions and bounds to a gap."""

    def __init__(self, gap: Gap) -> None:
        self.gap, self.solver = gap, gap.solver
        self.tree = Tree(gap.search.relaxation, gap.level)
        self.lower = 0
        self._next_rounding = 0
        self.has_bound = False

    def advance(self) -> Iterator[Event]:
        """Solve one LP of the tree, and yield any better solution or bound that follows."""
        gap, tree = self.gap, self.tree
        if whole := tree.advance(gap.upper - 1):
            yield from self._judge(whole)
        elif tree.nodes >= self._next_rounding and (point := tree.point()):
            self._next_rounding = tree.nodes + 2 + tree.nodes // 4  # Ever more rarely, as the best gets hard to beat.
            yield from self._round(point)
        gap.certificate = tree.certificate or gap.certificate
        self.lower = tree.bound(gap.upper - 1)
        if not self.has_bound and (tree.nodes or self.lower >= gap.upper):
            self.has_bound = True
            yield lp_remark("HiGHS", None if self.lower > gap.total else gap.level.cost(self.lower))
        yield from gap.raise_to(self.lower, self._proof())

    def _proof(self) -> str:
        counts = ((self.tree.nodes, "branches"), (self.tree.lp.cuts, "cuts"))
        parts = [f"{count:,} {what}" for count, what in counts if count]
        return "the LP relaxation" + (f", with {' and '.join(parts)}" if parts else "")

    def _judge(self, point: Point) -> Iterator[Event]:
        while (verdict := self.solver.solve(point.integral, _ROUNDING_CONFLICTS)) is None:
            pass  # Only helper variables are left to set.
        if verdict:
            yield from self.gap.offer()
        else:
            self.tree.forbid([-literal for literal in self.solver.core()])

    def _round(self, point: Point) -> Iterator[Event]:
        """Round a point to a solution: keep its integral literals if possible, and prefer the LP's way in the rest."""
        self.solver.prefer(point.integral + point.fractional)
        for kept in (point.integral, [literal for literal in point.integral if literal > 0]):
            if self.solver.solve(kept, _ROUNDING_CONFLICTS):
                yield from self.gap.offer()
                return
