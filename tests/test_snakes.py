from importlib import import_module
from itertools import pairwise
from random import Random

import pytest
from support import INSTANCES, SNAKES, brute_snakes

import pysolve
from pysolve.puzzles.snakes.checker import check
from pysolve.syntax.atoms import split

GRIDS = {grid["name"]: grid for grid in SNAKES}


def board(grid, rules=""):
    return pysolve.parse(pysolve.convert(pysolve.parse("\n".join(grid), puzzle="snakes")) + rules)


@pytest.mark.parametrize("name", GRIDS)
def test_sat_gives_every_known_answer(name):
    instance = board(GRIDS[name]["grid"])
    result = pysolve.solve(instance)
    assert (result.engine, result.answer) == ("sat", GRIDS[name]["answer"])
    assert result.status == ("unsatisfiable" if result.answer < 0 else "optimal")
    for cover in result.solutions:
        assert check(instance.facts, cover) is None
        assert sum(atom.startswith("end") for atom in cover) == 2 * result.answer == result.cost[0]


@pytest.mark.parametrize("name", [name for name in GRIDS if len(GRIDS[name]["grid"]) <= 12] + ["scattered-20-0"])
def test_dp_gives_every_known_answer(name):
    assert pysolve.solve(board(GRIDS[name]["grid"]), "dp").answer == GRIDS[name]["answer"]
    assert pysolve.snakes(GRIDS[name]["grid"]) == GRIDS[name]["answer"]


@pytest.mark.parametrize("seed", range(40))
def test_engines_match_brute_force(seed):
    random = Random(seed)
    height, width = random.choice([(1, 4), (2, 3), (3, 3), (3, 4), (4, 3), (2, 5), (5, 1)])
    grid = ["".join(random.choices(".#", (6, 1), k=width)) for _ in range(height)]
    answer, covers = brute_snakes(grid)
    for engine in ("asp", "sat", "frontier", "dp"):
        result = pysolve.solve(board(grid), engine, n=0)
        assert (result.answer, set(result.solutions), len(result.solutions)) == (answer, covers, len(covers))
        assert pysolve.count(board(grid), engine) == len(covers)


@pytest.mark.parametrize("grid", [GRIDS["scattered-12-0"]["grid"], ["....."] * 61, ["." * 40] * 7])
def test_frontier_and_dp_count_the_same_optima(grid):
    count = pysolve.count(board(grid), "dp")
    assert count == pysolve.count(board(grid), "frontier") and count > 2**48


def test_dp_declines_a_wide_grid():
    with pytest.raises(pysolve.Declined, match="shorter side is 30"):
        pysolve.solve(board(GRIDS["scattered-30-0"]["grid"]), "dp")


@pytest.mark.parametrize(("large", "proof"), [(5000, "the SAT solver with the totalizer"), (0, "cores")])
def test_an_optimum_above_the_lp_bound(monkeypatch, large, proof):
    """No values of x and y avoid an end at (1,1), but the LP gets by with one half for each."""
    rules = "{ x; y }." + "".join(f":- {x}x, {y}y, not end(1,1)." for x in ("", "not ") for y in ("", "not "))
    instance = board(["...."] * 4, rules)
    monkeypatch.setattr(import_module("pysolve.sat.minimise"), "_LARGE", large)
    monkeypatch.setattr(import_module("pysolve.sat.minimise"), "_FIRST_TURN", 60)
    result = pysolve.solve(instance)
    assert result.cost == pysolve.solve(instance, "asp").cost == (2,) and result.stats[-1].endswith(proof)


def test_no_relax_is_pure_sat():
    result = pysolve.solve(board(GRIDS["statement-0"]["grid"]), relax=False)
    assert result.answer == 2 and "totalizer" in result.stats[-1] and not any("LP" in line for line in result.stats)


@pytest.mark.parametrize("seed", range(6))
def test_extra_rules_that_raise_the_optimum(seed):
    """Each rule forbids a pair of links that the last optimum used. The frontier engine is the reference."""
    random, grid, rules = Random(seed), [row[:8] for row in GRIDS[f"scattered-12-{seed}"]["grid"][:9]], ""
    grid = [grid[0].replace("#", "."), *grid[1:-1], grid[-1].replace("#", ".")]
    for _ in range(4):
        result = pysolve.solve(board(grid, rules), "sat")
        assert result.cost == pysolve.solve(board(grid, rules), "frontier").cost
        links = sorted((a for cover in result.solutions for a in cover if a.startswith("link")), key=split)
        rules += "".join(f":- {one}, {other}." for one, other in pairwise(links) if random.random() < 0.2)


def test_the_lp_proves_what_clause_learning_cannot():
    result = pysolve.solve(pysolve.load(INSTANCES / "snakes" / "one-colour-12x12.lp"))
    assert result.stats[-1] == "optimum 16 proved by the LP relaxation"


@pytest.mark.parametrize(
    ("atoms", "fault"),
    [
        ("link(1,1,1,2) end(1,1) end(1,2)", "no snake covers"),
        ("link(1,1,2,2)", "side by side"),
        ("link(1,1,1,2) link(2,1,2,2) end(1,1) end(1,2) end(2,1)", "does not match"),
    ],
)
def test_checker_rejects(atoms, fault):
    assert fault in check(board(["..", ".."]).facts, frozenset(atoms.split()))


def test_checker_rejects_an_inner_end():
    atoms = frozenset(["link(1,2,2,2)", "end(1,2)", "end(2,2)"])
    assert "away from the border" in check(board(["#.#", "#.#", "###"]).facts, atoms)
