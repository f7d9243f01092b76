"""The API as an application's author uses it: values in and out, progress, stopping, folders and notebooks."""

import inspect
import os
import pickle
from itertools import islice, pairwise
from threading import Event
from xml.etree import ElementTree

import clingo
import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbclient import NotebookClient
from support import INSTANCES, RING, RING_SOLUTION, ROOT, pigeons, solved_until

import pysolve

ENDLESS = "n(0). n(X+1) :- n(X)."
TEXTS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")) | st.sampled_from(
    ["not", "a", "_a'", "A", "", "1", "a. b", 'x"). evil("', "%* x", "#script (python)", '#include "x".', "a\n", "\\"]
)
VALUES = st.recursive(st.integers(-(2**31), 2**31 - 1) | TEXTS, lambda inner: st.lists(inner, max_size=3).map(tuple))


def only_solution(facts, rules="#defined p/1."):
    (solution,) = pysolve.solve(pysolve.parse(rules, facts=facts), n=0).solutions
    return solution


def test_facts_become_terms_of_their_kind():
    facts = {"staff": [("Anna", "senior", 14), ("not", (1, ("x",)), -3)], "days": 7, "go": [()], "tag": "a b"}
    assert only_solution(facts) == {
        'staff("Anna",senior,14)',
        'staff("not",(1,(x,)),-3)',
        "days(7)",
        "go",
        'tag("a b")',
    }
    symbols = [clingo.String("senior"), clingo.Function("f", [clingo.Number(1)], False), clingo.Supremum]
    assert [atom.arguments[0] for atom in only_solution({"p": symbols}).symbols()] == sorted(symbols)


@given(st.lists(st.tuples(VALUES, VALUES), max_size=3))
def test_values_come_back_as_they_went_in(rows):
    solution = only_solution({"p": rows})
    assert set(solution.rows("p")) == set(rows) and len(solution) == len(set(rows))


@pytest.mark.parametrize("engine", ["sat", "frontier"])
def test_any_text_passes_through_every_engine(engine):
    names = ["é \\", 'a "b"', "two\nlines\r", "4 1 a 0"]
    instance = pysolve.parse("1 { on(X) : p(X) } 1. #show on/1.", facts={"p": names})
    assert sorted(each.rows("on") for each in pysolve.solutions(instance, engine)) == [[(it,)] for it in sorted(names)]


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"p": [1.5]}, "the float 1.5"),
        ({"p": [None]}, "NoneType"),
        ({"p": [True]}, "the bool True"),
        ({"p": [2**31]}, "32-bit"),
        ({"p": ["a\0"]}, "NUL"),
        ({"p": ["\udc80"]}, "not Unicode"),
        ({"p": {"a": 1}}, "a mapping"),
        ({"p(1). q": [1]}, "no name of a predicate"),
        ({"p": [clingo.Function("a). b(c")]}, "a function called"),
        ([("p", 1)], "must map"),
    ],
)
def test_a_value_that_is_no_term_is_refused(facts, message):
    with pytest.raises(pysolve.InputError, match=message):
        pysolve.parse("q(X) :- p(X).", facts=facts)


def test_facts_are_a_puzzles_inputs_too():
    islands = [(row, column, 2) for row in (1, 3) for column in (1, 3)]
    for board in (pysolve.load(facts={"island": islands}), pysolve.parse("puzzle(hashi).", facts={"island": islands})):
        assert board.puzzle == "hashi" and list(pysolve.solutions(board, "dp")) == [RING_SOLUTION]
    with pytest.raises(pysolve.InputError, match="did you mean island/3"):
        pysolve.load(facts={"iland": islands}, puzzle="hashi")


def test_rows_may_be_an_array_and_need_no_text():
    board = pysolve.parse("", facts={"island": np.array([[1, 1, 2], [1, 3, 2]])})
    assert pysolve.solve(board).solutions[0].rows("bridge") == [(1, 1, 1, 3, 2)]


def test_a_solution_with_line_ends_in_a_string_passes_its_check():
    instance = pysolve.parse("1 { q(X) : p(X) } 1. #show q/1.", facts={"p": ["a\r\nb"]})
    assert pysolve.check(instance, pysolve.solve(instance).solutions[0])


