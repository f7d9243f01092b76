"""Engine `sat`: PySAT on the completion of the ground program."""

from collections.abc import Iterator
from itertools import islice

from pysolve.engines.sat.minimise import minimise
from pysolve.engines.sat.search import Search
from pysolve.engines.sat.shortcut import by_flow_alone
from pysolve.engines.sat.solver import backend_named
from pysolve.errors import TooSlow
from pysolve.events import HURRIED_COUNT, TOO_MANY, Counted, Event, Found, Remark, Request
from pysolve.program.atoms import Solution
from pysolve.program.program import Program
from pysolve.translate.completion import translate, unpack
from pysolve.translate.pipeline import ground_program_for


def run(program: Program, request: Request) -> Iterator[Event]:
    """Find the optimum if there is an objective, and then count and list."""
    backend = backend_named(request.sat_solver)
    ground, remarks = ground_program_for(program)
    yield from remarks
    formula = translate(ground, keep_packed=True)
    del ground
    if events := by_flow_alone(formula, request):
        del formula  # Checking and drawing the solution need room of their own.
        yield from events
        return
    unpack(formula)
    search = Search(formula, backend, relax=request.relax)
    yield Remark(f"{backend}: {search.solver.variables:,} variables, {search.solver.clauses:,} clauses")
    if formula.objective:
        solvable = yield from minimise(search, keep=request.several)
    elif not (solvable := search.satisfiable()):
        yield Remark(f"no solution, proved by {search.proof}")
    if not solvable:
        return
    if request.consequences:
        yield from map(Found, _witnesses(search, 1 if request.consequences == "brave" else -1))
        return
    solutions = _solutions(search)
    first = islice(solutions, request.limit)
    if not request.counting:
        yield from map(Found, first)
        return
    listed = list(first)
    count = len(listed)
    for _ in solutions:
        count += 1
        if request.hurried and count > HURRIED_COUNT:
            raise TooSlow(TOO_MANY)
    yield Counted(count, True)
    yield from map(Found, listed)


def _witnesses(search: Search, sign: int) -> Iterator[Solution]:
    """The solver's current solution, and then only those that give a shown atom this sign for the first time."""
    solver = search.solver
    wanted = {sign * literal for literal in search.formula.shown.values()}
    while True:
        yield solver.solution()
        wanted -= solver.model
        solver.add([list(wanted)])
        if not search.satisfiable():
            return


def _solutions(search: Search) -> Iterator[Solution]:
    """The solver's current solution, and then every other one."""
    solver = search.solver
    yield solver.solution()
    variables = {abs(literal) for literal in search.formula.shown.values()}
    variables.difference_update(map(abs, search.formula.fixed))
    while variables:
        solver.add([[-variable if variable in solver.model else variable for variable in variables]])
        if not search.satisfiable():
            return
        yield solver.solution()
