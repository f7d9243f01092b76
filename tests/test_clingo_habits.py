"""clingo's options and input formats."""

import json
import re
import subprocess
import sys
from itertools import combinations, product
from random import Random

import clingo
import pytest
from programs import program_in_steps, random_program
from support import by_clingo

import pysolve

CHEAPEST = "{ p(1..3) }. :- not 2 { p(X) }. #minimize { 1,X : p(X) }."
COUNTER = """
#include <incmode>.
#program base.  at(0,0).
#program step(t).  1 { add(1..2,t) } 1.  at(X+D,t) :- at(X,t-1), add(D,t).
#program check(t).  #external query(t).  :- query(t), not at(5,t).
#show add/2.
"""
THEORY = """#theory order { term { - : 2, unary; - : 1, binary, left }; &diff/0 : term, {<=}, term, any }.
&diff { lunch - dinner } <= -1. &diff { dinner - lunch } <= -1.
"""
CLINGO_ITSELF = "import clingo, sys; clingo.clingo_main(type('Plain', (), {})(), sys.argv[1:])"


def programs(request, share):
    return map(random_program, range(request.config.getoption("--programs") // share))


@pytest.mark.parametrize(
    ("arguments", "listed"),
    [
        (["0"], 3),
        (["2"], 2),
        (["--models", "2"], 2),
        (["--opt-mode=optN"], 3),
        (["--opt-mode=ignore", "0"], 4),
        (["--opt-strategy=usc", "-t", "2", "--seed", "3", "0"], 3),
        (["--configuration=crafty", "--heuristic=Vsids", "--sign-def=pos"], 1),
    ],
)
def test_options(rows, arguments, listed):
    (row,) = rows("-", *arguments, stdin=CHEAPEST)
    assert (len(row["solutions"]), row["engine"]) == (listed, "asp")


def test_a_number_that_names_a_file_is_that_file(cli, write):
    write("0", "{ a }.")
    assert cli("count", "0", "-q").stdout == "2\n"


def test_clasps_options_choose_its_engine_over_a_declared_one(rows):
    assert rows("-", "--opt-strategy=usc", stdin="puzzle(snakes). size(2,2).")[0]["engine"] == "asp"


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("--outf=1", "pysolve clingo"),
        ("--mode=gringo", "pysolve export"),
        ("--solve-limit=5", "--time-limit"),
        ("--opt-mode=enum", "opt, optN or ignore"),
        ("--restarts=no", "--clasp"),
        ("--heuristic=wrong", "heuristic"),
    ],
)
def test_other_options_are_refused_with_our_way(refusal, option, advice):
    assert advice in refusal("-", option, stdin="{ a }.")


def test_project(rows):
    text = "{ a; b }. #project a/0."
    assert [rows("count", "-", *flag, stdin=text)[0]["answer"] for flag in ([], ["--project"])] == ["4", "2"]


@pytest.mark.parametrize("engine", ["asp", "sat"])
def test_consequences_match_clingo(engine, request):
    answered = 0
    for drawn in programs(request, 5):
        text = re.sub(r"#project .*", "", drawn)  # It would restrict the consequences, as the next test shows.
        solutions = by_clingo(text)[1]
        for mode, fold in (("brave", frozenset.union), ("cautious", frozenset.intersection)):
            try:
                result = pysolve.solve(pysolve.parse(text, format="facts"), engine, enum_mode=mode)
            except pysolve.Declined:
                continue
            assert result.solutions == ((fold(*solutions),) if solutions else ()), text
            answered += 1
    assert answered > 50


@pytest.mark.parametrize("engine", ["asp", "sat"])
@pytest.mark.parametrize("mode", ["brave", "cautious"])
def test_project_restricts_consequences_as_in_clingo(engine, mode):
    text = "{ a; b; c }. d :- a. d :- not a. #project a/0. #project d/0."
    control = clingo.Control(["0", f"--enum-mode={mode}"])
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as handle:
        *_, expected = (frozenset(map(str, model.symbols(shown=True))) for model in handle)
    assert pysolve.solve(pysolve.parse(text), engine, enum_mode=mode).solutions == (expected,)
    assert expected.isdisjoint("bc")


def test_consequences_need_no_enumeration():
    instance = pysolve.parse("{ p(1..80) }. q :- p(1). q :- not p(1).")
    assert pysolve.solve(instance, enum_mode="cautious").solutions == (frozenset("q"),)


@pytest.mark.parametrize("form", ["text", "aspif"])
def test_a_ground_program_reads_back_as_itself(form, request):
    for text in programs(request, 4):
        ground = pysolve.export(pysolve.parse(text, format="facts"), form)
        again = pysolve.parse(ground + "\n%" * (form == "text"), format="facts" if form == "text" else None)
        result = pysolve.solve(again, "asp", n=0)
        assert (result.cost, set(result.solutions)) == by_clingo(text), text


