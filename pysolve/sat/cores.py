"""Core-guided minimisation: the OLL method, with stratified weights and incremental totalizers.

It assumes that nothing costs. The solver answers with a *core*: costly literals of which one must be true. The least
of their weights is then certain, and moves from them to a totalizer that charges for each one beyond the first.
"""

from collections.abc import Iterator

from pysolve.events import Event
from pysolve.sat.cardinality import Totalizer
from pysolve.sat.gap import Gap
from pysolve.translate.implications import conflicts_of

_CONFLICTS = 1_000
_SHRINK_CONFLICTS, _SHRINK_SECONDS = 50, 0.02
"""The budget for shrinking a core: conflicts for each literal, and seconds for all.

Small cores make small totalizers, but not at any price.
"""
_STRATUM = 2
"""The ratio of the largest weight left to the least weight that the next stratum takes in."""


class Cores:
    """A core-guided search for the optimum of one level.

    In every model, the weight is at least `lower` plus the weights of the true literals in `costly`.
    """

    def __init__(self, gap: Gap) -> None:
        self.gap, self.solver = gap, gap.solver
        self.lower = self.found = 0
        self.costly = dict(gap.level.terms())
        self._counters: dict[int, tuple[Totalizer, int]] = {}
        """The totalizer and the count behind each literal that says that a totalizer exceeds a count."""
        self._postponed: list[tuple[list[int], int]] = []
        """The cores that have no totalizer yet, with their weights.

        They are relaxed only when the solver finds no further core, since disjoint cores come cheaply.
        """
        self._take_exclusive_savings()
        self._threshold = self._next_threshold(max(self.costly.values(), default=0) + 1)

    def advance(self) -> Iterator[Event]:
        """Call the solver once for a core or a model, and yield any better solution or bound that follows."""
        active = sorted((each for each in self.costly if self.costly[each] >= self._threshold), key=self._rank)
        verdict = self.solver.solve([-literal for literal in active], _CONFLICTS)
        if verdict:
            yield from self.gap.offer()
            if self._postponed:
                self._relax_postponed()
            else:
                self._threshold = self._next_threshold(self._threshold)
        elif verdict is False:
            self._take(self._shrunk([-literal for literal in self.solver.core()]))
        yield from self.gap.raise_to(self.lower, f"{self.found:,} cores")

    def forced(self, weight: int) -> list[int]:
        """Return literals that every model of at most this weight can be made to have (hardening)."""
        self._relax_postponed()
        return [-literal for literal, its in self.costly.items() if self.lower + its > weight]

    def _rank(self, literal: int) -> int:
        return -self.costly[literal]

    def _next_threshold(self, above: int) -> int:
        return max(max((weight for weight in self.costly.values() if weight < above), default=0) // _STRATUM, 1)

    def _take_exclusive_savings(self) -> None:
        """Find groups of costly literals of which at most one can be false, and pay for all but one at once."""
        conflicts = conflicts_of(self.gap.search.formula.clauses)
        savings = {-literal for literal in self.costly}
        for literal in sorted(self.costly, key=lambda each: len(conflicts.get(-each, ()))):
            while literal in self.costly:
                group, candidates = [literal], conflicts.get(-literal, set()) & savings
                while candidates:
                    group.append(-max(candidates, key=lambda each: (self.costly[-each], each)))
                    candidates &= conflicts[-group[-1]]
                if len(group) < 3:  # The solver finds a pair by itself.
                    break
                weight = self._charge(group)
                savings.difference_update(-each for each in group if each not in self.costly)
                self.lower += weight * (len(group) - 1)
                self.costly[every := self.solver.encoder.new_variable()] = weight
                self.solver.add([[every, *(-each for each in group)]])

    def _shrunk(self, core: list[int]) -> list[int]:
        """Shrink a core by deletion. The lightest literals go first, since the least weight is what a core gains."""
        core.sort(key=self._rank)
        place = len(core) - 1
        end = self.gap.search.clock.now() + _SHRINK_SECONDS
        while place >= 0 and len(core) > 1 and self.gap.search.clock.now() < end:
            others = core[:place] + core[place + 1 :]
            if self.solver.refutes([-literal for literal in others], _SHRINK_CONFLICTS):
                kept = set(self.solver.core())
                place = sum(-literal in kept for literal in core[:place])
                core = [literal for literal in others if -literal in kept]
            place -= 1
        return core

    def _take(self, core: list[int]) -> None:
        if not core:
            self.lower = self.gap.total + 1
            return
        self.found += 1
        weight = self._charge(core)
        self.lower += weight
        self.solver.add([core])
        self._postponed.append((core, weight))

    def _charge(self, literals: list[int]) -> int:
        """Subtract the least of these literals' weights from them all, and return it."""
        weight = min(self.costly[literal] for literal in literals)
        for literal in literals:
            self.costly[literal] -= weight
            if not self.costly[literal]:
                del self.costly[literal]
        return weight

    def _relax_postponed(self) -> None:
        for core, weight in self._postponed:
            for literal in core:
                if literal in self._counters:
                    totalizer, count = self._counters[literal]
                    self._charge_beyond(totalizer, count + 1, weight)
            self._charge_beyond(Totalizer(self.solver, core), 1, weight)
        self._postponed = []

    def _charge_beyond(self, totalizer: Totalizer, count: int, weight: int) -> None:
        if count < len(totalizer.literals):
            literal = totalizer.exceeds(count)
            self._counters[literal] = totalizer, count
            self.costly[literal] = self.costly.get(literal, 0) + weight
