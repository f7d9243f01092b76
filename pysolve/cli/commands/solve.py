"""`pysolve solve`, the command if none is named, `pysolve count` and `pysolve sample`."""

from argparse import SUPPRESS, ArgumentParser
from functools import partial

from pysolve.cli import clingo_habits
from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_costs, add_input, add_json, add_search, add_svg
from pysolve.cli.rendering import render_solutions
from pysolve.cli.running import run_batch
from pysolve.cli.solutions import ClingoJsonReport, SolveReport, solving_view
from pysolve.cli.values import Once, percentage, whole_from
from pysolve.engines import ENGINES
from pysolve.errors import InputError
from pysolve.operations.solve import SolveRequest
from pysolve.solving.query import OPT_MODES, Query, validate
from pysolve.syntax.text import read_text
from pysolve.syntax.values import table_named

_NEED_SOLVING = ("json", "svg", "unique", "start", "costs", "best", "diverse", "within", "table", "outf")


def _add_solve_options(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--models", dest="n", metavar="N", type=whole_from(0), help="list N solutions; 0 for all")
    parser.add_argument("--all", action="store_const", const=0, dest="n", help="list every solution")
    parser.add_argument("--unique", action="store_true", help="exit 1 unless there is exactly one solution")
    parser.add_argument("--text", action="store_true", help="print the ground program, and do not solve it")
    parser.add_argument("--minimize-variable", metavar="NAME", action=Once, help="minimise this variable of clingo-dl")
    _add_table(parser)
    clingo_habits.add_consequences(parser)
    group = parser.add_argument_group("good solutions, proved or not")
    group.add_argument("--start", metavar="FILE", action=Once, help="begin at this solution, or as near as possible")
    add_costs(group)
    group.add_argument("--best", metavar="K", type=whole_from(1), help="list the K cheapest solutions, in order")
    group.add_argument("--diverse", metavar="K", type=whole_from(1), help="list K good solutions that lie far apart")
    group.add_argument("--within", metavar="P", type=percentage, help="those may cost P percent more than the best")
    _add_shared_options(parser)


def _add_count_options(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--models", dest="n", type=whole_from(0), help=SUPPRESS)  # clingo's users type a 0.
    _add_weights(parser)
    parser.add_argument("--marginals", action="store_true", help="the share of the solutions that has each shown atom")
    parser.set_defaults(unique=False, table=None, csv=None)
    _add_shared_options(parser)


def _add_sample_options(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--models", dest="n", metavar="N", type=whole_from(1), help="draw N solutions")
    parser.add_argument("--seed", metavar="S", type=whole_from(0), default=0, help="the same seed gives the same draws")
    _add_weights(parser)
    _add_table(parser)
    _add_engine(parser)
    parser.add_argument("--opt-mode", metavar="MODE", choices=OPT_MODES, default="opt", help="opt or ignore")
    parser.add_argument("--stats", action="store_true", help="sizes, and how the solutions were counted")
    add_json(parser)
    add_svg(parser)
    add_input(parser)
    parser.set_defaults(unique=False, progress=False)


def _add_table(parser: ArgumentParser) -> None:
    parser.add_argument("--table", metavar="NAME", action=Once, help="print this predicate's atoms as a table")
    parser.add_argument("--csv", metavar="FILE", action=Once, help="write that table into this file")


def _add_weights(parser: ArgumentParser) -> None:
    parser.add_argument("--weights", metavar="NAME", action=Once, help='facts NAME(ATOM,"0.9") give probabilities')


def _add_engine(parser: ArgumentParser) -> None:
    choices = ("auto", *ENGINES)
    parser.add_argument("--engine", metavar="NAME", choices=choices, default="auto", help=", ".join(choices))


def _add_shared_options(parser: ArgumentParser) -> None:
    _add_engine(parser)
    add_search(parser)
    clingo_habits.add_modes(parser)
    parser.add_argument(
        "--progress", action="store_true", help="a line on standard error for each better cost or bound"
    )
    parser.add_argument("--stats", action="store_true", help="sizes, each bound tried, and what proved the optimum")
    add_json(parser)
    add_svg(parser)
    add_input(parser)
    clingo_habits.add_clasp_options(parser)


def _solve(options: Options) -> int:
    clingo_habits.take_bare_number(options)
    if options.text:
        from pysolve.cli.commands.write import run_export

        if given := [name for name in _NEED_SOLVING if getattr(options, name)]:
            raise InputError(f"--text solves nothing, so it does not go with --{given[0]}")
        return run_export(options, "text")
    if options.svg and options.enum_mode != "auto":
        raise InputError(f"the {options.enum_mode} consequences are no solution, so --svg cannot draw them")
    query = Query("solve", options.n, enum_mode=options.enum_mode, costs=options.costs)
    if options.start:
        from pysolve.inputs.solutions import GivenSolutions

        query = query._replace(start=GivenSolutions(read_text(options.start, may_be_empty=True), options.start))
    query = query._replace(best=options.best, diverse=options.diverse, within=options.within)
    query = query._replace(minimize_variable=options.minimize_variable)
    if not options.unique:
        return _run(options, query)
    if options.n is not None or query.consequences or query.selects:
        raise InputError("--unique does not go with -n, --all, --enum-mode, --best or --diverse")
    return _run(options, query._replace(kind="list", n=2))


def _count(options: Options) -> int:
    clingo_habits.take_bare_number(options)
    if options.n:
        raise InputError(f"count counts all solutions, and cannot stop at {options.n}", hint="leave the number out")
    return _run(options, Query("count", weights=options.weights, marginals=options.marginals))


def _sample(options: Options) -> int:
    clingo_habits.take_bare_number(options)
    query = Query("sample", 1 if options.n is None else options.n, options.engine, opt_mode=options.opt_mode)
    return _report(options, query._replace(weights=options.weights, seed=options.seed, measure=options.stats))


SOLVE = Command("FILE... [N] [options]", _add_solve_options, _solve)
COUNT = Command("FILE... [options]", _add_count_options, _count)
SAMPLE = Command("FILE... [-n N] [--seed S] [options]", _add_sample_options, _sample)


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
    return _report(options, query)


def _report(options: Options, query: Query) -> int:
    if query.weights is not None:  # Its name goes into the program, as that is read.
        validate(query)
    if options.outf and (options.json or options.table or options.unique or query.weights or query.marginals):
        raise InputError("clingo's JSON has no place for --json, --table, --unique, --weights or --marginals")
    if options.csv and not options.table:
        raise InputError("--csv needs --table NAME, which says what to write")
    if options.csv:
        from pysolve.output.saving import refuse_unfit

        refuse_unfit(options.csv, ".csv", [*options.files, *(table_named(each)[0] for each in options.data)])
    request = SolveRequest(query._replace(streams=True))
    render = partial(render_solutions, solving_view(options), query)
    report = partial(ClingoJsonReport if options.outf else SolveReport, request)
    return run_batch(options, request, render, report, single="--csv" if options.csv else "")
