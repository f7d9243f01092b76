"""The records that several views share."""

from collections.abc import Iterator, Mapping, Sequence

from pysolve.debugging.explain import Explanation
from pysolve.drawing.places import Place
from pysolve.inputs.jobs import Job
from pysolve.operations.debug import ExplainRequest
from pysolve.output.records import Record
from pysolve.reasoning.account import Account
from pysolve.runtime.limits import Limits


def of_account(account: Account | None) -> Record:
    """Make the record of a headline, its reasons and the picture in which they are marked."""
    assert account
    return {"headline": account.headline, "details": account.details(), "svg": account.svg()}


def of_places(places: Mapping[Place, Sequence[str]]) -> list[Record]:
    """Make a record for each place, with the atoms that lie there."""
    return [{"kind": place.kind, "at": place.at, "atoms": atoms} for place, atoms in places.items()]


def explanations(job: Job, limits: Limits) -> Iterator[Record]:
    """Yield ever smaller explanations of why there is no solution, with the lines that take part."""
    for found in ExplainRequest().run(job, limits):
        if isinstance(found, Explanation):
            lines = [{"file": group.file, "line": group.line} for group in found.groups]
            yield {"kind": "explanation", "lines": lines, **of_account(found.account)}
