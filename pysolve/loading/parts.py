"""A file that holds several boards stands for a batch."""

import re

from pysolve.errors import InputError
from pysolve.loading.ground_files import ground_format
from pysolve.loading.looks import MARK, is_program
from pysolve.loading.settings import Settings
from pysolve.program.encoding import read_encoding


def parts_of(text: str, path: str, settings: Settings) -> list[tuple[int, str]]:
    """Each board's first line number and text. Empty unless there are several."""
    if text.startswith(MARK):
        return _marked(text)
    if is_program(text) or settings.format in ("facts", "lp") or ground_format(text, path, settings.format):
        return []
    from pysolve.grids.legend import Legend  # Facts should not wait for the readers of grids.
    from pysolve.grids.splitting import boards_in
    from pysolve.loading.boards import claimant, puzzle_by_ending
    from pysolve.puzzles.formats import legend_of

    try:
        if settings.encoding and (declared := read_encoding(settings.encoding).declarations).cells:
            return boards_in(text, Legend(declared))
        puzzle = settings.puzzle or puzzle_by_ending(path)
        if puzzle is None and re.search(r"\n\s*\n\s*\S|[^\n]{81}|[A-Za-z]{3}", text):  # Else no legend could matter.
            puzzle = (claimant(text) or (0, None))[1]
        return boards_in(text, legend_of(puzzle) if puzzle else None)
    except InputError:  # Reading the file will say what is wrong.
        return []


def _marked(text: str) -> list[tuple[int, str]]:
    parts, line = [], 1
    for part in re.split(f"^(?={re.escape(MARK)})", text, flags=re.M)[1:]:
        parts.append((line, part))
        line += part.count("\n")
    return parts if len(parts) > 1 else []
