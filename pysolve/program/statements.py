"""Cut a program into statements, and refuse what must never reach clingo.

clingo is given these statements and not the file, so it sees exactly what was checked here.
"""

import os
import re
from typing import NamedTuple

from pysolve.errors import InputError, excerpt
from pysolve.program.limits import MAX_INCLUDE_DEPTH, MAX_NESTING
from pysolve.program.text import line_at, read_text


class Statement(NamedTuple):
    """One statement, without its comments."""

    file: str
    line: int
    text: str
    code: str
    """The text with the insides of strings masked: safe to search for syntax."""
    notes: tuple["Note", ...] = ()
    """The `%@` lines that stand right before it."""

    def error(self, message: str, hint: str | None = None, offset: int = 0) -> InputError:
        return InputError(message, self.file, self.line + self.text.count("\n", 0, offset), hint)


class Note(NamedTuple):
    """A comment that starts with `%@ `: a declaration."""

    file: str
    line: int
    text: str

    def error(self, message: str, hint: str | None = None) -> InputError:
        return InputError(message, self.file, self.line, hint)


class Source(NamedTuple):
    """A file's statements and declarations, those of included files among them."""

    statements: tuple[Statement, ...]
    notes: tuple[Note, ...]
    hidden: tuple[Statement, ...] = ()
    """The `#program` lines whose parts were left out, because clingo grounds only `base`."""


_SPECIAL = re.compile(r'"(?:[^\\"\n]|\\["\\n])*+"|"|%\*|(?:%|#!).*|#script\b')
_IN_BLOCK = re.compile(r"\*%|%\*|%.*")  # As in clingo, a line comment hides a `*%`.
_STATEMENT = re.compile(r"\s*+((?:[^.]++|\.\.)*+\.(?:\s*+\[[^\]]*+\])?)")
_FOREIGN = re.compile(r"[^\t\n -~]")
_SPACES = re.compile("[\x0b\x0c\xa0]")
_INCLUDE = re.compile(r'#include\s*"([^"\\]*)"\s*\.')
_GLOBAL = re.compile(r"#(const|theory).*|#(show|defined)\s*(-?[\w']+\s*/\s*\d+\s*)?\.", re.S)  # In any part.
_BASE = re.compile(r"#program\s+base\s*(\(\s*\)\s*)?\.")


def scan(text: str, file: str, *, folder: str | None = None, confined: bool = True) -> Source:
    """The statements of a program.

    `#include` reads from `folder`, and not at all without one. If `confined`, it cannot leave the folder.
    """
    root = os.path.realpath(folder) if folder is not None and confined else None
    return _scan(text, file, folder, root, {os.path.realpath(file)} if "#include" in text else set(), 0)


def _scan(text: str, file: str, folder: str | None, root: str | None, seen: set[str], depth: int) -> Source:
    statements, notes = _split(text, file)
    if "#include" not in text and "#program" not in text:
        return Source(tuple(statements), tuple(notes))
    kept: list[Statement] = []
    hidden: list[Statement] = []
    in_base = True
    for statement in statements:
        if statement.code.startswith("#program"):
            in_base = bool(_BASE.fullmatch(statement.code))
            hidden += [] if in_base else [statement]
        elif in_base and "#include" in statement.code:
            path = _included_path(statement, folder, root, depth)
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                inner = _scan(read_text(path), path, os.path.dirname(path), root, seen, depth + 1)
                kept += inner.statements
                notes += inner.notes
                hidden += inner.hidden
        elif in_base or _GLOBAL.fullmatch(statement.code):
            kept.append(statement)
    return Source(tuple(kept), tuple(notes), tuple(hidden))


