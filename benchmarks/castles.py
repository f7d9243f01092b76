"""Castles: the derived DP beside a model counter, and Project Euler 502."""

from benchmarks.measure import PEERS, ROOT, Bench, Run, pysolve, python, require

CASTLES = ROOT / "instances" / "castles"


def frontier(bench: Bench) -> None:
    board = CASTLES / "13x10.lp"
    cnf = bench.file("castles.cnf", pysolve("export", board).output or "")
    runs: dict[str, list[Run]] = {"pysolve, frontier": [], "Ganak": []}
    for _ in range(7):
        runs["pysolve, frontier"].append(pysolve("count", board, "--engine", "frontier", "--json", "--stats"))
        runs["Ganak"].append(python(PEERS / "ganak.py", cnf, limit=300))
    records = {name: [record for run in its for record in run.records()] for name, its in runs.items()}
    require(all({record["answer"] for record in its} == {"3729050610636"} for its in records.values()), "F(13,10)")
    bench.report("Castles, F(13,10) on the same clauses", runs)
    inner = {
        name: [Run(record.get("seconds") or record["figures"]["seconds"], 0, "") for record in its]
        for name, its in records.items()
    }
    bench.report(
        "The same, without Python's start-up", inner, {"pysolve, frontier": "with grounding and clingo's import"}
    )


def euler(bench: Bench) -> None:
    runs: dict[str, list[Run]] = {"pysolve": [], "clingo's start-up": []}
    for _ in range(11):
        runs["pysolve"].append(run := pysolve(*CASTLES.glob("euler-*.lp"), "--json"))
        runs["clingo's start-up"].append(python("-m", "clingo", bench.file("empty.lp", "")))
        require(sum(int(record["answer"]) for record in run.records()) % 1_000_000_007 == 749485217, "Euler 502")
    bench.report("Euler 502, all three terms", runs)
