"""clasp's own searches for an optimum, beside a rival that has a solution."""

from functools import partial
from random import Random

import pytest
from clocks import Ticking
from test_good_solutions import costly_program, costs_by_clingo

import pysolve
from pysolve.engines import asp
from pysolve.errors import WrongAnswer
from pysolve.events import Bounded, Found, Goal, Improved, Incumbent, Proved
from pysolve.ground.clasp import Clasp
from pysolve.ground.grounding import Grounding
from pysolve.solving.portfolio import portfolio
from pysolve.solving.racer import Racer


@pytest.mark.parametrize("strategy", ["bb", "bb,hier", "bb,inc", "bb,dec"])
def test_branch_and_bound_goes_on_from_any_rivals_solution(strategy, programs):
    """Among these are costs whose last priority cannot go lower, where a bound just below would lose the optimum."""
    better = 0
    for text in map(costly_program, range(programs // 10)):
        costs, program = costs_by_clingo(text), pysolve.parse(text, format="facts").program
        for cost, solution in list({cost: solution for solution, cost in costs.items() if cost}.items())[-3:]:
            rival = partial(Incumbent, Improved(solution, cost))
            events = asp.run(Grounding(program), Goal(None, incumbent=rival, clasp=(f"--opt-strategy={strategy}",)))
            found = {event.solution for event in events if isinstance(event, Found)}
            assert found == {each for each in costs if costs[each] == min(costs.values())}, text
            better += solution not in found
    assert better > programs // 20


@pytest.mark.parametrize("strategy", ["bb", "bb,hier", "bb,inc", "bb,dec"])
@pytest.mark.parametrize("seed", [315, 2017])
def test_a_rivals_cost_leads_no_strategy_to_a_false_optimum(strategy, seed):
    """On these programs, clasp's `bb,hier` or `bb,inc` stops too soon if it is started under a bound."""
    text = costly_program(seed)
    costs, program = costs_by_clingo(text), pysolve.parse(text, format="facts").program
    for solution, cost in costs.items():
        goal = Goal(incumbent=partial(Incumbent, Improved(solution, cost)), clasp=(f"--opt-strategy={strategy}",))
        assert Proved(min(costs.values())) in asp.run(Grounding(program), goal)


def as_the_races_branch_and_bound(text, rival):
    """Searches as a racer for which any wait is a stall. Returns its events, and the settings that it ends with."""
    instance = pysolve.parse(text, format="facts")
    grounding = Grounding(instance.program)
    goal = Goal(None, incumbent=partial(Incumbent, rival), in_race=True, clock=Ticking(0, fastest=True))
    control = asp.clasp_for(grounding, goal).control
    racer = portfolio(instance, grounding, [Racer("asp")], cores=2)[0]
    events = list(asp.run(grounding, racer.adapted(goal)))
    solver = control.configuration.solver
    return events, {name: getattr(solver, name) for name in ("opt_strategy", "restarts", "forget_on_step")}


def test_a_stalled_search_by_priority_goes_on_under_a_rivals_cost(programs):
    turned = 0
    for text in map(costly_program, [315, 2017, *range(programs // 10)]):
        costs = costs_by_clingo(text)
        for cost, solution in list({cost: solution for solution, cost in costs.items() if cost}.items())[-3:]:
            events, settings = as_the_races_branch_and_bound(text, Improved(solution, cost))
            found = {event.solution for event in events if isinstance(event, Found)}
            assert found == {each for each in costs if costs[each] == min(costs.values())}, text
            turned += settings["opt_strategy"] == "bb,lin"
    assert turned > programs // 20


def test_an_encodings_own_search_by_priority_stays():
    text = "%@ tune --opt-strategy=bb,hier\n2 { a(1..9) }. :~ a(X). [-X@1,X] :~ a(X). [1@2,X]"
    events, settings = as_the_races_branch_and_bound(text, Improved(frozenset({"a(1)", "a(2)"}), (2, -3)))
    assert Proved((2, -17)) in events and settings["opt_strategy"] == "bb,hier"


@pytest.mark.parametrize(("higher_priority", "top"), [("", ()), (":~ a(X). [1@2,X]", (2,))])
def test_branch_and_bound_takes_the_options_for_a_proof_only_once_a_solution_is_known(higher_priority, top):
    text = f"2 {{ a(1..9) }} 2. :~ a(X). [-X@1,X] {higher_priority}"
    events, alone = as_the_races_branch_and_bound(text, None)
    assert Proved((*top, -17)) in events
    assert not alone["restarts"].startswith("d,") and alone["forget_on_step"] == "no"

    events, beside_a_rival = as_the_races_branch_and_bound(text, Improved(frozenset({"a(1)", "a(2)"}), (*top, -3)))
    assert Proved((*top, -17)) in events
    assert beside_a_rival["restarts"].startswith("d,100,0.7") and beside_a_rival["forget_on_step"] == "varScores,signs"


@pytest.mark.parametrize("strategy", ["bb,hier", "usc"])
def test_no_model_is_read_while_a_rivals_solution_is_as_good(strategy, monkeypatch):
    monkeypatch.delattr(Clasp, "snapshot")
    program = pysolve.parse("2 { a(1..9) }. :~ a(X). [-X@1,X] :~ a(X). [1@2,X]").program
    rival = partial(Incumbent, Improved(frozenset({"a(8)", "a(9)"}), (2, -17)))
    events = list(asp.run(Grounding(program), Goal(incumbent=rival, clasp=(f"--opt-strategy={strategy}",))))
    assert events[-2:] == [Proved((2, -17)), Found(frozenset({"a(8)", "a(9)"}))]


@pytest.mark.parametrize("strategy", ["bb,hier", "usc"])
def test_a_rivals_solution_below_the_optimum_is_a_contradiction(strategy):
    program = pysolve.parse("2 { a(1..9) }. :~ a(X). [-X@1,X] :~ a(X). [1@2,X]").program
    rival = partial(Incumbent, Improved(frozenset({"a(9)"}), (1, -9)))
    with pytest.raises(WrongAnswer, match="rules out a solution"):
        list(asp.run(Grounding(program), Goal(incumbent=rival, clasp=(f"--opt-strategy={strategy}",))))


@pytest.mark.parametrize("strategy", ["bb", "bb,hier", "usc"])
def test_a_search_by_priority_that_is_cut_short_misleads_no_later_one(strategy, programs):
    optimised = 0
    for seed in range(programs // 4):
        text = costly_program(seed)
        optimum = min(costs_by_clingo(text).values(), default=())
        if not optimum or "#edge" in text:  # With `#edge`, plain clingo's `usc` can search for ever.
            continue
        grounding = Grounding(pysolve.parse(text, format="facts").program)
        control = asp.clasp_for(grounding, Goal(clasp=("--opt-strategy=bb,hier",))).control
        control.configuration.solve.models = 1 + seed % 3
        control.solve()
        assert Proved(optimum) in asp.run(grounding, Goal(in_race=True, clasp=(f"--opt-strategy={strategy}",))), text
        optimised += 1
    assert optimised > programs // 10


def until_the_first_model(clasp, *, bounds):
    """Stands in for the search in the background, which passes over a bound if the next comes soon."""
    yield None
    heard = []
    with clasp.control.solve(yield_=True, on_unsat=lambda bound: heard.append(list(bound))) as handle:
        handle.model()
    yield from heard
    raise InterruptedError


@pytest.fixture
def early_bounds(monkeypatch):
    """Lists the bounds that a search by cores reports before its first model."""
    monkeypatch.setattr("pysolve.engines.asp.descent.search_in_background", until_the_first_model)

    def early_bounds(text, rival, strategy="usc"):
        goal = Goal(incumbent=partial(Incumbent, rival), clasp=(f"--opt-strategy={strategy}",))
        events = []
        with pytest.raises(InterruptedError):
            events.extend(asp.run(Grounding(pysolve.parse(text, format="facts").program), goal))
        return [event.cost for event in events if isinstance(event, Bounded)]

    return early_bounds


SPARE_PIGEONS = "{ in(1..7,1..3) }. :- in(P,H), in(Q,H), P < Q. :~ not in(P,_), P = 1..7. [1@1,P]"


def test_a_rivals_solution_lets_early_bounds_through_under_several_priorities(early_bounds):
    text = f"{SPARE_PIGEONS} :~ in(1,1). [1@0]"
    assert early_bounds(text, Improved(frozenset(), (7, 0)))[-1] == (4, 0)
    assert early_bounds(text, None) == []


@pytest.mark.parametrize("idle", [":~ . [2@2]", "{ a }. :- not a. :~ a. [2@2]"])
def test_an_early_bound_never_passes_the_cost_of_an_idle_priority(early_bounds, idle):
    assert early_bounds(f"{SPARE_PIGEONS} {idle}", Improved(frozenset(), (2, 7)))[-1] == (2, 0)


def program_with_a_tight_top(seed):
    """A random program whose highest priority is often settled, by propagation or only by a search."""
    random = Random(seed)

    def literals(number):
        return ", ".join(f"{random.choice(('', 'not '))}x({atom})" for atom in random.sample(range(8), number))

    constraints = [f":- {literals(random.choice((1, 2, 2, 3, 3, 3)))}." for _ in range(random.randint(4, 12))]
    priorities = [2] * random.randint(1, 3) + [1] * 6 + [0] * 2
    costs = [f":~ {literals(1)}. [{random.randint(-3, 9)}@{each},{at}]" for at, each in enumerate(priorities)]
    return "\n".join(["{ x(0..7) }.", *constraints, *costs])


def test_early_bounds_are_bounds_even_beside_the_worst_solution(early_bounds, programs):
    reported = 0
    for text in map(program_with_a_tight_top, range(programs)):
        costs = costs_by_clingo(text)
        for strategy in ("usc", "usc,disjoint", "usc,disjoint,stratify") if costs else ():
            worst = max(costs, key=costs.get)
            bounds = early_bounds(text, Improved(worst, costs[worst]), strategy)
            assert all(bound <= min(costs.values()) for bound in bounds), text
            reported += bool(bounds)
    assert reported > programs // 20
