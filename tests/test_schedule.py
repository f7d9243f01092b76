"""How the race shares the cores, and its large neighbourhood search."""

from collections import Counter
from contextlib import closing
from itertools import chain, pairwise
from random import Random

import clingo
import psutil
import pytest
from clocks import Stopped, Ticking
from families import FAMILIES, structured_program
from programs import random_program
from support import INSTANCES, by_clingo, optima_by_clingo, pigeons, result_of, solved_until

import pysolve
from benchmarks.problems import facts_of, program_of
from pysolve.engines import asp
from pysolve.engines.asp.lns import LargeNeighbourhoodSearch
from pysolve.engines.asp.neighbourhoods import stretch
from pysolve.events import Bounded, Found, Goal, Improved, Incumbent, Proved, Racing
from pysolve.ground.decisions import decisions_in, names_of
from pysolve.ground.grounding import Grounding
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Asking, Ended, ask_parent
from pysolve.solving.plan import plan
from pysolve.solving.portfolio import portfolio
from pysolve.solving.query import Query
from pysolve.solving.run import answer
from pysolve.solving.schedule import Schedule

OPTIMISATION = pysolve.parse("{ a }. :~ a. [1]")


def racers_on(cores, grounding_seconds=0, instance=OPTIMISATION):
    grounding = Grounding(instance.program)
    grounding.aspif()
    grounding.seconds = grounding_seconds
    return portfolio(instance, grounding, plan(instance, Query(), Goal(cores=cores))[-1].racers, cores)


def shares(cores, report, start=None, grounding_seconds=0):
    """The cores that each racer has in the last 5 of 10 seconds. `report` says what a racer yields in its turn."""
    racers, turns = racers_on(cores, grounding_seconds), Counter()
    schedule = Schedule(racers, cores, 0)
    incumbent = Incumbent(start and Improved(frozenset(), (start,)))
    for tick in range(200):
        turn = schedule.turn(tick / 20, incumbent)
        assert len(set(turn)) == min(cores, sum(racer.delay <= tick / 20 for racer in racers))
        for number in turn:
            turns[racers[number].name] += (tick >= 100) / 100
            if event := report(racers[number].name, tick):
                schedule.note(number, event, is_best=incumbent.after(event) is not incumbent)
                incumbent = incumbent.after(event)
    return turns


@pytest.mark.parametrize("cores", [1, 2, 3, 4, 8, 64])
def test_every_core_has_a_search_and_none_has_two(cores):
    turns = shares(cores, lambda *_: None, 1000)
    assert turns.total() == pytest.approx(cores) and len(turns) == len(racers_on(cores))


@pytest.mark.parametrize("racer", ["asp (lns)", "asp (usc, stratified)"])
def test_time_goes_to_the_search_that_improves(racer):
    def improving(name, tick):
        return Improved(frozenset(), (999 - tick,)) if name == racer else None

    assert shares(2, improving, 1000)[racer] > 0.9 > 0.6 > shares(2, lambda *_: None, 1000)[racer]


@pytest.mark.parametrize(("fast", "slow"), [("sat", "asp (usc)"), ("asp (usc)", "sat")])
def test_time_goes_to_the_bound_that_closes_the_gap(fast, slow):
    turns = shares(2, lambda name, tick: Bounded((tick * {fast: 4, slow: 0.1}.get(name, 0),)), 1000)
    assert turns[fast] > 0.8 and turns[slow] < 0.2 and turns["asp"] > 0.5


@pytest.mark.parametrize(
    ("first", "second"), [("asp (usc)", "asp (usc, stratified)"), ("asp (usc, stratified)", "sat")]
)
def test_of_two_searches_with_the_same_bound_the_one_that_had_it_sooner_gets_the_time(first, second):
    def report(name, tick):
        return Bounded((999 if tick >= {first: 20, second: 60}[name] else 0,)) if name in (first, second) else None

    turns = shares(2, report, 1000)
    assert turns[first] > 2 * turns[second] > 0


def test_a_silent_search_by_cores_has_longer_to_warm_up_on_a_large_program():
    small, middling, large = (shares(2, lambda *_: None, 1000, seconds)["asp (usc)"] for seconds in (0.01, 0.9, 3))
    assert small < 0.3 < middling < 0.7 < large


