"""`pysolve compare`."""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial

from pysolve.cli import clingo_habits
from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job, loaded
from pysolve.cli.marking import run_marking
from pysolve.cli.messages import Done, Json, Text
from pysolve.cli.options import Options, add_input, add_json, add_search
from pysolve.cli.progress import Progress
from pysolve.cli.values import whole_from
from pysolve.comparing.engines import Comparison, compare, pool_for
from pysolve.comparing.random_runs import random_comparisons
from pysolve.errors import InputError
from pysolve.inputs.encodings import encoding_files, map_beside
from pysolve.inputs.writing import write_board
from pysolve.output import records
from pysolve.output.comparisons import comparison_text, random_summary
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import supervised
from pysolve.solving.query import Query

USAGE = "FILE... [--encoding FILE]... [options]"


def add_options(parser: ArgumentParser) -> None:
    words = "draw N small instances from --seed, in place of files"
    parser.add_argument("--random", metavar="N", type=whole_from(1), help=words)
    add_search(parser)
    add_json(parser)
    add_input(parser, several_encodings=True)
    parser.set_defaults(jobs=1)  # The engines of one instance run side by side already.
    clingo_habits.add_clasp_options(parser)


def run(options: Options) -> int:
    if options.random and options.files:
        raise InputError("--random takes the place of files")
    encodings = encoding_files(options.encodings)
    if encodings != options.encodings[:1]:
        return run_marking(options, encodings)
    if encodings:
        options.encoding, options.map = encodings[0], options.map or map_beside(encodings[0])
    if not options.random:
        return run_batch(options, _work, limits=Limits())  # Each engine has the limits to itself.
    seed, options.seed = options.seed or 0, None
    return _run_random(options, seed)


def _query(options: Options) -> Query:
    return Query(
        modulus=options.modulus,
        sat_solver=options.sat_solver,
        relax=options.relax,
        memory_limit=options.memory_limit,
        clasp=clingo_habits.clasp_options(options),
    )


def _work(options: Options, job: Job) -> Iterator[object]:
    (instance,) = supervised(partial(loaded, job), options.limits)
    yield instance
    with pool_for(options.limits) as pool:
        comparison = compare(instance, _query(options), pool)
    if options.json:
        yield Json(records.of_comparison(comparison))
    else:
        yield Text(comparison.outcome if options.quiet else comparison_text(comparison, options.style))
    yield Done(comparison.outcome, _exit_code(comparison))


def _run_random(options: Options, seed: int) -> int:
    progress = Progress()
    seen: list[Comparison] = []
    with pool_for(options.limits) as pool:
        for comparison in random_comparisons(options.random, seed, options.settings, _query(options), pool):
            seen.append(comparison)
            if options.json:
                facts = write_board(comparison.instance, "facts")
                print(records.dumps(records.of_random_comparison(len(seen), comparison, facts)))
            progress.show(len(seen), options.random)
    progress.clear()
    last = seen[-1]
    decisive = last if last.differences else _weakest_evidence(seen)
    if options.quiet and not options.json:
        agreed = sum(each.agree for each in seen)
        is_partial = decisive.outcome == "agree" and agreed < len(seen)
        print(f"agree on {agreed} of {len(seen)} only" if is_partial else decisive.outcome)
    elif not options.json:
        if last.differences:
            print(f"The engines disagree on instance {len(seen)}. Shrunk, it is:\n")
            print(f"{write_board(last.instance, 'facts')}\n{comparison_text(last, options.style)}\n")
        print(random_summary(seen))
    return _exit_code(decisive)


def _weakest_evidence(seen: list[Comparison]) -> Comparison:
    """Agreement on instances without a solution is worth nothing."""
    telling = [each for each in seen if each.agree and any(row.solvable for row in each.rows)]
    return min(telling, key=lambda each: "solutions" in each.compared, default=seen[-1]._replace(agree=False))


def _exit_code(comparison: Comparison) -> int:
    if comparison.differences:
        return 1
    cut_short = any(row.state == "limit" for row in comparison.rows)
    cut_short = cut_short or bool(comparison.equivalence and comparison.equivalence.state == "limit")
    return 3 if cut_short and not comparison.agree else 0
