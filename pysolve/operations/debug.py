"""Explain why there is no solution, say why an atom holds, or look for slips in an encoding."""

from collections.abc import Iterator
from typing import NamedTuple

from pysolve.debugging.explain import Explanation, explanations
from pysolve.debugging.lint import Findings, findings
from pysolve.debugging.why import BRIEF, WHOLE, Why, why
from pysolve.events import Noted, Remark
from pysolve.inputs.jobs import Job
from pysolve.inputs.solutions import GivenSolutions
from pysolve.operations.running import doubts
from pysolve.output.debugging import of_explanation, of_why
from pysolve.runtime.limits import Limits


class ExplainRequest(NamedTuple):
    """Asks why an instance has no solution. With `always_minimal`, even a large and hard core is made minimal."""

    always_minimal: bool = False
    whole: bool = False

    def run(self, job: Job, limits: Limits) -> Iterator[Explanation | Remark]:
        """Yield ever smaller explanations."""
        instance = job.load()
        for number, found in enumerate(explanations(instance, always_minimal=self.always_minimal)):
            if number == 0:
                yield from doubts(instance, found.solvable)
            yield found.with_account(of_explanation(instance, found, whole=self.whole))


class WhyRequest(NamedTuple):
    """Asks why an atom is true or false in a solution. Without a `given` one, a solution is searched for."""

    atom: str
    given: GivenSolutions | None = None
    whole: bool = True
    ascii: bool = False

    def run(self, job: Job, limits: Limits) -> Iterator[Why | Remark]:
        """Yield the answer, and for an atom that always or never holds, again with the constraints that decide it."""
        instance = job.load()
        solutions = self.given.moves_for(job.name) if self.given else []
        if self.given and len(solutions) > 1:
            yield Remark(
                f"{self.given.file} holds {len(solutions)} solutions, and the first is explained", warning=True
            )
        for found in why(instance, self.atom, next(iter(solutions), None), WHOLE if self.whole else BRIEF):
            if isinstance(found, Why):
                found.with_account(of_why(instance, found, whole=self.whole, ascii=self.ascii))
            yield found


class LintRequest(NamedTuple):
    """Asks what in a program is likely to be a slip."""

    def run(self, job: Job, limits: Limits) -> Iterator[Findings | Remark | Noted]:
        """Yield the findings that need no grounding, and then all."""
        return findings(job.load())
