"""Each of engine sat's methods against plain clingo, on programs that reach the LP, its cuts and its branching."""

import pytest
from families import FAMILIES, structured_program
from programs import random_program, recursive_program
from support import optima_by_clingo
from test_conformance import conforms

import pysolve
from pysolve.sat import minimise
from pysolve.sat.branching import Branching
from pysolve.sat.cores import Cores
from pysolve.sat.local_search import LocalSearch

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
    monkeypatch.setattr(minimise._Descent, "in_turns", alone)
    return request.param


@pytest.mark.parametrize("family", FAMILIES)
def test_optima_match_clingo(family, method, request):
    said = []
    for seed in range(request.config.getoption("--programs") // (400 if method == "bound_search" else 60)):
        text = structured_program(family, seed)
        cost, expected = optima_by_clingo(text)
        result = pysolve.solve(pysolve.parse(text), "sat", n=0)
        assert (result.cost, set(result.solutions), result.complete) == (cost, expected, True), text
        said += result.stats
    for words in {"branching": MUST_RUN.get(family.__name__, ["(HiGHS)"]), "cores": ["cores"]}.get(method, []):
        assert any(words in line for line in said)


@pytest.mark.parametrize("make", [random_program, recursive_program])
def test_every_kind_of_statement(make, method, request):
    texts = [make(seed) for seed in range(request.config.getoption("--programs") // 5)]
    texts = [text for text in texts if "mize" in text]
    assert sum(conforms(text, "sat") for text in texts) > len(texts) / 2
