"""Engine `frontier`: a dynamic program derived from the ground program.

It sets the variables one after another, and merges all assignments that leave the unfinished constraints
in the same state. How many states there are depends on the order, so several orders race.
"""

from collections.abc import Iterator
from itertools import islice

from pysolve.engines.frontier.hidden import require_determined
from pysolve.engines.frontier.orders import Orders
from pysolve.engines.frontier.sweep import Sweep
from pysolve.errors import Declined
from pysolve.events import Counted, Event, Found, Proved, Remark, Request
from pysolve.program.aspif import no_collection
from pysolve.program.program import Program
from pysolve.solution_graph import unwind
from pysolve.translate.pipeline import formula_for

_HURRIED_STEPS = 6_000_000
_STEPS_PER_LITERAL = 25
"""What making one more order costs, in steps of one state over one variable."""


def run(program: Program, request: Request) -> Iterator[Event]:
    """Optimise, count and list in one sweep."""
    formula, remarks = formula_for(program)
    yield from remarks
    if formula.recursion:
        raise Declined("the program has positive recursion, and the sweep is exact only for tight programs")
    if request.several:
        require_determined(formula)
    with no_collection():
        sweep = _race(Orders(formula), request)
    yield Remark(f"order: {sweep.name}; {len(sweep.order):,} variables, at most {sweep.peak:,} states")
    if not sweep.states:
        return
    ((weight, count, graph),) = sweep.states.values()
    if formula.objective:
        yield Proved(sweep.cost(weight))
    if request.counting:
        yield Counted(count, True)
    fixed = set(formula.fixed)
    for literals in islice(unwind(graph), request.limit):
        true = fixed.union(literals)
        yield Found(frozenset(text for text, literal in formula.shown.items() if literal in true))


def _race(orders: Orders, request: Request) -> Sweep:
    """Always advance the sweep that seems to have the least work left. A bad order soon falls behind."""
    waiting = (Sweep(orders.formula, orders.constraints, name, order, request.limit) for name, order in orders)
    sweeps: list[Sweep] = []
    price = _STEPS_PER_LITERAL * sum(len(total.literals) for total in orders.constraints)
    while True:
        best = min(sweeps, key=Sweep.work_left, default=None)
        if (best is None or best.work_left() > price) and (new := next(waiting, None)):
            sweeps.append(new)
            continue
        if best is None:
            raise request.outgrown()
        if best.done:
            return best
        if request.hurried and best.work_left() > _HURRIED_STEPS:
            raise Declined("its frontier is too wide for a quick answer")
        best.step()
        while sum(sweep.bytes() for sweep in sweeps) > request.table_bytes:
            sweeps.remove(max(sweeps, key=Sweep.work_left))
