"""Steps, walks and grades. clingo confirms each step, and small solvers of a beginner's kind the grade `easy`."""

import re
from contextlib import suppress
from itertools import product

import clingo
import pytest
from programs import random_program
from support import ENCODINGS, INSTANCES, by_clingo

import pysolve
from pysolve.syntax.atoms import fact_atoms

NO_EXACT_BRIDGE = "3.4.4.2/......./4.6.5.3/......./2.4.3.2"
SUDOKU = "......57681.76.2.4..........98.53.42...9.7.....5..17..92..76...6...3...1...2...8."
GRANTED = ("pair", "given", "room for one digit")


def with_switches(puzzle):
    """Each named constraint holds only under `on(LINE, the values in its text)`, unless it is taken for granted."""
    lines = (ENCODINGS / f"{puzzle}.lp").read_text().split("\n")
    text = None
    for number, line in enumerate(lines):
        if line.startswith("%@ rule"):
            text = line
        elif text and not line.startswith("%"):
            if not any(word in text for word in GRANTED):
                on = f"on({','.join([str(number + 1), *re.findall(r'{([A-Z][0-9]?)}', text)])})"
                head, _, body = line.partition(":-")
                lines[number] = (
                    f"{head.lstrip('1')} :- {body} " * bool(head) + f":- {on}, {f'not {head}, ' * bool(head)}{body}"
                )
            text = None
    return "\n".join(lines)


class Referee:
    def __init__(self, board, steps):
        self.control = clingo.Control(["--warn=none"])
        switches = {self.switch(reason) for step in steps for reason in step.reasons}
        self.control.add(with_switches(board.puzzle) + "".join(f"{atom}." for atom in fact_atoms(board.facts)))
        self.control.add("".join(f"{{ {switch} }}." for switch in switches))
        self.control.ground([("base", [])])
        self.switches = switches

    @staticmethod
    def switch(reason):
        return f"on({','.join([str(reason.line), *re.findall('[0-9]+', reason.text)])})"

    def forces(self, reasons, moves, move):
        on = set(map(self.switch, reasons))
        assumed = [(switch, switch in on) for switch in self.switches] + [*moves, (move.atom, not move.holds)]
        return self.control.solve([(clingo.parse_term(atom), holds) for atom, holds in assumed]).unsatisfiable


@pytest.mark.parametrize(
    ("puzzle", "size", "seed"),
    [
        *(("hashi", (9, 9), seed) for seed in range(4)),
        *(("akari", (7, 7), seed) for seed in range(3)),
        *(("slitherlink", (4, 5), seed) for seed in range(3)),
        ("sudoku", (6, 6), 0),
        ("sudoku", (9, 9), 0),
    ],
)
def test_each_step_of_a_walk_follows_from_its_reasons_and_needs_them_all(puzzle, size, seed):
    board = pysolve.generate(puzzle, size, seed=seed)
    walk = pysolve.hint(board, walk=True)
    referee, made = Referee(board, walk.steps), []
    for step in walk.steps:
        assert referee.forces(step.reasons, made, step.move), step
        assert not any(referee.forces(set(step.reasons) - {each}, made, step.move) for each in step.reasons), step
        made.append(step.move)
    assert walk.arrives and pysolve.hint(board, map(str, made)).finished
    assert max(step.difficulty for step in walk.steps) == pysolve.grade(board).hardest
    assert pysolve.hint(board).step == str(made[0])


def test_at_least_one_bridge_is_a_step(rows, cli):
    (row,) = rows("hint", NO_EXACT_BRIDGE)
    assert (row["step"], row["always"]) == ("plank(1,1,1,3,1)", [])
    assert row["words"] == "at least one bridge joins (1,1) and (1,3)"
    assert [reason["text"] for reason in row["reasons"]] == ["island (1,1) needs 3 bridges"]
    assert cli("hint", NO_EXACT_BRIDGE).stdout.split("\n")[:2] == [
        "    1   2   3   4   5   6   7",
        "1  [3]──*───4       4       2",
    ]
    assert "several solutions" in cli("hint", NO_EXACT_BRIDGE, "--walk").stdout


def test_a_hint_gives_the_solution_away_only_if_asked(cli):
    assert "═" not in cli("hint", "4.3/.../3.2").stdout and "═" in cli("hint", "4.3/.../3.2", "--all").stdout


def test_moves_are_taken_as_steps_and_from_either_end():
    pair = pysolve.parse("2.2")
    assert pysolve.hint(pair, "plank(1,3,1,1,1)").words == "a second bridge joins (1,1) and (1,3)"
    assert pysolve.hint(pair, "plank(1,1,1,3,2)").finished and pysolve.hint(pair, "bridge(1,3,1,1,2)").finished
    assert pysolve.check(pair, "plank(1,3,1,1,2)").valid and not pysolve.check(pair, "plank(1,1,1,3,1)").valid
    assert pysolve.check(pair, "plank(1,1,1,3,1)", partial=True).valid
    exactly_one = pysolve.hint(pair, "bridge(1,1,1,3,1)").mistake
    assert [move for move, _ in exactly_one.right_part] == ["plank(1,1,1,3,1)"]


