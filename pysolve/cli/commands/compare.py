"""`pysolve compare`: compare the engines, or several encodings, on files or on random instances."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from pysolve.cli import clingo_habits
from pysolve.cli.commands import Command
from pysolve.cli.marks import Feedback, MarksCsv
from pysolve.cli.options import Options, add_input, add_json, add_search, add_svg
from pysolve.cli.pictures import refuse_overwriting, save_picture, save_sheet
from pysolve.cli.progress import ProgressLine
from pysolve.cli.rendering import Done, Json, Picture, View
from pysolve.cli.running import batch_for, read_jobs, run_batch, say
from pysolve.cli.values import Once, whole_from
from pysolve.comparing.engines import Comparison
from pysolve.comparing.marking import Mark, Round
from pysolve.comparing.random_runs import decisive
from pysolve.drawing import svg_of
from pysolve.equivalence.check import Witness
from pysolve.errors import InputError, printable
from pysolve.inputs.encodings import encoding_files, map_beside, with_encodings_read
from pysolve.inputs.jobs import Job
from pysolve.inputs.writing import write_board
from pysolve.instance import Instance
from pysolve.operations.compare import CompareRequest, MarkRequest, RandomCompareRequest
from pysolve.output import records
from pysolve.output.comparisons import comparison_text, marks_text, random_summary, who_disagrees
from pysolve.solving.query import Query


def _add_options(parser: ArgumentParser) -> None:
    words = "draw N small instances from --seed, in place of files"
    parser.add_argument("--random", metavar="N", type=whole_from(1), help=words)
    parser.add_argument("--csv", metavar="FILE", action=Once, help="save a row for each encoding and instance")
    parser.add_argument("--feedback", metavar="DIR", action=Once, help="save a text for the author of each encoding")
    add_search(parser)
    add_json(parser)
    add_svg(parser)
    add_input(parser, several_encodings=True)
    parser.set_defaults(jobs=1)  # The engines of one instance run side by side already.
    clingo_habits.add_clasp_options(parser)


def _run(options: Options) -> int:
    if options.random and options.files:
        raise InputError("--random takes the place of files")
    seed = options.seed or 0
    if options.random:
        options.seed = None  # It is the instances' seed, and not clasp's.
    if options.svg:
        refuse_overwriting(options.svg)
    encodings = encoding_files(options.encodings)
    if (options.csv or options.feedback) and not encodings:
        raise InputError("--csv and --feedback save the marks of encodings", hint="give --encoding")
    if encodings != options.encodings[:1] or options.csv or options.feedback:
        return _mark(options, encodings, seed)
    if encodings:
        options.encoding, options.map = encodings[0], options.map or map_beside(encodings[0])
    clasp = clingo_habits.clasp_options(options)
    query = Query(modulus=options.modulus, sat_solver=options.sat_solver, relax=options.relax, clasp=clasp)
    if options.random:
        return _compare_at_random(options, RandomCompareRequest(options.random, seed, options.settings(), query))
    return run_batch(options, CompareRequest(query), partial(_render, options.view))


COMPARE = Command("FILE... [--encoding FILE]... [options]", _add_options, _run)


def _render(view: View, job: Job, updates: Iterator[Any]) -> Iterator[object]:
    yield next(updates)  # The instance.
    (comparison,) = updates
    if view.json:
        yield Json(records.of_comparison(comparison))
    else:
        yield comparison.outcome if view.quiet else comparison_text(comparison, view.style)
    if view.draws and comparison.witness:
        yield Picture(_drawn(comparison.instance, comparison.witness))
    yield Done(comparison.outcome, _exit_code(comparison))


def _compare_at_random(options: Options, request: RandomCompareRequest) -> int:
    seen: list[Comparison] = []
    with closing(ProgressLine()) as progress:
        for comparison in request.updates(options.limits):
            seen.append(comparison)
            if options.json:
                facts = write_board(comparison.instance, "facts")
                print(records.dumps(records.of_random_comparison(len(seen), comparison, facts)))
            progress.show(len(seen), request.total)
    verdict = decisive(seen)
    if options.quiet and not options.json:
        agreed = sum(each.agree for each in seen)
        is_partial = verdict.outcome == "agree" and agreed < len(seen)
        print(f"agree on {agreed} of {len(seen)} only" if is_partial else verdict.outcome)
    elif not options.json:
        if verdict.differences:
            print(f"{who_disagrees(verdict)} on instance {len(seen)}. Shrunk, it is:\n")
            print(f"{write_board(verdict.instance, 'facts')}\n{comparison_text(verdict, options.style)}\n")
        print(random_summary(seen))
    if options.svg and verdict.witness:
        save_picture(options.svg, _drawn(verdict.instance, verdict.witness), verdict.instance.program)
    return _exit_code(verdict)


def _exit_code(comparison: Comparison) -> int:
    if comparison.differences:
        return 1
    cut_short = any(row.state == "limit" for row in comparison.rows)
    cut_short = cut_short or bool(comparison.equivalence and comparison.equivalence.state == "limit")
    return 3 if cut_short and not comparison.agree else 0


def _mark(options: Options, encodings: Sequence[str], seed: int) -> int:
    _refuse_search_options(options)
    settings = with_encodings_read(options.settings(), encodings)
    with batch_for(options) as batch:
        jobs, note = ([], None) if options.random else read_jobs(options, settings, batch, encodings)
    say("note", note)
    files: list[MarksCsv | Feedback] = [MarksCsv(options.csv)] if options.csv else []
    files += [Feedback(options.feedback, encodings)] if options.feedback else []
    request = MarkRequest(encodings, settings, jobs, options.random or 0, seed, options.jobs)
    rounds: list[Round] = []
    with closing(ProgressLine()) as progress:
        for done in request.updates(options.limits, lambda: progress.show(len(rounds), request.random or len(jobs))):
            rounds.append(done)
            if options.json:
                progress.clear()
                print(records.dumps(_record(done, random=bool(options.random))), flush=True)
    for file in files:
        file.save(rounds)
    marks = rounds[-1].overall
    if options.quiet and not options.json:
        print("\n".join(f"{printable(mark.file)}: {mark.outcome}" for mark in marks))
    elif not options.json:
        print(marks_text(rounds, options.style))
    if options.svg and (shown := [(mark.file, mark.instance, mark.witness) for mark in marks if mark.witness]):
        pictures = [
            (f"{file}: only {its.has} has this", _drawn(case, its)) for file, case, its in shown if case and its
        ]
        if len(pictures) == 1:
            save_picture(options.svg, pictures[0][1])
        else:
            save_sheet(options.svg, pictures)
    return _exit_code_of_marks(marks)


def _drawn(instance: Instance, witness: Witness) -> str | None:
    """Draw a solution that only one side has."""
    return svg_of(instance.program, instance.title, [witness.solution])


def _refuse_search_options(options: Options) -> None:
    given = {
        "--cluster": options.cluster,
        "--modulus": options.modulus,
        "--sat-solver": options.sat_solver,
        "--no-relax": not options.relax,
        "an option of clasp's": clingo_habits.clasp_options(options),
    }
    for option, value in given.items():
        if value:
            raise InputError(f"{option} has no effect when several encodings are compared", hint="leave it out")


def _record(done: Round, *, random: bool) -> records.Record:
    """Make one round's JSON row. Over random instances, it has the verdicts so far, so the last row has them all."""

    def name(instance: Instance) -> str:
        return write_board(instance, "facts") if random else instance.file

    start = records.heading(done.job.name, [file.path for file in done.job.files], done.puzzle)
    return start | records.of_marks(done.overall if random else done.own, done.solvable, name)


def _exit_code_of_marks(marks: Sequence[Mark]) -> int:
    outcomes = {mark.outcome for mark in marks}
    if "differs" in outcomes:
        return 1
    if "error" in outcomes:
        return 2
    return 3 if any(mark.at_limit for mark in marks) else 0
