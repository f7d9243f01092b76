"""Each of engine sat's methods against plain clingo, on programs that reach the LP, its cuts and its branching."""

from contextlib import suppress

import pytest
from clocks import Stopped, Ticking
from families import FAMILIES, structured_program
from programs import random_program, recursive_program
from support import by_clingo, optima_by_clingo, result_of
from test_conformance import conforms

import pysolve
from pysolve.sat import minimise
from pysolve.sat.branching import Branching
from pysolve.sat.cores import Cores
from pysolve.sat.local_search import LocalSearch
from pysolve.solving.query import Query

MUST_RUN = {
    "matching": ["(network flow)"],
    "knapsacks": ["branches"],
    "cover": ["branches"],
    "tour": ["cuts"],
    "steiner": ["cuts"],
    "spreading": ["branches"],
}


@pytest.fixture(params=["branching", "cores", "bound_search"])
def method(request, monkeypatch):
    """Only this one may prove anything. Programs this small would otherwise fall to whichever comes first."""

    def alone(descent):
        gap = descent.gap
        if request.param == "bound_search":
            while gap.open:
                yield from descent.probe(1)
            return
        search = Branching(gap) if request.param == "branching" else Cores(gap)
        descent.cores = search if request.param == "cores" else None
        local_search = LocalSearch(gap)
        while gap.open:
            yield from search.advance()
            if gap.open and gap.best and request.param == "cores":
                yield from local_search.advance()

    monkeypatch.setattr(minimise, "_LARGE", 0)
    monkeypatch.setattr(minimise._LevelSearch, "in_turns", alone)
    return request.param


@pytest.mark.parametrize("family", FAMILIES)
def test_optima_match_clingo(family, method, programs):
    said = []
    for seed in range(max(2, programs // 200) if method == "bound_search" else max(6, programs // 100)):
        text = structured_program(family, seed)
        cost, expected = optima_by_clingo(text)
        result = pysolve.solve(pysolve.parse(text), "sat", n=0)
        assert (result.cost, set(result.solutions), result.complete) == (cost, expected, True), text
        said += result.stats
    assert any(line.startswith("optimum") for line in said)
    for words in {"branching": MUST_RUN.get(family.__name__, ["(HiGHS)"]), "cores": ["cores"]}.get(method, []):
        assert any(words in line for line in said)


@pytest.mark.parametrize("make", [random_program, recursive_program])
def test_every_kind_of_statement(make, method, programs):
    texts = [make(seed) for seed in range(programs // 2)]
    texts = [text for text in texts if "mize" in text]
    assert sum(conforms(text, "sat") for text in texts) > len(texts) / 2


@pytest.mark.parametrize("family", FAMILIES)
def test_any_schedule_of_turns_matches_clingo(family, programs, monkeypatch):
    """The methods take turns as they really do, on a clock that runs at a speed of the seed's."""
    monkeypatch.setattr(minimise, "_LARGE", 0)
    monkeypatch.setattr(minimise, "FIRST_BUDGET", 2)
    for seed in range(max(4, programs // 100)):
        text = structured_program(family, seed)
        cost, expected = optima_by_clingo(text)
        result = result_of(pysolve.parse(text), Query(n=0, engine="sat"), Ticking(seed))
        assert (result.cost, set(result.solutions), result.complete) == (cost, expected, True), text


@pytest.mark.parametrize("make", [random_program, recursive_program])
def test_any_schedule_of_turns_on_every_kind_of_statement(make, programs, monkeypatch):
    monkeypatch.setattr(minimise, "_LARGE", 0)
    texts = [text for text in map(make, range(programs // 2)) if "mize" in text]
    answered = 0
    for seed, text in enumerate(texts):
        with suppress(pysolve.Declined):
            result = result_of(pysolve.parse(text, format="facts"), Query(n=0, engine="sat"), Ticking(seed))
            assert (result.cost, set(result.solutions)) == by_clingo(text), text
            answered += 1
    assert answered > 0.7 * len(texts)


def test_the_clock_decides_which_methods_get_a_turn(monkeypatch):
    """While no time passes, the cores never have to give way."""
    turns = []
    for method in (Cores, LocalSearch, Branching):
        monkeypatch.setattr(method, "advance", lambda it, real=method.advance: turns.append(type(it)) or real(it))
    instance = pysolve.parse(structured_program(FAMILIES[1], 3))
    result_of(instance, Query(engine="sat"), Stopped())
    assert set(turns) == {Cores}
    result_of(instance, Query(engine="sat"), Ticking(1))
    assert set(turns) == {Cores, LocalSearch, Branching}
