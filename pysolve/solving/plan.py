"""Which engines to try, in which order. Those that work from the encoding come first wherever they can answer."""

from typing import NamedTuple

from pysolve.errors import InputError
from pysolve.events import Request
from pysolve.instance import Instance
from pysolve.puzzles.registry import extras_of
from pysolve.solving.query import Query


class Attempt(NamedTuple):
    engine: str
    request: Request


def plan(instance: Instance, query: Query, request: Request) -> list[Attempt]:
    """The next attempt is made if an engine declines."""
    engine = _only_engine(instance, query, request)
    searches = [engine] if engine else _searches(instance, query)
    if not request.counting:
        return [Attempt(each, request) for each in searches]
    quick = [engine] if engine else _unique("frontier", searches[0])
    hurried = [Attempt(each, request._replace(hurried=True)) for each in quick]
    if query.kind == "solve" and query.n is not None:  # Solutions were asked for, so a count is given only if quick.
        return hurried + [Attempt(each, request._replace(counting=False)) for each in searches]
    if engine:
        return [Attempt(engine, request)]
    counters = _unique("frontier", *searches)
    if instance.why_not.dp is None:
        counters.insert(0, "dp")
    return hurried + [Attempt(each, request) for each in counters]


def _only_engine(instance: Instance, query: Query, request: Request) -> str | None:
    """The engine, if there is no choice to make."""
    if query.engine != "auto":
        return query.engine
    if query.clasp and query.tunes_sat:
        raise InputError(f"{query.clasp[0]} is for engine asp, and --sat-solver and --no-relax are for engine sat")
    if query.clasp or request.project or instance.program.steps is not None:
        return "asp"
    extras = extras_of(instance.puzzle) if instance.why_not.dp is None else None
    if extras and extras.prefer_dp and extras.prefer_dp(instance.facts) and not request.consequences:
        return "dp"
    return None


def _searches(instance: Instance, query: Query) -> list[str]:
    first = "sat" if query.tunes_sat else instance.program.declarations.engine or "asp"
    return _unique(first, "asp", "sat")


def _unique(*engines: str) -> list[str]:
    return list(dict.fromkeys(engines))
