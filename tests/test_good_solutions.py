"""`--start`, `--costs`, `--best`, `--diverse` and `--progress`, against every answer set that plain clingo lists."""

import json
from fractions import Fraction
from itertools import combinations
from random import Random
from threading import Event

import clingo
import driven
import pytest
from programs import random_program
from support import solved_until

import pysolve
from benchmarks.problems import facts_of, program_of
from pysolve.events import Improved
from pysolve.solving import diverse

FARES = "fare(bus,2;tram,3;taxi,9).\n1 { go(M) : fare(M,_) } 1.\n#minimize { F,M : go(M), fare(M,F) }.\n#show go/1."
HARD_CLIQUE = program_of("clique", facts_of("clique", 400, 0))


def weak_lines(seed):
    random = Random(seed)
    bodies = ["a", "not b", "c", "d, not a", "p(1)", "e", "not p(2)", "_h"]
    return [
        f":~ {random.choice(bodies)}. [{random.randint(-4, 9)}@{random.randint(0, 2)},w{random.randint(1, 3)}]"
        for _ in range(random.randint(2, 6))
    ]


def costly_program(seed):
    """A random program with several priorities, hidden choices, and tuples that two statements share."""
    return "\n".join([*weak_lines(seed), "{ a; b; c; d }.", random_program(seed)])


def costs_by_clingo(text):
    """Each solution, with the cost of its cheapest answer set."""
    control = clingo.Control(["0", "--opt-mode=enum", "--warn=none", "--eq=0"], logger=lambda *_: None)
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as handle:
        models = [(frozenset(map(str, model.symbols(shown=True))), tuple(model.cost)) for model in handle]
    return dict(sorted(models, key=lambda model: model[1], reverse=True))


