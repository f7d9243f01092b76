"""Snakes, beside clingo, CP-SAT and a min-cost flow written for this one puzzle."""

import json
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.measure import PEERS, ROOT, Bench, Run, pysolve, python, require
from pysolve import convert, parse

Grid = list[str]
CLINGO_SECONDS, CPSAT_SECONDS = 3, 60
_PLOT = "Snakes, up to 100x100 (clingo: 12x12 only)"


def scattered(side: int, seed: int, share: float = 0.03, *, one_colour: bool = False) -> Grid:
    """Barriers are kept apart, so that no dead end makes the grid trivially impossible."""
    random = Random(seed)
    barriers: set[tuple[int, int]] = set()
    for row in range(side):
        for column in range(side):
            near = any((row - down, column + right) in barriers for down in (0, 1, 2) for right in (-2, -1, 0, 1, 2))
            if random.random() < share and not near and not (one_colour and (row + column) % 2):
                barriers.add((row, column))
    return ["".join(".#"[(row, column) in barriers] for column in range(side)) for row in range(side)]


def small(bench: Bench) -> None:
    grids = _outside(bench, 12) or [
        scattered(12, seed, 0.08 * (1 + seed % 2), one_colour=seed % 2 == 1) for seed in range(24)
    ]
    runs = _race(bench, grids, ["CP-SAT", "clingo", "clingo, usc"])
    times = [run.seconds for run in runs["pysolve"]]
    bench.report(
        f"Snakes, {len(grids)} grids of 12x12",
        runs,
        {"pysolve": f"slowest is {max(times) / median(times):.1f}x the median"},
    )


def large(bench: Bench) -> None:
    _race(bench, [scattered(300, 1)], [])  # numba compiles the flow once, and keeps it.
    for side, count in ((30, 4), (50, 3), (100, 3), (300, 3)):
        grids = _outside(bench, side) or [scattered(side, seed) for seed in range(count)]
        peers = ["CP-SAT", "min-cost flow"] if side <= 100 else ["min-cost flow"]
        bench.report(f"Snakes, {len(grids)} of {side}x{side}", _race(bench, grids, peers))


def huge(bench: Bench) -> None:
    """It needs about 4 GB. The flow peer had no answer after ten minutes, so the proof is pysolve's own."""
    grid = bench.file("grid.lp", convert(parse("\n".join(scattered(1000, 0)))))
    run = pysolve(grid, "--json", "--memory-limit", "6G")
    require(run.records()[0]["status"] == "optimal", "1000x1000")
    bench.report("Snakes, 1000x1000", {"pysolve": [run]})


def dp(bench: Bench) -> None:
    runs = {}
    for rows in (20, 200):
        path = bench.file("dp.txt", "\n".join(row[:20] for row in scattered(200, 1)[:rows]))
        runs[f"pysolve, {rows}x20"] = [run := pysolve(path, "--engine", "dp", "--quiet")]
        require(run.output == python(PEERS / "flow.py", path).output, f"the DP on {rows}x20")
    bench.report("Snakes by the DP, with a cover", runs)


def _outside(bench: Bench, side: int) -> list[Grid]:
    path = bench.data and bench.data / "snakes.json"
    cases = json.loads(path.read_text()) if path and path.exists() else []
    return [case["grid"] for case in cases if len(case["grid"]) == len(case["grid"][0]) == side]


def _race(bench: Bench, grids: list[Grid], peers: list[str]) -> dict[str, list[Run]]:
    runs: dict[str, list[Run]] = {name: [] for name in ["pysolve", *peers]}
    for grid in grids:
        rows = bench.file("grid.txt", "\n".join(grid))
        facts = bench.file("grid.lp", convert(parse(rows.read_text())))
        flow = python(PEERS / "flow.py", rows)
        for name, its in runs.items():
            run, answer = (flow, flow.output) if name == "min-cost flow" else _solved(name, rows, facts)
            require(run.output is None or int(answer or "") == int(flow.output or ""), f"{name} on {grid}")
            its.append(run)
            if run.output is not None and name != "min-cost flow" and len(grid) <= 100:
                bench.curves.setdefault(_PLOT, {}).setdefault(name, []).append(run.seconds)
    return runs


def _solved(program: str, rows: Path, facts: Path) -> tuple[Run, str | None]:
    """A run, and its answer unless it timed out."""
    if program == "pysolve":
        run = pysolve(facts, "--json")
        return run, run.records()[0]["answer"]
    if program == "CP-SAT":
        run = python(PEERS / "cpsat.py", rows, limit=CPSAT_SECONDS)
        return run, run.output
    options = ["--outf=2", "-q1", f"--opt-strategy={'usc' if program.endswith('usc') else 'bb'}"]
    run = python("-m", "clingo", ROOT / "encodings" / "snakes.lp", facts, *options, limit=CLINGO_SECONDS)
    return run, run.output and str(json.loads(run.output)["Models"].get("Costs", [-2])[0] // 2)
