"""Let the orders compete: the sweep that seems to have the least work left goes on. A bad order soon falls behind.

Work is counted in transitions of one state in the plain sweep, which take about a microsecond.
"""

from math import inf

from pysolve.engines.frontier.instructions import WORD
from pysolve.engines.frontier.orders import Order, Orders
from pysolve.engines.frontier.plain import PlainSweep
from pysolve.engines.frontier.plan import Plan
from pysolve.engines.frontier.problem import Problem
from pysolve.engines.frontier.sweep import Sweep, TooLarge
from pysolve.errors import TooSlow
from pysolve.events import Budget, Goal
from pysolve.runtime.compiling import COMPILER_BYTES, has_room_to_compile

_WORK_PER_LITERAL = 2
"""The work of making one more order, for each literal of the problem."""
_ELIMINATION_WORK = 20
"""The work of making an elimination tree and its three orders, for each literal of the problem."""
_FIRST_ANNEALING = 4_000
"""The work ahead, for each vertex of the graph, from which annealing pays. One of its moves is a unit of work."""
_ANNEALING_SHARE, _LEAST_GAIN = 0.2, 0.8
"""Annealing gets this share of the work ahead, and is tried again later if it cuts its estimate by this factor."""
_WORK_PER_STEP = 150
"""The work of planning a step and finding its transitions."""
_CLOSURE_WORK = 6
"""The work of a transition if there is a closure to keep."""
_KERNEL_WORK = 400_000
"""The work of importing the kernel."""
_KERNEL_SPEED = 20
"""How many times faster the compiled sweep is than the plain one."""
_FEW_STATES = 40
"""The number of states below which a call into the kernel costs more than it saves."""
_INSTANT_WORK, _SECONDS_WORK = 150_000, 2_000_000
"""The work that `Budget.INSTANT` and `Budget.SECONDS` allow."""


