"""`why`, held to plain clingo on random programs, and on the ways that people write rules."""

import json
import re
from random import Random

import clingo
import pytest
from programs import random_program, recursive_program

import pysolve

LIBRARY = "member(ida;jon). owes(jon).\nbarred(M) :- owes(M).\nmay_borrow(M) :- member(M), not barred(M).\n"
FARES = "fare(bus,2;tram,3;taxi,9). 1 { go(M) : fare(M,_) } 1. :~ go(M), fare(M,F). [F,M] #show go/1."
WITH_VARIABLES = [
    "{ p(1..3) }. q(X) :- p(X), not p(X+1). r :- #sum { X : q(X) } > 2. s(N) :- N = #count { X : p(X) }.",
    "n(1..3). p(X) : n(X). q(X) ; r(X) :- p(X). all :- q(X) : p(X). none :- not q(_).",
    "n(1..3). { e(X,Y) : n(Y), X < Y } :- n(X), 2 { n(Y) }. t(X,Y) :- e(X,Y). t(X,Z) :- t(X,Y), t(Y,Z).",
    "o(a,b,6;a,c,3;b,c,3;c,b,2). { on(a;b) }. "
    "c(X,Y) :- o(X,Y,_), on(X), #sum { S : o(X,Y,S); S,Z : c(X,Z), o(Z,Y,S) } > 5.",
    "{ p(f(1..2),(a;b)) } 2. q(X*X) :- p(f(X),_). -q(X) :- X = 1..4, not q(X). m(M) :- M = #max { X : q(X) }.",
    "a ; b. a :- b. b :- a. { c }. d :- 2 { a; c; d }. #const k = 2. e(k) :- not not c. e(X) :- 1 <= X <= k, d.",
]


def answer_sets(text):
    control = clingo.Control(["0", "--opt-mode=ignore", "--eq=0"], lambda *_: None)
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return [frozenset(map(str, model.symbols(atoms=True))) for model in models]


def nodes(tree):
    yield tree
    for below in tree.because:
        yield from nodes(below)


def is_in(atom, atoms):
    pattern = re.compile(re.sub(r"(?<=[(,])_(?=\\?[,)])", ".+", re.escape(atom)))
    return any(map(pattern.fullmatch, atoms))


def assert_well_founded(tree, lines):
    """No true atom rests on itself, and each rests on a statement that has its predicate in the head."""
    first = {node.atom: node for node in nodes(tree) if node.true and not node.repeated}
    founded = set()
    while ready := [
        a for a, n in first.items() if a not in founded and {b.atom for b in n.because if b.true} <= founded
    ]:
        founded.update(ready)
    assert founded == first.keys()
    for node in first.values():
        assert node.atom.partition("(")[0] in lines[node.line - 1]


def assert_follows(node):
    """The rule's instance derives the atom from its reasons alone, where its literals are plain."""
    rule, _, values = node.text.partition("  with ")
    if node.how == "derived" and not node.repeated and not re.search(r"[{]|:[^-]|not not", rule):
        equations = "".join(f"; {each}" for each in re.split(r", (?=[A-Z]\w*=)", values) if each)
        facts = " ".join(f"{below.atom}." for below in node.because if below.true)
        assert node.atom not in facts.split() and node.atom in answer_sets(f"{facts} {rule[:-1]}{equations}.")[0]


def hold_to_clingo(text, atoms):
    solutions, instance = answer_sets(text), pysolve.parse(text, format="facts")
    for atom in atoms:
        found, having = pysolve.why(instance, atom), sum(atom in each for each in solutions)
        assert found.holds == ("never" if not having else "always" if having == len(solutions) else "sometimes"), text
        assert found.solvable == bool(solutions)
        if solutions:
            tree = list(nodes(found.tree))
            assert any(all(is_in(node.atom, each) == node.true for node in tree) for each in solutions), (atom, text)
            assert_well_founded(found.tree, text.split("\n"))
            for node in tree:
                assert_follows(node)


