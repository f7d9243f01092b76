"""`lint`, clingo's warnings and syntax errors; and that some command names the line of each usual slip."""

import re

import driven
import pytest
from support import INSTANCES, ROOT
from test_why import answer_sets, nodes

import pysolve

SENDING = """parcel(1..6). mass(P,P*7\\5+1) :- parcel(P). limit(6).
{ send(P) } :- parcel(P).
load(T) :- T = #sum { M,P : send(P), mass(P,M) }.
"""


def found_in(text):
    return [(each.line, each.kind) for each in pysolve.lint(pysolve.parse(text))]


@pytest.mark.parametrize(
    ("text", "line", "kind", "words"),
    [
        ("reached(1).\n:- not reaches(1).", 2, "undefined", "did you mean reached/1?"),
        ("edge(1,2).\nnode(X) :- edge(X).", 2, "undefined", "did you mean edge/2?"),
        ("p(1).\n#show q/1.", 2, "undefined", "nothing defines q/1"),
        ("seat(1..seats).\n{ taken(S) } :- seat(S).", 1, "constant", "-c seats=N"),
        ("p(0).\n{ p(T+1) } :- p(T), T < last.", 2, "constant", "last stands"),
        ("{ p(1..3) } most.", 1, "constant", "most stands"),
        ("staff(bob,senoir).\nlead(P) :- staff(P,senior).\nboss(P) :- lead(P).", 2, "dead", "staff(P,senior)"),
        ("k(a,food). { buy(a) }.\n:- #count { I : buy(I), k(I,fod) } > 0.", 2, "dead", "k(a,food)"),
        ("e(1,2). a(X) :- e(X,Y). b(Y) :- e(X,Y).\nc(X) :- a(X), b(Z).", 2, "singleton", "Z occurs"),
        ("n(1..3). { p(X) } :- n(X).\n:- p(X), X > 5.", 2, "dead", "X > 5 always fails"),
        (
            "price(tea,3;jam,3). { buy(I) } :- price(I,_).\n:- #sum { P : buy(I), price(I,P) } > 5.",
            2,
            "merged",
            "add I",
        ),
        ("{ p(1..2) }.\n:~ p(X), X > 0. [1@2]", 2, "merged", "X=1 and with X=2"),
        ("{ p(1..3) }.\n:- #count { 1 : p(X), X > 0 } > 1.", 2, "merged", "add X"),
        ("e(1,2).\np(X) :- e(X,Y).", 2, "singleton", "Y occurs only once"),
        ("e(1,2).\np(Node) :- e(Node,_),\n  e(Noed,_).", 3, "singleton", "did you mean Node?"),
    ],
)
def test_each_kind_is_found(text, line, kind, words):
    (finding,) = pysolve.lint(pysolve.parse(text))
    assert (finding.line, finding.kind) == (line, kind) and words in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "{ p(1..2) }. none :- #count { 1 : p(X), X > 0 } = 0. #project p(X).",
        "n(1..2). { p(X) } :- n(X). :- p(X), not n(X). :- 5 { p(X) }.",
        "#defined q/1. p(1). r(X) :- p(X), q(X).",
        "e(1,2). :- e(X,X).",
        "day(mon;tue). early(D) :- day(D), D < tue.",
        "#const n = 3. { p(1..n) } n. :- 2 { p(X) }.",
        "1 { cost(1..3) } 1. #minimize { C : cost(C) }.",
        "w(a,2;b,2). 1 { pick(I) : w(I,_) } 1. :~ pick(I), w(I,W). [W]",
        "{ e(1..2,1..2) }. :- #count { X : e(X,_) } > 1. :~ e(X,_). [1,X]",
        "w(1..3). total(T) :- T = #sum { W : w(W) }.",
        "e(1,2). a(X) :- e(X,Y). b(Y) :- e(X,Y). c :- e(X,Y).",
        "{ in(X,Y) } :- arc(X,Y). :- node(X), not in(X,_).",
    ],
)
def test_good_programs_have_no_finding(text):
    assert found_in(text) == []


