"""The portfolio for an optimum: the searches that race for it from above and from below, with their options."""

from collections.abc import Sequence
from sys import maxsize

from pysolve.instance import Instance
from pysolve.solving.racer import Racer

_BRANCH_AND_BOUND_WEIGHT, _LATE_WEIGHT = 0.27, 0.04
"""The scheduling weights of clasp's branch and bound, and of an engine that joins late."""

_BY_PRIORITY = "--opt-strategy=bb,hier"
"""Branch and bound on one priority at a time. Plain `bb` can spend all its time on the lowest."""
_FOR_A_PROOF = "--restarts=D,100,0.7 --forget-on-step=varScores,signs"
"""Restarts only when the lemmas get worse, and drops the order and signs of the search before.

That suits a proof, which is the main job of branch and bound in a race. Dynamic restarts gain nothing by themselves.
On a program that is slow to ground its main job is to find solutions, which come sooner without these options.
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
"""How long branch and bound and one search by cores are alone at first, as a multiple of the time of grounding."""
_WARM_UP, _STRATIFIED_WARM_UP = 3, 0.5
"""How long a core-guided search is silent at first, as a multiple of the time that grounding took."""
_FOR_SPARE_PROCESSORS = {
    "bb, hierarchical": "--configuration=crafty --opt-heuristic=sign --opt-strategy=bb,hier",
    "bb, in growing steps": "--configuration=jumpy --opt-heuristic=sign,model --opt-strategy=bb,inc",
}
_PROCESSORS_OF_THE_BASIC_RACE = 4
"""The processor cores that the usual racers share. Each further one gets a racer of its own."""


def portfolio(instance: Instance, engines: Sequence[Racer], cores: int) -> list[Racer]:
    """List the racers for an optimum, given a plain racer for each engine, with clasp's first."""
    clasp, *others = engines
    spare_processors = max(0, cores - _PROCESSORS_OF_THE_BASIC_RACE)
    presets = list(_FOR_SPARE_PROCESSORS.items())[: (spare_processors + 1) // 2]
    basic_seeds = 2 if cores > 2 else 1
    seeds = basic_seeds + spare_processors - len(presets)
    return [
        _branch_and_bound(instance, clasp),
        *(_lns(seed) for seed in range(seeds)),
        *_core_guided(),
        *(Racer("asp", method=name, options=options, weight=_BRANCH_AND_BOUND_WEIGHT) for name, options in presets),
        *(each._replace(role="from below") for each in others if not each.delay),
        *(each._replace(weight=_LATE_WEIGHT, lag=2 * _LAG) for each in others if each.delay),
    ]


def declared_strategy(instance: Instance) -> str:
    """Return the `--opt-strategy` that the encoding asks for, or an empty string."""
    options = (option.partition("=") for option in instance.program.declarations.tune)
    return {name: value for name, _, value in options}.get("--opt-strategy", "")


def _branch_and_bound(instance: Instance, clasp: Racer) -> Racer:
    clasp = clasp._replace(weight=_BRANCH_AND_BOUND_WEIGHT)
    if not instance.program.declarations.tune:
        return clasp._replace(options=f"{_BY_PRIORITY} {_FOR_A_PROOF}", options_if_slow=_BY_PRIORITY)
    if declared_strategy(instance).startswith("bb"):
        return clasp
    return clasp._replace(options=_BY_PRIORITY)  # Two other racers are core-guided already.


def _lns(seed: int) -> Racer:
    return Racer("asp", method=f"lns {seed + 1}" if seed else "lns", lns_seed=seed, role="from above", lag=_LAG)


def _core_guided() -> list[Racer]:
    """List the searches by cores, of which two suit any objective."""
    short, long = range(_LONG_OBJECTIVE), range(_LONG_OBJECTIVE, maxsize)
    shrinking = Racer("asp", method="usc", options=_BY_CORES, role="from below", warm_up=_WARM_UP)
    stratified = shrinking._replace(method="usc, stratified", options=_BY_STRATIFIED_CORES, warm_up=_STRATIFIED_WARM_UP)
    plain = shrinking._replace(method="usc, plain", options=_BY_PLAIN_CORES)
    return [
        shrinking._replace(objective_sizes=short),
        stratified._replace(objective_sizes=short, lag=_LAG),
        plain._replace(objective_sizes=long),
        shrinking._replace(objective_sizes=long, lag=_LAG),
    ]
