"""Boards with headers, margins, words and cells of two parts. Brute force knows each puzzle's rules."""

from itertools import permutations, product
from random import Random

import pytest
from support import INSTANCES

import pysolve

KAKURO = "3 3\n- 4, 3,\n,4 0 0\n,3 0 0\n"
STARS = "4 4 1\nA A B B\nA C B B\nC C D B\nC D D D\n"
TOWERS = "3 3 3\n3 - -\n- - 2\n- 2 -\n- - -\n- - -\n- - -\n- - 1\n"
BOARDS = {"kakuro": KAKURO, "starbattle": STARS, "skyscrapers": TOWERS}


def facts(text, puzzle):
    return {name: sorted(rows) for name, rows in pysolve.parse(text, puzzle=puzzle).facts.items() if rows}


def solutions(text, puzzle, name):
    return sorted(solution.rows(name) for solution in pysolve.solutions(pysolve.parse(text, puzzle=puzzle)))


def test_each_part_of_a_board_gives_its_facts():
    assert facts(KAKURO, "kakuro") == {
        "size": [(3, 3)],
        "down": [(1, 2, 4), (1, 3, 3)],
        "across": [(2, 1, 4), (3, 1, 3)],
        "white": [(2, 2), (2, 3), (3, 2), (3, 3)],
    }
    assert facts("2 2\n- 23,7\n- 0", "kakuro").items() >= {"down": [(1, 2, 23)], "across": [(1, 2, 7)]}.items()
    assert facts("1 3 2\nnorth 7 A", "starbattle") == {
        "size": [(1, 3)],
        "stars": [(2,)],
        "region": [(1, 1, "north"), (1, 2, 7), (1, 3, '"A"')],
    }
    assert facts(TOWERS, "skyscrapers") == {
        "size": [(3, 3)],
        "top": [(1, 3)],
        "bottom": [(3, 2)],
        "left": [(2, 2)],
        "given": [(3, 3, 1)],
    }


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        ("skyscrapers", "- 3 - - -\n- - - - -\n2 - - - -\n- - - 1 -\n- - - 2 -"),
        ("skyscrapers", "  3 - -\n- - - - -\n2 - - - -\n- - - 1 -\n  - - 2"),
        ("skyscrapers", ",3,,,\n,.,.,.,-\n2,.,.,.,\n,.,.,1,\n,,,2,"),
        ("skyscrapers", TOWERS.partition("\n")[2]),
        ("starbattle", "4 4 1\nAABB\nACBB\nCCDB\nCDDD"),
        ("starbattle", f"Puzzle of the day\n\n{STARS}"),
        ("starbattle", STARS.replace(" ", ";")),
        ("kakuro", KAKURO.partition("\n")[2]),
        ("kakuro", KAKURO.replace(" ", "\t").replace("\n", "\r\n")),
        ("kakuro", '-,"4,","3,"\n",4",0,0\n",3",0,0'),
    ],
)
def test_other_layouts_mean_the_same(puzzle, text):
    assert facts(text, puzzle) == facts(BOARDS[puzzle], puzzle)


@pytest.mark.parametrize(("puzzle", "form"), list(product(BOARDS, ["janko", "grid", "facts"])))
def test_boards_are_written_as_they_are_read(puzzle, form):
    assert pysolve.convert(pysolve.parse(BOARDS[puzzle], puzzle=puzzle), "janko") == BOARDS[puzzle]
    (board,) = pysolve.load_all(INSTANCES / puzzle)
    assert facts(pysolve.convert(board, form), puzzle) == facts(pysolve.convert(board), puzzle)
    assert pysolve.count(board) == 1


