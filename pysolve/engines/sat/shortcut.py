"""A large program that is nothing but a flow problem needs no clauses at all."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pysolve.engines.sat.remarks import lp_remark
from pysolve.events import Bounded, Event, Found, Proved, Remark, Request
from pysolve.translate.formula import Formula

if TYPE_CHECKING:
    from pysolve.lp.packed_flow import Optimum


def by_flow_alone(formula: Formula, request: Request) -> list[Event]:
    """All the events for one solution, or none if the formula's packed sums do not settle it."""
    has_more = formula.clauses or formula.sums or formula.gates or formula.recursion or len(formula.objective) > 1
    if formula.packed is None or has_more or request.several or not request.relax:
        return []
    from pysolve.lp.packed_flow import least_weight

    if not set(map(abs, formula.fixed)).isdisjoint(formula.packed.atoms()):
        return []
    terms = formula.objective[0].terms() if formula.objective else ()
    optimum = least_weight(formula.packed, terms, formula.top, request.memory_limit)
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
    yield Found(frozenset(text for text, literal in formula.shown.items() if is_true[abs(literal)] == (literal > 0)))
