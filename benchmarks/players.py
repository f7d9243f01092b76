"""What a setter waits for: grading a board, and making one."""

from benchmarks.measure import Bench, Run, pysolve, python, require
from pysolve import convert, count, generate, parse

_BOARDS = 9


def grading_and_generating(bench: Bench) -> None:
    empty = bench.file("empty.lp", "")
    runs: dict[str, list[Run]] = {"clingo's start-up": [], "grade, 15x15 Hashi": [], "generate, 9x9 Sudoku": []}
    for seed in range(_BOARDS):
        board = bench.file("board.lp", convert(generate("hashi", (15, 15), seed=seed)))
        runs["clingo's start-up"].append(python("-m", "clingo", empty))
        runs["grade, 15x15 Hashi"].append(graded := pysolve("grade", board, "--json"))
        runs["generate, 9x9 Sudoku"].append(made := pysolve("generate", "sudoku", "--seed", seed))
        require(graded.records()[0]["grade"] and count(parse(made.output or ""), "asp") == 1, f"seed {seed}")
    notes = {name: f"the slowest takes {max(run.seconds for run in its):.2f} s" for name, its in runs.items()}
    bench.report(f"{_BOARDS} boards", runs, notes)
