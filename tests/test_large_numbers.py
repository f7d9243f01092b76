"""clingo wraps at 32 bits in silence, so it is no oracle here. Every answer is right by brute force, or refused."""

import operator
from collections import Counter
from itertools import product
from random import Random
from types import SimpleNamespace

import clingo
import pytest
from support import ENCODINGS, INSTANCES, by_clingo
from test_conformance import models_of

import pysolve
from pysolve.ground.magnitudes import suspects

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
        ":- n(X), m(X*X). m(605032704).",
        ":- n(X), not m(X*X). m(605032704).",
        ":- n(X), X*X > 700000000.",
        "p :- n(X), X*X > 700000000, X*X*3 > 2000000000.",
        "p :- n(X), m(X, X*X/100). m(70000,49000000).",
        "m(-2147483648). p(-X) :- m(X).",
        "m(-2147483648). p(|X|) :- m(X).",
        "m(-2147483648;-1). p(X/Y) :- m(X), m(Y).",
        "m(-2147483647-1;-1). p(X\\Y) :- m(X), m(Y).",
        "p(-2147483648 \\ -1).",
        "m(31). p(2**X) :- m(X).",
        "p(V) :- 0 < X < 4, V = X*1000000000.",
        "p(V) :- X = 1..3, V = X*1000000000, V > 0.",
        "p :- 0 < X < 4, X*1000000000 > 2000000000.",
        "m(1..13). f(0,1). f(M,G) :- m(M), f(M-1,F), G = F*M, G > 0.",
        "p :- m(X*X) : n(X). m(605032704).",
        "#heuristic p : n(X). [X*X,level] { p }.",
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
        "m(2000000000). p(G) :- m(N), G-500000000 = N, G > 0.",
        "m(2000000000). p :- m(G-500000000), G > 0.",
        "m(-2147483647). p(X) :- m(X+2), X < 0.",
        "m(-2147483647). p(Y) :- m(X+2), Y = X, Y < 0.",
        "m(a,-1500000000). m(b,-900000000). p(S) :- S = #sum { X,K : m(K,X) }.",
        "#const k = 40. p(2**k) :- k > 31.",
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
        (":- n(X), n(X*X).", "n(70000)"),
        ("m(1..12). f(0,1). f(M,G) :- m(M), f(M-1,F), G = F*M.", "f(12,479001600)"),
        ("i(2..46). f(0,0). f(1,1). f(N,A+B) :- f(N-1,A), f(N-2,B), i(N).", "f(46,1836311903)"),
        ("p(X*Y) :- n(X), m(Y), ok(Y). m(3;70000). ok(3).", "p(210000)"),
        ("p(X*Y*Y) :- n(X), m(Y), Y*Y < 100. m(3;40000).", "p(630000)"),
        ("m(31). p((-2)**X) :- m(X).", "p(-2147483648)"),
        ("m(-2147483648;2). p(X/Y) :- m(X), m(Y).", "p(-1073741824)"),
        ("p(X*Y) :- n(X), m(Y). m(1). q(X*X) :- n(X), @f(X) = 1.", "p(70000)"),
        ("w(1..3,2000000000). { x(1..3) }. :- #sum { W,I : x(I), w(I,W) } < 5, never.", "n(70000)"),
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


EDGES = (0, 1, -1, 2, -2, 3, 31, 32, 46340, 46341, 65536, -32768, 2**30, -(2**30), MAX, -MAX, -MAX - 1)
OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "**": operator.pow,
}


def random_term(random, depth):
    """Its text, and a function that gives its value and those of all its parts."""
    if depth == 0 or random.random() < 0.2:
        name = random.choice("XY")
        return name, lambda values: [values[name]]
    (left, one), (right, other) = random_term(random, depth - 1), random_term(random, depth - 1)
    if random.random() < 0.2:
        form, function = random.choice((("(-%s)", operator.neg), ("|%s|", abs)))
        return form % left, lambda values: [function(one(values)[0]), *one(values)]
    sign = random.choice(("+", "-", "*", "*") if depth > 1 else list(OPERATIONS))
    if sign == "**":
        right, other = "K", lambda values: [values["K"]]
    return f"({left}{sign}{right})", lambda v: [OPERATIONS[sign](one(v)[0], other(v)[0]), *one(v), *other(v)]


