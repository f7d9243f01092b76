"""Check a solution, give a hint, or grade a board."""

from collections.abc import Iterator
from typing import NamedTuple

from pysolve.errors import InputError
from pysolve.events import Remark
from pysolve.inputs.jobs import Job
from pysolve.inputs.solutions import GivenSolutions
from pysolve.operations.running import doubts
from pysolve.output import hints, reasons
from pysolve.output.results import costs_text
from pysolve.reasoning.check import Verdict, validity
from pysolve.reasoning.grade import Grade, grade
from pysolve.reasoning.hint import Hint, hint
from pysolve.runtime.limits import Limits
from pysolve.solving.run import optimum_of


class CheckRequest(NamedTuple):
    """Asks whether some atoms are a solution or, if `partial`, part of one."""

    given: GivenSolutions
    partial: bool = False
    wants_optimum: bool = True
    costs: bool = False

    def run(self, job: Job, limits: Limits) -> Iterator[Verdict]:
        """Check the solutions in turn, and yield the verdict on the first that fails. If none does, on the last.

        Under an objective a second verdict follows with the optimum, which can take far longer.
        """
        if self.costs and self.partial:
            raise InputError("part of a solution has no cost, so --costs does not go with --partial")
        instance = job.load()
        solutions = self.given.with_grid_as_atoms(instance.program).moves_for(job.name)
        for number, moves in enumerate(solutions, 1):
            verdict = validity(instance, moves, partial=self.partial, costs=self.costs and number == len(solutions))
            account = reasons.of_verdict(instance, verdict, moves, number, len(solutions), partial=self.partial)
            if not verdict.valid:
                break
        if verdict.breakdown:
            account = account._replace(after=costs_text(verdict.breakdown))
        yield verdict.with_account(account)
        if verdict.cost and self.wants_optimum:
            verdict = verdict._replace(optimum=optimum_of(instance, verdict.cost, limits.memory) or ())
            yield verdict.with_account(account._replace(after=f"{account.after}\n{reasons.optimality(verdict)}"))


class HintRequest(NamedTuple):
    """Asks for the next step after some moves or, on a `walk`, for every step up to the solution."""

    moves: GivenSolutions = GivenSolutions()
    walk: bool = False
    unfold: bool = False

    def run(self, job: Job, limits: Limits) -> Iterator[Hint | Remark]:
        """Yield the hint."""
        instance = job.load()
        moves = self.moves.with_grid_as_atoms(instance.program).moves_for(job.name)[0]
        found = hint(instance, moves, walk=self.walk, unfold=self.unfold)
        yield found.with_account((hints.of_walk if self.walk else hints.of_hint)(instance, found))
        yield from doubts(instance, found.solvable)


class GradeRequest(NamedTuple):
    """Asks how hard a board is for a person."""

    def run(self, job: Job, limits: Limits) -> Iterator[Grade | Remark]:
        """Yield the grade."""
        instance = job.load()
        found = grade(instance)
        yield found
        yield from doubts(instance, found.solvable)
