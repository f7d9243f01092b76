import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ENCODINGS

import pysolve

# Not square and not symmetric, so that a transposed reading shows.
ISLANDS = {(1, 1, 2), (1, 4, 3), (3, 1, 1), (3, 4, 2)}
HASHI = {
    "packed": "2..3\n....\n1..2\n",
    "slashes": "2..3/..../1..2\n",
    "zeros": "2003\n0000\n1002\n",
    "dashes": "2--3\n----\n1--2\n",
    "underscores": "2 _ _ 3\n_ _ _ _\n1 _ _ 2\n",
    "spaced": "2 . . 3\n. . . .\n1 . . 2\n",
    "spaces as water": "2  3\n\n1  2\n",
    "csv": "2,,,3\n,,,\n1,,,2\n",
    "quoted csv": '"2","","","3"\n"","","",""\n"1","","","2"\n',
    "csv with margins": ",,,,,\n,2,0,0,3,\n,0,0,0,0,\n,1,0,0,2,\n,,,,,\n",
    "stars": "2 * * 3\n* * * *\n1 * * 2\n",
    "size line": "3 4\n2..3\n....\n1..2\n",
    "size with a comma": "3,4\n2003\n0000\n1002\n",
    "size with an x, width first": "4x3\n2..3\n....\n1..2\n",
    "size on two lines": "3\n4\n2 * * 3\n* * * *\n1 * * 2\n",
    "editor's URL": "https://puzz.link/p?type=editor&hashi_play/4/3/2h3j1h2\n",
    "file in a URL": "https://puzz.link/p?pzprv3/hashikake/3/4/2_._._3_/._._._._/1_._._2_/\n",
    "fenced": "```\n2..3\n....\n1..2\n```\n",
    "semicolons": "2;0;0;3\n0;0;0;0\n1;0;0;2\n",
    "tabs": "2\t\t\t3\n\t\t\t\n1\t\t\t2\n",
    "json": "[[2,0,0,3],[0,0,0,0],[1,0,0,2]]\n",
    "python": "board = [\n  [2, 0, 0, 3],\n  [0, 0, 0, 0],\n  [1, 0, 0, 2],\n]\n",
    "prolog": "board([[2,0,0,3],\n[0,0,0,0],\n[1,0,0,2]]).\n",
    "eclipse": "board(small,\n  []([](2,0,0,3),\n  [](0,0,0,0),\n  [](1,0,0,2))).\n",
    "has": "3 4 4\n 2  0  0  3 \n 0  0  0  0 \n 1  0  0  2 \n",
    "has, width first": "4 3 4\n2 0 0 3\n0 0 0 0\n1 0 0 2\n",
    "janko": "3 4\n2 - - 3\n- - - -\n1 - - 2\n",
    "tatham": "4x3i30e10m2d1:2b3d1b2\n",
    "sav": "SAVEFILE:5:Simon\nGAME    :7:Bridges\nCPARAMS :5:4x3m2\nDESC    :7:2b3d1b2\n",
    "puzzlink": "https://puzz.link/p?hashi/4/3/2h3j1h2\n",
    "pzv": "http://pzv.jp/p.html?hashikake_edit/4/3/2h3j1h2\n",
    "pzprv3": "pzprv3\nhashikake\n3\n4\n2 . . 3 \n. . . . \n1 . . 2 \n0 0 0 \n",
}
SNAKES = {
    "rows": "..#\n...\n",
    "topcoder": '{ "..#",\n  "..." }\n',
    "spaced": ". . #\n. . .\n",
    "csv": ",,#\n,,\n",
    "size line": "2 3\n..#\n...\n",
    "facts": "% caf\xe9\npuzzle(snakes).\nsize(2,3).\nbarrier(1,3).\n",
}
SAVED = {
    "clean": str.encode,
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without bom": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.removesuffix("\n").encode(),
    "blank lines below": lambda text: (text + "\n \n\n").encode(),
    "latin-1 comment": lambda text: ("% Br\xfccken\n" + text).encode("latin-1"),
    "note below": lambda text: (text if "puzzle(" in text else text + "\n# my own note\n").encode(),
    "title": lambda text: (text if "puzzle(" in text else "Puzzle no. 12 (hard)\n\n" + text).encode(),
}


