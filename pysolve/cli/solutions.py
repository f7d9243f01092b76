"""The reports of `solve`, `count` and `sample`: in our words or JSON, or in clingo's JSON."""

from typing import Any

from pysolve.cli.clingo_habits import clingo_format
from pysolve.cli.options import Options
from pysolve.cli.rendering import Done, Listed, Picture, View, text_maker
from pysolve.cli.report import Report
from pysolve.errors import InputError
from pysolve.events import Found
from pysolve.operations.solve import NO_BREAKDOWN, SolveRequest
from pysolve.output import records, results
from pysolve.output.words import solution_heading
from pysolve.result import Progress, Result, Tally, is_unique
from pysolve.solving.query import asked_for, listing_limit
from pysolve.syntax.atoms import Atoms
from pysolve.syntax.values import as_solution

_LAST = (1,)
"""The start of `--quiet=N` that prints only the last solution."""


def solving_view(options: Options) -> View:
    """Say what the worker is to print, and what it is to send."""
    level = options.quiet_levels[:1]
    wants_atoms = bool(options.outf or options.csv or level == _LAST)
    return options.view._replace(table=options.table, wants_atoms=wants_atoms, lists=not (wants_atoms or any(level)))


class SolveReport(Report):
    """The report of a search, in words or in our JSON."""

    def __init__(self, request: SolveRequest, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.request = request
        self._kept: list[Atoms] = []

    def take(self, message: Any) -> None:
        if isinstance(message, Listed):
            self._take_many(message)
            return
        super().take(message)
        if isinstance(message, Found) and (self.options.csv or self.options.quiet_levels[:1] == _LAST):
            if not self.options.csv:
                self._kept.clear()
            self._kept.append(message.solution)
        if isinstance(message, Found) and self.options.json:
            self.row.add(self.heading(), message.solution)
        elif isinstance(message, Progress) and self.options.progress:
            self.say(f"{self.job.name}: " * self.in_batch + results.progress_line(message))

    def _take_many(self, solutions: list[Atoms]) -> None:
        assert self.tally is not None
        view = solving_view(self.options)
        if view.json or view.wants_atoms:
            for solution in solutions:
                self.take(Found(solution))
            return
        if view.prints_each:
            numbered = enumerate(map(text_maker(self.tally.instance, view), solutions), self.tally.found + 1)
            self.write("\n".join([f"{solution_heading(number, None)}\n{text}\n" for number, text in numbered]))
        self.tally.found += len(solutions)

    def finish(self, limit: str | None) -> Done:
        if self.tally is None:
            return super().finish(limit)
        options, found = self.options, self.tally.found
        result = self.request.result(self.tally)
        if limit and (options.svg or self.request.query.kind != "count"):  # It may have come while drawing.
            result = result._replace(status="limit")
        if NO_BREAKDOWN in result.warnings:
            self.say(f"note: {NO_BREAKDOWN}")
        limit = limit if result.status == "limit" else None
        instance = result.instance
        # An edited encoding loses its checks unasked. Where an option or a rule causes that, --quiet may pass over it.
        if instance.set_aside and (instance.reference or not options.quiet):
            self.say(f"note: {instance.set_aside}")
        done = self._outcome_of(result, found)
        if options.json:
            for best in self.tally.unlisted():
                self.row.add(self.heading(), best.solution)
            self.finish_row(records.of_result(result, self.request.query, unique=options.unique, stats=options.stats))
        elif options.quiet:
            for line in self._marginals(result):
                self.write(line)
            self.write(done.outcome if options.unique else results.brief(result, self.request.query))
            self.err("".join(f"{line}\n" for line in result.stats if options.stats))
        else:
            stats = [f"  {line}" for line in result.stats if options.stats]
            listed = [self._listed(result, at, each) for at, each in enumerate(self._left(self.tally), found + 1)]
            costs = [f"{results.costs_text(result.breakdown)}\n"] if result.breakdown else []
            tables = [f"{table}\n" for table in self._marginals(result)]
            self.write("\n".join([*listed, *costs, *tables, self._closing(result, limit, found), *stats]))
        if limit and options.svg:  # The worker has been ended, so this one picture is drawn outside the limits.
            self.picture = Picture(result.svg())
        return self._save_table(self.tally) or done if options.csv else done

    def _left(self, tally: Tally) -> list[Found]:
        """List the solutions that are yet to be printed."""
        level = self.options.quiet_levels[:1]
        if self.options.csv or level > _LAST:
            return []
        left = [*map(Found, self._kept), *tally.unlisted()]
        return left[-1:] if level == _LAST else left

    def _save_table(self, tally: Tally) -> Done | None:
        """Write the `--csv` file. Returns the outcome if that fails."""
        from pysolve.output.saving import save
        from pysolve.output.tables import Table

        solutions = [*self._kept, *(each.solution for each in tally.unlisted())]
        if not solutions:
            self.say(f"note: there is no solution to write, so {self.options.csv} is left as it is")
            return None
        is_numbered = listing_limit(tally.instance, self.request.query) != 1 and not self.request.query.consequences
        text = Table(tally.instance.program, self.options.table).csv(solutions, is_numbered=is_numbered)
        try:
            save(self.options.csv, text.encode("utf-8" if text.isascii() else "utf-8-sig"))  # The mark is for Excel.
        except InputError as error:
            self.say(str(error))
            return Done("error", 2)
        return None

    def _outcome_of(self, result: Result, found: int) -> Done:
        if result.status == "limit":
            return Done("limit", 3)
        if not self.options.unique:
            return Done(result.status)
        if is_unique(result):
            return Done("unique")
        return Done("not unique" if found else "unsatisfiable", 1)

    def _marginals(self, result: Result) -> list[str]:
        return [results.marginals_text(result.weighed)] if result.weighed and result.weighed.marginals else []

    def _listed(self, result: Result, number: int, found: Found) -> str:
        text = text_maker(result.instance, solving_view(self.options))(found.solution)
        return f"{text}\n" if found.cost is None else f"{solution_heading(number, found.cost)}\n{text}\n"

    def _closing(self, result: Result, limit: str | None, found: int) -> str:
        if limit:
            return results.closing_line(results.stopped(result, limit, found), result)
        if self.options.unique and found:
            return results.uniqueness(result)
        return results.closing_line(results.verdict(result, self.request.query, found), result)


class ClingoJsonReport(SolveReport):
    """The report for `--outf=2`. Its exit codes stay ours."""

    prints_documents = True

    def __init__(self, *arguments: Any) -> None:
        from pysolve.output.clingo import ClingoOutput

        super().__init__(*arguments)
        options = self.options
        format = clingo_format(options.outf, (2,) if options.quiet else options.quiet_levels, options.verbosity)
        self._output = ClingoOutput(format, [file.path for file in self.job.files], self.out)

    def take(self, message: Any) -> None:
        super().take(message)
        if isinstance(message, Found) and self.tally:
            self._output.model(_with_values(message.solution, self.tally), message.cost or self.tally.optimum or ())

    def finish(self, limit: str | None) -> Done:
        from pysolve.output.clingo import Ending

        if self.tally is None:
            self._output.end(Ending(False, "TIME LIMIT"))
            return Done("limit", 3)
        result = self.request.result(self.tally)
        for best in self.tally.unlisted():
            self._output.model(_with_values(best.solution, self.tally), best.cost or result.cost)
        if result.status == "limit":
            self._output.end(Ending(False, "TIME LIMIT" if limit == "time limit" else "INTERRUPTED"))
            return Done("limit", 3)
        is_count = asked_for(result.instance, self.request.query) == "count" and result.answer is not None
        is_exhausted = result.complete or is_count or result.status != "solved"
        self._output.end(Ending(is_exhausted, None, result.answer if is_count else None, result.cost))
        return Done(result.status)


def _with_values(solution: Atoms, tally: Tally) -> Atoms:
    """Add a theory's values as the atoms that its own program puts into clingo's JSON."""
    name = "dl" if tally.instance.program.system == "clingo-dl" else "__csp"
    return solution | {f"{name}({variable},{value})" for variable, value in as_solution(solution).values.items()}
