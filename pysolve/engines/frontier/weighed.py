"""Weights, marginals and draws, from a sweep that has found models."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice

from pysolve.engines.frontier import diagram
from pysolve.engines.frontier.diagram import DECIMALS, WHOLE, Layer
from pysolve.engines.frontier.problem import Problem
from pysolve.engines.frontier.sweep import Sweep, TooLarge
from pysolve.engines.listed import weigh_listed
from pysolve.events import QUICK_COUNT, Event, Goal, Weighed
from pysolve.ground.outputs import Outputs
from pysolve.weighing import WORKING, Weighing, product

_DRAWS_AT_ONCE = 10_000


def weighed(winner: Sweep, count: int, outputs: Outputs, goal: Goal) -> Iterator[Event]:
    """Answer the goal's weighing, by a second sweep in the winner's order."""
    assert goal.weighing
    try:
        if goal.draws and goal.in_race and count <= QUICK_COUNT:  # clasp might have won, so these are to be its draws.
            yield from weigh_listed(map(winner.plan.problem.found, _all_models(winner)), outputs, goal.weighing)
        else:
            yield from _by_diagram(winner, count, goal.weighing, goal.table_bytes)
    except TooLarge:
        raise goal.outgrown() from None


def _all_models(winner: Sweep) -> Iterator[list[int]]:
    sweep = winner.restarted()
    while not sweep.done:
        sweep.advance()
    result = sweep.result()
    assert result
    return result.models


def _by_diagram(winner: Sweep, count: int, weighing: Weighing, most_bytes: int) -> Iterator[Event]:
    problem = winner.plan.problem
    odds, constant = _odds_of(problem, weighing)
    if not weighing.marginals and not weighing.draws:
        weight = diagram.total(diagram.layers_of(winner, odds), DECIMALS) if odds else count
        yield Weighed(product([constant, weight]) if weighing.probabilities else count, {})
        return
    layers = _kept(diagram.layers_of(winner, odds), most_bytes)
    total = product([constant, diagram.total(layers, DECIMALS)]) if weighing.probabilities else count
    yield Weighed(total, _marginals(problem, layers) if weighing.marginals and total else {})
    if weighing.draws and total:
        ranks = weighing.ranks(diagram.total(layers, WHOLE) if odds else count)
        while some := list(islice(ranks, _DRAWS_AT_ONCE)):
            yield from map(problem.found, diagram.models_at(layers, some))


def _odds_of(problem: Problem, weighing: Weighing) -> tuple[dict[int, tuple[int, int]], Decimal]:
    """Return each variable's odds, and a constant factor of every model's weight that the odds leave out.

    That factor is not 1 if an atom with a probability is fixed, or if several stand for one variable.
    """
    odds: dict[int, tuple[int, int]] = {}
    denominators = []
    for atom in weighing.probabilities:
        literal = problem.representative[problem.formula.shown[atom]]
        false, true = weighing.odds(atom)
        if literal < 0:
            false, true = true, false
        so_far = odds.get(abs(literal), (1, 1))
        odds[abs(literal)] = so_far[0] * false, so_far[1] * true
        denominators.append(false + true)
    _, fixed = odds.pop(problem.true, (1, 1))
    constant = WORKING.divide(product([fixed, *map(sum, odds.values())]), product(denominators))
    return (odds if constant else {}), constant


def _kept(layers: Iterator[Layer], most_bytes: int) -> list[Layer]:
    kept = []
    for layer in layers:
        kept.append(layer)
        most_bytes -= layer.bytes()
        if most_bytes < 0:
            raise TooLarge
    return kept


def _marginals(problem: Problem, layers: Sequence[Layer]) -> dict[str, Decimal]:
    literal_of = {atom: problem.representative[literal] for atom, literal in problem.formula.shown.items()}
    shares = diagram.marginals(layers, set(literal_of.values())) | {problem.true: Decimal(1)}
    return {atom: shares[literal] for atom, literal in literal_of.items() if literal != -problem.true}
