"""Counts on sparse graphs by `auto`, beside Ganak and Graphillion; how they scale; and marginals and samples."""

import json
from pathlib import Path

from benchmarks.measure import PEERS, ROOT, Bench, Run, pysolve, python, require
from benchmarks.sparse import edges_of, feature_model, program_of

_PEER_SECONDS, _OUR_SECONDS = 15, 120
_BESIDE_PEERS = [
    ("colourings", "tree", 2000),
    ("reliability", "tree", 130),
    ("independent sets", "partial 3-tree", 500),
    ("reliability", "partial 3-tree", 100),
    ("dominating sets", "partial 4-tree", 300),
    ("independent sets", "cubic graph", 100),
    ("matchings", "cubic graph", 100),
    ("reliability", "cubic graph", 50),
    ("independent sets", "cubic graph", 150),
]
_TEN_TIMES = _BESIDE_PEERS[:4]


def _counted(path: Path, *options: object) -> Run:
    return python("-m", "pysolve", "count", path, "--json", *options, limit=_OUR_SECONDS)


def _beside_peers(bench: Bench, work: str, text: str, others: dict[str, Run]) -> None:
    path = bench.file("count.lp", text)
    cnf = bench.file("count.cnf", pysolve("export", path, "--to", "cnf").output or "")
    ours = _counted(path)
    runs = {"pysolve": ours, "Ganak": python(PEERS / "ganak.py", cnf, limit=_PEER_SECONDS), **others}
    require(len({run.records()[0]["answer"] for run in runs.values() if run.records()}) <= 1, work)
    notes = {"pysolve": ours.records()[0]["engine"] if ours.output else ""}
    notes |= {name: _failure(run) for name, run in runs.items() if run.output is not None and not run.records()}
    bench.report(work, {name: [run] for name, run in runs.items()}, notes)


def _failure(run: Run) -> str:
    """Quote the last words of a run that ended without an answer."""
    last_line = run.errors.strip().rpartition("\n")[2]
    return f"failed: {last_line or 'no message'}"


def beside_peers(bench: Bench) -> None:
    """Graphillion runs where the solutions are sets of edges."""
    for problem, graph, size in _BESIDE_PEERS:
        edges, others = edges_of(graph, size, bench.seed), {}
        if problem in ("matchings", "reliability"):
            path = bench.file("edges.json", json.dumps(edges))
            others["Graphillion"] = python(PEERS / "edge_sets.py", problem, path, limit=_PEER_SECONDS)
        _beside_peers(bench, f"{problem.capitalize()}, {graph} of {size}", program_of(problem, size, edges), others)
    _beside_peers(bench, "Feature model of 1500", feature_model(1500, bench.seed), {})


def scaling(bench: Bench) -> None:
    """Count on a graph, and on one of ten times the size."""
    for problem, graph, size in _TEN_TIMES:
        runs = {}
        for nodes in (size, 10 * size):
            text = program_of(problem, nodes, edges_of(graph, nodes, bench.seed))
            runs[f"pysolve, {nodes:,} nodes"] = [_counted(bench.file("count.lp", text))]
        bench.report(f"{problem.capitalize()}, {graph}", runs)


def weighing(bench: Bench) -> None:
    """Time all marginals, and 1,000 samples, beside one count."""
    for side in (10, 12):
        files = [ROOT / "instances" / "programs" / "hamilton.lp", "-c", f"n={side}", "--json"]
        commands = {
            "count": ["count", *files],
            "count --marginals": ["count", "--marginals", *files],
            "sample -n 1000": ["sample", "-n", 1000, *files],
        }
        rounds = [{name: pysolve(*words) for name, words in commands.items()} for _ in range(3)]
        require(len(rounds[0]["sample -n 1000"].records()[0]["solutions"]) == 1000, "1,000 samples")
        shares = rounds[0]["count --marginals"].records()[0]["marginals"].values()
        require(abs(sum(map(float, shares)) - side**2) < 1e-9, "a cycle has as many edges as nodes")
        bench.report(f"Hamiltonian cycles, {side}x{side}", {name: [each[name] for each in rounds] for name in commands})
