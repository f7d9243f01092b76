"""`auto` on problems that no one search is best at."""

import json
from functools import partial

import driven
import pytest
from clocks import Stopped, Ticking
from families import FAMILIES, structured_program
from programs import random_program, recursive_program
from support import INSTANCES, by_clingo, optima_by_clingo, pigeons, result_of, solved_until

import pysolve
from benchmarks.problems import facts_of, program_of
from pysolve.engines import asp, sat
from pysolve.events import Bounded, Budget, Found, Goal, Improved, Incumbent, Proved, Settled
from pysolve.ground.clasp import Clasp
from pysolve.ground.grounder import Grounder
from pysolve.ground.grounding import Grounding
from pysolve.runtime.workers import Asking, Ended
from pysolve.solving.query import Query
from pysolve.solving.race import _Race
from pysolve.solving.racer import Racer
from pysolve.solving.run import answer
from pysolve.syntax.atoms import JoinedAtoms

PROGRAMS = INSTANCES / "programs"
HARD_CLIQUE = program_of("clique", facts_of("clique", 250, 0))


class Script:
    """Stands for the pool, so that a test says what arrives in which order. One message takes a quarter second."""

    def __init__(self, *messages):
        self.messages, self.time = list(messages), 0
        self.started, self.answers, self.active = {}, [], set()
        self.cancel = self.active.discard

    def run_only(self, numbers):
        pass

    def wall(self):
        return self.time

    def start(self, number, incumbent):
        self.started[number] = self.time, incumbent
        self.active.add(number)

    def receive(self):
        self.time += 0.25
        number, message = self.messages.pop(0)
        if isinstance(message, Ended):
            self.active.discard(number)
        return [(number, message)]

    def answer(self, number, news):
        self.answers.append((number, news))

    def race(self, *late, start=Incumbent):
        racers = [Racer("asp"), Racer("sat"), *late]
        return list(
            _Race(racers, Goal(clock=self, incumbent=start, cores=3), self, lambda _, incumbent: incumbent).run()
        )


def raced(*messages):
    return Script(*messages).race()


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


def test_a_racer_that_asks_is_given_what_is_new():
    better = Improved(frozenset("a"), (5,))
    asks = (1, Asking())
    script = Script(asks, (0, better), (1, Bounded((2,))), asks, (0, Bounded((3,))), asks, (1, Bounded((5,))))
    script.race()
    assert script.answers == [(1, Incumbent()), (1, Incumbent(better, (2,))), (1, Incumbent(None, (3,)))]


def test_racers_start_from_the_brief_search_and_a_late_one_from_the_best_so_far():
    first, better = (Improved(frozenset(), (cost,)) for cost in (9, 7))
    script = Script((0, better), (1, Asking()), (1, Asking()), (2, Bounded((7,))))
    events = script.race(Racer("frontier", 0.7), start=lambda: Incumbent(first))
    assert script.started == {0: (0, Incumbent(first)), 1: (0, Incumbent(first)), 2: (0.75, Incumbent(better))}
    assert events[-2] == Proved((7,))


def test_a_late_racer_does_not_wait_once_the_others_have_failed():
    refusal = Ended(pysolve.Declined("no"))
    script = Script((0, refusal), (1, refusal), (2, Found(frozenset())), (2, Ended()))
    assert script.race(Racer("frontier", 99))[-1] == Found(frozenset()) and script.started[2][0] == 0.5


def test_a_search_that_fails_leaves_the_others():
    crash, limit = pysolve.PysolveError("crashed"), pysolve.LimitReached("memory limit")
    assert raced((0, Ended(crash)), (1, Found(frozenset())), (1, Ended()))[-1] == Found(frozenset())
    with pytest.raises(pysolve.LimitReached):
        raced((0, Ended(pysolve.Declined("no"))), (1, Ended(limit)))


def outgrowing(*_):
    raise pysolve.LimitReached("memory limit")