class Contest:
    """A competition between sweeps of one problem, each in another order of the variables."""

    def __init__(self, problem: Problem, goal: Goal) -> None:
        self._problem, self._goal = problem, goal
        self._orders = Orders(problem)
        self._quick_orders = iter(self._orders)
        self._elimination_orders = self._orders.by_elimination()
        self._annealed: list[int] | None = None
        may_anneal = not goal.hurried and has_room_to_compile(goal.memory_limit)
        self._next_annealing = 0 if may_anneal else inf
        """The work ahead above which annealing is tried next."""
        self._sweeps: list[Sweep] = []
        self._spent = 0
        self._kernel_loaded = False
        self._transition_work = _CLOSURE_WORK if problem.arcs else 1

    def winner(self) -> Sweep:
        """Advance the most promising sweep, step by step, and return the first that is done."""
        while True:
            best = min(self._sweeps, key=self._score, default=None)
            if order := self._next_order(best):
                self._sweeps.append(PlainSweep(Plan(self._problem, order), self._goal.limit))
                self._check_budget(None)
                continue
            if best is None:
                raise self._goal.outgrown()
            self._check_budget(best)
            if self._should_compile(best):
                self._compile(best)
            else:
                self._advance(best)
                if best.done:
                    return best

    def _score(self, sweep: Sweep) -> float:
        """Score a sweep by the work that it seems to have left. The sweep with the lowest score goes on.

        A sweep that is further along gets a bonus, or equally good orders would all be followed for long. One with many
        closure slots gets a penalty, since they foretell a wide frontier.
        """
        slowness = 1 if self._can_compile(sweep) else _KERNEL_SPEED
        return sweep.work_left() * slowness * (sweep.share_left() * (sweep.plan.slots + 1)) ** 2

    def _next_order(self, best: Sweep | None) -> Order | None:
        """Make one more order, if the work ahead is well beyond the work of making it."""
        ahead = self._work_to_finish(best) if best else inf
        size = self._problem.size
        if ahead <= 2 * _WORK_PER_LITERAL * size:
            return None
        if order := next(self._quick_orders, None):
            self._spent += _WORK_PER_LITERAL * size
            return order
        if ahead <= max(2 * _ELIMINATION_WORK * size, _INSTANT_WORK - self._spent):
            return None
        if order := next(self._elimination_orders, None):
            self._spent += _ELIMINATION_WORK * size // 3
            return order
        if best and ahead > max(self._next_annealing, _FIRST_ANNEALING * len(self._orders.graph), 2 * _KERNEL_WORK):
            return self._anneal(best, self._work_to_finish(best))
        return None

    def _anneal(self, best: Sweep, ahead: int) -> Order | None:
        """Improve the most promising order by simulated annealing. Returns None if that gains little."""
        from pysolve.engines.frontier.annealing import annealed, estimated_work, with_constraints

        graph = self._orders.graph
        starts = [with_constraints(graph, best.plan.order.variables), *self._orders.walks.values()]
        start = self._annealed or min(starts, key=lambda vertices: estimated_work(graph, vertices))
        self._annealed, work = annealed(graph, start, int(_ANNEALING_SHARE * ahead))
        if work > _LEAST_GAIN * estimated_work(graph, start):
            self._next_annealing = inf
            return None
        self._next_annealing = 2 * ahead
        return self._orders.along("simulated annealing", self._annealed)

    def _advance(self, sweep: Sweep) -> None:
        """Take one step of the sweep. If memory runs short, drop the sweeps with the most work left."""
        try:
            states = sweep.advance()
        except TooLarge:
            self._sweeps.remove(sweep)
            return
        work = states * self._transition_work
        if not isinstance(sweep, PlainSweep):
            work //= _KERNEL_SPEED
        self._spent += work + _WORK_PER_STEP
        while sum(each.bytes() for each in self._sweeps) > self._bytes_allowed():
            self._sweeps.remove(max(self._sweeps, key=Sweep.work_left))

    def _bytes_allowed(self) -> int:
        """Return the bytes that all sweeps together may take. Once loaded, numba counts towards a memory limit."""
        if self._kernel_loaded and self._goal.memory_limit:
            return self._goal.table_bytes - COMPILER_BYTES
        return self._goal.table_bytes

    def _work_to_finish(self, sweep: Sweep) -> int:
        """Estimate the work of finishing the sweep, plain or compiled, whichever is cheaper."""
        work = sweep.work_left() * self._transition_work
        if not self._can_compile(sweep):
            return work
        return min(work, work // _KERNEL_SPEED + (0 if self._kernel_loaded else _KERNEL_WORK))

    def _check_budget(self, best: Sweep | None) -> None:
        """Raise `TooSlow` if the work so far, with that of finishing `best`, exceeds the goal's budget."""
        if self._goal.hurried:
            budget = _INSTANT_WORK if self._goal.budget is Budget.INSTANT else _SECONDS_WORK
            if self._spent + (self._work_to_finish(best) if best else 0) > budget:
                raise TooSlow("its frontier is too wide for a quick answer")

    def _can_compile(self, sweep: Sweep) -> bool:
        return sweep.plan.slots < WORD - 1 and has_room_to_compile(self._goal.memory_limit)

    def _should_compile(self, sweep: Sweep) -> bool:
        if not isinstance(sweep, PlainSweep) or not self._can_compile(sweep) or sweep.peak < _FEW_STATES:
            return False
        if self._kernel_loaded:
            return True
        # A frontier that has taken long to grow is likely to go on growing, so work spent lowers the threshold.
        threshold = max(_KERNEL_WORK - self._spent, _KERNEL_WORK / 2)
        return sweep.work_left() * self._transition_work > threshold

    def _compile(self, plain: Sweep) -> None:
        """Replace a plain sweep by a compiled one, which starts from the beginning and soon catches up."""
        from pysolve.engines.frontier.compiled import CompiledSweep

        if not self._kernel_loaded:
            self._spent += _KERNEL_WORK
            self._kernel_loaded = True
        sweep = CompiledSweep(plain.plan, self._goal.limit, self._goal.modulus, self._bytes_allowed())
        self._sweeps[self._sweeps.index(plain)] = sweep
