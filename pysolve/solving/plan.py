"""Plan which engines to try, in which order. Those that work from the encoding come first wherever they can answer."""

from sys import maxsize
from typing import Literal, NamedTuple

from pysolve.engines import ENGINES, Turn
from pysolve.errors import InputError
from pysolve.events import Budget, Goal
from pysolve.instance import Instance
from pysolve.puzzles.registry import extras_of
from pysolve.solving.query import Query

_LATE = 0.7
"""Seconds after which the searches that seldom win join a race. Until then the others have the cores."""

_BRANCH_AND_BOUND_WEIGHT, _LATE_WEIGHT = 0.27, 0.04
"""In a race for an optimum: the scheduling weights of clasp's branch and bound, and of an engine that joins late."""

_RIVAL_WEIGHT = 0.2
"""Without an objective: the weight of an engine beside clasp, whose own is 1."""

_COUNT_WEIGHTS = {"frontier": 1.3, "asp": 0.7, "sat": 0.1}
"""The weights in a race for a count, where they are not 1. Counting one by one wins only if it is soon over."""

_BY_PRIORITY = "--opt-strategy=bb,hier"
"""Branch and bound on one priority at a time. Plain `bb` can spend all its time on the lowest."""
_FOR_A_PROOF = "--restarts=D,100,0.7 --forget-on-step=varScores,signs"
"""Restarts only when the lemmas get worse, and drops the order and signs of the search before.

That suits a proof, which is the main job of branch and bound in a race. Dynamic restarts gain nothing by themselves.
"""
_NATIVE_AGGREGATES = "--trans-ext=no"
"""Keeps clasp from unfolding aggregates into rules, which slows each of the many searches that an optimum takes."""
_AFRESH = "--forget-on-step=varScores,signs,lemmaScores,lemmas"
"""Drops what the brief search has left. Its saved signs would lead a search by cores back to its poor solutions."""
_MINIMAL_CORES = "--opt-usc-shrink=min,6"
"""Tries to drop each literal from a core, for 2^6 conflicts. Smaller cores make the later searches far easier."""
_BY_CORES = f"--configuration=trendy --opt-heuristic=sign --opt-strategy=usc,disjoint {_MINIMAL_CORES} {_AFRESH}"
_BY_STRATIFIED_CORES = f"--opt-strategy=usc,disjoint,stratify --opt-usc-shrink=rgs {_AFRESH}"
_BY_PLAIN_CORES = f"--opt-strategy=usc {_AFRESH}"
_LONG_OBJECTIVE = 1_000
"""The literals from which an objective is long. So are its cores then, and shrinking one takes a search per literal."""
_LAG = 0.7
"""How long branch and bound and the searches by cores are alone at first, as a multiple of the time of grounding."""
_WARM_UP, _STRATIFIED_WARM_UP = 3, 0.5
"""How long a core-guided search is silent at first, as a multiple of the time that grounding took."""
_FOR_SPARE_PROCESSORS = {
    "bb, hierarchical": "--configuration=crafty --opt-heuristic=sign --opt-strategy=bb,hier",
    "bb, in growing steps": "--configuration=jumpy --opt-heuristic=sign,model --opt-strategy=bb,inc",
}
_PROCESSORS_OF_THE_BASIC_RACE = 4
"""The processor cores that the usual racers share. Each further one gets a racer of its own."""

Role = Literal["exhaustive", "from above", "from below"]
"""How a search shows progress: not at all until it has been through everything, by better solutions, or by bounds."""


