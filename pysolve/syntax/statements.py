"""Cut a program into statements, and refuse what must never reach clingo.

clingo is given these statements and not the file, so it sees exactly what was checked here.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from pysolve.errors import InputError, excerpt
from pysolve.syntax.causes import likely_cause
from pysolve.syntax.limits import MAX_NESTING
from pysolve.syntax.text import line_at


class Statement(NamedTuple):
    """One statement, without its comments. In a long file, many plain facts in a row make one, a *run*."""

    file: str
    line: int
    text: str
    code: str
    """The text with the insides of strings masked: safe to search for syntax."""
    notes: tuple["Note", ...] = ()
    """The `%@` lines that stand right before it."""
    run_of: tuple[str, ...] = ()
    """If it is a run, the predicates of its facts."""

    def error(self, message: str, hint: str | None = None, offset: int = 0) -> InputError:
        return InputError(message, self.file, self.line + self.text.count("\n", 0, offset), hint)


class Note(NamedTuple):
    """A comment that starts with `%@ `: a declaration."""

    file: str
    line: int
    text: str

    def error(self, message: str, hint: str | None = None) -> InputError:
        return InputError(message, self.file, self.line, hint)


SCRIPT = "#script."
"""The `code` of a `#script` block. Its `text` is the block as it is written, which must never reach clingo."""

_SCRIPT = r"(?s)#script\s*\(\s*\w+\s*\).*?#end\s*\."
_STRING = r'"((?:[^\\"\n]++|\\["\\n])*+)"'
_CODE = r"""(?:[^"%#]++|"(?:[^\\"\n]++|\\["\\n])*+"|#(?!!|script\b)){0,5000}+"""
"""A stretch of text with no comment, script or unclosed string."""
_COMMENT = re.compile(r"%\*|(?:%|#!).*")
_IN_BLOCK = r"\*%|%\*|%.*"  # As in clingo, a line comment hides a `*%`.
_STATEMENT = re.compile(r"\s*+((?:[^.]++|\.\.)*+\.(?:\s*+\[[^\]]*+\])?)")
_USUAL = bytes([9, 10, *range(32, 127)])
_SPACES = "\x0b\x0c\xa0"
_THEORY = r"#theory\b|&\s*_*[a-z][\w']*\s*(?:\([^{}]*\)\s*)?\{"
_THEORY_TOKEN = r"[{}(),]|[-/!<=>+*\\?&@|:;~^.]+"

_LONG = 50_000
"""The length in characters from which facts are kept in runs. A `Statement` for each costs more than grounding."""
_LONG_BOARD = 1_000
"""The same for a puzzle's instance that has only facts. Those are its inputs, which are read a run at a time."""
_FEWEST_IN_A_RUN = 16
_PLAIN_TERM = r"""(?:0|-?[1-9][0-9]{0,8}+|(?!not\b)[a-z]\w*+|" *+")"""
_PLAIN_FACT = rf"(?!puzzle\(|not\()[a-z]\w*+\({_PLAIN_TERM}(?:, ?{_PLAIN_TERM})*+\)\.(?!\.|\s*+\[)"


def split_statements(text: str, file: str) -> tuple[list[Statement], list[Note]]:
    """Cut a text into its statements and `%@` lines. `#include` and `#program` are statements like any other."""
    scripts: list[str] = []
    clean, code, notes = _mask(text, file, scripts)
    statements = []
    line, start, end, taken = 1, 0, 0, 0
    has_theory = bool(re.search(_THEORY, code)) if "&" in code or "#theory" in code else False
    runs = re.compile(rf"(?:\s*+{_PLAIN_FACT}){{{_FEWEST_IN_A_RUN},5000}}+") if _is_long(code) else None
    while match := _STATEMENT.match(code, end):
        line += code.count("\n", start, match.start(1))
        start, end = match.span(1)
        first = taken
        while taken < len(notes) and notes[taken].line < line:
            taken += 1
        # A note belongs to the statement below it, so runs begin after the last.
        if run := runs and taken == len(notes) and runs.match(code, start):
            end = run.end()
        elif has_theory:
            end = _end_past_theory(code, start)
        masked = code[start:end]
        own = clean[start:end] if '"' in masked else masked
        if masked == SCRIPT:
            own = scripts.pop(0)
        run_of = predicates_of_run(masked) if run else ()
        statements.append(Statement(file, line, own, masked, tuple(notes[first:taken]), run_of))
        if end - start > MAX_NESTING and not run:
            _check_nesting(statements[-1])
    if rest := clean[end:].strip():
        raise InputError(
            f"syntax error: '{excerpt(rest)}' is not a whole statement",
            file,
            line_at(clean, len(clean) - len(clean[end:].lstrip())),
            likely_cause(code[end:]) or "end it with a full stop",
        )
    return statements, notes


def _is_long(code: str) -> bool:
    """Whether the facts of this code are to be kept in runs."""
    if len(code) >= _LONG:
        return True
    return len(code) >= _LONG_BOARD and code.lstrip().startswith("puzzle(") and not any(sign in code for sign in ":{#")


def one_by_one(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Yield the statements, with each run cut into its facts."""
    for statement in statements:
        if not statement.run_of:
            yield statement
            continue
        line, start = statement.line, 0
        for fact in re.finditer(r"\w[^.]*+\.", statement.code):
            line += statement.code.count("\n", start, fact.start())
            start = fact.start()
            yield Statement(statement.file, line, statement.text[start : fact.end()], fact[0])


def numeric_facts(run: Statement) -> list[tuple[str, tuple[int, ...]]]:
    """Read the name and the arguments of each fact of a run, all of whose arguments are numbers."""
    names, arguments = _names_and_arguments(run.code)
    return [(name.strip(), tuple(map(int, its.split(",")))) for name, its in zip(names, arguments, strict=True)]


def predicates_of_run(code: str) -> tuple[str, ...]:
    """List the signatures of some facts, each of which has flat arguments."""
    names, arguments = _names_and_arguments(code)
    kinds = set(zip(names, map(str.count, arguments, repeat(",")), strict=True))
    return tuple(sorted({f"{name.strip()}/{commas + 1}" for name, commas in kinds}))


def _names_and_arguments(code: str) -> tuple[list[str], list[str]]:
    """Cut a run's code into what stands before each fact's brackets, and what stands inside them."""
    pieces = code.replace(").", "(").split("(")
    return pieces[:-1:2], pieces[1::2]


def _end_past_theory(code: str, start: int) -> int:
    """Find where the statement ends, given that an operator in a theory atom or definition may hold a full stop."""
    position = start
    while match := _STATEMENT.match(code, position):
        theory = re.compile(_THEORY).search(code, position, match.end())
        if theory is None:
            return match.end()
        position = _end_of_theory(code, theory.start())
    return len(code)


def _end_of_theory(code: str, start: int) -> int:
    """Find the end of a theory atom or definition: the first lone `.`, `,`, `;` or `:-` outside its brackets."""
    depth = 0
    for token in re.compile(_THEORY_TOKEN).finditer(code, start + 1):
        if token[0] in ("{", "("):
            depth += 1
        elif token[0] in ("}", ")"):
            depth -= 1
        elif depth <= 0 and token[0] in (".", ",", ";", ":-"):
            return token.start()
    return len(code)


def _mask(text: str, file: str, scripts: list[str]) -> tuple[str, str, list[Note]]:
    """Return the text without comments, the same with strings masked, and the `%@` lines.

    Each `#script` block is replaced by `SCRIPT`, and appended to `scripts`.
    """
    clean: list[str] = []
    code: list[str] = []
    notes = []
    position, line = 0, 1
    while position < len(text):
        if comment := _COMMENT.match(text, position):
            end = _block_end(text, comment.end(), file, line) if comment[0] == "%*" else comment.end()
            if comment[0].startswith(("%@ ", "%@\t")):
                notes.append(Note(file, line, comment[0][2:]))
            plain = masked = " " + "\n" * text.count("\n", position, end)
        elif text.startswith("#script", position) and (script := re.compile(_SCRIPT).match(text, position)):
            scripts.append(script[0])
            end, plain = script.end(), SCRIPT + " " + "\n" * script[0].count("\n")
            masked = plain
        else:
            end = _code_end(text, position, file, line)
            plain, masked = _with_and_without_strings(text[position:end], file, line)
        clean.append(plain)
        code.append(masked)
        position, line = end, line + plain.count("\n")
    masked = "".join(code)
    has_others = masked.encode(errors="surrogatepass").translate(None, _USUAL)  # Far quicker than the search.
    if foreign := has_others and re.search(r"[^\t\n -~]", masked):
        raise InputError(
            f"the character '{excerpt(foreign[0]) or ' '}' (U+{ord(foreign[0]):04X}) is not ASCII",
            file,
            line_at(masked, foreign.start()),
            "clingo allows it only in strings and comments",
        )
    return "".join(clean) if '"' in masked else masked, masked, notes


def _code_end(text: str, position: int, file: str, line: int) -> int:
    """Find the end of the stretch of code at this position. Raises `InputError` at a bad script or string."""
    if (stretch := re.compile(_CODE).match(text, position)) and stretch.end() > position:
        return stretch.end()
    if text[position] == "#":
        raise InputError("syntax error in this #script", file, line, "begin with #script (python), and end with #end.")
    hint = r"close it on the same line, and escape only \", \\ and \n"
    raise InputError("syntax error: a string is not closed", file, line, hint)


def _with_and_without_strings(stretch: str, file: str, line: int) -> tuple[str, str]:
    """Return a stretch of code with plain spaces, and the same with the insides of its strings masked."""
    pieces = re.split(_STRING, stretch) if "\\" in stretch else stretch.split('"')
    if any(space in stretch for space in _SPACES):
        pieces[::2] = [re.sub(f"[{_SPACES}]", " ", piece) for piece in pieces[::2]]
    for place in range(1, len(pieces), 2) if not stretch.isascii() else ():
        if re.search("[\ud800-\udfff]", pieces[place]):
            its_line = line + "".join(pieces[:place]).count("\n")
            raise InputError("a string holds characters that are not Unicode", file, its_line)
    plain = '"'.join(pieces)
    pieces[1::2] = [" " * len(inside) for inside in pieces[1::2]]
    return plain, '"'.join(pieces)


def _block_end(text: str, position: int, file: str, line: int) -> int:
    depth = 1
    for match in re.compile(_IN_BLOCK).finditer(text, position):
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
