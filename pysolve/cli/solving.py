"""What `solve` and `count` share: their options, their work and their report."""

import time
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from pysolve.cli import clingo_habits
from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job
from pysolve.cli.messages import Done, Picture, Text
from pysolve.cli.options import Options, add_input, add_json, add_search, add_svg
from pysolve.cli.report import Report
from pysolve.engines import ENGINES
from pysolve.events import Finished, Found, Measured, Remark
from pysolve.output import records, results
from pysolve.output.words import atoms_text, solution_text
from pysolve.result import SHEET, Result, Tally
from pysolve.solving.query import Query, listing_limit
from pysolve.solving.run import answer


def add_options(parser: ArgumentParser) -> None:
    choices = ("auto", *ENGINES)
    parser.add_argument("--engine", metavar="NAME", choices=choices, default="auto", help=", ".join(choices))
    add_search(parser)
    clingo_habits.add_modes(parser)
    parser.add_argument("--stats", action="store_true", help="sizes, each bound tried, and what proved the optimum")
    add_json(parser)
    add_svg(parser)
    add_input(parser)
    clingo_habits.add_clasp_options(parser)


def run(options: Options, query: Query) -> int:
    """`query` says what the command asks. The shared options say how."""
    options.query = query._replace(
        engine=options.engine,
        modulus=options.modulus,
        sat_solver=options.sat_solver,
        relax=options.relax,
        memory_limit=options.memory_limit,
        clasp=clingo_habits.clasp_options(options),
        opt_mode=options.opt_mode,
        project=options.project,
        measure=options.stats,
    )
    return run_batch(options, _work, _SolveReport)


def _work(options: Options, job: Job) -> Iterator[object]:
    """Drawing can take long too, so it happens here, where the limits apply."""
    started = time.perf_counter()
    yield (instance := job.load())
    query = options.query
    numbered = listing_limit(instance, query) != 1 and not query.consequences
    tally = Tally(instance, keep=SHEET)
    for event in answer(instance, query):
        tally.add(event)
        yield event
        if isinstance(event, Found) and not (options.json or options.quiet):
            if query.consequences:  # They are no solution, and would make a misleading picture.
                text = atoms_text(event.solution)
            else:
                text = solution_text(instance, event.solution, options.style)
            yield Text(f"Solution {tally.found}\n{text}\n" if numbered else f"{text}\n")
    if options.svg:
        yield Picture(tally.result().svg())
    seconds = time.perf_counter() - started
    yield Remark(f"time: {seconds:.4f} s")
    yield Measured({"seconds": round(seconds, 4)})


class _SolveReport(Report):
    def take(self, message: Any) -> None:
        super().take(message)
        if isinstance(message, Found) and self.options.json:
            self.row.add(self.heading(), message.solution)

    def finish(self, limit: str | None) -> Done:
        if self.tally is None:
            return super().finish(limit)
        options, found = self.options, self.tally.found
        if limit and options.query.kind == "count" and self.tally.result().answer is not None and not options.svg:
            self.tally.add(Finished(complete=False))  # The limit came while the worker was only tidying up.
            limit = None
        result = self.tally.result()._replace(status="limit") if limit else self.tally.result()
        instance = result.instance
        # An edited encoding loses its checks unasked. Where an option or a rule causes that, --quiet may pass over it.
        if instance.set_aside and (instance.reference or not options.quiet):
            self.say(f"note: {instance.set_aside}")
        done = self._outcome_of(result, found)
        if options.json:
            for best in () if found else result.solutions:
                self.row.add(self.heading(), best)
            self.row.finish(self.heading(), records.of_result(result, unique=options.unique, stats=options.stats))
        elif options.quiet:
            self.write(done.outcome if options.unique else results.brief(result, options.query))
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
        if found == 1:
            return Done("unique")
        return Done("not unique" if found else "unsatisfiable", 1)

    def _closing(self, result: Result, limit: str | None, found: int) -> str:
        if limit:
            best = [solution_text(result.instance, each, self.options.style) for each in result.solutions if not found]
            return "\n\n".join([*best, results.closing_line(results.stopped(result, limit, found), result)])
        if self.options.unique and found:
            return results.uniqueness(result)
        return results.closing_line(results.verdict(result, self.options.query, found), result)
