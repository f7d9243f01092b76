"""clingo's options on the other commands, assumptions, scripts, and the theories of clingo-dl and clingcon."""

import json
import re
import subprocess
import sys
import threading
from itertools import product

import pytest
from clingo import Number

import pysolve

FARES = "fare(bus,2;tram,3;taxi,9). 1 { go(M) : fare(M,_) } 1. :~ go(M), fare(M,F). [F,M] #show go/1."
SICK = "#external sick(ann;bob). #external late(1..3). [true] 1 { on(ann;bob) } 1. :- on(P), sick(P)."
COUNTING = """#script (python)
from clingo import Number
with open("runs.txt", "a") as log:
    log.write("x")
print("hello")
numbers = iter(range(1, 100))
def fresh(): return Number(next(numbers))
def square(x): return Number(x.number ** 2)
#end.
{ p(X,@square(X)) } :- X = 1..3.
id(@fresh()). id(@fresh()).
:- p(2,Y), Y * 2 > 5.
"""


def test_clingos_json(cli):
    best, counted, none = (
        json.loads(cli(command, "-", "--outf=2", stdin=text).stdout)
        for command, text in (("solve", FARES), ("count", "{ a; b }."), ("solve", ":- not a."))
    )
    assert (best["Result"], best["Call"][0]["Witnesses"][-1]["Value"]) == ("OPTIMUM FOUND", ["go(bus)"])
    assert (counted["Models"], none["Result"]) == ({"Number": 4, "More": "no"}, "UNSATISFIABLE")
    assert json.loads(cli("explain", "-", "--outf=2", stdin=":- not a.").stdout)["status"] == "unsatisfiable"


def test_quiet_levels_and_warnings(cli):
    printed = [cli("-", "0", f"--quiet={level}", "-V", stdin="{ a; b }.").stdout for level in "012"]
    assert [text.count("\n\n") for text in printed] == [4, 1, 0] and all("4 solutions" in text for text in printed)
    said = [cli("-", *flags, stdin="a :- b.").stderr for flags in ([], ["-W", "none"], ["--warn=no-atom-undefined"])]
    assert list(map(bool, said)) == [True, False, False]


@pytest.mark.parametrize("options", ["--heuristic=Vsids", "-t 2 --restart-on-model --rand-freq 0.1 -r L,100 --eq=0"])
def test_clasps_search_options(cli, options):
    assert cli("-", "--clasp", options, "-q", stdin=FARES).stdout == "2\n"


@pytest.mark.parametrize("options", ["--solve-limit=1", "--supp-models", "--opt-mode=enum,1", "--rand-freq=x", "a.lp"])
def test_what_is_no_search_option_is_refused(refusal, options):
    assert options.partition("=")[0].strip("-") in refusal("-", "--clasp", options, stdin=FARES)


def test_an_unread_constant_and_an_idle_part_are_named(cli):
    done = cli("-", "-c", "n=3", stdin="a. #program day(d). b(d).")
    assert done.returncode == 0 and "-c n: no rule" in done.stderr and "part day is not grounded" in done.stderr
    assert "incmode" not in done.stderr


@pytest.mark.parametrize("engine", ["asp", "sat", "frontier"])
@pytest.mark.parametrize(
    ("literals", "solutions"),
    [
        (["sick(ann)"], ["late(1) late(2) late(3) on(bob) sick(ann)"]),
        (["not late(2)", "on(ann)"], ["late(1) late(3) on(ann)"]),
        (["sick(ann)", "not on(bob)"], []),
        (["sick(cy)"], []),
    ],
)
def test_assumptions(engine, literals, solutions):
    result = pysolve.solve(pysolve.parse(SICK, assume=literals), engine, n=0)
    assert [" ".join(sorted(each)) for each in result.solutions] == solutions


def test_assumptions_on_the_command_line(cli, refusal):
    assert cli("-", "--assume", "-p", "--assume", "q", stdin="#external -p. #external q.").stdout.startswith("-p q\n")
    assert "--assume:2" in cli("explain", "-", "--assume", "sick(ann)", "--assume", "on(ann)", stdin=SICK).stdout
    for literal in ("p(X)", "a. b", "a :- b", "3", ""):
        assert "not one ground literal" in refusal("-", "--assume", literal, stdin=SICK)