def test_clasp_goes_on_alone_if_no_fork_fits_the_memory(monkeypatch):
    monkeypatch.setattr("pysolve.solving.race._run_racer", outgrowing)
    text = program_of("assignment", facts_of("assignment", 6, 0))
    result = result_of(pysolve.parse(text), Query(), Ticking(0))
    assert any("leaves the race" in line for line in result.stats)
    assert (result.status, result.engine, result.cost) == ("optimal", "asp", optima_by_clingo(text)[0])


@pytest.mark.parametrize(
    ("name", "optimum"), [("assignment", 170), ("knapsack", -23819), ("steiner", 114), ("tour", 483)]
)
def test_optima_that_clasp_cannot_prove(rows, name, optimum):
    """CP-SAT proves the same values in the benchmark."""
    (row,) = rows(PROGRAMS / f"{name}.lp", "--stats")
    assert (row["status"], row["cost"], len(row["solutions"])) == ("optimal", [optimum], 1)
    assert any("found by" in line for line in row["stats"]) and any("proved by" in line for line in row["stats"])


def test_an_easy_program_starts_no_race():
    result = result_of(pysolve.parse("1 { a(1..5) }. #minimize { X : a(X) }."), Query(), Stopped())
    assert result.engine == "asp" and not any("race" in line for line in result.stats)


def test_a_declared_engine_is_obeyed():
    result = result_of(pysolve.parse("%@ engine asp\n" + pigeons(5)), Query(), Ticking(0))
    assert (result.status, result.engine) == ("unsatisfiable", "asp")
    assert not any("race" in line for line in result.stats)


@pytest.mark.parametrize("ask", [pysolve.solve, partial(pysolve.solve, n=0)])
def test_pigeons_in_pairs_are_refuted(ask):
    result = ask(pysolve.parse(pigeons(20)))
    assert (result.status, result.engine) == ("unsatisfiable", "sat")


def test_a_limit_gives_the_best_of_all_searches():
    result = solved_until(lambda now: now.cost and now.bound, pysolve.parse(HARD_CLIQUE))
    assert result.status == "limit" and result.bound < result.cost
    assert pysolve.check(result.instance, result.solutions[0], partial=True).valid


def raced_like_clingo(text, seed, oracle):
    """The whole of `auto`, with its brief search cut short and its turns as the seed has them."""
    (cost, expected), instance = oracle(text), pysolve.parse(text, format="facts")
    one, every, count = (result_of(instance, query, Ticking(seed)) for query in (Query(), Query(n=0), Query("count")))
    assert (one.cost, len(one.solutions)) == (cost, min(1, len(expected))) and expected >= set(one.solutions), text
    assert (every.cost, every.complete) == (cost, True), text
    assert sorted(map(sorted, every.solutions)) == sorted(map(sorted, expected)) and count.answer == len(expected), text
    assert any(line.startswith("race: ") for line in every.stats), text


