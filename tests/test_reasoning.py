"""check, explain, hint and generate, each verified by other means."""

import json
import re
from functools import reduce
from random import Random

import clingo
import pytest
from support import ENCODINGS, INSTANCES, RING, RING_SOLUTION, SNAKES

import pysolve
from pysolve.puzzles.hashi.generator import sample as hashi_sample
from pysolve.puzzles.snakes.generator import sample as snakes_sample
from pysolve.syntax.atoms import fact_atoms

# For each named rule: how its constraint starts, and its variables in the order in which its text gives them.
GUARDS = {
    "degree": (":- free(R,C), not 2", "R,C"),
    "clue": (":- island(R,C,N), N !=", "R,C,N"),
    "crossing": (":- across(R,C), down", "R,C"),
    "connected": (":- land(R,C), not reached", "R,C"),
    "loops": (":- no_loops, land(R,C), not peeled", "R,C"),
    "pair": (":- bridge(R1,C1,R2,C2,N), plank", "R1,C1,R2,C2"),
}


def holds_with_only(instance, reasons, more="", granted=()):
    """By plain clingo: whether there is a model when every other rule instance is off."""
    text = (ENCODINGS / f"{instance.puzzle}.lp").read_text()
    for name, (start, variables) in GUARDS.items():
        text = text.replace(start, f":- on({name},{variables}), {start[3:]}") if name not in granted else text
    text += "".join(f"on({reason.rule},{','.join(re.findall('[0-9]+', reason.text))})." for reason in reasons)
    control = clingo.Control(["--warn=none", "--opt-mode=ignore"])
    control.add(text + more + "".join(f"{atom}." for atom in fact_atoms(instance.facts)))
    control.ground([("base", [])])
    return control.solve().satisfiable


def could_be_shown(instance):
    """By plain clingo: the shown atoms that the grounder makes."""
    control = clingo.Control(["--warn=none"])
    control.add((ENCODINGS / f"{instance.puzzle}.lp").read_text())
    control.add("".join(f"{atom}." for atom in fact_atoms(instance.facts)))
    control.ground([("base", [])])
    return {str(atom.symbol) for atom in control.symbolic_atoms if atom.symbol.name in ("bridge", "link", "end")}


def sampled(seed):
    puzzle, sample = [("hashi", hashi_sample), ("snakes", snakes_sample)][seed % 2]
    return pysolve.parse(f"puzzle({puzzle})." + "".join(f"{atom}." for atom in fact_atoms(sample(Random(seed)))))


def with_planks(atoms):
    """A bridge of N has N planks."""
    bridges = [re.fullmatch(r"bridge\((.*),([0-9])\)", atom) for atom in atoms]
    return frozenset(atoms) | {f"plank({b[1]},{n})" for b in bridges if b for n in range(1, int(b[2]) + 1)}


def each_left_out(reasons):
    return [[other for other in reasons if other is not reason] for reason in reasons]


@pytest.mark.parametrize("seed", range(60))
def test_explanations_are_minimal(seed):
    instance = sampled(seed)
    found = pysolve.explain(instance)
    solvable, reasons = found.solvable, found.reasons
    assert solvable == (pysolve.count(instance, "dp") > 0) == holds_with_only(instance, reasons)
    assert all(holds_with_only(instance, rest) for rest in each_left_out(reasons))


def test_the_lp_explains_a_counting_argument():
    """Cells of one colour need more links than those of the other can give; so the cells must bear that out."""
    side = 14
    holes = [(r, c) for r in range(4, side - 2, 3) for c in range(4, side - 2, 3) if (r + c) % 2 == 0]
    frame = f"barrier((1;{side}),1..{side}). barrier(1..{side},(1;{side}))."
    instance = pysolve.parse(f"size({side},{side}). {frame}" + "".join(f"barrier({r},{c})." for r, c in holes))
    cells = {cell for reason in pysolve.explain(instance).reasons for cell in reason.cells}
    barriers = set(instance.facts["barrier"])
    needy = {(r, c) for r, c in cells if (r + c) % 2}
    others = [n for r, c in needy for n in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)) if n not in barriers]
    assert 2 * len(needy) > 2 * len(cells - needy) + sum(cell not in cells for cell in others)


