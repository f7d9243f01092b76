"""The parts of the translation that small random programs barely reach."""

from itertools import product
from random import Random

import pytest
from pysat.solvers import Solver

from pysolve.lp.certificates import certify
from pysolve.lp.network import solve_network
from pysolve.lp.rows import Row, Vertex
from pysolve.lp.simplex import Simplex
from pysolve.translate import clauses
from pysolve.translate.formula import Formula, Sum


def random_network(random, nodes, arcs):
    signs = [random.choice((1, -1)) for _ in range(nodes)]
    terms = [{} for _ in range(nodes)]
    for variable in range(1, arcs + 1):
        ends = zip(random.sample(range(nodes), random.choice((1, 2, 2))), random.sample((1, -1), 2), strict=False)
        for node, direction in ends:
            terms[node][variable] = direction * signs[node]
    lows = [random.randint(-1, 1) for _ in terms]
    rows = [
        Row(tuple(t), tuple(t.values()), low, low + random.choice((0, 0, 1, 2)))
        for t, low in zip(terms, lows, strict=True)
    ]
    return rows, {variable: random.randint(-3, 3) for variable in range(1, arcs + 1)}


def satisfies(rows, values):
    return all(low <= sum(values[v] * c for v, c in zip(vs, cs, strict=True)) <= high for vs, cs, low, high in rows)


def test_flows_match_the_simplex_method():
    feasible = 0
    for seed in range(200):
        rows, costs = random_network(Random(seed), 12, 60)
        flow, simplex = solve_network(rows, costs), Simplex(rows, costs).solve([], 10**6)
        if flow.values is None:
            assert certify(rows, {}, flow, []).bound > 0 and (simplex is None or simplex.values is None)
            continue
        feasible += 1
        cost = sum(costs[variable] * value for variable, value in flow.values.items())
        assert satisfies(rows, flow.values)
        assert cost == certify(rows, costs, flow, []).bound == certify(rows, costs, simplex, []).bound
    assert 50 < feasible < 200


def test_an_odd_cycle_is_no_network():
    assert solve_network([Row(pair, (1, 1), 1, 1) for pair in ((1, 2), (2, 3), (1, 3))], {}) is None


@pytest.mark.parametrize("seed", range(30))
def test_wrong_multipliers_never_give_a_wrong_bound(seed):
    random = Random(seed)
    rows, costs = random_network(random, 3, 8)
    proof = certify(rows, costs, Vertex({}, [random.randint(-9, 9) for _ in rows], 4), [1])
    points = [dict(enumerate(bits, 1)) for bits in product((0, 1), repeat=8) if bits[0]]
    for point in (point for point in points if satisfies(rows, point)):
        cost = sum(costs[variable] * value for variable, value in point.items())
        assert cost >= proof.bound and all(point[abs(literal)] == (literal > 0) for literal in proof.forced(cost))


@pytest.mark.parametrize("nodes", [0, 1000], ids=["adder", "diagram"])
@pytest.mark.parametrize("seed", range(15))
def test_a_sum_keeps_the_number_of_models(seed, nodes, monkeypatch):
    monkeypatch.setattr(clauses, "_NODES_PER_TERM", nodes)
    random, formula = Random(seed), Formula(7)
    weights = [random.randint(1, random.choice((3, 10**9))) for _ in range(7)]
    total = Sum([random.choice((v, -v)) for v in range(1, 8)], weights, random.randint(1, sum(weights)))
    formula.sums.append(total)
    expected = sum(
        sum(w * b for w, b in zip(weights, bits, strict=True)) >= total.bound for bits in product((0, 1), repeat=7)
    )
    with Solver(bootstrap_with=clauses.Encoder(formula).clauses) as solver:
        assert len(list(solver.enum_models())) == expected
