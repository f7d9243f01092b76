"""Plan which engines to try, in which order. Those that work from the encoding come first wherever they can answer."""

from typing import NamedTuple

from pysolve.engines import ENGINES, Turn
from pysolve.errors import InputError
from pysolve.events import Budget, Goal
from pysolve.instance import Instance
from pysolve.puzzles.registry import extras_of
from pysolve.solving.portfolio import BRIEF_OPTIONS, declared_strategy
from pysolve.solving.query import Query
from pysolve.solving.racer import Racer

_LATE = 0.7
"""Seconds after which the searches that seldom win join a race. Until then the others have the cores."""

_RIVAL_WEIGHT = 0.2
"""Without an objective: the weight of an engine beside clasp, whose own is 1."""

_COUNT_WEIGHTS = {"frontier": 1.3, "asp": 0.7, "sat": 0.1}
"""The weights in a race for a count, where they are not 1. Counting one by one wins only if it is soon over."""


class Attempt(NamedTuple):
    """One try at a goal. A single racer runs in this process. Several race, each in a process of its own.

    If the goal is `in_background`, the first racer stays in this process, and the others join it when it is slow.
    """

    racers: list[Racer]
    goal: Goal
    is_portfolio: bool = False
    """Whether each racer only names an engine, whose searches for an optimum are chosen after grounding."""

    @staticmethod
    def in_parts(goal: Goal) -> "Attempt":
        """Make the attempt that splits the program into independent parts, and counts each by itself."""
        return Attempt([], goal)

    @property
    def is_in_parts(self) -> bool:
        """Whether the attempt splits the program into independent parts, and so has no racer of its own."""
        return not self.racers


def plan(instance: Instance, query: Query, goal: Goal) -> list[Attempt]:
    """List the attempts, of which each is made if the one before declines."""
    engine = _only_engine(instance, query, goal)
    if goal.counting and query.kind == "solve" and query.n is not None:
        # Solutions were asked for, so a count is given only if it is quick.
        counters = [engine] if engine else _unique("frontier", _searches(instance, query)[0])
        quick = _in_turn(counters, goal._replace(budget=Budget.SECONDS))
        return quick + plan(instance, query, goal._replace(counting=False))
    if engine:
        return _in_turn([engine], goal)
    if goal.draws:
        return _drawing(goal)
    if goal.counting or goal.weighing:
        return _counting(instance, query, goal)
    if query.tunes_sat or instance.program.declarations.engine or goal.consequences:
        return _in_turn(_searches(instance, query), goal)
    return _optimising(instance, goal) if instance.program.may_optimise() else _satisfying(goal)


def _satisfying(goal: Goal) -> list[Attempt]:
    """Plan a search without an objective. clasp keeps a core to itself, if one solution is enough."""
    *brief, race = _racing({name: row.for_a_solution for name, row in ENGINES.items()}, goal)
    clasp, *others = race.racers
    if goal.several or goal.cores == 1:
        return [*brief, race._replace(racers=[clasp, *(each._replace(weight=_RIVAL_WEIGHT) for each in others)])]
    beside_clasp = Attempt(race.racers, goal._replace(budget=Budget.INSTANT, in_background=True))
    return [beside_clasp, Attempt(others, goal)]


def _optimising(instance: Instance, goal: Goal) -> list[Attempt]:
    """Plan a search for an optimum, from above and from below at once."""
    turns = {name: row.for_an_optimum for name, row in ENGINES.items()}
    *_, race = _racing(turns, goal, late_budget=Budget.SECONDS)
    # The objective may still ground to nothing, so clasp's brief search is planned as if there were none.
    brief = _satisfying(goal)[0]
    if not instance.program.declarations.tune:
        first, *rivals = brief.racers
        brief = brief._replace(racers=[first._replace(options=BRIEF_OPTIONS), *rivals])
    return [brief, Attempt(race.racers, goal, is_portfolio=True)]


