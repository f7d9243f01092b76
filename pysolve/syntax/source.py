"""A program's text with its `#include` lines followed and its `#program` parts told apart, as clingo does both."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pysolve.errors import excerpt
from pysolve.syntax.limits import MAX_INCLUDE_DEPTH
from pysolve.syntax.statements import SCRIPT, Note, Statement, split_statements
from pysolve.syntax.text import read_text

_INCLUDE = r'#include\s*"([^"\\]*)"\s*\.'
_INCMODE = r"#include\s*<\s*incmode\s*>\s*\."
_BASE = r"#program\s+base\s*(\(\s*\)\s*)?\."
_IN_ANY_PART = r"(?s)#(const|theory).*|#(show|defined)\s*(-?[\w']+\s*/\s*\d+\s*)?\."

_fence: Sequence[str] | None = None
"""The only folders from which this process includes files, if it is confined."""


class Source(NamedTuple):
    """A file's statements and declarations, those of included files among them."""

    statements: tuple[Statement, ...] = ()
    """The statements of the base part."""
    notes: tuple[Note, ...] = ()
    other_parts: tuple[Statement, ...] = ()
    """The statements of the other parts, each run of them after its `#program` line."""
    incremental: bool = False
    """Whether it has `#include <incmode>`. Without that, only the base part is grounded."""
    files: frozenset[str] = frozenset()
    """The files that it was read from, as their statements name them."""
    scripts: tuple[Statement, ...] = ()

    @property
    def everything(self) -> tuple[Statement, ...]:
        return self.statements + self.other_parts


def scan(text: str, file: str, *, folder: str | None = None, confined: bool = True) -> Source:
    """Cut a program into statements, following its `#include` lines.

    `folder` is the file's folder. If it is None, `#include` is refused. If `confined`, included files must be in it.
    """
    if not any(word in text for word in ("#include", "#program", "#script")):
        statements, notes = split_statements(text, file)
        return Source(tuple(statements), tuple(notes), files=frozenset([file]))
    root = os.path.realpath(folder) if folder is not None and confined else None
    scanner = _Scanner(root)
    scanner.read(text, file, folder, depth=0)
    return scanner.source()


def confine_includes(folders: Sequence[str]) -> None:
    """From now on, let no `#include` in this process or its forks read a file outside these folders."""
    global _fence
    _fence = folders


def joined(sources: Iterable[Source]) -> Source:
    """Join several sources into one. As in clingo, a file counts once, however often it is given or included."""
    sources = list(sources)
    if len(sources) == 1 and len(sources[0].files) == 1:
        return sources[0]
    whole = Source()
    seen: set[str] = set()
    for source in sources:
        new = {file for file in source.files if os.path.realpath(file) not in seen}
        seen.update(map(os.path.realpath, new))
        whole = Source(
            whole.statements + tuple(each for each in source.statements if each.file in new),
            whole.notes + tuple(note for note in source.notes if note.file in new),
            whole.other_parts + tuple(each for each in source.other_parts if each.file in new or is_header(each)),
            whole.incremental or source.incremental,
            whole.files | new,
            whole.scripts + tuple(each for each in source.scripts if each.file in new),
        )
    return whole


def is_header(statement: Statement) -> bool:
    """Whether the statement is a `#program` line."""
    return statement.code.startswith("#program")


def is_inside(path: str, folder: str) -> bool:
    """Whether the file lies in or below the folder, once links are followed."""
    root = os.path.realpath(folder)
    return os.path.commonpath([root, os.path.realpath(path)]) == root


class _Scanner:
    def __init__(self, root: str | None) -> None:
        self.root = root
        self.files: dict[str, str] = {}  # Each name, by its real path.
        self.base: list[Statement] = []
        self.other_parts: list[Statement] = []
        self.notes: list[Note] = []
        self.scripts: list[Statement] = []
        self.in_base = True
        self.incremental = False

    def source(self) -> Source:
        files = frozenset(self.files.values())
        parts = tuple(self.base), tuple(self.notes), tuple(self.other_parts)
        return Source(*parts, self.incremental, files, tuple(self.scripts))

    def read(self, text: str, file: str, folder: str | None, depth: int) -> None:
        self.files[os.path.realpath(file)] = file
        statements, notes = split_statements(text, file)
        self.notes += notes
        for statement in statements:
            if re.fullmatch(_INCMODE, statement.code):
                self.incremental = True
            elif statement.code == SCRIPT:
                self.scripts.append(statement)
            elif SCRIPT in statement.code:
                raise statement.error("syntax error: a #script begins inside this statement", "end it with a full stop")
            elif "#include" in statement.code:
                self.include(statement, folder, depth)
            elif is_header(statement):
                self.in_base = bool(re.fullmatch(_BASE, statement.code))
                if not self.in_base:
                    self.other_parts.append(statement)
            elif self.in_base or re.fullmatch(_IN_ANY_PART, statement.code):
                self.base.append(statement)
            else:
                self.other_parts.append(statement)

    def include(self, statement: Statement, folder: str | None, depth: int) -> None:
        """Read the file that an `#include` names. It continues the current part, and the base part follows it."""
        match = re.fullmatch(_INCLUDE, statement.text)
        if not match:
            raise statement.error("this #include is not supported", 'write #include "file.lp". or #include <incmode>.')
        if folder is None:
            raise statement.error("#include needs a folder, and this text is no file", "paste the rules in")
        if depth >= MAX_INCLUDE_DEPTH:
            raise statement.error(f"#include nests deeper than the limit of {MAX_INCLUDE_DEPTH} files")
        path = self.find(statement, match[1], folder)
        if os.path.realpath(path) not in self.files:
            self.read(read_text(path, may_be_empty=True), path, os.path.dirname(path), depth + 1)
            self.in_base = True

    def find(self, statement: Statement, name: str, folder: str) -> str:
        """Find an included file as clingo does: in the working folder, beside the includer, then along CLINGOPATH."""
        beside = os.path.join(folder or os.curdir, name)
        libraries = filter(None, os.environ.get("CLINGOPATH", "").split(os.pathsep))
        paths = [os.path.join(os.curdir, name), beside, *(os.path.join(library, name) for library in libraries)]
        if _fence is not None:
            paths = [path for path in paths if any(is_inside(path, each) for each in _fence)]
        if not paths:
            raise statement.error(f'#include "{excerpt(name)}" leaves the folders of the files that were given')
        found = [path for path in paths if os.path.isfile(path)]
        if self.root is None:
            allowed, escapes = found, False
        else:
            allowed = [path for path in found if is_inside(path, self.root)]
            escapes = bool(found) or not is_inside(beside, self.root)
        if allowed:
            return allowed[0]
        if escapes:
            message = f'#include "{excerpt(name)}" leaves the folder of the instance'
            raise statement.error(message, "remove this line, and give that file with --rules")
        raise statement.error(f'#include "{excerpt(name)}" names no file')
