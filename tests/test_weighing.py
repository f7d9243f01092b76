"""Weights, marginals and samples, held to brute force and to a chi-squared test."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from math import prod
from random import Random

import pytest
from programs import random_program, recursive_program
from support import INSTANCES, by_clingo

import pysolve
from pysolve.engines.frontier import diagram
from pysolve.errors import TooSlow
from pysolve.solving import plan

PATH = "{ a(1..k) }. :- a(X), a(X+1). #show a/1."
HIDDEN = "{ a(1..k) }. :- a(X), a(X+1). 1 { h(X,1..2) } 1 :- a(X). :- h(1,1). #show a/1."
TWO_PARTS = "{ a(1..2) }. :- a(1), a(2). { b(1..2) }. :- b(1), not b(2)."
BRIDGE = """
    edge(s,a; s,b; a,b; a,t; b,t). { up(X,Y) } :- edge(X,Y).
    r(s). r(X) :- r(Y), up(X,Y). r(Y) :- r(X), up(X,Y). :- not r(t).
    prob(up(X,Y),"0.9") :- edge(X,Y). #show up/2.
"""
WAYS = ["auto", "asp", "sat", "ganak", "frontier", "compiled"]


@pytest.fixture(params=WAYS)
def engine(request):
    if request.param != "compiled":
        return request.param
    request.getfixturevalue("kernel_forced")
    return "frontier"


def weights_by_brute_force(text, probabilities):
    return {
        solution: prod((p if atom in solution else 1 - p for atom, p in probabilities.items()), start=Fraction(1))
        for solution in by_clingo(text)[1]
    }


def close(found, exact):
    return abs(Fraction(found) - exact) <= exact / 10**12


def chi_squared(draws, weights):
    seen, total = Counter(draws), sum(weights.values())
    assert seen.keys() <= {solution for solution, weight in weights.items() if weight}
    expected = {solution: len(draws) * weight / total for solution, weight in weights.items() if weight}
    return sum((seen[solution] - its) ** 2 / its for solution, its in expected.items())


def critical(degrees):
    """The value that chance exceeds once in 10,000 times, by Wilson and Hilferty's approximation."""
    return degrees * (1 - 2 / (9 * degrees) + 3.72 * (2 / (9 * degrees)) ** 0.5) ** 3


