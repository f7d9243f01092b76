"""`explain` on programs of any kind: its groups, its limits, and its clashes held to plain clingo."""

import json
import re
from random import Random

import driven
import pytest
from programs import random_program
from support import pigeons
from test_why import answer_sets

import pysolve
from pysolve.debugging import clash
from pysolve.debugging.explain import explanations

VANS = """hour(1..30). van(red;blue). crate(1..3).
holds(red,0). holds(blue,0).
1 { load(C,V,H) : van(V), hour(H) } 1 :- crate(C).
:- load(C,V,H), load(D,V,H), C < D.
:- holds(V,M), hour(H), #count { C : load(C,V,H) } > M.
"""


def with_only(lines, kept, loose):
    """Drop the constraints on other lines, and make choices of the `loose` rules that are not kept."""
    for number, line in enumerate(lines, 1):
        if number in kept:
            yield line
        elif number in loose:
            yield re.sub(r"^(.*?)( :- .*|\.)$", r"{ \1 }\2", line)
        elif not line.startswith(":-"):
            yield re.sub(r"^1 (\{.*?\}) [12]", r"\1", line)


def test_each_explanation_has_no_solution_and_no_spare_rule(programs):
    explained = 0
    for seed in range(programs):
        text = random_program(seed) + "".join(
            Random(seed).sample([f"\n:- {sign}{a}." for a in "abc" for sign in ("", "not ")], 2)
        )
        lines, found = text.split("\n"), pysolve.explain(pysolve.parse(text, format="facts"))
        assert found.solvable == bool(answer_sets(text)), text
        kept = {reason.line for reason in found.reasons}
        loose = {line for line in kept if not re.match(r":-|1 \{", lines[line - 1])}
        if not found.solvable:
            assert found.minimal and not answer_sets("\n".join(with_only(lines, kept, set()))), text
            explained += bool(kept)
        if len(kept) > 1 and not loose and "-" not in text.replace(":-", "") and " not " not in text:
            assert all(answer_sets("\n".join(with_only(lines, kept - {line}, set()))) for line in kept), text
    assert explained > programs // 20


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("guest(ann;bob).\n{ comes(G) } :- guest(G).\nquiet :- loud.\nloud :- not quiet.", [3, 4]),
        ("animal(seal).\nswims(seal).\n-swims(A) :- animal(A).", [2, 3]),
        ("{ a }.\n:- not a.\np :- a, not p.\nx :- not y.\ny :- not x.", [2, 3]),
        ("a ; b.\na :- b.\nb :- a.\n:- a.", [4]),
    ],
)
def test_definitions_that_contradict_are_named(text, lines):
    assert sorted(reason.line for reason in pysolve.explain(pysolve.parse(text)).reasons) == lines


def test_instances_are_grouped_by_rule_with_their_facts(cli, rows, write):
    write("vans.lp", VANS)
    (row,) = rows("explain", "vans.lp")
    groups = [(each["kind"], each["line"], len(each["instances"])) for each in row["groups"]]
    assert groups == [("constraint", 3, 1), ("constraint", 5, 60), ("fact", 2, 2)] and row["minimal"]
    brief, whole = (cli("explain", "vans.lp", *more).stdout for more in ([], ["--all"]))
    assert "60 instances, with V = blue, red; M = 0; H = 1..30" in brief and "holds(red,0)." in brief
    assert len(brief.splitlines()) < 10 and whole.count("vans.lp:5") == 60


def test_facts_are_traced_through_definitions():
    text = "leave(ann,2,4).\naway(P,A..B) :- leave(P,A,B).\n{ on(ann,3) }.\n:- not on(ann,3).\n:- away(P,D), on(P,D)."
    groups = pysolve.explain(pysolve.parse(text)).groups
    assert [(each.kind, each.line) for each in groups[2:]] == [("fact", 1), ("definition", 2), ("definition", 3)]


def test_every_set_on_the_way_is_a_clash():
    found = list(explanations(pysolve.parse(VANS), always_minimal=False))
    assert not found[0].solvable and not found[0].minimal and found[-1].minimal
    assert len(found[0].reasons) >= len(found[-1].reasons)


def test_a_large_hard_set_is_minimal_only_on_demand(monkeypatch):
    monkeypatch.setattr(clash, "MANY", 3)
    monkeypatch.setattr(clash, "_PATIENCE", -(10**9))
    crowded = pysolve.parse(pigeons(7) + ":- in(1,1), in(2,2).")
    hasty, thorough = pysolve.explain(crowded), pysolve.explain(crowded, minimal=True)
    assert (hasty.minimal, thorough.minimal) == (False, True) and "fewer may already clash" in hasty.account.text()


def test_counting_arguments_come_from_the_lp():
    found = pysolve.explain(pysolve.parse(pigeons(14)))
    assert not found.solvable and [len(each.instances) for each in found.groups] == [15, 14 * 15 * 14 // 2]


def test_a_limit_leaves_the_set_so_far(cli):
    short_staffed = """person(1..15). day(1..28). shift(1..3).
        { on(P,D,S) : shift(S) } 1 :- person(P), day(D).  works(P,D) :- on(P,D,_).
        :- day(D), shift(S), #count { P : on(P,D,S) } < 3.  :- person(P), #count { D : works(P,D) } > 16."""
    done = cli("explain", "-", "--json", "--minimal", stdin=short_staffed, limit_when=driven.there_is_an_explanation)
    row = json.loads(done.stdout)
    assert (done.returncode, row["status"], row["minimal"]) == (3, "limit", False) and row["reasons"]