@pytest.mark.parametrize(
    ("puzzle", "text", "cause"),
    [
        ("kakuro", "3 3\n- 4, 3,\n,4 0 0", "announces 3 x 3 cells, and the board has 2 x 3"),
        ("kakuro", KAKURO.replace(",4", "4x"), "'4x' is not a cell"),
        ("kakuro", KAKURO.replace(",4", ",46"), "46"),
        ("skyscrapers", TOWERS.replace("3 3 3", "3 3 4"), "the same number for each N"),
        ("skyscrapers", TOWERS.replace("3 - -", "7 - -"), "'7' is not a cell"),
        ("skyscrapers", TOWERS + "- - -\n", "make no board"),
        ("skyscrapers", "4 4 4\n" + "- - - -\n" * 9, "9 lines follow"),
        ("skyscrapers", ",3,,,\n,.,.,.,\n2,.,.,.,\n,.,.,.,\n,,2,,", "wholly empty"),
        ("akari", "..W\n...\nW..", "'W' is not a cell"),
        ("sudoku", KAKURO, "'4,' is not a cell"),
    ],
)
def test_a_board_that_cannot_be_read_gets_its_cause(refusal, write, puzzle, text, cause):
    message = refusal(write("board.txt", text), "--puzzle", puzzle)
    assert cause in message and "hashi" not in message


def test_the_later_puzzles_are_used_only_when_named(refusal):
    assert "--puzzle kakuro" in refusal("-", stdin=KAKURO)
    assert pysolve.parse("size(1,1). region(1,1,a).").puzzle != "starbattle"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("header H -> size(H,H)", "two numbers or more"),
        ("margin up N -> top(C,N)", "unknown side 'up'"),
        ("margin top N -> top(R,N)", "R has no value here"),
        ("cell A B -> top(A,B)", "between quoted signs"),
    ],
)
def test_a_bad_declaration_is_refused(line, cause):
    with pytest.raises(pysolve.InputError, match=cause):
        pysolve.parse(f"%@ {line}\n{{ a }}.")


@pytest.mark.parametrize("seed", range(6))
def test_kakuro(seed):
    random = Random(seed)
    a, b, c, d = random.sample(range(1, 10), 4)
    text = f"3 3\n- {a + c}, {b + d},\n,{a + b} 0 0\n,{c + d} 0 0"
    assert solutions(text, "kakuro", "digit") == [
        [(2, 2, p), (2, 3, q), (3, 2, r), (3, 3, s)]
        for p, q, r, s in product(range(1, 10), repeat=4)
        if (p + q, r + s, p + r) == (a + b, c + d, a + c) and p != q != s != r != p
    ]


@pytest.mark.parametrize("seed", range(6))
def test_star_battle(seed):
    random = Random(seed)
    regions = [[row if random.random() < 0.7 else random.randrange(5) for _ in range(5)] for row in range(5)]
    text = "5 5 1\n" + "\n".join(" ".join(map(str, row)) for row in regions)
    assert solutions(text, "starbattle", "star") == [
        [(row + 1, column + 1) for row, column in enumerate(columns)]
        for columns in permutations(range(5))
        if len({regions[row][column] for row, column in enumerate(columns)}) == 5
        and all(abs(columns[row] - columns[row + 1]) > 1 for row in range(4))
    ]


@pytest.mark.parametrize("seed", range(6))
def test_skyscrapers(seed):
    def margins(rows):
        columns = list(zip(*rows, strict=True))
        views = [*columns, *(each[::-1] for each in columns), *rows, *(each[::-1] for each in rows)]
        return [sum(height == max(view[: at + 1]) for at, height in enumerate(view)) for view in views]

    squares = [rows for rows in permutations(permutations((1, 2, 3)), 3) if all(len({*c}) == 3 for c in zip(*rows))]  # noqa: B905
    random = Random(seed)
    clues = [clue if random.random() < 0.15 else "-" for clue in margins(random.choice(squares))]
    text = "3 3 3\n" + "".join("{} {} {}\n".format(*clues[at : at + 3]) for at in range(0, 12, 3)) + "- - -\n" * 3
    assert solutions(text, "skyscrapers", "height") == [
        [(r + 1, c + 1, rows[r][c]) for r, c in product(range(3), repeat=2)]
        for rows in squares
        if all(clue in ("-", seen) for clue, seen in zip(clues, margins(rows), strict=True))
    ]
