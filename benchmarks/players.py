"""What a setter waits for: grading a board, making one, and the first hint."""

from benchmarks.measure import ROOT, Bench, Run, pysolve, python, require
from pysolve import convert, count, generate, parse

_BOARDS = 9


def grading_and_generating(bench: Bench) -> None:
    empty = bench.file("empty.lp", "")
    runs: dict[str, list[Run]] = {"clingo's start-up": [], "grade, 15x15 Hashi": [], "generate, 9x9 Sudoku": []}
    runs["the same, of grade medium"] = []
    for seed in range(_BOARDS):
        board = bench.file("board.lp", convert(generate("hashi", (15, 15), seed=seed)))
        runs["clingo's start-up"].append(python("-m", "clingo", empty))
        runs["grade, 15x15 Hashi"].append(graded := pysolve("grade", board, "--json"))
        runs["generate, 9x9 Sudoku"].append(made := pysolve("generate", "sudoku", "--seed", seed))
        runs["the same, of grade medium"].append(pysolve("generate", "sudoku", "--seed", seed, "--grade", "medium"))
        require(graded.records()[0]["grade"] and count(parse(made.output or ""), "asp") == 1, f"seed {seed}")
    notes = {name: f"the slowest takes {max(run.seconds for run in its):.2f} s" for name, its in runs.items()}
    bench.report(f"{_BOARDS} boards", runs, notes)


def first_hint(bench: Bench) -> None:
    """Time the first hint on Kakuro, whose rules are plain sums."""
    boards = {
        "Kakuro, 10x12": ROOT / "instances" / "kakuro" / "10x12.lp",
        "The same size, with runs of up to 9": ROOT / "benchmarks" / "problems" / "kakuro-long-runs.txt",
    }
    for name, board in boards.items():
        runs: dict[str, list[Run]] = {"solve": [], "hint": []}
        for _ in range(_BOARDS):
            for command, its in runs.items():
                its.append(pysolve(command, board, "--puzzle", "kakuro", "--json"))
        solutions, hint = runs["solve"][0].records()[0]["solutions"], runs["hint"][0].records()[0]
        require(all(hint["step"] in solution for solution in solutions), f"the hint on {name}")
        bench.report(name, runs)
