"""Engine `sat`: PySAT on the completion of the ground program."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from pysolve.errors import TooSlow
from pysolve.events import QUICK_COUNT, TOO_MANY, Bounded, Counted, Event, Found, Goal, Proved, Remark
from pysolve.ground.grounding import Grounding
from pysolve.sat.gap import lp_remark
from pysolve.sat.minimise import minimise
from pysolve.sat.search import SatSearch
from pysolve.sat.solver import backend_named
from pysolve.translate.completion import translate, unpack
from pysolve.translate.formula import Formula
from pysolve.translate.pipeline import rules_of

if TYPE_CHECKING:
    from pysolve.lp.packed_flow import Optimum


def run(grounding: Grounding, goal: Goal) -> Iterator[Event]:
    """Find the optimum if there is an objective, and then count and list."""
    backend = backend_named(goal.sat_solver)
    ground, remarks = rules_of(grounding)
    yield from remarks
    formula = translate(ground, keep_packed=True)
    del ground
    if events := _by_flow_alone(formula, goal):
        del formula  # Checking and drawing the solution need room of their own.
        yield from events
        return
    unpack(formula)
    search = SatSearch(formula, backend, relax=goal.relax, clock=goal.clock)
    yield Remark(f"{backend}: {search.solver.variables:,} variables, {search.solver.clauses:,} clauses")
    if formula.objective:
        solvable = yield from minimise(search, keep=goal.several, incumbent=goal.incumbent, in_race=goal.in_race)
    elif not (solvable := search.satisfiable()):
        yield Remark(f"no solution, proved by {search.proof}")
    if not solvable:
        return
    if goal.consequences:
        yield from _witnesses(search, 1 if goal.consequences == "brave" else -1)
        return
    solutions = search.solutions()
    first = islice(solutions, goal.limit)
    if not goal.counting:
        yield from first
        return
    listed = list(first)
    count = len(listed)
    for _ in solutions:
        count += 1
        if goal.hurried and count > QUICK_COUNT:
            raise TooSlow(TOO_MANY)
    yield Counted(count, True)
    yield from listed


def _witnesses(search: SatSearch, sign: int) -> Iterator[Found]:
    """Yield the solver's current solution, and then only those that give a shown atom this sign for the first time."""
    solver = search.solver
    wanted = {sign * literal for literal in search.formula.shown.values()}
    while True:
        yield Found(solver.solution(), solver.hidden_choices())
        wanted -= solver.model
        solver.add([list(wanted)])
        if not search.satisfiable():
            return


def _by_flow_alone(formula: Formula, goal: Goal) -> list[Event]:
    """Solve a large program that is nothing but a flow problem, with no clause at all. Returns no events for others."""
    has_more = formula.clauses or formula.sums or formula.gates or formula.recursion or len(formula.objective) > 1
    if formula.packed is None or has_more or goal.several or not goal.relax:
        return []
    from pysolve.lp.packed_flow import least_weight

    if not set(map(abs, formula.fixed)).isdisjoint(formula.packed.atoms()):
        return []
    terms = formula.objective[0].terms() if formula.objective else ()
    optimum = least_weight(formula.packed, terms, formula.top, goal.memory_limit)
    return list(_events(formula, optimum)) if optimum else []


def _events(formula: Formula, optimum: "Optimum") -> Iterator[Event]:
    if optimum.is_true is None:
        yield lp_remark("network flow", None)
        yield Remark("no solution, proved by the LP relaxation")
        return
    for level in formula.objective:
        cost = level.cost(optimum.weight)
        yield lp_remark("network flow", cost)
        yield Remark(f"optimum {cost} proved by the LP relaxation")
        yield from (Bounded((cost,)), Proved((cost,)))
    is_true = optimum.is_true.tolist()
    for literal in formula.fixed:
        is_true[abs(literal)] = literal > 0
    solution = frozenset(text for text, literal in formula.shown.items() if is_true[abs(literal)] == (literal > 0))
    yield Found(solution, formula.hidden_choices(is_true.__getitem__))
