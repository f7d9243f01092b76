"""Tell clingo source from other text at a glance."""

import os
import re

MARK = "% --- board "
"""Starts each of several boards that `generate` writes as facts."""

_PROGRAM = re.compile(
    r"""^[ \t]*+(?: :- | \#(?:show|const|include|program|minimize|maximize|external|defined|script)\b
                  | -?[a-z]\w*+\([^\[\n]*\)[ \t]*+(?:\.|:-) | -?[a-z]\w*+[ \t]*+:- | :~ | \w*+[ \t]*+\{[ \t]*+-?[a-z] )
        | \A(?:\s*+-?[a-z]\w*+\.)++\s*+\Z""",
    re.M | re.X,
)
_PROLOG_LIST = re.compile(r"(?:\s|%.*+)*+puzzle\([^()]*+\)\s*+:-\s*+\w++\s*+=\s*+\[")
_INLINE = re.compile(
    r"https?://|(www\.)?(puzz\.link|pzv\.jp)/|[0-9]+(x[0-9]+)?([iemLdt][0-9a-zL]*+)?[:#]|\[\s*\[|[0-9.]{81}\Z"
)


def is_program(text: str) -> bool:
    """Whether some line can only be clingo's."""
    return bool(_PROGRAM.search(text)) and not _PROLOG_LIST.match(text)


def cannot_be_program(text: str) -> bool:
    """Whether it is so far from one that clingo's advice would mislead."""
    if is_program(text) or "%*" in text:
        return False
    code = re.sub("%.*", "", text).strip()
    if re.match(r'\{\s*"|[\[<]', code):
        return True
    if re.search(r"[a-z]\(|:[-~]|[{}]|#[a-z]{4}", code):
        return False
    return bool(code) and (not code.endswith(".") or ".." in code or bool(re.match(r"[A-Z]\w*,? +[A-Za-z]", code)))


def is_inline(argument: str) -> bool:
    """Whether an argument is itself a board: a URL, a game ID, a list, a Sudoku's line, or rows joined by slashes."""
    rows = argument.split("/")
    slashed = len(rows) > 1 and len(set(map(len, rows))) == 1 and re.fullmatch(r"(?!\.\.?/)[-0-9?._#/]{3,}", argument)
    return bool(_INLINE.match(argument) or slashed) and not os.path.exists(argument)
