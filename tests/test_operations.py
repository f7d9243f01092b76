"""The API and the command line are two views of the same operations, so they must give the same results."""

import json
import pickle
from dataclasses import asdict

import pytest
from pypdf import PdfReader
from support import ENCODINGS, INSTANCES, RING, RING_SOLUTION

import pysolve
from pysolve.cli.catalogue import COMMANDS
from pysolve.inputs.settings import Settings
from pysolve.operations.batch import Batch
from pysolve.runtime.limits import Limits

SEVERAL, NONE, SNAKES = (INSTANCES / name for name in ("hashi/several.lp", "hashi/none.lp", "snakes/statement-0.lp"))
COSTS = "1 { a(1..4) } 2. #minimize { X : a(X) }."


def text(number):
    return None if number is None else str(number)


def reasons(found):
    return [
        {"rule": it.rule, "text": it.text, "cells": list(map(list, it.cells)), "file": it.file, "line": it.line}
        | {"words": it.words, "rests_on": list(map(str, it.rests_on))}
        for it in found
    ]


def picked(row, *keys):
    return tuple(row[key] for key in keys)


def test_every_command_is_compared_here():
    assert {f"test_{command}" for command in COMMANDS.keys() - {"new", "list", "clingo", "serve"}} <= globals().keys()


@pytest.mark.parametrize(
    ("path", "words", "options"),
    [
        (SEVERAL, ["--all"], {"n": 0}),
        (SEVERAL, ["-e", "brave", "--engine", "sat"], {"enum_mode": "brave", "engine": "sat"}),
        (NONE, [], {}),
        (SNAKES, [], {}),
        (INSTANCES / "castles" / "4x2.lp", ["--all", "--modulus", 7], {"n": 0, "modulus": 7}),
    ],
)
def test_solve(rows, path, words, options):
    (row,), result = rows(path, *words), pysolve.solve(pysolve.load(path), **options)
    assert picked(row, "status", "answer", "cost") == (result.status, text(result.answer), list(result.cost))
    assert picked(row, "complete", "puzzle") == (result.complete, result.instance.puzzle)
    assert set(map(frozenset, row["solutions"])) == set(result.solutions)


@pytest.mark.parametrize("options", [{"best": 4}, {"diverse": 2, "within": 300}, {"costs": True}, {"start": "a(3)."}])
def test_good_solutions(rows, write, options):
    path = write("costs.lp", COSTS)
    given = options | ({"start": write("start.lp", options["start"])} if "start" in options else {})
    (row,) = rows(path, *(f"--{name}" if value is True else f"--{name}={value}" for name, value in given.items()))
    result = pysolve.solve(pysolve.load(path), **options)
    assert picked(row, "status", "cost") == (result.status, list(result.cost))
    assert (row.get("costs", []), row.get("distance")) == (list(map(list, result.costs)), result.distance)
    assert [picked(it, "file", "line", "priority", "cost") for it in row.get("breakdown", ())] == [
        charge[:4] for charge in result.breakdown
    ]
    assert set(map(frozenset, row["solutions"])) == set(result.solutions)


def test_count(rows):
    counted = [(board.file, text(pysolve.count(board))) for board in pysolve.load_all(SEVERAL, NONE, "2.2/.../2.2")]
    assert [picked(row, "file", "answer") for row in rows("count", SEVERAL, NONE, "2.2/.../2.2")] == counted


def test_marginals(rows):
    path = INSTANCES / "programs" / "network.lp"
    (row,), network = rows("count", path, "--weights", "prob", "--marginals"), pysolve.load(path)
    assert row["answer"] == str(pysolve.count(network, weights="prob"))
    assert row["marginals"] == {atom: str(its) for atom, its in pysolve.marginals(network, weights="prob").items()}


def test_sample(rows):
    (row,), result = rows("sample", SEVERAL, "-n", 9, "--seed", 4), pysolve.sample(pysolve.load(SEVERAL), n=9, seed=4)
    assert list(map(frozenset, row["solutions"])) == list(result.solutions)


