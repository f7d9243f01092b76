"""From the FILE arguments to a list of instances."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pysolve.cli.options import Options
from pysolve.errors import InputError
from pysolve.instance import Instance
from pysolve.loading import load, parse
from pysolve.loading.identify import stated_name
from pysolve.program.predicates import defined, mentioned, shown
from pysolve.program.statements import Source, scan
from pysolve.program.text import read_text

_NO_INSTANCES = (".md", ".svg", ".png", ".py", ".json", ".jsonl")
_RULES = re.compile(r":-|\{|#show|#include")


class Job(NamedTuple):
    """One instance to work on."""

    file: str
    content: str | InputError | Instance | None = None
    """Set where a worker could not read the file: standard input, a pipe, or a worker on another machine."""

    def load(self, options: Options) -> Instance:
        if isinstance(self.content, InputError):
            raise self.content
        if isinstance(self.content, Instance):
            return self.content
        if self.content is None:
            return load(self.file, format=options.format, **options.loading)
        name = "<stdin>" if self.file == "-" else self.file
        return parse(self.content, file=name, format=options.format, **options.loading)


def jobs_of(options: Options) -> tuple[list[Job], Options]:
    """The instances in order, and the options with any FILE that is evidently an encoding taken as one."""
    jobs = [_job(path) for argument in options.files for path in _expanded(argument)]
    encodings = _encodings(jobs) if len(jobs) > 1 and not options.encoding else []
    if not 0 < len(encodings) < len(jobs):
        return jobs, options
    first, *more = (job.file for job in encodings)
    if more:
        raise InputError(f"both {first} and {more[0]} are encodings", hint="give one, and add to it with --rules")
    return [job for job in jobs if job not in encodings], options._replace(encoding=first)


def _expanded(argument: str) -> list[str]:
    """A folder stands for the files in and below it, apart from hidden ones, notes, pictures and results."""
    if not os.path.isdir(argument):
        return [argument]
    paths = []
    for folder, below, names in os.walk(argument):
        below[:] = [name for name in below if not name.startswith(".")]
        paths += [
            os.path.join(folder, name)
            for name in names
            if not name.startswith(".") and not name.lower().endswith(_NO_INSTANCES)
        ]
    if not (paths := sorted(filter(os.path.isfile, paths))):
        raise InputError("this folder holds no instance", argument)
    return paths


def _job(path: str) -> Job:
    if path != "-" and (os.path.isfile(path) or not os.path.exists(path)):
        return Job(path)
    try:
        return Job(path, read_text(path))
    except InputError as error:
        return Job(path, error)


def _encodings(jobs: Sequence[Job]) -> list[Job]:
    """Files that declare inputs, or whose rules lack something that the other files are there to give."""
    sources = {job: _source(text, job) for job in jobs if job.content is None and _RULES.search(text := _text(job))}
    programs = {job: source for job, source in sources.items() if _is_program(source)}
    if not programs:
        return []
    rest = [job for job in jobs if job not in programs]
    others = [_source(_text(job), job).statements for job in rest[:20]]
    given = defined(statement for statements in others for statement in statements) - {"puzzle/1"}
    constants_only = all(statements and not defined(statements) for statements in others)

    def is_encoding(source: Source) -> bool:
        own = defined(source.statements)
        lacking = mentioned(source.statements) - own
        if _is_instance(source):
            return bool(lacking & given and not own & given and shown(source.statements))
        declared = any(note.text.split()[:1] == ["input"] for note in source.notes)
        return bool(declared or constants_only or lacking & given or any(not name.endswith("/0") for name in lacking))

    return [job for job, source in programs.items() if rest and is_encoding(source)]


def _is_program(source: Source) -> bool:
    """An instance may have rules too, but it seldom chooses or shows anything."""
    return any(re.match(r"#show|[^:]*\{", s.code) or len(defined([s])) > 1 for s in source.statements)


def _is_instance(source: Source) -> bool:
    try:
        return stated_name(source.statements) is not None
    except InputError:
        return True


def _text(job: Job) -> str:
    with suppress(InputError):  # The job's own row will say what is wrong with it.
        return read_text(job.file) if job.content is None else job.content if isinstance(job.content, str) else ""
    return ""


def _source(text: str, job: Job) -> Source:
    with suppress(InputError):
        return scan(text, job.file, folder=os.path.dirname(job.file))
    return Source((), ())
