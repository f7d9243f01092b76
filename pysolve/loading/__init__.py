"""From a file or a string to a validated `Instance`."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pysolve.errors import InputError, excerpt
from pysolve.instance import Instance
from pysolve.loading.assemble import assemble
from pysolve.loading.boards import is_inline, read_board
from pysolve.program.atoms import Facts, fact_atoms
from pysolve.program.statements import Source, Statement, scan
from pysolve.program.text import decode, read_text
from pysolve.puzzles.registry import read_encoding

Path = str | os.PathLike[str]


def load(
    source: Path,
    *,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
) -> Instance:
    """Read an instance from a file, or from a game ID or URL given in its place.

    The format and the puzzle are detected unless they are given. `encoding` replaces the puzzle's rules,
    `rules` adds files of rules, `constants` sets `#const` values, and `without` switches named rules off.
    Raises `InputError` for anything that cannot be used.
    """
    path = os.fspath(source)
    text, folder = (path, None) if is_inline(path) else (read_text(path), os.path.dirname(path))
    return parse(
        text,
        file=path,
        folder=folder,
        puzzle=puzzle,
        format=format,
        encoding=encoding,
        rules=rules,
        constants=constants,
        without=without,
    )


def parse(
    text: str | bytes,
    *,
    file: str = "<string>",
    folder: Path | None = None,
    puzzle: str | None = None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
) -> Instance:
    """Like `load`, from text. `file` names it in messages, and `#include` works only within a `folder`."""
    text = decode(text, file)
    if board := read_board(text, file, puzzle, format):
        puzzle, source = board[0], _as_source(board[1], file)
    else:
        source = scan(text, file, folder=None if folder is None else os.fspath(folder))
    paths = [rules] if isinstance(rules, str | os.PathLike) else rules
    added = [read_encoding(os.fspath(path)) for path in paths]
    return assemble(
        source,
        file,
        puzzle,
        read_encoding(os.fspath(encoding)) if encoding is not None else None,
        tuple(statement for each in added for statement in each.statements),
        {name: _constant(name, value) for name, value in (constants or {}).items()},
        {without} if isinstance(without, str) else set(without),
    )


def with_facts(facts: Facts, puzzle: str | None, file: str, **options: Any) -> Instance:
    """The instance that has these facts. The options are those of `parse`."""
    text = "".join(f"{text}.\n" for text in fact_atoms(facts)) or "% No facts."
    return parse(text, file=file, puzzle=puzzle, format="facts", **options)


def _as_source(facts: Facts, file: str) -> Source:
    return Source(tuple(Statement(file, 1, f"{text}.", f"{text}.") for text in fact_atoms(facts)), ())


def _constant(name: str, value: int | str) -> Statement:
    """`-c name=value` as the statement that it stands for, so that it is checked like any other."""
    place = f"-c {excerpt(name)}"
    if not re.fullmatch(r"_*[a-z][A-Za-z0-9_']*", name):
        raise InputError("this is no name of a constant", place, hint="one starts with a lower-case letter")
    try:
        statements = scan(decode(f"#const {name}={value}. [override]", place), place).statements
    except InputError as error:
        raise InputError(error.message, place) from None
    if len(statements) != 1:
        raise InputError("the value must be one term", place)
    return statements[0]