def cases(programs, share):
    for seed in range(programs // share):
        text = costly_program(seed)
        yield seed, text, pysolve.parse(text, format="facts"), costs_by_clingo(text)


def least_distance(solutions):
    return min((len(one ^ other) for one, other in combinations(solutions, 2)), default=None)


def within(costs, percent):
    best = min(costs.values(), default=())
    limits = [each + abs(each) * Fraction(percent, 100) for each in best]
    return {solution for solution, cost in costs.items() if all(a <= b for a, b in zip(cost, limits, strict=True))}


@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_best_lists_the_cheapest_in_order(engine, programs):
    several_costs = 0
    for seed, text, instance, costs in cases(programs, 5):
        wanted = 1 + seed % 9
        try:
            result = pysolve.solve(instance, engine, best=wanted)
        except pysolve.Declined:
            assert engine == "sat"
            continue
        assert list(result.costs) == sorted(costs.values())[:wanted], text
        assert [costs[each] for each in result.solutions] == list(result.costs), text
        assert len(set(result.solutions)) == len(result.solutions) and result.status != "limit", text
        assert len(costs) <= wanted if result.complete else len(costs) >= wanted, text
        several_costs += len(set(result.costs)) > 1
    assert several_costs > programs // 25


def test_diverse_has_the_greatest_distance_among_few_solutions(programs):
    choices = 0
    for seed, text, instance, costs in cases(programs, 4):
        wanted, percent = 2 + seed % 2, (0, 50, 300)[seed % 3]
        good, result = within(costs, percent), pysolve.solve(instance, diverse=wanted, within=percent)
        assert len(set(result.solutions)) == min(wanted, len(good)) and good >= set(result.solutions), text
        assert [costs[each] for each in result.solutions] == list(result.costs), text
        assert result.distance == least_distance(result.solutions), text
        assert (result.status == "optimal") == (bool(result.cost) and result.cost == min(costs.values())), text
        if wanted < len(good) < 60:
            assert result.distance == max(map(least_distance, combinations(good, wanted))), text
            choices += 1
    assert choices > programs // 40


def test_diverse_by_search_gives_good_solutions(programs, monkeypatch):
    monkeypatch.setattr(diverse, "all_within", lambda *_: None)
    pairs = 0
    for _, text, instance, costs in cases(programs, 8):
        good, result = within(costs, 100), pysolve.solve(instance, diverse=3, within=100)
        assert len(set(result.solutions)) == len(result.solutions) and good >= set(result.solutions), text
        assert [costs[each] for each in result.solutions] == list(result.costs), text
        assert result.distance == least_distance(result.solutions), text
        pairs += len(result.solutions) > 1
    assert pairs > programs // 32


def test_diverse_among_very_many_solutions():
    """Of three subsets, at most two pairs differ in any one element, so 2/3 of the elements is the limit."""
    assert pysolve.solve(pysolve.parse("{ p(1..12) }."), diverse=2).distance == 12
    assert 6 <= pysolve.solve(pysolve.parse("{ p(1..12) }."), diverse=3).distance <= 8


def test_diverse_solutions_are_called_optimal_only_if_one_is(rows):
    text = "{ a; b }. :- a, b. c. :~ c. [10] :~ a. [1,a] :~ b. [1,b]"
    (row,) = rows("-", "--diverse", 2, "--within", 10, stdin=text)
    assert (row["status"], row["costs"], row["bound"]) == ("solved", [[11], [11]], [10])


def test_diverse_solutions_stay_within_the_best_that_turns_up(monkeypatch):
    def ended_at_a_poor_solution(_, __, tally):
        tally.add(poor := Improved(frozenset({"p(1)", "p(2)", "p(3)"}), (3,)))
        yield poor

    monkeypatch.setattr(diverse, "good_enough_by", ended_at_a_poor_solution)
    result = pysolve.solve(pysolve.parse("1 { p(1..4) }. :~ p(X). [1,X]"), diverse=3)
    assert (result.status, result.costs) == ("limit", ((1,), (1,), (1,)))


def test_diverse_declines_weights_past_32_bits():
    with pytest.raises(pysolve.Declined, match="32 bits"):
        pysolve.solve(pysolve.parse("h 1 2 0\n5000000000 -1 0\n3 -2 0\n", format="wcnf"), diverse=2)


def test_a_start_is_reported_before_its_hidden_choices_are_proved_optimal():
    instance, stop, reports = pysolve.parse(HARD_CLIQUE.replace("#show in/1.", "#show go/0. { go }.")), Event(), []
    pysolve.solve(instance, start="go", stop=stop, on_progress=lambda each: (reports.append(each), stop.set()))
    assert reports[0].by == "the start" and reports[0].cost < (0,)


def test_the_breakdown_adds_up_and_charges_the_right_lines(programs):
    charged = 0
    for seed, text, instance, costs in cases(programs, 5):
        result = pysolve.solve(instance, costs=True)
        priorities = sorted({charge.priority for charge in result.breakdown}, reverse=True)
        totals = [sum(charge.cost for charge in result.breakdown if charge.priority == each) for each in priorities]
        assert [each for each in totals if each] == [each for each in min(costs.values(), default=()) if each], text
        for charge in result.breakdown:
            if charge.line <= len(lines := weak_lines(seed)):
                weight, priority = map(int, lines[charge.line - 1].partition("[")[2].split(",")[0].split("@"))
                assert charge.priority == priority and charge.cost in (0, weight), text
                charged += charge.cost != 0
    assert charged > programs // 20


def test_each_line_is_charged_what_it_costs_by_itself():
    lines = [":~ p(X). [X@2,X]", ":~ p(X), X > 2. [X@2,X]", ":~ p(X), not p(X+1). [7@1,X]", "#maximize { 2,X : p(X) }."]
    instance = pysolve.parse("\n".join([*lines, "2 { p(1..5) }."]))
    verdict = pysolve.check(instance, "p(1) p(3) p(4)", costs=True)
    assert [(each.line, each.priority, each.cost) for each in verdict.breakdown] == [
        (1, 2, 8),
        (2, 2, 0),
        (3, 1, 14),
        (4, 0, -6),
    ]
    assert verdict.breakdown[0].instances == (("4", 4), ("3", 3), ("1", 1)) and verdict.cost == (8, 14, -6)


def test_a_start_is_taken_or_moved_to_the_nearest_solution(programs):
    moved = 0
    for seed, text, instance, costs in cases(programs, 5):
        atoms, reports = sorted(frozenset().union(*costs)), []
        start = frozenset(Random(seed).sample(atoms, len(atoms) // 2))
        result = pysolve.solve(instance, start=start, on_progress=reports.append)
        assert result.cost == min(costs.values(), default=()) and len(result.solutions) == bool(costs), text
        if not result.cost:
            continue
        nearest = min(len(start ^ each) for each in costs)
        assert reports[0].by == "the start", text
        assert reports[0].cost in [cost for each, cost in costs.items() if len(start ^ each) == nearest], text
        is_warned = any("the start is no solution" in warning for warning in result.warnings)
        assert is_warned == (start | frozenset.intersection(*costs) not in costs) or nearest, text
        moved += is_warned
    assert moved > programs // 40


def test_without_an_objective_the_start_is_the_solution():
    instance = pysolve.parse("2 { p(1..9) } 2. :- p(4).")
    assert pysolve.solve(instance, start="p(3) p(7)").solutions == ({"p(3)", "p(7)"},)
    moved = pysolve.solve(instance, start="p(4) p(7)")
    assert "p(7)" in moved.solutions[0] and "which drops p(4) and adds p(" in moved.warnings[0]


def test_a_start_chooses_the_one_solution_of_a_puzzle_that_asks_for_a_count():
    instance = pysolve.parse("%@ ask count\n2 { p(1..9) } 2.")
    assert pysolve.solve(instance, n=1, start="p(3) p(7)").solutions == ({"p(3)", "p(7)"},)
    with pytest.raises(pysolve.InputError, match="only chooses the one solution"):
        pysolve.solve(instance, start="p(3) p(7)")


def test_the_command_line(cli, rows, write):
    fares, taxi = write("fares.lp", FARES).name, write("taxi.lp", "go(taxi).").name
    assert rows(fares, "--best", 2)[0]["costs"] == [[2], [3]]
    assert cli(fares, "--best", 5).stdout.split("\n\n")[2:] == [
        "Solution 3, cost 9\ngo(taxi)",
        "Optimal cost: 2. 3 solutions, and that is all. [engine asp]\n",
    ]
    (row,) = rows(fares, "--diverse", 3, "--within", "50%")
    assert (row["solutions"], row["costs"], row["distance"]) == ([["go(bus)"], ["go(tram)"]], [[2], [3]], 2)
    (charge,) = rows("check", fares, "--solution", taxi, "--costs")[0]["breakdown"]
    assert [charge[key] for key in ("file", "line", "priority", "cost")] == [fares, 3, 0, 9]
    assert "\nPriority 0 costs 9:\n  9  fares.lp:3:" in cli("check", fares, "--solution", taxi, "--costs").stdout
    reports = [line.split(", ")[1:] for line in cli(fares, "--start", taxi, "--progress").stderr.splitlines()]
    assert reports[0] == ["cost 9", "by the start"] and reports[-1] == ["cost 2", "bound 2", "by asp"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--best", 2, "-n", 3], "keep one"),
        (["--best", 2, "--diverse", 3], "keep one"),
        (["--diverse", 2, "--unique"], "--unique does not go"),
        (["--within", 5], "only with --diverse"),
        (["--diverse", 2, "--within", "-1"], "percentage"),
        (["--best", 0], "--best"),
        (["--costs", "--enum-mode=brave"], "no solution"),
        (["--start", "missing.json"], "missing.json"),
    ],
)
def test_options_that_do_not_fit_are_refused(refusal, options, words):
    assert words in refusal("-", *options, stdin=FARES)


def test_best_at_a_limit_gives_the_cheapest_so_far(cli, write):
    done = cli(write("clique.lp", HARD_CLIQUE), "--best", 3, "--json", limit_when=driven.three_are_shortlisted)
    row = json.loads(done.stdout)
    assert (done.returncode, row["status"], len(row["solutions"])) == (3, "limit", 3)
    assert row["costs"] == sorted(row["costs"]) and row["cost"] == row["costs"][0]


def test_a_limit_before_the_breakdown_of_costs_is_noted(cli, write):
    done = cli(write("clique.lp", HARD_CLIQUE), "--costs", limit_when=driven.there_is_a_cost)
    assert done.returncode == 3 and "the limit came before the costs were broken down" in done.stderr
    assert "broken down" not in cli("-", "--costs", stdin=FARES).stderr


def test_a_result_says_that_a_limit_came_before_its_breakdown():
    result = solved_until(lambda now: now.cost, pysolve.parse(HARD_CLIQUE), costs=True)
    assert result.breakdown == () and "the limit came before the costs were broken down" in result.warnings[-1]
    assert pysolve.solve(pysolve.parse(FARES), costs=True).warnings == ()


@pytest.mark.parametrize("options", [{"costs": True}, {"diverse": 2, "within": 90}])
def test_a_search_that_proves_nothing_leaves_time_for_the_rest(options, monkeypatch):
    """Its time is up from the start, and nothing enforces that. So the search ends at its first solution."""
    monkeypatch.setattr("pysolve.operations.solve.seconds_left", lambda: 1e-9)
    monkeypatch.setattr("pysolve.engines.asp.distance._MOVES", 5)
    instance = pysolve.parse(HARD_CLIQUE + ":- not in(_).")
    result = pysolve.solve(instance, **options)
    assert result.status == "limit" and len(result.solutions) == options.get("diverse", 1)
    assert sum(charge.cost for charge in result.breakdown) == result.cost[0] if "costs" in options else result.distance
    assert all(pysolve.check(instance, each, partial=True) for each in result.solutions)
