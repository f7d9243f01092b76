"""What puzz.link's URLs have in common. They give the columns first. A URL is only decoded, never fetched."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pysolve.declarations.schema import Size
from pysolve.errors import InputError, excerpt
from pysolve.grids.layout import Line, bad_cell, check_size, filled, only_line, runs

URL = re.compile(r'^[ \t]*"?(?:https?://[^\s?]+|(?:www\.)?(?:puzz\.link|pzv\.jp)/[^\s?]*)\?(?:type=\w+&)?', re.M)
UNKNOWN = "?"


class Link(NamedTuple):
    """A puzz.link URL taken apart: the board's size, its encoded cells and the line where it stands."""

    size: Size
    body: str
    line: int


def is_url(text: str, name: str = "") -> bool:
    """Whether the text holds a puzz.link URL. `name` is a pattern that the puzzle's name must match."""
    match = URL.search(text)
    return bool(match and re.match(name, text[match.end() :]) and not re.search(r":-|\)\.", text))


def query_of(text: str) -> Line:
    """Return the URL's line number, and what follows its question mark."""
    line, url = only_line(lines_from(URL, text, "a puzz.link URL"))
    return line, URL.sub("", url)


def read_url(text: str, names: Sequence[str]) -> Link:
    line, query = query_of(text)
    name, _, rest = query.partition("/")
    require_name(name, names, line)
    match = re.fullmatch(r"(?:v:[^/]*/)?([0-9]{1,9})/([0-9]{1,9})(?:/([^/]*)/?)?", rest)
    if not match:
        raise InputError("cannot read this URL", line=line, hint=f"one ends like ?{names[0]}/3/3/2g2i2g2")
    check_size(int(match[2]), int(match[1]), line)
    return Link((int(match[2]), int(match[1])), match[3] or "", line)


def write_url(name: str, rows: Sequence[Sequence[str]], body: str) -> str:
    return f"https://puzz.link/p?{name}/{len(rows[0])}/{len(rows)}/{body}"


def require_name(name: str, names: Sequence[str], line: int) -> None:
    if re.sub("_(edit|play)$", "", name) not in names:
        raise InputError(f"this is a board of '{excerpt(name)}', not {names[0]}", line=line)


def numbers_of(link: Link) -> list[str]:
    """Decode the cells in reading order. Clues are hex digits, and the letters g to z are 1 to 20 empty cells."""
    cells: list[str] = []
    for sign in re.findall(r"-[0-9a-f]{2}|.", link.body):
        require_room(link, cells)
        if "g" <= sign <= "z":
            cells += [""] * (ord(sign) - ord("f"))
        elif re.fullmatch(r"-..|[0-9a-f.]", sign):
            cells.append(UNKNOWN if sign == "." else str(int(sign.lstrip("-"), 16)))
        else:
            raise bad_cell(sign, link.line, "a URL has hex digits for clues, . for an unknown one, and g-z for gaps")
    return cells


def as_numbers(rows: Sequence[Sequence[str]]) -> str:
    """Encode rows of cells as the body of a URL, as `numbers_of` reads it."""

    def written(cell: str, length: int) -> str:
        if cell.isdigit():
            return f"{int(cell):x}" if int(cell) < 16 else f"-{int(cell):02x}"
        return "." if cell else gap(length)

    return "".join(written(*run) for run in runs(rows, 20))


def small_clues_of(link: Link) -> list[str]:
    """Decode cells whose clues go up to 4. One hex digit is a clue, and up to two empty cells after it."""
    cells: list[str] = []
    for sign in link.body:
        require_room(link, cells)
        if sign in "0123456789abcde":
            empty, clue = divmod(int(sign, 16), 5)
            cells += [str(clue), *[""] * empty]
        elif sign == ".":
            cells.append(UNKNOWN)
        elif "g" <= sign <= "z":
            cells += [""] * (ord(sign) - ord("f"))
        else:
            raise bad_cell(sign, link.line, "a URL has 0-9 and a-e for clues, and g-z for gaps")
    return cells


def as_small_clues(rows: Sequence[Sequence[str]]) -> str:
    """Encode rows of cells as the body of a URL, as `small_clues_of` reads it. A cell that is no number is unknown."""
    return "".join(cell if cell.isdigit() else "." if cell else gap(length) for cell, length in runs(rows, 20))


def gap(length: int) -> str:
    """Return the letter for a run of 1 to 20 empty cells."""
    return chr(ord("f") + length)


def require_room(link: Link, cells: Sequence[str]) -> None:
    """Refuse a further cell if the board is full already."""
    if len(cells) >= (area := link.size[0] * link.size[1]):
        raise InputError(f"the URL gives more than the board's {area} cells", line=link.line, hint="columns come first")


def lines_from(start: re.Pattern[str], text: str, what: str) -> list[Line]:
    """Return the non-blank lines from the first that matches `start`. `what` names the format in the error."""
    lines = filled(list(enumerate(text.split("\n"), 1)))
    first = next((at for at, (_, line) in enumerate(lines) if start.match(line)), None)
    if first is None:
        raise InputError(f"this is not {what}", line=1)
    return lines[first:]
