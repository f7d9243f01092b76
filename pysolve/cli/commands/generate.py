"""`pysolve generate`."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple

from pysolve.cli.options import Options, add_json, add_limits, add_svg
from pysolve.cli.pictures import refuse_overwriting, save_picture, save_sheet
from pysolve.cli.progress import Progress
from pysolve.cli.values import positive, whole_from
from pysolve.errors import LimitReached
from pysolve.generating.generate import BoardOptions, Generated, boards
from pysolve.inputs.detection import MARK
from pysolve.inputs.writing import write_board, writer
from pysolve.output import records
from pysolve.reasoning.grade import GRADES
from pysolve.runtime.pool import supervised

USAGE = "PUZZLE [options]"


class _Made(NamedTuple):
    text: str
    caption: str
    svg: str | None


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("puzzle", metavar="PUZZLE", help="a name from `pysolve list`, or the file of an encoding")
    add("--size", metavar="RxC", type=_size, help="rows and columns (9x9)")
    add("--seed", metavar="S", type=whole_from(0), default=0, help="the same seed gives the same board")
    add("--grade", metavar="NAME", choices=GRADES, help=", ".join(GRADES))
    add("--count", metavar="N", type=whole_from(1), default=1, help="so many boards, from the seeds that follow")
    add("--density", metavar="D", type=positive, help="the share of cells with an island, a barrier or a wall")
    variants = "hashi: no_loops, max_bridges=N, unknown=SHARE, edges"
    add("--variant", metavar="NAME[=V]", action="append", default=[], type=_variant, help=variants)
    add("--to", metavar="FORMAT", default="facts", help="facts (the default), grid, has, line, tatham, puzzlink")
    add_json(parser)
    add_svg(parser)
    add_limits(parser)


def run(options: Options) -> int:
    request = BoardOptions(options.puzzle, options.size, options.density, dict(options.variant), options.grade)
    writer(options.to, request.settings.puzzle, request.encoding.declarations)  # A wrong name should not have to wait.
    if options.svg:
        refuse_overwriting(options.svg)
    made: list[_Made] = []
    try:
        with closing(Progress()) as progress:
            task = partial(_made, options, request)
            for board in supervised(task, options.limits, tick=lambda: progress.show(len(made), options.count)):
                progress.clear()
                print(board.text, end="", flush=True)
                made.append(board)
    except LimitReached as limit:
        so_far = f", after {len(made)} of {options.count} boards" if options.count > 1 else ""
        raise LimitReached(f"stopped at the {limit}{so_far}") from None
    finally:
        if options.svg and made and options.count > 1:
            save_sheet(options.svg, [(board.caption, board.svg) for board in made])
        elif options.svg and made:
            save_picture(options.svg, made[0].svg)
    return 0


def _made(options: Options, request: BoardOptions) -> Iterator[_Made]:
    for number, board in enumerate(islice(boards(request, options.seed), options.count), 1):
        caption = ", ".join(filter(None, [f"{number}. {board.instance.title}", request.grade, f"seed {board.seed}"]))
        yield _Made(_text(options, board, number), caption, board.instance.svg() if options.svg else None)


def _text(options: Options, board: Generated, number: int) -> str:
    """Several boards are written so that they are read back as a batch."""
    text = write_board(board.instance, options.to)
    if options.json:
        return records.dumps(records.of_generated(board, text)) + "\n"
    is_one_row = options.to == "grid" and text.count("\n") == 1
    if options.count > 1 and (options.to in ("facts", "lp") or is_one_row):
        return f"{MARK}{number}, seed {board.seed} ---\n{text}"
    return f"\n{text}" if number > 1 and text.count("\n") > 1 else text


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:[x×]([0-9]{1,9}))?", text.lower())
    if not match:
        raise ArgumentTypeError(f"expected rows and columns such as 9x12, not '{text}'")
    return int(match[1]), int(match[2] or match[1])


def _variant(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    return name.replace("-", "_"), value
