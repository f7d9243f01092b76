"""The parts of the translation that small random programs barely reach."""

from itertools import product
from random import Random

import numpy as np
import pytest
from pysat.solvers import Solver

from pysolve.lp.certificates import certify
from pysolve.lp.matrix import Matrix
from pysolve.lp.network import solve_network
from pysolve.lp.rows import Row, Vertex
from pysolve.lp.simplex import Simplex
from pysolve.lp.tightening import tightened
from pysolve.translate import clauses
from pysolve.translate.formula import Formula, Sum
from pysolve.translate.implications import representatives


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


@pytest.mark.parametrize("size", [1, 10**9, 10**25])
@pytest.mark.parametrize("seed", range(10))
def test_bounds_on_arrays_are_exact_at_any_size(seed, size):
    random = Random(seed)
    rows, costs = random_network(random, 4, 8)
    costs = {variable: cost * size + random.randint(0, 1) for variable, cost in costs.items()}
    quarters = [random.randint(-9, 9) * 2 ** (size.bit_length() - 1) for _ in rows]
    fixed = np.array([1, -1, 0, 0, 0, 0, 0, 0], np.int8)
    ours = Matrix(rows, costs, 0, {variable: variable - 1 for variable in costs}).bound(
        np.array(quarters, float) / 4, fixed
    )
    reference = certify(rows, costs, Vertex({}, quarters, 4), [1, -2])
    assert ours.value * 4 == reference.value * ours.scale
    forced = ours.forced(ours.bound + size, fixed)
    expected = {1, -2, *reference.forced(ours.bound + size)}
    assert {variable * sign for variable, sign in enumerate(forced.tolist(), 1) if sign} == expected


@pytest.mark.parametrize("seed", range(150))
def test_tightening_keeps_the_models(seed):
    random, formula = Random(seed), Formula(7)

    def literals(count):
        return [variable * random.choice((1, -1, -1, -1)) for variable in random.sample(range(1, 8), count)]

    def total(terms):
        weights = [random.choice((1, 1, 1, 1, 2, 5)) for _ in terms]
        return Sum(terms, weights, random.choice((1, sum(weights) - 1, random.randint(1, sum(weights)))))

    (switch, *loads), (head, *inputs), (one, other) = literals(4), literals(4), literals(2)
    formula.clauses = [literals(2) for _ in range(random.randint(0, 6))] + [[switch, each] for each in loads]
    formula.clauses += [[one, other], [-other, -one]] * (seed % 2)
    formula.sums, formula.gates = [total(loads)], [(head, total(inputs))]
    same = representatives(formula)

    def holds(inequalities, true):
        return all(sum(weight for each, weight in row.terms() if each in true) >= row.bound for row in inequalities)

    tight = tightened(formula, same)
    for true in map(set, product(*((variable, -variable) for variable in range(1, 8)))):
        merged = all(same[literal] in true for literal in true)
        assert holds(formula.inequalities(), true) == (merged and holds(tight, true))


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
