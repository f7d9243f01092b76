"""Hold what an engine finds to the puzzle's checker."""

from collections.abc import Iterator

from pysolve import engines
from pysolve.errors import WrongAnswer
from pysolve.events import Event, Found, Goal, Improved
from pysolve.instance import Instance
from pysolve.puzzles.registry import extras_of


def checked(engine: str, instance: Instance, goal: Goal) -> Iterator[Event]:
    """One engine's events, with every solution verified if the puzzle has a checker that applies."""
    extras = extras_of(instance.puzzle) if instance.why_not.checker is None else None
    verified = None
    for event in engines.run(engine, instance, goal):
        if extras and extras.check and isinstance(event, Found | Improved) and event.solution != verified:
            if fault := extras.check(instance.facts, event.solution):
                raise WrongAnswer(f"engine {engine} gave a wrong solution, please report it: {fault}")
            verified = event.solution
        yield event