@pytest.mark.parametrize("most_read", [0, 1000], ids=["guards", "intervals"])
def test_a_rule_is_refused_just_if_an_instance_of_it_wraps(programs, most_read, monkeypatch):
    monkeypatch.setattr("pysolve.ground.extents._ALWAYS_READ", most_read)
    outcomes = Counter()
    for seed in range(programs):
        random = Random(seed)
        term, evaluate = random_term(random, random.randint(1, 2))
        xs, ys, k = random.sample(EDGES, 2), random.sample(EDGES, 2), random.choice((1, 2, 3, 31, 32))
        allowed = random.sample(list(product(xs, ys)), random.randint(1, 2))
        body = ["x(X)", "y(Y)", "k(K)", "ok(X,Y)"]
        if len(allowed) == 1 and abs(allowed[0][0]) < 2**30:  # gringo derives a range, and never ends one at MAX.
            body.append(f"{allowed[0][0] - 1} <= X <= {allowed[0][0]}")
        random.shuffle(body)
        body = ", ".join(body)
        rule = random.choice(
            [f"p({term}) :- {body}.", f"p(V) :- V = {term}, {body}.", f"{{ p({term}) : {body} }}. :- not p(V), q(V)."]
        )
        facts = [f"x({xs[0]};{xs[1]}). y({ys[0]};{ys[1]}). k({k}).", *(f"ok({x},{y})." for x, y in allowed)]
        instance = pysolve.parse(" ".join([rule, *facts, "#show p/1."]))
        values = [evaluate({"X": x, "Y": y, "K": k}) for x, y in allowed]
        fits = all(-MAX - 1 <= value <= MAX for its in values for value in its)
        outcomes[fits] += 1
        if fits:
            assert pysolve.solve(instance, "asp", enum_mode="brave").solutions == ({f"p({its[0]})" for its in values},)
        else:
            with pytest.raises(pysolve.InputError, match="would wrap"):
                pysolve.solve(instance, "asp")
    assert min(outcomes[True], outcomes[False]) > programs / 5


COUNTS = [
    "N = { a(X,Y) }",
    "{ a(X,_) : n(X); b(X) } = N",
    "N = { not a(X,Y) : n(X), n(Y) }",
    "N = { a(1..3,1) }",
    "N = #count { X : a(X,_) }",
    "N = #count { X,Y : b(X), b(Y) }",
    "N = #count { X,1..4 : b(X) }",
    "N = #count { Z : a(X,Y), Z = 9*X+Y; X : b(X); 0 }",
    "N = #count { Z : b(X), Z = X..9*X }",
    "N = #count { M,X : b(X) }, n(M)",
    "N = #sum { X : b(X) }",
    "N > { b(X) }, N = 99",
    "not N = { b(X) }, N = 99",
]


@pytest.mark.parametrize("most_read", [0, 1000])
@pytest.mark.parametrize("count", COUNTS)
def test_a_multiple_of_a_count_is_refused_just_if_it_wraps(count, most_read, monkeypatch):
    monkeypatch.setattr("pysolve.ground.extents._ALWAYS_READ", most_read)
    choices = "n(1..3). { a(X,Y) } :- n(X), n(Y). { b(X) } :- n(X). #show p/1."
    _, solutions = by_clingo(f"{choices} p(N) :- {count}.")
    largest = max(int(atom[2:-1]) for solution in solutions for atom in solution)
    factor = MAX // largest
    fitting = pysolve.solve(pysolve.parse(f"{choices} p(N*{factor}) :- {count}."), enum_mode="brave")
    assert f"p({largest * factor})" in fitting.solutions[0]
    with pytest.raises(pysolve.InputError, match="would wrap"):
        pysolve.solve(pysolve.parse(f"{choices} p(N*{factor + 1}) :- {count}."))


@pytest.mark.parametrize("count", ["N = { a(X) }", "#count { X : a(X) } = N"])
def test_a_penalty_for_a_count_needs_no_guard(count, monkeypatch):
    monkeypatch.setattr("pysolve.ground.extents._ALWAYS_READ", 10)
    monkeypatch.setattr("pysolve.ground.guards._safe_body", lambda *_: pytest.fail("the count was left in doubt"))
    text = f"{{ a(1..40) }}. weight(3000). :- not 7 {{ a(X) }}. :~ {count}, N > 5, weight(W). [(N-5)*W]"
    assert pysolve.solve(pysolve.parse(text)).cost == (6000,)


def test_guards_leave_the_ground_program_as_it_is(monkeypatch):
    instance = pysolve.parse(
        "m(1..12). f(0,1). { f(M,G) } :- m(M), f(M-1,F), G = F*M, 1 { f(_,1) }. :- #sum { F : f(_,F) } = 7."
    )
    guarded = pysolve.export(instance, "aspif")
    monkeypatch.setattr("pysolve.ground.grounder.suspects", lambda *_: set())
    assert guarded == pysolve.export(instance, "aspif")


def test_one_wrap_is_found_among_many_rules():
    rules = [f"p{number}(X*{number}) :- n(X)." for number in range(600)]
    assert "p599(41930000)" in pysolve.solve(pysolve.parse("\n".join([*rules, "n(70000)."]))).solutions[0]
    for wrapping in ("q(X*40000) :- n(X).", "q(70000*40000).", "q(4000000000).", "q(0xffffffff)."):
        with pytest.raises(pysolve.InputError, match=r":601: .*would wrap"):
            pysolve.solve(pysolve.parse("\n".join([*rules, wrapping, "n(70000)."])))


def test_a_flat_disjunction_is_no_nesting():
    for atom in ("a%d", "-p(%d+1)"):
        assert pysolve.count(pysolve.parse(" | ".join(atom % n for n in range(1100)) + "."), "asp") == 1100


