"""Explain why an instance has no solution."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from pysolve.debugging.clash import MANY, Clash, Core
from pysolve.debugging.groups import Background, Group, Instances, constraint_groups
from pysolve.debugging.source import SourceIndex
from pysolve.instance import Instance
from pysolve.reasoning.account import Accounted
from pysolve.reasoning.reasons import Reason
from pysolve.syntax.atoms import split

_INTERVAL = 0.5
"""The least seconds between two explanations that are not the last."""


class _ExplanationFields(NamedTuple):
    solvable: bool
    reasons: tuple[Reason, ...]
    """The rule instances that clash. Empty if there is a solution, or none even with every switch off."""
    groups: tuple[Group, ...] = ()
    """The same by source rule, and then the facts and the definitions that they rest on."""
    minimal: bool = True
    """Whether it is proved that the instances can hold together once any one is dropped."""
    impossible: str | None = None
    """An atom that the only instance demands, and that no rule can derive."""
    is_slow: bool = False
    """Whether this is a first explanation, and a smaller one may take a while."""


class Explanation(_ExplanationFields, Accounted):
    """Rule instances that cannot hold together."""


def explanations(instance: Instance, *, always_minimal: bool) -> Iterator[Explanation]:
    """Yield ever smaller explanations, so that a limit leaves the latest."""
    source = None if instance.program.ground else SourceIndex(instance)
    clash = Clash(instance.program, source.may_contradict() if source else ())
    background = Background(source) if source else None
    cores = clash.shrinking(always_minimal=always_minimal)
    latest = next(cores, None)
    if latest is None:
        yield Explanation(True, ())
        return
    yield explanation_of(clash, latest, None)._replace(is_slow=bool(clash.wasted) or len(latest.instances) > MANY)
    told = time.monotonic()
    for latest in cores:
        if not latest.is_minimal and time.monotonic() > told + _INTERVAL:
            yield explanation_of(clash, latest, background)
            told = time.monotonic()
    yield explanation_of(clash, latest, background)


def explanation_of(clash: Clash, core: Core, background: Background | None) -> Explanation:
    """Group a core by source rule. With a `background`, add the facts and definitions that the core rests on."""
    instances: Instances = {}
    for number, *values in (split(each)[1] for each in core.instances):
        instances.setdefault(clash.constraints[int(number)], []).append(tuple(values))
    groups = (*constraint_groups(instances), *(background.groups(instances) if background else ()))
    impossible = background.impossible(instances) if background and len(core.instances) == 1 else None
    return Explanation(False, clash.reasons(core), groups, core.is_minimal, impossible)
