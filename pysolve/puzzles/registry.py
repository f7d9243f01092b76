"""Find puzzles: `.lp` files in PYSOLVE_PATH and in `encodings/`, and other packages' entry points."""

import os
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import import_module
from typing import NamedTuple

from pysolve.errors import InputError, excerpt, suggest
from pysolve.program.declarations import Declarations, declarations_of
from pysolve.program.statements import Statement, scan
from pysolve.program.text import read_text
from pysolve.puzzles.extras import Puzzle

_HERE = os.path.dirname(os.path.abspath(__file__))


class Encoding(NamedTuple):
    """An encoding's file, read."""

    name: str
    path: str
    statements: tuple[Statement, ...]
    declarations: Declarations
    fingerprint: int


def data_folder(name: str) -> str:
    """`encodings` or `instances`: inside the package once installed, and beside it in a checkout."""
    package = os.path.dirname(_HERE)
    shipped = os.path.join(package, "data", name)
    return shipped if os.path.isdir(shipped) else os.path.join(os.path.dirname(package), name)


def known(*, plugins: bool = True) -> dict[str, str]:
    """Each puzzle's encoding file. Looking for plugins is slow, so callers try without them first."""
    paths = {name: os.fspath(puzzle.encoding) for name, puzzle in _plugins().items()} if plugins else {}
    folders = [folder for folder in os.environ.get("PYSOLVE_PATH", "").split(os.pathsep) if folder]
    for folder in reversed([*folders, data_folder("encodings")]):
        try:
            files = sorted(os.listdir(folder))
        except OSError as error:
            raise InputError(f"PYSOLVE_PATH names a folder that cannot be read: {error.strerror}", folder) from None
        paths |= {file[:-3]: os.path.join(folder, file) for file in files if file.endswith(".lp")}
    return paths


def path_of(name: str) -> str | None:
    """The encoding file of a puzzle, if there is such a puzzle."""
    return known(plugins=False).get(name) or known().get(name)


def encoding_of(name: str, at: Statement | None = None) -> Encoding:
    """The encoding of a puzzle. An unknown name is an error at the statement that gave it."""
    if (path := path_of(name)) is None:
        message, hint = f"unknown puzzle '{excerpt(name)}'", suggest(name, known())
        raise at.error(message, hint) if at else InputError(message, hint=hint)
    return read_encoding(path)._replace(name=name)


def read_encoding(path: str) -> Encoding:
    """The encoding in a file."""
    text = read_text(path)
    return (parse_encoding if "#include" in text else _remembered)(text, path)


def parse_encoding(text: str, path: str) -> Encoding:
    """The encoding with this text, whose includes are found beside `path`."""
    source = scan(text, path, folder=os.path.dirname(path), confined=False)
    name = os.path.splitext(os.path.basename(path))[0]
    return Encoding(name, path, source.statements, declarations_of(source), _fingerprint(source.statements))


_remembered = lru_cache(maxsize=32)(parse_encoding)


def extras_of(name: str | None) -> Puzzle | None:
    """The Python that comes with a puzzle, if any does."""
    if name is None:
        return None
    if name.isidentifier() and os.path.isfile(os.path.join(_HERE, name, "__init__.py")):
        puzzle: Puzzle = import_module(f"{__package__}.{name}").PUZZLE
        return puzzle
    return None if name in known(plugins=False) else _plugins().get(name)


def bundled(name: str) -> str:
    """The file of a bundled encoding."""
    return os.path.join(data_folder("encodings"), f"{name}.lp")


def _fingerprint(statements: Iterable[Statement]) -> int:
    return zlib.crc32(" ".join(word for statement in statements for word in statement.text.split()).encode())


@cache
def _plugins() -> dict[str, Puzzle]:
    from importlib.metadata import entry_points

    puzzles = {}
    for entry in entry_points(group="pysolve.puzzles"):
        try:
            puzzles[entry.name] = puzzle = entry.load()
        except Exception as error:
            raise InputError(f"the puzzle plugin {entry.value} does not load: {error!r}") from error
        if not isinstance(puzzle, Puzzle):
            raise InputError(f"the puzzle plugin {entry.value} is not a pysolve.Puzzle")
    return puzzles
