"""Engine frontier on published counts, and its compiled sweep beside the plain one."""

import os
import shutil
import subprocess
import sys
from math import comb

import pytest
from clocks import Stopped, Ticking
from support import INSTANCES, ROOT, result_of

import pysolve
from pysolve.engines.frontier import contest
from pysolve.solving.query import Query

HAMILTON = INSTANCES / "programs" / "hamilton.lp"
GRID = "n(1..k,1..k). g((R,C),(R,C+1)) :- n(R,C), n(R,C+1). g((R,C),(R+1,C)) :- n(R,C), n(R+1,C). #show e/2."
UNDIRECTED = GRID + "{ e(A,B) } :- g(A,B). r((1,1)). r(B) :- r(A), e(A,B). r(A) :- r(B), e(A,B)."
DIRECTED = GRID + "{ e(A,B); e(B,A) } :- g(A,B)."
WALKS = """
    ends((1,1);(k,k)).
    :- ends(A), not 1 { e(A,B); e(B,A) } 1.
    :- n(R,C), A = (R,C), not ends(A), N = #count { B : e(A,B); B : e(B,A) }, N != 0, N != 2.
    :- e(A,_), not r(A).
"""
TREES = ":- n(R,C), not r((R,C)). :- not k*k-1 { e(A,B) } k*k-1."
TOURS = """
    :- n(R,C), not 1 { e((R,C),B) } 1.
    :- n(R,C), not 1 { e(A,(R,C)) } 1.
    r(B) :- e((1,1),B). r(B) :- r(A), e(A,B).
    :- n(R,C), not r((R,C)).
"""
STALL = """
    { v(I,1..4) } = 1 :- I = 1..4.
    { p(I,1..2) } = 1 :- I = 1..4.
    :- v(I,A), v(I+1,B), p(I,P), p(I+1,Q), (A,P,Q) != (B,1,1).
    all(A,P,B,Q,C,R,D,S) :- v(1,A), v(2,B), v(3,C), v(4,D), p(1,P), p(2,Q), p(3,R), p(4,S).
    #show all/8.
"""


@pytest.fixture(params=["plain", "compiled"])
def either_sweep(request, monkeypatch):
    if request.param == "compiled":
        request.getfixturevalue("kernel_forced")
    else:
        monkeypatch.setattr(contest, "_KERNEL_WORK", 10**18)


@pytest.mark.parametrize(
    ("text", "k", "count"),
    [
        (HAMILTON.read_text().replace("n = 6", "n = k"), 8, 4638576),  # OEIS A003763
        ("puzzle(slitherlink). size(k,k).", 6, 487150371),  # A140517
        (UNDIRECTED + WALKS, 7, 575780564),  # A007764
        (UNDIRECTED + TREES, 5, 557568000),  # A007341
        (DIRECTED + TOURS, 6, 2 * 1072),
        (DIRECTED + ":- g(A,B), not 1 { e(A,B); e(B,A) } 1. #edge (A,B) : e(A,B).", 4, 5015972),  # A080690
    ],
    ids=["hamilton", "loops", "walks", "spanning trees", "directed tours", "acyclic orientations"],
)
def test_published_counts(text, k, count, either_sweep):
    assert pysolve.count(pysolve.parse(f"#const k = {k}. {text}"), "frontier") == count


def test_states_are_as_few_as_the_ways_to_pair_the_frontier():
    """A frontier of 9 places has 835 ways to pair some of them without crossing, and not all of those can occur."""
    result = pysolve.solve(pysolve.load(HAMILTON, constants={"n": 8}), "frontier")
    assert result.figures["states"] < 400
    assert pysolve.solve(pysolve.load(INSTANCES / "dominoes" / "12x12.lp"), "frontier").figures["states"] == comb(12, 6)