def test_a_closed_priority_leaves_the_time_to_those_that_work_on_the_next():
    def report(name, tick):
        if name == "asp (usc)":
            return Bounded((1, 0) if tick < 10 else (3, 5))
        return Improved(frozenset(), (3, 1000 - tick)) if name == "asp (lns)" else None

    result = shares(2, report)
    assert result["asp (lns)"] > 0.8 and result["asp (usc)"] < 0.4


@pytest.mark.parametrize(
    ("grounding_seconds", "first"), [(0, {"asp (usc)", "asp (usc, stratified)"}), (3, {"asp (usc)", "asp"})]
)
def test_the_searches_by_cores_have_the_first_turn_unless_they_join_late(grounding_seconds, first):
    racers = racers_on(2, grounding_seconds)
    assert {racers[number].name for number in Schedule(racers, 2, 0).turn(0, Incumbent())} == first


def test_a_first_solution_comes_first():
    turns = shares(2, lambda *_: None)
    assert turns["asp"] + turns["asp (lns)"] > 1.2 and turns["asp"] > 0.9


def test_branch_and_bound_keeps_its_core_while_it_improves():
    def improving(name, tick):
        return Improved(frozenset(), (999 - tick,)) if name == "asp" else None

    assert shares(2, improving, 1000)["asp"] > 0.9 > shares(2, lambda *_: None, 1000)["asp"]


@pytest.mark.parametrize(("literals", "chosen"), [(999, "asp (usc, stratified)"), (1000, "asp (usc, plain)")])
def test_the_length_of_the_objective_chooses_the_second_search_by_cores(literals, chosen):
    instance = pysolve.parse(f"3 {{ a(1..{literals}) }}. #minimize {{ X : a(X) }}.")
    events = list(answer(instance, Query(cores=2), Ticking(0, fastest=True)))
    (race,) = (event for event in events if isinstance(event, Racing))
    assert (
        sorted(name for name in race.names if "usc" in name) == sorted(["asp (usc)", chosen]) and Proved((6,)) in events
    )


def test_an_lp_that_stays_behind_is_left_a_trickle():
    def report(name, tick):
        return Bounded(({"asp (usc)": 500, "sat": 1}[name],)) if name in ("asp (usc)", "sat") else None

    assert 0 < shares(2, report, 1000)["sat"] < 0.15


@pytest.mark.parametrize(
    ("tune", "in_the_race"),
    [
        ("--opt-strategy=usc", "--opt-strategy=bb,hier"),
        ("--opt-strategy=bb,inc", ""),
        ("--trans-ext=all", "--opt-strategy=bb,hier"),
    ],
)
def test_the_plan_for_an_optimum_keeps_an_encodings_own_options(tune, in_the_race):
    instance = pysolve.parse(f"%@ tune {tune}\n{{ a }}. :~ a. [1]")
    brief, _ = plan(instance, Query(), Goal(cores=2))
    assert (brief.racers[0].options, racers_on(2, instance=instance)[0].options) == ("", in_the_race)


@pytest.mark.parametrize(("tune", "grounding_seconds"), [("", 3), ("%@ tune --trans-ext=all", 0)])
def test_branch_and_bound_keeps_its_restarts_on_a_slow_or_a_tuned_program(tune, grounding_seconds):
    instance = pysolve.parse(f"{tune}\n{{ a }}. :~ a. [1]")
    assert "--restarts" in racers_on(2)[0].options_after_a_stall
    assert racers_on(2, grounding_seconds, instance)[0].options_after_a_stall == ""


@pytest.mark.parametrize("cores", [1, 2])
def test_a_real_race_suspends_the_racers_without_a_core(cores, monkeypatch):
    run_only, awake, stopped = Pool.run_only, [], set()

    def watched(pool, numbers):
        run_only(pool, numbers)
        workers = [running.worker for running in pool._running.values()]
        awake.append(sum(not worker._is_suspended for worker in workers))
        stopped.update(worker.pid for worker in workers if psutil.Process(worker.pid).status() == "stopped")

    monkeypatch.setattr(Pool, "run_only", watched)
    with closing(answer(pysolve.parse(program_of("clique", facts_of("clique", 400, 0))), Query(cores=cores))) as events:
        next(event for event in events if len(stopped) >= 2 and max(awake) >= cores)
    assert max(awake) == cores and not any(map(psutil.pid_exists, stopped))


def asking():
    yield len(ask_parent())


