"""A booklet of boards as a PDF, which Typst sets from our SVG pictures."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pysolve.errors import InputError, excerpt, missing_extra, printable

PER_PAGE = (1, 2, 4, 6)


class Entry(NamedTuple):
    """One board of a booklet."""

    name: str
    """Its puzzle's title."""
    grade: str | None
    rules: str
    puzzle: str
    """The bare board, as SVG."""
    solution: str | None


def require_typst() -> Any:
    """Import Typst, or say how to get it."""
    try:
        import typst
    except ImportError:
        raise missing_extra("book", "book") from None
    return typst


def pdf_of(entries: Sequence[Entry], title: str, per_page: int, *, solutions: bool) -> bytes:
    """Set the boards on A4 pages. It is a PDF/A, so its fonts are embedded and have every character."""
    typst, boards, explained = require_typst(), [], set()
    for number, entry in enumerate(entries, 1):
        size = re.search(r'viewBox="0 0 ([0-9]+) ([0-9]+)"', entry.puzzle)
        assert size
        rules = entry.rules if entry.rules and (entry.name, entry.rules) not in explained else None
        explained.add((entry.name, entry.rules))
        caption = printable(", ".join(filter(None, [entry.name, entry.grade])))
        place = {"number": number, "caption": caption, "width": int(size[1]), "height": int(size[2])}
        boards.append(entry._asdict() | place | {"name": printable(entry.name), "rules": rules and printable(rules)})
    book = {"title": printable(title), "boards": boards, "per_page": per_page, "solutions": solutions}
    layout = Path(__file__).with_suffix(".typ").read_bytes()
    try:
        pdf: bytes = typst.compile(layout, sys_inputs={"book": json.dumps(book)}, pdf_standards="a-2b")
    except typst.TypstError as error:
        raise InputError(
            f"cannot set the book: {excerpt(str(error), 200)}", hint="install a font that has it"
        ) from None
    return pdf
