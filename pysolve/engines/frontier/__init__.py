"""Engine `frontier`: frontier-based search, a dynamic program derived from the ground program.

It sets the variables one after another, and merges all assignments that leave the unfinished constraints and the
open recursive atoms in the same state. How many states there are depends on the order, so several orders compete.
"""

from collections.abc import Iterator
from itertools import islice

from pysolve.engines.frontier.contest import Contest
from pysolve.engines.frontier.hidden import require_determined
from pysolve.engines.frontier.plain import PlainSweep
from pysolve.engines.frontier.problem import Problem
from pysolve.errors import TooSlow
from pysolve.events import Budget, Counted, Event, Goal, Measured, Proved, Remark
from pysolve.ground.grounding import Grounding
from pysolve.runtime.processes import gc_paused
from pysolve.translate.pipeline import rules_of
from pysolve.translate.reachability import translate_with_graph

_INSTANT_BYTES = 100_000
"""Translating a ground program of this size takes about a twentieth of a second."""


def run(grounding: Grounding, goal: Goal) -> Iterator[Event]:
    """Optimise, count and list in one sweep. Weights, marginals and draws need another sweep after it."""
    if goal.budget is Budget.INSTANT and len(grounding.aspif()) > _INSTANT_BYTES:
        raise TooSlow("the ground program is too large for a quick answer")
    ground, remarks = rules_of(grounding)
    yield from remarks
    formula, graph = translate_with_graph(ground)
    if goal.several:
        require_determined(grounding, formula, graph, goal)
    with gc_paused():
        problem = Problem(formula, graph)
        if problem.impossible:
            return
        sweep = Contest(problem, goal).winner()
    kind = "plain" if isinstance(sweep, PlainSweep) else "compiled"
    yield Remark(f"order: {sweep.plan.name}; {sweep.plan.variables:,} variables, at most {sweep.peak:,} states")
    yield Remark(f"{kind} sweep of {sweep.steps:,} steps")
    yield Measured({"states": sweep.peak, "steps": sweep.steps})
    result = sweep.result()
    if result is None:
        return
    if formula.objective:
        yield Proved(problem.cost(result.weight))
    if goal.weighing:
        from pysolve.engines.frontier.weighed import weighed

        yield from weighed(sweep, result.total, grounding.outputs(), goal)
    if goal.counting:
        yield Counted(result.total, True, result.exact)
    yield from map(problem.found, islice(result.models, goal.limit))
