"""`pysolve bench`: time encodings and engines on many instances."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import closing

from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_input, add_json, add_search, add_svg
from pysolve.cli.pictures import refuse_overwriting, save_picture
from pysolve.cli.progress import ProgressLine
from pysolve.cli.running import batch_for, read_jobs, say, say_warnings_at_once
from pysolve.cli.values import Once
from pysolve.engines import ENGINES
from pysolve.errors import InputError, printable
from pysolve.events import Remark
from pysolve.inputs.encodings import encoding_files, with_encodings_read
from pysolve.measuring.runs import SECONDS, Run, RunKey, contradictions
from pysolve.operations.batch import Batch
from pysolve.operations.measure import BenchRequest, Schedule
from pysolve.output import records
from pysolve.output.benchmarks import bench_svg, bench_text, contradiction_lines
from pysolve.solving.query import Query


def _add_options(parser: ArgumentParser) -> None:
    choices = ("auto", *ENGINES)
    words = f"any of {', '.join(choices)}; give it again for more"
    parser.add_argument("--engine", metavar="NAME", dest="engines", choices=choices, action="append", help=words)
    parser.add_argument("--csv", metavar="FILE", action=Once, help="add each run to this file, and skip those in it")
    add_search(parser)
    add_json(parser)
    add_svg(parser)
    add_input(parser, several_encodings=True)
    parser.set_defaults(time_limit=SECONDS)
    parser.set_defaults(jobs=1)  # Runs side by side would slow each other.


def _run(options: Options) -> int:
    if options.svg:
        refuse_overwriting(options.svg)
    if options.svg and options.csv and os.path.realpath(options.svg) == os.path.realpath(options.csv):
        raise InputError("--svg and --csv name the same file", options.csv)
    encodings = encoding_files(options.encodings)
    query = Query(modulus=options.modulus, sat_solver=options.sat_solver, relax=options.relax)
    with batch_for(options) as batch:
        jobs, note = read_jobs(options, with_encodings_read(options.settings(), encodings), batch, encodings)
        say("note", note)
        runs = _runs(BenchRequest(jobs, encodings, options.engines or ["auto"], query, options.csv or None), batch)
    _report(options, runs)
    if contradictions(runs):
        return 1
    return 2 if any(each.status == "error" for each in runs) else 0


BENCH = Command("FILE... [--encoding FILE]... [--engine NAME]... [options]", _add_options, _run)


def _runs(request: BenchRequest, batch: Batch) -> list[Run]:
    """Run the benchmark, with progress on standard error, and return its runs in order."""
    keys: list[RunKey] = []
    done: dict[RunKey, Run] = {}
    say_warnings_at_once()
    with closing(ProgressLine()) as progress:
        for update in request.updates(batch, lambda: progress.show(len(done), len(keys))):
            if isinstance(update, Schedule):
                keys.extend(update.keys)
                done.update(update.resumed)
            elif isinstance(update, Remark):
                say("warning" if update.warning else "note", update.text)
            else:
                done[update.key] = update
                if update.status == "error":
                    progress.clear()
                    print(f"pysolve: {printable(update.reason)}", file=sys.stderr)
    return [done[key] for key in keys]


def _report(options: Options, runs: Sequence[Run]) -> None:
    if options.json:
        print("\n".join(records.dumps(records.of_run(each)) for each in runs))
    if options.json or options.quiet:
        sys.stderr.writelines(f"pysolve: {line}\n" for line in contradiction_lines(runs))
    else:
        print(bench_text(runs, options.time_limit))
    if options.svg:
        save_picture(options.svg, bench_svg(runs, options.time_limit))
