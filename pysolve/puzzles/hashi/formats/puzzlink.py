"""puzz.link's URLs, which give the columns first, and its pzprv3 files, which give the rows first.

A URL is only decoded, never fetched.
"""

import re

from pysolve.errors import InputError, excerpt
from pysolve.program.atoms import Facts
from pysolve.puzzles.hashi.formats.board import UNKNOWN, Clue, facts_of, only_line, read_rows, refuse, rows_of, runs
from pysolve.puzzles.layout import Line, bad_cell, check_size, filled

_URL = re.compile(r'^[ \t]*"?(?:https?://[^\s?]+|(?:www\.)?(?:puzz\.link|pzv\.jp)/[^\s?]*)\?', re.M)
_FILE = re.compile(r"^[ \t]*pzprv3(\.[0-9])?[ \t]*$", re.M)
_NAME = re.compile(r"(hashi|hashikake|bridges)(_edit)?")


def is_url(text: str) -> bool:
    return bool(_URL.search(text)) and not re.search(r":-|\)\.", text)


def read_url(text: str) -> Facts:
    line, url = only_line(_lines_from(_URL, text, "a puzz.link URL"))
    name, _, rest = url.partition("?")[2].partition("/")
    _check_name(name, line)
    match = re.fullmatch(r"(?:v:[^/]*/)?([0-9]{1,9})/([0-9]{1,9})(?:/([^/]*)/?)?", rest)
    if not match:
        raise InputError("cannot read this URL", line=line, hint="one ends like ?hashi/3/3/2g2i2g2")
    width, height = int(match[1]), int(match[2])
    check_size(height, width, line)
    cells: list[Clue] = []
    for token in re.finditer(r"-[0-9a-f]{2}|.", match[3] or ""):
        sign = token[0]
        if len(cells) >= height * width:
            raise InputError(
                f"the URL gives more than the board's {height * width} cells", line=line, hint="columns come first"
            )
        if "g" <= sign <= "z":
            cells += [None] * (ord(sign) - ord("f"))
        elif re.fullmatch(r"-..|[0-9a-f.]", sign):
            cells.append(UNKNOWN if sign == "." else int(sign.lstrip("-"), 16))
        else:
            raise bad_cell(sign, line, "a URL has hex digits for clues, . for an unknown one, and g-z for water")
    return facts_of(height, width, cells)


def write_url(facts: Facts) -> str:
    refuse(facts, "a puzz.link URL", clues=range(256), unknown=True)
    rows = rows_of(facts)
    cells = "".join(_written(clue, length) for clue, length in runs(rows, 20))
    return f"https://puzz.link/p?hashi/{len(rows[0])}/{len(rows)}/{cells}"


def is_file(text: str) -> bool:
    return bool(_FILE.search(text))


def read_file(text: str) -> Facts:
    lines = _lines_from(_FILE, text, "a pzprv3 file")
    if len(lines) < 4 or not all(re.fullmatch(r"\s*[0-9]{1,9}\s*", line) for _, line in lines[2:4]):
        raise InputError("a pzprv3 file goes on with the puzzle, the rows and the columns", line=lines[0][0])
    _check_name(lines[1][1].strip(), lines[1][0])
    height, width = int(lines[2][1]), int(lines[3][1])
    check_size(height, width, lines[2][0])
    facts = read_rows([(number, line.split()) for number, line in lines[4 : 4 + height]], (".",), ("-",))
    if facts["size"] != [(height, width)]:
        message = "the header announces {} x {} cells, and the board has {} x {}"
        raise InputError(message.format(height, width, *facts["size"][0]), line=lines[2][0], hint="rows come first")
    if second := [number for number, line in lines[1:] if _FILE.match(line)]:
        raise InputError("a second board starts here", line=second[0], hint="use a file for each board")
    return facts


def _lines_from(start: re.Pattern[str], text: str, what: str) -> list[Line]:
    lines = filled(list(enumerate(text.split("\n"), 1)))
    first = next((at for at, (_, line) in enumerate(lines) if start.match(line)), None)
    if first is None:
        raise InputError(f"this is not {what}", line=1)
    return lines[first:]


def _check_name(name: str, line: int) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(f"this is a board of '{excerpt(name)}'", line=line, hint="only Hashi is read in this format")


def _written(clue: Clue, length: int) -> str:
    if isinstance(clue, int):
        return f"{clue:x}" if clue < 16 else f"-{clue:02x}"
    return "." if clue else chr(ord("f") + length)