def test_a_racer_that_is_suspended_after_it_has_asked_gets_an_answer_larger_than_its_pipe():
    with Pool(1, Limits()) as pool:
        messages = pool.run([asking])
        assert next(messages) == (0, Asking())
        pool.run_only([])
        pool.answer(0, "x" * 10**6)
        assert list(messages) == [(0, 10**6), (0, Ended())]


@pytest.mark.parametrize("cores", [1, 2, 9])
def test_any_number_of_cores_finds_the_optimum(cores):
    for seed, family in enumerate(FAMILIES):
        text = structured_program(family, seed)
        assert result_of(pysolve.parse(text), Query(cores=cores), Ticking(seed)).cost == optima_by_clingo(text)[0], text


def test_lns_alone_matches_clingo(programs):
    """On so small a program its moves soon free everything, which is a proof."""
    optimised = 0
    for seed in range(programs // 2):
        text = random_program(seed) + "\n:~ a. [2@1] :~ not c. [3@1] :~ not b. [1@0]"
        cost, expected = by_clingo(text)
        goal = Goal(limit=None, in_race=True, lns_seed=seed, clock=Ticking(seed))
        events = list(asp.run(Grounding(pysolve.parse(text, format="facts").program), goal))
        assert {event.solution for event in events if isinstance(event, Found)} == expected, text
        assert (Proved(cost) in events) == bool(cost), text
        optimised += bool(cost)
    assert optimised > programs // 4


@pytest.mark.parametrize(("objective", "least"), [(":~ a(X). [1,X]", (0,)), (":~ a(X). [-1,X] :~ b. [2@1]", (0, -400))])
def test_lns_knows_that_a_solution_which_avoids_every_cost_is_optimal(objective, least, monkeypatch):
    monkeypatch.delattr(LargeNeighbourhoodSearch, "move")
    monkeypatch.setattr("pysolve.engines.asp.lns._FOR_A_FIRST_SOLUTION", "--opt-heuristic=sign")
    grounding = Grounding(pysolve.parse("{ a(1..400); b }. " + objective).program, always_record=True)
    assert Bounded(least) in asp.run(grounding, Goal(in_race=True, lns_seed=0, clock=Stopped()))


def test_lns_reaches_the_optimum_of_the_highest_priority():
    text = """1 { on(T,1..12) } 1 :- T = 1..60. used(M) :- on(_,M). :- M = 1..12, 11 { on(T,M) }.
        :~ used(M). [1@2,M] :~ on(T,M). [(T*M*7919) \\ 1000@1,T] #show on/2."""
    grounding = Grounding(pysolve.parse(text).program, always_record=True)
    search = LargeNeighbourhoodSearch(grounding.clasp([], lists=False), grounding, 0, Stopped())
    search.adopt(Improved(frozenset(f"on({task},{task % 12 + 1})" for task in range(1, 61)), (12, 60_000)))
    assert search.current.cost[0] == 12
    for _ in range(300):
        if search.current.cost[0] > 6:
            search.move()
    assert search.current.cost[0] == 6


def test_lns_improves_by_avoided_costs_where_no_decision_can_change_alone():
    """Each group's decisions are tied together, and their names do not tell the groups apart."""
    groups = [[f"x{number}" for number in range(group, 1200, 30)] for group in range(30)]
    text = "".join(f"{{ {atom} }}. " for atom in sorted(chain(*groups)))
    text += "".join(f":- {a}, not {b}. :- {b}, not {a}. " for atoms in groups for a, b in pairwise(atoms))
    text += "".join(f":~ {atoms[0]}. [1,{group}] " for group, atoms in enumerate(groups))
    grounding = Grounding(pysolve.parse(text).program, always_record=True)
    search = LargeNeighbourhoodSearch(grounding.clasp([], lists=False), grounding, 0, Stopped())
    search.adopt(Improved(frozenset(chain(*groups[1:])), (29,)))
    assert search.current.cost == (29,)
    for _ in range(8):
        search.move()
    assert search.current.cost == (0,)


def test_a_move_of_lns_ends_a_long_descent_early():
    text = """{ on(1..60,1..20) }. :- D = 1..20, not 25 { on(P,D) }. #show on/2.
        shifts(P,N) :- P = 1..60, N = #count { D : on(P,D) }. :~ shifts(P,N). [|N-8|,P]"""
    grounding = Grounding(pysolve.parse(text).program, always_record=True)
    clasp = grounding.clasp([], lists=False)
    search = LargeNeighbourhoodSearch(clasp, grounding, 0, Stopped())
    search.seek(1000)
    models = []
    for _ in range(8):
        search.move()
        models.append(clasp.control.statistics["summary"]["models"]["enumerated"])
    assert max(models) == 20 and not search.is_exhausted


@pytest.mark.parametrize("size", [1, 4, 10])
def test_a_stretch_is_of_neighbours(size):
    atoms = list(range(10))
    runs = [set((atoms * 2)[start : start + size]) for start in atoms]
    drawn = [stretch(Random(seed), atoms, size) for seed in range(100)]
    assert all(each in runs for each in drawn) and all(each in drawn for each in runs)


def test_the_second_try_at_a_first_solution_takes_random_signs_and_leaves_the_encodings_settings():
    grounding = Grounding(pysolve.parse("{ p(1..200) }. #minimize { 1,X: p(X) }.").program, always_record=True)
    clasp = grounding.clasp(["--sign-def=neg", "--forget-on-step=lemmas"], lists=False)
    search = LargeNeighbourhoodSearch(clasp, grounding, 0, Stopped())
    search.seek(100)
    assert search.current.cost == (0,)
    search.seek(100)
    assert (50,) < search.current.cost < (150,)
    settings = clasp.control.configuration.solver
    assert (settings.sign_def, settings.forget_on_step) == ("neg", "lemmas")


def test_lns_reaches_an_optimum_that_it_could_not_prove():
    grounding = Grounding(pysolve.load(INSTANCES / "programs" / "assignment.lp").program, always_record=True)
    search = LargeNeighbourhoodSearch(grounding.clasp([], lists=False), grounding, 0, Stopped())
    search.seek(1000)
    first = search.current.cost
    for _ in range(1000):
        if search.current.cost > (170,):
            search.move()
    assert first > (1000,) and search.current.cost == (170,)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{ a; b }. c :- a, not b. #show c/0.", {"a", "b"}),
        ("a; b. c :- a.", {"a", "b"}),
        ("a :- not b. b :- not a. c :- a. :- not c, b.", {"a", "b"}),
    ],
)
def test_the_decisions(text, expected):
    grounding = Grounding(pysolve.parse(text).program, always_record=True)
    control = grounding.clasp([], lists=False).control
    assert set(names_of(decisions_in(grounding.aspif()), control, {}).values()) == expected


