"""The generator for any puzzle, grades on order, and several boards on one sheet."""

from xml.etree import ElementTree

import driven
import pytest
from support import ENCODINGS, by_clingo

import pysolve
from pysolve.syntax.atoms import fact_atoms

SVG = "{http://www.w3.org/2000/svg}"
LATIN = """
%@ input order(1..6) required once
%@ input given(1..6, 1..6, 1..6) once per cell
%@ reveal given(R,C,D) :- at(R,C,D).
#defined given/3.
n(1..N) :- order(N).
1 { at(R,C,D) : n(D) } 1 :- n(R), n(C).
:- n(R), n(D), 2 { at(R,C,D) }.
:- n(C), n(D), 2 { at(R,C,D) }.
:- given(R,C,D), not at(R,C,D).
"""


def solutions_by_clingo(rules, atoms):
    return len(by_clingo(rules + "".join(f"{atom}." for atom in atoms))[1])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("puzzle", "size"), [("sudoku", (6, 6)), ("slitherlink", (4, 6)), ("akari", (6, 8))])
def test_a_board_is_unique_and_needs_every_clue(puzzle, size, seed):
    board = pysolve.generate(puzzle, size, seed=seed)
    rules, atoms = (ENCODINGS / f"{puzzle}.lp").read_text(), set(fact_atoms(board.facts))
    clues = [atom for atom in atoms if atom.startswith(("given", "clue"))]
    assert solutions_by_clingo(rules, atoms) == 1 and clues and board.facts["size"] == (size,)
    assert all(solutions_by_clingo(rules, atoms - {clue}) > 1 for clue in clues)


@pytest.mark.parametrize(("puzzle", "size"), [("sudoku", (9, 9)), ("slitherlink", (8, 8)), ("akari", (14, 14))])
def test_a_larger_board_is_unique(puzzle, size):
    assert pysolve.count(pysolve.generate(puzzle, size, seed=5), "asp") == 1


@pytest.mark.parametrize("puzzle", ["sudoku", "slitherlink", "akari", "hashi"])
def test_a_seed_gives_the_same_board_in_any_process(cli, puzzle):
    order = ["generate", puzzle, "--size", 6, "--grade", "easy", "--seed", 4]
    assert cli(*order, env={"PYTHONHASHSEED": "1"}).stdout == cli(*order, env={"PYTHONHASHSEED": "2"}).stdout != ""


def test_released_seeds_give_the_same_boards():
    assert pysolve.convert(pysolve.generate("hashi", (7, 9), seed=3), "tatham") == "9x7m2:j1b3c22a4b2q4b42a6a3j1a2\n"
    assert pysolve.convert(pysolve.generate("snakes", (3, 9), seed=3), "grid").split() == [
        ".#.......",
        ".#.......",
        ".........",
    ]


def test_a_users_file_has_a_generator(cli, write, refusal):
    write("latin.lp", LATIN)
    facts = cli("generate", "latin.lp", "--variant", "order=4").stdout
    assert "given" in facts and len(by_clingo(LATIN + facts)[1]) == 1
    assert "--variant order=VALUE" in refusal("generate", "latin.lp")


@pytest.mark.parametrize(
    ("puzzle", "size", "grade"),
    [
        ("hashi", 7, "easy"),
        ("hashi", 9, "medium"),
        ("akari", 7, "hard"),
        ("slitherlink", 5, "easy"),
        ("slitherlink", 5, "medium"),
    ],
)
def test_a_board_has_the_grade_that_was_asked_for(puzzle, size, grade):
    board = pysolve.generate(puzzle, (size, size), grade=grade)
    assert pysolve.grade(board).grade == grade and pysolve.count(board, "asp") == 1


@pytest.mark.parametrize("spec", [{"grade": "easy"}, {"variants": {"edges": True}}])
def test_hashi_can_reach_all_four_edges(spec):
    for seed in range(6):
        rows, columns, _ = zip(*pysolve.generate("hashi", (7, 8), seed=seed, **spec).facts["island"], strict=True)
        assert (min(rows), max(rows), min(columns), max(columns)) == (1, 7, 1, 8)


@pytest.mark.parametrize("format", ["facts", "grid", "tatham", "has"])
def test_several_boards_are_read_back_as_a_batch(cli, write, format):
    path = write("three.lp", cli("generate", "hashi", "--size", 7, "--count", 3, "--seed", 2, "--to", format).stdout)
    assert [board.facts for board in pysolve.load_all(path)] == [
        pysolve.generate("hashi", (7, 7), seed=s).facts for s in (2, 3, 4)
    ]
    if format == "facts":
        assert cli(path.name, "--unique", "-q").stdout == "".join(f"three.lp#{n}: unique\n" for n in (1, 2, 3))


