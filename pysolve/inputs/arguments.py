"""Turn FILE arguments into jobs: read each file, open folders and files of several boards, and group what is left."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Literal

from pysolve.errors import InputError, LimitReached
from pysolve.inputs.detection import MARK, is_inline, is_program
from pysolve.inputs.files import File
from pysolve.inputs.jobs import Job
from pysolve.inputs.settings import Settings
from pysolve.runtime.workers import Ended, Task
from pysolve.syntax.text import read_bytes

Reading = Literal["together", "each"] | None
"""Whether the files are one program, or an instance each. With None, their contents decide."""
RunTasks = Callable[[Iterable[Task]], Iterable[tuple[int, Any]]]
"""Runs tasks as `Pool.run` does. Files are parsed through it, so that the limits hold for that too."""

_SKIPPED_ENDINGS = (".md", ".svg", ".png", ".py", ".json", ".jsonl")
_PEEKED_BYTES = 4096
_SHORT_BOARD_BYTES = 20_000
_HELD_BYTES = 2**28
"""Once a batch's files take this much, the rest are read whenever they are needed, and not held in memory."""


def read_files(arguments: Sequence[str]) -> list[File]:
    """Read the files that the arguments stand for. A game ID or a URL is its own text."""
    if arguments.count("-") > 1:
        raise InputError("standard input can be read only once")
    files, held = [], 0
    for file in (file for argument in arguments for file in _files_of(argument, arguments)):
        if file.data is None and (held < _HELD_BYTES or not os.path.isfile(file.path)):
            file = file._replace(data=read_bytes(file.path))
            held += len(file.data) if isinstance(file.data, bytes) else 0
        files.append(file)
    return files


def is_short_board(file: File) -> bool:
    """Whether the file is a short board, typed or as plain facts, so that loading it grounds no rule of the user's."""
    if not isinstance(file.data, bytes) or len(file.data) > _SHORT_BOARD_BYTES:
        return False
    text = file.data.decode("latin-1")
    if "(" not in text:
        return not is_program(text)
    return "puzzle(" in text and not any(sign in text for sign in (":-", "{", "#", ".."))


def jobs_of(files: list[File], settings: Settings, reading: Reading, run: RunTasks) -> tuple[list[Job], str | None]:
    """Make a job for each instance, in order. Returns them, and a note on how several files were read."""
    if reading == "together":
        return [Job(files[0].path, tuple(files), settings)], None
    boards = _split_into_boards(files, settings, run)
    if reading == "each" or len(files) == 1:
        return [Job(file.path, (file,), settings) for file in boards], None
    return _jobs_of_groups(boards, settings, run)


def _files_of(argument: str, arguments: Sequence[str]) -> list[File]:
    if os.path.isdir(argument):
        named = {os.path.realpath(other) for other in arguments if os.path.isfile(other)}
        paths = [path for path in _files_below(argument) if os.path.realpath(path) not in named]
        return [File(path, os.path.dirname(path), from_folder=True) for path in paths]
    if is_inline(argument):
        return [File(argument, None, argument)]
    is_stream = os.path.exists(argument) and not os.path.isfile(argument)
    return [File(argument, "" if is_stream else os.path.dirname(argument))]


def _files_below(folder: str) -> list[str]:
    """List the files in and below a folder, apart from hidden ones, notes, pictures and results."""
    paths = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        wanted = (name for name in names if not name.startswith(".") and not name.lower().endswith(_SKIPPED_ENDINGS))
        paths += [os.path.join(parent, name) for name in wanted]
    if not (paths := sorted(filter(os.path.isfile, paths))):
        raise InputError("this folder holds no instance", folder)
    return paths


def _split_into_boards(files: list[File], settings: Settings, run: RunTasks) -> list[File]:
    """Replace each file of several boards by those boards."""
    places = [place for place, file in enumerate(files) if _may_hold_several(file)]
    expanded = [[file] for file in files]
    for number, message in run([partial(_boards, files[place], settings) for place in places]):
        if not isinstance(message, Ended):
            expanded[places[number]] = message
        elif isinstance(message.error, LimitReached):  # Its run would only meet the same limit again.
            expanded[places[number]] = [files[places[number]]._replace(data=message.error)]
    return [file for boards in expanded for file in boards]


def _may_hold_several(file: File) -> bool:
    """Whether the file may hold several boards, to judge by its start. A program does so only if it has `MARK`."""
    start = file.data[:_PEEKED_BYTES].decode("latin-1") if isinstance(file.data, bytes) else ""
    return MARK in start or not is_program(start)


def _boards(file: File, settings: Settings) -> Iterator[list[File]]:
    if boards := file.boards(file.text(), settings):
        yield boards


def _jobs_of_groups(files: list[File], settings: Settings, run: RunTasks) -> tuple[list[Job], str | None]:
    """Make a job of each group of files that go together."""
    from pysolve.inputs.grouping import describe, group
    from pysolve.inputs.outline import Outline, outlines_of

    outlines = [Outline("unreadable", is_data=True)] * len(files)
    for place, message in run([partial(outlines_of, file, settings) for file in files]):
        if not isinstance(message, Ended):
            outlines[place] = message
        elif message.error:  # Its run would only meet the same limit again.
            files[place] = files[place]._replace(data=message.error)
    groups = group(outlines)
    jobs = []
    for file_group in groups:
        name = " + ".join(files[place].path for place in file_group.own)
        jobs.append(Job(name, tuple(files[place] for place in file_group.files), settings))
    return jobs, describe(groups, outlines, [file.name for file in files])