@pytest.mark.parametrize("saved", SAVED)
def test_every_format_as_people_save_it(saved):
    for name, text in HASHI.items():
        facts = pysolve.parse(SAVED[saved](text)).facts
        assert (set(facts["island"]), facts["size"]) == (ISLANDS, ((3, 4),)), name
    for name, text in SNAKES.items():
        assert pysolve.parse(SAVED[saved](text)).facts == {"size": ((2, 3),), "barrier": ((1, 3),)}, name


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("3x3m3L:Aa1c1aG", "size(3,3). max_bridges(3). no_loops. island(1,1,10;1,3,1;3,1,1;3,3,16)."),
        ("3:2a2c2a2", "size(3,3). island((1;3),(1;3),2)."),
        ("https://puzz.link/p?bridges/3/2/.g-10", "size(2,3). island(1,1,unknown;1,3,16)."),
        ("pzprv3\nhashikake\n1\n3\n- . 2\n", "size(1,3). island(1,1,unknown;1,3,2)."),
        ("  1\n\n1 2", "size(3,3). island(1,3,1;3,1,1;3,3,2)."),
        ("\n1   1", "size(2,5). island(2,(1;5),1)."),
        ("10 . ?\n. . .", "size(2,3). island(1,1,10;1,3,unknown)."),
        ("3 3 4\n2 0 2\n0 0 0\n2 0 2", "size(3,3). island((1;3),(1;3),2)."),
        ("2 0 2\n0 0 0\n2 0 2", "size(3,3). island((1;3),(1;3),2)."),
    ],
)
def test_details(text, facts):
    read, expected = pysolve.parse(text).facts, pysolve.parse(facts).facts
    assert {name: set(rows) for name, rows in read.items()} == {name: set(rows) for name, rows in expected.items()}


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("2.2\n..\n2.2", 2, "ragged"),
        ("..#\n..\n...", 2, "ragged"),
        ("2.x.2\n.....\n2...2", 1, "'x' is not a cell"),
        ("..x\n...\n..#", 1, "'x' is not a cell"),
        ("NaN,0,2\n0,0,0\n2,0,2", 1, "'NaN' is not a cell"),
        ("2.def.2\n.......\n2.....2", 1, "'d' is not a cell"),
        ("2,0,2\n0,0,0\n2,NaN,2", 3, "'NaN' is not a cell"),
        ("3x4\n2.2\n...\n2.2", 1, "announces 3 x 4"),
        ("..#\n.1.", 2, "'1' is not a cell.*--puzzle akari"),
        ("puzzle(1, 3, [(1,1,2), (1,3)]).", 1, "list of islands"),
        ("7x7t1:a3", 1, "square grid"),
        ("3x2:a5d4_6a5g4_2g5a3_6d2a", 1, "another kind of Solo"),
        ("3x3x:a3d1_9b9b3_5_2e8a2_3e5a8c4a8a7a5a6c6a4e4_9a7e5_4_8b1b7_9d4a", 1, "another kind of Solo"),
        ("3x3:a3d1_9b9b3_5_2e8a2_3e5a8c4a8a7a5a6c6a4e4_9a7e5_4_8b1b7_9d4", 1, "only 80"),
        ('{"width": 3, "islands": []}', 1, "no board in a known format; the formats are facts, .*grid"),
        ("Dear reader, this is no board.", 1, "no board in a known format"),
        ("island(1,1,2)", 1, "full stop"),
        ("My board,,\n,,\n2,,2", 2, "ambiguous"),
        (",1,2,3\n1,2,,2\n2,,,\n3,2,,2", 1, "column numbers"),
        ("0,1,2\n2,0,2\n2,0,2", 1, "column numbers"),
        ("2,0,2\n,,\n2,0,2", 2, "blank line"),
        ("2.2\n\n2.2", 2, "blank line"),
        ("2 2\n2 2", 1, "ambiguous"),
        ("2.2 1\n.....", 1, "ambiguous"),
        ("2 2\n1 .\n. 1", 1, "ambiguous"),
        ("3 3 5\n2 0 2\n0 0 0\n2 0 2", 1, "announces 5 islands"),
        ("4 4 4\n2 0 0 2\n0 0 0 0\n2 0 0 2", 1, "announces 4 x 4"),
        ("4 3\n2 - - 3\n- - - -\n1 - - 2", 1, "announces 4 x 3"),
        ("3x3m2#12345", 1, "random seed"),
        ("3x3m2:2a2c2a", 1, "only 8"),
        ("3x3m2:2a2c2a2a", 1, "more"),
        ("3x3m5:2a2c2a2", 1, "1 to 4"),
        ("0x3:a", 1, "cannot be"),
        ("99999x99999:a", 1, "limit"),
        ("3x3:2a2c2a2\n3x3:1a1f", 2, "holds 2 boards"),
        ("https://puzz.link/p?nurikabe/3/3/2g2", 1, "a board of 'nurikabe'"),
        ("https://puzz.link/p?hashi/2/1/222", 1, "more than"),
        ("[[2,0,2],[0,0],[2,0,2]]", 1, "ragged"),
        ("[[2,0,2],\n[0,-1,0]]", 2, "'-1' is not a cell"),
        ("[[2,0,2],[2,0,2]", 1, "brackets"),
        ('{ "..", "." }', 1, "ragged"),
    ],
)
def test_refusals(text, line, message):
    with pytest.raises(pysolve.InputError, match=f"<string>:{line}: .*{message}"):
        pysolve.parse(text)