def _included_path(statement: Statement, folder: str | None, root: str | None, depth: int) -> str:
    match = _INCLUDE.fullmatch(statement.text)
    if not match:
        raise statement.error("this #include is not supported", 'write #include "file.lp".')
    if folder is None:
        raise statement.error("#include needs a folder, and this text is no file", "paste the rules in")
    if depth >= MAX_INCLUDE_DEPTH:
        raise statement.error(f"#include nests deeper than the limit of {MAX_INCLUDE_DEPTH} files")
    path = os.path.join(folder or os.curdir, match[1])
    if root is not None and os.path.commonpath([root, os.path.realpath(path)]) != root:
        raise statement.error(
            f'#include "{excerpt(match[1])}" leaves the folder of the instance', "pass that file with --rules"
        )
    if not os.path.isfile(path):
        raise statement.error(f'#include "{excerpt(match[1])}" names no file')
    return path


def _split(text: str, file: str) -> tuple[list[Statement], list[Note]]:
    clean, code, notes = _mask(text, file)
    statements = []
    line, start, end, taken = 1, 0, 0, 0
    while match := _STATEMENT.match(code, end):
        line += code.count("\n", start, match.start(1))
        start, end = match.span(1)
        first = taken
        while taken < len(notes) and notes[taken].line < line:
            taken += 1
        masked = match[1]
        own = clean[start:end] if '"' in masked else masked
        statements.append(Statement(file, line, own, masked, tuple(notes[first:taken])))
        if end - start > MAX_NESTING:
            _check_nesting(statements[-1])
    if rest := clean[end:].strip():
        raise InputError(
            f"syntax error: '{excerpt(rest)}' is not a whole statement",
            file,
            line_at(clean, len(clean) - len(clean[end:].lstrip())),
            "end it with a full stop",
        )
    return statements, notes


def _mask(text: str, file: str) -> tuple[str, str, list[Note]]:
    """The text without comments, the same with strings masked, and the declarations."""
    clean: list[str] = []
    code: list[str] = []
    notes = []
    position, line = 0, 1
    while match := _SPECIAL.search(text, position):
        plain = _SPACES.sub(" ", text[position : match.start()])
        line += plain.count("\n")
        token, position = match[0], match.end()
        if token == "#script":
            raise InputError("#script is never run", file, line, "write that part as rules or facts")
        if token == '"':
            hint = r"close it on the same line, and escape only \", \\ and \n"
            raise InputError("syntax error: a string is not closed", file, line, hint)
        if token[0] == '"':
            if re.search("[\ud800-\udfff]", token):
                raise InputError("a string holds characters that are not Unicode", file, line)
            clean += plain, token
            code += plain, '"' + " " * (len(token) - 2) + '"'
            continue
        blank = " "
        if token == "%*":
            position = _block_end(text, position, file, line)
            blank += "\n" * text.count("\n", match.start(), position)
        elif token.startswith(("%@ ", "%@\t")):
            notes.append(Note(file, line, token[2:]))
        line += len(blank) - 1
        clean += plain, blank
        code += plain, blank
    tail = _SPACES.sub(" ", text[position:])
    masked = "".join(code) + tail
    if foreign := _FOREIGN.search(masked):
        raise InputError(
            f"the character '{excerpt(foreign[0]) or ' '}' (U+{ord(foreign[0]):04X}) is not ASCII",
            file,
            line_at(masked, foreign.start()),
            "clingo allows it only in strings and comments",
        )
    return "".join(clean) + tail, masked, notes


def _block_end(text: str, position: int, file: str, line: int) -> int:
    depth = 1
    for match in _IN_BLOCK.finditer(text, position):
        depth += {"%*": 1, "*%": -1}.get(match[0], 0)
        if depth == 0:
            return match.end()
    raise InputError("syntax error: this block comment never ends", file, line, "close it with *%")


def _check_nesting(statement: Statement) -> None:
    """clingo recurses over terms, so brackets, and operators in a row, could overflow its stack."""
    depth = operators = 0
    for sign in re.findall(r"[-+*/\\^?&~|(){},;]|\.\.", statement.code):
        depth += (sign in "({") - (sign in ")}")
        operators = 0 if sign in ",;" else operators + (sign not in "(){}")
        if depth > MAX_NESTING or operators > 10 * MAX_NESTING:
            raise statement.error(
                f"a term nests deeper than the limit of {MAX_NESTING} brackets or {10 * MAX_NESTING} operators"
            )