def test_a_stopped_iterator_gives_no_further_solution():
    stop = Event()
    solutions = pysolve.solutions(pysolve.parse("{ a(1..20) }."), stop=stop)
    assert len(set(islice(solutions, 50))) == 50
    stop.set()
    with pytest.raises(pysolve.LimitReached):
        next(solutions)


def test_a_worker_holds_none_of_its_hosts_pipes_open():
    reading, writing = os.pipe()
    solutions = pysolve.solutions(pysolve.parse("{ a(1..20) }."), time_limit=3600)
    next(solutions)
    os.close(writing)
    os.set_blocking(reading, False)
    assert os.read(reading, 1) == b""
    os.close(reading)


def test_a_solution_is_a_frozenset_with_rows():
    solution = only_solution({}, 'a(10,x). a(9,"Y"). a(b,f(1)). a((1,2),1). ab(1). -a(1). a.')
    assert solution.rows("a") == [(), (9, "Y"), (10, "x"), ("b", clingo.parse_term("f(1)")), ((1, 2), 1)]
    assert (solution.rows("-a"), solution.rows("none")) == ([(1,)], [])
    plain = frozenset(solution)
    assert isinstance(solution, frozenset) and (solution, hash(solution)) == (plain, hash(plain))
    assert pickle.loads(pickle.dumps(solution)).rows("ab") == [(1,)]
    assert pysolve.check(pysolve.parse(RING), next(pysolve.solutions(pysolve.parse(RING))).symbols())


@pytest.mark.parametrize("engine", ["auto", "asp", "sat", "frontier"])
@pytest.mark.parametrize("function", [pysolve.solve, pysolve.count])
def test_progress_comes_whenever_the_cost_or_the_bound_improves(engine, function):
    seen = []
    function(pysolve.parse("3 { a(1..9) }. #maximize { X : a(X) }."), engine, on_progress=seen.append)
    assert (seen[-1].cost, seen[-1].bound) == ((-45,), (-45,)) and all(now.by and now.seconds >= 0 for now in seen)
    for before, after in pairwise(seen):
        costs, bounds = [it.cost or (99,) for it in (before, after)], [it.bound or (-99,) for it in (before, after)]
        assert costs[0] >= costs[1] and bounds[0] <= bounds[1] and before[1:3] != after[1:3]


def test_a_stopped_search_keeps_its_best_solution():
    crowded = pysolve.parse(pigeons(14).replace("1 { in", "{ in") + "#maximize { 1,P : in(P,_) }.")
    result = solved_until(lambda now: now.cost and now.cost <= (-3,), crowded, "asp")
    assert result.status == "limit" and result.cost == (-len(result.solutions[0].rows("in")),) <= (-3,)


FUNCTIONS = [name for name in pysolve.__all__ if name.islower()]
CALLS = {
    "load": lambda: [INSTANCES / "hashi" / "several.lp"],
    "load_all": lambda: [INSTANCES / "hashi"],
    "parse": lambda: ["2.2"],
    "check": lambda: [pysolve.parse("2.2"), "bridge(1,1,1,3,2)"],
    "why": lambda: [pysolve.parse("2.2"), "bridge(1,1,1,3,2)"],
    "generate": lambda: ["hashi"],
    "book": lambda: [[pysolve.parse("2.2")]],
    "snakes": lambda: [[".."]],
    "castles": lambda: [4, 2],
    "bench": lambda: ["2.2/..."],
    "compare_encodings": lambda: [ROOT / "encodings" / "hashi.lp", "2.2/..."],
}
AT_A_LIMIT = {
    "solve": lambda result: result.status == "limit",
    "sample": lambda result: result.status == "limit",
    "compare": lambda comparison: {row.state for row in comparison.rows} == {"limit"},
    "bench": lambda runs: [run.status for run in runs] == ["limit"],
    "compare_encodings": lambda marks: [(mark.outcome, mark.at_limit) for mark in marks] == [("undecided", True)],
}


