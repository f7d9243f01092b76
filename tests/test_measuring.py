"""`profile`, `bench` and the figures of `--stats`."""

import csv
import json
from functools import partial
from xml.etree import ElementTree

import driven
import pytest
from programs import random_program, recursive_program
from support import INSTANCES, pigeons

import pysolve

ENDLESS = "{ a(1..3) }.\nn(0).\nn(X+1) :- n(X).\n:- a(X), n(X)."
HEADER = "instance,encoding,engine,status,answer,cost,atoms,rules,ground_seconds,seconds,peak_bytes,fingerprint"


def rules_in_aspif(instance):
    return sum(line.startswith("1 ") for line in pysolve.export(instance, "aspif").splitlines())


def test_the_counts_add_up_to_the_ground_program(programs):
    seeds = range(programs // 8)
    instances = [
        pysolve.parse(make(seed), format="facts") for seed in seeds for make in (random_program, recursive_program)
    ]
    names = (
        "hashi/wikipedia",
        "snakes/statement-0",
        "sudoku/minimal",
        "slitherlink/7x7",
        "castles/13x10",
        "programs/tour",
    )
    for instance in [*instances, *(pysolve.load(INSTANCES / f"{name}.lp") for name in names)]:
        instance = instance._replace(program=instance.program.without_objective())
        assert pysolve.profile(instance).total == rules_in_aspif(instance), instance.program.statements


def test_each_instance_of_a_weak_constraint_counts_as_a_rule():
    lines = {
        "p(1..3).": 3,
        "{ a(X) } :- p(X).": 3,
        ":~ a(X). [X@1,X]": 3,
        ":~ a(X), X > 7. [X@2,X]": 0,
        ":~ a(X), a(Y), X < Y. [1@1,X]": 3,
        ":~ p(X). [-X]": 3,
        "#maximize { 1,X,1..2 : a(X); 5 : not a(1); none : a(2) }.": 7,
    }
    profile = pysolve.profile(pysolve.parse("\n".join(lines)))
    assert {rule.text: rule.ground for rule in profile.rules} == lines


@pytest.mark.parametrize("turn", range(6))
def test_each_rule_gets_its_own(turn):
    """No line reads another, so taking one away takes away just its ground rules."""
    lines = [
        ":- p(X,Y), p(Y,X), X < Y.",
        "1 { q(X,1..3) } 2 :- n(X).",
        ":- n(X), not 2 { p(X,Y) } 3.",
        "some(X) :- p(X,_).",
        ":- p(X,Y), not p(Y,Y).",
        "r(Y) :- p(1,Y). r(Y) :- r(X), p(X,Y).",
    ]
    lines = lines[turn:] + lines[:turn]
    start = "n(1..5). m(7). m(8). { p(X,Y) } :- n(X), n(Y).\n"
    whole = pysolve.parse(start + "\n".join(lines))
    profile = pysolve.profile(whole)
    for line, text in enumerate(lines, 2):
        rest = pysolve.parse(start + "\n".join(other for other in lines if other != text))
        assert sum(rule.ground for rule in profile.rules if rule.line == line) == rules_in_aspif(
            whole
        ) - rules_in_aspif(rest), text
    assert {rule.text: rule.ground for rule in profile.rules}["facts of m/1"] == 2 and profile.predicates["p/2"] == 25
    assert [rule.ground for rule in profile.rules] == sorted((rule.ground for rule in profile.rules), reverse=True)


def test_a_projection_belongs_to_the_rule_that_needs_it():
    profile = pysolve.profile(pysolve.parse("n(1..3,1..4).\nm(X,Y) :- n(X,Y).\nk(X) :- m(X,_), n(X,1)."))
    assert [(rule.line, rule.ground) for rule in profile.rules] == [(1, 12), (2, 12), (3, 6)]


def test_growth_over_instances(cli, write):
    write("e.lp", "{ q(1..N,1..N) } :- n(N).\n:- q(A,B), q(C,D), (A,B) < (C,D).")
    done = cli("profile", write("a.lp", "n(5).").name, write("b.lp", "n(20).").name, "--encoding", "e.lp")
    assert done.stdout.splitlines()[-5].split()[:4] == ["300", "79,800", "2.0", "e.lp:2"]


def test_a_limit_names_the_rule_at_work(cli, limit_when):
    by_time = cli("profile", "-", stdin=ENDLESS, limit_when=driven.a_rule_has_run_away)
    for done in (by_time, cli("profile", "-", "--memory-limit", "200M", stdin=ENDLESS)):
        assert done.returncode == 3 and done.stdout.endswith("while grounding <stdin>:3: n(X+1) :- n(X).\n")
    assert pysolve.profile(pysolve.parse(ENDLESS), time_limit=limit_when(driven.a_rule_has_run_away)).at_work.line == 3


def test_every_engine_gives_the_ground_size(rows):
    path = INSTANCES / "hashi" / "wikipedia.lp"
    for engine in ("asp", "sat", "frontier", "dp"):
        figures = rows(path, "--stats", "--engine", engine)[0]["figures"]
        assert figures["rules"] == (0 if engine == "dp" else rules_in_aspif(pysolve.load(path)))
        assert (figures["atoms"] > 0) == (figures["ground_seconds"] > 0) == (engine != "dp")


@pytest.mark.parametrize(("text", "phase"), [(ENDLESS, "grounding"), (pigeons(14), "search")])
def test_a_time_out_says_where_it_came(cli, text, phase):
    run = partial(cli, "-", "--engine", "asp", stdin=text)
    limit_when = driven.grounding if phase == "grounding" else driven.searching
    assert f"while {phase}" in run(limit_when=limit_when).stdout
    row = json.loads(run("--json", "--stats", limit_when=limit_when).stdout)
    assert row["phase"] == phase and ("rules" in row["figures"]) == (phase == "search")


@pytest.fixture
def table(tmp_path):
    def table():
        with open(tmp_path / "out.csv", newline="") as file:
            return list(csv.DictReader(file))

    return table


def test_bench_runs_every_combination_and_resumes(cli, write, table, tmp_path):
    write("=one<b>.lp", "%@ ask count\n{ a(1..N) } :- n(N). #show a/1.")
    write("other.lp", "%@ ask count\na(X) :- not b(X), n(N), X = 1..N. b(X) :- not a(X), n(N), X = 1..N. #show a/1.")
    files = [write(f"n{n}.lp", f"n({n}).").name for n in (3, 60)]
    options = ["--encoding", "=one<b>.lp", "--encoding", "other.lp", "--csv", "out.csv", "-j", 2]
    assert cli("bench", *files, *options, "--engine", "frontier").returncode == 0
    before = (tmp_path / "out.csv").read_text()
    done = cli(
        "bench",
        *files,
        *options,
        "--engine",
        "frontier",
        "--engine",
        "asp",
        "--svg",
        "plot.svg",
        limit_when=driven.asp_searches_among_sixty,
    )
    assert done.returncode == 0 and "4 of 8 runs" in done.stderr and "1 at a limit in search" in done.stdout
    assert before.startswith(HEADER + "\n") and (tmp_path / "out.csv").read_text().startswith(before)
    found = {(row["instance"], row["encoding"], row["engine"]): (row["status"], row["answer"]) for row in table()}
    assert len(table()) == len(found) == 8 and found["n60.lp", "'=one<b>.lp", "frontier"] == ("solved", str(2**60))
    assert found["n60.lp", "other.lp", "asp"] == ("limit", "") and found["n3.lp", "other.lp", "asp"] == ("solved", "8")
    assert all(int(row["peak_bytes"]) > 10**6 and int(row["rules"]) > 0 for row in table())
    assert "=one<b>.lp, asp (1)" in "".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())