@pytest.mark.parametrize(
    "command", ["solve 0", "count --engine sat", "compare", "why --atom p(2,4)", "lint", "profile", "explain", "hint"]
)
def test_a_script_runs_once_and_only_if_allowed(cli, refusal, write, tmp_path, command):
    write("s.lp", COUNTING)
    assert "s.lp:1" in (said := refusal(*command.split(), "s.lp")) and "--allow-scripts" in said
    assert not (tmp_path / "runs.txt").exists()
    done = cli(*command.split(), "s.lp", "--allow-scripts", "--json")
    assert (done.returncode, done.stderr, (tmp_path / "runs.txt").read_text()) == (0, "hello\n", "x")
    row = json.loads(done.stdout)
    assert row.get("agree", True) and row.get("holds", "never") == "never"
    assert command != "solve 0" or max(row["solutions"], key=len) == ["id(1)", "id(2)", "p(1,1)", "p(3,9)"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f(x):\n    return 1 / 0", "s.lp:4: @f(1) fails with ZeroDivisionError"),
        ("def f(x):\n    return 3", "s.lp:3: @f(1) fails with TypeError: it returns 3"),
        ("def f(x:", "s.lp:3: the script fails with SyntaxError"),
        ("import sys\nsys.exit(1)", "s.lp:4: the script fails with SystemExit"),
        ("import clingo\ndef f(x): return clingo.Number(2**30)", "does not fit"),
    ],
)
def test_a_scripts_error_is_one_message(refusal, write, code, words):
    write("s.lp", f"% A script.\n#script (python)\n{code}\n#end.\np(@f(1)). q(X+X) :- p(X).")
    assert words in refusal("s.lp", "--allow-scripts")


def test_a_submissions_script_never_runs(cli, write, tmp_path):
    write("class/mine.lp", COUNTING)
    arguments = [write("n.lp", "n(1)."), "--encoding", write("right.lp", "{ p(1,1) }."), "--encoding", "class"]
    done = cli("compare", *arguments, "--allow-scripts")
    assert "submission's #script is never run" in done.stdout + done.stderr and not (tmp_path / "runs.txt").exists()


@pytest.mark.parametrize("limit", [None, 60])
def test_a_context_need_not_be_picklable(limit):
    class Doubling:
        lock = threading.Lock()

        def twice(self, x):
            return Number(2 * x.number)

    instance = pysolve.parse("p(@twice(1..2)). q(@thrice(1)).", context=Doubling(), time_limit=limit)
    result = pysolve.solve(instance, time_limit=limit)
    assert result.solutions == ({"p(2)", "p(4)"},) and "nothing defines the function @thrice" in result.warnings[0]


JOBS = """job(a,3;b,2;c,4). { before(A,B) } :- job(A,_), job(B,_), A < B.
before(B,A) :- job(A,_), job(B,_), A < B, not before(A,B).
&diff { A - B } <= -D :- before(A,B), job(A,D).
&diff { 0 - A } <= 0 :- job(A,_).
&diff { A - end } <= -D :- job(A,D).
#show before/2.
"""
COINS = """&dom { 0..4 } = n(C) :- C = (1;3;4). &sum { C*n(C) : C = (1;3;4) } = 6. { tip }.
&sum { n(1) } >= 1 :- tip.
"""


@pytest.mark.parametrize(("package", "text"), [("clingodl", JOBS), ("clingcon", COINS)])
def test_theories_list_what_their_own_programs_do(rows, package, text):
    command = [sys.executable, "-m", package, "0"]
    printed = subprocess.run(command, input=text, capture_output=True, text=True).stdout
    theirs = sorted((sorted(a.split()), v) for a, v in re.findall(r"Answer.*\n(.*)\nAssignment:\n(.*)", printed))
    (row,) = rows("-", "0", stdin=text)
    values = (" ".join(f"{name}={value}" for name, value in each.items()) for each in row["values"])
    assert sorted(zip(row["solutions"], values, strict=True)) == theirs != [] and row["complete"]


def test_theories_minimise():
    fewest = min(a + b + c for a, b, c in product(range(5), repeat=3) if a + 3 * b + 4 * c == 6)
    coins = pysolve.solve(pysolve.parse(COINS + "&minimize { n(C) : C = (1;3;4) }."), time_limit=60)
    assert (coins.status, coins.cost, coins.solutions[0].values["n(3)"]) == ("optimal", (fewest,), 2)
    soonest = pysolve.solve(pysolve.parse(JOBS), minimize_variable="end", n=0)
    assert (soonest.cost, len(soonest.solutions), soonest.engine) == ((9,), 6, "clingo-dl")
    ordered = pysolve.solve(pysolve.parse(JOBS + ":~ before(A,B), A < B. [1,A,B]"), n=0)
    assert (ordered.cost, [each.values for each in ordered.solutions]) == ((0,), [{"a": 6, "b": 4, "c": 0, "end": 9}])
    assert pysolve.solve(pysolve.parse(JOBS + "&diff { end - 0 } <= 8.")).status == "unsatisfiable"


@pytest.mark.parametrize(
    "command",
    [
        "count",
        "sample",
        "solve --engine sat",
        "solve --best 2",
        "compare",
        "explain",
        "why --atom a",
        "hint",
        "profile",
        "export",
    ],
)
def test_the_rest_declines_a_theory_by_name(refusal, command):
    assert "a program for clingo-dl" in refusal(*command.split(), "-", stdin=JOBS)


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "clingcon", None)
    with pytest.raises(pysolve.Declined, match=r'clingcon needs .*`pip install "\.\[theories\]"'):
        pysolve.solve(pysolve.parse(COINS))