@pytest.mark.parametrize("family", FAMILIES)
def test_any_schedule_of_a_race_lists_and_counts_the_optima(family, programs):
    for seed in range(max(1, programs // 200)):
        raced_like_clingo(structured_program(family, seed), seed, optima_by_clingo)


@pytest.mark.parametrize("shard", range(2))
@pytest.mark.parametrize("make", [random_program, recursive_program])
def test_any_schedule_of_a_race_matches_clingo_on_random_programs(make, shard, programs):
    for seed in range(shard, programs // 10, 2):
        raced_like_clingo(make(seed), seed, by_clingo)


def test_a_hard_instance_after_an_easy_one_of_the_same_encoding_is_still_raced(write):
    rules = write("rules.lp", "1 { in(P,1..N) } 1 :- holes(N), P = 1..N+1. :- in(P,H), in(Q,H), P < Q.")
    easy, hard = (pysolve.parse(f"holes({holes}).", encoding=rules) for holes in (2, 20))
    assert result_of(easy, Query(), Stopped()).engine == "asp"
    result = result_of(hard, Query(), Ticking(0))
    assert (result.status, result.engine) == ("unsatisfiable", "sat")


@pytest.mark.parametrize("kind", ["solve", "count"])
@pytest.mark.parametrize("can_fork", [True, False], ids=["forked", "spawned"])
def test_a_race_grounds_once(kind, can_fork, tmp_path, monkeypatch):
    """Forks share the spy. A spawned racer is given the program without its rules, so it could not ground."""
    ground_parts, log = Grounder.ground_parts, tmp_path / "groundings"

    def spy(grounder, parts):
        with open(log, "a") as file:
            file.write("grounded\n")
        ground_parts(grounder, parts)

    def without_rules(grounding, whole=Grounding.__getstate__):
        objective = tuple(each for each in grounding.program.rules if each.code.startswith("#minimize"))
        return whole(grounding) | {"program": grounding.program._replace(rules=objective)}

    text = program_of("clique", facts_of("clique", 70, 0)).replace("#maximize", "#minimize { 0 }. #maximize")
    instance, (cost, expected) = pysolve.parse(text), optima_by_clingo(text)
    monkeypatch.setattr(Grounder, "ground_parts", spy)
    monkeypatch.setattr(Grounding, "__getstate__", without_rules)
    monkeypatch.setattr("pysolve.engines.frontier._INSTANT_BYTES", 0)
    monkeypatch.setattr("pysolve.runtime.workers.can_fork", lambda: can_fork)
    result = result_of(instance, Query(kind), Ticking(0))
    assert (result.cost, log.read_text()) == (cost, "grounded\n") and any("race: " in line for line in result.stats)
    assert result.answer == len(expected) if kind == "count" else result.solutions[0] in expected


def test_the_brief_search_carries_on():
    """After its first model it is interrupted. The next search is the same control's, and lets nothing worse pass."""
    grounding, clock = Grounding(pysolve.parse("1 { a(1..9) }. #maximize { X : a(X) }.").program), Stopped()
    brief = asp.run(grounding, Goal(budget=Budget.INSTANT, clock=clock))
    first = next(event for event in brief if isinstance(event, Improved))
    control = grounding.clasp([], lists=False).control
    clock.ring()
    with pytest.raises(pysolve.Declined, match="no quick answer"):
        list(brief)
    later = list(asp.run(grounding, Goal(incumbent=lambda: Incumbent(first))))
    assert grounding.clasp([], lists=False).control is control and Proved((-45,)) in later
    assert all(event.cost <= first.cost for event in later if isinstance(event, Improved))


@pytest.mark.parametrize("engine", [asp, sat], ids=["asp", "sat"])
def test_an_engine_takes_up_a_rivals_solution(engine):
    """Once it has a solution of its own, it hears of an optimal one. It would take either many steps to get there."""
    text = program_of("knapsack", facts_of("knapsack", 20, 0))
    optimum = pysolve.solve(instance := pysolve.parse(text), "sat")
    costs = []

    def incumbent():
        return Incumbent(Improved(optimum.solutions[0], optimum.cost) if costs else None)

    goal = Goal(incumbent=incumbent, in_race=True, relax=False, clock=Ticking(0, fastest=True))
    for event in engine.run(Grounding(instance.program), goal):
        costs += [event.cost] if isinstance(event, Improved) else []
        if len(costs) == 2:
            break
    assert costs[0] > costs[1] == optimum.cost


def test_clasps_bounds_are_bounds(programs):
    bounds = 0
    for seed in range(programs // 8):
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


def test_no_bound_lands_on_an_idle_priority():
    """Nine pigeons in five holes leave four out. Before its first model, clasp reports that as a bound of the top."""
    rules = "{ in(1..9,1..5) }. :- in(P,H), in(Q,H), P < Q. :~ . [0@2] :~ not in(P,_), P = 1..9. [1@1,P]"
    events = list(answer(pysolve.parse(rules), Query(clasp=("--opt-strategy=usc",))))
    assert Proved((0, 4)) in events and all(event.cost <= (0, 4) for event in events if isinstance(event, Bounded))


def test_a_race_under_an_idle_priority():
    result = pysolve.solve(pysolve.parse((PROGRAMS / "tour.lp").read_text() + ":~ . [0@2]"))
    assert (result.status, result.cost) == ("optimal", (0, 483))


def test_check_confirms_our_own_optimum(cli, write):
    path = PROGRAMS / "assignment.lp"
    write("best.json", cli(path, "--json").stdout)
    assert cli("check", path, "--solution", "best.json").stdout.splitlines()[-1] == "It is optimal: its cost is 170."


def test_check_says_valid_before_the_optimum_is_known(limit_when):
    verdict = pysolve.check(pysolve.parse(HARD_CLIQUE), "in(1)", time_limit=limit_when(driven.it_is_valid))
    assert verdict.valid and verdict.cost and verdict.optimal is None


def test_the_command_says_so_too(cli, write):
    run = partial(cli, "check", write("clique.lp", HARD_CLIQUE), "--solution", write("one.lp", "in(1)."))
    words, line = run(limit_when=driven.it_is_said_to_be_valid), run("--json", limit_when=driven.it_is_valid)
    assert (words.returncode, line.returncode, run("-q").stdout) == (3, 3, "valid\n")
    assert "This is a solution." in words.stdout and "may not be optimal" in words.stdout
    row = json.loads(line.stdout)
    assert (row["status"], row["valid"], row["optimal"]) == ("limit", True, None)


def test_many_shown_facts_are_sent_once_even_if_no_sizes_are_asked_for():
    instance = pysolve.parse("f(1..3000). { a(1..3) }. :- not a(1). #minimize { X : a(X) }.")
    events = list(answer(instance, Query(), Stopped()))
    assert sum(isinstance(event, Settled) for event in events) == 1
    assert all(len(event.solution) < 4 for event in events if isinstance(event, Improved))


def test_an_objective_that_grounds_to_nothing_starts_no_race_for_an_optimum():
    instance = pysolve.parse(pigeons(7) + "#minimize { 1,P : in(P,0) }.")
    result = result_of(instance, Query(cores=2), Ticking(0, fastest=True))
    assert result.status == "unsatisfiable"
    assert not any("lns" in line for line in result.stats)


@pytest.mark.parametrize("seed", range(3))
def test_a_program_that_is_slow_to_ground_has_the_same_optimum(seed, monkeypatch):
    tune, options = Clasp.tune, []
    monkeypatch.setattr("pysolve.ground.grounding._SLOW_SECONDS", 0)
    monkeypatch.setattr(Clasp, "tune", lambda clasp, given: options.extend(given) or tune(clasp, given))
    text = program_of("clique", facts_of("clique", 40, seed))
    cost, expected = optima_by_clingo(text)
    result = result_of(pysolve.parse(text), Query(), Ticking(seed))
    assert result.cost == cost and result.solutions[0] in expected and "--opt-heuristic=sign" in options


LONG_SOLUTIONS = """2 { p(1..4) }. #minimize { X : p(X) }. q(1..6000, "a\\nb c", X) :- p(X).
    #show q/3. #show q(1, "a\\nb c", X) : p(X). #show "é"."""


def test_a_long_solution_travels_joined_and_splits_into_clingos_atoms():
    events = list(answer(pysolve.parse(LONG_SOLUTIONS), Query(), Stopped()))
    *_, last = (event for event in events if isinstance(event, Improved))
    assert isinstance(last.shown, JoinedAtoms) and {last.solution} == optima_by_clingo(LONG_SOLUTIONS)[1]


def test_a_race_among_long_solutions_ends_in_a_plain_set():
    result = result_of(pysolve.parse(LONG_SOLUTIONS), Query(), Ticking(0, fastest=True))
    assert any("race: " in line for line in result.stats)
    assert set(result.solutions) == optima_by_clingo(LONG_SOLUTIONS)[1]


@pytest.mark.parametrize("options", [{"best": 2}, {"diverse": 2}, {"costs": True}], ids=str)
def test_long_solutions_can_be_selected_and_itemised(options):
    result = pysolve.solve(pysolve.parse(LONG_SOLUTIONS), **options)
    assert result.cost == (3,) and result.solutions[0] in optima_by_clingo(LONG_SOLUTIONS)[1]