def test_format_and_puzzle_override_detection():
    assert pysolve.parse("3 3 4\n2 0 2\n0 0 0\n2 0 2", format="grid").facts["size"] == ((4, 3),)
    assert pysolve.parse("size(2,2).", puzzle="dominoes").puzzle == "dominoes"
    with pytest.raises(pysolve.InputError, match="did you mean janko"):
        pysolve.parse("1.1", format="jank")
    with pytest.raises(pysolve.InputError, match="'1' is not a cell of the board"):
        pysolve.parse("1.1", puzzle="snakes")


CELLS = st.tuples(st.integers(1, 7), st.integers(1, 30))
BOARDS = st.tuples(
    st.dictionaries(CELLS, st.integers(1, 8) | st.integers(0, 20) | st.just("unknown"), min_size=1, max_size=6),
    st.sampled_from(["", "", "size(7,30).", "no_loops.", "max_bridges(3)."]),
)


@given(BOARDS)
def test_hashi_round_trips_or_is_refused(board):
    clues, more = board
    instance = pysolve.parse(more + "".join(f"island({r},{c},{n})." for (r, c), n in clues.items()))
    plain = more in ("", "size(7,30).") and all(n in range(1, 10) for n in clues.values())
    for format in ("facts", "grid", "has", "tatham", "puzzlink"):
        try:
            text = pysolve.convert(instance, format)
        except pysolve.InputError:
            assert format == "tatham" or (format != "facts" and not plain)
            continue
        again = pysolve.parse(text).facts
        assert all(set(again[name]) == set(rows) for name, rows in instance.facts.items()), text
        assert again.keys() - {"size"} == instance.facts.keys() - {"size"}


@given(st.integers(1, 6).flatmap(lambda n: st.lists(st.text(".#", min_size=n, max_size=n), min_size=1, max_size=6)))
def test_snakes_round_trip(rows):
    text = "\n".join(rows) + "\n"
    assert pysolve.convert(pysolve.parse(pysolve.convert(pysolve.parse(text))), "grid") == text


def test_rules_are_kept_or_refused():
    instance = pysolve.parse("puzzle(snakes). size(2,2). :- link(1,1,1,2).")
    assert pysolve.solve(pysolve.parse(pysolve.convert(instance))).answer == 1
    with pytest.raises(pysolve.InputError, match="rules of its own"):
        pysolve.convert(instance, "grid")


