"""`auto` on problems that no one search is best at."""

import json
import subprocess
import sys
from functools import partial

import pytest
from families import FAMILIES, structured_program
from support import INSTANCES, ROOT, optima_by_clingo, pigeons

import pysolve
from benchmarks.problems import facts_of, program_of
from pysolve.events import Bounded, Found, Goal, Improved, Proved
from pysolve.runtime.workers import Ended
from pysolve.solving.plan import Racer
from pysolve.solving.query import Query
from pysolve.solving.race import _Race
from pysolve.solving.run import answer

PROGRAMS = INSTANCES / "programs"
HARD_CLIQUE = program_of("clique", facts_of("clique", 250, 0))


class Script:
    """Stands for the pool, so that a test says what arrives in which order."""

    def __init__(self, messages):
        self.messages, self.cancelled = messages, []
        self.cancel = self.cancelled.append

    def run(self, tasks):
        return iter(self.messages)


def raced(*messages, request=Goal()):  # noqa: B008
    racers = [Racer("asp"), Racer("sat")]
    return list(_Race(racers, request, Script(messages)).run(None))


def test_one_solution_and_another_bound_make_a_proof():
    best = frozenset("a")
    events = raced((0, Improved(frozenset(), (9,))), (1, Bounded((5,))), (0, Improved(best, (5,))))
    assert events[-2:] == [Proved((5,)), Found(best)]
    assert {event.by for event in events if isinstance(event, Improved)} == {"asp"}
    assert {event.by for event in events if isinstance(event, Bounded)} == {"sat"}


@pytest.mark.parametrize("denial", [Bounded((6,)), Proved((6,)), Ended()])
def test_searches_that_contradict_each_other_give_no_answer(denial):
    with pytest.raises(pysolve.WrongAnswer, match="asp has a solution that engine sat rules out"):
        raced((0, Improved(frozenset(), (5,))), (1, denial))


def test_a_search_that_fails_leaves_the_others():
    crash, limit = pysolve.PysolveError("crashed"), pysolve.LimitReached("memory limit")
    assert raced((0, Ended(crash)), (1, Found(frozenset())), (1, Ended()))[-1] == Found(frozenset())
    with pytest.raises(pysolve.LimitReached):
        raced((0, Ended(pysolve.Declined("no"))), (1, Ended(limit)))


@pytest.mark.parametrize(
    ("name", "optimum"), [("assignment", 170), ("knapsack", -23819), ("steiner", 114), ("tour", 483)]
)
def test_optima_that_clasp_cannot_prove(rows, name, optimum):
    """CP-SAT proves the same values in the benchmark."""
    (row,) = rows(PROGRAMS / f"{name}.lp", "--stats")
    assert (row["status"], row["cost"], len(row["solutions"])) == ("optimal", [optimum], 1)
    assert any("found by" in line for line in row["stats"]) and any("proved by" in line for line in row["stats"])


def test_an_easy_program_starts_no_race(monkeypatch):
    monkeypatch.setattr("pysolve.solving.race.race", None)
    assert pysolve.solve(pysolve.parse("1 { a(1..5) }. #minimize { X : a(X) }.")).engine == "asp"


def test_a_declared_engine_is_obeyed():
    result = pysolve.solve(pysolve.parse("%@ engine asp\n" + pigeons(14)), time_limit=1.5)
    assert (result.status, result.engine) == ("limit", "asp") and not any("race" in line for line in result.stats)


@pytest.mark.parametrize("ask", [pysolve.solve, partial(pysolve.solve, n=0)])
def test_pigeons_in_pairs_are_refuted(ask):
    result = ask(pysolve.parse(pigeons(20)))
    assert (result.status, result.engine) == ("unsatisfiable", "sat")


def test_a_limit_gives_the_best_of_all_searches():
    result = pysolve.solve(pysolve.parse(HARD_CLIQUE), time_limit=5)
    assert result.status == "limit" and result.bound < result.cost
    assert pysolve.check(result.instance, result.solutions[0], partial=True).valid


@pytest.mark.parametrize("family", FAMILIES)
def test_a_race_lists_and_counts_the_optima(family, monkeypatch):
    monkeypatch.setattr("pysolve.solving.plan._in_turn", lambda *_: [])
    text = structured_program(family, 4)
    cost, expected = optima_by_clingo(text)
    result = pysolve.solve(pysolve.parse(text), n=0)
    assert (result.cost, set(result.solutions), result.complete) == (cost, expected, True)
    assert "race" in result.stats[0] and pysolve.count(result.instance) == len(expected)


def test_clasps_bounds_are_bounds(monkeypatch, request):
    monkeypatch.setattr("pysolve.engines.asp.clasp._BOUND_POLL", 0)
    bounds = 0
    for seed in range(request.config.getoption("--programs") // 8):
        text = structured_program(FAMILIES[seed % len(FAMILIES)], seed)
        cost, solutions = optima_by_clingo(text)
        for event in answer(pysolve.parse(text), Query(clasp=("--opt-strategy=usc",))):
            if isinstance(event, Bounded) and solutions:
                assert event.cost <= cost and len(event.cost) == len(cost), text
                bounds += 1
            if bounds % 200 == 199:  # Some of these take clasp's cores very long.
                bounds += 1
                break
    assert bounds


def test_check_confirms_our_own_optimum(cli, write):
    path = PROGRAMS / "assignment.lp"
    write("best.json", cli(path, "--json").stdout)
    assert cli("check", path, "--solution", "best.json").stdout.splitlines()[-1] == "It is optimal: its cost is 170."


def test_check_says_valid_before_the_optimum_is_known():
    verdict = pysolve.check(pysolve.parse(HARD_CLIQUE), "in(1)", time_limit=4)
    assert verdict.valid and verdict.cost and verdict.optimal is None


def test_the_command_says_so_too(write):
    endless = "import time, pysolve.cli, pysolve.solving.run as r; r.optimum_of = lambda *_: time.sleep(99)"
    files = [write("a.lp", "{ a; b }. #maximize { 1 : a; 2 : b }."), "--solution", write("one.lp", "a.")]
    command = [sys.executable, "-c", f"{endless}; pysolve.cli.run()", "check", *files, "--time-limit", "2"]
    runs = [
        subprocess.Popen(command + form, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        for form in ([], ["--json"], ["-q"])
    ]
    words, line, brief = (run.communicate()[0] for run in runs)
    assert [run.returncode for run in runs] == [3, 3, 0] and brief == "valid\n"
    assert "This is a solution." in words and "may not be optimal" in words
    row = json.loads(line)
    assert (row["status"], row["valid"], row["optimal"]) == ("limit", True, None)