def test_an_answer_rule_cannot_wrap(write):
    rules = "%@ ask minimum\n%@ answer X*X :- n(X).\nn(70000). { a }. #minimize { 1 : a }."
    with pytest.raises(pysolve.InputError, match=r":2: .*would wrap"):
        pysolve.solve(pysolve.parse(rules))


def test_ordinary_programs_are_spared_the_exact_check(monkeypatch):
    monkeypatch.setattr("pysolve.ground.magnitudes._most_tuples", lambda: 2**21)  # As in a process of 64 MB.
    monkeypatch.setattr("pysolve.ground.overflow.guards_for", None)
    for encoding in ENCODINGS.glob("*.lp"):
        smallest = min((INSTANCES / encoding.stem).glob("*.lp"), key=lambda path: (path.stat().st_size, path))
        if encoding.stem != "castles":  # Its instances are too large to ground.
            assert pysolve.export(pysolve.load(smallest), "aspif").endswith("\n0\n")
    queens = "{ q(1..8,1..8) } = 8. :- q(A,B), q(C,D), A < C, C-A = |B-D|. :- q(A,B), A*B > 60."
    assert pysolve.solve(pysolve.parse(queens)).status == "solved"


def test_a_statement_is_judged_by_the_predicates_that_it_reads(monkeypatch):
    """Only the atoms tell that these products stay small. `many` has too many to be read."""
    monkeypatch.setattr("pysolve.ground.extents._ALWAYS_READ", 10)
    left_in_doubt = []

    def watched(*arguments):
        found = suspects(*arguments)
        left_in_doubt.extend(statement.code.partition("(")[0] for statement in found)
        return found

    monkeypatch.setattr("pysolve.ground.grounder.suspects", watched)
    text = "few(1..3). many(1..200). p(X*X) :- few(X). q(X*X) :- p(X). r(X*X*X) :- many(X). #show q/1."
    assert pysolve.solve(pysolve.parse(text)).solutions == ({"q(1)", "q(16)", "q(81)"},)
    assert left_in_doubt == ["r"]


def test_clasps_costs_are_exact_past_32_bits():
    text = "{ a; b; c } = 2. :~ b. [7@1] :~ a. [7@1,4] "
    text += ":~ a. [1500000000,1] :~ not c. [1400000000,2] :~ b. [1300000000,3]"
    result = pysolve.solve(pysolve.parse(text + " :- c, b."), "asp")
    assert (result.cost, result.solutions) == ((7, 1_500_000_000), ({"a", "c"},))
    result = pysolve.solve(pysolve.parse(text + " :- c."), "asp")
    assert (result.cost, result.solutions) == ((14, 4_200_000_000), ({"a", "b"},))


def test_wcnf_keeps_to_its_formats_weights():
    def levels(count):
        return pysolve.parse(f"{{ a(1..{count},1..10) }}. #minimize {{ 1@P,X : a(P,X) }}.")

    assert (
        max(int(line.split()[0]) for line in pysolve.export(levels(18), "wcnf").splitlines() if line[0].isdigit())
        == 11**17
    )
    with pytest.raises(pysolve.Declined, match="larger weights than WCNF allows"):
        pysolve.export(levels(20), "wcnf")


@pytest.mark.parametrize(
    ("text", "atom"),
    [
        ("m(a,1500000000). m(b,-900000000). p(S) :- S = #sum { X,K : m(K,X) }.", "p(600000000)"),
        ("m(a,1500000000). m(b,-900000000). p(1) :- #sum { X,K : m(K,X) } < 700000000.", "p(1)"),
        ("#const k = 40. p(2**k) :- k < 31. p(large) :- k >= 31.", "p(large)"),
        ("m(3;70000). p(Y) :- m(X+1), X < 9, Y = X*1000000.", "p(2000000)"),
    ],
)
def test_what_does_not_wrap_where_it_counts_is_answered(text, atom):
    assert list(pysolve.solutions(pysolve.parse(f"{text} #show p/1."))) == [{atom}]


def test_a_weight_that_an_equation_settles_needs_no_guard(monkeypatch):
    monkeypatch.setattr("pysolve.ground.guards._too_heavy", lambda _: pytest.fail("the sum was left in doubt"))
    text = "w(1..3,700000). { a(1..3) }. :- #sum { M,X : a(X), w(X,W), M = -W } < -700000. big(2000000000)."
    assert pysolve.count(pysolve.parse(text)) == 4


@pytest.mark.parametrize("weight", ["M = W+0", "M = W..W+2"])
def test_weights_from_an_equation_still_add_up_too_far(weight):
    size = 3 if "+0" in weight else 1
    text = f"w(1..{size},1000000000). {{ a(1..3) }}. :- #sum {{ M,X : a(X), w(X,W), {weight} }} = 5."
    with pytest.raises(pysolve.InputError, match="32 bits"):
        pysolve.count(pysolve.parse(text))


def test_the_tuples_that_a_function_gives_add_up_too():
    context = SimpleNamespace(copies=lambda: [clingo.Number(copy) for copy in range(3)])
    text = "{ a }. :- #sum { 1000000000,@copies() : a } = 5."
    with pytest.raises(pysolve.InputError, match="32 bits"):
        pysolve.count(pysolve.parse(text, context=context))
