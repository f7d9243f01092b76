"""The engines. Each is a module with `run(instance, request)`, which yields events or raises `Declined`.

They are imported only when used, because their libraries are slow to import.
"""

from collections.abc import Iterator
from importlib import import_module

from pysolve.errors import Declined
from pysolve.events import Event, Request
from pysolve.instance import Instance

DESCRIPTIONS = {
    "asp": "clingo's own solver; takes every program",
    "sat": "PySAT on the translated program, with bounds from its LP relaxation",
    "frontier": "a dynamic program derived from any tight encoding; counts without listing",
    "dp": "the puzzle's hand-written dynamic program, which shares nothing with its encoding",
}


def run(engine: str, instance: Instance, request: Request) -> Iterator[Event]:
    """The events of one engine."""
    try:
        yield from import_module(f"{__name__}.{engine}").run(instance, request)
    except Declined as refusal:
        raise Declined(refusal.reason, engine) from None
