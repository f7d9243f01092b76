"""What a hint rests on, its chain of small deductions, wrong moves, and part-filled grids. clingo confirms each."""

from itertools import product
from random import Random

import pytest
from support import INSTANCES
from test_steps import SUDOKU, Referee

import pysolve
from pysolve.inputs.solutions import Move
from pysolve.sat.solver import DEFAULT, Solver
from pysolve.translate.formula import Formula, Sum

BOARDS = [("sudoku", (9, 9), 1), ("sudoku", (6, 6), 2), ("akari", (7, 7), 1), ("slitherlink", (4, 5), 1)]


def confirm(board, chain, moves):
    referee, known = Referee(board, chain), list(moves)
    for link in chain:
        assert all(referee.forces(link.reasons, known, move) for move in link.moves), link
        known += link.moves


@pytest.mark.parametrize(("puzzle", "size", "seed"), [*BOARDS, ("hashi", (9, 9), 2)])
def test_each_link_of_a_chain_follows_from_those_before(puzzle, size, seed):
    board, made = pysolve.generate(puzzle, size, seed=seed), []
    steps = pysolve.hint(board, walk=True, unfold=True).steps
    for step in steps:
        if step.chain:
            assert step.move in step.chain[-1].moves
            confirm(board, step.chain, made)
        made.append(step.move)
    assert any(step.chain for step in steps)


@pytest.mark.parametrize(("puzzle", "size", "seed"), BOARDS[2:])
def test_a_step_follows_from_just_the_moves_that_it_rests_on(puzzle, size, seed):
    board = pysolve.generate(puzzle, size, seed=seed)
    steps = pysolve.hint(board, walk=True).steps
    referee = Referee(board, steps)
    for step in steps:
        premises = {move for reason in step.reasons for move in reason.rests_on}
        assert referee.forces(step.reasons, premises, step.move), step
        assert not any(referee.forces(step.reasons, premises - {each}, step.move) for each in premises), step


def test_a_reason_names_its_given_and_the_picture_marks_it(cli):
    out = cli("hint", INSTANCES / "sudoku" / "minimal.lp").stdout
    assert "row 7 has its 9, at (7,3)" in out and "7 │ ·   ·  [9]│" in out


def test_a_wrong_move_is_to_be_taken_back(cli, write):
    out = cli("hint", SUDOKU, "--solution", write("moves.lp", "digit(1,1,5).")).stdout
    assert "row 1 needs exactly one 5" in out and 'You chose "write 5 in cell (1,1)": take it back.' in out


def test_a_wrong_move_with_many_reasons_gets_a_chain():
    board = pysolve.generate("sudoku", (6, 6), seed=0)
    solution, chains = pysolve.solve(board).solutions[0], 0
    for cell, digit in product([(1, 1), (3, 4), (6, 6), (2, 5)], range(1, 7)):
        if (move := "digit({},{},{})".format(*cell, digit)) not in solution:
            hint = pysolve.hint(board, move, unfold=True)
            assert hint.mistake.move == move and (hint.chain or len(hint.mistake.reasons) <= 6)
            if hint.chain:
                assert Move(move, False) in hint.chain[-1].moves
                confirm(board, hint.chain, [])
                chains += 1
    assert chains


def test_earlier_crosses_stay_and_corners_are_numbered(cli, write):
    moves = write("moves.lp", "not segment(1,3,1,4).")
    ruler, top = cli("hint", "3../...", "--puzzle", "slitherlink", "--solution", moves).stdout.split("\n")[:2]
    assert ruler.split() == list("1234") and ruler.index("3") < top.index("x") < ruler.index("4")


def test_a_part_filled_grid_is_its_moves(rows, write):
    (first,) = rows("hint", SUDOKU)
    row, column, digit = map(int, first["step"][6:-1].split(","))
    cells = list(SUDOKU)
    cells[9 * row + column - 10] = str(digit)
    grid = write("grid.txt", "\n".join("".join(cells[at : at + 9]) for at in range(0, 81, 9)))
    (by_grid,), (by_atom,) = (rows("hint", SUDOKU, "--solution", f) for f in (grid, write("atom.lp", first["step"])))
    assert by_grid["step"] == by_atom["step"] != first["step"]
    assert rows("check", SUDOKU, "--solution", grid, "--partial")[0]["valid"]


def test_a_grid_of_marks_and_crosses(refusal):
    board = pysolve.parse(".1.", puzzle="akari")
    assert pysolve.hint(pysolve.parse("..2..", puzzle="akari"), ".x2..").mistake.move == "not bulb(1,2)"
    assert pysolve.check(pysolve.parse(".2.", puzzle="akari"), "*2*").valid
    for text, cause in ((".1?", "is no move"), ("*1..", "1 x 4")):
        with pytest.raises(pysolve.InputError, match=cause):
            pysolve.hint(board, text)


def test_a_walk_on_kakuro_arrives_at_its_solution():
    board = pysolve.load(INSTANCES / "kakuro" / "10x12.lp")
    assert {str(step.move) for step in pysolve.hint(board, walk=True).steps} == pysolve.solve(board).solutions[0]


@pytest.mark.parametrize("seed", range(20))
def test_a_sum_over_groups_holds_exactly_when_it_should(seed):
    random, formula = Random(seed), Formula(9)
    groups = [range(first, first + random.randint(1, 3)) for first in (1, 4, 7)]
    weights = {literal: random.randint(2, 9) for group in groups for literal in group}
    formula.groups = {literal: number for number, group in enumerate(groups) for literal in group}
    total, solver = Sum(list(weights), list(weights.values()), random.randint(1, 20)), Solver(formula, DEFAULT)
    holds = solver.encoder.reified(total)
    solver.add([])
    for chosen in product(*([None, *group] for group in groups)):
        assumed = [literal if literal in chosen else -literal for literal in weights]
        sign = 1 if sum(weights.get(literal, 0) for literal in chosen) >= total.bound else -1
        assert solver.solve([*assumed, sign * holds], 1000) and solver.solve([*assumed, -sign * holds], 1000) is False