def test_constraints_without_names_are_quoted(write):
    path = write("bare.lp", "1 { p(1..2) } 1.\n{ q }.\n:- p(X).\n:- q.\n")
    assert [(r.file, r.line, r.text) for r in pysolve.explain(pysolve.load(path)).reasons] == [
        (str(path), 1, "1 { p(1..2) } 1."),
        (str(path), 3, ":- p(X).  with X=1"),
        (str(path), 3, ":- p(X).  with X=2"),
    ]


@pytest.mark.parametrize("seed", range(60))
def test_hints_hold_in_every_solution(seed):
    instance = sampled(seed)
    if not 0 < pysolve.count(instance, "dp") < 3000:
        assert pysolve.hint(instance).solvable == (pysolve.count(instance, "dp") > 0)
        return
    solutions = list(pysolve.solutions(instance, "dp"))
    moves = sorted(solutions[0])[: seed % 3]
    hint = pysolve.hint(instance, moves)
    assert hint.always == reduce(frozenset.intersection, solutions) and not hint.mistake
    assert hint.never == could_be_shown(instance) - reduce(frozenset.union, solutions)
    left = [solution for solution in solutions if solution >= set(moves)]
    if hint.step:
        holds, atom = not hint.step.startswith("not "), hint.step.removeprefix("not ")
        assert atom not in moves and all((atom in with_planks(solution)) == holds for solution in left)
        if all(reason.rule != "optimal" for reason in hint.reasons):
            against = "".join(f":- not {move}." for move in moves) + (f":- {atom}." if holds else f":- not {atom}.")
            assert not holds_with_only(instance, hint.reasons, against, ["pair"])
            assert all(holds_with_only(instance, rest, against, ["pair"]) for rest in each_left_out(hint.reasons))
    else:
        assert hint.finished or reduce(frozenset.intersection, map(with_planks, left)) == with_planks(moves)


def test_hint_finds_the_move_that_went_wrong():
    hint = pysolve.hint(pysolve.parse(RING), ["bridge(1,1,3,1,1)", "bridge(3,1,3,3,2)", "bridge(1,1,1,3,1)"])
    assert hint.mistake.move == "bridge(3,1,3,3,2)" and hint.step is None
    assert pysolve.hint(pysolve.parse(RING), RING_SOLUTION).finished


def test_following_hints_solves_a_board():
    instance, moves = pysolve.load(INSTANCES / "hashi" / "stackoverflow.lp"), []
    while step := pysolve.hint(instance, moves).step:
        moves.append(step)
    (solution,) = pysolve.solve(instance, "dp").solutions
    assert set(moves) == with_planks(solution) - solution and pysolve.check(instance, moves).valid


@pytest.mark.parametrize(
    ("board", "atoms", "words"),
    [
        (RING, "bridge(1,1,1,3,2) bridge(3,1,3,3,2)", ["the islands are not connected"]),
        ("1.2.1", "bridge(1,1,1,3,2). bridge(1,3,1,5,1).", ["needs 1 bridge and has 2", "needs 2 bridges and has 3"]),
        (RING, "bridge(1,1,3,3,1)", ["bridge(1,1,3,3,1) is not possible"]),
        ("width(3). height(2).", "column(1,2) column(2,1) column(3,2)", ["the number of blocks is odd"]),
        ("{ a }. b :- a.", "a", ["definitions do not allow a with not b"]),
        ("{ h(1..2) }. a :- h(1). :- not h(2). :- a. #show a/0.", "a", [":- a."]),
    ],
)
def test_check_names_the_broken_rule(board, atoms, words):
    verdict = pysolve.check(pysolve.parse(board), atoms)
    assert not verdict.valid and len(verdict.broken) == len(words)
    assert all(word in reason.text for word, reason in zip(words, verdict.broken, strict=True))


