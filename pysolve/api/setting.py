"""Make boards, grade them, give hints on them, and print them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from pysolve.api.arguments import Path, finding
from pysolve.errors import InputError
from pysolve.inputs.solutions import GivenSolutions
from pysolve.instance import Instance
from pysolve.runtime.limits import checked_limits

if TYPE_CHECKING:
    from threading import Event

    from pysolve.reasoning.grade import Grade
    from pysolve.reasoning.hint import Hint


def hint(
    instance: Instance,
    moves: str | Iterable[str] = (),
    *,
    walk: bool = False,
    unfold: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Hint":
    """Find what holds in every solution, and a next step after the moves, or the move that went wrong.

    With `walk`, `steps` has every step up to the solution. With `unfold`, `chain` has the step's small deductions.
    """
    from pysolve.operations.reason import HintRequest
    from pysolve.reasoning.hint import Hint

    return finding(
        HintRequest(GivenSolutions.of(moves), walk, unfold),
        instance,
        Hint,
        checked_limits(time_limit, memory_limit, stop),
    )


def grade(
    instance: Instance,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Grade":
    """Say how hard the board is for a person."""
    from pysolve.operations.reason import GradeRequest
    from pysolve.reasoning.grade import Grade

    return finding(GradeRequest(), instance, Grade, checked_limits(time_limit, memory_limit, stop))


def generate(
    puzzle: Path,
    size: tuple[int, int] = (9, 9),
    *,
    seed: int = 0,
    density: float | None = None,
    variants: Mapping[str, object] | None = None,
    grade: str | None = None,
    symmetry: str = "none",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Instance:
    """Make a new instance of (rows, columns) cells, the same for the same arguments. `puzzle` may be a file."""
    from pysolve.generating.generate import BoardOptions, settings_of
    from pysolve.operations.generate import GenerateRequest

    if not isinstance(size, Sequence) or len(size) != 2:
        raise InputError("size must be a pair of rows and columns")
    if not all(isinstance(number, int) for number in (*size, seed)):
        raise InputError("size and seed take whole numbers")
    chosen = {
        name: "" if value is True else str(value) for name, value in (variants or {}).items() if value is not False
    }
    options = BoardOptions(
        os.fspath(puzzle), settings_of(os.fspath(puzzle)), (size[0], size[1]), density, chosen, grade, symmetry
    )
    (board,) = GenerateRequest(options, seed).updates(checked_limits(time_limit, memory_limit, stop))
    instance: Instance = board.instance
    return instance


def book(
    instances: Iterable[Instance],
    *,
    per_page: int = 4,
    solutions: bool = False,
    title: str = "Puzzles",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> bytes:
    """Make a PDF of the boards, with 1, 2, 4 or 6 on each A4 page. The limits are for each board."""
    from pysolve.drawing.book import PER_PAGE, Entry, require_typst
    from pysolve.operations.book import EntryRequest, typeset

    require_typst()
    boards = [instances] if isinstance(instances, Instance) else list(instances)
    if per_page not in PER_PAGE or not boards:
        raise InputError("a book needs some boards, and 1, 2, 4 or 6 of them on a page")
    limits = checked_limits(time_limit, memory_limit, stop)
    entries = [finding(EntryRequest(), board, Entry, limits) for board in boards]
    return typeset(entries, title, per_page, limits, solutions=solutions)