def _counting(instance: Instance, query: Query, goal: Goal) -> list[Attempt]:
    """Plan a count. Nothing tells in advance whether there are few solutions or few states, so it is always raced."""
    names = sorted(ENGINES, key=lambda name: ENGINES[name].enumerates)
    has_dp = instance.why_not.dp is None and not goal.weighing
    turns = {name: ENGINES[name].for_a_count for name in names if has_dp or not ENGINES[name].reads_facts}
    chosen = "sat" if query.tunes_sat else instance.program.declarations.engine
    if chosen and turns[chosen] != "first":
        turns[chosen] = "race"
    if query.tunes_sat:
        return _racing(turns | {"asp": None}, goal) + _in_turn(["asp"], goal)
    extra = _other_strategy(instance) if instance.program.may_optimise() else None
    *brief, race = _racing(turns, goal, extra)
    weights = _COUNT_WEIGHTS | ({chosen: 1} if chosen else {})
    racers = [each._replace(weight=weights.get(each.engine, 1)) for each in race.racers]
    in_parts = [] if has_dp else [Attempt.in_parts(goal)]  # The DP would take no part.
    return [*brief, *in_parts, Attempt(racers, goal)]


def _drawing(goal: Goal) -> list[Attempt]:
    """Plan a sample. The draws must not depend on who is faster, so only searches that make the same draws race.

    Ganak and the engines that list always draw alike. In a race, so does `frontier`, wherever clasp may finish.
    """
    few = Racer("asp", budget=Budget.SECONDS)
    return [
        Attempt.in_parts(goal),
        *_in_turn(["frontier", "asp"], goal._replace(budget=Budget.INSTANT)),
        Attempt([Racer("frontier"), few], goal),
        Attempt([Racer("asp"), Racer("ganak")], goal),
    ]


def _racing(
    turns: dict[str, Turn], goal: Goal, extra: Racer | None = None, late_budget: Budget | None = None
) -> list[Attempt]:
    """Give some engines a brief turn alone, and then race all that have a turn."""
    first = [name for name, turn in turns.items() if turn == "first"]
    racers = [Racer(name) for name in first] + ([extra] if extra else [])
    racers += [Racer(name) for name, turn in turns.items() if turn == "race"]
    racers += [Racer(name, _LATE, budget=late_budget) for name, turn in turns.items() if turn == "late"]
    return [*_in_turn(first, goal._replace(budget=Budget.INSTANT)), Attempt(racers, goal)]


def _other_strategy(instance: Instance) -> Racer:
    """Make a late racer of clasp, with the kind of optimisation that the encoding does not ask for."""
    strategy = "bb" if declared_strategy(instance).startswith("usc") else "usc"
    return Racer("asp", delay=_LATE, method=strategy, options=f"--opt-strategy={strategy}")


def _in_turn(engines: list[str], goal: Goal) -> list[Attempt]:
    return [Attempt([Racer(engine)], goal) for engine in engines]


def _only_engine(instance: Instance, query: Query, goal: Goal) -> str | None:
    """Name the engine, if there is no choice to make."""
    if query.engine != "auto":
        return query.engine
    if query.clasp and query.tunes_sat:
        raise InputError(f"{query.clasp[0]} is for engine asp, and --sat-solver and --no-relax are for engine sat")
    if query.clasp or goal.project or instance.program.incremental_parts is not None:
        return "asp"
    extras = extras_of(instance.puzzle) if instance.why_not.dp is None else None
    if extras and extras.prefer_dp and extras.prefer_dp(instance.facts) and not (goal.consequences or goal.weighing):
        return "dp"
    return None


def _searches(instance: Instance, query: Query) -> list[str]:
    first = "sat" if query.tunes_sat else instance.program.declarations.engine or "asp"
    return _unique(first, "asp", "sat")


def _unique(*engines: str) -> list[str]:
    return list(dict.fromkeys(engines))
