"""Large programs that need no search, beside plain clingo. They show what pysolve's reading and checks cost."""

from collections.abc import Callable
from math import isqrt
from random import Random
from statistics import median

from benchmarks.measure import Bench, Run, pysolve, python, require

_REPEATS = 5


def _distances(tenths: int) -> str:
    random = Random(0)
    places = (f"at({n},{random.randrange(30_000)},{random.randrange(30_000)})." for n in range(isqrt(10_000 * tenths)))
    near = "near(A,B) :- at(A,X,Y), at(B,U,V), A < B, (X-U)*(X-U) + (Y-V)*(Y-V) < 1000000. #show near/2."
    return "\n".join([*places, near])


def _edges(tenths: int) -> str:
    return f"v(1..{isqrt(6_760 * tenths)}). e(A,B) :- v(A), v(B), A < B, (A*A*7 + B*13 + A*B*B) \\ 101 < 9. #show."


def _sums(tenths: int) -> str:
    random = Random(0)
    weights = (f"w({item},{random.randrange(1, 1000)})." for item in range(200))
    rules = "{ in(I,B) } :- w(I,_), b(B). :- b(B), #sum { W,I : in(I,B), w(I,W) } > 5000. #show in/2."
    return "\n".join([*weights, f"b(1..{10 * tenths}).", rules])


def _facts(tenths: int) -> str:
    random = Random(0)
    return "\n".join(f"edge({n},{random.randrange(100_000)},{random.randrange(100)})." for n in range(20_000 * tenths))


def _facts_with_strings(tenths: int) -> str:
    random = Random(0)
    return "\n".join(f'person({n},"Name {random.randrange(10**6)}",g{n % 50}).' for n in range(20_000 * tenths))


def _unshown(program_of: Callable[[int], str]) -> Callable[[int], str]:
    return lambda tenths: f"{program_of(tenths)}\n#show."


def _rules(tenths: int) -> str:
    rules = (f"p({n},X+{n % 97}) :- q(X), X*2 < {n % 9}." for n in range(2_000 * tenths))
    return "\n".join(["q(1..3).", *rules])


def _solutions(tenths: int) -> str:
    return f"1 {{ first(1..{tenths}) }} 1. 1 {{ digit(P,0..9) }} 1 :- P = 1..4."


PROGRAMS: dict[str, Callable[[int], str]] = {
    "Distances between 316 places": _distances,
    "Edges by a formula, 260 nodes": _edges,
    "100 sums of 200 weights": _sums,
    "200,000 facts, all shown": _facts,
    "200,000 facts, none shown": _unshown(_facts),
    "200,000 facts with strings, all shown": _facts_with_strings,
    "200,000 facts with strings, none shown": _unshown(_facts_with_strings),
    "20,000 rules with arithmetic": _rules,
    "Listing 100,000 solutions": _solutions,
}


def easy_programs(bench: Bench) -> None:
    """Each program runs at its full size, and at a tenth of it."""
    idle = _turns(bench, "a.", 1)
    start_up = {name: median(run.seconds for run in runs) for name, runs in idle.items()}
    for work, program_of in PROGRAMS.items():
        for tenths in (10, 1):
            runs = _turns(bench, program_of(tenths), 0 if program_of is _solutions else 1)
            theirs, ours = (median(run.seconds for run in runs[name]) - start_up[name] for name in runs)
            notes = {"pysolve": f"{ours / theirs:.1f}x, start-up aside"} if min(ours, theirs) > 0.05 else {}
            bench.report(work if tenths == 10 else "A tenth of that", runs, notes)


def _turns(bench: Bench, text: str, models: int) -> dict[str, list[Run]]:
    file = bench.file("easy.lp", text)
    runs: dict[str, list[Run]] = {"clingo": [], "pysolve": []}
    for _ in range(_REPEATS):
        runs["clingo"].append(python("-m", "clingo", file, models))
        runs["pysolve"].append(pysolve(file, models))
    require(_solutions_in(runs["pysolve"][0]) == _answers_in(runs["clingo"][0]) != set(), text[-60:])
    return runs


def _answers_in(run: Run) -> set[frozenset[str]]:
    lines = (run.output or "").splitlines()
    return {frozenset(lines[at + 1].split()) for at, line in enumerate(lines) if line.startswith("Answer:")}


def _solutions_in(run: Run) -> set[frozenset[str]]:
    *paragraphs, _ = (run.output or "").split("\n\n")
    return {frozenset(each.splitlines()[-1].removeprefix("(no atoms)").split()) for each in paragraphs}
