"""Typed boards for any puzzle, the usual Sudoku and Slitherlink files, and files of several boards."""

import pytest
from support import ENCODINGS

import pysolve
from pysolve.puzzles import registry

LINE = "......57681.76.2.4..........98.53.42...9.7.....5..17..92..76...6...3...1...2...8."
SOLVED = "234198576819765234576342819798653142142987365365421798921876453687534921453219687"
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]
BOXED = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in ROWS]
SUDOKU = {
    "line.txt": LINE,
    "zeros.txt": LINE.replace(".", "0"),
    "rows.txt": "\n".join(ROWS),
    "notes.sdk": "#A someone\n#B 2020-01-01\n" + "\n".join(ROWS),
    "boxes.ss": "\n-----------\n".join("\n".join(BOXED[at : at + 3]) for at in (0, 3, 6)),
    "crosses.txt": "\n---+---+---\n".join("\n".join(BOXED[at : at + 3]) for at in (0, 3, 6)),
    "bands.txt": "\n\n".join("\n".join(BOXED[at : at + 3]).replace("|", " ") for at in (0, 3, 6)),
    "dashes.txt": "\n".join(ROWS).replace(".", "-"),
    "janko.txt": "9 9\n" + "\n".join(" ".join(row.replace(".", "-")) for row in ROWS),
    "tabs.tsv": "\n".join("\t".join(row).replace(".", "") for row in ROWS),
    "list.txt": str([[int(cell) for cell in row.replace(".", "0")] for row in ROWS]),
    "solo.txt": "3x3:f5_7_6_8_1a7_6a2a4j9_8a5_3a4_2c9a7e5b1_7b9_2b7_6c6c3c1c2c8a",
    "url.txt": "https://puzz.link/p?sudoku/9/9/l57681g76g2g4p98g53g42i9g7k5h17h92h76i6i3i1i2i8g",
}
AROUND_ROW_1 = {f"segment({r},{c},{r},{c + 1})" for r in (1, 2) for c in (1, 2, 3)}
AROUND_ROW_1 |= {"segment(1,1,2,1)", "segment(1,4,2,4)"}
BULBS = (ENCODINGS / "akari.lp").read_text()
NO_CELLS = "\n".join(line for line in BULBS.split("\n") if not line.startswith("%@ cell"))


def digits(solution):
    return "".join(atom[-2] for atom in sorted(solution))


def sets(instance):
    return {name: set(rows) for name, rows in instance.facts.items()}