def test_an_arc_keeps_its_direction():
    assert not pysolve.check(pysolve.parse("{ arc(1,1,1,2) }."), "arc(1,2,1,1)").valid


def test_givens_are_no_steps_and_ruling_out_is_folded(rows):
    (row,) = rows("hint", SUDOKU, "--walk")
    empty = {f"digit({at // 9 + 1},{at % 9 + 1}" for at, cell in enumerate(SUDOKU) if cell == "."}
    assert sorted(step["step"].rpartition(",")[0] for step in row["steps"]) == sorted(empty)
    assert row["step"] == row["steps"][0]["step"] and max(len(step["reasons"]) for step in row["steps"]) <= 5


def test_without_declared_steps_the_shown_atoms_are_the_steps():
    program = pysolve.parse("{ a; b; c }. d :- a. :- not a. :- a, b. :- not b, not c. e.")
    assert sorted(str(step.move) for step in pysolve.hint(program, walk=True).steps) == ["a", "c", "d"]


@pytest.mark.parametrize("start", range(0, 200, 50))
def test_a_walk_on_any_program_makes_just_the_moves_that_are_forced(start):
    walked = 0
    for seed in range(start, start + 50):
        text = random_program(seed)
        solutions = by_clingo(text)[1]
        with suppress(pysolve.Declined):
            walk = pysolve.hint(pysolve.parse(text), walk=True)
            made = {move.atom for move in [*walk.made, *(step.move for step in walk.steps)] if move.holds}
            assert made == (frozenset.intersection(*solutions) if solutions else set()), text
            assert (pysolve.grade(pysolve.parse(text)).grade is not None) == (len(solutions) == 1), text
            walked += 1
    assert walked > 40


def test_a_step_that_no_rule_defines_is_refused():
    with pytest.raises(pysolve.InputError, match="<string>:1: no rule defines b/0"):
        pysolve.hint(pysolve.parse("%@ step b: words\n{ a }."))


def singles_solve(givens):
    cells = list(product(range(9), repeat=2))
    houses = [[cell for cell in cells if key(*cell) == n] for n in range(9) for key in HOUSES]
    left = {cell: set(range(1, 10)) for cell in cells} | {(r - 1, c - 1): {d} for r, c, d in givens}
    for _ in range(81):
        for house, digit in product(houses, range(1, 10)):
            places = [cell for cell in house if digit in left[cell]]
            if len(places) == 1:
                left[places[0]] = {digit}
            if any(left[cell] == {digit} for cell in places):
                left |= {cell: left[cell] - {digit} for cell in places if left[cell] != {digit}}
    return all(len(digits) == 1 for digits in left.values())


HOUSES = (lambda r, c: r, lambda r, c: c, lambda r, c: r // 3 * 3 + c // 3)


def counting_solves(islands):
    clues = {(r, c): n for r, c, n in islands}

    def between(a, b):
        return set(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1))) - {a, b}

    lanes = [(a, b) for a in clues for b in clues if a < b and (a[0] == b[0] or a[1] == b[1])]
    lanes = [lane for lane in lanes if not between(*lane) & clues.keys()]
    low, high = dict.fromkeys(lanes, 0), dict.fromkeys(lanes, 2)
    for lane in lanes * 2 * len(lanes):
        for island in lane:
            others = [other for other in lanes if island in other and other != lane]
            low[lane] = max(low[lane], clues[island] - sum(map(high.get, others)))
            high[lane] = min(high[lane], clues[island] - sum(map(low.get, others)))
        high |= {other: 0 for other in lanes if low[lane] and other != lane and between(*lane) & between(*other)}
    return low == high


def test_a_sudoku_is_easy_exactly_if_singles_solve_it():
    boards = [pysolve.generate("sudoku", seed=seed) for seed in range(3, 7)] + [pysolve.parse(SUDOKU)]
    easy = [singles_solve(board.facts["given"]) for board in boards]
    assert [pysolve.grade(board).grade == "easy" for board in boards] == easy and set(easy) == {True, False}


def test_a_hashi_board_is_easy_if_counting_solves_it():
    boards = [pysolve.generate("hashi", (9, 9), seed=seed) for seed in range(16)]
    grades = {(counting_solves(board.facts["island"]), pysolve.grade(board).grade == "easy") for board in boards}
    assert (True, False) not in grades and {(True, True), (False, False)} <= grades
    for board in (board for board in boards if counting_solves(board.facts["island"])):
        assert all(len(step.reasons) <= 4 for step in pysolve.hint(board, walk=True).steps)


def test_only_a_board_with_one_solution_has_a_grade(rows):
    names = ["stackoverflow", "wikipedia", "several", "none"]
    easy, hard, several, none = rows("grade", *(INSTANCES / "hashi" / f"{name}.lp" for name in names))
    assert (easy["grade"], hard["grade"], several["grade"], none["status"]) == ("easy", "hard", None, "unsatisfiable")
    assert 1 <= easy["score"] < 2 < hard["score"]