def rewrite(path, *changes):
    """Change cells of a CSV file, with one dictionary for each row."""
    with open(path, newline="") as file:
        rows = [row | change for row, change in zip(csv.DictReader(file), changes, strict=True)]
    path.write_text("\n".join([HEADER, *(",".join(row.values()) for row in rows), ""]))


def test_par2_counts_a_time_out_twice(cli, write, tmp_path):
    files = [write("a.lp", "{ a }.").name, write("b.lp", "{ b }.").name]
    bench = partial(cli, "bench", *files, "--each", "--csv", "out.csv", "--time-limit", 1000)
    bench()
    rewrite(tmp_path / "out.csv", {"seconds": "1.0"}, {"status": "limit", "seconds": "1000.0"})
    write("out.csv", (tmp_path / "out.csv").read_text() + "c.lp,,au")
    assert bench().stdout.splitlines()[1].split()[:4] == ["(own)", "auto", "1/2", "1000.50"]


def test_bench_finds_contradictions_and_keeps_errors_to_their_rows(cli, write, table):
    texts = {
        "a": "1 { a(1..N) } :- n(N). #minimize { X : a(X) }.",
        "b": "1 { a(2..N) } :- n(N). #minimize { X : a(X) }.",
        "c": "a(",
    }
    for name, text in texts.items():
        write(f"mine/{name}.lp", text)
    done = cli("bench", write("n.lp", "n(3)."), "--encoding", "mine", "--csv", "out.csv")
    assert done.returncode == 1 and "differ on the cost" in done.stdout and "c.lp" in done.stderr
    assert [(row["status"], row["cost"]) for row in table()] == [("optimal", "1"), ("optimal", "2"), ("error", "")]


