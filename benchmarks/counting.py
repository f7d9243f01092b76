"""Counting: engine frontier beside Graphillion, and `auto` beside the engine that suits each program."""

from benchmarks.measure import PEERS, ROOT, Bench, Run, pysolve, python, require
from benchmarks.sparse import edges_of, program_of

_HAMILTON = (ROOT / "instances" / "programs" / "hamilton.lp").read_text()
_GRIDS = [
    ("Hamiltonian cycles, 12x12", _HAMILTON.replace("n = 6", "n = 12"), ("hamilton", 12)),
    ("Hamiltonian cycles, 14x14", _HAMILTON.replace("n = 6", "n = 14"), ("hamilton", 14)),
    ("Slitherlink, 10x10 with no clue", "puzzle(slitherlink). size(10,10).", ("loops", 11)),
    ("Dominoes, 18x18", "puzzle(dominoes). size(18,18).", ("dominoes", 18)),
]
_DOMINOES_22 = 30273700492231603015150204108772562780931587428193514539008
"""By Kasteleyn's product."""
_PROGRAMS = {
    "4 solutions, 4,096 shown atoms": """
        { v(I,1..4) } = 1 :- I = 1..4. { p(I,1..2) } = 1 :- I = 1..4.
        :- v(I,A), v(I+1,B), p(I,P), p(I+1,Q), (A,P,Q) != (B,1,1).
        all(A,P,B,Q,C,R,D,S) :- v(1,A), v(2,B), v(3,C), v(4,D), p(1,P), p(2,Q), p(3,R), p(4,S).
        #show all/8.""",
    "11 queens": """
        1 { q(R,1..11) } 1 :- R = 1..11.
        :- q(A,C), q(B,C), A < B.
        :- q(A,C), q(B,D), A < B, B-A = |C-D|.""",
    "Latin squares of order 5": """
        1 { s(R,C,1..5) } 1 :- R = 1..5, C = 1..5.
        :- s(R,C,N), s(R,D,N), C < D. :- s(R,C,N), s(Q,C,N), R < Q.""",
    "partial orders on 6 points": """
        { lt(A,B) } :- A = 1..6, B = 1..6, A != B.
        :- lt(A,B), lt(B,C), not lt(A,C).""",
    "hidden choices": "{ a(1..14) }. 1 { h(X,1..3) } 1 :- a(X). :- h(X,C), h(X+1,C). #show a/1.",
    "colourings of a 7x7 grid": """
        1 { c(R,C,1..3) } 1 :- R = 1..7, C = 1..7.
        :- c(R,C,K), c(R+1,C,K). :- c(R,C,K), c(R,C+1,K).""",
    "Hamiltonian cycles, 10x10": _HAMILTON.replace("n = 6", "n = 10"),
}


def _count(bench: Bench, text: str) -> Run:
    path = bench.file("count.lp", text)
    return pysolve("count", path, "--engine", "frontier", "--json", "--stats")


def _states(run: Run) -> str:
    return f"at most {run.records()[0]['figures']['states']:,} states"


def warm_up(bench: Bench) -> None:
    """Have numba compile the sweep's loops, which it does only once. A race for an optimum can use them too."""
    sets = program_of("independent sets", 120, edges_of("cubic graph", 120, 0))
    pysolve("count", bench.file("warm.lp", sets), "--engine", "frontier")
    pysolve(bench.file("warm.lp", "puzzle(dominoes). size(16,16)."), "-n", 1, "--engine", "frontier")


def grids(bench: Bench) -> None:
    for work, text, arguments in _GRIDS:
        runs: dict[str, list[Run]] = {"pysolve": [], "Graphillion": []}
        for _ in range(3):
            runs["pysolve"].append(ours := _count(bench, text))
            runs["Graphillion"].append(theirs := python(PEERS / "graph_sets.py", *arguments))
            require(ours.records()[0]["answer"] == (theirs.output or "").strip(), work)
        bench.report(work, runs, {"pysolve": _states(ours)})
    alone = [
        ("Dominoes, 22x22", "puzzle(dominoes). size(22,22).", _DOMINOES_22),
        ("Castles, F(50,50) by frontier", "puzzle(castles). width(50). height(50). modulus(1000000007).", 345947841),
        ("Castles, F(100,100)", "puzzle(castles). width(100). height(100). modulus(1000000007).", 841913936),
    ]
    for work, text, answer in alone:
        run = _count(bench, text)
        require(run.records()[0]["answer"] == str(answer), work)
        bench.report(work, {"pysolve": [run]}, {"pysolve": _states(run)})


def choice_of_engine(bench: Bench) -> None:
    """By `pysolve bench`, so without start-up. An engine that declines, or takes over 10 s, has no row."""
    for work, text in _PROGRAMS.items():
        path = bench.file("count.lp", text if "%@ ask" in text else f"%@ ask count\n{text}")
        rows = pysolve(
            "bench", path, *(f"--engine={name}" for name in ("auto", "asp", "frontier")), "--time-limit=10", "--json"
        )
        finished = [row for row in rows.records() if row["answer"]]
        require(len({row["answer"] for row in finished}) == 1, work)
        runs = {row["engine"]: [Run(row["seconds"], row["peak_bytes"] / 2**20, "")] for row in finished}
        bench.report(f"Count: {work}", {"auto": [Run(10, 0, None)]} | runs)
