"""Engine `dp`: the puzzle's own dynamic program."""

from collections.abc import Iterator
from itertools import islice

from pysolve.errors import Declined
from pysolve.events import Counted, Event, Found, Goal, Measured, Proved
from pysolve.instance import Instance
from pysolve.puzzles.registry import extras_of


def run(instance: Instance, goal: Goal) -> Iterator[Event]:
    """Run the puzzle's DP. It reads only the facts, so it declines unless just the puzzle's own rules apply."""
    if goal.weighing:
        raise Declined("it gives no weights, marginals or samples")
    if instance.why_not.dp:
        raise Declined(instance.why_not.dp)
    extras = extras_of(instance.puzzle)
    assert extras and extras.dp
    yield Measured({"atoms": 0, "rules": 0, "ground_seconds": 0})
    outcome = extras.dp(instance.facts, goal)
    if outcome is None:
        return
    if outcome.cost:
        yield Proved(outcome.cost)
    if goal.counting and outcome.total is not None:
        yield Counted(outcome.total, True, exact=goal.modulus is None)
    yield from map(Found, islice(outcome.solutions, goal.limit))
