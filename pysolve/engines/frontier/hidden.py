"""The sweep counts models, and a solution is a set of shown atoms. This establishes that they are the same."""

from pysolve.errors import Declined
from pysolve.translate.formula import Formula

_CONFLICTS = 50_000


def require_determined(formula: Formula) -> None:
    """Raise `Declined` unless no two models show the same atoms."""
    known = _defined_by_shown(formula)
    if len(known) < formula.top and (verdict := _has_twins(formula, known)) is not False:
        raise Declined(
            "hidden choices give several models with the same shown atoms, so it would miscount; #show them"
            if verdict
            else "it cannot establish that the shown atoms determine the hidden choices; #show them"
        )


def _defined_by_shown(formula: Formula) -> set[int]:
    known = {abs(literal) for literal in (*formula.fixed, *formula.shown.values())}
    missing = {variable: set(map(abs, inputs)) - known for variable, inputs in formula.inputs.items()}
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


def _has_twins(formula: Formula, known: set[int]) -> bool | None:
    """Padoa's method: ask for two models that agree on what is known, and differ elsewhere."""
    from pysolve.engines.sat.solver import DEFAULT, Solver
    from pysolve.translate.clauses import Encoder

    solver = Solver(formula, DEFAULT)
    shift = solver.encoder.top
    solver.encoder.top += shift

    def twin(literal: int) -> int:
        return literal if abs(literal) in known else literal + (shift if literal > 0 else -shift)

    solver.add([twin(literal) for literal in clause] for clause in Encoder(formula).clauses)
    differences = []
    for variable in set(range(1, formula.top + 1)) - known:
        differences.append(solver.encoder.new_variable())
        solver.add([[-differences[-1], variable], [-differences[-1], -twin(variable)]])
    solver.add([differences])
    return solver.solve([], _CONFLICTS)
