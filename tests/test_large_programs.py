"""The path through arrays, forced on programs that are small enough for plain clingo to judge."""

from random import Random

import pytest
from programs import random_program, recursive_program
from support import SNAKES, by_clingo, optima_by_clingo
from test_conformance import conforms

import pysolve


@pytest.fixture(autouse=True)
def every_program_is_large(monkeypatch):
    monkeypatch.setattr("pysolve.ground.grounding._LARGE", 0)


def took_the_shortcut(result):
    return not any("glucose" in line for line in result.stats)


@pytest.mark.parametrize("rounds", [1, 30])
@pytest.mark.parametrize("make", [random_program, recursive_program])
def test_presolving_keeps_the_solutions(make, rounds, monkeypatch, programs):
    monkeypatch.setattr("pysolve.translate.presolve._ROUNDS", rounds)
    seeds = range(rounds, rounds + programs // 8)
    assert sum(conforms(make(seed), ("sat", "frontier")[seed % 2]) for seed in seeds) > len(seeds) / 2


def matching(seed):
    """Degree bounds on a random graph, which is bipartite unless the seed is a multiple of 5."""
    random = Random(seed)
    edges = {(random.randint(1, 5), random.randint(6 if seed % 5 else 2, 10)) for _ in range(random.randint(8, 16))}
    lines = [f"{{ {'; '.join(f'e({a},{b})' for a, b in sorted(edges))} }}."]
    for node in range(1, 11):
        low = random.choice((0, 0, 1))
        lines.append(f":- not {low} {{ e({node},X); e(X,{node}) }} {low + random.randint(0, 1) + (not low)}.")
    costs = (f"{random.randint(-3, 3)},{a},{b} : {random.choice(('', 'not '))}e({a},{b})" for a, b in sorted(edges))
    return "\n".join([*lines, f"#minimize {{ {'; '.join(costs)} }}." if seed % 3 else ""])


@pytest.mark.parametrize("compiled_from", [0, 10**9])
def test_the_flow_on_arrays_matches_clingo(compiled_from, monkeypatch):
    monkeypatch.setattr("pysolve.lp.packed_flow._COMPILED_FROM", compiled_from)
    shortcuts = 0
    for text in map(matching, range(120)):
        cost, expected = optima_by_clingo(text) if "#minimize" in text else by_clingo(text)
        result = pysolve.solve(pysolve.parse(text), "sat")
        assert (result.cost, len(result.solutions)) == (cost, min(len(expected), 1)) and expected >= set(
            result.solutions
        ), text
        shortcuts += took_the_shortcut(result)
    assert shortcuts > 25


def test_snakes_by_the_flow_on_arrays():
    cases = [case for case in SNAKES if len(case["grid"]) == 12]
    results = [pysolve.solve(pysolve.parse("\n".join(case["grid"]))) for case in cases]
    assert [result.answer for result in results] == [case["answer"] for case in cases]
    assert {result.status for result in results if took_the_shortcut(result)} == {"optimal", "unsatisfiable"}


def test_a_wrong_flow_is_not_believed(monkeypatch):
    from pysolve.lp import packed_flow

    real = packed_flow.least_flow
    grid = "\n".join(next(case["grid"] for case in SNAKES if case["name"] == "one-colour-12-5"))
    right = pysolve.solve(pysolve.parse(grid))
    for spoil in ({"values": None}, {"values": "all"}, {"potentials": "none"}):

        def spoilt(matrix, run, spoil=spoil):
            flow = real(matrix, run)
            wrong = {"all": [1] * len(flow.values), "none": [0] * len(flow.potentials)}
            return flow._replace(**{part: wrong.get(how) for part, how in spoil.items()})

        monkeypatch.setattr(packed_flow, "least_flow", spoilt)
        result = pysolve.solve(pysolve.parse(grid))
        assert result.answer == right.answer and took_the_shortcut(right) and not took_the_shortcut(result)


def test_reasons_are_the_same():
    assert len(pysolve.explain(pysolve.parse("1.2")).reasons) == 2
    assert pysolve.hint(pysolve.parse("4.3/.../3.2"), walk=True).arrives
