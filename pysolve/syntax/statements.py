"""Cut a program into statements, and refuse what must never reach clingo.

clingo is given these statements and not the file, so it sees exactly what was checked here.
"""

import re
from typing import NamedTuple

from pysolve.errors import InputError, excerpt
from pysolve.syntax.limits import MAX_NESTING
from pysolve.syntax.text import line_at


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


_SPECIAL = re.compile(r'"(?:[^\\"\n]|\\["\\n])*+"|"|%\*|(?:%|#!).*|#script\b')
_IN_BLOCK = re.compile(r"\*%|%\*|%.*")  # As in clingo, a line comment hides a `*%`.
_STATEMENT = re.compile(r"\s*+((?:[^.]++|\.\.)*+\.(?:\s*+\[[^\]]*+\])?)")
_FOREIGN = re.compile(r"[^\t\n -~]")
_SPACES = re.compile("[\x0b\x0c\xa0]")
_THEORY = re.compile(r"#theory\b|&\s*_*[a-z][\w']*\s*(?:\([^{}]*\)\s*)?\{")
_THEORY_TOKEN = re.compile(r"[{}(),]|[-/!<=>+*\\?&@|:;~^.]+")


def split_statements(text: str, file: str) -> tuple[list[Statement], list[Note]]:
    """Cut a text into its statements and `%@` lines. `#include` and `#program` are statements like any other."""
    clean, code, notes = _mask(text, file)
    statements = []
    line, start, end, taken = 1, 0, 0, 0
    has_theory = bool(_THEORY.search(code)) if "&" in code or "#theory" in code else False
    while match := _STATEMENT.match(code, end):
        line += code.count("\n", start, match.start(1))
        start, end = match.span(1)
        if has_theory:
            end = _end_past_theory(code, start)
        first = taken
        while taken < len(notes) and notes[taken].line < line:
            taken += 1
        masked = code[start:end]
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


def _end_past_theory(code: str, start: int) -> int:
    """Find where the statement ends, given that an operator in a theory atom or definition may hold a full stop."""
    position = start
    while match := _STATEMENT.match(code, position):
        theory = _THEORY.search(code, position, match.end())
        if theory is None:
            return match.end()
        position = _end_of_theory(code, theory.start())
    return len(code)


def _end_of_theory(code: str, start: int) -> int:
    """Find the end of a theory atom or definition: the first lone `.`, `,`, `;` or `:-` outside its brackets."""
    depth = 0
    for token in _THEORY_TOKEN.finditer(code, start + 1):
        if token[0] in ("{", "("):
            depth += 1
        elif token[0] in ("}", ")"):
            depth -= 1
        elif depth <= 0 and token[0] in (".", ",", ";", ":-"):
            return token.start()
    return len(code)


def _mask(text: str, file: str) -> tuple[str, str, list[Note]]:
    """Return the text without comments, the same with strings masked, and the declarations."""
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
            if not token.isascii() and re.search("[\ud800-\udfff]", token):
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
    """Refuse deep brackets, or many operators in a row. clingo recurses over terms, and its stack could overflow."""
    depth = operators = 0
    code = re.sub(r"(?<=[\w')])\s*+\|(?=\s*-?_*[a-z])", ";", statement.code)  # Such a bar divides a disjunction.
    for sign in re.findall(r"[-+*/\\^?&~|(){},;]|\.\.", code):
        depth += (sign in "({") - (sign in ")}")
        operators = 0 if sign in ",;" else operators + (sign not in "(){}")
        if depth > MAX_NESTING or operators > 10 * MAX_NESTING:
            raise statement.error(
                f"a term nests deeper than the limit of {MAX_NESTING} brackets or {10 * MAX_NESTING} operators"
            )
