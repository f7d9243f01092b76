"""Satisfiability under assumptions, by clause learning and the LP relaxation in turns.

Clause learning needs exponential time for counting arguments such as the mutilated chessboard. The LP
sees those at once, but knows nothing of loops or integrality. So each gets a budget, and the budgets double.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from pysolve.events import Found
from pysolve.lp.relaxation import Relaxation
from pysolve.runtime.clock import Clock
from pysolve.sat.solver import DEFAULT, Solver
from pysolve.translate.formula import Formula, Sum

FIRST_BUDGET = 1_000
"""The conflicts that the solver gets before any LP is built, so that easy problems pay for none."""
_CONFLICTS_PER_NODE = 250
_PIVOTS_PER_CONFLICT = 30
_LOOP_DISCOUNT = 64
"""The divisor of the LP's budget under positive recursion, where its points are mostly unfounded."""


def budgets() -> Iterator[int]:
    """Yield conflict budgets that double, without end."""
    return (FIRST_BUDGET << doubling for doubling in count())


class SatSearch:
    """A search for an answer set, in which the SAT solver and the LP relaxation take turns.

    If it finds one, `solver` has the model. If there is none, `core` and `proof` say why.
    """

    def __init__(
        self, formula: Formula, backend: str = DEFAULT, *, relax: bool = True, clock: Clock | None = None
    ) -> None:
        self.formula, self.relax, self.clock = formula, relax, clock or Clock()
        self.solver = Solver(formula, backend)
        self.core: list[int] = []
        self.proof = ""
        self._cuts: list[Sum] = []
        self._relaxation: Relaxation | None = None
        self._lp_first = False

    @property
    def relaxation(self) -> Relaxation:
        if self._relaxation is None:
            self._relaxation = Relaxation(self.formula, self._cuts)
        return self._relaxation

    def cut(self, total: Sum) -> None:
        """Tell the LP of a constraint that the solver has been given."""
        self._cuts.append(total)
        self._relaxation = None

    def satisfiable(self, assumptions: Sequence[int] = ()) -> bool:
        """Whether an answer set has these literals."""
        for budget in budgets():
            verdict = None if self._lp_first else self.by_learning(assumptions, budget)
            if verdict is None and self.relax:
                verdict = self.by_relaxation(assumptions, self.lp_budget(budget))
                self._lp_first = verdict is not None and bool(assumptions)
            if verdict is not None:
                return verdict
        raise AssertionError("unreachable")

    def lp_budget(self, conflicts: int) -> int:
        """Return the budget of the LP's turn, given the `conflicts` of the SAT solver's turn."""
        return conflicts // (_LOOP_DISCOUNT if self.formula.recursion else 1)

    def solutions(self) -> Iterator[Found]:
        """Yield the solver's current solution, and then every other one, by blocking clauses."""
        solver = self.solver
        yield Found(solver.solution(), solver.hidden_choices())
        variables = {abs(literal) for literal in self.formula.shown.values()}
        variables.difference_update(map(abs, self.formula.fixed))
        while variables:
            solver.add([[-variable if variable in solver.model else variable for variable in variables]])
            if not self.satisfiable():
                return
            yield Found(solver.solution(), solver.hidden_choices())

    def by_learning(self, assumptions: Sequence[int], budget: int) -> bool | None:
        """Give the SAT solver one turn. Returns whether there is an answer set, or None if that is undecided."""
        verdict = self.solver.solve(assumptions, budget)
        if verdict is False:
            self.core, self.proof = self.solver.core(), "the SAT solver"
        return verdict

    def by_relaxation(self, assumptions: Sequence[int], budget: int) -> bool | None:
        """Branch on the LP for one turn; None if undecided. The SAT solver completes each point, or rejects it."""
        branches: list[list[int]] = [[]]
        used: set[int] = set()
        for node in range(budget // _CONFLICTS_PER_NODE):
            branch = branches.pop()
            relaxed = self.relaxation.feasible([*assumptions, *branch], budget * _PIVOTS_PER_CONFLICT)
            if relaxed is None:
                return None
            if relaxed.infeasible:
                used.update(relaxed.certificate.used)
                if not branches:
                    self.core = [literal for literal in assumptions if literal in used]
                    self.proof = "the LP relaxation" + (f", with {node + 1} branches" if node else "")
                    return False
                continue
            if self.solver.solve([*assumptions, *relaxed.integral], _CONFLICTS_PER_NODE):
                return True
            if not node and not self.formula.recursion:
                self.solver.prefer(relaxed.integral + relaxed.fractional)
            if not relaxed.fractional:
                return None
            branches += [*branch, -relaxed.fractional[0]], [*branch, relaxed.fractional[0]]
        return None
