"""The check that the shown atoms determine all others. Otherwise a count of models is no count of solutions."""

from collections.abc import Mapping, Sequence

from pysolve.errors import Declined, TooSlow
from pysolve.events import Budget, Goal
from pysolve.ground.grounding import Grounding
from pysolve.translate.completion import translate
from pysolve.translate.formula import Formula
from pysolve.translate.pipeline import rules_of
from pysolve.translate.reachability import ReachabilityGraph

_CONFLICTS, _BUDGETED_CONFLICTS = 50_000, 2_000


def require_determined(grounding: Grounding, formula: Formula, graph: ReachabilityGraph, goal: Goal) -> None:
    """Raise `Declined` unless no two models show the same atoms."""
    known = _defined_by_shown(formula, formula.inputs | _inputs_of_loops(graph, formula.top))
    if known.issuperset(range(1, formula.top + 1)):
        return
    if goal.budget is Budget.INSTANT:
        raise TooSlow("it would take a search to establish that the shown atoms determine the hidden choices")
    whole = translate(rules_of(grounding)[0]) if graph.arcs else formula
    ambiguous = _is_ambiguous(whole, _BUDGETED_CONFLICTS if goal.hurried else _CONFLICTS)
    if ambiguous:
        raise Declined("hidden choices give several models with the same shown atoms, so it would miscount; #show them")
    if ambiguous is None:
        raise Declined("it cannot establish that the shown atoms determine the hidden choices; #show them")


def _inputs_of_loops(graph: ReachabilityGraph, top: int) -> dict[int, list[int]]:
    """Map each recursive atom to the literals that determine it: the conditions of the arcs into its loop.

    To keep the map small, each loop gets a variable above `top`, which stands between its atoms and those conditions.
    """
    loop_of = {atom: loop for loop, group in enumerate(graph.groups, top + 1) for atom in group}
    inputs = {atom: [loop_of[atom]] for atom in graph.read}
    inputs.update((loop, []) for loop in loop_of.values())
    for arc in graph.arcs:
        if arc.target in loop_of:
            inputs[loop_of[arc.target]].append(arc.condition)
    return inputs


def _defined_by_shown(formula: Formula, inputs_of: Mapping[int, Sequence[int]]) -> set[int]:
    """Find the variables that are shown or fixed, or that follow from such variables through definitions."""
    known = {abs(literal) for literal in (*formula.fixed, *formula.shown.values())}
    missing = {variable: set(map(abs, inputs)) - known for variable, inputs in inputs_of.items()}
    users: dict[int, list[int]] = {}
    for variable, inputs in missing.items():
        for other in inputs:
            users.setdefault(other, []).append(variable)
    ready = [variable for variable, inputs in missing.items() if not inputs]
    while ready:
        known.add(variable := ready.pop())
        for user in users.pop(variable, ()):
            missing[user].discard(variable)
            if not missing[user]:
                ready.append(user)
    return known


def _is_ambiguous(formula: Formula, conflicts: int) -> bool | None:
    """Whether two answer sets agree on what the shown atoms define, and differ elsewhere; None if undecided.

    This is Padoa's method: one SAT call on two copies of the formula.
    """
    from pysolve.sat.solver import DEFAULT, Solver
    from pysolve.translate.clauses import Encoder
    from pysolve.translate.loops import encode_ranks

    known = _defined_by_shown(formula, formula.inputs)
    solver = Solver(formula, DEFAULT)
    copy = Encoder(formula)
    encode_ranks(formula, copy)  # The solver looks for unfounded loops only in the first copy.
    shift = solver.encoder.top
    solver.encoder.top += copy.top

    def twin(literal: int) -> int:
        return literal if abs(literal) in known else literal + (shift if literal > 0 else -shift)

    solver.add([twin(literal) for literal in clause] for clause in copy.clauses)
    differences = []
    for variable in set(range(1, formula.top + 1)) - known:
        differences.append(differs := solver.encoder.new_variable())
        solver.add([[-differs, variable, twin(variable)], [-differs, -variable, -twin(variable)]])
    solver.add([differences])
    return solver.solve([], conflicts)