@pytest.mark.parametrize(
    "path", [*sorted((ROOT / "encodings").glob("*.lp")), *sorted(INSTANCES.glob("programs/*"))], ids=str
)
def test_the_bundled_programs_have_no_finding(cli, path):
    done = cli("lint", path)
    assert (done.returncode, done.stdout) == (0, "No findings.\n")


@pytest.mark.parametrize(
    "reader", [":- load(T), T > 6.", ":- limit(M), load(L), M < L.", "light :- load(T), T <= 4.", ":~ load(T). [T@2]"]
)
def test_the_rule_in_place_of_an_assignment_has_the_same_solutions(reader):
    text = f"{SENDING}{reader}\n#show send/1. #show light/0. #defined light/0."
    (finding,) = pysolve.lint(pysolve.parse(text))
    assert (finding.line, finding.kind) == (3, "assignment")
    better = re.sub(r"load\(T\) :-.*\n.*", finding.message.partition(" write ")[2], text)
    before, after = (pysolve.solve(pysolve.parse(each), n=0) for each in (text, better))
    assert "load" not in better and (set(before.solutions), before.cost) == (set(after.solutions), after.cost)


def test_profile_gives_the_same_advice(cli):
    assert "in place of line 4 write :- #sum" in cli("profile", "-", stdin=SENDING + ":- load(T), T > 6.").stderr


def test_findings_are_lines_or_json_and_exit_with_1(cli, write):
    write("mine.lp", "e(1,2).\np(X) :- e(X,Y).")
    plain, as_json = cli("lint", "mine.lp"), cli("lint", "mine.lp", "--json")
    assert (plain.returncode, as_json.returncode) == (1, 1) and plain.stdout.startswith("mine.lp:2: singleton: Y ")
    assert '"findings": [{"file": "mine.lp", "line": 2, "kind": "singleton", "message": "Y ' in as_json.stdout


@pytest.mark.parametrize(
    "command", ["solve", "count", "sample", "explain", "hint", "profile", "export", "compare", "bench"]
)
def test_every_command_gives_clingos_warning_once(cli, write, command):
    done = cli(command, write("seats.lp", "seat(1..seats). { taken(S) } :- seat(S). :- not taken(_)."))
    assert done.stderr.count("seats has no value: give -c seats=N") == 1


def test_a_warning_comes_though_grounding_never_ends(cli):
    endless = "{ press(T) } :- T = 0..last. lit(0). lit(T+1) :- press(T). { lit(T+1) } :- lit(T), T < last."
    done = cli("-", stdin=endless, limit_when=driven.there_is_a_warning)
    assert done.returncode == 3 and "last has no value" in done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("price(tea,2.5).", "only whole numbers"),
        ("# my first program\nday(mon).", "starts with %, and not with #"),
        ("day(mon). #the end of it", "starts with %, and not with #"),
        ("// days\nday(mon).", "not with //"),
        ("day(mon). // the first", "not with //"),
        ("/* days */ day(mon).", "between %* and *%"),
        ("pick(1..3).\n#hide.", "gringo 3"),
        ("#domain n(X). n(1).", "gringo 3"),
        ("{ a }. #minimize [ a = 2 ].", "gringo 3"),
        ("n(1). { p(X,Y) : n(X) : n(Y) }.", "gringo 3"),
        ("1 { a(1), a(2) } 1.", "joined by semicolons"),
        ("n(1). { p(X,Y) : n(X;Y) : X < Y }.", "more colons"),
        ("a :- \\+ b.", "Prolog"),
        ("n(1)\np(X) :- n(X).", "lack its full stop"),
        ("p(1,).q((.", "check its brackets"),
    ],
)
def test_a_syntax_error_names_its_cause(text, words):
    with pytest.raises(pysolve.InputError, match=re.escape(words)):
        pysolve.parse(text, format="facts")


