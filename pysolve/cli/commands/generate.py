"""`pysolve generate`."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from functools import partial

from pysolve.cli.options import Options, add_limits, add_svg
from pysolve.cli.pictures import refuse_overwriting, save_picture
from pysolve.cli.progress import Progress
from pysolve.cli.values import positive, whole_from
from pysolve.errors import LimitReached
from pysolve.loading.boards import write_board, writer
from pysolve.puzzles.extras import Wish
from pysolve.puzzles.registry import encoding_of
from pysolve.workers import supervised

USAGE = "PUZZLE [options]"


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("puzzle", metavar="PUZZLE", help="hashi or snakes")
    add("--size", metavar="RxC", type=_size, default=(9, 9), help="rows and columns (9x9)")
    add("--seed", metavar="S", type=whole_from(0), default=0, help="the same seed gives the same board")
    add("--density", metavar="D", type=positive, help="the share of cells with an island or barrier")
    variants = "hashi: no_loops, max_bridges=N, unknown=SHARE"
    add("--variant", metavar="NAME[=V]", action="append", default=[], type=_variant, help=variants)
    add("--to", metavar="FORMAT", default="facts", help="facts (the default), grid, has, tatham, puzzlink")
    add_svg(parser)
    add_limits(parser)


def run(options: Options) -> int:
    encoding_of(options.puzzle)
    writer(options.to, options.puzzle)  # A wrong name should not have to wait for the board.
    if options.svg:
        refuse_overwriting(options.svg)
    progress = Progress()
    try:
        ((text, svg),) = supervised(partial(_generated, options), options.limits, tick=partial(progress.show, 0, 1))
    except LimitReached as limit:
        raise LimitReached(f"stopped at the {limit}") from None
    finally:
        progress.clear()
    print(text, end="")
    if options.svg:
        save_picture(options.svg, svg)
    return 0


def _generated(options: Options) -> Iterator[tuple[str, str | None]]:
    from pysolve.reasoning.generate import generate

    rows, columns = options.size
    instance = generate(options.puzzle, Wish(rows, columns, options.density, dict(options.variant)), options.seed)
    yield write_board(instance, options.to), instance.svg() if options.svg else None


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:[x×]([0-9]{1,9}))?", text.lower())
    if not match:
        raise ArgumentTypeError(f"expected rows and columns such as 9x12, not '{text}'")
    return int(match[1]), int(match[2] or match[1])


def _variant(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    return name.replace("-", "_"), value
