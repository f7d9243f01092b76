from xml.etree import ElementTree

import pytest
from support import INSTANCES

import pysolve

SVG = "{http://www.w3.org/2000/svg}"


def drawing(text, **options):
    return pysolve.solve(pysolve.parse(text), n=1).text(**options).split("\n")


def test_hashi_has_room_between_touching_islands():
    assert drawing("42\n2.") == ["4═══2", "║", "2"]
    assert drawing("42\n2.", ascii=True) == ["4===2", "X", "2"]
    assert drawing("island(1,1,3). island(1,2,3). max_bridges(3).") == ["3═══x3══3"]


def test_snakes_are_lines_with_marked_ends():
    assert drawing("..#\n#..") == ["●─╮ █", "█ ╰─●"]
    assert drawing("..#\n#..", ascii=True) == ["o---+  ###", "    |", "##  +---o"]


def test_castles_are_blocks():
    assert drawing("puzzle(castles). width(2). height(2). column(1,2). column(2,1).") == [
        "┌───┐",
        "│░░░│",
        "├───┴───┐",
        "│░░░░░░░│",
        "└───────┘",
    ]


@pytest.mark.parametrize(
    "name", ["hashi/wikipedia", "snakes/statement-0", "castles/4x2", "sudoku/minimal", "slitherlink/7x7"]
)
def test_instances_and_results_display_themselves(name):
    instance = pysolve.load(INSTANCES / f"{name}.lp")
    result = pysolve.solve(instance)
    bare, solved = (len(list(ElementTree.fromstring(each._repr_svg_()).iter())) for each in (instance, result))
    assert bare < solved and result.text(ascii=True).isascii()


def test_a_sheet_highlights_differences():
    one, two = (pysolve.solve(pysolve.parse("3.3/.../3.3"), n=n).svg() for n in (1, 2))
    assert len(ElementTree.fromstring(two).findall(f"{SVG}g")) == 2
    assert "#ffd84d" in two and "#ffd84d" not in one


def test_users_text_stays_text():
    label = "</text><script>&\x9b"
    result = pysolve.solve(pysolve.parse(f'%@ title <b>&\n%@ draw label(1,1,T) :- say(T).\nsay("{label}"). {{ a }}.'))
    root = ElementTree.fromstring(result.svg())
    assert root.find(f"{SVG}title").text == "<b>&"
    assert [text.text for text in root.iter(f"{SVG}text")] == ["</text><script>&\\x9b"]


def test_a_shape_off_the_vocabulary_is_refused():
    with pytest.raises(pysolve.InputError, match=r"<string>:1: cannot draw dot\(a,1\)"):
        pysolve.solve(pysolve.parse("%@ draw dot(a,1).\n{ a }.")).text()


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        ("{ on(1,1) }.", "has no `%@ draw` rules"),
        ("cell(R,1) :- R = 1..3. { on(1,1) }. #show on/2.\n%@ draw dot(R,C) :- cell(R,C).", "reads cell/2"),
        ("on(1,1) :- not on(1,1).\n%@ draw dot(R,C) :- on(R,C).", "no shape for what was found"),
    ],
)
def test_no_picture_comes_with_the_reason(cli, tmp_path, program, reason):
    done = cli("-", "--svg", "out.svg", stdin=program)
    assert done.returncode == 2 and reason in done.stderr and not (tmp_path / "out.svg").exists()


def test_consequences_are_not_drawn_as_a_solution(refusal):
    assert "no solution" in refusal("-", "-e", "brave", "--svg", "out.svg", stdin="puzzle(dominoes). size(2,3).")