@pytest.mark.parametrize("make", [random_program, recursive_program])
def test_why_matches_clingo(make, programs):
    for seed in range(programs // 4):
        text = re.sub(r"#show.*", "", make(seed))
        atoms = sorted({"a", "r(2)", *(atom for each in answer_sets(text)[:50] for atom in each)})
        hold_to_clingo(text, Random(seed).sample(atoms, 2))


@pytest.mark.parametrize("text", WITH_VARIABLES)
def test_rules_with_variables_match_clingo(text):
    atoms = {atom for each in answer_sets(text) for atom in each}
    hold_to_clingo(text, sorted(atoms | {re.sub("[0-9]", "7", atom) for atom in atoms}))


@pytest.mark.parametrize("text", WITH_VARIABLES)
def test_each_atom_is_explained_in_a_given_solution(text):
    solutions, instance = answer_sets(text), pysolve.parse(text)
    for solution in Random(0).sample(solutions, 2):
        for atom in sorted(frozenset().union(*solutions)):
            tree = pysolve.why(instance, atom, solution).tree
            assert all(is_in(node.atom, solution) == node.true for node in nodes(tree))
            assert_well_founded(tree, [text])


def test_a_blocked_rule_in_words(cli, write):
    write("library.lp", LIBRARY)
    assert cli("why", "library.lp", "--atom", "may_borrow(jon)", "--ascii").stdout.splitlines() == [
        "may_borrow(jon) never holds.",
        "",
        "not may_borrow(jon): blocked by barred(jon)",
        "|  library.lp:3: may_borrow(M) :- member(M), not barred(M).  with M=jon",
        "`- barred(jon): derived",
        "   |  library.lp:2: barred(M) :- owes(M).  with M=jon",
        "   `- owes(jon): a fact (library.lp:1)",
    ]


@pytest.mark.parametrize(
    ("text", "atom", "words"),
    [
        ("staff(ann,senior). staff(bob,senoir). lead(P) :- staff(P,senior).", "lead(bob)", "is staff(bob,senoir)"),
        ('name("Ann"). hello :- name(ann).', "hello", 'there is name("Ann")'),
        ("arc(2,1). linked :- arc(1,2).", "linked", "there is arc(2,1)"),
        ("reached(1). ok :- reaches(1).", "ok", "nothing defines reaches/1; did you mean reached/1?"),
        ("n(1..3). big(X) :- n(X), X > 2.", "big(2)", "2 > 2 fails"),
        ("n(1..3). p(1). full :- p(X) : n(X).", "full", "not p(2)"),
        ("p(1..3). few :- #count { X : p(X) } < 3.", "few", "the count is 3"),
        ("t(1..2). on(1). on(T) :- on(T-1), t(T).", "on(0)", "not on(0): needs t(0)"),
        ("{ c }. n(1). a :- c, n(2).", "a", "needs n(2)"),
        ("a :- b. b :- a. b :- c. { c }. :- c.", "a", "not a: see above"),
        ("{ p(1) }. #show. #show t(X) : p(X). :- not p(1).", "t(1)", "t(1) always holds"),
        ("{ p }.\n%@ rule ban: p is banned\n:- p.", "p", "What forbids it:\n  ban: p is banned"),
        ("n(1..2). r(1). :- n(X), not r(X).", "r(2)", "There is no solution"),
        (FARES, "go(taxi)", "With it, the optimal cost is 9. This solution costs 2."),
        (FARES, "go(bus)", "gains go(tram), and loses go(bus)"),
    ],
)
def test_the_cause_is_named(text, atom, words):
    assert words in pysolve.why(pysolve.parse(text), atom).account.text()


def test_the_shortest_derivation_is_taken():
    text = "e(X,X+1) :- X = 1..8. e(1,8). r(1). r(Y) :- r(X), e(X,Y). some :- 1 { r(X) : X = 5..8 }."
    tree = pysolve.why(pysolve.parse(text), "some").tree
    assert [node.atom for node in nodes(tree)] == ["some", "r(8)", "r(1)", "e(1,8)"]


def test_a_long_derivation_is_cut(cli):
    text = "r(0). r(X+1) :- r(X), X < 3000."
    brief, whole = (cli("why", "-", "--atom", "r(3000)", *more, stdin=text).stdout for more in ([], ["--all"]))
    assert "The tree is cut" in brief and brief.count("derived") == 30 < whole.count("derived")
    assert json.loads(cli("why", "-", "--atom", "r(3000)", "--json", stdin=text).stdout)["holds"] == "always"


def test_the_reasons_force_the_atom_and_none_is_spare():
    constraints = [":- not a, not b.", ":- b, not c.", ":- c, not a.", ":- d, not a.", ":- d, b."]
    found = pysolve.why(pysolve.parse("\n".join([*constraints, "{ a; b; c; d }."])), "a")
    assert (found.holds, sorted(reason.line for reason in found.reasons)) == ("always", [1, 2, 3])


@pytest.mark.parametrize("atom", ["p(X)", "not a", "p(1..2)", "3", "p(", ""])
def test_what_is_no_ground_atom_is_refused(refusal, atom):
    assert "is not one ground atom" in refusal("why", "-", "--atom", atom, stdin="a.")


def test_a_solution_that_is_none_is_refused_and_a_part_is_completed(cli, refusal, write):
    write("fares.lp", FARES)
    arguments = ("why", "fares.lp", "--atom", "go(bus)", "--solution")
    assert "no solution has" in refusal(*arguments, write("both.lp", "go(bus). go(taxi)."))
    assert "only part of a solution" in cli(*arguments, write("part.lp", "not go(bus)")).stderr
