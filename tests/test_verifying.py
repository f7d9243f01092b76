"""No engine's wrong solution gets out, on any program. An engine is one module and one row, as these fakes are."""

import sys
from itertools import combinations
from types import SimpleNamespace

import pytest
from clocks import Ticking
from programs import random_program, recursive_program
from support import INSTANCES, by_clingo, result_of

import pysolve
from pysolve.engines import ENGINES, Engine
from pysolve.events import Found, Improved, Proved
from pysolve.ground.grounding import Grounding
from pysolve.ground.judge import Judge
from pysolve.ground.stability import confirmed_cost
from pysolve.solving.query import Query

LOOP = "{ e }. a :- b. b :- a. a :- e. #show t : not e. #show e/0. #show a/0. :- e, not a."
COSTS = "1 { p(1..3) } 1. { h }. :- not h, p(1). #minimize { X : p(X); 5 : h }. #show p/1."


@pytest.fixture
def engine_that_says(monkeypatch):
    def engine_that_says(*events, **row):
        monkeypatch.setitem(ENGINES, "fake", Engine("says what it is told", **row))
        monkeypatch.setitem(sys.modules, "pysolve.engines.fake", SimpleNamespace(run=lambda *_: iter(events)))
        return "fake"

    return engine_that_says


@pytest.fixture(params=["small", "large"])
def either_size(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr("pysolve.ground.grounding._LARGE", 0)


def found(atoms):
    return Found(frozenset(atoms.split()))


@pytest.mark.parametrize("atoms", ["a t", "e", "e a t", "", "t other"])
def test_a_wrong_solution_is_never_returned(engine_that_says, either_size, atoms):
    with pytest.raises(pysolve.WrongAnswer, match=r"engine fake gave a wrong solution.*no answer set"):
        pysolve.solve(pysolve.parse(LOOP), engine_that_says(found(atoms)))


@pytest.mark.parametrize("events", [[Proved((1,)), found("p(1)")], [Improved(frozenset(["p(1)"]), (1,))]])
def test_nor_is_one_with_a_wrong_cost(engine_that_says, either_size, events):
    with pytest.raises(pysolve.WrongAnswer, match=r"its cost is \[6\], and not \[1\]"):
        pysolve.solve(pysolve.parse(COSTS), engine_that_says(*events))


def test_a_dps_solution_gets_the_cheapest_hidden_choices(engine_that_says, either_size):
    rules = "{ p; h }. #minimize { 5 : not h; 1,p : not p }. #show p/0."
    assert pysolve.solve(pysolve.parse(rules), engine_that_says(Proved((0,)), found("p"), reads_facts=True)).cost == (
        0,
    )


def test_a_new_engine_races_and_is_compared(engine_that_says):
    engine_that_says(found("t"), found("e a"), for_a_solution="race")
    assert [(row.engine, row.total) for row in pysolve.compare(pysolve.parse(LOOP)).rows][-1] == ("fake", 2)
    assert "race: asp, sat, fake" in result_of(pysolve.parse(LOOP), Query(n=0), Ticking(0)).stats


def test_what_cannot_be_grounded_says_that_it_is_not_verified():
    result = pysolve.solve(pysolve.parse("puzzle(castles). width(100). height(100)."))
    assert result.solutions and any("not checked against the ground program" in line for line in result.stats)
    small = pysolve.solve(pysolve.load(INSTANCES / "castles" / "4x2.lp"), "dp")
    assert small.solutions and not any("not checked" in line for line in small.stats)


def test_weights_beyond_clasp_are_verified_in_arrays():
    rules = "{ a(1..3) }. :- not 1500000000 #sum { 1000000000,X : a(X) }. #minimize { X : a(X) }."
    result = pysolve.solve(pysolve.parse(rules), "sat")
    assert (result.solutions, result.warnings) == (({"a(1)", "a(2)"},), ())


@pytest.mark.parametrize("make", [random_program, recursive_program])
def test_both_judges_match_clingo(make, programs):
    """Each is given the solutions, and those with one or two atoms changed."""
    confirmed = refused = 0
    for seed in range(programs // 2):
        text = "\n".join(line for line in make(seed).splitlines() if not line.startswith(("#min", "#max", ":~")))
        solutions, grounding = by_clingo(text)[1], Grounding(pysolve.parse(text, format="facts").program)
        judge, arrays = Judge(grounding.aspif(), optimises=False), grounding.arrays()
        atoms = sorted(frozenset().union(*solutions))[:5]
        changes = [set(change) for size in range(3) for change in combinations(atoms, size)]
        for candidate in {solution ^ change for solution in sorted(solutions, key=sorted)[:3] for change in changes}:
            assert (judge.cost_of(candidate, ()) is not None) == (candidate in solutions), (text, candidate)
            if arrays and confirmed_cost(arrays, candidate, ()) is not None:
                assert candidate in solutions, (text, candidate)
                confirmed += 1
            refused += candidate not in solutions
    assert min(confirmed, refused) > programs // 4


@pytest.mark.parametrize("engine", ["sat", "frontier"])
@pytest.mark.parametrize(
    "text",
    [
        "{ e; c; h; -a }. -p; p :- c. a :- -a; h. #show t : not q.",
        "#maximize { 2@1,5 : not h; 2@2,5 : -p; 1@1,2 : not not e }. a :- e; not p; -p. -a; -p; e :- not a.",
    ],
)
def test_an_atom_that_no_rule_mentions_raises_no_false_alarm(text, engine):
    result = pysolve.solve(pysolve.parse(text), engine, n=0)
    assert (result.cost, set(result.solutions)) == by_clingo(text)
