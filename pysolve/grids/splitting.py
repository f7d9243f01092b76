"""Cut a text that holds several boards into one text for each."""

import re
from contextlib import suppress

from pysolve.errors import InputError
from pysolve.grids import puzzlink, tatham
from pysolve.grids.boxes import rows_on_one_line
from pysolve.grids.framed import frame_of
from pysolve.grids.layout import Line, body, filled, is_title
from pysolve.grids.legend import Legend
from pysolve.grids.typed import read_grid

_TERM_END = re.compile(r"(?<=[\])])\s*\.(?=\s|$)")
_EMPTY_CELL = re.compile(r"[-._*·]|(?<![1-9])0")


def boards_in(text: str, legend: Legend | None) -> list[Line]:
    """Return each board's first line number and text, or nothing unless there are several."""
    lines = [line for line in enumerate(text.split("\n"), 1) if not line[1].lstrip().startswith("%")]
    boards = _on_a_line_each(filled(lines), legend)
    if not boards and re.search(r"\[\s*[\[\]()]", text):
        boards = _terms(text)
    elif not boards and not re.search(r"[{}]|pzprv3|SAVEFILE", text):
        boards = _grids(lines, legend)
        if len(boards) > 1 and legend and legend.sizes and _is_one_board(legend, text):
            return []
    return boards if len(boards) > 1 else []


def _on_a_line_each(lines: list[Line], legend: Legend | None) -> list[Line]:
    """Find boards of one line each. If the first line is a board, every line but a note counts as one, even if bad."""

    def is_board(line: str) -> bool:
        if tatham.ID.fullmatch(line) or puzzlink.URL.match(line):
            return True
        if not (legend and legend.sizes):
            return False
        cells = sum(row.count(",") + 1 for row in rows_on_one_line(legend, line))
        return cells > 0 and all(cells != width for _, width in legend.sizes)  # 16 cells may be one row of 16x16.

    def is_note(line: str) -> bool:
        return line.startswith("#") or (is_title(line) and not is_board(line))

    first = next((line for _, line in lines if not is_note(line)), "")
    return [entry for entry in lines if not is_note(entry[1])] if is_board(first) else []


def _terms(text: str) -> list[Line]:
    """Split the text into Prolog terms, each of which ends in a full stop."""
    text = re.sub(r"%.*", "", text)
    terms, start, line = [], 0, 1
    for end in [*(match.end() for match in _TERM_END.finditer(text)), len(text)]:
        if "[" in (term := text[start:end]):
            terms.append((line, term))
        start, line = end, line + term.count("\n")
    return terms


def _grids(lines: list[Line], legend: Legend | None) -> list[Line]:
    """Find grids of two rows or more, divided by blank lines, or each below a title of its own."""
    row = legend.row if legend else "(?!)"

    def is_words(line: str) -> bool:
        return is_title(line) and not re.search("[,;\t]", line.strip(",;\t")) and not re.fullmatch(row, line)

    titled = any(is_words(line) for _, line in filled(lines)[:1])
    paragraphs: list[list[Line]] = [[]]
    for number, line in lines:
        if not line.strip() or (titled and is_words(line) and " " in line.strip()):
            paragraphs.append([])
        else:
            paragraphs[-1].append((number, line))
    texts = [(each[0][0], "\n".join(line for _, line in each)) for each in paragraphs if each]
    grids = [(number, text) for number, text in texts if body(text, row)] if len(texts) > 1 else []
    bodies = [[line for _, line in body(text, row)] for _, text in grids]
    if legend and legend.is_framed:  # A blank line may also set the margins apart, or the header.
        return grids if all(_is_whole(legend, text) for _, text in grids) else []
    if all(len(rows) > 1 for rows in bodies) and any(_EMPTY_CELL.search("".join(rows)) for rows in bodies):
        return grids
    return []


def _is_whole(legend: Legend, text: str) -> bool:
    with suppress(InputError):
        return len(frame_of(legend, text).rows) > 1
    return False


def _is_one_board(legend: Legend, text: str) -> bool:
    """Whether the whole text reads as one board. Blank lines may divide the bands of a Sudoku."""
    with suppress(InputError):
        read_grid(legend, text)
        return True
    return False
