"""Read a part-filled grid as the moves that fill it."""

from pysolve.declarations.steps import steps_of
from pysolve.errors import InputError, excerpt
from pysolve.grids.framed import frame_of
from pysolve.grids.layout import rectangle
from pysolve.grids.legend import Legend
from pysolve.grids.typed import cells_of
from pysolve.ground.program import Program
from pysolve.syntax.atoms import atom
from pysolve.syntax.predicates import name_of, shown
from pysolve.syntax.values import term_of

_EMPTY = ("", ".", "-", "_", "·")
_MARKS = ("*", "o", "O", "#", "1", "●", "★", "█")
_CROSSES = ("x", "X", "×")


def predicate_of_cells(program: Program) -> str | None:
    """Return the one predicate that the moves are over, if that is `name(R,C)` or `name(R,C,Value)`."""
    declared = program.declarations
    predicates = {step.signature for step in steps_of(declared)} or shown(program.everything) or set()
    if len(predicates) == 1 and declared.cells and min(predicates).endswith(("/2", "/3")):
        return min(predicates)
    return None


def moves_in_grid(program: Program, predicate: str, text: str, file: str) -> list[str]:
    """List the grid's moves in reading order. A cell that repeats the board's own is no move, unless it is a value."""
    legend = Legend(program.declarations)
    size = legend.size_of(program.facts)
    try:
        rows = frame_of(legend, text, size).rows if legend.is_framed else cells_of(legend, text)
        if (found := rectangle(rows)) != size:
            raise InputError("this grid is {} x {}, and the board is {} x {}".format(*found, *size), line=rows[0][0])
    except InputError as error:
        raise InputError(error.message, file, error.line, error.hint) from None
    name, has_values, moves = name_of(predicate), predicate.endswith("/3"), []
    for row, ((line, cells), printed) in enumerate(zip(rows, legend.rows_of(program.facts), strict=True), 1):
        for column, (cell, own) in enumerate(zip(cells, printed, strict=True), 1):
            is_value = has_values and cell.isdecimal() and cell not in legend.tokens
            if cell in (*_EMPTY, *legend.empty) or (not is_value and _means_the_same(legend, cell, own)):
                continue
            if has_values:
                moves.append(atom(name, (row, column, int(cell) if is_value else term_of(cell, name))))
            elif cell in (*_MARKS, *_CROSSES):
                moves.append("not " * (cell in _CROSSES) + atom(name, (row, column)))
            else:
                hint = f"write * for {name}, x to rule that out, and the board's own cell elsewhere"
                raise InputError(f"'{excerpt(cell, 20)}' in row {row}, column {column} is no move", file, line, hint)
    return moves


def _means_the_same(legend: Legend, cell: str, own: str) -> bool:
    """Whether a cell is the board's own, perhaps by another token for the same thing."""
    are_tokens = cell in legend.tokens and own in legend.tokens
    return cell == own or (are_tokens and legend.meaning(cell, (1, 1), 1) == legend.meaning(own, (1, 1), 1))
