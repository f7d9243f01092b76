import json

import driven
import pytest
from support import ENCODINGS, INSTANCES

import pysolve

PLANTED = {
    "no connectivity": ("hashi", ":- land(R,C), not reached(R,C).", "", 4),
    "crossings": ("hashi", ":- across(R,C), down(R,C).", "", 9),
    "ends anywhere": ("snakes", "free(R,C), border(R,C).", "free(R,C).", 9),
    "height at most": ("castles", ":- height(H), not height_at_most, not column(X,H) : place(X).", "", 2),
}


def bare(puzzle):
    return "\n".join(line for line in (ENCODINGS / f"{puzzle}.lp").read_text().splitlines() if not line.startswith("%"))


@pytest.mark.parametrize("bug", PLANTED)
def test_planted_bugs_are_caught_and_shrunk(bug, cli, write):
    puzzle, right, wrong, most_facts = PLANTED[bug]
    assert right in bare(puzzle)
    mine = write("mine.lp", bare(puzzle).replace(right, wrong))
    done = cli("compare", "--random", 200, "--puzzle", puzzle, "--encoding", mine, "--json")
    last = json.loads(done.stdout.splitlines()[-1])
    shrunk = pysolve.parse(last["instance"])
    assert (
        done.returncode == 1 and sum(len(rows) for name, rows in shrunk.facts.items() if name != "size") <= most_facts
    )
    theirs, ours = (
        set(pysolve.solutions(pysolve.parse(last["instance"], encoding=mine))),
        set(pysolve.solutions(shrunk)),
    )
    assert frozenset(last["witness"]["solution"]) in theirs ^ ours


@pytest.mark.parametrize("puzzle", ["hashi", "snakes", "castles"])
def test_a_right_encoding_passes(puzzle, cli, write):
    mine = write("mine.lp", bare(puzzle).replace("1,R,C : end", "3,R,C : end") + "\nunused.")
    done = cli("compare", "--random", 25, "--encoding", mine, "--seed", 1)
    assert done.returncode == 0 and "agree on 25" in done.stdout and "dp 25" in done.stdout
    assert " 0 with" not in done.stdout


def test_an_engine_that_does_not_finish_does_not_agree(limit_when):
    seconds = limit_when(driven.asp_or_sat_has_a_solution)
    comparison = pysolve.compare(pysolve.load(INSTANCES / "castles" / "13x10.lp"), time_limit=seconds)
    assert [row.state for row in comparison.rows] == ["limit", "limit", "answered", "answered", "answered"]
    assert comparison.agree and comparison.rows[2].total == 3729050610636
    alone = pysolve.compare(pysolve.load(INSTANCES / "castles" / "euler-wide.lp"))
    assert not alone.agree and not alone.differences and alone.rows[3].total == 364553235


def test_equal_counts_with_different_solutions_disagree(cli, write):
    mine = write("mine.lp", bare("castles").replace("#show column/2.", "#show. #show column(X,Y+1) : column(X,Y)."))
    done = cli("compare", INSTANCES / "castles" / "4x2.lp", "--encoding", mine)
    assert done.returncode == 1 and "the set of solutions" in done.stdout and "has this solution" in done.stdout


def test_many_solutions_on_both_sides_is_not_agreement(write):
    mine = write("mine.lp", bare("hashi") + ":- bridge(_,_,_,_,2).")
    comparison = pysolve.compare(pysolve.parse("????/????/????", encoding=mine))
    assert not comparison.agree and [row.state for row in comparison.rows] == ["declined"] * 2 + ["answered"] * 3
    assert comparison.differences


def test_more_shown_atoms_are_no_difference(write):
    mine = write("mine.lp", bare("hashi") + "1 { root(R,C) : land(R,C) } 1. #show root/2.")
    assert pysolve.compare(pysolve.parse("2.2/.../2.2", encoding=mine)).agree


@pytest.mark.parametrize("extra", ["", "puzzle(hashi)."])
def test_the_dp_takes_part_however_the_files_are_written(cli, write, extra):
    write("mine.lp", extra + "#const k=2." + bare("hashi").replace("most(2)", "most(k)"))
    write("board.lp", "island(R,C,3) :- R=(1;3), C=(1;3).")
    assert cli("compare", "mine.lp", "board.lp", "-q").stdout == "agree\n"
    assert cli("compare", "mine.lp", "board.lp", "-q", "-c", "k=1").stdout == "disagree\n"