def test_text(cli):
    assert cli("-", "--text", stdin="{ p(1..2) }. q :- p(1).").stdout.split("\n") == [
        "{ p(1) }.",
        "{ p(2) }.",
        "q :- p(1).",
        "",
    ]


@pytest.mark.parametrize("constants", [[], ["imin=6"], ["imax=2"], ['istop="UNSAT"', "imin=5"]])
def test_incmode_ends_where_clingo_does(cli, rows, write, constants):
    path = write("counter.lp", COUNTER)
    options = [word for constant in constants for word in ("-c", constant)]
    plain = subprocess.run([sys.executable, "-c", CLINGO_ITSELF, path, "0", *options], capture_output=True, text=True)
    lines = plain.stdout.split("Solving...")[-1].splitlines()
    expected = {frozenset(lines[at + 1].split()) for at, line in enumerate(lines) if line.startswith("Answer")}
    assert set(map(frozenset, rows(path, "0", *options)[0]["solutions"])) == expected
    assert bool(expected) == (constants in ([], ["imin=6"]))


def answers_of_clingos_main_loop(path):
    done = subprocess.run([sys.executable, "-c", CLINGO_ITSELF, path, "0", "--outf=2"], capture_output=True, text=True)
    return {frozenset(witness["Value"]) for witness in json.loads(done.stdout)["Call"][-1].get("Witnesses", [])}


