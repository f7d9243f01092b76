import pytest
from support import CASTLES, INSTANCES, brute_castles

import pysolve
from pysolve.puzzles.castles.checker import check

PRIME = 1_000_000_007


def castle(width, height, more=""):
    return pysolve.parse(f"puzzle(castles). width({width}). height({height}). {more}")


def by_columns(width, height):
    """Castles up to this height, by last column and parity of the blocks."""
    ways = [[1, 0]] + [[0, 0] for _ in range(height)]
    for _ in range(width):
        ways = [[0, 0]] + [
            [sum(ways[old][(parity - max(0, new - old)) % 2] for old in range(height + 1)) for parity in (0, 1)]
            for new in range(1, height + 1)
        ]
    return sum(even for even, _ in ways)


@pytest.mark.parametrize("case", CASTLES, ids=lambda case: f"{case['w']}x{case['h']}")
def test_known_counts(case):
    modulus, expected = (None, case["F"]) if "F" in case else (PRIME, case["F_mod"])
    assert pysolve.castles(case["w"], case["h"], modulus) == expected
    instance = castle(case["w"], case["h"], f"modulus({modulus})." if modulus else "")
    assert pysolve.solve(instance).answer == expected
    engines = ["frontier"] if max(case["w"], case["h"]) <= 30 else []
    if case.get("F", PRIME) < 10_000:
        engines += ["asp", "sat"]
    assert [pysolve.count(instance, engine) for engine in engines] == [expected] * len(engines)


def test_euler_502():
    terms = [pysolve.solve(pysolve.load(path)).answer for path in (INSTANCES / "castles").glob("euler-*.lp")]
    assert len(terms) == 3 and sum(terms) % PRIME == 749485217


@pytest.mark.parametrize("at_most", [False, True])
@pytest.mark.parametrize("width", range(1, 5))
def test_engines_match_brute_force(width, at_most):
    for height in range(1, 5):
        expected, instance = brute_castles(width, height, at_most), castle(width, height, "height_at_most." * at_most)
        for engine in ("asp", "sat", "frontier", "dp"):
            every, one = pysolve.solve(instance, engine, n=0), pysolve.solve(instance, engine)
            assert set(every.solutions) == expected and every.answer == one.answer == len(every.solutions)
            assert len(one.solutions) == min(1, len(expected)) and one.complete == (len(expected) < 2)


@pytest.mark.parametrize("modulus", [None, 1, 2, 6, 2**32, 2**63, 2**64 - 1, 2**64, 10**40])
def test_any_modulus(modulus):
    for width, height in [(40, 7), (7, 40), (23, 24), (1, 8), (2, 9), (64, 2)]:
        exact = by_columns(width, height) - by_columns(width, height - 1)
        assert pysolve.castles(width, height, modulus) == (exact % modulus if modulus else exact)


def test_a_count_of_zero_under_a_modulus_is_not_unsatisfiable():
    for engine in ("dp", "frontier"):
        result = pysolve.solve(castle(4, 2, "modulus(5)."), engine)
        assert (result.status, result.answer, result.complete) == ("solved", 0, False)


def test_huge_sides_against_closed_forms():
    """At height 2, a castle is a row with an odd number of runs. At width 2, an even height h has 2h - 1."""
    assert pysolve.castles(2, 10**18) == 2 * 10**18 - 1
    # Those rows number the sum of C(w+1, 2k) over odd k, which is 2^(w-1) when w + 1 = 2 (mod 4).
    assert pysolve.castles(10**18 + 1, 2, PRIME) == pow(2, 10**18, PRIME)
    assert pysolve.castles(10**18, 300, 6 * PRIME) % PRIME == pysolve.castles(10**18, 300, PRIME)


def test_large_numbers_are_read_exactly():
    for width in ("1000000000000", "10**12", "n*n"):
        instance = castle(width, 100, "#const n=1000000. modulus(1000000007).")
        assert pysolve.solve(instance).answer == 364553235
    assert pysolve.solve(castle(4, 2, f"modulus({2**70})."), "asp").answer == 10


def test_what_is_too_large_is_declined():
    with pytest.raises(pysolve.Declined, match="modulus"):
        pysolve.solve(castle(10**12, 100))
    with pytest.raises(pysolve.Declined, match="engine asp"):
        pysolve.solve(castle(10**12, 100, "modulus(7)."), "asp")
    with pytest.raises(pysolve.Declined, match="rules of its own"):
        pysolve.solve(castle(4, 2, ":- column(1,1)."), "dp")


def test_auto_works_from_the_encoding_within_reach():
    assert pysolve.solve(castle(13, 10)).engine == "frontier"
    assert pysolve.solve(castle(100, 100)).engine == "dp"
    assert pysolve.solve(castle(9, 7, "height_at_most.")).answer == 20_128_115
    assert pysolve.solve(castle(4, 2, ":- column(1,1).")).answer == sum("column(1,2)" in c for c in brute_castles(4, 2))


@pytest.mark.parametrize(("tops", "fault"), [((2, 1, 2), "odd"), ((1, 1, 1), "no column"), ((2, 2), "one height")])
def test_checker_rejects(tops, fault):
    assert fault in check(castle(3, 2).facts, frozenset(f"column({x},{y})" for x, y in enumerate(tops, 1)))
