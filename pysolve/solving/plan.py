"""Plan which engines to try, in which order. Those that work from the encoding come first wherever they can answer."""

from typing import NamedTuple

from pysolve.engines import ENGINES, Turn
from pysolve.errors import InputError
from pysolve.events import Budget, Goal
from pysolve.instance import Instance
from pysolve.puzzles.registry import extras_of
from pysolve.solving.query import Query

_LATE = 0.7
"""Seconds after which the searches that seldom win join a race. Until then the others have the cores."""


class Racer(NamedTuple):
    """One search by one engine."""

    engine: str
    delay: float = 0.0
    """Seconds that it waits before it joins a race."""
    strategy: str | None = None
    """For clasp, in place of the encoding's."""
    budget: Budget | None = None
    """In place of the goal's."""

    @property
    def name(self) -> str:
        """What `--stats` calls it."""
        return f"{self.engine} ({self.strategy})" if self.strategy else self.engine

    def adapted(self, goal: Goal) -> Goal:
        """Return the goal with this racer's strategy and budget."""
        clasp = (f"--opt-strategy={self.strategy}",) if self.strategy else goal.clasp
        return goal._replace(clasp=clasp, budget=self.budget or goal.budget)


class Attempt(NamedTuple):
    """One try at a goal. A single racer runs in this process. Several race, each in a process of its own."""

    racers: list[Racer]
    goal: Goal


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
    if goal.counting:
        return _counting(instance, query, goal)
    if query.tunes_sat or instance.program.declarations.engine or goal.consequences:
        return _in_turn(_searches(instance, query), goal)
    if not instance.program.may_optimise():
        return _racing({name: row.for_a_solution for name, row in ENGINES.items()}, goal)
    turns = {name: row.for_an_optimum for name, row in ENGINES.items()}
    return _racing(turns, goal, _other_strategy(instance), late_budget=Budget.SECONDS)


def _counting(instance: Instance, query: Query, goal: Goal) -> list[Attempt]:
    """Plan a count. Nothing tells in advance whether there are few solutions or few states, so it is always raced."""
    names = sorted(ENGINES, key=lambda name: ENGINES[name].enumerates)
    turns = {
        name: ENGINES[name].for_a_count for name in names if not (ENGINES[name].reads_facts and instance.why_not.dp)
    }
    chosen = "sat" if query.tunes_sat else instance.program.declarations.engine
    if chosen and turns[chosen] != "first":
        turns[chosen] = "race"
    if query.tunes_sat:
        return _racing(turns | {"asp": None}, goal) + _in_turn(["asp"], goal)
    return _racing(turns, goal, _other_strategy(instance, _LATE) if instance.program.may_optimise() else None)


def _racing(
    turns: dict[str, Turn], goal: Goal, extra: Racer | None = None, late_budget: Budget | None = None
) -> list[Attempt]:
    """Give some engines a brief turn alone, and then race all that have a turn."""
    first = [name for name, turn in turns.items() if turn == "first"]
    racers = [Racer(name) for name in first] + ([extra] if extra else [])
    racers += [Racer(name) for name, turn in turns.items() if turn == "race"]
    racers += [Racer(name, _LATE, budget=late_budget) for name, turn in turns.items() if turn == "late"]
    return [*_in_turn(first, goal._replace(budget=Budget.INSTANT)), Attempt(racers, goal)]


def _other_strategy(instance: Instance, delay: float = 0.0) -> Racer:
    """Make a racer of clasp, with the kind of optimisation that the encoding does not ask for."""
    by_cores = any(option.startswith("--opt-strategy=usc") for option in instance.program.declarations.tune)
    return Racer("asp", delay, "bb" if by_cores else "usc")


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
    if extras and extras.prefer_dp and extras.prefer_dp(instance.facts) and not goal.consequences:
        return "dp"
    return None


def _searches(instance: Instance, query: Query) -> list[str]:
    first = "sat" if query.tunes_sat else instance.program.declarations.engine or "asp"
    return _unique(first, "asp", "sat")


def _unique(*engines: str) -> list[str]:
    return list(dict.fromkeys(engines))
