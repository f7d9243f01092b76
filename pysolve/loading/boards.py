"""Boards in formats other than facts: detect, read and write them through their puzzles' extras."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from pysolve.errors import InputError, excerpt, suggest
from pysolve.instance import Instance
from pysolve.loading.ground_files import FORMATS as GROUND_FORMATS
from pysolve.program.atoms import Facts, fact_atoms
from pysolve.puzzles.extras import Format
from pysolve.puzzles.registry import encoding_of, extras_of, known

FACTS = "facts"

_ALIASES = {"lp": FACTS, "url": "puzzlink", "puzz.link": "puzzlink", "id": "tatham", "csv": "grid"}
_PROGRAM = re.compile(
    r"""^[ \t]*+(?: :- | \#(?:show|const|include|program|minimize|maximize|external|defined|script)\b
                  | -?[a-z]\w*+\([^\[\n]*\)[ \t]*+(?:\.|:-) | -?[a-z]\w*+[ \t]*+:- | :~ | \w*+[ \t]*+\{[ \t]*+-?[a-z] )
        | \A(?:\s*+-?[a-z]\w*+\.)++\s*+\Z""",
    re.M | re.X,
)
_INLINE = re.compile(r"https?://|(www\.)?(puzz\.link|pzv\.jp)/|[0-9]+(x[0-9]+)?([iemLd][0-9]*)*+[:#]|\[\s*\[")


class Board(NamedTuple):
    """The facts that a board stands for, and the puzzle whose format it was written in."""

    puzzle: str
    facts: Facts


def is_inline(argument: str) -> bool:
    """Whether an argument is itself a board: a URL, a game ID, a list, or rows joined by slashes."""
    rows = argument.split("/")
    slashed = len(rows) > 1 and len(set(map(len, rows))) == 1 and re.fullmatch(r"(?!\.\.?/)[-0-9?._#/]{3,}", argument)
    return bool(_INLINE.match(argument) or slashed) and not os.path.exists(argument)


def read_board(text: str, file: str, puzzle: str | None, name: str | None) -> Board | None:
    """The board, or None if the text is a clingo program."""
    name = _ALIASES.get(name or "", name)
    if name == FACTS or (name is None and _PROGRAM.search(text)):
        return None
    if puzzle:
        encoding_of(puzzle)  # An unknown puzzle is the better message.
    try:
        if name:
            named = _named(name, puzzle)
            found = named[0] if len(named) == 1 else next((f for f in named if f[1].detect(text)), named[0])
            return Board(found[0], found[1].read(text))
        for owner, format in _formats(puzzle):
            if format.detect(text):
                return Board(owner, format.read(text))
        for owner, format in _formats(None) if puzzle else ():
            if format.detect(text):
                raise InputError(f"this looks like a {owner} board, not one of {puzzle}", line=1)
    except InputError as error:
        raise InputError(error.message, error.file or file, error.line, error.hint) from None
    return None


def write_board(instance: Instance, name: str) -> str:
    """The instance in a format. Raises `InputError` if the format cannot hold all of it."""
    if instance.why_not.facts:
        raise InputError(instance.why_not.facts, instance.file)
    format = writer(name, instance.puzzle or "this program")
    if not (format and format.write):
        return _as_facts(instance)
    if instance.why_not.board:
        raise InputError(instance.why_not.board, instance.file)
    try:
        text = format.write(instance.facts)
    except InputError as error:
        raise InputError(error.message, instance.file, hint=error.hint) from None
    if not _reads_back(format, text, instance.facts):
        raise InputError(f"as {name}, this board would be read back as another", instance.file, hint="use facts")
    return text + "\n"


def writer(name: str, puzzle: str) -> Format | None:
    """The writable format of that name; None for facts."""
    name = _ALIASES.get(name, name)
    return None if name == FACTS else _named(name, puzzle, writable=True)[0][1]


def _as_facts(instance: Instance) -> str:
    named = instance.puzzle and re.fullmatch(r"[a-z]\w*", instance.puzzle, re.A) and instance.puzzle in known()
    program = instance.program
    lines = [f"puzzle({instance.puzzle})."] if named else []
    lines += [f"#const {name}={value}. [override]" for name, value in program.constants if program.rules]
    for name, rows in sorted(instance.facts.items(), key=lambda item: len(item[1])):
        by_row: dict[object, list[str]] = {}
        for args, text in zip(rows, fact_atoms({name: rows}), strict=True):
            by_row.setdefault(args[:1], []).append(f"{text}.")
        lines += [" ".join(row[at : at + 6]) for row in by_row.values() for at in range(0, len(row), 6)]
    above_rules = {note for rule in program.rules for note in rule.notes}
    lines += [f"%@{note.text}" for note in instance.notes if note not in above_rules]
    for rule in program.rules:
        lines += [*(f"%@{note.text}" for note in rule.notes), rule.text]
    return "\n".join([*lines, ""])


def _reads_back(format: Format, text: str, facts: Facts) -> bool:
    """A format may add a size or leave out a default, but what it holds must come back the same."""
    try:
        again = format.read(text)
    except InputError:
        return False
    return all(set(again[name]) == set(rows) for name, rows in facts.items() if name in again)


def _formats(puzzle: str | None) -> Iterator[tuple[str, Format]]:
    def owners() -> Iterator[str]:
        yield from (local := known(plugins=False))
        yield from (name for name in known() if name not in local)

    for owner in [puzzle] if puzzle else owners():
        extras = extras_of(owner)
        yield from ((owner, format) for format in (extras.formats() if extras and extras.formats else ()))


def _named(name: str, puzzle: str | None, *, writable: bool = False) -> list[tuple[str, Format]]:
    formats = [entry for entry in _formats(puzzle) if entry[1].write or not writable]
    if named := [entry for entry in formats if entry[1].name == name]:
        return named
    verb = "written" if writable else "read"
    hint = suggest(name, {FACTS, *(format.name for _, format in formats), *(() if writable else GROUND_FORMATS)})
    raise InputError(f"{puzzle or 'a board'} cannot be {verb} as '{excerpt(name)}'", hint=hint)