class Racer(NamedTuple):
    """One search by one engine."""

    engine: str
    delay: float = 0.0
    """The seconds before the racer joins a race."""
    method: str | None = None
    """A label, such as `lns`, that tells the racer from the engine's others."""
    options: str = ""
    """clasp's options for this racer, which override the encoding's."""
    lns_seed: int | None = None
    role: Role = "exhaustive"
    weight: float = 1.0
    """An exhaustive search's claim on the cores. The others' follow from their progress."""
    budget: Budget | None = None
    """A budget that replaces the goal's."""
    warm_up: float = 0.0
    """How long the racer is favoured without any result, as a multiple of the time that grounding took."""
    lag: float = 0.0
    """A further delay if grounding was slow, as a multiple of the time that it took."""
    objective_sizes: range = range(maxsize)
    """The numbers of literals in an objective for which the racer takes part."""

    @property
    def name(self) -> str:
        """The racer's name in `--stats`."""
        return f"{self.engine} ({self.method})" if self.method else self.engine

    def adapted(self, goal: Goal) -> Goal:
        """Return the goal with this racer's method and budget."""
        clasp = tuple(self.options.split()) or goal.clasp
        return goal._replace(clasp=clasp, lns_seed=self.lns_seed, budget=self.budget or goal.budget)


class Attempt(NamedTuple):
    """One try at a goal. A single racer runs in this process. Several race, each in a process of its own.

    If the goal is `in_background`, the first racer stays in this process, and the others join it when it is slow.
    """

    racers: list[Racer]
    goal: Goal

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
    clasp, *others = race.racers
    if not instance.program.declarations.tune:
        clasp = clasp._replace(options=f"{_BY_PRIORITY} {_FOR_A_PROOF}")
    elif not _declared_strategy(instance).startswith("bb"):  # Two other racers are core-guided already.
        clasp = clasp._replace(options=_BY_PRIORITY)
    spare_processors = max(0, goal.cores - _PROCESSORS_OF_THE_BASIC_RACE)
    presets = list(_FOR_SPARE_PROCESSORS.items())[: (spare_processors + 1) // 2]
    basic_seeds = 2 if goal.cores > 2 else 1
    seeds = basic_seeds + spare_processors - len(presets)
    racers = [
        clasp._replace(weight=_BRANCH_AND_BOUND_WEIGHT),
        *(_lns(seed) for seed in range(seeds)),
        Racer("asp", method="usc", options=_BY_CORES, role="from below", warm_up=_WARM_UP),
        Racer(
            "asp",
            method="usc, stratified",
            options=_BY_STRATIFIED_CORES,
            role="from below",
            warm_up=_STRATIFIED_WARM_UP,
            objective_sizes=range(_LONG_OBJECTIVE),
        ),
        Racer(
            "asp",
            method="usc, plain",
            options=_BY_PLAIN_CORES,
            role="from below",
            warm_up=_WARM_UP,
            objective_sizes=range(_LONG_OBJECTIVE, maxsize),
        ),
        *(Racer("asp", method=name, options=options, weight=_BRANCH_AND_BOUND_WEIGHT) for name, options in presets),
        *(each._replace(role="from below") for each in others if not each.delay),
        *(each._replace(weight=_LATE_WEIGHT, lag=2 * _LAG) for each in others if each.delay),
    ]
    # The objective may still ground to nothing, so clasp's brief search is planned as if there were none.
    brief = _satisfying(goal)[0]
    if not instance.program.declarations.tune:
        first, *rivals = brief.racers
        brief = brief._replace(racers=[first._replace(options=f"{_BY_PRIORITY} {_NATIVE_AGGREGATES}"), *rivals])
    return [brief, Attempt(racers, goal)]


def _lns(seed: int) -> Racer:
    return Racer("asp", method=f"lns {seed + 1}" if seed else "lns", lns_seed=seed, role="from above", lag=_LAG)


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
    strategy = "bb" if _declared_strategy(instance).startswith("usc") else "usc"
    return Racer("asp", delay=_LATE, method=strategy, options=f"--opt-strategy={strategy}")


def _declared_strategy(instance: Instance) -> str:
    """Return the `--opt-strategy` that the encoding asks for, or an empty string."""
    options = (option.partition("=") for option in instance.program.declarations.tune)
    return {name: value for name, _, value in options}.get("--opt-strategy", "")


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