@pytest.mark.parametrize("name", SUDOKU)
def test_sudoku_as_people_keep_it(write, name):
    (board,) = pysolve.load_all(write(name, SUDOKU[name] + "\n"))
    givens = {(at // 9 + 1, at % 9 + 1, int(cell)) for at, cell in enumerate(LINE) if cell != "."}
    assert (board.puzzle, sets(board)) == ("sudoku", {"given": givens})


def test_a_drawn_sudoku_is_read_back():
    drawn = pysolve.solve(pysolve.parse(LINE)).text()
    assert [digits(each) for each in pysolve.solutions(pysolve.parse(drawn))] == [SOLVED]


def test_a_sudoku_on_each_line(rows, write):
    turned = "".join(LINE[at::9] for at in range(9))
    for name in ("two.sdm", "two.txt"):
        found = rows(write(name, f"{LINE}\n{turned}\n".replace(".", "0")).name)
        assert [row["file"] for row in found] == [f"{name}#1", f"{name}#2"]
        assert [digits(row["solutions"][0]) for row in found] == [SOLVED, "".join(SOLVED[at::9] for at in range(9))]


@pytest.mark.parametrize(("side", "height", "width"), [(4, 2, 2), (6, 2, 3), (9, 3, 3), (16, 4, 4)])
def test_sudoku_has_four_sizes(side, height, width):
    full = [[(r % height * width + r // height + c) % side + 1 for c in range(side)] for r in range(side)]
    text = "\n".join(" ".join("-" if r == c else str(full[r][c]) for c in range(side)) for r in range(side))
    board = pysolve.parse(text, puzzle="sudoku")
    expected = {f"digit({r + 1},{c + 1},{full[r][c]})" for r in range(side) for c in range(side)}
    assert list(pysolve.solutions(board)) == [expected]
    for format in ("facts", "grid", "line", "tatham", "puzzlink"):
        assert sets(pysolve.parse(pysolve.convert(board, format), puzzle="sudoku")) == sets(board), format


def test_the_4x4_sudokus_are_288():
    assert pysolve.count(pysolve.parse("puzzle(sudoku). size(4,4).")) == 288


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("given(10,1,1).", "from 1 to 9"),
        ("given(1,1,10).", "from 1 to 9"),
        ("size(4,4). given(1,1,5).", "from 1 to 4"),
        ("size(5,5).", "must be 4x4, 6x6, 9x9 or 16x16"),
        ("size(4,6).", "must be 4x4"),
        ("\n".join(ROWS[:8]), "8x9"),
        ("1...\n....\n..5.\n....", ":3: '5' is not a cell"),
    ],
)
def test_a_sudoku_stays_within_its_size(text, message):
    with pytest.raises(pysolve.InputError, match=message):
        pysolve.parse(text, puzzle="sudoku")


def test_rules_for_one_size_do_not_answer_for_another(write):
    nine = write("nine.lp", "1 { digit(R,C,1..9) } 1 :- R = 1..9, C = 1..9. :- given(R,C,D), not digit(R,C,D).")
    assert pysolve.parse(LINE, encoding=nine).puzzle == "sudoku"
    with pytest.raises(pysolve.InputError, match="no rule reads its size/2"):
        pysolve.parse("1...\n....\n....\n....", puzzle="sudoku", encoding=nine)


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("323\n...\n.0.", "slitherlink"),
        ("3 3\n3 2 3\n- - -\n- 0 -", "slitherlink"),
        ("[[3,2,3],[None,None,None],[None,0,None]]", "slitherlink"),
        ("3x3t0:323d0a", None),
        ("https://puzz.link/p?slither/3/3/32dh5", None),
    ],
)
def test_slitherlink(text, puzzle):
    board = pysolve.parse(text, puzzle=puzzle)
    assert list(pysolve.solutions(board)) == [AROUND_ROW_1]


def test_slitherlink_gives_its_width_first():
    facts = {"size": {(2, 3)}, "clue": {(1, 1, 1), (2, 1, 0), (2, 3, 3)}}
    for text in ("3x2t0:1b0a3", "https://puzz.link/p?slither/3/2/b53"):
        assert sets(board := pysolve.parse(text)) == facts
        assert all(sets(pysolve.parse(pysolve.convert(board, format))) == facts for format in ("tatham", "puzzlink"))


def test_an_empty_edge_of_a_table_is_not_guessed():
    with pytest.raises(pysolve.InputError, match="may be a margin"):
        pysolve.parse("3,2,3,\n,,1,\n,0,,", puzzle="slitherlink")


@pytest.mark.parametrize(
    "text",
    [
        "3,3\n403\n000\n302",
        "3 3\n4.3\n...\n3.2",
        "3\n4.3\n...\n3.2",
        "3\n3\n4 * 3\n* * *\n3 * 2",
        "4.3\n...\n3.2\n\n# my note",
        "puzzle(1, 3, [\n  [1,1,4], [1,3,3],\n  [3,1,3], [3,3,2]\n]).",
        "% A comment.\npuzzle(1,3,P) :-\n  P = [(1,1,4),(1,3,3),(3,1,3),(3,3,2)].",
    ],
)
def test_more_forms_of_hashi(text):
    assert sets(pysolve.parse(text)) == sets(pysolve.parse("4.3/.../3.2"))


def test_three_bridges_a_pair():
    (solution,) = pysolve.solutions(pysolve.parse("..3..\n.....\n3.c.3\n.....\n..3.."))
    assert [atom[-2] for atom in solution] == ["3"] * 4
    assert list(pysolve.solutions(pysolve.parse("3.3", constants={"max_bridges": 3}))) == [{"bridge(1,1,1,3,3)"}]


@pytest.mark.parametrize(
    "text",
    [
        "board(a, []([](4,0,3),[](0,0,0),[](3,0,2))).\nboard(b, []([](2,0,2),[](0,0,0),[](2,0,2))).",
        "Two boards\n3x3m2:4a3c3a2\n\n3x3m2:2a2c2a2",
        "https://puzz.link/p?hashi/3/3/4g3i3g2\n3x3m2:2a2c2a2",
        "4.3\n...\n3.2\n\n2.2\n...\n2.2",
        "Grid 01\n403\n000\n302\nGrid 02\n202\n000\n202",
        "3 3\n4 - 3\n- - -\n3 - 2\n\nThe second\n\n3 3\n2 - 2\n- - -\n2 - 2",
        "puzzle(1,3,P) :- P = [(1,1,4),(1,3,3),(3,1,3),(3,3,2)].\npuzzle(2,3,[(1,1,2),(1,3,2),(3,1,2),(3,3,2)]).",
    ],
)
def test_several_boards_in_a_file(write, text):
    path = write("boards.txt", text)
    assert list(map(sets, pysolve.load_all(path))) == [
        sets(pysolve.parse(each)) for each in ("4.3/.../3.2", "2.2/.../2.2")
    ]
    with pytest.raises(pysolve.InputError, match="holds 2 boards"):
        pysolve.load(path)


def test_a_bad_board_among_several_costs_its_own_row(cli):
    done = cli("count", "-", "-q", stdin="3x3m2:4a3c3a2\n3x3m2:2a2c\n3x3m2:2a2c2a2\n")
    assert (done.returncode, done.stdout) == (2, "<stdin>#1: 1\n<stdin>#2: error\n<stdin>#3: 1\n")
    assert "<stdin>#2:2: the board has 9 cells" in done.stderr


def test_a_bare_grid_of_digits_is_hashi_unless_it_cannot_be(cli, write):
    no_nine = "\n".join(ROWS).replace("9", ".")
    assert pysolve.parse(no_nine).puzzle == "hashi" and pysolve.load(write("a.sdk", no_nine)).puzzle == "sudoku"
    assert pysolve.parse("\n".join(["1." * 40 + "1"] * 2)).facts["size"] == ((2, 81),)
    for command in ("solve", "count", "explain", "hint", "grade"):
        assert "--puzzle sudoku" in cli(command, "-", "-q", stdin=no_nine).stderr
    assert "--puzzle slitherlink" in pysolve.solve(pysolve.parse("323\n...\n.0.")).warnings[0]
    assert (
        not pysolve.solve(pysolve.parse("2.2")).warnings + pysolve.solve(pysolve.parse("1.2", puzzle="hashi")).warnings
    )


def test_a_users_cells_read_a_grid(cli, refusal, write):
    write("grid.txt", "...\n.4.\n..."), write("walls.txt", "#.\n1#"), write("bulbs.lp", NO_CELLS)
    assert "no rule reads its island/3" in refusal("count", "bulbs.lp", "grid.txt")
    write("bulbs.lp", BULBS)
    assert cli("count", "grid.txt", "bulbs.lp", "-q").stdout == "1\n"
    assert cli("count", "bulbs.lp", "grid.txt", "walls.txt", "-q").stdout == "grid.txt: 1\nwalls.txt: 0\n"
    assert cli("convert", "walls.txt", "--encoding", "bulbs.lp", "--to", "grid").stdout == "#.\n1#\n"


def test_cells_may_be_letters(write, monkeypatch, tmp_path):
    declared = '%@ input size(rows, columns) required once\n%@ input pearl(row, column, b | w)\n%@ cell "."\n'
    write(
        "puzzles/pearls.lp", declared + '%@ cell "b" -> pearl(R,C,b)\n%@ cell "w" "W" -> pearl(R,C,w)  % white\n{ a }.'
    )
    monkeypatch.setenv("PYSOLVE_PATH", str(tmp_path / "puzzles"))
    board = pysolve.parse("A title\nwbw\nb.W")
    assert (board.puzzle, board.facts["size"], len(board.facts["pearl"])) == ("pearls", ((2, 3),), 5)
    assert pysolve.convert(board, "grid") == "wbw\nb.w\n"
    assert pysolve.parse("b.w.\nw.b.", puzzle="pearls").facts["size"] == ((2, 4),)


def test_a_grid_is_written_only_if_it_holds_everything():
    for facts in ("clue(1,1,0).", "wall(1,1). :- bulb(1,2)."):
        with pytest.raises(pysolve.InputError, match="use facts"):
            pysolve.convert(pysolve.parse(f"puzzle(akari). size(2,2). {facts}"), "grid")
    assert pysolve.convert(pysolve.parse("island(1,(1;3),1). max_bridges(2)."), "grid") == "1.1\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cell # -> wall(R,C)", "cannot read this cell"),
        ('cell "#" -> wall(Y,C)', "Y has no value"),
        ('cell "#" "x" N -> wall(R,C)', "stands alone"),
        ('cell "a,b" -> wall(R,C)', "divides cells"),
        ('cell "#" -> wal(R,C)', "wal/2 is no input"),
        ("sizes nine", "cannot read these sizes"),
        ("step bulb(R,C): at {X}", "no variable X"),
        ("step bulb(R,C). a: words", "cannot read this step"),
        ("steps bulb(R,C)", "did you mean step"),
        ("scatter wall/2", "names of predicates"),
    ],
)
def test_bad_declarations(write, line, message):
    with pytest.raises(pysolve.InputError, match=f"mine.lp:1: .*{message}"):
        pysolve.parse("#.", encoding=write("mine.lp", f"%@ {line}\n{BULBS}"))


