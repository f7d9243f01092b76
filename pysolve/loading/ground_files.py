"""Detect files that are ground already."""

import re

from pysolve.program.program import GroundFile

FORMATS = ("aspif", "cnf", "wcnf")

_ALIASES = {"dimacs": "cnf"}
_ASPIF = r"\s*asp +[0-9]+ +[0-9]+ +[0-9]+\b"
_COMMENTS = r"(?:[ \t]*+(?:c(?:[ \t].*|[^\w(.].*)?)?\n)*+[ \t]*+"
_DIMACS = rf"{_COMMENTS}p[ \t]+(w?cnf)\s"
_CLAUSE = r"(?:[ \t]++-?[0-9]++)++[ \t]*+"
# WCNF has had no header since 2022. Soft clauses alone look like a board, so they need the file's ending.
_HEADLESS_WCNF = rf"(?m)(?:{_COMMENTS}[0-9]++{_CLAUSE}\n)*+{_COMMENTS}(?:h{_CLAUSE}$)"


def read_ground(text: str, file: str, format: str | None) -> GroundFile | None:
    """The file as a ground program, or None if it is in no such format."""
    format = ground_format(text, file, format)
    if format == "aspif":
        from pysolve.loading.aspif_files import read_aspif_file

        return read_aspif_file(text, file)
    if format:
        from pysolve.loading.dimacs import read_dimacs

        return read_dimacs(text, file, weighted=format == "wcnf")
    return None


def ground_format(text: str, file: str, given: str | None) -> str | None:
    format = _detected(text, file) if given is None else _ALIASES.get(given, given)
    return format if format in FORMATS else None


def _detected(text: str, file: str) -> str | None:
    """A glance comes first, since compiling these patterns would slow every start."""
    if "asp " in text and re.match(_ASPIF, text):
        return "aspif"
    if "cnf" in text and (header := re.match(_DIMACS, text)):
        return header[1]
    if re.search(r"h[ \t]++-?[0-9]", text) and re.match(_HEADLESS_WCNF, text):
        return "wcnf"
    return next((format for format in FORMATS if file.lower().endswith(f".{format}")), None)