SEEDS = [
    *HASHI.values(),
    *SNAKES.values(),
    "puzzle(1,3,P) :- P = [(1,1,4),(1,3,3)].\npuzzle(2, 3, [[1,1,1],[1,3,1]]).",
    "2x2:a1b3d2a4d\n3x3t0:323d0a\nhttps://puzz.link/p?slither/5/5/cbcbcddad\n",
    "1.|..\n..|2.\n-----\n.3|..\n..|.4\n",
    '%@ cell "#" -> p(R,C)\n%@ cell N -> q(R,C,N)\n%@ sizes 2x2\n%@ step not a(X,_): no {X}\n{ a(1,1) }.',
    "%@ input p(row, 1..3) once\n%@ rule r: {X}\n:- p(X,1), not q(X+1).\n#const n=2.",
]
PIECES = st.sampled_from([*'0123456789.,;:#%*"()[]{}/-?\\ \t\n\r\0aX_é', "..", ":-", "%*", "#include ", "99999999999"])


@st.composite
def mutated(draw):
    text = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + "".join(draw(st.lists(PIECES, max_size=3))) + text[at + draw(st.integers(0, 4)) :]
    return text


@given(
    mutated() | st.binary(max_size=40) | st.text(max_size=40) | st.lists(PIECES, max_size=25).map("".join),
    st.sampled_from(
        [None] * 9
        + [
            "facts",
            "grid",
            "line",
            "islands",
            "list",
            "has",
            "janko",
            "tatham",
            "sav",
            "puzzlink",
            "pzprv3",
            "topcoder",
        ]
    ),
    st.sampled_from([None, None, None, "sudoku", "slitherlink", "akari"]),
)
def test_any_input_gives_an_instance_or_our_error(text, format, puzzle):
    with suppress(pysolve.InputError):
        assert isinstance(pysolve.parse(text, format=format, puzzle=puzzle), pysolve.Instance)


PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{}.html#"


@pytest.mark.parametrize(
    "text", [PAGE.format("lightup") + "3x3:d4d", "3x3b20s4d0:d4d", "https://puzz.link/p?akari/3/3/j4j"]
)
def test_light_up_is_read_as_akari(text):
    instance = pysolve.parse(text)
    assert instance.puzzle == "akari"
    assert [solution.rows("bulb") for solution in pysolve.solutions(instance)] == [[(1, 2), (2, 1), (2, 3), (3, 2)]]


@pytest.mark.parametrize("form", ["tatham", "puzzlink"])
@given(st.lists(st.lists(st.sampled_from("......#01234"), min_size=7, max_size=7), min_size=2, max_size=5))
def test_akari_ids_and_urls_read_back(form, rows):
    board = pysolve.parse("\n".join(map("".join, rows)), puzzle="akari")
    again = pysolve.parse(pysolve.convert(board, form))
    assert again.puzzle == "akari" and pysolve.convert(again, "facts") == pysolve.convert(board, "facts")


@pytest.mark.parametrize("game", ["range", "singles", "filling", "mosaic"])
def test_ids_of_other_games_are_refused_by_name(game):
    with pytest.raises(pysolve.InputError, match=f"Tatham's game {game}"):
        pysolve.parse(PAGE.format(game) + "3x3:d4d")


def test_an_id_is_not_read_against_its_page():
    with pytest.raises(pysolve.InputError, match="game lightup, not of hashi"):
        pysolve.parse(PAGE.format("lightup") + "3x3:d4d", puzzle="hashi")


def test_an_id_that_names_no_game_is_doubted_if_it_has_no_solution():
    assert "does not name its game" in pysolve.solve(pysolve.parse("3x3:d4d")).warnings[0]
    assert not pysolve.solve(pysolve.parse("3x3:2a2c2a2")).warnings


def test_a_wall_off_the_akari_board_is_refused(write):
    rules = (ENCODINGS / "akari.lp").read_text()
    bare = write("bare.lp", "\n".join(line for line in rules.splitlines() if not line.startswith("%")))
    for options in ({}, {"encoding": bare}):
        with pytest.raises(pysolve.InputError, match=r"wall\(9,9\)"):
            pysolve.parse("size(2,2). wall(9,9).", puzzle="akari", **options)
