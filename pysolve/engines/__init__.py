"""The engines, and the table that says what each can do.

An engine is a module of this package with a function `run(grounding, goal)`, which yields events or raises `Declined`.
It is imported only when it is used, because its libraries are slow to import.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import Literal, NamedTuple

from pysolve.errors import Declined
from pysolve.events import Event, Goal
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance

Turn = Literal["first", "race", "late"] | None
"""When `auto` uses an engine: briefly alone and then in the race; in the race; late in the race; or never."""


class Engine(NamedTuple):
    """One row of the table."""

    description: str
    for_a_solution: Turn = None
    for_an_optimum: Turn = None
    for_a_count: Turn = None
    enumerates: bool = False
    """Whether the engine counts solutions one by one."""
    only_counts: bool = False
    """Whether the engine finds solutions only along with their count."""
    is_clasp: bool = False
    """Whether the engine takes clasp's options, `#project` and `<incmode>`. The others' solutions are verified."""
    reads_facts: bool = False
    """Whether the engine's `run` gets the instance in place of the grounding, and so knows the puzzle."""


ENGINES = {
    "asp": Engine(
        "clingo's own solver; takes every program", "first", "first", "first", enumerates=True, is_clasp=True
    ),
    "sat": Engine(
        "PySAT on the translated program, with bounds from its LP relaxation", "race", "race", "late", enumerates=True
    ),
    "frontier": Engine("a dynamic program derived from the encoding; counts without listing", None, "late", "first"),
    "dp": Engine(
        "the puzzle's hand-written dynamic program, which shares nothing with its encoding",
        for_a_count="late",
        reads_facts=True,
    ),
    "ganak": Engine("the model counter Ganak, on the translated program", for_a_count="race", only_counts=True),
}


def run(name: str, instance: Instance, grounding: Grounding, goal: Goal) -> Iterator[Event]:
    """Run one engine, and yield its events. A refusal is given the engine's name."""
    engine = ENGINES[name]
    try:
        if goal.project and not engine.is_clasp:
            raise Declined("only engine asp obeys #project; the others tell solutions apart by their shown atoms")
        search = import_module(f"{__name__}.{name}").run  # Such as `frontier.run`.
        if goal.weighing and engine.enumerates:
            from pysolve.engines.listed import weigh_listed

            listing = goal._replace(weighing=None, limit=None, counting=goal.hurried)  # A count gives up in time.
            yield from weigh_listed(search(grounding, listing), grounding.outputs(), goal.weighing)
        else:
            yield from search(instance if engine.reads_facts else grounding, goal)
    except Declined as refusal:
        raise type(refusal)(refusal.reason, name) from None
