from random import Random

import pytest
from support import HASHI, INSTANCES, RING, brute_hashi

import pysolve
from pysolve.puzzles.hashi.checker import check

ENGINES = ("asp", "sat", "dp")


@pytest.mark.parametrize("case", HASHI, ids=lambda case: case.get("name", case["board"]))
@pytest.mark.parametrize("engine", [*ENGINES, "frontier"])
def test_known_counts(case, engine):
    instance = pysolve.parse(case["board"])
    assert pysolve.count(instance, engine) == case["solutions"]
    if "if_loops_forbidden" in case and engine != "frontier":
        assert (
            pysolve.count(pysolve.parse(pysolve.convert(instance) + "no_loops."), engine) == case["if_loops_forbidden"]
        )
    if "without_connectivity" in case:
        loose = pysolve.parse(case["board"], without="connected")
        assert pysolve.count(loose, "auto" if engine == "dp" else engine) == case["without_connectivity"]


@pytest.mark.parametrize("seed", range(60))
def test_engines_match_brute_force(seed):
    random = Random(seed)
    cells = random.sample([(r, c) for r in range(1, 4) for c in range(1, 5)], random.randint(1, 6))
    most, no_loops = random.choice((1, 2, 2, 3)), random.random() < 0.3
    clues = {cell: random.choice((None, None, None, 1, 2, 2, 3)) for cell in cells}
    facts = "".join(f"island({r},{c},{clue or 'unknown'})." for (r, c), clue in clues.items())
    instance = pysolve.parse(f"{facts} max_bridges({most}). {'no_loops.' * no_loops}")
    expected = brute_hashi(clues, most, no_loops)
    for engine in ENGINES if no_loops else [*ENGINES, "frontier"]:
        found = list(pysolve.solutions(instance, engine))
        assert set(found) == expected and len(found) == len(expected) == pysolve.count(instance, engine)


def test_a_board_that_cannot_be_enumerated():
    """With one bridge a pair and no loops, solutions are the spanning trees of a ladder: t(n) = 4 t(n-1) - t(n-2)."""
    trees = [0, 1]
    while len(trees) <= 30:
        trees.append(4 * trees[-1] - trees[-2])
    assert pysolve.count(pysolve.parse("island(1..30,1..2,unknown). max_bridges(1). no_loops.")) == trees[30]
    assert pysolve.count(pysolve.parse("island(1..2,1..30,unknown). no_loops.")) == trees[30] * 2**59


def test_the_default_is_ten_solutions_and_whether_that_is_all():
    several = pysolve.load(INSTANCES / "hashi" / "several.lp")
    total = pysolve.count(several, "dp")
    assert [
        (len(r.solutions), r.complete) for r in (pysolve.solve(several, n=n) for n in (None, total - 1, total))
    ] == [
        (10, False),
        (total - 1, False),
        (total, True),
    ]


@pytest.mark.parametrize(
    ("board", "atoms", "fault"),
    [
        (RING, "bridge(1,1,1,3,2) bridge(3,1,3,3,2)", "not connected"),
        (RING, "bridge(1,1,1,3,1)", "needs 2 bridges and has 1"),
        (RING, "bridge(1,1,3,3,1)", "in a line"),
        (RING, "bridge(1,1,1,3,3)", "wrong number"),
        (RING + "no_loops.", "bridge(1,1,1,3,1) bridge(1,1,3,1,1) bridge(1,3,3,3,1) bridge(3,1,3,3,1)", "loop"),
        (".1./1.1/.1.", "bridge(1,2,3,2,1) bridge(2,1,2,3,1)", "crosses"),
        ("1?1", "bridge(1,1,1,3,1)", "crosses"),
    ],
)
def test_checker_rejects(board, atoms, fault):
    assert fault in check(pysolve.parse(board).facts, frozenset(atoms.split()))


def test_a_wrong_solution_is_never_returned(monkeypatch):
    monkeypatch.setattr("pysolve.ground.clasp.Clasp.atoms", lambda *_: frozenset(["bridge(1,1,1,3,2)"]))
    with pytest.raises(pysolve.WrongAnswer, match="needs 2 bridges"):
        pysolve.solve(pysolve.parse(RING))
