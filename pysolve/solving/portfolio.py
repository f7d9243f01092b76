"""The portfolio for an optimum: the searches that race for it from above and from below, with their options."""

from collections.abc import Sequence
from contextlib import suppress

from pysolve.errors import Declined
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance
from pysolve.solving.racer import Racer

_BRANCH_AND_BOUND_WEIGHT, _LATE_WEIGHT = 0.42, 0.04
"""The scheduling weights of clasp's branch and bound, and of an engine that joins late."""

_BY_PRIORITY = "--opt-strategy=bb,hier"
"""Branch and bound on one priority at a time. Plain `bb` can spend all its time on the lowest."""
_ALL_PRIORITIES = "--opt-strategy=bb,lin"
"""One priority at a time brings the cost down sooner. But it takes a proof for each, and no rival's cost."""
_FOR_A_PROOF = "--restarts=D,100,0.7 --forget-on-step=varScores,signs"
"""Restarts only when the lemmas get worse, and drops the order and signs of the search before.

That suits a proof, which is the main job of branch and bound once it has stalled. A first solution can take ten times
as long with these options. On a program that is slow to ground, finding solutions remains the main job.
"""
_NATIVE_AGGREGATES = "--trans-ext=no"
"""Keeps clasp from unfolding aggregates into rules, which slows each of the many searches that an optimum takes."""
BRIEF_OPTIONS = f"{_BY_PRIORITY} {_NATIVE_AGGREGATES}"
_AFRESH = "--forget-on-step=varScores,signs,lemmaScores,lemmas"
"""Drops what the brief search has left. Its saved signs would lead a search by cores back to its poor solutions."""
_MINIMAL_CORES = "--opt-usc-shrink=min,6"
"""Tries to drop each literal from a core, for 2^6 conflicts. Smaller cores make the later searches far easier."""
_BY_CORES = f"--configuration=trendy --opt-heuristic=sign --opt-strategy=usc,disjoint {_MINIMAL_CORES} {_AFRESH}"
_NO_SAVED_SIGNS = "--save-progress=0"
"""Saved signs can hold a search at totals that cannot add up, which is slow to refute. So one racer saves none."""
_BY_STRATIFIED_CORES = f"--opt-strategy=usc,disjoint,stratify --opt-usc-shrink=rgs {_NO_SAVED_SIGNS} {_AFRESH}"
_BY_PLAIN_CORES = f"--opt-strategy=usc {_AFRESH}"
_LONG_OBJECTIVE = 1_000
"""The literals from which an objective is long. So are its cores then, and shrinking one takes a search per literal."""
_LAG = 0.7
"""How long two of clasp's searches are alone on a slow program, as a multiple of the time of grounding."""
_HEAD_START = 0.15
"""The seconds for which clasp's searches have the race to themselves. They often need no more."""
_SECONDS_PER_BYTE = 1e-6
"""How much longer an engine that translates waits to join the race: about twice what translating takes."""
_WARM_UP, _STRATIFIED_WARM_UP = 3, 0.5
"""How long a core-guided search is silent, as a multiple of the time that grounding took."""
_FOR_SPARE_PROCESSORS = {
    "bb, hierarchical": "--configuration=crafty --opt-heuristic=sign --opt-strategy=bb,hier",
    "bb, in growing steps": "--configuration=jumpy --opt-heuristic=sign,model --opt-strategy=bb,inc",
}
_PROCESSORS_OF_THE_BASIC_RACE = 4
"""The processor cores that the usual racers share. Each further one gets a racer of its own."""


def portfolio(instance: Instance, grounding: Grounding, engines: Sequence[Racer], cores: int) -> list[Racer]:
    """List the racers for the optimum of a program that has been grounded, given a plain racer for each engine."""
    lag = _LAG * grounding.seconds if grounding.was_slow else 0
    others = [_beside_clasp(each, grounding, lag) for each in engines if each.engine != "asp"]
    if len(others) == len(engines):  # clasp has declined.
        return others
    spare_processors = max(0, cores - _PROCESSORS_OF_THE_BASIC_RACE)
    presets = list(_FOR_SPARE_PROCESSORS.items())[: (spare_processors + 1) // 2]
    basic_seeds = 2 if cores > 2 else 1
    seeds = basic_seeds + spare_processors - len(presets)
    return [
        _branch_and_bound(instance, grounding),
        *(_lns(seed, lag) for seed in range(seeds)),
        *_core_guided(grounding, lag),
        *(Racer("asp", method=name, options=options, weight=_BRANCH_AND_BOUND_WEIGHT) for name, options in presets),
        *others,
    ]


def declared_strategy(instance: Instance) -> str:
    """Return the `--opt-strategy` that the encoding asks for, or an empty string."""
    options = (option.partition("=") for option in instance.program.declarations.tune)
    return {name: value for name, _, value in options}.get("--opt-strategy", "")


def _branch_and_bound(instance: Instance, grounding: Grounding) -> Racer:
    """Make the racer by branch and bound. An encoding's own options stand, unless they are for a search by cores."""
    racer = Racer("asp", weight=_BRANCH_AND_BOUND_WEIGHT)
    if declared_strategy(instance).startswith("bb"):
        return racer
    after_a_stall = []
    if len(grounding.objective) > 1:
        after_a_stall.append(_ALL_PRIORITIES)
    if not (instance.program.declarations.tune or grounding.was_slow):
        after_a_stall.append(_FOR_A_PROOF)
    return racer._replace(options=_BY_PRIORITY, options_after_a_stall=" ".join(after_a_stall))


def _lns(seed: int, delay: float) -> Racer:
    return Racer("asp", delay, method=f"lns {seed + 1}" if seed else "lns", lns_seed=seed, role="from above")


def _core_guided(grounding: Grounding, lag: float) -> list[Racer]:
    """List the two searches by cores that suit the objective. The second joins after the `lag`."""

    def racer(method: str, options: str, warm_up: float = _WARM_UP) -> Racer:
        return Racer("asp", method=method, options=options, role="from below", warm_up=warm_up * grounding.seconds)

    objective_size = sum(map(len, grounding.objective.values()))
    if objective_size < _LONG_OBJECTIVE:
        first, second = racer("usc", _BY_CORES), racer("usc, stratified", _BY_STRATIFIED_CORES, _STRATIFIED_WARM_UP)
    else:
        first, second = racer("usc, plain", _BY_PLAIN_CORES), racer("usc", _BY_CORES)
    return [first, second._replace(delay=lag)]


def _beside_clasp(racer: Racer, grounding: Grounding, lag: float) -> Racer:
    """Fit another engine into the race. One that joins late seldom wins, and any other works from below."""
    if racer.delay:
        return racer._replace(delay=racer.delay + 2 * lag, weight=_LATE_WEIGHT)
    translating = 0.0
    with suppress(Declined):  # The racer will decline in its own name.
        translating = len(grounding.aspif()) * _SECONDS_PER_BYTE
    return racer._replace(delay=_HEAD_START + translating, role="from below")
