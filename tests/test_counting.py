"""Counts on sparse graphs, independent parts, and engine ganak."""

from itertools import combinations
from random import Random

import pytest
from programs import random_program, recursive_program
from support import by_clingo

import pysolve
from benchmarks.sparse import edges_of
from pysolve.engines.asp import probe
from pysolve.engines.frontier import contest, elimination
from pysolve.engines.frontier.annealing import annealed, estimated_work
from pysolve.ground.grounding import Grounding
from pysolve.runtime.clock import Clock
from pysolve.solving import plan

INDEPENDENT_SETS = "{ in(X) } :- v(X). :- in(X), in(Y), e(X,Y). #show in/1."
COLOURINGS = "1 { c(X,1..3) } 1 :- v(X). :- c(X,C), c(Y,C), e(X,Y). #show c/2."
RELIABILITY = "{ up(X,Y) } :- e(X,Y). r(0). r(X) :- r(Y), up(X,Y). r(Y) :- r(X), up(X,Y). #show up/2."
STRONG_TRIANGLES = """
    { e(B,X,Y) } :- B = 1..k, X = 1..3, Y = 1..3, X != Y.
    p(B,X,Y) :- e(B,X,Y). p(B,X,Z) :- p(B,X,Y), p(B,Y,Z).
    :- B = 1..k, X = 1..3, Y = 1..3, not p(B,X,Y).
    #show e/3.
"""
"""Each of k parts is one of the 18 strongly connected digraphs on three nodes (OEIS A003030)."""


def random_tree(size, seed):
    """The parent of each node but 0."""
    random = Random(seed)
    return {node: random.randrange(node) for node in range(1, size)}


def facts_of(size, edges):
    return f"v(0..{size - 1}). " + " ".join(f"e({one},{other})." for one, other in edges)


def independent_sets_of_tree(parent):
    without, within = [1] * (len(parent) + 1), [1] * (len(parent) + 1)
    for node in sorted(parent, reverse=True):
        without[parent[node]] *= without[node] + within[node]
        within[parent[node]] *= without[node]
    return without[0] + within[0]


def random_graph(size, edges, seed):
    graph = {vertex: set() for vertex in range(size)}
    for one, other in Random(seed).sample(list(combinations(graph, 2)), edges):
        graph[one].add(other)
        graph[other].add(one)
    return graph


def widths(graph, order):
    return [
        len(set().union(*(graph[each] for each in order[:cut])) - set(order[:cut])) for cut in range(len(order) + 1)
    ]


@pytest.fixture
def no_brief_attempts(monkeypatch):
    """A count goes straight to its parts, as a slow one does."""
    racing = plan._racing
    monkeypatch.setattr(plan, "_racing", lambda *arguments, **options: racing(*arguments, **options)[-1:])


@pytest.mark.parametrize("seed", range(2))
def test_trees_are_swept_with_few_states(seed):
    parent = random_tree(400, seed)
    depth, node = 0, 399
    while node:
        depth, node = depth + 1, parent[node]
    cases = {
        INDEPENDENT_SETS: independent_sets_of_tree(parent),
        COLOURINGS: 3 * 2**399,
        RELIABILITY + ":- not r(399).": 2 ** (399 - depth),
    }
    for rules, count in cases.items():
        result = pysolve.solve(pysolve.parse(f"%@ ask count\n{facts_of(400, parent.items())} {rules}"), "frontier")
        assert result.answer == count
        assert result.figures["states"] < 300


def test_a_tree_is_optimised_by_the_sweep():
    parent = random_tree(300, 5)
    without, within = [0] * 300, [node % 7 + 1 for node in range(300)]
    for node in sorted(parent, reverse=True):
        without[parent[node]] += max(without[node], within[node])
        within[parent[node]] += without[node]
    text = facts_of(300, parent.items()) + INDEPENDENT_SETS + r"#maximize { X\7+1,X : in(X) }."
    assert pysolve.solve(pysolve.parse(text), "frontier").cost == (-max(without[0], within[0]),)


@pytest.mark.parametrize("seed", range(5))
def test_each_walk_has_every_vertex_once(seed):
    graph = random_graph(30, 25 + 10 * seed, seed)
    assert [sorted(walk) for walk in elimination.tree_walks(graph).values()] == [sorted(graph)] * 3


def test_a_dense_graph_has_no_walks():
    assert elimination.tree_walks(random_graph(60, 1700, 0)) == {}


@pytest.mark.parametrize("seed", range(3))
def test_annealing_narrows_an_order_and_knows_its_work(seed):
    graph = random_graph(40, 60, seed)
    order, work = annealed(graph, list(graph), 20_000)
    assert sorted(order) == sorted(graph)
    assert max(widths(graph, order)) < max(widths(graph, list(graph))) - 3
    assert work == pytest.approx(estimated_work(graph, order))


def test_an_annealed_order_gives_the_same_count(monkeypatch):
    monkeypatch.setattr(contest, "_FIRST_ANNEALING", 1_000)
    monkeypatch.setattr(contest, "_KERNEL_WORK", 0)
    instance = pysolve.parse(f"%@ ask count\n{facts_of(110, edges_of('cubic graph', 110, 0))} {INDEPENDENT_SETS}")
    result = pysolve.solve(instance, "frontier")
    assert any("annealing" in line for line in result.stats)
    assert result.answer == pysolve.count(instance, "ganak")