def test_why(rows):
    (row,), found = rows("why", SEVERAL, "--atom", "reached(1,1)"), pysolve.why(pysolve.load(SEVERAL), "reached(1,1)")
    assert (row["holds"], row["tree"]) == (found.holds, asdict(found.tree))


def test_lint(cli, write):
    path = write("slips.lp", "e(1,2). p(X) :- e(X,Y), f(X).")
    findings = json.loads(cli("lint", path, "--json").stdout)["findings"]
    assert findings == [each._asdict() for each in pysolve.lint(pysolve.load(path))] != []


def test_compare(rows):
    (row,), comparison = rows("compare", SEVERAL), pysolve.compare(pysolve.load(SEVERAL))
    assert picked(row, "agree", "compared") == (comparison.agree, list(comparison.compared))
    assert [picked(it, "engine", "count") for it in row["engines"]] == [(it.engine, "31") for it in comparison.rows]
    assert {it.total for it in comparison.rows} == {31}


@pytest.mark.parametrize("random", [0, 8])
def test_compare_with_several_encodings(cli, write, tmp_path, random):
    rules = "\n".join(line for line in (ENCODINGS / "hashi.lp").read_text().splitlines() if not line.startswith("%"))
    write("class/right.lp", rules)
    write("class/wrong.lp", rules + ":- bridge(_,_,_,_,1).")
    write("class/broken.lp", "{ a")
    write("boards/pair.txt", "2.2")
    write("boards/ring.lp", RING)
    given = ["--random", random, "--puzzle", "hashi"] if random else [tmp_path / "boards" / "ring.lp"]
    last = json.loads(cli("compare", *given, "--encoding", tmp_path / "class", "--json").stdout.splitlines()[-1])
    boards = {"random": random, "puzzle": "hashi"} if random else {"instances": tmp_path / "boards"}
    marks = pysolve.compare_encodings(tmp_path / "class", **boards)
    assert [picked(it, "file", "outcome") for it in last["encodings"]] == [(it.file, it.outcome) for it in marks]
    assert [mark.outcome for mark in marks] == ["error", "same", "differs"]
    assert set(last["witness"]["solution"]) == marks[2].witness.solution


def test_bench(cli, write, tmp_path):
    write("set/a.lp", "n(3).")
    write("set/b.lp", "n(")
    write("set/c.lp", "n(4).")
    write("rules/all.lp", "%@ ask count\n{ p(1..N) } :- n(N).")
    write("rules/broken.lp", "{ p")
    runs = pysolve.bench(tmp_path / "set", tmp_path / "rules", "asp dp", csv=tmp_path / "api.csv")
    assert len(runs) == 12 and {run.status for run in runs} == {"solved", "declined", "error"}
    engines = ["--engine", "asp", "--engine", "dp"]
    done = cli("bench", tmp_path / "set", "--encoding", tmp_path / "rules", *engines, "--json")
    keys = ("instance", "encoding", "engine", "status", "answer", "rules", "reason")
    assert [picked(json.loads(line), *keys) for line in done.stdout.splitlines()] == [
        (*run.key, run.status, text(run.answer), run.rules, run.reason) for run in runs
    ]


def test_profile(rows):
    (row,), profile = rows("profile", SEVERAL), pysolve.profile(pysolve.load(SEVERAL))
    assert [picked(it, "line", "text", "ground") for it in row["rules"]] == [it[1:4] for it in profile.rules]
    assert row["predicates"] == profile.predicates


@pytest.mark.parametrize(
    ("program", "solution", "partial"),
    [
        (RING, " ".join(sorted(RING_SOLUTION)), False),
        (RING, min(RING_SOLUTION), False),
        (RING, min(RING_SOLUTION), True),
        (COSTS, "a(2).", False),
        (COSTS, '{"solutions": [["a(1)"], ["a(1)", "a(2)", "a(3)"]]}', False),
    ],
)
def test_check(cli, write, program, solution, partial):
    path = write("a.lp", program)
    row = json.loads(cli("check", path, "--solution", write("s", solution), "--json", *["--partial"][:partial]).stdout)
    verdict = pysolve.check(pysolve.load(path), solution, partial=partial)
    assert picked(row, "valid", "extendable", "optimal") == (bool(verdict), verdict.extendable, verdict.optimal)
    assert picked(row, "cost", "reasons") == (list(verdict.cost), reasons(verdict.broken))


