"""First solutions of large Hashi boards, beside a bare clingo script."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.measure import PEERS, ROOT, Bench, Run, pysolve, python, require
from pysolve import Instance, convert, load
from pysolve.inputs.resolve import resolve_facts
from pysolve.inputs.settings import Settings
from pysolve.puzzles.extras import BoardSpec
from pysolve.puzzles.hashi.checker import check
from pysolve.puzzles.hashi.generator import propose
from pysolve.puzzles.registry import encoding_of
from pysolve.runtime.machine import usable_cores

_BATCH = 60
"""The programs take turns at so many boards, so that a drift in the machine's speed meets them all."""
SCRIPTS = {
    "clingo script": [PEERS / "hashi.lp", ""],
    "clingo script, best preset": [PEERS / "hashi.lp", "--configuration=handy"],
    "clingo script, pysolve's rules and settings": [
        ROOT / "encodings" / "hashi.lp",
        " ".join(encoding_of("hashi").declarations.tune),
    ],
}


def first_solutions(bench: Bench) -> None:
    """Unlike the scripts, pysolve validates each board and checks each solution."""
    sizes: dict[int, list[Instance]] = {}
    for board in _boards(bench):
        sizes.setdefault(round(len(board.facts["island"]), -2), []).append(board)
    for size, boards in sorted(sizes.items()):
        files = [bench.file(f"{size}/{number:05}.lp", convert(board)) for number, board in enumerate(boards)]
        turns = [_turn(files[start : start + _BATCH]) for start in range(0, len(files), _BATCH)]
        runs = {name: [_together([turn[name] for turn in turns])] for name in turns[0]}
        for name, (run,) in runs.items():
            for board, record in zip(boards, run.records(), strict=True):
                solved = record["solutions"] and not check(board.facts, frozenset(record["solutions"][0]))
                require(solved, f"{name} on {board.file}")
        notes = dict.fromkeys(runs, "one core") | {"pysolve": f"{usable_cores()} cores; the memory is one worker's"}
        bench.report(f"Hashi, {len(boards)} boards of {size} islands", runs, notes)


def _turn(files: list[Path]) -> dict[str, Run]:
    runs = {"pysolve -j 1": pysolve(*files, "-n", 1, "--json", "-j", 1), "pysolve": pysolve(*files, "-n", 1, "--json")}
    return runs | {name: python(PEERS / "clingo_batch.py", *script, *files) for name, script in SCRIPTS.items()}


def _together(runs: list[Run]) -> Run:
    output = "\n".join(run.output or "" for run in runs)
    return Run(sum(run.seconds for run in runs), max(run.megabytes for run in runs), output)


def _boards(bench: Bench) -> Iterator[Instance]:
    outside = sorted(bench.data.rglob("*.has")) if bench.data else []
    yield from map(load, outside)
    for seed in () if outside else range(100):
        yield resolve_facts(
            next(propose(Random(seed), BoardSpec(45, 45, 0.1975, {}))), f"seed {seed}", Settings("hashi")
        )