def test_files_from_before_akari_keep_their_meaning(write):
    assert pysolve.parse("size(2,2). clue(1,1,3).").puzzle == "slitherlink"
    own = write("akari.lp", "%@ input black(row, column)\n{ lamp(R,C) } :- black(R,C).\n#show lamp/2.")
    assert pysolve.count(pysolve.parse("puzzle(akari). black(1,1).", encoding=own)) == 2
    assert "not the bundled akari" in pysolve.parse("puzzle(akari). black(1,1).", encoding=own).warnings[0]


def test_a_named_puzzle_is_never_dropped(write):
    rules = [line for line in (ENCODINGS / "akari.lp").read_text().splitlines() if not line.startswith("%")]
    with pytest.raises(pysolve.InputError, match="off the board"):
        pysolve.parse("size(2,2). wall(9,9).", puzzle="akari", encoding=write("mine.lp", "\n".join(rules)))


def test_every_bundled_puzzle_has_its_version():
    assert registry.BUNDLED_IN.keys() == {path.stem for path in ENCODINGS.glob("*.lp")}
    detected = {"castles", "dominoes", "hashi", "slitherlink", "snakes", "sudoku", "akari"}
    assert set(registry.detectable()) == detected


def test_a_puzzle_that_is_added_now_is_used_only_when_named(monkeypatch):
    facts, grid = "size(2,2). wall(1,1).", "x..\n..x"
    assert {pysolve.parse(text).puzzle for text in (facts, grid)} == {"akari"}
    monkeypatch.setitem(registry.BUNDLED_IN, "akari", 3)
    assert pysolve.parse(facts).puzzle is None
    with pytest.raises(pysolve.InputError):
        pysolve.parse(grid)
    assert pysolve.parse(f"puzzle(akari). {facts}").puzzle == pysolve.parse(grid, puzzle="akari").puzzle == "akari"
    assert pysolve.count(pysolve.parse("puzzle(akari). { a; b }.")) == 4


def test_an_indented_line_that_starts_like_a_newer_keyword_continues_the_one_before():
    board = pysolve.parse("%@ rule r: this\n%@    cell is wrong\n:- not a.")
    assert pysolve.explain(board).reasons[0].text == "this cell is wrong"


@pytest.mark.parametrize(
    "board", ["xxz\n...\n.1.", "...\n.1.\nxzx", "xxzx\n...\n.1.", "xzzx\n....\n.1..", "xxz\nxxx\n.1."]
)
def test_a_spoilt_row_of_letters_is_no_note(board):
    with pytest.raises(pysolve.InputError):
        pysolve.parse(board, puzzle="akari")


def test_a_title_may_have_a_letter_that_is_a_cell():
    assert pysolve.parse("Example\n...x...\n.1.....", puzzle="akari").facts["size"] == ((2, 7),)
