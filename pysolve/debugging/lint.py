"""Look for the usual slips in a program."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pysolve.debugging import ground_slips, text_slips
from pysolve.debugging.assignments import assignments
from pysolve.debugging.source import SourceIndex
from pysolve.debugging.world import TooLarge, World
from pysolve.errors import InputError
from pysolve.events import Noted, Remark
from pysolve.instance import Instance

Kind = Literal["undefined", "constant", "dead", "merged", "assignment", "singleton"]

_MOST_RULES = 100_000
"""A missing constant can make grounding endless, and an assignment can make it vast. Then it stops at so many rules."""


class Finding(NamedTuple):
    """One likely slip."""

    file: str
    line: int
    kind: Kind
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.kind}: {self.message}"


class Findings(tuple[Finding, ...]):
    """Findings, in the order of their lines."""

    is_complete = False


def findings(instance: Instance) -> Iterator[Findings | Remark | Noted]:
    """Yield the findings that need no grounding, and then all the findings."""
    source = SourceIndex(instance)
    inputs = text_slips.missing_inputs(source)
    if inputs:
        yield Noted(f"there is no instance, so {', '.join(sorted(inputs))} count as input, and no rule as dead")
    found = [
        *_as("undefined", text_slips.undefined(source, inputs)),
        *_as("constant", text_slips.constants(source) if not inputs else iter(())),
        *_as("assignment", assignments(source)),
        *_as("singleton", text_slips.singletons(source)),
    ]
    yield Findings(sorted(found))
    if instance.program.incremental_parts is None:
        is_risky = any(each.kind in ("constant", "assignment") for each in found)
        try:
            world = World.of_program(instance.program, _MOST_RULES if is_risky else None, warns=not inputs)
        except TooLarge:
            yield Remark(
                "grounding is too large as it stands, so dead rules and merged tuples are not looked for", True
            )
        else:
            blamed = {(each.file, each.line) for each in found if each.kind == "constant"}
            found += _as("dead", ground_slips.dead_rules(source, world, blamed) if not inputs else iter(()))
            found += _as("merged", ground_slips.merged_tuples(source, world))
    complete = Findings(sorted(set(found)))
    complete.is_complete = True
    yield complete


def _as(kind: Kind, faults: Iterator[InputError]) -> list[Finding]:
    return [
        Finding(each.file or "", each.line or 1, kind, "; ".join(filter(None, [each.message, each.hint])))
        for each in faults
    ]
