"""The short cuts for long files and long listings give what the plain ways do."""

import json
import os
import pickle
import select
from random import Random

import clingo
import driven
import pytest
from programs import random_program
from support import by_clingo, pigeons

import pysolve
from pysolve.ground.long_solution import LongSolution
from pysolve.ground.symbols import LongModelWriter, texts_of_many
from pysolve.inputs.editing import with_facts
from pysolve.runtime import pipes
from pysolve.syntax.atoms import in_order
from pysolve.syntax.statements import one_by_one, split_statements

PLAIN_TERMS = ["0", "7", "-3", "123456789", "a", "b_2", '"x. y"', '"%,)"', '"é"', '")."', r'",\n,\"\\"']
OTHER_TERMS = ["f(1)", "1..2", "1+1", "(1,2)", "not_"]
DIGITS = "1 { digit(P,0..9) } 1 :- P = 1..3."


@pytest.fixture
def every_file_is_long(monkeypatch):
    monkeypatch.setattr("pysolve.syntax.statements._LONG", 0)
    monkeypatch.setattr("pysolve.syntax.statements._FEWEST_IN_A_RUN", 2)
    monkeypatch.setattr("pysolve.syntax.shapes.MANY", 1)
    monkeypatch.setattr("pysolve.ground.grounder._LONG_RUN", 0)
    monkeypatch.setattr("pysolve.ground.clasp._MANY_SYMBOLS", 1)
    monkeypatch.setattr("pysolve.ground.symbols._TUPLE", 3)
    monkeypatch.setattr("pysolve.engines.asp._MANY_ATOMS", 0)


def facts_and_rules(seed):
    random = Random(seed)

    def fact():
        terms = random.choices(5 * PLAIN_TERMS + OTHER_TERMS, k=random.randint(1, 2))
        return f"{random.choice('pq')}({random.choice((',', ', ')).join(terms)})."

    lines = [fact() + random.choice((" ", "\n", "\n\n", " % q(9).\n", "")) for _ in range(random.randint(3, 12))]
    lines.insert(random.randrange(len(lines)), random_program(seed) + "\n")
    return "".join(lines) + random.choice(("", "#const b_2 = 5.", "\n#program later. p(5). p(6). q(5)."))


def test_runs_of_facts_mean_what_clingo_reads(every_file_is_long, programs):
    with_runs = 0
    for text in map(facts_and_rules, range(programs // 2)):
        result = pysolve.solve(pysolve.parse(text, format="facts"), "asp", n=0)
        assert (result.cost, set(result.solutions)) == by_clingo(text), text
        with_runs += any(statement.run_of for statement in split_statements(text, "")[0])
    assert with_runs > programs // 4


@pytest.mark.parametrize("engine", ["asp", "sat", "frontier"])
def test_rules_read_a_long_run_of_facts_without_a_warning(engine):
    text = "".join(f'arc({n},{n + 1},"n{n}").\n' for n in range(3_000))
    text += (
        "arc(3000,0,last). reach(2990). reach(Y) :- reach(X), arc(X,Y,_), X > 1000. { pick(X) } :- reach(X), X < 2992."
    )
    result = pysolve.solve(pysolve.parse(text), engine, n=0)
    assert (len(result.solutions), result.warnings) == (8, ())
    assert set(result.solutions) == by_clingo(text)[1]


def test_a_constant_from_the_command_line_reaches_a_long_run():
    text = "".join(f"p({n},k).\n" for n in range(6_000)) + "q(V) :- p(_,V). #show q/1."
    assert pysolve.solve(pysolve.parse(text, constants={"k": 3})).solutions == ({"q(3)"},)


def test_a_long_run_is_shown_only_if_asked_and_draws_only_true_warnings():
    text = "".join(f"p({n}).\n" for n in range(10_000)) + "q(X) :- p(X), X < 1. #show q/1. #show r/1."
    result = pysolve.solve(pysolve.parse(text))
    assert result.solutions == ({"q(0)"},)
    assert result.warnings == ("<string>:10001: no atoms over signature occur in program: r/1",)


def test_long_models_have_each_symbol_written_once(monkeypatch):
    written = []

    def watched(symbols):
        written.extend(symbols)
        return texts_of_many(symbols)

    monkeypatch.setattr("pysolve.ground.symbols.texts_of_many", watched)
    first, second, third = (clingo.parse_term(text)._rep for text in ("p(1)", '"a, b"', "-q"))
    writer = LongModelWriter()
    assert list(writer.texts_of([first, second])) == ["p(1)", '"a, b"']
    assert list(writer.texts_of([third, first])) == ["-q", "p(1)"]
    assert list(writer.texts_of([second])) == ['"a, b"']
    assert written == [first, second, third]


def test_a_long_solution_is_read_fact_by_fact():
    instance = pysolve.parse("{ p(1..10000) }. :- p(10000).")
    solution = "".join(f"p({n}).\n" for n in range(1, 10_000))
    assert pysolve.check(instance, solution).valid
    assert not pysolve.check(instance, solution + "p(10000).").valid


def test_editing_a_long_board_replaces_its_inputs_and_keeps_other_facts():
    instance = pysolve.parse(islands(""))
    edited = with_facts(islands("author(me)."), instance, {"island": [(1, 1, 1)]})
    assert edited.split() == ["puzzle(hashi).", "island(1,1,1).", "author(me)."]


def islands(last):
    return "puzzle(hashi).\n" + "".join(f"island({n},1,2).\n" for n in range(1, 101)) + last


@pytest.mark.parametrize(("last", "clue"), [("island(101,1,1).", 1), ("island(101, 1, unknown).", "unknown")])
def test_a_run_of_inputs_is_read_as_its_facts(last, clue):
    assert pysolve.parse(islands(last)).facts == {"island": (*((n, 1, 2) for n in range(1, 101)), (101, 1, clue))}


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("island(50,1,3).", "contradicts island.50,1,2. on line 51"),
        ("island(0,1,3).", "count from 1"),
        ("island(5,5).", "arity"),
        ("islnad(5,5,1).", "unknown predicate"),
    ],
)
def test_a_fault_in_a_run_of_inputs_names_its_own_line(last, words):
    with pytest.raises(pysolve.InputError, match=f":102: .*{words}"):
        pysolve.parse(islands(last))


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


