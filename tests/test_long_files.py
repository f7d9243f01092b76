"""The short cuts for long files and long listings give what the plain ways do."""

import os
import select
from random import Random

import pytest
from programs import random_program
from support import by_clingo

import pysolve
from pysolve.runtime import pipes
from pysolve.syntax.atoms import in_order
from pysolve.syntax.statements import one_by_one, split_statements

TERMS = ["0", "7", "-3", "123456789", "a", "b_2", '"x. y"', '"%,)"', '"é"', "f(1)", "1..2", "1+1", "(1,2)", "not_"]


@pytest.fixture
def every_file_is_long(monkeypatch):
    monkeypatch.setattr("pysolve.syntax.statements._LONG", 0)
    monkeypatch.setattr("pysolve.syntax.statements._FEWEST_IN_A_RUN", 2)
    monkeypatch.setattr("pysolve.syntax.shapes.MANY", 1)


def facts_and_rules(seed):
    random = Random(seed)

    def fact():
        terms = random.choices(TERMS, [5] * 9 + [1] * 5, k=random.randint(1, 2))
        return f"{random.choice('pq')}({random.choice((',', ', ')).join(terms)})."

    lines = [fact() + random.choice((" ", "\n", "\n\n", " % q(9).\n", "")) for _ in range(random.randint(3, 12))]
    lines.insert(random.randrange(len(lines)), random_program(seed) + "\n")
    return "".join(lines) + random.choice(("", "\n#program later. p(5). p(6). q(5)."))


def test_runs_of_facts_mean_what_clingo_reads(every_file_is_long, programs):
    with_runs = 0
    for text in map(facts_and_rules, range(programs // 2)):
        result = pysolve.solve(pysolve.parse(text, format="facts"), "asp", n=0)
        assert (result.cost, set(result.solutions)) == by_clingo(text), text
        with_runs += any(statement.run_of for statement in split_statements(text, "")[0])
    assert with_runs > programs // 4


def test_a_run_is_cut_into_the_statements_of_a_short_file(request):
    texts = list(map(facts_and_rules, range(100)))
    plain = [split_statements(text, "f")[0] for text in texts]
    request.getfixturevalue("every_file_is_long")
    assert [list(one_by_one(split_statements(text, "f")[0])) for text in texts] == plain


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("q(X) :- not p(X).", "unsafe"),
        ("p(99999999999).", "32-bit"),
        ("q(X*X) :- p(X).", "32-bit"),
        ("p(1", "syntax"),
    ],
)
def test_an_error_below_a_run_names_its_line(last, words):
    text = "".join(f"p({number * 10}).\n" for number in range(10_000)) + last
    with pytest.raises(pysolve.InputError, match=f":10001: .*{words}"):
        pysolve.solve(pysolve.parse(text))


def test_long_symbols_are_read_whole():
    text = f'p("{"é" * 600}"). q({",".join(map(str, range(300)))}).'
    assert set(pysolve.solutions(pysolve.parse(text))) == by_clingo(text)[1]


def test_many_atoms_are_sorted_as_few_are():
    random = Random(0)
    rows = {(random.choice("pq"), random.randrange(200), random.randrange(2000)) for _ in range(30_000)}
    assert in_order("{}({},{})".format(*row) for row in rows) == ["{}({},{})".format(*row) for row in sorted(rows)]


def test_a_flood_arrives_whole_and_in_order_though_the_task_falls_silent(monkeypatch):
    monkeypatch.setattr(pipes, "_FLOOD", 1)
    monkeypatch.setattr(pipes.time, "monotonic", lambda: 0)
    incoming, outgoing = os.pipe()
    outbox, buffer, arrived = pipes.Outbox(outgoing), bytearray(), []
    for number in range(1234):
        outbox.send(number)
    while len(arrived) < 1234 and select.select([incoming], [], [], 60)[0]:
        buffer += os.read(incoming, 1 << 20)
        arrived += pipes.take_whole(buffer)
    outbox.settle()
    os.close(incoming)
    os.close(outgoing)
    assert arrived == list(range(1234))
