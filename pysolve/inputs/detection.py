"""Tell at a glance what kind of text a file holds: clingo source, a board, or a ground program."""

import os
import re

from pysolve.ground.program import GroundFile

FORMATS = ("aspif", "cnf", "wcnf")

_ALIASES = {"dimacs": "cnf"}
_ASPIF = r"\s*asp +[0-9]+ +[0-9]+ +[0-9]+\b"
_COMMENTS = r"(?:[ \t]*+(?:c(?:[ \t].*|[^\w(.].*)?)?\n)*+[ \t]*+"
_DIMACS = rf"{_COMMENTS}p[ \t]+(w?cnf)\s"
_CLAUSE = r"(?:[ \t]++-?[0-9]++)++[ \t]*+"
# WCNF has had no header since 2022. Soft clauses alone look like a board, so they need the file's ending.
_HEADLESS_WCNF = rf"(?m)(?:{_COMMENTS}[0-9]++{_CLAUSE}\n)*+{_COMMENTS}(?:h{_CLAUSE}$)"

MARK = "% --- board "
"""The comment that starts each of several boards that `generate` writes as facts."""
_ATOM_AS_A_HEAD = r"(?m)^[ \t]*+-?[a-z]\w*+\([^\[\n]*\)[ \t]*+(?:\.|:-)"
_OTHER_SOURCE = r"""(?mx)
    ^[ \t]*+(?: :- | \#(?:show|const|include|program|minimize|maximize|external|defined|script)\b
              | -?[a-z]\w*+[ \t]*+:- | :~ | \w*+[ \t]*+\{[ \t]*+-?[a-z] )
    | \A(?:\s*+-?[a-z]\w*+\.)++\s*+\Z"""
_PROLOG_LIST = r"(?:\s|%.*+)*+puzzle\([^()]*+\)\s*+:-\s*+\w++\s*+=\s*+\["
_INLINE = r"https?://|(www\.)?(puzz\.link|pzv\.jp)/|[0-9]+(x[0-9]+)?([biemLdst][0-9a-zL]*+)?[:#]|\[\s*\[|[0-9.]{81}\Z"


def read_ground(text: str, file: str, format: str | None) -> GroundFile | None:
    """Read the file as a ground program, or return None if it is in no such format."""
    format = ground_format(text, file, format)
    if format == "aspif":
        from pysolve.inputs.aspif_files import read_aspif_file

        return read_aspif_file(text, file)
    if format:
        from pysolve.inputs.dimacs import read_dimacs

        return read_dimacs(text, file, weighted=format == "wcnf")
    return None


def ground_format(text: str, file: str, given: str | None) -> str | None:
    """Return the format of a ground program, as given or detected, or None for any other text."""
    format = _detected(text, file) if given is None else _ALIASES.get(given, given)
    return format if format in FORMATS else None


def _detected(text: str, file: str) -> str | None:
    """Detect a ground format. Cheap tests come first, since compiling these patterns would slow every start."""
    if "asp " in text and re.match(_ASPIF, text):
        return "aspif"
    if "cnf" in text and (header := re.match(_DIMACS, text)):
        return header[1]
    if ("h " in text or "h\t" in text) and re.search(r"h[ \t]++-?[0-9]", text) and re.match(_HEADLESS_WCNF, text):
        return "wcnf"
    return next((format for format in FORMATS if file.lower().endswith(f".{format}")), None)


def is_program(text: str) -> bool:
    """Whether some line of the text can only be clingo source."""
    has_source = ("(" in text and re.search(_ATOM_AS_A_HEAD, text)) or re.search(_OTHER_SOURCE, text)
    return bool(has_source) and not ("[" in text and re.match(_PROLOG_LIST, text))


def cannot_be_program(text: str) -> bool:
    """Whether the text is so unlike clingo source that clingo's error messages would mislead."""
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
    return not os.path.exists(argument) and bool(re.match(_INLINE, argument) or slashed)