@pytest.mark.parametrize("shard", range(2))
def test_programs_in_steps_match_clingos_main_loop(write, shard, request):
    seeds, solvable = range(shard, request.config.getoption("--programs") // 8, 2), 0
    for text in map(program_in_steps, seeds):
        path = write("steps.lp", text)
        expected = answers_of_clingos_main_loop(path)
        assert set(pysolve.solutions(pysolve.load(path))) == expected, text
        solvable += bool(expected)
    assert solvable > len(seeds) / 2


def test_an_atom_that_one_step_leaves_false_may_hold_in_a_later_one():
    text = "#include <incmode>. #const imax=6. #program step(t). {q(t)}. :- q(t), t<3. seen :- q(t). "
    text += "#program check(t). :- query(t), t<3. #show seen/0."
    assert set(pysolve.solutions(pysolve.parse(text))) == {frozenset(), frozenset({"seen"})}


def test_incmode_is_declined_or_warned_of(cli, refusal):
    assert cli("-", stdin=COUNTER).stderr == ""
    assert "incmode" in refusal("-", "--engine", "sat", stdin=COUNTER)
    assert "only the base part" in cli("-", stdin=COUNTER.replace("#include <incmode>.", "")).stderr


@pytest.mark.parametrize("engine", ["asp", "sat", "frontier"])
@pytest.mark.parametrize("header", ["cnf", "wcnf", "none"])
def test_dimacs_matches_brute_force(engine, header):
    for seed in range(25):
        random = Random(seed)
        variables = random.randint(1, 6)

        def clause(random=random, variables=variables):
            return [random.choice((1, -1)) * random.randint(1, variables) for _ in range(random.randint(1, 3))]

        hard = [clause() for _ in range(random.randint(1, 6))] + [[variables, -variables]]
        soft = [] if header == "cnf" else [(random.randint(1, 9), clause()) for _ in range(random.randint(1, 5))]
        mark, start = {
            "cnf": ("", f"p cnf {variables} {len(hard)}"),
            "wcnf": ("99", f"p wcnf {variables} {len(hard + soft)} 99"),
            "none": ("h", "c no header"),
        }[header]
        lines = [" ".join(map(str, [weight, *each, 0])) for weight, each in soft + [(mark, each) for each in hard]]
        costs = {}
        for true in map(set, product(*((each, -each) for each in range(1, variables + 1)))):
            if all(true.intersection(each) for each in hard):
                cost = sum(weight for weight, each in soft if true.isdisjoint(each))
                costs.setdefault(cost, set()).add(frozenset(f"v({each})" for each in true if each > 0))
        result = pysolve.solve(pysolve.parse("\n".join([start, *lines])), engine, n=0)
        assert set(result.solutions) == (costs[min(costs)] if costs else set()), seed
        assert result.cost == ((min(costs),) if costs and soft else ()), seed


def test_dimacs_names_and_projection():
    instance = pysolve.parse("c atom 1 rain(today)\nc p show 1 2 0\np cnf 3 1\n1 0\n")
    assert set(pysolve.solutions(instance)) == {frozenset({"rain(today)"}), frozenset({"rain(today)", "v(2)"})}
    board = pysolve.parse("3.3/.../3.3")
    assert set(pysolve.solutions(pysolve.parse(pysolve.export(board)))) == set(pysolve.solutions(board))


@pytest.mark.parametrize("engine", ["asp", "sat", "frontier"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("c atom 1 p\nc atom 2 -p\np cnf 2 2\n1 0\n2 0\n", [{"p", "-p"}]),
        ("asp 1 0 0\n1 0 1 1 0 0\n4 1 p 1 1\n4 2 -p 1 1\n0\n", [{"p", "-p"}]),
        ("asp 1 0 0\n5 1 3\n5 1 1\n4 1 a 1 1\n0\n", [set()]),
        ("p cnf 2 1\nc ind 1\n1 0\n", [{"v(1)"}]),
    ],
    ids=["negated name", "negated name in aspif", "released external", "projection without its 0"],
)
def test_corners_of_ground_files(engine, text, expected):
    if engine == "frontier" and "c ind" in text:
        text = text.replace("p cnf 2 1", "p cnf 2 2") + "2 0\n"  # It declines hidden choices.
    assert list(pysolve.solutions(pysolve.parse(text), engine)) == expected


def stable_models(atoms, rules):
    """By the definition, for choice rules of the form (heads, bound, weighted literals)."""
    for model in (set(each) for size in range(len(atoms) + 1) for each in combinations(atoms, size)):
        derived = set()
        for heads, bound, body in rules * len(atoms):
            if sum(w for literal, w in body if (literal in derived if literal > 0 else -literal not in model)) >= bound:
                derived |= model.intersection(heads)
        if derived == model:
            yield frozenset(f"x{atom}" for atom in model)


@pytest.mark.parametrize("engine", ["asp", "sat"])
def test_heads_in_their_own_weight_bodies_match_the_definition(engine):
    atoms = [1, 2, 3, 4]
    for random in map(Random, range(80)):
        rules, lines = [], ["asp 1 0 0", *(f"4 2 x{atom} 1 {atom}" for atom in atoms)]
        for _ in range(random.randint(1, 3)):
            heads, bound = random.sample(atoms, random.randint(1, 2)), random.randint(1, 3)
            body = [(random.choice((1, -1)) * atom, random.randint(1, 3)) for atom in random.sample(atoms, 3)]
            rules.append((heads, bound, body))
            lines.append(" ".join(map(str, [1, 1, len(heads), *heads, 1, bound, 3, *sum(body, ())])))
        text = "\n".join([*lines, "0", ""])
        assert set(pysolve.solutions(pysolve.parse(text), engine)) == set(stable_models(atoms, rules)), text


@pytest.mark.parametrize(
    ("text", "count", "words"),
    [
        (THEORY, 1, "<stdin>:2: nothing enforces the theory atom &diff"),
        ("{ up(1..3) }.\n:- up(F), @high(F) = 1.", 8, "<stdin>:2: nothing defines the function @high"),
    ],
    ids=["theory atom", "function"],
)
def test_what_nothing_enforces_is_answered_with_a_warning(cli, text, count, words):
    done = cli("count", "-", "--json", stdin=text)
    row = json.loads(done.stdout)
    assert (done.returncode, row["answer"]) == (0, str(count)) and words in done.stderr
    assert [warning.startswith(words) for warning in row["warnings"]] == [True]


def test_a_priority_is_no_call():
    assert not pysolve.solve(pysolve.parse("#const low = 1. { a }. :~ a. [1@low]")).warnings


def test_explain_names_clauses_by_line():
    reasons = pysolve.explain(pysolve.parse("p cnf 2 3\n1 0\n2 0\n-1 0\n")).reasons
    assert [(reason.line, reason.text) for reason in reasons] == [(2, "1 0"), (4, "-1 0")]


def test_aspif_that_gringo_wrote(write):
    control = clingo.Control()
    control.register_backend(clingo.BackendType.Aspif, str(path := write("g.aspif", "")), True)
    control.add(CHEAPEST)
    control.ground([("base", [])])
    control.solve()
    assert [pysolve.count(pysolve.load(path), engine) for engine in ("asp", "sat", "frontier")] == [3, 3, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p cnf 2 2\n1 2 0\n", "announces 2 clauses"),
        ("p cnf 2 1\n1 3 0\n", "beyond the 2"),
        ("p cnf 2 1\n1 2\n", "cut off"),
        ("p cnf 2 1\n1 x 0\n", "no clause"),
        ("p cnf 1 1\nc p weight 1 0.5 0\n1 0\n", "weighted model counting"),
        ("asp 1 0 0\n1 1 1 1 0 0\n", "cut off"),
        ("asp 1 0 0\n1 1 2 1 0 0\n0\n", "not between"),
        ("asp 1 0 0\n4 9 a 0\n0\n", "not as long"),
        ("asp 1 0 0 incremental\n0\n1 0 1 1 0 0\n0\n", "second step"),
    ],
)
def test_bad_ground_files(text, message):
    with pytest.raises(pysolve.InputError, match=f"<string>:[0-9]+: .*{message}"):
        pysolve.parse(text)