def called(name, **limits):
    found = getattr(pysolve, name)(*CALLS.get(name, lambda: [pysolve.parse("2.2")])(), **limits)
    return list(found) if name == "solutions" else found


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_works_under_limits_and_ends_when_stopped(name):
    assert {"time_limit", "memory_limit", "stop"} <= inspect.signature(getattr(pysolve, name)).parameters.keys()
    stop = Event()
    found = called(name, time_limit=3600, memory_limit=2**30, stop=stop)
    assert not AT_A_LIMIT[name](found) if name in AT_A_LIMIT else name in ("profile", "book") or found == called(name)
    stop.set()
    if name in AT_A_LIMIT:
        assert AT_A_LIMIT[name](called(name, stop=stop))
    else:
        with pytest.raises(pysolve.LimitReached, match="caller's request"):
            called(name, stop=stop)


@pytest.mark.parametrize("function", [pysolve.explain, pysolve.hint, pysolve.grade, pysolve.export])
@pytest.mark.parametrize("limit", [{"time_limit": 0.2}, {"memory_limit": 30 << 20}], ids=["time", "memory"])
def test_a_limit_ends_an_endless_grounding(function, limit):
    with pytest.raises(pysolve.LimitReached, match=next(iter(limit)).replace("_", " ")):
        function(pysolve.parse(ENDLESS), **limit)


def test_a_stopped_benchmark_saves_no_row_for_what_it_did_not_run(tmp_path):
    (stop := Event()).set()
    pysolve.bench("2.2/...", csv=tmp_path / "runs.csv", stop=stop)
    assert len((tmp_path / "runs.csv").read_text().splitlines()) == 1


def test_folders_stand_for_their_files(write, tmp_path):
    write("boards/a.lp", RING)
    write("boards/more/b.txt", "2.2\n...\n...\n\n1.1\n...\n...")
    write("boards/README.md", "notes")
    assert [board.file.rpartition("/")[2] for board in pysolve.load_all(tmp_path / "boards")] == [
        "a.lp",
        "b.txt#1",
        "b.txt#2",
    ]
    with pytest.raises(pysolve.InputError, match="3 instances; read them with load_all"):
        pysolve.load(tmp_path / "boards")
    write("program/rules.lp", "{ p(1..N) } :- n(N).")
    write("program/facts.lp", "n(3).")
    assert pysolve.count(pysolve.load(tmp_path / "program")) == 8


def words_in(html):
    return "".join(ElementTree.fromstring(f"<div>{html}</div>").itertext())


def test_findings_draw_themselves_with_their_words():
    ring = pysolve.parse(RING)
    findings = {
        "island (1,1) needs 2 bridges and has 1": pysolve.check(ring, min(RING_SOLUTION)),
        "cannot hold together": pysolve.explain(pysolve.parse("1.2"), time_limit=3600),
        "Next step": pysolve.hint(ring),
    }
    for words, finding in findings.items():
        assert words in words_in(finding._repr_html_()) and finding._repr_svg_() in finding._repr_html_()
    assert pysolve.solve(ring)._repr_html_() is None and pysolve.solve(ring)._repr_svg_().startswith("<svg")


def test_a_result_with_no_picture_shows_tables_in_which_text_stays_text():
    instance = pysolve.parse("{ on(X) } :- name(X). :- name(X), not on(X). done.", facts={"name": ["<b>&", "c"]})
    tables = ElementTree.fromstring(f"<div>{pysolve.solve(instance)._repr_html_()}</div>").iter("table")
    assert [list(table.itertext()) for table in tables] == [
        ["others", "done"],
        ["name/1", "<b>&", "c"],
        ["on/1", "<b>&", "c"],
    ]
    assert 'X="<b>&"' in words_in(pysolve.check(instance, 'name("<b>&") name(c) done')._repr_html_())


def test_the_example_notebook_runs_in_a_real_kernel(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "docs" / "roster.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(ROOT / "docs")}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = " ".join(str(output.get("data") or output.get("text")) for output in outputs)
    assert not [output for output in outputs if output.get("name") == "stderr"]
    for expected in ("<table>", "<svg", "('Anna', 1,", "cannot hold together", "Next step", "'limit'"):
        assert expected in shown