def test_weights_marginals_and_draws_match_brute_force(engine, programs):
    seeds, answered = range(programs // (20 if engine == "ganak" else 5)), 0
    for seed in seeds:
        random, text = Random(seed), (random_program, recursive_program)[seed % 2](seed)
        shown = sorted(set().union(*by_clingo(text)[1]))
        choices = [Fraction(random.randint(1, 99), 100), Fraction(1, 3), Fraction(6, 7), Fraction(seed % 2)]
        given = {atom: random.choice(choices) for atom in shown if seed % 5 and random.random() < 0.5}
        weights, instance = weights_by_brute_force(text, given), pysolve.parse(text, puzzle="none")
        total = sum(weights.values())
        try:
            assert close(pysolve.count(instance, engine, weights=given), total), text
        except pysolve.Declined:
            continue
        answered += 1
        if weights and not total:
            with pytest.raises(pysolve.InputError, match="every solution weighs 0"):
                pysolve.sample(instance, engine, weights=given)
            continue
        marginals = pysolve.marginals(instance, engine, weights=given)
        assert marginals.keys() >= set(shown)
        for atom, share in marginals.items():
            assert close(share, sum(weight for its, weight in weights.items() if atom in its) / total), (text, atom)
        draws = pysolve.sample(instance, engine, n=3, weights=given).solutions
        assert len(draws) == 3 * bool(weights)
        assert all(weights[draw] for draw in draws)
    assert answered > len(seeds) // 2


@pytest.mark.parametrize("given", [{}, {"a(1)": Fraction(9, 10), "a(2)": Fraction(1, 3), "a(4)": Fraction(1, 5)}])
def test_draws_pass_a_chi_squared_test(engine, given):
    text = "#const k = 5." + PATH
    draws = pysolve.sample(pysolve.parse(text), engine, n=3000, seed=1, weights=given).solutions
    assert chi_squared(draws, weights_by_brute_force(text, given)) < critical(12)


@pytest.mark.parametrize("text", ["#const k = 5." + HIDDEN, TWO_PARTS, BRIDGE])
def test_draws_are_uniform_over_shown_atoms_parts_and_recursion(text):
    weights = weights_by_brute_force(text, {})
    assert chi_squared(pysolve.sample(pysolve.parse(text), n=3000).solutions, weights) < critical(len(weights) - 1)


def test_the_chi_squared_test_sees_a_bias():
    text = "#const k = 5." + PATH
    draws = pysolve.sample(pysolve.parse(text), n=3000, weights={"a(1)": "0.6"}).solutions
    assert chi_squared(draws, weights_by_brute_force(text, {})) > critical(12)


def test_successive_draws_are_independent():
    draws = pysolve.sample(pysolve.parse("#const k = 2." + PATH), n=4000).solutions
    pairs = list(zip(draws[::2], draws[1::2], strict=True))
    assert chi_squared(pairs, {(one, other): 1 for one in set(draws) for other in set(draws)}) < critical(8)


def test_a_seed_settles_the_draws():
    instance = pysolve.load(INSTANCES / "programs" / "hamilton.lp")
    first, again, other = (pysolve.sample(instance, n=5, seed=seed).solutions for seed in (1, 1, 2))
    assert first == again != other


def test_searches_that_may_race_make_the_same_draws(monkeypatch):
    instance, given = pysolve.parse("#const k = 9." + PATH), {"a(3)": "0.7", "a(4)": "1/3"}
    draws = [pysolve.sample(instance, name, n=6, weights=given).solutions for name in ("asp", "sat", "ganak")]

    def the_sweep_in_a_race(goal):
        return [plan.Attempt([plan.Racer("frontier"), plan.Racer("dp")], goal)]

    monkeypatch.setattr(plan, "_drawing", the_sweep_in_a_race)
    assert draws == [pysolve.sample(instance, n=6, weights=given).solutions] * 3


def test_many_solutions_with_hidden_choices_are_drawn():
    (draw,) = pysolve.sample(pysolve.parse("#const k = 45." + HIDDEN + ":- h(X,C), h(X+2,C).")).solutions
    assert draw and not any({f"a({x})", f"a({x + 1})"} <= draw for x in range(45))


def test_a_brief_listing_gives_up():
    from pysolve.engines import run
    from pysolve.events import Budget, Goal
    from pysolve.ground.grounding import Grounding
    from pysolve.weighing import Weighing

    instance, goal = pysolve.parse("{ a(1..50) }."), Goal(0, budget=Budget.SECONDS, weighing=Weighing(draws=1))
    with pytest.raises(TooSlow):
        list(run("asp", instance, Grounding(instance.program), goal))


@pytest.mark.parametrize("engine", ["auto", "frontier", "ganak"])
def test_a_weight_far_below_the_least_float(engine):
    text = '{ a(1..150) }. :- a(X), not a(X+1), X < 150. :- not a(1), not b. { b }. :- b, a(150). p(a(1..150),"0.001").'
    p = Fraction(1, 1000)
    assert close(pysolve.count(pysolve.parse(text + ":- b."), engine, weights="p"), p**150)
    if engine != "ganak":
        share = pysolve.marginals(pysolve.parse(text), engine, weights="p")["a(1)"]
        assert close(share, p**150 / (p**150 + (1 - p) ** 150))


def test_floats_and_decimals_give_the_same_marginals(monkeypatch):
    instance = pysolve.load(INSTANCES / "programs" / "hamilton.lp")
    in_floats = pysolve.marginals(instance, "frontier")
    monkeypatch.setattr(diagram, "_MOST_STEPS_IN_FLOATS", 0)
    assert pysolve.marginals(instance, "frontier") == in_floats
    assert close(sum(in_floats.values()), Fraction(36))  # Each cycle has as many edges as the grid has nodes.


def test_a_large_program_is_weighed():
    text = '{ a(1..6000) }. :- a(X), a(X+1), X \\ 2 = 1. p(a(1..6000),"1/3"). never :- a(1), a(2). p(never,"1/2").'
    assert close(pysolve.count(pysolve.parse(text), "frontier", weights="p"), Fraction(8, 9) ** 3000 / 2)


def test_the_bridge_network(cli, rows):
    """Its reliability is 2p^2 + 2p^3 - 5p^4 + 2p^5."""
    assert cli("count", "-", "--weights", "prob", "-q", stdin=BRIDGE).stdout == "0.97848\n"
    (row,) = rows("count", "-", "--weights", "prob", "--marginals", stdin=BRIDGE)
    assert (row["status"], row["answer"], len(row["marginals"])) == ("solved", "0.97848", 5)
    assert close(row["marginals"]["up(a,b)"], Fraction(9, 10) * Fraction(99, 100) ** 2 / Fraction("0.97848"))


def test_marginals_keep_the_count(rows):
    (row,) = rows("count", "-", "--marginals", stdin="{ a; b }. :- a, b. c.")
    assert (row["answer"], row["marginals"]) == ("3", {"a": "0.3333333333333", "b": "0.3333333333333", "c": "1"})


def test_without_a_solution(rows):
    text = '{ a }. :- a. :- not a. p(a,"0.5").'
    (row,) = rows("count", "-", "--weights", "p", "--marginals", stdin=text)
    assert (row["status"], row["answer"], row["marginals"]) == ("unsatisfiable", "0", {})
    assert rows("sample", "-", stdin=text)[0]["status"] == "unsatisfiable"


def test_sample_prints_the_json_of_solve(rows):
    (row,) = rows("sample", "-", "-n", 7, "--seed", 2, stdin="{ a }.")
    assert row.keys() == rows("-", stdin="{ a }.")[0].keys()
    assert (len(row["solutions"]), row["complete"], row["answer"]) == (7, False, None)


def test_a_puzzle_takes_weights_among_its_facts(rows):
    text = 'puzzle(dominoes). size(2,2). w(domino(1,1,1,2),"1/4").'
    (row,) = rows("count", "-", "--weights", "w", "--marginals", stdin=text)
    assert (row["answer"], row["marginals"]["domino(2,1,2,2)"]) == ("1", "0.25")


def test_python_numbers_are_probabilities():
    given = {"a": 0.1, "b": Fraction(1, 4), "c": Decimal("0.5")}
    assert pysolve.count(pysolve.parse("a. b. c."), weights=given) == Decimal("0.0125")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('p(h,"0.5").', "h has a probability, and is not shown"),
        ('p(a(3),"0.5").', "a(3) has a probability, and is not shown"),
        ('p(a(2),"1.5").', "outside 0 to 1"),
        ('p(a(2),"-0.5").', "outside 0 to 1"),
        ("p(a(2),2).", "outside 0 to 1"),
        ('p(a(2),"0,5").', "no number"),
        ('p(a(2),"1/0").', "no number"),
        ('p(a(2),"nan").', "no number"),
        ('p(a(X),"3/2") :- X = 2.', "outside 0 to 1"),
        ('p(a(1),"0.25").', "a(1) has two probabilities"),
        ('p(a(2),"0.25") :- h.', "depends on a choice"),
    ],
)
def test_a_bad_probability_is_refused_at_its_line(refusal, write, line, words):
    write("x.lp", f'{{ a(1..2); h }}. #show a/1.\np(a(1),"0.5").\n{line}\n')
    message = refusal("count", "x.lp", "--weights", "p")
    assert message.startswith("pysolve: x.lp:3: ") and words in message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("count", "--weights", "q"), "no fact of q/2"),
        (("count", "--weights", "p/2"), "not the name of a predicate"),
        (("count", "--weights", "p", "--modulus", 7), "leave out --modulus"),
        (("count", "--marginals", "--project"), "leave out --project"),
        (("count", "--marginals", "--engine", "dp"), "engine dp declines"),
        (("sample", "-n", 0), "from 1"),
        (("sample", 0), "from 1"),
    ],
)
def test_options_that_make_no_sense_are_refused(refusal, arguments, words):
    assert words in refusal(*arguments, "-", stdin='{ a }. p(a,"0.5").')
