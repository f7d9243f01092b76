"""Engine sat against plain clingo, on programs that reach its LP, its flow routine and its branching."""

from importlib import import_module

import pytest
from families import FAMILIES, structured_program
from support import optima_by_clingo

import pysolve

MUST_RUN = {"matching": ["(network flow)"], "knapsacks": ["(HiGHS)", "branches"], "cover": ["(HiGHS)", "branches"]}


@pytest.mark.parametrize("family", FAMILIES)
def test_optima_match_clingo(family, monkeypatch, request):
    monkeypatch.setattr(import_module("pysolve.engines.sat.minimise"), "_LARGE", 0)  # The LP then goes first.
    said = []
    for seed in range(request.config.getoption("--programs") // 100):
        text = structured_program(family, seed)
        cost, expected = optima_by_clingo(text)
        result = pysolve.solve(pysolve.parse(text), "sat", n=0)
        assert (result.cost, set(result.solutions), result.complete) == (cost, expected, True), text
        said += result.stats
    for words in MUST_RUN.get(family.__name__, ["(HiGHS)"]):
        assert any(words in line for line in said)
