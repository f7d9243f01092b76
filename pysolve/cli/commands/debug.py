"""`pysolve explain`, `why` and `lint`. Each prints the latest of its findings, at the end or at a limit."""

from argparse import ArgumentParser
from typing import Any

from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_input, add_json, add_solution, add_svg
from pysolve.cli.rendering import Done, Picture
from pysolve.cli.report import Report
from pysolve.cli.running import run_batch
from pysolve.cli.values import Once
from pysolve.debugging.explain import Explanation
from pysolve.debugging.lint import Findings
from pysolve.debugging.why import Why, atom_named
from pysolve.errors import InputError, printable
from pysolve.inputs.solutions import GivenSolutions
from pysolve.operations.debug import ExplainRequest, LintRequest, WhyRequest
from pysolve.output import records
from pysolve.syntax.text import read_text


def _add_explain_options(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="list every instance, fact and definition")
    parser.add_argument("--minimal", action="store_true", help="make even a large set minimal, however long it takes")
    add_json(parser)
    add_svg(parser)
    add_input(parser)


def _add_why_options(parser: ArgumentParser) -> None:
    parser.add_argument("--atom", metavar="ATOM", action=Once, help="any ground atom, shown or not")
    add_solution(parser)
    parser.add_argument("--all", action="store_true", help="do not cut the tree at 30 nodes")
    add_json(parser)
    add_input(parser)


def _add_lint_options(parser: ArgumentParser) -> None:
    add_json(parser)
    add_input(parser)


def _explain(options: Options) -> int:
    return run_batch(options, ExplainRequest(options.minimal, options.all), None, _ExplainReport)


def _why(options: Options) -> int:
    if options.atom is None:
        raise InputError("why needs --atom ATOM")
    given = (
        GivenSolutions(read_text(options.solution, may_be_empty=True), options.solution) if options.solution else None
    )
    request = WhyRequest(atom_named(options.atom), given, options.all or options.json, options.ascii)
    return run_batch(options, request, None, _WhyReport)


def _lint(options: Options) -> int:
    options.needs_instance = False
    return run_batch(options, LintRequest(), None, _LintReport)


EXPLAIN = Command("FILE... [options]", _add_explain_options, _explain)
WHY = Command("FILE... --atom ATOM [options]", _add_why_options, _why)
LINT = Command("FILE... [options]", _add_lint_options, _lint)


class _LatestReport(Report):
    """Keeps the latest finding, and prints it when the work ends."""

    latest: Any = None
    unfinished = ""
    """What a limit leaves undone."""

    def take(self, message: Any) -> None:
        if isinstance(message, Explanation | Why | Findings):
            self.latest = message
        else:
            super().take(message)

    def finish(self, limit: str | None) -> Done:
        if self.latest is None:
            return super().finish(limit)
        done = self.outcome()
        if self.options.json:
            self.finish_row(self.record() | ({"status": "limit"} if limit else {}))
        elif self.options.quiet:
            self.write(done.outcome)
        else:
            self.write(self.text() + (f"\nStopped at the {limit}: {self.unfinished}." if limit else ""))
        return Done("limit", 3) if limit else done

    def outcome(self) -> Done:
        raise NotImplementedError

    def record(self) -> records.Record:
        raise NotImplementedError

    def text(self) -> str:
        return str(self.latest.account.text(ascii=self.options.ascii, colour=self.options.colour))


class _ExplainReport(_LatestReport):
    unfinished = "this is the smallest set so far"

    def take(self, message: Any) -> None:
        if isinstance(message, Explanation) and message.is_slow and not (self.options.json or self.options.quiet):
            self.write("No solution. Looking for the reason.\n")
        super().take(message)

    def finish(self, limit: str | None) -> Done:
        if self.latest and self.options.svg:
            self.picture = Picture(self.latest.account.svg())
        if self.latest and not (self.latest.minimal or limit or self.options.quiet):
            self.say("note: so large a set is slow to shrink further; --minimal goes on")
        return super().finish(limit)

    def outcome(self) -> Done:
        return Done("solvable" if self.latest.solvable else "unsatisfiable")

    def record(self) -> records.Record:
        return records.of_explanation(self.latest)


class _WhyReport(_LatestReport):
    unfinished = "the constraints behind it are not known yet"

    def outcome(self) -> Done:
        return Done(self.latest.holds)

    def record(self) -> records.Record:
        return records.of_why(self.latest)


class _LintReport(_LatestReport):
    unfinished = "dead rules and merged tuples were not looked for"

    def outcome(self) -> Done:
        return Done("findings", 1) if self.latest else Done("clean")

    def record(self) -> records.Record:
        return records.of_findings(self.latest)

    def text(self) -> str:
        return "\n".join(printable(str(each)) for each in self.latest) or "No findings."
