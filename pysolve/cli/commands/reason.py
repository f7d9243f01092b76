"""`pysolve check`, `hint` and `grade`."""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from typing import Any

from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_costs, add_input, add_json, add_solution, add_svg
from pysolve.cli.rendering import Done, Json, Picture, View
from pysolve.cli.report import Report
from pysolve.cli.running import run_batch
from pysolve.errors import InputError, printable
from pysolve.inputs.jobs import Job
from pysolve.inputs.solutions import GivenSolutions
from pysolve.operations.reason import CheckRequest, GradeRequest, HintRequest
from pysolve.output import hints, reasons, records
from pysolve.output.words import cost_text
from pysolve.reasoning.account import Account
from pysolve.reasoning.check import Verdict
from pysolve.reasoning.hint import Hint
from pysolve.syntax.text import read_text


def _add_options(parser: ArgumentParser) -> None:
    add_json(parser)
    add_svg(parser)
    add_input(parser)


def _add_check_options(parser: ArgumentParser) -> None:
    add_solution(parser)
    parser.add_argument("--partial", action="store_true", help="the atoms need only be part of a solution")
    add_costs(parser)
    _add_options(parser)


def _add_hint_options(parser: ArgumentParser) -> None:
    add_solution(parser)
    parser.add_argument("--walk", action="store_true", help="every step up to the solution")
    parser.add_argument("--unfold", action="store_true", help="give a hard step as its chain of small deductions")
    parser.add_argument("--all", action="store_true", help="also show what holds in every solution")
    _add_options(parser)


def _check(options: Options) -> int:
    if not options.solution:
        raise InputError("check needs --solution FILE")
    request = CheckRequest(_given(options), options.partial, options.json or not options.quiet, options.costs)
    return run_batch(options, request, partial(_render_check, options.view, options.costs), _CheckReport)


def _hint(options: Options) -> int:
    request = HintRequest(_given(options), options.walk, options.unfold)
    return run_batch(options, request, partial(_render_hint, options.view, options.walk, options.all))


def _grade(options: Options) -> int:
    return run_batch(options, GradeRequest(), partial(_render_grade, options.view))


CHECK = Command("FILE... --solution FILE [options]", _add_check_options, _check)
HINT = Command("FILE... [options]", _add_hint_options, _hint)
GRADE = Command("FILE... [options]", _add_options, _grade)


def _given(options: Options) -> GivenSolutions:
    if not options.solution:
        return GivenSolutions()
    return GivenSolutions(read_text(options.solution, may_be_empty=True), options.solution)


def _told(view: View, account: Account | None, record: records.Record, brief: str) -> Iterator[object]:
    """Render a finding in whichever form the options ask for."""
    assert account is not None
    if view.json:
        yield Json(record)
    else:
        yield brief if view.quiet else account.text(ascii=view.style.ascii, colour=view.style.colour)
    if view.draws:
        yield Picture(account.svg())


def _render_check(view: View, costs: bool, job: Job, verdicts: Iterator[Verdict]) -> Iterator[object]:
    """Say at once whether it is a solution. Only JSON waits for the optimum, which can take far longer."""
    verdict = next(verdicts)
    done = Done("valid") if verdict.valid else Done("invalid", 1)
    messages = _told(view, verdict.account, records.of_verdict(verdict, costs=costs), done.outcome)
    if verdict.cost:
        yield verdict
        messages = (message for message in messages if not isinstance(message, Json))
    yield from messages
    for proved in verdicts:
        yield Json(records.of_verdict(proved, costs=costs)) if view.json else reasons.optimality(proved)
    yield done


class _CheckReport(Report):
    valid: Verdict | None = None

    def take(self, message: Any) -> None:
        if isinstance(message, Verdict):
            self.valid = message
        else:
            super().take(message)

    def finish(self, limit: str | None) -> Done:
        if limit is None or self.valid is None:
            return super().finish(limit)
        if self.options.json:
            self.finish_row(records.of_verdict(self.valid, costs=self.options.costs) | {"status": "limit"})
        elif not self.options.quiet:
            self.write(f"Stopped at the {limit}: its cost is {cost_text(self.valid.cost)}, which may not be optimal.")
        return Done("limit", 3)


def _render_hint(view: View, walk: bool, with_certain: bool, job: Job, updates: Iterator[Any]) -> Iterator[object]:
    hint, *remarks = updates
    yield from remarks
    account = hint.account
    if with_certain and hint.solvable and not (view.json or view.quiet):
        certain = hints.certain_text(hint.always, job.load(), view.style)
        account = account._replace(before="\n\n".join(filter(None, [certain, account.before])))
    brief = printable(" ".join(str(step.move) for step in hint.steps) or _outcome_of(hint))
    yield from _told(view, account, records.of_hint(hint, walk=walk), brief)
    yield Done(_outcome_of(hint))


def _outcome_of(hint: Hint) -> str:
    if not hint.solvable:
        return "unsatisfiable"
    if hint.mistake:
        return "mistake"
    if hint.step:
        return "step"
    return "finished" if hint.finished else "no step"


def _render_grade(view: View, job: Job, updates: Iterator[Any]) -> Iterator[object]:
    grade, *remarks = updates
    yield from remarks
    outcome = grade.grade or ("not unique" if grade.solvable else "unsatisfiable")
    if view.json:
        yield Json(records.of_grade(grade))
    else:
        yield outcome if view.quiet else hints.grade_text(grade, job.load())
    if view.draws:
        yield Picture(job.load().svg(), outcome)
    yield Done(outcome)
