"""puzz.link's URLs, and its pzprv3 files, which give the rows first."""

import re

from pysolve.errors import InputError
from pysolve.grids import puzzlink
from pysolve.grids.layout import bad_cell, check_size, rectangle
from pysolve.puzzles.hashi.formats.board import facts_of, refuse, rows_of
from pysolve.syntax.atoms import Facts

_FILE = re.compile(r"^[ \t]*pzprv3(\.[0-9])?[ \t]*$", re.M)
_NAMES = ("hashi", "hashikake", "bridges")


def read_url(text: str) -> Facts:
    line, query = puzzlink.query_of(text)
    if query.startswith("pzprv3"):  # A whole file, with slashes for line ends and perhaps other signs for spaces.
        try:
            return read_file(re.sub(r"%20|[_+]", " ", query).replace("/", "\n"))
        except InputError as error:
            raise InputError(error.message, line=line, hint=error.hint) from None
    link = puzzlink.read_url(text, _NAMES)
    return facts_of(*link.size, puzzlink.numbers_of(link))


def write_url(facts: Facts) -> str:
    refuse(facts, "a puzz.link URL", clues=range(256), unknown=True)
    rows = rows_of(facts)
    return puzzlink.write_url(_NAMES[0], rows, puzzlink.as_numbers(rows))


def is_file(text: str) -> bool:
    return bool(_FILE.search(text))


def read_file(text: str) -> Facts:
    lines = puzzlink.lines_from(_FILE, text, "a pzprv3 file")
    if len(lines) > 1:
        puzzlink.require_name(lines[1][1].strip(), _NAMES, lines[1][0])
    if len(lines) < 4 or not all(re.fullmatch(r"\s*[0-9]{1,9}\s*", line) for _, line in lines[2:4]):
        raise InputError("a pzprv3 file goes on with the puzzle, the rows and the columns", line=lines[0][0])
    height, width = int(lines[2][1]), int(lines[3][1])
    check_size(height, width, lines[2][0])
    rows = [(number, line.split()) for number, line in lines[4 : 4 + height]]
    if (shape := rectangle(rows)) != (height, width):
        message = "the header announces {} x {} cells, and the board has {} x {}"
        raise InputError(message.format(height, width, *shape), line=lines[2][0], hint="rows come first")
    if second := [number for number, line in lines[1:] if _FILE.match(line)]:
        raise InputError("a second board starts here", line=second[0], hint="use a file for each board")
    return facts_of(height, width, [_cell(cell, number) for number, row in rows for cell in row])


def _cell(text: str, line: int) -> str:
    if not re.fullmatch(r"[-.]|[0-9]{1,2}", text):
        raise bad_cell(text, line, "write a clue, . for water, or - for an unknown clue")
    return {".": "", "-": puzzlink.UNKNOWN}.get(text, text)