def test_explain(rows):
    (row,), explanation = rows("explain", NONE), pysolve.explain(pysolve.load(NONE))
    assert row["reasons"] == reasons(explanation.reasons) != []


@pytest.mark.parametrize("moves", ["", "bridge(1,1,1,3,2)"])
def test_hint(rows, write, moves):
    (row,) = rows("hint", write("a.lp", RING), "--walk", "--solution", write("moves", moves))
    hint = pysolve.hint(pysolve.parse(RING), moves, walk=True)
    assert picked(row, "step", "words", "finished") == (hint.step, hint.words, hint.finished)
    assert (set(row["always"]), set(row["never"])) == (hint.always, hint.never)
    assert row["mistake"] == (hint.mistake and hint.mistake.move)
    assert [step["reasons"] for step in row["steps"]] == [reasons(step.reasons) for step in hint.steps]


def test_grade(rows):
    path = INSTANCES / "hashi" / "wikipedia.lp"
    assert (
        picked(rows("grade", path)[0], "grade", "score", "hardest", "passes") == pysolve.grade(pysolve.load(path))[:4]
    )


def test_generate(rows):
    (row,) = rows("generate", "akari", "--size", "5x6", "--seed", 3, "--grade", "easy")
    assert row["board"] == pysolve.convert(pysolve.generate("akari", (5, 6), seed=3, grade="easy"))


@pytest.mark.parametrize("to", ["facts", "grid", "tatham"])
def test_convert(cli, to):
    assert cli("convert", SEVERAL, "--to", to).stdout == pysolve.convert(pysolve.load(SEVERAL), to)


@pytest.mark.parametrize("to", ["cnf", "wcnf", "aspif", "text"])
def test_export(cli, to):
    assert cli("export", SNAKES, "--to", to).stdout == pysolve.export(pysolve.load(SNAKES), to)


def test_book(cli, tmp_path):
    cli("book", SEVERAL, SNAKES, "-o", "book.pdf", "--solutions", "--per-page", 1, "--title", "Two")
    (tmp_path / "api.pdf").write_bytes(
        pysolve.book(map(pysolve.load, [SEVERAL, SNAKES]), solutions=True, per_page=1, title="Two")
    )
    ours, theirs = (
        [page.extract_text() for page in PdfReader(tmp_path / name).pages] for name in ("book.pdf", "api.pdf")
    )
    assert ours == theirs and len(ours) == 3


@pytest.mark.parametrize(
    ("content", "limits", "rules", "is_loaded"),
    [
        (RING, Limits(), "", True),
        ("2.2\n...\n2.2", Limits(), "", True),
        (RING, Limits(seconds=60), "", False),
        (RING, Limits(), ":- bridge(1,1,1,3,2).", False),
        (f"{RING} island(R,5,1) :- R = 1.", Limits(), "", False),
        ("puzzle(snakes). size(2,2). barrier(1,1..2).", Limits(), "", False),
        ("puzzle(hashi). island(0,0,1).", Limits(), "", False),
        ("{ a }.", Limits(), "", False),
    ],
)
def test_only_a_plain_board_without_limits_is_loaded_outside_a_worker(write, content, limits, rules, is_loaded):
    settings = Settings(rules=[str(write("more.lp", rules))] if rules else []).prepared()
    with Batch(limits) as batch:
        (job,), _ = batch.read([str(write("board.txt", content))], settings, None)
    assert job.instance == (job._replace(instance=None).load() if is_loaded else None)


def test_instances_that_share_an_encoding_and_those_that_do_not_are_pickled_whole():
    instances = [*map(pysolve.load, (SEVERAL, NONE, SNAKES, SEVERAL)), pysolve.parse(COSTS)]
    pickles = list(map(pickle.dumps, instances))
    assert list(map(pickle.loads, reversed(pickles))) == instances[::-1]
