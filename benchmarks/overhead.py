"""What pysolve costs before it solves anything: starting up, and reading."""

from benchmarks.measure import ROOT, Bench, Run, pysolve, python, require
from pysolve import convert, parse


def start_up(bench: Bench) -> None:
    board = ROOT / "instances" / "hashi" / "wikipedia.lp"
    runs: dict[str, list[Run]] = {"pysolve": [], "clingo": []}
    for _ in range(101):
        runs["pysolve"].append(ours := pysolve(board))
        runs["clingo"].append(theirs := python("-m", "clingo", ROOT / "encodings" / "hashi.lp", board, 10))
        require(
            "1 solution, and that is all" in (ours.output or "") and "Models       : 1\n" in (theirs.output or ""),
            "wikipedia",
        )
    bench.report("The wikipedia board, drawn", runs)


def reading(bench: Bench) -> None:
    """Each board has ten times the cells of the one before, so linear reading takes at most ten times as long."""
    for format in ("facts", "grid"):
        runs = {}
        for rows in (100, 1000, 10_000):
            board = parse("\n".join(["2..." * 25, "..3." * 25] * (rows // 2)))
            run = pysolve("convert", bench.file("board.txt", convert(board, format)))
            require(run.output == convert(board), f"reading {format}")
            runs[f"pysolve, {rows * 100:,} cells"] = [run]
        bench.report(f"Reading Hashi as {format}, and writing facts", runs)