def test_independent_parts_are_multiplied():
    result = pysolve.solve(pysolve.parse("%@ ask count\n" + STRONG_TRIANGLES, constants={"k": 12}))
    assert result.answer == 18**12
    assert len(result.solutions[0]) >= 36


def test_each_part_gets_an_engine_that_suits_it():
    tree = facts_of(200, random_tree(200, 0).items()) + COLOURINGS
    result = pysolve.solve(pysolve.parse(f"%@ ask count\n{tree} {STRONG_TRIANGLES}", constants={"k": 2}))
    assert result.answer == 18**2 * 3 * 2**199
    assert any(line.startswith("counted in independent parts") and "frontier" in line for line in result.stats)


def test_many_tiny_parts_with_hidden_choices():
    assert pysolve.count(pysolve.parse("{ a(1..60) }. 1 { h(X,1..2) } 1 :- a(X). #show a/1.")) == 2**60


def test_one_part_without_a_solution_leaves_none(no_brief_attempts):
    assert pysolve.count(pysolve.parse("{ a(1..40) }. p :- not q. q :- not r. r :- not p.")) == 0


def test_parts_match_clingo(programs, no_brief_attempts):
    """Two random programs side by side, with their atoms renamed apart."""
    split = 0
    for seed in range(programs // 4):
        one, other = random_program(seed), recursive_program(seed).replace("e(", "f(").replace("e/2", "f/2")
        text = f"{one}\n{other}\n{{ z }}."
        cost, solutions = by_clingo(text.replace("#project", "%"))
        result = pysolve.solve(pysolve.parse("%@ ask count\n" + text, puzzle="none"))
        assert (result.answer, result.cost) == (len(solutions), cost), text
        assert set(result.solutions) <= solutions
        split += any("independent parts:" in line for line in result.stats)
    assert split > programs // 20


@pytest.mark.parametrize(
    ("text", "count"),
    [("{ a(1..70) }. 1 { h(X,1..3) } 1 :- a(X). :- h(X,C), h(X+1,C). #show a/1.", 2**70), (STRONG_TRIANGLES, 18**3)],
)
def test_ganak_takes_what_frontier_declines(text, count):
    instance = pysolve.parse("#const k = 3." + text)
    with pytest.raises(pysolve.Declined):
        pysolve.count(instance, "frontier")
    assert pysolve.count(instance, "ganak") == pysolve.count(instance) == count


def test_ganak_only_counts(refusal):
    assert refusal("-", "--engine", "ganak", stdin="{ a }.").endswith("engine ganak declines: it only counts")


def test_without_pyganak_the_engine_declines(monkeypatch):
    monkeypatch.setattr("pysolve.engines.ganak.find_spec", lambda _: None)
    with pytest.raises(pysolve.Declined, match="pyganak is not installed"):
        pysolve.count(pysolve.parse("{ a }."), "ganak")


def test_compare_has_ganak_count():
    rows = {row.engine: row for row in pysolve.compare(pysolve.parse("{ a(1..40) }. :- a(X), a(X+1).")).rows}
    assert rows["ganak"].total == rows["frontier"].total == 267914296  # A Fibonacci number.


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("{ a; h }. #show a/0.", True),
        ("{ a }. { h } :- a. #show a/0.", True),
        ("{ a }. h :- not g. g :- not h. #show a/0.", True),
        ("{ a }. h; g. #show a/0.", True),
        ("{ a(1..30) }. 1 { h(X,1..2) } 1 :- a(X). #show a/1.", True),
        ("{ h(1..3) }. #show t : h(X). #show.", True),
        ("{ a; h }.", False),
        ("{ a; h }. :- a, not h. :- h, not a. #show a/0.", False),
        ("{ a }. h :- not a. #show a/0.", False),
    ],
)
def test_a_note_says_that_there_are_more_answer_sets(cli, text, is_noted):
    assert ("note: the count is of the shown atoms" in cli("count", "-", stdin=text).stderr) == is_noted


def test_random_sudokus_are_ones_that_the_engines_finish(rows):
    compared = rows("compare", "--random", 2, "--puzzle", "sudoku", "--seed", 3)
    assert all("solutions" in row["compared"] for row in compared)
    assert any(engine["count"] not in ("0", None) for row in compared for engine in row["engines"])


@pytest.mark.parametrize(
    ("text", "is_hopeless"),
    [
        ("{ p(1..60) }.", True),
        ("{ p(1..30) }.", False),
        ("{ p(1..30) }. q(X,1..9) :- p(X).", False),
        ("{ p(1..60) }. #show q/0. q :- p(1).", False),
        ("1 { p(1..500) } 2.", False),
    ],
)
def test_the_probe_tells_a_hopeless_listing(text, is_hopeless, monkeypatch):
    monkeypatch.setattr(probe, "_SECONDS", float("inf"))
    clasp = Grounding(pysolve.parse(text).program).clasp([], lists=True)
    assert probe.is_beyond_listing(clasp, Clock()) == is_hopeless


@pytest.mark.parametrize("text", ["{ a; b }. :- a, b. :- a, not b. :- not a, b. :- not a, not b.", ":- not a."])
def test_ganak_prints_nothing_of_its_own(cli, text):
    assert cli("count", "-", "--engine", "ganak", "-q", stdin=text).stdout == "0\n"
