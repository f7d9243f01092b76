"""Confirm in arrays that a solution belongs to an answer set. On a large program that is far quicker than clasp.

The shown atoms and the hidden choices are taken as given, and the rules are applied until the other atoms settle. The
result is an answer set if it breaks no constraint, and is the least model of its own reduct.
"""

from collections.abc import Callable
from itertools import compress

import numpy as np

from pysolve.events import Cost, HiddenChoices
from pysolve.ground.arrays import ProgramArrays, Rules
from pysolve.ground.aspif import split_objective
from pysolve.ground.packed import Array, Packed
from pysolve.ground.program import cost_under
from pysolve.syntax.atoms import Atoms

_ROUNDS, _WORK = 30, 20_000_000
"""A fixpoint is given up after `_ROUNDS` passes over the rules, or on a small program after `_WORK` literals."""


def confirmed_cost(program: ProgramArrays, solution: Atoms, hidden: HiddenChoices) -> Cost | None:
    """Return the cost of an answer set that shows the solution. None if none is found, though there may be one."""
    rules = program.rules
    if ((rules.heads.sizes > 1) & ~rules.is_choice).any():
        return None
    given = _given_literals(program, solution, hidden)
    nothing = np.zeros(program.atoms + 1, bool)

    def with_given(true: Array) -> Array:
        true[np.abs(given)] = given > 0
        return true

    model = _fixpoint(lambda true: with_given(_derived(rules, true, true)), with_given(nothing.copy()), rules)
    if model is None:
        return None
    least = _fixpoint(lambda true: _derived(rules, true, model), nothing, rules)
    is_constraint = (rules.heads.sizes == 0) & ~rules.is_choice
    if least is None or (least != model).any() or (is_constraint & _hold(rules.bodies, model, model)).any():
        return None
    if set(compress(program.terms, _hold(program.conditions, model, model).tolist())) != solution:
        return None
    objective = split_objective(program.rest)[0]
    return cost_under(objective, lambda literal: (abs(literal) < len(model) and model[abs(literal)]) == (literal > 0))


def _given_literals(program: ProgramArrays, solution: Atoms, hidden: HiddenChoices) -> Array:
    """Gather the hidden choices, and the value of each literal that alone shows a term."""
    conditions = program.conditions
    is_shown = np.fromiter(map(solution.__contains__, program.terms), bool, len(program.terms))
    literals = np.where(conditions.spread(is_shown), conditions.literals, -conditions.literals)
    given: Array = np.concatenate([literals[conditions.spread(conditions.sizes == 1)], np.array(hidden, np.int32)])
    return given


def _fixpoint(step: Callable[[Array], Array], true: Array, rules: Rules) -> Array | None:
    for _ in range(max(_ROUNDS, _WORK // (len(rules.bodies.literals) + 1000))):
        before, true = true, step(true)
        if np.array_equal(before, true):
            return true
    return None


def _derived(rules: Rules, true: Array, model: Array) -> Array:
    """Apply each rule once to the true atoms. The model decides negative literals, and what a choice chooses."""
    heads, fires = rules.heads, _hold(rules.bodies, true, model)
    derived = np.zeros_like(true)
    derived[heads.literals[heads.spread(fires) & (model[heads.literals] | ~heads.spread(rules.is_choice))]] = True
    return derived


def _hold(sums: Packed, true: Array, model: Array) -> Array:
    """Say for each sum whether it holds, with positive literals read from `true` and negative ones from `model`."""
    by_literal = np.concatenate([true, ~model[:0:-1]])  # A negative literal counts from the end.
    holds: Array = sums.totals(sums.weights * by_literal[sums.literals]) >= sums.bounds
    return holds
