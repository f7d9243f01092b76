"""A twin records the aspif, so that a worker can start a hard search sooner."""

import os
import signal
from functools import partial
from math import inf

import psutil
import pytest
from clocks import Stopped, Ticking
from programs import random_program, recursive_program
from support import optima_by_clingo, result_of

import pysolve
from benchmarks.problems import facts_of, program_of
from pysolve.errors import Declined
from pysolve.ground.grounding import Grounding
from pysolve.ground.twin import TwinRecording, _record
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import supervised
from pysolve.solving.query import Query

CLIQUE = program_of("clique", facts_of("clique", 70, 0))
GUARDED = "n(1..9). { a(X*X*X*X*X*X*X*X*X) } :- n(X). b(X+Y) :- a(X), a(Y). #show b/1. #show (X,c) : a(X)."


def in_a_worker(function, *arguments):
    (result,) = supervised(lambda: [function(*arguments)], Limits(seconds=10**6))
    return result


def recorded(text, *, by_a_twin):
    grounding = Grounding(pysolve.parse(text, format="facts").program, always_record=True, by_a_twin=by_a_twin)
    atoms = grounding.clasp([], lists=False).control.symbolic_atoms
    return grounding.aspif(), {str(atom.symbol): atom.literal for atom in atoms}


def test_the_twin_records_what_clasp_was_given(programs):
    seeds = range(programs // 8)
    for text in [CLIQUE, GUARDED, "a. :- a. { b }.", *map(random_program, seeds), *map(recursive_program, seeds)]:
        by_the_twin = in_a_worker(partial(recorded, text, by_a_twin=True))
        assert by_the_twin == recorded(text, by_a_twin=False), text


def recording_twice():
    grounding = Grounding(pysolve.parse(CLIQUE).program, always_record=True, by_a_twin=True)
    grounding.clasp([], lists=False)
    for _ in range(2):
        with pytest.raises(Declined, match="could not be recorded"):
            grounding.aspif()
    return grounding.size()


def killed(grounder, file):
    os.kill(os.getpid(), signal.SIGKILL)


def with_other_atoms(grounder, file):
    for atoms in _record(grounder, file):
        yield atoms + 1


def with_a_short_file(grounder, file):
    for atoms in _record(grounder, file):
        file.truncate(file.read().index(b"\n0\n") + 2)
        yield atoms


def with_an_empty_file(grounder, file):
    for atoms in _record(grounder, file):
        file.truncate(0)
        yield atoms


@pytest.mark.parametrize("twin", [killed, with_other_atoms, with_a_short_file, with_an_empty_file])
def test_clasp_answers_alone_if_the_twin_fails(twin, monkeypatch):
    monkeypatch.setattr("pysolve.ground.twin._record", twin)
    assert in_a_worker(recording_twice) is None
    cost, solutions = optima_by_clingo(CLIQUE)
    result = in_a_worker(result_of, pysolve.parse(CLIQUE), Query(cores=2), Ticking(0))
    assert (result.cost, result.engine) == (cost, "asp") and result.solutions[0] in solutions


@pytest.mark.parametrize("twin", [_record, killed])
def test_the_twins_program_is_read_while_clasp_preprocesses_a_slow_one(twin, monkeypatch):
    monkeypatch.setattr("pysolve.ground.twin._record", twin)
    monkeypatch.setattr("pysolve.ground.grounding._SLOW_SECONDS", 0)
    monkeypatch.setattr("pysolve.solving.run._last_unraced_encoding", None)
    text = "f(1..3000). { p(1..8) }. n(N) :- N = #count { X : p(X) }. :~ n(N). [|N-3|@2] :~ p(X). [X@1]"
    result = in_a_worker(result_of, pysolve.parse(text), Query(cores=2), Ticking(0))
    assert (result.cost, set(result.solutions)) == optima_by_clingo(text)


@pytest.mark.parametrize(("atoms", "is_raced"), [(4000, False), (6000, True)])
def test_a_large_program_gets_no_brief_search_beside_an_idle_core(atoms, is_raced, monkeypatch):
    monkeypatch.setattr("pysolve.ground.grounding._SLOW_SECONDS", inf)
    monkeypatch.setattr("pysolve.solving.run._last_unraced_encoding", None)
    text = f"{{ p(1..{atoms}) }}. :- not p(2). #minimize {{ X : p(X) }}."
    result = in_a_worker(result_of, pysolve.parse(text), Query(cores=2), Stopped())
    assert (result.cost, result.solutions[0]) == ((2,), {"p(2)"})
    assert any("race: " in line for line in result.stats) == is_raced


def has_a_twin(text, query, log):
    log.write_text("")
    result_of(pysolve.parse(text), query, Ticking(0))
    return bool(log.read_text())


def test_only_a_worker_with_a_spare_core_and_an_untuned_program_has_a_twin(tmp_path, monkeypatch):
    log, start = tmp_path / "log", TwinRecording.__init__
    monkeypatch.setattr(TwinRecording, "__init__", lambda *given: log.write_text("twin") and start(*given))
    assert in_a_worker(has_a_twin, CLIQUE, Query(cores=2), log)
    assert not has_a_twin(CLIQUE, Query(cores=2), log)
    assert not in_a_worker(has_a_twin, CLIQUE, Query(cores=1), log)
    assert not in_a_worker(has_a_twin, CLIQUE, Query(cores=2, engine="asp"), log)
    assert not in_a_worker(has_a_twin, "%@ tune --heuristic=Vsids\n" + CLIQUE, Query(cores=2), log)


def children_after_an_easy_search():
    result = result_of(pysolve.parse("{ a; b }. :- a, b."), Query(cores=2), Ticking(0))
    return result.status, psutil.Process().children()


def test_an_easy_search_leaves_no_twin_behind():
    assert in_a_worker(children_after_an_easy_search) == ("solved", [])


def test_a_warning_is_given_once(cli):
    done = cli("-", stdin="{ a }. b :- missing.")
    assert done.returncode == 0 and done.stderr.count("missing") == 1