def test_bench_overwrites_no_other_data(refusal, write):
    other = write("marks.csv", "name,mark\nx,1\n")
    assert "no CSV of bench" in refusal("bench", "2.2/.../2.2", "--csv", other)
    assert "ends in .csv" in refusal("bench", "2.2/.../2.2", "--svg", other)
    assert other.read_text() == "name,mark\nx,1\n"


def test_bench_from_python(tmp_path):
    arguments = (INSTANCES / "castles" / "4x2.lp", (), ["dp", "sat"])
    runs = pysolve.bench(*arguments, csv=tmp_path / "out.csv")
    assert [(run.engine, run.answer) for run in runs] == [("dp", 10), ("sat", 10)]
    assert pysolve.bench(*arguments, csv=tmp_path / "out.csv") == runs


def test_a_resumed_bench_repeats_errors_and_early_time_outs(cli, write, tmp_path, table):
    files = [write(f"{name}.lp", "{ a }.").name for name in ("early", "failed", "kept")]
    bench = partial(cli, "bench", *files, "--each", "--csv", "out.csv", "--json", "-j", 1)
    bench()
    rewrite(tmp_path / "out.csv", {"status": "limit", "seconds": "0.2"}, {"status": "error"}, {})
    done = bench("--time-limit", 1000)
    assert [json.loads(line)["status"] for line in done.stdout.splitlines()] == ["solved"] * 3
    assert [row["instance"] for row in table()[3:]] == ["early.lp", "failed.lp"]
    assert "1 of 3 runs are in" in done.stderr and "2 of 3 runs are repeated" in done.stderr


def test_a_row_is_reused_only_for_the_same_contents_and_options(rows, write, table):
    rules = "1 {{ a(X) : n(X) }} 1. #{}imize {{ k*X : a(X) }}. #const k = 1."
    files = [write("i1.lp", "n(1..3).").name, write("i2.lp", "n(2..5).").name]

    def costs(encoding, *options):
        return [row["cost"] for row in rows("bench", encoding, *files, "--csv", "out.csv", *options)]

    write("min.lp", rules.format("min"))
    assert costs("min.lp") == costs("min.lp") == [[1], [2]] and len(table()) == 2
    assert costs(write("max.lp", rules.format("max")).name) == [[-3], [-5]]
    assert costs("min.lp", "-c", "k=2") == [[2], [4]]
    write("i2.lp", "n(4..5).")
    assert costs("min.lp") == costs("min.lp") == [[1], [4]] and len(table()) == 7
