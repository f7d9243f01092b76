"""Put into words what `check` finds."""

from collections.abc import Sequence

from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.output.words import cost_text
from pysolve.reasoning.account import Account
from pysolve.reasoning.check import Verdict


def of_verdict(
    instance: Instance, verdict: Verdict, moves: Sequence[Move], number: int, total: int, *, partial: bool
) -> Account:
    """Make the account of a verdict on solution `number` of `total`: the first that fails, or else the last."""
    after = ""
    if not verdict.valid:
        what = "part of any solution" if partial else "a solution"
        headline = f"Not {what}:" if total == 1 else f"Solution {number} of the file is not {what}:"
        if verdict.extendable:
            after = "The atoms are right so far: some solution has them all (see --partial)."
    elif partial:
        headline = "Right so far: some solution has all these atoms."
    else:
        headline = "This is a solution." if total == 1 else f"All {total} are solutions; the last is drawn."
    return Account(instance, headline, verdict.broken, moves, after=after)


def optimality(verdict: Verdict) -> str:
    """Say whether a valid solution's cost is the optimum."""
    cost = cost_text(verdict.cost)
    if verdict.optimal:
        return f"It is optimal: its cost is {cost}."
    return f"It is not optimal: its cost is {cost}, and the optimum is {cost_text(verdict.optimum)}."
