"""Which engines to try, in which order. Those that work from the encoding come first wherever they can answer."""

from typing import NamedTuple

from pysolve.errors import InputError
from pysolve.events import Request
from pysolve.instance import Instance
from pysolve.puzzles.registry import extras_of
from pysolve.solving.query import Query

_SECOND_WAVE = 0.7
"""Seconds after which the searches that seldom win join a race. Until then the others have the cores."""


class Contender(NamedTuple):
    """One search by one engine."""

    engine: str
    delay: float = 0.0
    """Seconds that it waits before it joins a race."""


class Attempt(NamedTuple):
    """One contender runs in this process. Several race, each in a process of its own."""

    contenders: list[Contender]
    request: Request


def plan(instance: Instance, query: Query, request: Request) -> list[Attempt]:
    """The next attempt is made if one declines."""
    engine = _only_engine(instance, query, request)
    if request.counting and query.kind == "solve" and query.n is not None:
        # Solutions were asked for, so a count is given only if it is quick.
        counters = [engine] if engine else _unique("frontier", _searches(instance, query)[0])
        quick = _in_turn(counters, request._replace(hurried=True))
        return quick + plan(instance, query, request._replace(counting=False))
    if engine:
        return _in_turn([engine], request)
    if request.counting:
        return _counting(instance, query, request)
    return _in_turn(_searches(instance, query), request)


def _counting(instance: Instance, query: Query, request: Request) -> list[Attempt]:
    """Nothing tells in advance whether there are few solutions or few states."""
    first = _searches(instance, query)[0]
    listers = ["sat"] if query.tunes_sat else ["asp", "sat"]
    contenders = [Contender("frontier")]
    contenders += [Contender(each, 0.0 if each in (first, "asp") else _SECOND_WAVE) for each in listers]
    if instance.why_not.dp is None:
        contenders.append(Contender("dp", _SECOND_WAVE))
    brief = ["frontier"] if query.tunes_sat else ["frontier", "asp"]
    return [*_in_turn(brief, request._replace(brief=True)), Attempt(contenders, request), *_in_turn(["asp"], request)]


def _in_turn(engines: list[str], request: Request) -> list[Attempt]:
    return [Attempt([Contender(engine)], request) for engine in engines]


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
