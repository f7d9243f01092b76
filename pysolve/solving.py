"""Choose an engine, check what it finds, and work out the answer."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pysolve import engines
from pysolve.errors import Declined, InputError, WrongAnswer, excerpt, suggest
from pysolve.events import Answered, Cost, Counted, Event, Finished, Found, Improved, Proved, Remark, Request, Started
from pysolve.instance import Instance
from pysolve.program.declarations import ENGINES, Question
from pysolve.puzzles.registry import extras_of
from pysolve.views import declared_answer


class Query(NamedTuple):
    """`solve` answers the puzzle's own question, `count` only counts, and `list` only lists."""

    kind: Literal["solve", "count", "list"] = "solve"
    n: int | None = None
    """How many solutions to list: 0 for all, None for the puzzle's default."""
    engine: str = "auto"
    modulus: int | None = None
    sat_solver: str | None = None
    relax: bool = True
    memory_limit: int | None = None


def question_of(instance: Instance) -> Question:
    """What the puzzle asks."""
    return instance.declarations.ask or Question()


def modulus_of(instance: Instance, query: Query) -> int | None:
    """The query's modulus, or else the one that the instance states."""
    stated = [term for args in instance.facts.get("modulus", ()) for term in args if isinstance(term, int) and term > 0]
    return query.modulus or next(iter(stated), None)


def answer(instance: Instance, query: Query) -> Iterator[Event]:
    """The events of the first engine that does not decline, ending in `Finished`."""
    _validate(query)
    question = question_of(instance)
    wanted = 0 if query.kind == "count" else (question.solutions if query.n is None else query.n) or None
    counting = query.kind == "count" or (query.kind == "solve" and question.kind == "count")
    request = Request(
        limit=wanted,
        counting=counting and wanted is not None,  # Listing them all counts them too.
        modulus=modulus_of(instance, query),
        sat_solver=query.sat_solver,
        relax=query.relax,
        memory_limit=query.memory_limit,
    )
    *attempts, last = _plan(instance, query, request)
    for engine, attempt in attempts:
        committed = False
        try:
            for event in _answered(engine, instance, attempt, query, counting):
                committed = committed or isinstance(event, Found | Counted)
                yield event
            return
        except Declined as refusal:
            if committed:
                raise
            yield Remark(str(refusal))
    yield from _answered(last[0], instance, last[1], query, counting)


def optimum_of(instance: Instance) -> Cost | None:
    """The optimal cost: empty without an objective, and None without a solution."""
    cost: Cost = ()
    for event in answer(instance, Query("list", 1)):
        if isinstance(event, Proved):
            cost = event.cost
        elif isinstance(event, Found):
            return cost
    return None


def checked(engine: str, instance: Instance, request: Request) -> Iterator[Event]:
    """One engine's events, with every solution verified if the puzzle has a checker that applies."""
    extras = extras_of(instance.puzzle) if instance.checkable and not instance.edited else None
    verified = None
    for event in engines.run(engine, instance, request):
        if extras and extras.check and isinstance(event, Found | Improved) and event.solution != verified:
            if fault := extras.check(instance.facts, event.solution):
                raise WrongAnswer(f"engine {engine} gave a wrong solution, please report it: {fault}")
            verified = event.solution
        yield event


def _validate(query: Query) -> None:
    if query.engine not in ("auto", *ENGINES):
        raise InputError(
            f"unknown engine '{excerpt(str(query.engine))}'", hint=suggest(str(query.engine), ["auto", *ENGINES])
        )
    for name, value, least in (("n", query.n, 0), ("modulus", query.modulus, 1)):
        if value is not None and not (isinstance(value, int) and value >= least):
            raise InputError(f"{name} must be a whole number from {least}, not {excerpt(repr(value))}")
    if query.sat_solver is not None:
        from pysolve.engines.sat.solver import backend_named

        backend_named(query.sat_solver)


def _plan(instance: Instance, query: Query, request: Request) -> list[tuple[str, Request]]:
    """The engines to try, in order. Those that work from the encoding come first wherever they can answer."""
    extras = extras_of(instance.puzzle)
    has_dp = bool(extras and extras.dp and not instance.edited and not instance.extended)
    tuned = query.sat_solver is not None or not query.relax
    search = "sat" if tuned else instance.declarations.engine or "asp"
    hurried, listing = request._replace(hurried=True), request._replace(counting=False)
    optional = request.counting and query.kind == "solve" and query.n is not None  # Solutions were asked for.
    if query.engine != "auto" or (has_dp and extras and extras.prefer_dp and extras.prefer_dp(instance.facts)):
        engine = "dp" if query.engine == "auto" else query.engine
        return [(engine, hurried), (engine, listing)] if optional else [(engine, request)]
    searches = list(dict.fromkeys([search, "asp", "sat"]))
    if not request.counting:
        return [(engine, request) for engine in searches]
    quick = [("frontier", hurried), *[(search, hurried)] * (search != "frontier")]
    if optional:
        return [*quick, *((engine, listing) for engine in searches)]
    return [*quick, *((engine, request) for engine in ["dp"] * has_dp + list(dict.fromkeys(["frontier", *searches])))]


def _answered(engine: str, instance: Instance, request: Request, query: Query, counting: bool) -> Iterator[Event]:
    question, wanted = question_of(instance), request.limit
    minimum = question.kind == "minimum" and query.kind == "solve"
    # One solution more than is shown tells whether those are all. A single one is not worth that proof.
    asked = wanted + 1 if wanted and wanted > 1 and not request.counting else wanted
    cost: Cost = ()
    found, counted = 0, None
    yield Started(engine)
    for event in checked(engine, instance, request._replace(limit=asked)):
        if isinstance(event, Proved):
            cost = event.cost
        elif isinstance(event, Counted):
            counted = event
            yield Answered(request.reduced(event.total))
        elif isinstance(event, Found):
            found += 1
            if wanted is not None and found > wanted:
                break
            if minimum and found == 1:
                yield Answered(number := declared_answer(instance, event.solution, cost))
                if number is None:
                    yield Remark(
                        "no minimum: the encoding lacks an objective, or atoms that the answer is read from",
                        warning=True,
                    )
        yield event
    complete = (
        counted.exact and counted.total == found if counted else asked is None or found < asked or request.counting
    )
    if counting and not counted and complete:
        yield Answered(request.reduced(found))
    elif minimum and not found:
        yield Answered(question.otherwise)
    yield Finished(complete)
