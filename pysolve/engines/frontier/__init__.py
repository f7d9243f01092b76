"""Engine `frontier`: a dynamic program derived from the ground program.

It sets the variables one after another, and merges all assignments that leave the unfinished constraints and the
open recursive atoms in the same state. How many states there are depends on the order, so several orders compete.
"""

from collections.abc import Iterator
from itertools import islice

from pysolve.engines.frontier.contest import Contest
from pysolve.engines.frontier.hidden import require_determined
from pysolve.engines.frontier.plain import PlainSweep
from pysolve.engines.frontier.problem import Problem
from pysolve.events import Budget, Counted, Event, Found, Goal, Measured, Proved, Remark
from pysolve.ground.program import Program
from pysolve.runtime.processes import gc_paused
from pysolve.translate.pipeline import ground_program_for
from pysolve.translate.reachability import translate_with_graph

_INSTANT_BYTES = 100_000
"""Translating a ground program of this size takes about a twentieth of a second."""


def run(program: Program, goal: Goal) -> Iterator[Event]:
    """Optimise, count and list in one sweep."""
    ground, remarks = ground_program_for(program, _INSTANT_BYTES if goal.budget is Budget.INSTANT else None)
    yield from remarks
    formula, graph = translate_with_graph(ground)
    if goal.several:
        require_determined(program, formula, graph, goal)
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
    if goal.counting:
        yield Counted(result.total, True, result.exact)
    yield from (Found(problem.solution(model)) for model in islice(result.models, goal.limit))
