"""Find puzzles: `.lp` files in PYSOLVE_PATH and in `encodings/`, and other packages' entry points.

Bundling a puzzle must not change what a saved file means. So users' own encodings and plugins, and the puzzles of
earlier releases, take precedence over a puzzle that is bundled later. One that is added now is used only when named.
"""

import os
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module

from pysolve.declarations.encoding import Encoding, check_lines_for_players, read_encoding
from pysolve.errors import InputError, excerpt, suggest
from pysolve.puzzles.extras import Puzzle
from pysolve.syntax.statements import Statement

_HERE = os.path.dirname(os.path.abspath(__file__))
BUNDLED_IN = {"castles": 1, "dominoes": 1, "hashi": 1, "slitherlink": 1, "snakes": 1, "sudoku": 1, "akari": 2}
BUNDLED_IN |= {"kakuro": 3, "skyscrapers": 3, "starbattle": 3}
"""The format version that each bundled puzzle came with. Any other file in `encodings/` is the user's own."""
_LAST_DETECTED = 2


@cache
def data_folder(name: str) -> str:
    """Locate `encodings` or `instances`: inside the package once installed, and beside it in a checkout."""
    package = os.path.dirname(_HERE)
    shipped = os.path.join(package, "data", name)
    return shipped if os.path.isdir(shipped) else os.path.join(os.path.dirname(package), name)


def known(*, plugins: bool = True) -> dict[str, str]:
    """Map each puzzle's name to its encoding's file.

    Looking for plugins is slow, so callers try `plugins=False` first. That also leaves out the puzzles that were
    bundled after format version 1, since a plugin of the same name takes precedence over them.
    """
    folders = [folder for folder in os.environ.get("PYSOLVE_PATH", "").split(os.pathsep) if folder]
    shipped = _encodings_in(data_folder("encodings"))
    paths = {name: path for name, path in shipped.items() if BUNDLED_IN.get(name, 1) == 1}
    for folder in reversed(folders):
        paths |= _encodings_in(folder)
    if not plugins:
        return paths
    return shipped | {name: os.fspath(puzzle.encoding) for name, puzzle in _plugins().items()} | paths


def _encodings_in(folder: str) -> dict[str, str]:
    try:
        files = sorted(os.listdir(folder))
    except OSError as error:
        raise InputError(f"PYSOLVE_PATH names a folder that cannot be read: {error.strerror}", folder) from None
    return {file[:-3]: os.path.join(folder, file) for file in files if file.endswith(".lp")}


def since(name: str) -> int:
    """Return the format version with which the puzzle was bundled. It is 1 for a user's encoding or a plugin."""
    version = BUNDLED_IN.get(name, 1)
    return version if version > 1 and path_of(name) == bundled(name) else 1


def must_be_named(name: str) -> bool:
    """Whether the puzzle is left out of detection, and so is used only where a file or an option names it."""
    return since(name) > _LAST_DETECTED


def detectable() -> list[str]:
    """List the puzzles that can be detected for a file that names none."""
    return [name for name in known() if not must_be_named(name)]


def path_of(name: str) -> str | None:
    """Return the encoding file of a puzzle, if there is such a puzzle."""
    if BUNDLED_IN.get(name) == 1 and not os.environ.get("PYSOLVE_PATH") and os.path.isfile(bundled(name)):
        return bundled(name)  # Nothing can take its place, so no folder need be listed.
    return known(plugins=False).get(name) or known().get(name)


def encoding_of(name: str, at: Statement | None = None) -> Encoding:
    """Read the encoding of a puzzle. An unknown name is an error at the statement that gave it."""
    if (path := path_of(name)) is None:
        message, hint = f"unknown puzzle '{excerpt(name)}'", suggest(name, known())
        raise at.error(message, hint) if at else InputError(message, hint=hint)
    return _read(name, path)


def _read(name: str, path: str) -> Encoding:
    encoding = read_encoding(path)
    if name not in BUNDLED_IN or path != bundled(name):
        check_lines_for_players(encoding.declarations)
    return encoding._replace(name=name)


def readable_puzzles(*, plugins: bool) -> Iterator[Encoding]:
    """Yield the encodings of the puzzles that declare inputs. An encoding that cannot be read is passed over."""
    for name, path in sorted(known(plugins=plugins).items()):
        try:
            encoding = _read(name, path)
        except InputError:
            continue
        if encoding.declarations.inputs:
            yield encoding


def extras_of(name: str | None) -> Puzzle | None:
    """Return the Python that comes with a puzzle, if any does."""
    if name is None:
        return None
    has_yielded = since(name) != BUNDLED_IN.get(name, 1)
    if not has_yielded and (puzzle := _bundled_extras(name)):
        return puzzle
    return None if name in known(plugins=False) else _plugins().get(name)


@lru_cache(maxsize=64)
def _bundled_extras(name: str) -> Puzzle | None:
    if not (name.isidentifier() and os.path.isfile(os.path.join(_HERE, name, "__init__.py"))):
        return None
    puzzle: Puzzle = import_module(f"{__package__}.{name}").PUZZLE
    return puzzle


def bundled(name: str) -> str:
    """Return the file of a bundled encoding."""
    return os.path.join(data_folder("encodings"), f"{name}.lp")


def is_bundled(name: str) -> bool:
    """Whether the puzzle of this name is one that comes with pysolve, and nothing has taken its place."""
    return name in BUNDLED_IN and path_of(name) == bundled(name)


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
