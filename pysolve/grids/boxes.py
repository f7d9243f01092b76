"""Tell a board's rows from all that is drawn around them. The board must have one of a few sizes, as a Sudoku has."""

import re

from pysolve.grids.layout import Line
from pysolve.grids.legend import Legend

_UPRIGHT = "|\u2502\u2503\u2551"
_RULER = re.compile(r"[-+=*.:'|\s\u2500-\u257f]*(?:--|==|[\u2500\u2501\u2550])[-+=*.:'|\s\u2500-\u257f]*")


def unboxed(legend: Legend, lines: list[Line]) -> list[Line]:
    """Return the rows, without notes, gaps and the lines between boxes. A whole board on one line is cut into rows."""
    notes = tuple(start for start in ("#", "[Puzzle]") if start not in legend.tokens)
    bars = {ord(sign): " " for sign in _UPRIGHT if sign not in legend.tokens}
    lines = [(number, line.translate(bars)) for number, line in lines if not line.startswith(notes)]
    lines = [(number, line) for number, line in lines if line.strip(" ")]  # Tabs alone are a row.
    if len(lines) == 1 and (rows := rows_on_one_line(legend, lines[0][1])):
        return [(lines[0][0], row) for row in rows]
    rows_only = [entry for entry in lines if not _RULER.fullmatch(entry[1]) or _may_be_row(legend, entry[1])]
    if len(rows_only) not in {height for height, _ in legend.sizes}:
        rows_only = [entry for entry in lines if not _RULER.fullmatch(entry[1])]
    packed = [(number, "".join(line.split())) for number, line in rows_only]
    fits = any(len(packed) == height and all(len(row) == width for _, row in packed) for height, width in legend.sizes)
    return packed if fits and not any(re.search("[,;\t]", line) for _, line in rows_only) else rows_only


def rows_on_one_line(legend: Legend, line: str) -> list[str]:
    """Cut a line with the cells of a whole board, packed or divided, into rows. Any other line gives none."""
    line = line.strip().strip('"')
    cells = re.split(r"\s*[,;\t]\s*| +", line) if re.search(r"[\s,;]", line) else list(line)
    for height, width in legend.sizes:
        if len(cells) == height * width:
            return [",".join(cells[at : at + width]) for at in range(0, len(cells), width)]
    return []


def _may_be_row(legend: Legend, line: str) -> bool:
    """Whether a line that looks like a ruler may be a row, since dashes may be empty cells."""
    signs = "".join(line.split())
    return set(signs) <= set(legend.tokens) and any(len(signs) == width for _, width in legend.sizes)