CYCLE = """node(1..4).
arc(1,2;2,3;3,4;4,1;2,1;4,3).
{ in(X,Y) } :- arc(X,Y).
:- node(X), #count { Y : in(X,Y) } != 1.
:- node(Y), #count { X : in(X,Y) } != 1.
reached(Y) :- in(1,Y).
reached(Y) :- reached(X), in(X,Y).
:- node(X), not reached(X).
#show in/2."""
SHOPPING = """item(tea;jam;ham;egg).
price(tea,3;jam,3;ham,5;egg,2).
kind(tea,drink;jam,food;ham,food;egg,food).
#const budget = 8.
{ buy(I) } :- item(I).
:- #sum { P,I : buy(I), price(I,P) } > budget.
fed :- buy(I), kind(I,food).
:- not fed.
:- not buy(tea).
:~ item(I), not buy(I). [1,I]"""
HANOI = """#const last = 3.
time(1..last).
peg(a;b;c). disc(1..2).
on(D,a,0) :- disc(D).
1 { move(D,P,T) : disc(D), peg(P) } 1 :- time(T).
moved(D,T) :- move(D,_,T).
on(D,P,T) :- move(D,P,T).
on(D,P,T) :- on(D,P,T-1), time(T), not moved(D,T).
:- moved(D,T), on(D,P,T-1), on(E,P,T-1), E < D.
:- move(D,P,T), on(E,P,T-1), E < D.
:- disc(D), not on(D,c,last)."""
SLIPS = {
    (CYCLE, "reached(3)"): [
        (8, "not reached", "not reach"),
        (7, "in(X,Y)", "in(X,Y,_)"),
        (7, "reached(X)", "reached(Z)"),
        (7, "reached(X), ", "not reached(X), "),
        (6, "in(1,Y)", "in(0,Y)"),
        (1, "1..4", "1..n"),
        (2, "2,3;", "3,2;"),
        (4, "!= 1", "!= 2"),
        (3, "{ in(X,Y) }", "in(X,Y)"),
        (9, "in/2", "in/3"),
    ],
    (SHOPPING, "buy(egg)"): [
        (6, "P,I :", "P :"),
        (10, "[1,I]", "[1]"),
        (6, "> budget", "> budgit"),
        (6, "> budget", "< budget"),
        (7, "food", "fod"),
        (7, "kind(I", "kind(J"),
        (9, "tea", "tee"),
        (5, "item", "items"),
        (6, "#sum { P,I : buy(I), price(I,P) } > budget", "T = #sum { P,I : buy(I), price(I,P) }, T > budget"),
        (1, ";egg", ";eggs"),
    ],
    (HANOI, "on(2,c,3)"): [
        (2, "last", "steps"),
        (2, "1..last", "1..last-1"),
        (4, "a,0", "a,1", "on(1,a,0)"),
        (5, "1 { move", "2 { move"),
        (6, "move(D,_,T)", "move(D,T)"),
        (8, "T-1", "T+1"),
        (8, "not moved", "moved"),
        (9, "E < D", "E <= D"),
        (10, "on(E,P", "on(E,Q"),
        (11, "D,c,", "D,d,"),
    ],
}


@pytest.mark.parametrize(
    ("text", "atom", "line", "right", "wrong"),
    [
        pytest.param(text, [usual, *own][-1], line, right, wrong, id=f"{usual} {wrong}")
        for (text, usual), slips in SLIPS.items()
        for line, right, wrong, *own in slips
    ],
)
def test_the_line_of_a_planted_slip_is_named(text, atom, line, right, wrong):
    """The author lints. If that is quiet, they ask about an atom of a solution that they know, or for all of it."""
    known = min((each for each in answer_sets(text) if atom in each), key=lambda each: (len(each), sorted(each)))
    assert not found_in(text)
    lines = text.split("\n")
    assert right in lines[line - 1]
    lines[line - 1] = lines[line - 1].replace(right, wrong, 1)
    assert line in lines_named("\n".join(lines), atom, known)


def lines_named(text, atom, known):
    instance = pysolve.parse(text)
    if findings := pysolve.lint(instance):
        return {each.line for each in findings}
    if (why := pysolve.why(instance, atom)).holds == "never":
        return {each.line for each in (*pysolve.explain(instance).groups, *why.groups, *nodes(why.tree))}
    others = {atom for each in answer_sets(text) for atom in each}.difference(known)
    pinned = "".join(f"\n:- {atom}." for atom in sorted(others))
    return {each.line for each in pysolve.explain(pysolve.parse(text + pinned)).reasons}
