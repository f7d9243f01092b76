"""`pysolve solve`, the command if none is named, and `pysolve count`."""

from argparse import SUPPRESS, ArgumentParser
from functools import partial
from typing import Any

from pysolve.cli import clingo_habits
from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_input, add_json, add_search, add_svg
from pysolve.cli.rendering import Done, Picture, render_solutions
from pysolve.cli.report import Report
from pysolve.cli.running import run_batch
from pysolve.cli.values import whole_from
from pysolve.engines import ENGINES
from pysolve.errors import InputError
from pysolve.events import Found
from pysolve.operations.solve import SolveRequest
from pysolve.output import records, results
from pysolve.output.words import solution_text
from pysolve.result import Result, is_unique
from pysolve.solving.query import Query


def _add_solve_options(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--models", dest="n", metavar="N", type=whole_from(0), help="list N solutions; 0 for all")
    parser.add_argument("--all", action="store_const", const=0, dest="n", help="list every solution")
    parser.add_argument("--unique", action="store_true", help="exit 1 unless there is exactly one solution")
    parser.add_argument("--text", action="store_true", help="print the ground program, and do not solve it")
    clingo_habits.add_consequences(parser)
    _add_shared_options(parser)


def _add_count_options(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--models", dest="n", type=whole_from(0), help=SUPPRESS)  # clingo's users type a 0.
    parser.set_defaults(unique=False)
    _add_shared_options(parser)


def _add_shared_options(parser: ArgumentParser) -> None:
    choices = ("auto", *ENGINES)
    parser.add_argument("--engine", metavar="NAME", choices=choices, default="auto", help=", ".join(choices))
    add_search(parser)
    clingo_habits.add_modes(parser)
    parser.add_argument("--stats", action="store_true", help="sizes, each bound tried, and what proved the optimum")
    add_json(parser)
    add_svg(parser)
    add_input(parser)
    clingo_habits.add_clasp_options(parser)


def _solve(options: Options) -> int:
    clingo_habits.take_bare_number(options)
    if options.text:
        from pysolve.cli.commands.write import run_export

        if options.json or options.svg or options.unique:
            raise InputError("--text solves nothing, so it does not go with --json, --svg or --unique")
        return run_export(options, "text")
    if options.svg and options.enum_mode != "auto":
        raise InputError(f"the {options.enum_mode} consequences are no solution, so --svg cannot draw them")
    if not options.unique:
        return _run(options, Query("solve", options.n, enum_mode=options.enum_mode))
    if options.n is not None or options.enum_mode != "auto":
        raise InputError("--unique does not go with -n, --all or --enum-mode")
    return _run(options, Query("list", 2))


def _count(options: Options) -> int:
    clingo_habits.take_bare_number(options)
    if options.n:
        raise InputError(f"count counts all solutions, and cannot stop at {options.n}", hint="leave the number out")
    return _run(options, Query("count"))


SOLVE = Command("FILE... [N] [options]", _add_solve_options, _solve)
COUNT = Command("FILE... [options]", _add_count_options, _count)


def _run(options: Options, query: Query) -> int:
    """Run the query, which says what the command asks. The shared options say how."""
    query = query._replace(
        engine=options.engine,
        modulus=options.modulus,
        sat_solver=options.sat_solver,
        relax=options.relax,
        clasp=clingo_habits.clasp_options(options),
        opt_mode=options.opt_mode,
        project=options.project,
        measure=options.stats,
    )
    request = SolveRequest(query)
    return run_batch(options, request, partial(render_solutions, options.view, query), partial(_SolveReport, request))


class _SolveReport(Report):
    def __init__(self, request: SolveRequest, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.request = request

    def take(self, message: Any) -> None:
        super().take(message)
        if isinstance(message, Found) and self.options.json:
            self.row.add(self.heading(), message.solution)

    def finish(self, limit: str | None) -> Done:
        if self.tally is None:
            return super().finish(limit)
        options, found = self.options, self.tally.found
        result = self.request.result(self.tally)
        if limit and (options.svg or self.request.query.kind != "count"):  # It may have come while drawing.
            result = result._replace(status="limit")
        limit = limit if result.status == "limit" else None
        instance = result.instance
        # An edited encoding loses its checks unasked. Where an option or a rule causes that, --quiet may pass over it.
        if instance.set_aside and (instance.reference or not options.quiet):
            self.say(f"note: {instance.set_aside}")
        done = self._outcome_of(result, found)
        if options.json:
            for best in () if found else result.solutions:
                self.row.add(self.heading(), best)
            self.finish_row(records.of_result(result, unique=options.unique, stats=options.stats))
        elif options.quiet:
            self.write(done.outcome if options.unique else results.brief(result, self.request.query))
            self.err("".join(f"{line}\n" for line in result.stats if options.stats))
        else:
            stats = [f"  {line}" for line in result.stats if options.stats]
            self.write("\n".join([self._closing(result, limit, found), *stats]))
        if limit and options.svg:  # The worker has been ended, so this one picture is drawn outside the limits.
            self.picture = Picture(result.svg())
        return done

    def _outcome_of(self, result: Result, found: int) -> Done:
        if result.status == "limit":
            return Done("limit", 3)
        if not self.options.unique:
            return Done(result.status)
        if is_unique(result):
            return Done("unique")
        return Done("not unique" if found else "unsatisfiable", 1)

    def _closing(self, result: Result, limit: str | None, found: int) -> str:
        if limit:
            best = [solution_text(result.instance, each, self.options.style) for each in result.solutions if not found]
            return "\n\n".join([*best, results.closing_line(results.stopped(result, limit, found), result)])
        if self.options.unique and found:
            return results.uniqueness(result)
        return results.closing_line(results.verdict(result, self.request.query, found), result)