@pytest.mark.parametrize("seed", range(0, 60, 2))
def test_check_agrees_with_the_dp(seed):
    instance = sampled(seed)
    solutions = set(pysolve.solve(instance, "dp", n=2000).solutions)
    for solution in sorted(solutions, key=sorted)[:2]:
        fewer = frozenset(sorted(solution)[1:])
        assert pysolve.check(instance, solution).valid and pysolve.check(instance, fewer, partial=True).valid
        assert pysolve.check(instance, fewer).valid == (fewer in solutions)
    assert pysolve.check(instance, [], partial=True).valid == bool(solutions)


def test_check_says_whether_a_solution_is_optimal():
    instance = pysolve.parse("..\n..")
    worse = pysolve.check(instance, "link(1,1,1,2) link(2,1,2,2) end(1..2,1..2)")
    assert (worse.valid, worse.optimal, worse.cost, worse.optimum) == (True, False, (4,), (0,))
    large = pysolve.parse("\n".join(next(grid["grid"] for grid in SNAKES if grid["name"] == "one-colour-12-5")))
    assert pysolve.check(large, pysolve.solve(large, "dp").solutions[0]).optimal


@pytest.mark.parametrize("variants", [{}, {"no_loops": True}, {"max_bridges": 1}, {"max_bridges": 4}, {"unknown": 0.3}])
@pytest.mark.parametrize("size", [(1, 5), (7, 9), (12, 8)])
def test_generated_hashi_boards_are_unique(size, variants):
    board = pysolve.generate("hashi", size, seed=3, variants=variants)
    assert pysolve.count(board, "dp") == 1 and board.facts["size"] == (size,)
    assert all(name in board.facts for name in variants if name != "unknown")
    assert pysolve.generate("hashi", size, seed=3, variants=variants).facts == board.facts


def test_a_generated_board_keeps_unknown_clues():
    board = pysolve.generate("hashi", (15, 15), variants={"unknown": 0.6})
    assert pysolve.count(board, "asp") == 1 and sum(clue == "unknown" for *_, clue in board.facts["island"]) > 2


def test_a_large_generated_board_is_unique():
    board = pysolve.generate("hashi", (30, 30), seed=1)
    assert pysolve.count(board, "asp") == pysolve.count(board, "sat") == 1 and len(board.facts["island"]) > 120
    assert pysolve.parse(pysolve.convert(board, "tatham")).facts == board.facts


@pytest.mark.parametrize("size", [(1, 1), (1, 6), (5, 1), (9, 9), (12, 30)])
def test_generated_snake_grids_have_a_cover(size):
    rows = pysolve.convert(pysolve.generate("snakes", size, seed=2, density=0.2), "grid").split()
    assert pysolve.snakes(rows) >= 0
    assert min(size) == 1 or 0.15 < "".join(rows).count("#") / (size[0] * size[1]) < 0.25


HIDDEN = "{ assign(ann,1,early) }. works(P,D) :- assign(P,D,_). #show assign/3."


@pytest.mark.parametrize(
    ("moves", "is_valid"), [("works(ann,1).", True), ("assign(ann,1,early) not works(ann,1)", False)]
)
def test_check_reads_atoms_that_are_not_shown(cli, write, moves, is_valid):
    done = cli("check", write("rules.lp", HIDDEN), "--solution", write("moves.sol", moves), "--partial", "--json")
    assert json.loads(done.stdout)["valid"] is is_valid


def test_check_suggests_the_predicate_that_was_meant(cli, write):
    done = cli("check", write("rules.lp", HIDDEN), "--solution", write("moves.sol", "asign(ann,1,early)."), "--partial")
    assert done.returncode == 1 and "did you mean assign/3?" in done.stdout
