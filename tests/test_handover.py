"""What clasp is given before a race for an optimum: the order of thresholds, and less preprocessing if it is dense."""

from itertools import pairwise
from random import Random

import clingo
import pytest
from clocks import Stopped, Ticking
from programs import random_program
from support import by_clingo, result_of

import pysolve
from pysolve.events import Budget, Goal, Improved, Measured, Racing, Settled
from pysolve.ground.clasp import Clasp
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import as_aspif
from pysolve.ground.thresholds import implied_thresholds
from pysolve.solving.plan import plan
from pysolve.solving.portfolio import portfolio
from pysolve.solving.query import Query
from pysolve.solving.run import answer

GUESS = "1 1 3 1 2 3 0 0"
LADDER = [f"1 0 1 {atom} 1 {threshold} 3 1 1 2 1 3 1" for atom, threshold in [(5, 2), (4, 1), (6, 3)]]


def program_with_totals(seed):
    """Sums that are assigned to a variable, and costs that rise and fall with them."""
    random, rules = Random(seed), ["{ p(1..7) }.", "#show p/1."]
    for total in range(random.randint(1, 3)):
        terms = (f"{random.randint(-3, 4)},{n} : {random.choice(('', 'not '))}p({n})" for n in range(1, 8))
        function = random.choice(("#sum", "#sum+", "#count")) if total else "#count"
        rules.append(f"total({total},N) :- N = {function} {{ {'; '.join(terms)} }}.")
        rules.append(f":~ total({total},N). [|N-{random.randint(0, 8)}|@{random.randint(0, 1)},{total}]")
        rules.append(f":- total({total},{random.randint(0, 6)}).")
    return "\n".join(rules)


def aspif_of(text):
    return Grounding(pysolve.parse(text, format="facts").program).aspif()


def has_a_counterexample(aspif, premise, conclusion):
    control = clingo.Control(["--opt-mode=ignore", "--warn=none"])
    control.add(aspif.removesuffix(b"0\n").decode() + f"1 0 0 0 1 -{premise}\n1 0 0 0 1 {conclusion}\n0\n")
    control.ground([("base", [])])
    return control.solve().satisfiable


def test_each_threshold_implies_the_next_lower_one():
    assert implied_thresholds(as_aspif([GUESS, *LADDER])) == [(6, 5), (5, 4)]


def test_sums_over_other_literals_are_not_compared():
    assert implied_thresholds(as_aspif([GUESS, *LADDER, "1 0 1 7 1 2 3 1 1 2 1 3 2"])) == [(6, 5), (5, 4)]


@pytest.mark.parametrize(
    "other_reason",
    ["1 0 1 6 0 1 1", "1 0 1 6 1 1 1 1 1", "1 1 1 6 0 0", "1 0 2 6 7 0 0", "5 6 0"],
    ids=["a rule", "a sum", "a choice", "a disjunction", "an external"],
)
def test_an_atom_that_may_be_true_for_another_reason_implies_nothing(other_reason):
    assert (6, 5) not in implied_thresholds(as_aspif([GUESS, *LADDER, other_reason]))


@pytest.mark.parametrize("seed", range(20))
def test_another_reason_is_seen_whatever_the_number_of_the_atom(seed):
    random = Random(seed)
    atoms = list({random.randrange(4, 10 ** random.randint(1, 7)) for _ in range(60)})
    random.shuffle(atoms)
    ladder, derived = atoms[:20], random.sample(atoms, 20)
    sums = [f"1 0 1 {atom} 1 {20 - step} 3 1 7 2 7 3 7" for step, atom in enumerate(ladder)]
    aspif = as_aspif([GUESS, *sums, *(f"1 0 1 {atom} 0 1 1" for atom in derived)])
    assert implied_thresholds(aspif) == [pair for pair in pairwise(ladder) if pair[0] not in derived]


