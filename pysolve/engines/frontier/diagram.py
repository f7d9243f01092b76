"""The sweep as a decision diagram: a layer of transitions for each step, in which each path is one model.

A pass forwards gives each state the weight of the paths that lead to it. A pass backwards then gives the marginals, or
finds the path at any rank.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal, localcontext
from math import isqrt, prod
from operator import truediv
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pysolve.engines.frontier.sweep import Sweep
from pysolve.weighing import WORKING

Odds = Mapping[int, tuple[int, int]]
"""For each variable with a probability: two integers in the ratio of its weight when false to that when true."""
Numbers = NDArray[Any]

_MOST_STEPS_IN_FLOATS = 1_000
"""Each step adds a few rounding errors of 1e-16."""


class Arithmetic(NamedTuple):
    """A number type for weights. `quotient` turns a numerator and a denominator into a weight of that type."""

    dtype: type
    quotient: Callable[[int, int], Any]


FLOATS = Arithmetic(np.float64, truediv)
DECIMALS = Arithmetic(object, WORKING.divide)
WHOLE = Arithmetic(object, lambda numerator, _: numerator)


class Layer:
    """The transitions of one step."""

    def __init__(self, sweep: Sweep, number: int, odds: Odds) -> None:
        step = sweep.plan.step(number)
        assert step
        trace = sweep.trace(step)
        self.variables, self.states = step.variables, trace.states
        self.sources, self.targets = np.asarray(trace.sources, np.int32), np.asarray(trace.targets, np.int32)
        self.values = np.asarray(trace.values, np.min_scalar_type(2 ** len(step.variables)))
        self._odds = {place: odds[variable] for place, variable in enumerate(step.variables) if variable in odds}

    def bytes(self) -> int:
        return self.sources.nbytes + self.targets.nbytes + self.values.nbytes

    def factor(self, values: int) -> int:
        """Multiply the odds of the step's variables. Bit i of `values` is the value of variable i."""
        return prod(odds[values >> place & 1] for place, odds in self._odds.items())

    def weighted(self, numbers: Numbers, arithmetic: Arithmetic) -> Numbers:
        """Multiply a number for each transition by that transition's weight."""
        if not self._odds:
            return numbers
        distinct, which = np.unique(self.values, return_inverse=True)
        denominator = prod(map(sum, self._odds.values()))
        weights = [arithmetic.quotient(self.factor(values), denominator) for values in distinct.tolist()]
        return numbers * np.array(weights, arithmetic.dtype)[which]

    def forwards(self, before: Numbers, arithmetic: Arithmetic) -> Numbers:
        """Work out the weights of the states after the step, from those before it."""
        after: Numbers = np.zeros(self.states, arithmetic.dtype)
        np.add.at(after, self.targets, self.weighted(before[self.sources], arithmetic))
        return after


def layers_of(winner: Sweep, odds: Odds) -> Iterator[Layer]:
    """Repeat a sweep that has found models, and yield its layers."""
    sweep = winner.restarted()
    return (Layer(sweep, number, odds) for number in range(winner.steps))


def total(layers: Iterable[Layer], arithmetic: Arithmetic) -> Any:
    """Add up the weights of all models. The layers need not be kept for this."""
    weights = _start(arithmetic)
    with localcontext(WORKING):
        for layer in layers:
            weights = layer.forwards(weights, arithmetic)
    return weights[0]


def marginals(layers: Sequence[Layer], literals: set[int]) -> dict[int, Decimal]:
    """Find each literal's marginal probability. Floats are tried first, since they are quick."""
    if len(layers) <= _MOST_STEPS_IN_FLOATS:
        try:
            with np.errstate(all="raise"):
                return _marginals(layers, literals, FLOATS)
        except FloatingPointError:
            pass
    with localcontext(WORKING):
        return _marginals(layers, literals, DECIMALS)


def _marginals(layers: Sequence[Layer], literals: set[int], arithmetic: Arithmetic) -> dict[int, Decimal]:
    """Find the marginals by the forward-backward algorithm, in the given arithmetic.

    The paths through a transition weigh as much as those to its source, times those from there to the end.
    """
    having = {}
    to_the_end = _start(arithmetic)
    for layer, before in _backwards(layers, arithmetic):
        onwards = layer.weighted(to_the_end[layer.targets], arithmetic)
        through = before[layer.sources] * onwards
        for place, variable in enumerate(layer.variables):
            for literal in literals & {variable, -variable}:
                having[literal] = through[(layer.values >> place & 1) == (literal > 0)].sum()
        to_the_end = np.zeros(len(before), arithmetic.dtype)
        np.add.at(to_the_end, layer.sources, onwards)
    return {literal: WORKING.divide(Decimal(part), Decimal(to_the_end[0])) for literal, part in having.items()}


def models_at(layers: Sequence[Layer], ranks: Sequence[int]) -> Iterator[list[int]]:
    """Yield the true literals of the model at each rank.

    Each model owns as many consecutive ranks as its integer weight, so a uniform rank gives a weighted draw.
    """
    places = [(0, rank) for rank in ranks]
    """For each draw: a state, and a rank among the paths that lead to it."""
    chosen = []
    for layer, before in _backwards(layers, WHOLE):
        ways = _ways_into({state for state, _ in places}, layer, before)
        taken = []
        for draw, (state, rank) in enumerate(places):
            for weight, factor, source, values in ways[state]:
                if rank < weight:
                    places[draw] = source, rank // factor
                    taken.append(values)
                    break
                rank -= weight
        chosen.append((taken, {values: _literals(layer.variables, values) for values in set(taken)}))
    return ([each for taken, literals in chosen for each in literals[taken[draw]]] for draw in range(len(ranks)))


def _ways_into(states: set[int], layer: Layer, before: Numbers) -> dict[int, list[tuple[int, int, int, int]]]:
    """List the transitions into these states: the weight of the paths through each, its factor, source and values."""
    is_wanted = np.zeros(layer.states, bool)
    is_wanted[list(states)] = True
    columns = (column[is_wanted[layer.targets]].tolist() for column in (layer.sources, layer.targets, layer.values))
    ways: dict[int, list[tuple[int, int, int, int]]] = {state: [] for state in states}
    for source, target, values in zip(*columns, strict=True):
        factor = layer.factor(values)
        ways[target].append((before[source] * factor, factor, source, values))
    return ways


def _literals(variables: Sequence[int], values: int) -> list[int]:
    return [variable if values >> place & 1 else -variable for place, variable in enumerate(variables)]


def _start(arithmetic: Arithmetic) -> Numbers:
    return np.array([arithmetic.quotient(1, 1)], arithmetic.dtype)


def _backwards(layers: Sequence[Layer], arithmetic: Arithmetic) -> Iterator[tuple[Layer, Numbers]]:
    """Yield the layers from the last to the first, each with the weights of the states before it.

    To save memory, only some layers' weights are kept, and those in between are worked out a second time.
    """
    stride = isqrt(len(layers))
    kept, weights = [], _start(arithmetic)
    for number, layer in enumerate(layers):
        if number % stride == 0:
            kept.append((number, weights))
        weights = layer.forwards(weights, arithmetic)
    for first, weights in reversed(kept):
        stretch, befores = layers[first : first + stride], [weights]
        for layer in stretch[:-1]:
            befores.append(layer.forwards(befores[-1], arithmetic))
        yield from zip(reversed(stretch), reversed(befores), strict=True)
