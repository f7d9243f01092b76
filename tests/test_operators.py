"""How the large neighbourhood search chooses its moves, and their sizes."""

from collections import Counter
from random import Random

import pytest

from pysolve.engines.asp.operators import Keeps, Method, Operator, Operators

BY_BOUND, BY_CORES = Method(Keeps.TRUE_DECISIONS, "bb"), Method(Keeps.TRUE_DECISIONS, "usc")
OF_COSTS = Method(Keeps.AVOIDED_COSTS, "bb")
OFFERED = {BY_BOUND: ["days", "people"], BY_CORES: ["days", "people"], OF_COSTS: ["stretch"]}


@pytest.fixture
def operators():
    return Operators(OFFERED, Random(0))


def time_spent(operators, outcome):
    """Make many moves, each with the gain and the seconds that `outcome` gives. Return each operator's seconds."""
    spent = Counter()
    for _ in range(5_000):
        operator = operators.draw()
        gain, seconds = outcome(operator)
        operators.learn(operator, gain, seconds, is_exhausted=False)
        spent[operator] += seconds
    return spent


def test_time_goes_to_the_operator_that_gains_and_the_others_are_still_tried(operators):
    paying = Operator(BY_CORES, "people")
    spent = time_spent(operators, lambda operator: (float(operator == paying), 0.01))
    assert spent[paying] > 0.6 * spent.total()
    assert set(spent) == {Operator(method, each) for method, its in OFFERED.items() for each in its}


def test_a_slow_method_gets_no_more_time_than_a_quick_one(operators):
    spent = time_spent(operators, lambda operator: (0, 0.2 if operator.method == OF_COSTS else 0.01))
    assert spent[Operator(OF_COSTS, "stretch")] / spent.total() == pytest.approx(1 / 3, abs=0.1)


def test_a_size_follows_whether_the_search_finishes_and_stays_a_share(operators):
    operator = Operator(BY_BOUND, "days")
    shares = [operators.share_of(operator)]
    for is_exhausted in 40 * [True] + 100 * [False]:
        operators.learn(operator, 0, 0.01, is_exhausted=is_exhausted)
        shares.append(operators.share_of(operator))
    assert shares[:41] == sorted(shares[:41]) and shares[40] == 1
    assert shares[40:] == sorted(shares[40:], reverse=True) and 0 < shares[-1] < 0.01


def test_an_untried_operator_starts_at_the_size_of_its_nearest_relatives(operators):
    first = operators.share_of(Operator(OF_COSTS, "stretch"))
    grown, shrunk = Operator(BY_BOUND, "days"), Operator(BY_CORES, "days")
    operators.learn(grown, 0, 0.01, is_exhausted=True)
    assert operators.share_of(shrunk) == pytest.approx(operators.share_of(grown))
    operators.learn(shrunk, 0, 0.01, is_exhausted=False)
    assert operators.share_of(shrunk) < operators.share_of(grown)
    assert operators.share_of(Operator(BY_BOUND, "people")) == pytest.approx(operators.share_of(grown))
    assert operators.share_of(Operator(BY_CORES, "people")) == pytest.approx(operators.share_of(shrunk))
    assert operators.share_of(Operator(OF_COSTS, "stretch")) == first
