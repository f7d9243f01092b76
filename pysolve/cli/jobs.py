"""From the FILE arguments to the instances to work on."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pysolve.cli.options import Options
from pysolve.errors import InputError, LimitReached
from pysolve.inputs.detection import MARK
from pysolve.inputs.files import File
from pysolve.inputs.resolve import resolve
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Ended
from pysolve.syntax.text import read_text

_NO_INSTANCES = (".md", ".svg", ".png", ".py", ".json", ".jsonl")


class Job(NamedTuple):
    """One instance to work on."""

    name: str
    files: tuple[File, ...]
    settings: Settings
    instance: Instance | None = None
    """Set for a worker on another machine, which cannot read the files."""
    engine: str = "auto"
    """For `bench`, which gives each engine a job of its own."""

    def load(self) -> Instance:
        return self.instance or resolve(self.files, self.settings)


def loaded(job: Job) -> Iterator[Instance]:
    """Only the instance, as a task."""
    yield job.load()


def jobs_of(options: Options, pool: Pool) -> tuple[list[Job], str | None]:
    """The jobs in order, and a note on how several files were read."""
    _check_arguments(options)
    settings = options.settings
    files = [file for argument in options.files for file in _files(argument, options.files)]
    if options.together:
        return [Job(files[0].path, tuple(files), settings)], None
    is_one_file, files = len(files) == 1, _with_each_board(files, options, pool)
    if options.each or is_one_file:
        return [Job(file.path, (file,), settings) for file in files], None
    return _grouped(files, options, pool)


def jobs_for_encodings(options: Options, encodings: Sequence[str], pool: Pool) -> list[Job]:
    """As under `--encoding`, whichever of them it is, but with none in the jobs' settings."""
    if "-" in encodings:
        raise InputError("--encoding and --rules take a file, not standard input")
    under_first = Options(**vars(options))
    under_first.encoding = encodings[0] if encodings else None
    jobs, note = jobs_of(under_first, pool)
    if note:
        print(f"pysolve: note: {note}", file=sys.stderr)
    return [job._replace(settings=options.settings) for job in jobs]


def _check_arguments(options: Options) -> None:
    if not options.files:
        raise InputError("no instance given", hint="name a FILE, or - for standard input")
    if "-" in (options.encoding, *options.rules):
        raise InputError("--encoding and --rules take a file, not standard input")
    if [*options.files, options.solution].count("-") > 1:
        raise InputError("standard input can be read only once")


def _files(argument: str, arguments: Sequence[str]) -> list[File]:
    if os.path.isdir(argument):
        named = {os.path.realpath(other) for other in arguments if os.path.isfile(other)}
        paths = [path for path in _below(argument) if os.path.realpath(path) not in named]
        return [File(path, os.path.dirname(path), from_folder=True) for path in paths]
    if argument != "-" and (os.path.isfile(argument) or not os.path.exists(argument)):
        return [File.named(argument)]
    try:  # Standard input or a pipe, which a worker could not read.
        return [File(argument, "", read_text(argument))]
    except InputError as error:
        return [File(argument, "", error)]


def _below(folder: str) -> list[str]:
    """The files in and below a folder, apart from hidden ones, notes, pictures and results."""
    paths = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        wanted = (name for name in names if not name.startswith(".") and not name.lower().endswith(_NO_INSTANCES))
        paths += [os.path.join(parent, name) for name in wanted]
    if not (paths := sorted(filter(os.path.isfile, paths))):
        raise InputError("this folder holds no instance", folder)
    return paths


def _with_each_board(files: list[File], options: Options, pool: Pool) -> list[File]:
    """A file of several boards gives way to those. Files are looked at in workers, where the limits hold."""
    places = [place for place, file in enumerate(files) if _may_hold_several(file)]
    expanded = [[file] for file in files]
    tasks = [partial(_boards, files[place], options.settings) for place in places]
    for number, message in pool.run(tasks, limits=options.limits):
        if not isinstance(message, Ended):
            expanded[places[number]] = message
        elif isinstance(message.error, LimitReached):  # Its run would only meet the same limit again.
            expanded[places[number]] = [files[places[number]]._replace(text=message.error)]
    return [file for boards in expanded for file in boards]


def _may_hold_several(file: File) -> bool:
    if file.text is not None or not file.path.endswith(".lp"):
        return True
    with suppress(OSError, ValueError), open(file.path, "rb") as opened:
        return MARK.encode() in opened.read(len(MARK) + 3)  # Perhaps after a byte order mark.
    return False


def _boards(file: File, settings: Settings) -> Iterator[list[File]]:
    if boards := file.boards(file.read(), settings):
        yield boards


def _grouped(files: list[File], options: Options, pool: Pool) -> tuple[list[Job], str | None]:
    """The files are looked at in workers, where the limits hold."""
    from pysolve.inputs.grouping import describe, group
    from pysolve.inputs.outline import Outline, outlines_of

    settings = options.settings
    outlines = [Outline("unreadable", is_data=True)] * len(files)
    for place, message in pool.run([partial(outlines_of, file, settings) for file in files], limits=options.limits):
        if not isinstance(message, Ended):
            outlines[place] = message
        elif message.error:  # Its run would only meet the same limit again.
            files[place] = files[place]._replace(text=message.error)
    runs = group(outlines)
    jobs = [
        Job(" + ".join(files[place].path for place in run.own), tuple(files[place] for place in run.files), settings)
        for run in runs
    ]
    return jobs, describe(runs, outlines, [file.name for file in files])
