"""`python -m benchmarks [SUITE...] [--data FOLDER] [--seed N] [--plots FOLDER]`."""

import argparse
import compileall
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pysolve
from benchmarks import (
    castles,
    counting,
    debugging,
    easy,
    hashi,
    optimising,
    overhead,
    page,
    players,
    public,
    snakes,
    sparse_counts,
)
from benchmarks.measure import Bench
from pysolve.drawing.cactus import cactus

SUITES: dict[str, Callable[[Bench], None]] = {
    "public": partial(public.optimisation, held_out=False),
    "public-held-out": partial(public.optimisation, held_out=True),
    "decision": partial(public.decision, held_out=False),
    "decision-held-out": partial(public.decision, held_out=True),
    "snakes": snakes.small,
    "snakes-large": snakes.large,
    "snakes-huge": snakes.huge,
    "snakes-dp": snakes.dp,
    "hashi": hashi.first_solutions,
    "castles": castles.frontier,
    "grids": counting.grids,
    "count": counting.choice_of_engine,
    "sparse": sparse_counts.beside_peers,
    "sparse-scaling": sparse_counts.scaling,
    "weighing": sparse_counts.weighing,
    "euler": castles.euler,
    "players": players.grading_and_generating,
    "hints": players.first_hint,
    "page": page.typing_a_clue,
    "debugging": debugging.why_and_explain,
    "start-up": overhead.start_up,
    "reading": overhead.reading,
    "easy": easy.easy_programs,
    "textbook": optimising.textbook,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; all by default")
    parser.add_argument("--data", type=Path, help="a folder of outside sets, as docs/benchmarks.md describes it")
    parser.add_argument("--plots", type=Path, default=Path(), help="the folder for the plots")
    parser.add_argument("--seed", type=int, default=0, help="for the textbook problems and the sparse graphs")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"unknown suite {min(unknown)}")
    if options.data and not options.data.is_dir():
        parser.error(f"{options.data} is no folder")
    compileall.compile_dir(Path(pysolve.__file__).parent, quiet=1)  # As pip does, and as the peers have it.
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.data, options.seed, options.plots)
        counting.warm_up(bench)
        print("| Work | Program | Time | Beside the first | Peak memory | Notes |\n|---|---|--:|--:|--:|---|")
        for name in options.suites or SUITES:
            SUITES[name](bench)
    for title, curves in bench.curves.items():
        name = title.replace(",", " ").split()[0].lower()
        (options.plots / f"cactus-{name}.svg").write_text(cactus(title, curves), encoding="utf-8")


main()
