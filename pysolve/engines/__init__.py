"""The engines. Each is a module with `run(program, goal)`, which yields events or raises `Declined`.

They are imported only when used, because their libraries are slow to import.
"""

from collections.abc import Iterator
from importlib import import_module

from pysolve.errors import Declined
from pysolve.events import Event, Goal
from pysolve.instance import Instance

DESCRIPTIONS = {
    "asp": "clingo's own solver; takes every program",
    "sat": "PySAT on the translated program, with bounds from its LP relaxation",
    "frontier": "a dynamic program derived from the encoding; counts without listing",
    "dp": "the puzzle's hand-written dynamic program, which shares nothing with its encoding",
}


def run(engine: str, instance: Instance, goal: Goal) -> Iterator[Event]:
    """The events of one engine. Only `dp` is told which puzzle it is."""
    try:
        if goal.project and engine != "asp":
            raise Declined("only engine asp obeys #project; the others tell solutions apart by their shown atoms")
        module = import_module(f"{__name__}.{engine}")
        yield from module.run(instance if engine == "dp" else instance.program, goal)
    except Declined as refusal:
        raise type(refusal)(refusal.reason, engine) from None