@pytest.mark.parametrize("modulus", [None, 1, 1000, 2**62 - 1, 2**62, 10**30])
def test_counts_of_any_size(modulus, either_sweep):
    instance = pysolve.parse("{ a(1..300) }. :- not 150 { a(X) } 150.")
    assert pysolve.count(instance, "frontier", modulus=modulus) == comb(300, 150) % (modulus or 2**300)


def test_weights_of_any_size(either_sweep):
    rules = "2 { a(P,1..5) } :- P = 1..6. #minimize { 2000000000-X\\3@P,X : a(P,X) }."
    result = pysolve.solve(pysolve.parse(rules), "frontier", n=0)
    assert result.cost == (3999999996,) * 6 and len(result.solutions) == 1
    assert result.solutions[0] == {f"a({p},{x})" for p in range(1, 7) for x in (2, 5)}


@pytest.mark.parametrize("n", [1, 7, 0])
def test_the_kernel_lists_true_solutions(n, kernel_forced):
    instance = pysolve.load(HAMILTON, constants={"n": 6})
    result = pysolve.solve(instance, "frontier", n=n)
    assert len(set(result.solutions)) == (n or 1072) and set(result.solutions) <= set(
        pysolve.solutions(instance, "asp")
    )


def test_the_kernel_takes_over_by_itself():
    result = pysolve.solve(pysolve.load(HAMILTON, constants={"n": 12}), "frontier")
    assert result.answer == 1076226888605605706 and "compiled sweep" in " ".join(result.stats)
    assert pysolve.check(result.instance, result.solutions[0]).valid


def test_small_sweeps_do_not_import_the_kernel():
    code = f"import sys, pysolve; pysolve.count(pysolve.load({str(HAMILTON)!r})); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stdout.split()
    assert "pysolve.engines.frontier" in modules and not {"numpy", "numba"} & set(modules)


def test_the_kernel_works_where_no_cache_can_be_written(tmp_path):
    """Files stand where the folders would go, which stops even the superuser."""
    shutil.copytree(ROOT / "pysolve", tmp_path / "pysolve", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "encodings", tmp_path / "pysolve" / "data" / "encodings")
    (tmp_path / "pysolve" / "engines" / "frontier" / "__pycache__").touch()
    (tmp_path / "home").touch()
    env = os.environ | {name: str(tmp_path / "home") for name in ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR")}
    command = [sys.executable, "-m", "pysolve", "count", "-", "--engine", "frontier", "--stats"]
    board = "puzzle(dominoes). size(16,16)."
    done = subprocess.run(command, input=board, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "2444888770250892795802079170816" in done.stdout and "compiled" in done.stdout and done.stderr == ""


@pytest.mark.parametrize(
    ("side", "limit", "status"), [(14, "60M", "solved"), (16, "600M", "solved"), (40, "520M", "limit")]
)
def test_a_memory_limit_holds_and_the_kernel_does_not_cause_it(cli, side, limit, status):
    board = f"puzzle(dominoes). size({side},{side})."
    assert (
        f'"status": "{status}"'
        in cli("count", "-", "--engine", "frontier", "--memory-limit", limit, "--json", stdin=board).stdout
    )


@pytest.mark.parametrize(
    ("text", "count", "engine"),
    [
        (STALL, 4, "asp"),
        ("{ a(1..9,1..9) }. :- a(X,Y), a(Y,X), X < Y. b :- a(1,1). a(2,2) :- b.", 3**37 * 2**7, "frontier"),
        (HAMILTON.read_text().replace("n = 6", "n = 10"), 467260456608, "frontier"),
    ],
    ids=["few solutions", "few states", "after a race"],
)
def test_auto_counts_with_whichever_engine_can(text, count, engine):
    result = result_of(pysolve.parse(text), Query("count"), Stopped() if engine == "asp" else Ticking(0))
    assert (result.answer, result.engine) == (count, engine)


def test_a_race_passes_on_why_nobody_can_count():
    with pytest.raises(pysolve.Declined, match="cells that can be grounded"):
        pysolve.count(pysolve.parse("puzzle(castles). width(10**12). height(3). :- width(W), column(W,1)."))
