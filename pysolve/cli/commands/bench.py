"""`pysolve bench`."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial

from pysolve.cli.jobs import Job, jobs_for_encodings
from pysolve.cli.options import Options, add_input, add_json, add_search, add_svg
from pysolve.cli.pictures import refuse_overwriting, save_picture
from pysolve.cli.progress import Progress
from pysolve.cli.values import Once
from pysolve.engines import ENGINES
from pysolve.errors import InputError, printable
from pysolve.inputs.encodings import encoding_files, settings_for
from pysolve.inputs.settings import Settings
from pysolve.measuring.csv_file import RunsCsv
from pysolve.measuring.runs import SECONDS, Run, RunKey, contradictions, failed, measured
from pysolve.output import records
from pysolve.output.benchmarks import bench_svg, bench_text, contradiction_lines
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Ended
from pysolve.solving.query import Query, validate

USAGE = "FILE... [--encoding FILE]... [--engine NAME]... [options]"


def add_options(parser: ArgumentParser) -> None:
    choices = ("auto", *ENGINES)
    words = f"any of {', '.join(choices)}; give it again for more"
    parser.add_argument("--engine", metavar="NAME", dest="engines", choices=choices, action="append", help=words)
    parser.add_argument("--csv", metavar="FILE", action=Once, help="add each run to this file, and skip those in it")
    add_search(parser)
    add_json(parser)
    add_svg(parser)
    add_input(parser, several_encodings=True)
    parser.set_defaults(jobs=1)  # Runs side by side would slow each other.


def run(options: Options) -> int:
    options.time_limit = options.time_limit or SECONDS
    validate(_query(options))
    if options.svg:
        refuse_overwriting(options.svg)
    if options.svg and options.csv and os.path.realpath(options.svg) == os.path.realpath(options.csv):
        raise InputError("--svg and --csv name the same file", options.csv)
    jobs = _jobs(options)
    ledger = RunsCsv(options.csv) if options.csv else None
    done = _resumed(ledger, jobs, options) if ledger else {}
    with closing(Progress()) as progress:
        waiting = [job for job in jobs if _key(job) not in done]
        for finished in _runs(options, waiting, lambda: progress.show(len(done), len(jobs))):
            done[finished.key] = finished
            if ledger:
                ledger.add(finished)
            if finished.status == "error":
                progress.clear()
                print(f"pysolve: {printable(finished.reason)}", file=sys.stderr)
    runs = [done[_key(job)] for job in jobs]
    _report(options, runs)
    if contradictions(runs):
        return 1
    return 2 if any(each.status == "error" for each in runs) else 0


def _resumed(ledger: RunsCsv, jobs: Sequence[Job], options: Options) -> dict[RunKey, Run]:
    done = {key: run for key in map(_key, jobs) if (run := ledger.kept(key, options.limits))}
    if done:
        note = f"{len(done)} of {len(jobs)} runs are in {options.csv} already, with the files and options of that time"
        print(f"pysolve: note: {printable(note)}", file=sys.stderr)
    paths = [path for job in jobs if _key(job) in done for path in (*(file.path for file in job.files), _key(job)[1])]
    for path in ledger.changed_since([*paths, *options.rules] if done else []):
        warning = f"{path} is newer than {options.csv}; delete its rows there to have them run again"
        print(f"pysolve: warning: {printable(warning)}", file=sys.stderr)
    return done


def _jobs(options: Options) -> list[Job]:
    """Instance by instance, so that a drift in the machine's speed meets all encodings and engines."""
    encodings = encoding_files(options.encodings)
    with Pool(options.jobs, options.limits) as pool:
        instances = jobs_for_encodings(options, encodings, pool)
    jobs = (
        job._replace(settings=_with(encoding, job.settings), engine=engine)
        for job in instances
        for encoding in encodings or [""]
        for engine in options.engines or ["auto"]
    )
    return list({_key(job): job for job in jobs}.values())


def _with(encoding: str, settings: Settings) -> Settings:
    try:
        return settings_for(encoding, settings) if encoding else settings
    except InputError:  # Its runs will report that, and cost only their own rows.
        return settings._replace(encoding=encoding)


def _key(job: Job) -> RunKey:
    return job.name, job.settings.encoding or "", job.engine


def _query(options: Options) -> Query:
    return Query(
        modulus=options.modulus, sat_solver=options.sat_solver, relax=options.relax, memory_limit=options.memory_limit
    )


def _work(options: Options, job: Job) -> Iterator[Run]:
    yield measured(_key(job), job.load, _query(options), options.limits)


def _runs(options: Options, jobs: Sequence[Job], tick: Callable[[], None]) -> Iterator[Run]:
    with Pool(options.jobs, Limits()) as pool:  # Each run has the limits to itself.
        if options.cluster:
            from pysolve.cli.cluster import on_cluster

            messages = on_cluster(options, jobs, _work, Limits(), tick)
        else:
            messages = pool.run((partial(_work, options, job) for job in jobs), tick)
        with closing(messages):
            for number, message in messages:
                if isinstance(message, Run):
                    yield message
                elif isinstance(message, Ended) and message.error:
                    yield failed(_key(jobs[number]), message.error)


def _report(options: Options, runs: Sequence[Run]) -> None:
    if options.json:
        print("\n".join(records.dumps(records.of_run(each)) for each in runs))
    if options.json or options.quiet:
        sys.stderr.writelines(f"pysolve: {line}\n" for line in contradiction_lines(runs))
    else:
        print(bench_text(runs, options.time_limit))
    if options.svg:
        save_picture(options.svg, bench_svg(runs, options.time_limit))
