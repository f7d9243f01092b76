"""Which engines to try, in which order. Those that work from the encoding come first wherever they can answer."""

from typing import NamedTuple

from pysolve.errors import InputError
from pysolve.events import Budget, Goal
from pysolve.instance import Instance
from pysolve.puzzles.registry import extras_of
from pysolve.solving.query import Query

_SECOND_WAVE = 0.7
"""Seconds after which the searches that seldom win join a race. Until then the others have the cores."""


class Racer(NamedTuple):
    """One search by one engine."""

    engine: str
    delay: float = 0.0
    """Seconds that it waits before it joins a race."""
    strategy: str | None = None
    """For clasp, in place of the encoding's."""
    budget: Budget | None = None

    @property
    def name(self) -> str:
        return f"{self.engine} ({self.strategy})" if self.strategy else self.engine

    def adapted(self, goal: Goal) -> Goal:
        clasp = (f"--opt-strategy={self.strategy}",) if self.strategy else goal.clasp
        return goal._replace(clasp=clasp, budget=self.budget or goal.budget)


class Attempt(NamedTuple):
    """One racer runs in this process. Several race, each in a process of its own."""

    racers: list[Racer]
    goal: Goal


def plan(instance: Instance, query: Query, goal: Goal) -> list[Attempt]:
    """The next attempt is made if one declines."""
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
    racers = [Racer("asp"), *_optimisers(instance), Racer("sat")]
    if instance.program.may_optimise():
        racers.append(Racer("frontier", _SECOND_WAVE, budget=Budget.SECONDS))
    return [*_in_turn(["asp"], goal._replace(budget=Budget.INSTANT)), Attempt(racers, goal)]


def _counting(instance: Instance, query: Query, goal: Goal) -> list[Attempt]:
    """Nothing tells in advance whether there are few solutions or few states."""
    chosen = "sat" if query.tunes_sat else instance.program.declarations.engine
    brief, racers = ["frontier"], [Racer("frontier")]
    if not query.tunes_sat:
        brief.append("asp")
        racers += [Racer("asp"), *(each._replace(delay=_SECOND_WAVE) for each in _optimisers(instance))]
    racers.append(Racer("sat", 0.0 if chosen == "sat" else _SECOND_WAVE))
    if instance.why_not.dp is None:
        racers.append(Racer("dp", _SECOND_WAVE))
    attempts = [*_in_turn(brief, goal._replace(budget=Budget.INSTANT)), Attempt(racers, goal)]
    return attempts + _in_turn(["asp"], goal) if query.tunes_sat else attempts


def _optimisers(instance: Instance) -> list[Racer]:
    """Under an objective, clasp with the kind of strategy that the encoding does not ask for."""
    if not instance.program.may_optimise():
        return []
    by_cores = any(option.startswith("--opt-strategy=usc") for option in instance.program.declarations.tune)
    return [Racer("asp", strategy="bb" if by_cores else "usc")]


def _in_turn(engines: list[str], goal: Goal) -> list[Attempt]:
    return [Attempt([Racer(engine)], goal) for engine in engines]


def _only_engine(instance: Instance, query: Query, goal: Goal) -> str | None:
    """The engine, if there is no choice to make."""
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
