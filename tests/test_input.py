"""Facts and rules: what is read, and what is refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ENCODINGS, RING, by_clingo

import pysolve
from pysolve.syntax.atoms import atom
from pysolve.syntax.evaluate import read_fact
from pysolve.syntax.source import scan


@pytest.mark.parametrize(
    ("second_line", "message"),
    [
        ("iland(1,3,1).", "unknown predicate iland/3; did you mean island/3"),
        ("iland(3,C,1) :- C = 1.", "did you mean island/3"),
        ("island(3,C) :- C = 1.", "wrong arity"),
        (":- bridge(1,1,1,3,n*(n+1)/2). #const n=100000.", "would wrap"),
        (":- bridge(1,1,1,3,N), N < -2147483647-10.", "would wrap"),
        (":- bridge(1,1,1,3,N), N = (2**16)*(2**16)+4.", "would wrap"),
        ("no_loop.", "did you mean no_loops"),
        ("island(1,3).", "wrong arity"),
        ("bridge(1,1,1,3).", "wrong arity"),
        (":- brige(1,1,1,3,1).", "did you mean bridge/5"),
        ("island(1,1,2).", r"contradicts island\(1,1,1\) on line 1"),
        ("island(0,3,1).", "count from 1"),
        ("island(1,3,unkown).", "or unknown"),
        ("island(1,9,1). size(3,3).", "off the board"),
        ("size(0,3).", "a number from 1"),
        ("size(3,-3).", "a number from 1"),
        ("size(3000,3000).", "limit"),
        ("island(1..99999,1..99999,1).", "limit"),
        ("island(1,3,4294967297).", "would wrap"),
        ("island(1,3,2**32+1).", "would wrap"),
        (":- bridge(1,1,1,3,4294967297).", "would wrap"),
        (":- bridge(1,1,1,3,N), N = 65536*65536.", "would wrap"),
        ("island(1,3,1/0).", "divides by zero"),
        ("island(1,3,9**9**9).", "digits"),
        ("island(1,3,1)", "full stop"),
        ("island(1,3,1.", "syntax error"),
        ("island(1,3,1) island(1,5,1).", "syntax error"),
        ("island(1,X,1).", "unsafe variable X"),
        ("îsland(1,3,1).", "not ASCII"),
        ('a("x).', "not closed"),
        ("%* open", "never ends"),
        ("#script (python) import os #end.", "allow-scripts"),
        ("#program later. island(1,3,1).", "would ignore"),
        ('#include "other.lp".', "no file"),
        ("puzzle(snakes).", "two puzzles"),
        ("a(" * 200 + ")" * 200 + ".", "nests deeper"),
        ("island(1,3," + "-" * 900 + "1" + "+(1" * 90 + ")" * 90 + "*a).", "nests deeper|used as a number"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_line(second_line, message):
    with pytest.raises(pysolve.InputError, match=f"<string>:2: .*({message})"):
        pysolve.parse(f"puzzle(hashi). island(1,1,1).\n{second_line}\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"puzzle(hashy).", "unknown puzzle 'hashy'; did you mean hashi"),
        (b"puzzle(castles). width(3).", "no height/1"),
        (b"widht(3). height(3).", "did you mean width"),
        (b"size(3,3).", "could be"),
        (b"p(1000000000000).", "would wrap"),
    ],
)
def test_refusals_of_whole_files(write, content, message):
    with pytest.raises(pysolve.InputError, match=f"board.lp:[0-9]: .*{message}"):
        pysolve.load(write("board.lp", content))


def test_a_file_over_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr("pysolve.syntax.text.MAX_BYTES", 20)
    with pytest.raises(pysolve.InputError, match="over the limit"):
        pysolve.load(write("board.lp", RING))


def test_includes_stay_in_the_instances_folder(write, tmp_path, monkeypatch):
    monkeypatch.chdir(write("empty/folder/.keep", "").parent)  # clingo looks in the working folder first.
    write("secret.lp", "island(1,3,1).")
    write("boards/parts/more.lp", 'island(1,3,1). #include "../a.lp".')
    (tmp_path / "boards" / "link.lp").symlink_to(tmp_path / "secret.lp")
    assert pysolve.count(pysolve.load(write("boards/a.lp", 'island(1,1,1). #include "parts/more.lp".'))) == 1
    for target in ("../secret.lp", tmp_path / "secret.lp", "link.lp"):
        with pytest.raises(pysolve.InputError, match="leaves the folder"):
            pysolve.load(write("boards/b.lp", f'island(1,1,1). #include "{target}".'))


def test_rules_that_only_give_facts_leave_the_dp_available():
    instance = pysolve.parse("puzzle(snakes). #const n=5. size(n,n). barrier(I,I) :- size(N,N), I = 2..N-1.")
    assert set(instance.facts["barrier"]) == {(2, 2), (3, 3), (4, 4)}
    assert pysolve.count(instance, "dp") == pysolve.count(instance, "asp")
    with pytest.raises(pysolve.InputError, match="off the board"):
        pysolve.parse("puzzle(snakes). size(2,2). barrier(I,I) :- I = 2..3.")


@pytest.mark.parametrize(
    "rules",
    [
        ":- link(1,1,1,2).",
        "link(1,1,1,2).",
        "{ barrier(2,2) }.",
        "barrier(R,C) :- border(R,C), R = C.",
        "a :- not a.",
        "1 { } 1.",
        "#const n=4. n < 3.",
        "#show free/2.",
        "#minimize { 1@2 : link(1,1,1,2) }.",
    ],
)
def test_an_instances_own_rules_are_honoured_or_declined(rules):
    text = f"puzzle(snakes). size(3,3). {rules}"
    _, expected = by_clingo((ENCODINGS / "snakes.lp").read_text() + text)
    assert set(pysolve.solutions(pysolve.parse(text))) == expected
    with pytest.raises(pysolve.Declined, match="rules of its own"):
        pysolve.solve(pysolve.parse(text), "dp")


def test_large_numbers_are_exact_or_declined():
    assert pysolve.count(pysolve.parse("{ p }. :- p, 1 < 2**31-1, -2147483648 < 0.")) == 1
    wide = "puzzle(castles). #const w=5. width(w). height(100). modulus(1000000007)."
    assert pysolve.count(pysolve.parse(wide, constants={"w": 10**12})) == 364553235
    with pytest.raises(pysolve.Declined):
        pysolve.count(pysolve.parse(wide + "height_at_most :- width(W), W > 5.", constants={"w": 10**12}))
    heavy = pysolve.parse("{ a; b }. :- #sum { 2000000000,1 : a; 2000000001,2 : b } > 2100000000.")
    assert pysolve.count(heavy) == 3 and pysolve.solve(heavy).engine == "sat"


def test_constants():
    assert pysolve.count(pysolve.parse("#const n=2. { p(1..n) }.", constants={"n": 4})) == 16
    assert pysolve.count(pysolve.parse("width(w). height(2).", constants={"w": "2*2"}), "dp") == 10
    assert "choose from n" in pysolve.parse("#const n=2. { p(1..n) }.", constants={"m": 1}).warnings[0]
    for constants, message in [
        ({"n": 2**32}, "wrap"),
        ({"n": "1. a"}, "one term"),
    ]:
        with pytest.raises(pysolve.InputError, match=message):
            pysolve.parse("#const n=2. { p(1..n) }.", constants=constants)


def test_comments_and_strings_read_as_in_clingo():
    text = (
        'a("x. % é \\" #script"). %* b. %* c. *% d. % *%\n e. *% f. % g.\n{ h }. #program other. i. #program base. j.'
    )
    assert set(pysolve.solutions(pysolve.parse(text))) == by_clingo(text)[1]


def test_likely_slips_in_a_program_are_warned_of():
    assert "add puzzle(snakes)" in pysolve.solve(pysolve.parse("size(4,4). barrier(I,I) :- I=2..3.")).warnings[0]
    assert "does not occur in any rule head" in pysolve.solve(pysolve.parse("{ a }.\n:- b(1).")).warnings[0]
    assert "add puzzle(hashi)" in pysolve.solve(pysolve.parse("island(1,1,1). :- bridge(1,1,1,3,2).")).warnings[0]


TERMS = st.recursive(
    st.integers(0, 5).map(str),
    lambda term: (
        st.tuples(term, st.sampled_from(["+", "-", "*", "/", "\\", "..", "&", "?", "^", ";"]), term).map(" ".join)
        | st.tuples(st.sampled_from(["-%s", "~%s", "(%s)", "|(%s)|", "(%s)**2"]), term).map(lambda t: t[0] % t[1])
    ),
    max_leaves=5,
)


@given(TERMS)
def test_terms_evaluate_as_in_clingo(term):
    try:
        name, rows = read_fact(scan(f"p({term}).", "test").statements[0], {})
    except pysolve.InputError as error:
        assert "divides by zero" in str(error)
    else:
        assert {frozenset(atom(name, args) for args in rows)} == by_clingo(f"p({term}).")[1]


def test_an_error_at_a_line_is_not_taken_for_clasps_overflow(monkeypatch):
    def fail(grounder):
        raise pysolve.InputError("bad rule", "stackoverflow.lp", 3)

    instance = pysolve.parse(RING)
    monkeypatch.setattr("pysolve.ground.grounder.Grounder.ground", fail)
    with pytest.raises(pysolve.InputError, match="bad rule"):
        pysolve.solve(instance, "asp")
