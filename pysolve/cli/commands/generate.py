"""`pysolve generate`: make new instances."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_json, add_limits, add_svg
from pysolve.cli.pictures import refuse_overwriting, save_picture, save_sheet
from pysolve.cli.progress import ProgressLine
from pysolve.cli.rendering import View
from pysolve.cli.values import positive, whole_from
from pysolve.errors import LimitReached
from pysolve.generating.generate import SYMMETRIES, BoardOptions, Generated, settings_of
from pysolve.inputs.writing import as_one_of_several, write_board, writer
from pysolve.operations.generate import GenerateRequest
from pysolve.output import records
from pysolve.reasoning.grade import GRADES


class _Made(NamedTuple):
    text: str
    caption: str
    svg: str | None


def _add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("puzzle", metavar="PUZZLE", help="a name from `pysolve list`, or the file of an encoding")
    add("--size", metavar="RxC", type=_size, help="rows and columns (9x9)")
    add("--seed", metavar="S", type=whole_from(0), default=0, help="the same seed gives the same board")
    add("--grade", metavar="NAME", choices=GRADES, help=", ".join(GRADES))
    add("--symmetry", metavar="KIND", choices=SYMMETRIES, default="none", help="of the clues: none or half-turn")
    add("--count", metavar="N", type=whole_from(1), default=1, help="so many boards, from the seeds that follow")
    add("--density", metavar="D", type=positive, help="the share of cells with an island, a barrier or a wall")
    variants = "hashi: no_loops, max_bridges=N, unknown=SHARE, edges"
    add("--variant", metavar="NAME[=V]", action="append", default=[], type=_variant, help=variants)
    add("--to", metavar="FORMAT", default="facts", help="facts (the default), grid, has, line, tatham, puzzlink")
    add_json(parser)
    add_svg(parser)
    add_limits(parser)


def _run(options: Options) -> int:
    settings = settings_of(options.puzzle)
    wanted = BoardOptions(options.puzzle, settings, options.size, options.density, dict(options.variant), options.grade)
    wanted = wanted._replace(symmetry=options.symmetry)
    writer(options.to, settings.puzzle, wanted.encoding.declarations)  # A wrong name should not have to wait.
    request = GenerateRequest(wanted, options.seed, options.count)
    if options.svg:
        refuse_overwriting(options.svg)
    made: list[_Made] = []
    try:
        with closing(ProgressLine()) as progress:
            render = partial(_render, options.view, options.to, request)
            for board in request.updates(options.limits, lambda: progress.show(len(made), options.count), render):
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


GENERATE = Command("PUZZLE [options]", _add_options, _run)


def _render(view: View, to: str, request: GenerateRequest, boards: Iterator[Generated]) -> Iterator[_Made]:
    for number, board in enumerate(boards, 1):
        words = [f"{number}. {board.instance.title}", request.options.grade, f"seed {board.seed}"]
        text = write_board(board.instance, to)
        if view.json:
            text = records.dumps(records.of_generated(board, text)) + "\n"
        elif request.total > 1:
            text = as_one_of_several(text, to, number, board.seed)
        yield _Made(text, ", ".join(filter(None, words)), board.instance.svg() if view.draws else None)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:[x×]([0-9]{1,9}))?", text.lower())
    if not match:
        raise ArgumentTypeError(f"expected rows and columns such as 9x12, not '{text}'")
    return int(match[1]), int(match[2] or match[1])


def _variant(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    return name.replace("-", "_"), value
