"""The answers for the view Play."""

from collections.abc import Iterator

from pysolve.drawing import svg_of
from pysolve.inputs.jobs import Job
from pysolve.inputs.solutions import GivenSolutions
from pysolve.instance import Instance
from pysolve.operations.play import MovesRequest
from pysolve.operations.reason import CheckRequest, HintRequest
from pysolve.output.hints import of_hint
from pysolve.output.reasons import optimality
from pysolve.output.records import Record
from pysolve.reasoning.hint import Hint
from pysolve.runtime.limits import Limits
from pysolve.web.answers.records import of_account, of_places
from pysolve.web.fields import Fields


def moves(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """List the open moves by their places, with the bare board."""
    for found in MovesRequest().run(job, limits):
        yield {
            "kind": "moves",
            "places": of_places(found.places),
            "givens": found.givens,
            "words": {str(move): words for move, words in found.words.items()},
            "svg": job.load().svg(),
        }


def position(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Draw the moves so far, and then say if they solve the board."""
    instance, given = job.load(), GivenSolutions(fields.strings("moves"))
    atoms = frozenset(move.atom for move in given.moves_for("")[0] if move.holds)
    yield {"kind": "picture", "svg": svg_of(instance.program, instance.title, [atoms])}
    for verdict in CheckRequest(GivenSolutions.of(atoms)).run(job, limits):
        if verdict.valid and not verdict.cost:
            yield {"kind": "verdict", "is_solved": True, "words": "Solved."}
        elif verdict.valid and verdict.optimum:
            words = f"{'Solved.' if verdict.optimal else 'This keeps the rules.'} {optimality(verdict)}"
            yield {"kind": "verdict", "is_solved": verdict.optimal, "words": words}


def hint(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Give the next step or the first wrong move, in three stages: a nudge, its reasons, and its chain."""
    for found in HintRequest(GivenSolutions(fields.strings("moves")), unfold=True).run(job, limits):
        if isinstance(found, Hint):
            yield {"kind": "hint", **_stages(job.load(), found)}


def _stages(instance: Instance, found: Hint) -> Record:
    mistake = found.mistake._replace(chain=()) if found.mistake else None
    steps = tuple(step._replace(chain=()) for step in found.steps)
    without_chain = of_hint(instance, found._replace(mistake=mistake, steps=steps))
    first_reason = found.reasons[0].text if found.reasons else None
    return {
        "is_solvable": found.solvable,
        "move": found.step,
        "mistake": mistake.move if mistake else None,
        "nudge": {"words": first_reason, "cells": sorted(without_chain.marks())},
        "step": of_account(without_chain),
        "chain": of_account(found.account) if found.chain else None,
    }
