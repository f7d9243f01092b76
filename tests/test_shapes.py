"""Regions, margins, split cells, crosses and graphs, in text and in SVG."""

import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from support import INSTANCES, pigeons

import pysolve

SVG = "{http://www.w3.org/2000/svg}"


def drawn(*shapes):
    return pysolve.solve(pysolve.parse("".join(f"%@ draw {shape}.\n" for shape in shapes) + "a."))


def texts(svg):
    found = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return {each.text: (float(each.get("x")), float(each.get("y"))) for each in found}


def test_regions_have_borders_over_cells_that_can_be_written_in():
    result = drawn("grid", "region(1,1..2,a; 2,1,a; 2,2,b)", "label(2,2,7)")
    assert result.text().split("\n") == ["┌───────┐", "│ ·   · │", "│   ┌───┤", "│ · │ 7 │", "└───┴───┘"]
    assert result.svg().count('stroke-width="3"') == 10


def test_margins_stand_outside_the_board():
    result = drawn("board(2,2)", "grid", "margin(top,1,t; bottom,2,b; left,2,l; right,1,r)", "label(1,1,m)")
    at = texts(result.svg())
    assert at["l"][0] < at["t"][0] == at["m"][0] < at["b"][0] < at["r"][0]
    assert at["t"][1] < at["r"][1] == at["m"][1] < at["l"][1] < at["b"][1]
    assert [line.split() for line in result.text().split("\n")] == [["t"], ["m", "·", "r"], ["l", "·", "·"], ["b"]]


def test_a_split_cell_has_text_in_its_corners():
    result = drawn("diagonal(1,1)", "label(1,1,23,sw; 1,1,7,ne)")
    at = texts(result.svg())
    assert result.text().strip() == "23\\7" and at["23"][0] < at["7"][0] and at["23"][1] > at["7"][1]


def test_crosses_lie_on_cells_and_edges():
    assert drawn("board(1,2)", "grid", "cross(1,2)").text().split() == ["·", "x"]
    assert drawn("board(1,1)", "corners", "cross(1,1,1,2)").text().split("\n")[0].split() == ["·", "x", "·"]


def test_two_things_in_one_place_are_both_drawn():
    result = drawn("label(1,1,23)", "label(1,1,7)")
    assert "23/7" in result.text() and "23/7" in texts(result.svg())
    result = drawn("node(a,red; a,blue)")
    assert result.text() == "blue: a\nred: a" and result.svg().count("<circle") == 2


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        (["margin(up,1,a)"], "a side is one of"),
        (["label(1,1,a,north)"], "a corner is one of"),
        (["node(a)", "dot(1,1)"], "a graph and a board"),
        (["at(a,1,1; b,1,1)"], "two nodes at one place"),
        (["at(a,1,1; a,2,1)"], "at two places"),
    ],
)
def test_what_cannot_be_drawn_is_refused(shapes, cause):
    with pytest.raises(pysolve.InputError, match=cause):
        drawn(*shapes).svg()


@pytest.mark.parametrize(
    "shapes",
    [
        ["node(1)"],
        ["node(1..9)"],
        ["edge(1..5,1..5)"],
        ["arc(N,N+1) :- N = 1..40"],
        ["edge(1,2; 2,3; 3,1; 4,5)", "node(6)"],
    ],
)
def test_a_layout_keeps_nodes_apart_and_is_always_the_same(cli, tmp_path, shapes):
    svg = drawn(*shapes).svg()
    assert all(dist(*pair) > 30 for pair in combinations(texts(svg).values(), 2))
    program = "".join(f"%@ draw {shape}.\n" for shape in shapes) + "a."
    cli("-", "--svg", "graph.svg", stdin=program, env={"PYTHONHASHSEED": "7"})
    assert texts((tmp_path / "graph.svg").read_text()) == texts(svg)


def test_places_may_have_any_scale():
    small, large = (drawn(f"at(a,0,0; b,{unit},0; c,0,{2 * unit})", "edge(a,b)").svg() for unit in (1, 50_000))
    at = texts(small)
    assert small == large and dist(at["a"], at["c"]) == pytest.approx(2 * dist(at["a"], at["b"]), abs=2)


def test_a_key_has_one_colour_and_lies_over_plain_edges():
    svg = drawn("node(a,k; b,red)", "edge(a,b; b,c; a,b,k)").svg()
    fills, strokes = re.findall(r'r="15" fill="(.*?)"', svg), re.findall(r'<path .*? stroke="(.*?)"', svg)
    assert fills[1:] == ["#e5484d", "white"] and strokes == ["#aab2bf", fills[0]]


def test_a_nodes_name_stays_text():
    assert "<b>&" in texts(drawn('node("<b>&")').svg())


def test_the_tour_is_drawn_as_one_round():
    result = pysolve.solve(pysolve.load(INSTANCES / "programs" / "tour.lp"))
    towns = re.findall(r"\d+", result.text())
    assert towns[0] == towns[-1] and sorted(towns[1:]) == sorted(texts(result.svg()))
    assert len(towns) == 36


def test_a_marking_witness_is_drawn(cli, write, tmp_path):
    rules = "#defined edge/2. { in(1..3) }. #show in/1.\n"
    draws = "%@ draw node(1..3).\n%@ draw node(N,red) :- in(N).\n%@ draw edge(U,V) :- edge(U,V).\n"
    reference = write("reference.lp", f"{draws}{rules}:- edge(U,V), in(U), in(V).")
    files = [write("graph.lp", "edge(1,2)."), "--encoding", reference, "--encoding", write("mine.lp", rules)]
    assert cli("compare", *files, "--svg", "witness.svg").returncode == 1
    assert re.findall(r'r="15" fill="(.*?)"', (tmp_path / "witness.svg").read_text())[:2] == ["#e5484d"] * 2


@pytest.mark.parametrize(("name", "cause"), [("out.svg", "nothing to draw"), ("out.png", ".png"), ("a.pdf", "book")])
def test_svg_is_refused_before_the_search(refusal, name, cause):
    assert cause in refusal("-", "--engine", "asp", "--svg", name, stdin=pigeons(20))
