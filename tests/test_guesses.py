"""A guess by disjunction is solved as a choice, with the same answer sets."""

from random import Random

import pytest
from support import by_clingo

import pysolve
from pysolve.solving.guesses import with_guesses_as_choices

GUESSES = ["a(X) | b(X)", "a(X) ; -a(X)", "-b(X) |\n a(X)", "a(X) | b(Y)", "a(1) | b(1)", "a(X) | a(X)", "a(X) | c(X)"]
BODIES = ["", ", c(X)", ", not c(Y)", ", b(Y)", ", not a(Y)", ", 1 { a(Z) : n(Z) }", ", #count { Z : b(Z) } != 1"]
OTHERS = [
    *("{ c(1..2) }.", "c(X) :- a(X).", "c(X) :- b(X).", "c(1) :- not b(2).", ":- a(1), b(2).", ":- not c(1)."),
    *("a(1).", "b(X) :- a(X).", "-a(2) :- c(1).", "#external b(1). [true]", "{ a(2) }.", "p | q.", "p | q | r."),
    *(":~ a(X). [X,X]", "#show a/1.", "c(X) :- n(X), #sum { 1 : a(X); -1 : b(X) } >= 0."),
]


def random_guess(seed):
    random = Random(seed)
    guess = f"{random.choice(GUESSES)} :- n(X), n(Y){random.choice(BODIES)}."
    return "\n".join(["n(1..2).", guess, *random.sample(OTHERS, random.randint(1, 4))])


def is_rewritten(text):
    return not with_guesses_as_choices(pysolve.parse(text).program).has_disjunction()


def test_random_guesses_keep_their_answer_sets(programs):
    texts = list(map(random_guess, range(programs)))
    for text in texts:
        assert set(pysolve.solutions(pysolve.parse(text))) == by_clingo(text, "--eq=0")[1], text
    assert programs / 8 < sum(map(is_rewritten, texts)) < programs / 2


@pytest.mark.parametrize("text", ["p | q.", "n(1). in(X) | out(X) :- n(X).", "n(1). on(X,k) ; -on(X,k) :- n(X)."])
def test_a_plain_guess_is_rewritten(text):
    assert is_rewritten(text)


@pytest.mark.parametrize(
    "text",
    [
        "p | q. p :- q. q :- p.",
        "p | q. q | r.",
        "p(1..2) | q(1..2).",
        "p(1;2) | q(1;2).",
        "p | q : r. r.",
        "p | not q.",
    ],
)
def test_any_other_disjunction_is_left_alone(text):
    assert not is_rewritten(text)
    assert set(pysolve.solutions(pysolve.parse(text))) == by_clingo(text, "--eq=0")[1]


def test_a_warning_in_a_guess_comes_once_and_names_its_line():
    result = pysolve.solve(pysolve.parse("n(1).\nin(X) |\nout(X) :- n(X),\nnot never(X)."))
    assert result.warnings == ("<string>:4: atom does not occur in any rule head: never(X)",)


def test_an_engine_that_is_named_gets_the_rules_as_written(rows):
    text = "in(X) | out(X) :- X = 1..10."
    (named,), (chosen,) = (rows("-", "--stats", "--engine", engine, stdin=text) for engine in ("asp", "auto"))
    assert (named["figures"]["rules"], chosen["figures"]["rules"]) == (10, 20)


def test_a_generated_program_and_a_call_are_left_alone():
    assert not is_rewritten(" ".join(f"a{n} | b{n}." for n in range(51)))
    assert not is_rewritten("a(X) | b(X) :- X = @next().")