def captions(path):
    root = ElementTree.parse(path).getroot()
    assert len(root.findall(f"{SVG}svg")) == len(root.findall(f"{SVG}text")) and root.get("width") == "210mm"
    return [text.text for text in root.findall(f"{SVG}text")]


def test_a_sheet_has_a_caption_for_each_board(cli, write, tmp_path):
    cli("generate", "akari", "--size", 5, "--grade", "easy", "--count", 2, "--svg", "sheet.svg")
    assert captions(tmp_path / "sheet.svg") == ["1. Akari, easy, seed 0", "2. Akari, easy, seed 1"]
    write("<a>&.txt", "2.2"), write("b.txt", "1.1")
    cli("grade", "<a>&.txt", "b.txt", "--svg", "sheet.svg")
    assert captions(tmp_path / "sheet.svg") == ["<a>&.txt, easy", "b.txt, easy"]


def test_a_limit_keeps_the_finished_boards(cli, tmp_path):
    done = cli(
        "generate",
        "hashi",
        "--count",
        100_000,
        "--to",
        "tatham",
        "--svg",
        "sheet.svg",
        limit_when=driven.three_are_sent,
    )
    assert done.returncode == 3 and len(captions(tmp_path / "sheet.svg")) == len(done.stdout.split()) > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["castles"], "no generator"),
        (["sudoku", "--size", 5], "must be 4x4"),
        (["sudoku", "--density", 0.5], "no density"),
        (["akari", "--variant", "x"], "unknown variant"),
        (["snakes", "--grade", "easy"], "no grades"),
        (["hashi", "--density", 0.01, "--variant", "edges"], "do not reach"),
    ],
)
def test_what_cannot_be_made_is_refused(refusal, arguments, message):
    assert message in refusal("generate", *arguments)


def test_too_few_boards_are_not_repeated(cli):
    done = cli("generate", "hashi", "--size", "1x3", "--count", 5, "--to", "grid")
    boards = [line for line in done.stdout.splitlines() if not line.startswith("%")]
    assert (done.returncode, sorted(boards)) == (2, ["1.1", "2.2"])


def test_boards_of_one_row_read_back_as_a_batch(cli, rows):
    boards = cli("generate", "akari", "--size", "1x5", "--count", 3, "--to", "grid").stdout
    assert [row["unique"] for row in rows("-", "--puzzle", "akari", "--unique", stdin=boards)] == [True] * 3


SWITCHES = """%@ input size(rows, columns) required once
%@ input given(row, column, 0..1) once per cell
1 { on(1..H,1..W,0..1) } :- size(H,W).
:- on(R,C,0), on(R,C,1).
:- size(H,W), R = 1..H, C = 1..W, not on(R,C,0), not on(R,C,1).
:- given(R,C,V), not on(R,C,V).
#show on/3.
"""


def test_clues_that_contradict_the_rules_are_named(write):
    path = write("switches.lp", SWITCHES + "%@ reveal given(R,C,1-V) :- on(R,C,V).")
    with pytest.raises(pysolve.InputError, match=r":8: these clues rule out the solution"):
        pysolve.generate(path, (2, 2))


def test_a_grade_that_no_board_of_the_size_has(write):
    path = write("switches.lp", SWITCHES + "%@ reveal given(R,C,V) :- on(R,C,V).")
    with pytest.raises(pysolve.Declined, match="the same 4 boards keep coming"):
        pysolve.generate(path, (1, 2), grade="expert")


def test_a_grade_that_is_far_out_of_reach_is_given_up_soon(refusal):
    assert "try a larger size" in refusal("generate", "sudoku", "--size", "4x4", "--grade", "hard")


def test_the_grades_of_one_seed_are_unrelated():
    boards = [pysolve.generate("sudoku", seed=3, grade=grade) for grade in (None, "easy", "medium")]
    first, *others = (pysolve.solve(board).solutions[0] for board in boards)
    assert all(len(first & other) < 30 for other in others) and len(others[0] & others[1]) < 30


@pytest.mark.parametrize(("puzzle", "side"), [("sudoku", 6), ("akari", 7), ("slitherlink", 5)])
def test_a_half_turn_leaves_the_clues_in_their_places(puzzle, side):
    board = pysolve.generate(puzzle, (side, side), symmetry="half-turn")
    for name in board.facts.keys() - {"size"}:
        cells = {row[:2] for row in board.facts[name]}
        assert cells == {(side + 1 - row, side + 1 - column) for row, column in cells}
    assert pysolve.count(board) == 1


@pytest.mark.parametrize("puzzle", ["hashi", "skyscrapers"])
def test_a_symmetry_that_cannot_be_had_is_refused(refusal, puzzle):
    assert "leave it out" in refusal("generate", puzzle, "--size", 4, "--symmetry", "half-turn")
