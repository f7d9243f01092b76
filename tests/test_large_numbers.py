"""clingo wraps at 32 bits in silence, so it is no oracle here. Every answer is right by brute force, or refused."""

import operator
from collections import Counter
from itertools import product
from random import Random

import pytest
from support import ENCODINGS, INSTANCES
from test_conformance import models_of

import pysolve

MAX = 2**31 - 1
RELATIONS = {"<=": operator.le, "<": operator.lt, "=": operator.eq, "!=": operator.ne}
RELATIONS |= {">=": operator.ge, ">": operator.gt}


def sum_program(seed):
    """The text, the solutions, and whether the weights fit."""
    random = Random(seed)
    scale = random.choice((3, 7, 10, 21)) * 10**8
    weights = [random.choice((1, 1, -1)) * random.randint(scale // 3, scale) for _ in range(random.randint(2, 4))]
    is_fact = [random.random() < 0.25 for _ in weights]
    subset = sum(weight for weight in weights if random.random() < 0.5)
    bound = random.choice((max(-MAX, min(MAX, subset)), random.randint(-MAX, MAX), 0, MAX, -MAX))
    relation, function = random.choice(list(RELATIONS)), random.choice(("#sum", "#sum", "#sum+"))
    total = f"{function} {{ W,I : x(I), w(I,W) }}"
    demand = random.choice(
        [
            f":- not {total} {relation} {bound}.",
            f"ok :- {total} {relation} {bound}. :- not ok.",
            f"ok :- S = {total}, S {relation} {bound}. :- not ok.",
            # In a head, gringo mistreats a negative weight of #sum+ of any size, and warns of it.
            f"{function} {{ W,I : x(I) : w(I,W){', W > 0' if function == '#sum+' else ''} }} {relation} {bound}.",
        ]
    )
    facts = (
        f"w({i},{weight}). " + (f"x({i})." if is_fact[i] else f"{{ x({i}) }}.") for i, weight in enumerate(weights)
    )
    counted = [max(weight, 0) for weight in weights] if function == "#sum+" else weights
    solutions = {
        frozenset(f"x({i})" for i, bit in enumerate(bits) if bit)
        for bits in product(*((1,) if fact else (0, 1) for fact in is_fact))
        if RELATIONS[relation](sum(map(operator.mul, bits, counted)), bound)
    }
    return " ".join([*facts, demand, "#show x/1."]), solutions, sum(map(abs, counted)) < MAX


def test_sums_are_right_or_refused(programs):
    outcomes = Counter()
    for seed in range(programs // 3):
        text, expected, fits = sum_program(seed)
        instance = pysolve.parse(text)
        nothing = [f"x({i})" for i in range(4) if f". x({i})." in text]
        questions = {
            **{e: lambda i, e=e: set(pysolve.solutions(i, e)) == expected for e in ("auto", "asp", "sat", "frontier")},  # noqa: B023
            "check": lambda i: pysolve.check(i, nothing).valid == (frozenset(nothing) in expected),  # noqa: B023
            "explain": lambda i: pysolve.explain(i).solvable == bool(expected),  # noqa: B023
            "export": lambda i: models_of(pysolve.export(i)) == expected,  # noqa: B023
        }
        for name, is_right in questions.items():
            try:
                assert is_right(instance), (name, text)
                outcomes["answered"] += 1
            except (pysolve.InputError, pysolve.Declined) as refusal:
                assert "32 bits" in str(refusal) and (not fits or name == "asp"), (name, text)
                outcomes["refused"] += 1
    assert min(outcomes["answered"], outcomes["refused"]) > outcomes.total() / 5


@pytest.mark.parametrize(
    "rule",
    [
        "p((1..3)*1000000000).",
        "q(X) :- X = |-65536|*65536.",
        "r((65536;1)*65536).",
        "#const k = |-65536|*65536. p(k).",
        "p(X*X) :- n(X).",
        "p(|X|*|-X|) :- n(X).",
        "p(X**2) :- n(X).",
        "p(f(X*40000)) :- n(X).",
        ":- n(X), X*X < 0.",
        ":- n(X), n(X*X).",
        "p :- n(X), Y = X*1000, Z = Y*1000, Z > 0.",
        "{ p(X*X) : n(X) }.",
        "p :- #count { X*X : n(X) } > 0.",
        "#minimize { X*X : n(X) }.",
        "#show X*X : n(X).",
        "m(X*100) :- n(X). o(X*1000) :- m(X).",
        "f(0,1). f(N+1,F*(N+1)) :- f(N,F), N < 14.",
        "f(1,1,1). f(N+1,B,A+B) :- f(N,A,B), N < 50.",
        "m(2147483645). m(X+1) :- m(X), X > 0.",
        "m(2147483647). p(X) :- m(X-1).",
        "m(0x7fffffff). p(X+X) :- m(X).",
        "m(1..50000). p(C*C) :- C = #count { X : m(X) }.",
        "m(1..70000). p(S) :- S = #sum { X : m(X) }.",
        "#include <incmode>. #program step(t). p(t*1000000000). #program check(t). :- query(t), t < 3.",
    ],
)
def test_arithmetic_that_wraps_is_refused_at_its_line(rule):
    for engine in ["asp"] if "incmode" in rule else ["asp", "sat"]:
        with pytest.raises(pysolve.InputError, match=r"<string>:2: .*would wrap"):
            pysolve.solve(pysolve.parse(f"n(70000).\n{rule}"), engine)


@pytest.mark.parametrize(
    ("rule", "atom"),
    [
        ("p(X*X) :- m(X), X < 100. m(7;70000).", "p(49)"),
        ("p(X*30000) :- n(X).", "p(2100000000)"),
        ("p(2**31-1). q(X+1) :- n(X).", "p(2147483647)"),
        ("#const top = 2**31-1. p(top-X) :- n(X).", "p(2147413647)"),
        ("m(2000000000). p(X) :- m(2*X+2).", "p(999999999)"),
        ("m(2000000000;a;f(1)). p(X-1) :- m(X). q(-X) :- m(X).", "q(-a)"),
        ("f(0,1). f(N+1,F*(N+1)) :- f(N,F), N < 12.", "f(12,479001600)"),
        ("w(1..3,2000000000). p(I,S) :- w(I,_), S = #sum { W : w(I,W) }.", "p(3,2000000000)"),
        ("w(1..3,2000000000). p(S) :- S = #sum { W : w(_,W) }.", "p(2000000000)"),
        ("a | b :- n(X), X*2 > |X-1|, 2000000000 > X. :- a.", "b"),
        (
            "#theory t { x {}; &a/0 : x, any }. m(2000000000). p(X-1) :- m(X). &a { X } :- m(X), X+1 > 0.",
            "m(2000000000)",
        ),
    ],
)
def test_arithmetic_that_fits_is_left_alone(rule, atom):
    assert atom in pysolve.solve(pysolve.parse(f"n(70000).\n{rule}")).solutions[0]


def test_an_answer_rule_cannot_wrap(write):
    rules = "%@ ask minimum\n%@ answer X*X :- n(X).\nn(70000). { a }. #minimize { 1 : a }."
    with pytest.raises(pysolve.InputError, match=r":2: .*would wrap"):
        pysolve.solve(pysolve.parse(rules))


def test_ordinary_programs_are_spared_the_exact_check(monkeypatch):
    monkeypatch.setattr("pysolve.ground.overflow.refuse_overflow", None)
    for encoding in ENCODINGS.glob("*.lp"):
        smallest = min((INSTANCES / encoding.stem).glob("*.lp"), key=lambda path: (path.stat().st_size, path))
        if encoding.stem != "castles":  # Its instances are too large to ground.
            assert pysolve.export(pysolve.load(smallest), "aspif").endswith("\n0\n")
    queens = "{ q(1..8,1..8) } = 8. :- q(A,B), q(C,D), A < C, C-A = |B-D|. :- q(A,B), A*B > 60."
    assert pysolve.solve(pysolve.parse(queens)).status == "solved"


def test_wcnf_keeps_to_its_formats_weights():
    def levels(count):
        return pysolve.parse(f"{{ a(1..{count},1..10) }}. #minimize {{ 1@P,X : a(P,X) }}.")

    assert (
        max(int(line.split()[0]) for line in pysolve.export(levels(18), "wcnf").splitlines() if line[0].isdigit())
        == 11**17
    )
    with pytest.raises(pysolve.Declined, match="larger weights than WCNF allows"):
        pysolve.export(levels(20), "wcnf")
