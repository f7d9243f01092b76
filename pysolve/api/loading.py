"""Read instances, and write them in other formats."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from pysolve.api.arguments import Path, finding, path_list, settings_from
from pysolve.errors import InputError
from pysolve.inputs.arguments import read_files
from pysolve.inputs.files import File
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.operations.load import load_each, load_one
from pysolve.runtime.limits import checked_limits
from pysolve.syntax.values import table_named

if TYPE_CHECKING:
    from threading import Event


Tables = Path | Iterable[Path] | Mapping[str, Path]
"""CSV files, each of which is named after its predicate; or a file for each predicate."""


def load(
    source: Path | Iterable[Path] = (),
    *more: Path,
    facts: Mapping[str, object] | None = None,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
    data: Tables = (),
    assume: str | Iterable[object] = (),
    allow_scripts: bool = False,
    context: object = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Instance:
    """Read an instance from a file, or from a game ID or URL given in its place. Several files are one program.

    The format and the puzzle are detected unless they are given. `facts` adds rows of Python values for each
    predicate. `encoding` replaces the puzzle's rules, `rules` adds files of rules, `constants` sets `#const` values,
    and `without` switches named rules off. `map` is a file of rules that turn the encoding's atoms into the puzzle's.
    `data` adds the rows of CSV files as facts, and `assume` sets externals or keeps the solutions with some literals.
    Scripts run only with `allow_scripts`, or with a `context`, whose methods are @-functions too.
    Raises `InputError` for anything that cannot be used.
    """
    paths = path_list(source) + path_list(more)
    if not paths and facts is None and not data:
        raise InputError("no file is given")
    settings = settings_from(puzzle, format, encoding, rules, constants, without, map, facts)
    settings = _with_data_and_scripts(settings, data, assume, allow_scripts, context)
    return load_one(read_files(paths), settings, checked_limits(time_limit, memory_limit, stop))


def load_all(
    path: Path | Iterable[Path],
    *more: Path,
    facts: Mapping[str, object] | None = None,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
    data: Tables = (),
    assume: str | Iterable[object] = (),
    allow_scripts: bool = False,
    context: object = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> tuple[Instance, ...]:
    """Read every instance in some files and folders, as the command line finds them. The keywords are `load`'s."""
    settings = settings_from(puzzle, format, encoding, rules, constants, without, map, facts)
    settings = _with_data_and_scripts(settings, data, assume, allow_scripts, context)
    return load_each(
        read_files(path_list(path) + path_list(more)), settings, checked_limits(time_limit, memory_limit, stop)
    )


def parse(
    text: str | bytes,
    *,
    file: str = "<string>",
    folder: Path | None = None,
    facts: Mapping[str, object] | None = None,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
    data: Tables = (),
    assume: str | Iterable[object] = (),
    allow_scripts: bool = False,
    context: object = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Instance:
    """Read an instance from text. `file` names it in messages, and `#include` reads files only if it has a `folder`."""
    if not isinstance(text, str | bytes):
        raise InputError(f"expected a text, not {type(text).__name__}", hint="load reads a file")
    source = File(file, None if folder is None else os.fspath(folder), text)
    settings = settings_from(puzzle, format, encoding, rules, constants, without, map, facts)
    settings = _with_data_and_scripts(settings, data, assume, allow_scripts, context)
    return load_one([source] if text or facts is None else [], settings, checked_limits(time_limit, memory_limit, stop))


def convert(
    instance: Instance,
    to: str = "facts",
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> str:
    """Write the instance in another format. Raises `InputError` if that format cannot hold it."""
    from pysolve.operations.write import ConvertRequest

    return finding(ConvertRequest(to), instance, str, checked_limits(time_limit, memory_limit, stop))


def export(
    instance: Instance,
    to: str = "cnf",
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> str:
    """Write the ground program as `cnf`, `wcnf`, `aspif` or readable `text`, complete in itself."""
    from pysolve.operations.write import ExportRequest

    return finding(ExportRequest(to), instance, str, checked_limits(time_limit, memory_limit, stop))


def _with_data_and_scripts(
    settings: Settings, data: Tables, assume: str | Iterable[object], allow_scripts: bool, context: object
) -> Settings:
    given = (
        [f"{name}={os.fspath(path)}" for name, path in data.items()] if isinstance(data, Mapping) else path_list(data)
    )
    literals = [assume] if isinstance(assume, str) else list(map(str, assume))
    settings = settings._replace(tables=list(map(table_named, given)), assume=literals, allow_scripts=allow_scripts)
    if context is not None:
        from pysolve.ground.functions import Context

        settings = settings._replace(allow_scripts=True, context=Context(context))
    return settings.prepared()