def test_a_long_solution_is_printed_whole_and_in_order(cli):
    """`p(1)` is shown twice, as an atom and as a term."""
    text, atoms = "p(1..51000). #show p(1).", [f"p({number})" for number in range(1, 51_001)]
    assert cli("-", "-n", 1, stdin=text).stdout.splitlines()[0].split() == atoms
    assert cli("-", "-n", 2, stdin=text).stdout.splitlines()[1].split() == atoms
    assert json.loads(cli("-", "--json", stdin=text).stdout)["solutions"] == [atoms]


def test_a_long_solution_is_a_set_of_its_atoms():
    atoms = frozenset(f"p({term})" for term in PLAIN_TERMS)
    solution = LongSolution([clingo.parse_term(atom)._rep for atom in [*atoms, *atoms]])
    assert sorted(solution) == sorted(atoms) and len(solution) == len(atoms) and solution == atoms
    assert "p(7)" in solution and "p(8)" not in solution and solution | {"q"} == atoms | {"q"}
    assert type(copy := pickle.loads(pickle.dumps(solution))) is frozenset and copy == atoms


def test_sorting_many_atoms_changes_none(monkeypatch):
    terms = [*PLAIN_TERMS, '"007"', '"0"', '"00"', "100", "-100", '"1.50"', '"123456789012345"', "a0", "a00b10"]
    atoms = [f"p({first},{second})" for first in terms for second in terms]
    few = in_order(atoms)
    monkeypatch.setattr("pysolve.syntax.atoms._MANY", 7)
    assert in_order(atoms) == few and sorted(few) == sorted(atoms)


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


def test_a_stream_arrives_in_packs_between_its_neighbours_and_whole_up_to_an_error():
    def items():
        yield from range(1234)
        raise pysolve.Declined("no more")

    incoming, outgoing = os.pipe()
    outbox = pipes.Outbox(outgoing)
    outbox.send("before")
    with pytest.raises(pysolve.Declined):
        outbox.send(pipes.Stream(items(), tuple))
    outbox.send("after")
    os.close(outgoing)
    with open(incoming, "rb") as file:
        first, *packs, last = pipes.take_whole(bytearray(file.read()))
    assert (first, sum(packs, ()), last) == ("before", tuple(range(1234)), "after")


def test_a_long_listing_is_numbered_and_whole_in_every_format(cli, rows):
    expected = by_clingo(DIGITS)[1]
    *paragraphs, closing = cli("-", 0, stdin=DIGITS).stdout.split("\n\n")
    assert [each.splitlines()[0] for each in paragraphs] == [f"Solution {n}" for n in range(1, 1001)]
    assert {frozenset(each.splitlines()[1].split()) for each in paragraphs} == expected
    assert closing.startswith("1000 solutions, and that is all")

    (row,) = rows("-", 0, stdin=DIGITS)
    assert (len(row["solutions"]), set(map(frozenset, row["solutions"])), row["complete"]) == (1000, expected, True)
    witnesses = json.loads(cli("-", 0, "--outf=2", stdin=DIGITS).stdout)["Call"][0]["Witnesses"]
    assert sorted(each["Value"] for each in witnesses) == sorted(map(sorted, expected))
    assert cli("-", 0, "--quiet=2", stdin=DIGITS).stdout.startswith("1000 solutions, and that is all")
    assert len(cli("-", 0, "--table", "digit", stdin=DIGITS).stdout.split("\n\n")) == 1001


def test_a_limit_keeps_the_whole_flood_that_came_before_a_long_silence(cli):
    hard = pigeons(14).replace(":- P =", ":- hard, P =")
    text = f"{DIGITS} {{ hard }}. #heuristic hard. [9,false] {hard}"
    done = cli("-", 0, "--heuristic=Domain", stdin=text, limit_when=driven.a_thousand_are_listed)
    assert (done.returncode, done.stdout.count("Solution ")) == (3, 1000)


@pytest.mark.parametrize("conflicts", [0, 1, 3_000])
@pytest.mark.parametrize("n", [1, 3, 100])
def test_an_easy_search_that_runs_out_of_conflicts_loses_nothing(monkeypatch, programs, conflicts, n):
    monkeypatch.setattr("pysolve.engines.asp._EASY_CONFLICTS", conflicts)
    queens = "1 { q(R,1..6) } 1 :- R = 1..6. :- q(R,C), q(Y,X), R < Y, |C-X| = (0; Y-R)."
    for text in (queens, pigeons(4), *map(random_program, range(programs // 10))):
        result = pysolve.solve(pysolve.parse(f"%@ tune --sign-def=pos\n{text}"), n=n)
        cost, solutions = by_clingo(text)
        assert result.cost == cost and set(result.solutions) <= solutions, text
        assert len(set(result.solutions)) == len(result.solutions) == min(n, len(solutions)), text
        assert not result.complete or len(solutions) <= n, text