def test_many_shown_facts_are_in_every_solution_that_is_reported():
    text = program_of("clique", facts_of("clique", 400, 0)).replace("#show in/1.", "")
    result = solved_until(lambda now: now.cost and now.cost < (0,) and "(" in now.by, pysolve.parse(text))
    (solution,) = result.solutions
    assert len(solution.rows("edge")) == text.count("edge(") - 2
    weights = dict(solution.rows("node"))
    assert result.cost == (-sum(weights[node] for (node,) in solution.rows("in")),) < (0,)
    small = "n(1..3000). 2 { p(1..4) }. #minimize { X : p(X) }."
    for clock in (Stopped(), Ticking(0)):
        assert set(result_of(pysolve.parse(small), Query(), clock).solutions) == by_clingo(small)[1]


def declining(*_):
    raise pysolve.Declined("no")


def test_a_search_for_one_solution_is_never_interrupted(monkeypatch):
    """So it finds the very solution that plain clingo does, though its time is up at once."""
    monkeypatch.setattr("pysolve.solving.race._run_racer", declining)
    text = "1 { q(R,1..40) } 1 :- R = 1..40. :- q(A,B), q(C,D), A < C, |B-D| = (0; C-A)."
    control = clingo.Control()
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        expected = frozenset(map(str, next(iter(models)).symbols(shown=True)))
    assert result_of(pysolve.parse(text), Query(cores=2), Ticking(0, fastest=True)).solutions == (expected,)


@pytest.mark.parametrize("cores", [1, 2])
def test_a_rival_answers_where_clasp_cannot(cores):
    result = result_of(pysolve.parse(pigeons(20)), Query(cores=cores), Ticking(0))
    assert (result.status, result.engine) == ("unsatisfiable", "sat")


def test_a_preset_leaves_the_search_for_equivalences_off_in_a_disjunctive_program():
    clasp = asp.clasp_for(Grounding(pysolve.parse("a; b.").program), Goal())
    clasp.tune(["--configuration=frumpy"])
    assert clasp.control.configuration.asp.eq == "0" and "berkmin" in clasp.control.configuration.solver.heuristic