def test_clingo_has_no_answer_set_that_breaks_an_implication(programs):
    pairs = 0
    for seed in range(programs // 8):
        aspif = aspif_of(program_with_totals(seed) + "\n" + random_program(seed).replace("p(", "q("))
        for premise, conclusion in implied_thresholds(aspif):
            assert not has_a_counterexample(aspif, premise, conclusion), seed
            pairs += 1
    assert pairs > programs // 8
    assert has_a_counterexample(as_aspif([GUESS, *LADDER]), 4, 5)


@pytest.fixture
def slow_grounding(monkeypatch):
    monkeypatch.setattr("pysolve.ground.grounding._SLOW_SECONDS", 0)


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize("form", ["rules", "aspif"])
@pytest.mark.parametrize("seed", range(6))
def test_a_race_with_ordered_thresholds_has_clingos_optima(seed, form, is_slow, monkeypatch):
    added, add = [], Clasp.add_implications
    monkeypatch.setattr(Clasp, "add_implications", lambda clasp, pairs: added.extend(pairs) or add(clasp, pairs))
    monkeypatch.setattr(Grounding, "was_slow", is_slow)
    monkeypatch.setattr("pysolve.solving.run._last_unraced_encoding", None)
    text = program_with_totals(seed)
    instance = pysolve.parse(text if form == "rules" else aspif_of(text).decode())
    result = result_of(instance, Query("list", 0, cores=2), Ticking(seed))
    assert (result.cost, set(result.solutions)) == by_clingo(text)
    assert added


@pytest.mark.usefixtures("slow_grounding")
def test_a_slow_program_is_raced_without_a_brief_search():
    instance = pysolve.parse("f(1..3000). { a(1..3) }. :- not a(1). #minimize { X : a(X) }.")
    kinds = [type(event) for event in answer(instance, Query(cores=2), Stopped())]
    assert kinds.count(Settled) == 1 and kinds.index(Settled) < kinds.index(Racing) < kinds.index(Improved)


@pytest.mark.usefixtures("slow_grounding")
@pytest.mark.parametrize("constraint", [":- not a.", "b. :- b."])
def test_preprocessing_alone_decides_nothing(constraint):
    text = "{ a }. :~ a. [1] " + constraint
    result = result_of(pysolve.parse(text), Query(cores=2), Stopped())
    assert set(result.solutions) == by_clingo(text)[1]


@pytest.mark.usefixtures("slow_grounding")
@pytest.mark.parametrize(("gap", "is_dense"), [(2, False), (60, True)])
def test_only_a_dense_program_keeps_its_equivalent_atoms(gap, is_dense):
    text = f"{{ p(1..90) }}. :- p(X), p(Y), X < Y, Y < X+{gap}. #maximize {{ 1,X : p(X) }}."
    instance = pysolve.parse(text)
    grounding = Grounding(instance.program, always_record=True)
    *_, best = (event for event in answer(instance, Query(cores=2), grounding=grounding) if isinstance(event, Improved))
    assert best.cost == (-len(range(0, 90, gap)),)
    assert (grounding.clasp([], lists=False).control.configuration.asp.eq == "0") == is_dense


@pytest.mark.parametrize(("literals", "first"), [(10, "asp (usc)"), (1000, "asp (usc, plain)")])
def test_on_a_slow_program_two_racers_begin_alone(literals, first):
    instance = pysolve.parse(f"{{ p(1..{literals}) }}. #minimize {{ 1,X : p(X) }}.")
    grounding = Grounding(instance.program, always_record=True)
    grounding.clasp([], lists=False)
    grounding.seconds = 5
    brief, race = plan(instance, Query(), Goal(cores=2))
    assert brief.goal.budget is Budget.INSTANT
    racers = portfolio(instance, grounding, race.racers, 2)
    at_once = [racer for racer in racers if racer.engine == "asp" and not racer.delay]
    assert [racer.name for racer in at_once] == ["asp", first] and "forget" not in at_once[0].options


@pytest.mark.parametrize("measure", [False, True])
@pytest.mark.parametrize(("cores", "atoms", "is_raced"), [(2, 5000, True), (2, 50, False), (1, 5000, False)])
def test_only_cores_and_size_decide_on_a_brief_search(cores, atoms, is_raced, measure):
    instance = pysolve.parse(f"{{ p(1..{atoms}) }}. :~ p(1). [1]")
    grounding = Grounding(instance.program, always_record=True)
    events = answer(instance, Query(cores=cores, measure=measure), Stopped(), grounding)
    assert any(isinstance(event, Racing) for event in events) == is_raced


@pytest.mark.usefixtures("slow_grounding")
def test_the_rules_of_a_slow_program_are_counted_once_clasp_has_preprocessed_it(monkeypatch):
    steps, preprocess = [], Clasp.preprocess
    monkeypatch.setattr(Clasp, "preprocess", lambda clasp: steps.append("preprocess") or preprocess(clasp))
    instance = pysolve.parse("{ a; b }. c :- a. :~ c. [1]")
    for event in answer(instance, Query(cores=2, measure=True), Stopped()):
        if isinstance(event, Measured) and "ground_seconds" in event.figures:
            steps.append((event.figures["atoms"], event.figures["rules"]))
    alone = pysolve.solve(instance, engine="asp").figures
    assert steps[:2] == ["preprocess", (alone["atoms"], alone["rules"])]
