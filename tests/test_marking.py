"""`compare` with several encodings. Every planted bug must be caught, with a witness that plain clingo confirms."""

import csv
import json
import re
from itertools import islice

import clingo
import driven
import pytest
from programs import random_program, recursive_program
from support import ENCODINGS, INSTANCES, by_clingo

import pysolve
from pysolve.comparing.random_runs import sampler_for
from pysolve.equivalence import check as equivalence
from pysolve.inputs.settings import Settings
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.syntax.atoms import fact_atoms

QUEENS = """%@ input board(1..20) required once
{ queen(1..N,1..N) } :- board(N).
:- board(N), R = 1..N, not 1 { queen(R,C) } 1.
:- board(N), C = 1..N, 2 { queen(R,C) }.
:- queen(A,B), queen(C,D), A < C, C-A = |B-D|.
#show queen/2.
"""
OUTPUT = {"queens": ("queen", 2), "sudoku": ("digit", 3), "slitherlink": ("segment", 4), "hashi": ("bridge", 5)}
BUGS = {
    "queens": [("C-A = |B-D|", "C-A = B-D"), ("#show", ":- queen(1,2). #show")],
    "sudoku": [
        (":- number(B), number(D), not 1 { digit(R,C,D) : box(R,C,B) } 1.", ""),
        (":- given(R,C,D),", ":- given(R,C,D), D < 9,"),
    ],
    "slitherlink": [(":- visited(R,C), not reached(R,C).", ""), (":- not visited(_,_).", "")],
    "hashi": [(":- land(R,C), not reached(R,C).", ""), (":- across(R,C), down(R,C).", ":- across(R,C).")],
}
REWRITES = {
    "queens": (":- board(N), C = 1..N, 2 { queen(R,C) }.", ":- queen(A,C), queen(B,C), A < B."),
    "sudoku": (":- given(R,C,D), not digit(R,C,D).", ":- given(R,C,D), digit(R,C,E), E != D."),
    "slitherlink": (":- not visited(_,_).", ":- #count { R,C : visited(R,C) } < 4."),
    "hashi": ("(R,C) = #min {", "(R,C) = #max {"),
}


def rules_of(puzzle):
    text = QUEENS if puzzle == "queens" else (ENCODINGS / f"{puzzle}.lp").read_text()
    return "\n".join(line for line in text.splitlines() if not line.startswith("%"))


def changed(puzzle, right, wrong):
    assert right in rules_of(puzzle)
    return rules_of(puzzle).replace(right, wrong)


def has_solution(rules, facts, atoms, predicate):
    """By plain clingo: whether some answer set has exactly these atoms of the predicate."""
    control = clingo.Control(["--warn=none"])
    control.add(rules + facts)
    control.ground([("base", [])])
    possible = {str(atom.symbol): atom.literal for atom in control.symbolic_atoms.by_signature(*predicate)}
    literals = [literal if text in atoms else -literal for text, literal in possible.items()]
    return set(atoms) <= possible.keys() and control.solve(literals).satisfiable


@pytest.fixture
def path(write, tmp_path):
    write("puzzles/queens.lp", QUEENS)
    return {"PYSOLVE_PATH": str(tmp_path / "puzzles")}


@pytest.mark.parametrize("puzzle", OUTPUT)
def test_a_class_is_marked(puzzle, cli, write, path):
    name, arity = OUTPUT[puzzle]
    variables = ",".join("ABCDE"[:arity])
    texts = {f"bug{number}": changed(puzzle, *bug) for number, bug in enumerate(BUGS[puzzle])}
    texts["right"] = changed(puzzle, *REWRITES[puzzle])
    for file, text in texts.items():
        write(f"class/{file}.lp", text)
        write(f"class/{file}_renamed.lp", re.sub(rf"\b{name}\b", "mine", text))
        write(f"class/{file}_renamed.map.lp", f"{name}({variables}) :- mine({variables}). #show {name}/{arity}.")
    total = {"sudoku": 4, "queens": 16}.get(puzzle, 40)
    done = cli("compare", "--random", total, "--puzzle", puzzle, "--encoding", "class", "--json", "-j", 2, env=path)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 1 and len(rows[-1]["encodings"]) == 6
    assert sum(row["status"] != "unsatisfiable" for row in rows) >= total / 3
    for mark in rows[-1]["encodings"]:
        if "right" in mark["file"]:
            assert mark["agree"] and mark["outcome"] == "same" and "solutions" in mark["compared"], mark
            continue
        assert not mark["agree"] and mark["outcome"] == "differs", mark
        sides = {mark["file"]: texts[mark["file"][6:10]], "reference": rules_of(puzzle)}
        witness = mark["witness"]
        assert has_solution(sides[witness["has"]], mark["instance"], witness["solution"], (name, arity))
        assert not has_solution(sides[witness["lacks"]], mark["instance"], witness["solution"], (name, arity))


def test_rooks_are_no_queens(cli, write, path):
    write("rooks.lp", changed("queens", ":- queen(A,B), queen(C,D), A < C, C-A = |B-D|.", ""))
    done = cli("compare", "-", "--encoding", "rooks.lp", stdin="puzzle(queens). board(5).", env=path)
    assert done.returncode == 1 and "120 for asp, and 10 for reference" in done.stdout


def test_equal_counts_do_not_pass_for_equal_solutions(cli, rows, write):
    write("mine.lp", rules_of("hashi").replace("#show bridge/5.", "#show. #show b(A,B,C,D,3-N) : bridge(A,B,C,D,N)."))
    command = ["compare", INSTANCES / "hashi" / "several.lp", "--encoding", "mine.lp"]
    assert rows(*command)[0]["compared"] == ["status", "count"]
    assert cli(*command, "-q").stdout == "agree on status and count only\n"
    assert "agree" not in cli(*command).stdout
    write("names.lp", "#show bridge(A,B,C,D,3-N) : bridge(A,B,C,D,N).")
    done = cli(*command, "--map", "names.lp")
    assert done.returncode == 1 and "asp and dp differ on the set of solutions" in done.stdout


def marked(write, reference, *others, facts="unused.", **options):
    files = [write(f"e{number}.lp", text) for number, text in enumerate([reference, *others])]
    return pysolve.compare_encodings(files, write("facts.lp", facts), **options)[1:]


def test_large_sets_of_equal_size_that_differ_in_one_solution(write):
    free = "{ a(1..20) }. #show a/1."
    (mark,) = marked(write, free + ":- 20 { a(X) }.", free + ":- a(1), not 2 { a(X) }.")
    assert mark.outcome == "differs" and len(mark.witness.solution) in (1, 20)
    assert mark.witness.has.endswith("e1.lp") == (len(mark.witness.solution) == 20)


PARITY = "{ a(1..30) }. #show a/1."
BY_CHAIN = PARITY + "odd(X) :- a(X), not odd(X-1). odd(X) :- not a(X), odd(X-1), X <= 30. :- odd(30)."
BY_HIDDEN_CHOICE = "{ odd(1..29) }. a(X) :- odd(X), not odd(X-1). a(X) :- not odd(X), odd(X-1). #show a/1."
BY_COUNT = PARITY + ":- N = #count { X : a(X) }, N \\ 2 = 1."


def test_large_sets_are_proved_the_same_by_search_or_by_counting(write):
    marks = marked(write, BY_CHAIN, BY_COUNT, BY_HIDDEN_CHOICE, BY_HIDDEN_CHOICE + ":- odd(3), odd(9), a(20).")
    assert [mark.outcome for mark in marks] == ["same", "same", "differs"] and marks[2].witness.has == "reference"
    (mark,) = marked(write, BY_HIDDEN_CHOICE, BY_HIDDEN_CHOICE.replace("odd", "other"))
    assert mark.outcome == "same"


def test_what_neither_way_settles_is_undecided(write, limit_when):
    hidden = "{ h(1..40,1..2) }. a(X) :- h(X,_). #show a/1."
    (mark,) = marked(write, hidden, hidden, time_limit=limit_when(driven.the_status_is_compared))
    assert (mark.outcome, mark.compared, mark.at_limit, mark.agree) == ("undecided", ("status",), True, False)


def test_only_optimal_solutions_count(write):
    rules = "{ a(1..12) }. #show a/1. "
    marks = marked(
        write,
        rules + ":- not 6 { a(X) }. #minimize { 1,X : a(X) }.",
        rules + ":- not 6 { a(X) } 9. #minimize { 1,X : a(X) }.",
        rules + ":- not 6 { a(X) }. :- a(1), a(2), a(3), a(4), a(5), a(7). #minimize { 1,X : a(X) }.",
        rules + ":- not 7 { a(X) }. #minimize { 1,X : a(X) }.",
    )
    assert [mark.outcome for mark in marks] == ["same", "differs", "differs"] and "optimum" in marks[0].compared
    assert marks[1].witness.solution == {f"a({x})" for x in (1, 2, 3, 4, 5, 7)}


@pytest.mark.parametrize("make", [random_program, recursive_program])
def test_the_search_for_a_witness_matches_clingo(make, monkeypatch, programs):
    """Each program is held to itself without one line. Listing is switched off, so that only search can settle it."""
    monkeypatch.setattr(equivalence._EquivalenceCheck, "compare_listings", lambda *_: None)
    monkeypatch.setattr(equivalence._EquivalenceCheck, "match_predicates", lambda *_: None)
    outcomes = []
    for seed in range(programs // 8):
        _, *lines = make(seed).splitlines()
        texts = [
            "\n".join(lines),
            "\n".join(line for at, line in enumerate(lines) if at != seed % 7 or "#show" in line),
        ]
        instances = [pysolve.parse(text + "\nzz.", format="facts") for text in texts]
        (_, one), (_, other) = (by_clingo(text + "\nzz.") for text in texts)
        check = equivalence._EquivalenceCheck(*instances, ("one", "other"))
        try:
            list(check.run())
        except pysolve.Declined:
            continue
        witness = check.known.witness
        assert "solutions" in check.known.compared and (witness is None) == (one == other), texts
        assert witness is None or witness.solution in (one - other if witness.has == "one" else other - one), texts
        outcomes.append(witness is None)
    assert min(outcomes.count(True), outcomes.count(False)) > len(outcomes) / 8


def test_one_bad_submission_costs_one_row(cli, write, path):
    write("class/a_broken.lp", "queen(X) :- not board(X).")
    write("class/b_endless.lp", rules_of("queens") + "n(0). n(X+1) :- n(X).")
    write("class/c_right.lp", rules_of("queens"))
    write("class/d_renamed.lp", rules_of("queens").replace("queen", "q"))
    command = ["compare", write("six.lp", "puzzle(queens). board(6)."), "--encoding", "class", "--memory-limit", "150M"]
    done = cli(*command, "-q", env=path)
    outcomes = [line.split()[-1] for line in done.stdout.splitlines()]
    assert (outcomes, done.returncode) == (["error", "undecided", "same", "same"], 2)
    write("names.lp", "queen(R,C) :- q(R,C), R > 1.")  # A given map goes before a guessed one.
    assert cli(*command, "-q", "--map", "names.lp", env=path).stdout.split()[-3::2] == ["same", "differs"]


def test_a_bad_instance_or_reference_is_refused(refusal, write):
    write("a.lp", "{ a }.")
    write("broken.lp", "{ a")
    assert "broken.lp" in refusal("compare", write("i.lp", "b."), "--encoding", "broken.lp", "--encoding", "a.lp")
    assert "missing.lp" in refusal("compare", "missing.lp", "--encoding", "a.lp", "--encoding", "broken.lp")


def test_without_a_solution_nothing_is_confirmed(cli, write):
    for name in ("one.lp", "other.lp"):
        write(name, "%@ input n(1..5) required once\n{ a(X) } :- n(X). :- n(_). #show a/1.")
    done = cli("compare", "--random", 3, "--encoding", "one.lp", "--encoding", "other.lp")
    assert "undecided" in done.stdout and "no instance had a solution" in done.stdout
    assert cli("compare", "--random", 3, "--encoding", "one.lp", "-q").stdout == "inconclusive\n"


@pytest.mark.parametrize("puzzle", ["sudoku", "slitherlink", "dominoes", "hashi", "snakes"])
def test_half_of_the_random_instances_have_a_solution(puzzle):
    with Pool(1, Limits()) as pool:
        drawn = sampler_for(Settings(puzzle), []).instances(1, pool)
        texts = [rules_of(puzzle) + "".join(f"{atom}." for atom in fact_atoms(next(drawn))) for _ in range(6)]
    assert sum(pysolve.solve(pysolve.parse(text)).status != "unsatisfiable" for text in texts) >= 3


STRIPES = """%@ input size(rows, columns) required once
{ on(1..H,1..W) } :- size(H,W).
:- on(R,C), on(R,C+1).
:- on(R,C), on(R+1,C).
"""


def test_random_boards_have_long_lines(write):
    encodings = [write("right.lp", STRIPES), write("wrong.lp", STRIPES + ":- on(R,C), on(R+4,C).")]
    assert pysolve.compare_encodings(encodings, random=40)[1].outcome == "differs"


def test_random_boards_have_a_declared_size(write):
    encodings = [write(name, "%@ sizes 2x5\n" + STRIPES) for name in ("one.lp", "other.lp")]
    assert pysolve.compare_encodings(encodings, random=2)[1].outcome == "same"


MOVES = "act(mv(I)) :- i(I). {choice} #show. #show A : do(A)."
ANY_SET = "{ a(1..N) } :- n(N). #show a/1."


@pytest.mark.parametrize(
    ("facts", "reference", "candidate", "verdict"),
    [
        ("i(1..3).", MOVES.format(choice="do(mv(1))."), "mv(2) :- i(2). #show mv/1.", "differs"),
        ("i(1..3).", MOVES.format(choice="1 { do(A) : act(A) } 1."), "1 { mv(I) : i(I) } 1. #show mv/1.", "same"),
        ("n(3).", ANY_SET, f"{ANY_SET} -a(X) :- X = 1..N, n(N), not a(X). #show -a/1.", "same"),
        ("n(3).", ANY_SET, f"{ANY_SET} :- a(X), @odd(X) = 1.", "undecided"),
    ],
    ids=["terms that differ", "terms beside atoms", "an extra negated predicate", "a dropped rule"],
)
def test_what_is_shown_is_taken_from_the_ground_program(cli, write, facts, reference, candidate, verdict):
    encodings = ["--encoding", write("reference.lp", reference), "--encoding", write("candidate.lp", candidate)]
    done = cli("compare", write("facts.lp", facts), *encodings)
    (line,) = [line for line in done.stdout.splitlines() if "candidate.lp" in line][:1]
    assert verdict in line.split() and done.returncode == (verdict == "differs")


def test_a_broken_reference_is_not_the_candidates_fault(cli, write):
    broken = write("broken.lp", f"{ANY_SET} big(N*2000000000) :- n(N).")
    done = cli("compare", write("n.lp", "n(3)."), "--encoding", broken, "--encoding", write("plain.lp", ANY_SET))
    said = done.stdout + done.stderr
    assert done.returncode == 2 and "broken.lp:1" in said and "reference" in said and "without" not in said


GRAPHS = """%@ input node(1..6) required
%@ input arc(node, node)
%@ assume :- arc(X,X).
#defined arc/2.
"""
REFERENCE_CYCLE = """{ in(X,Y) } :- arc(X,Y), node(X), node(Y).
%@ rule out: node {X} needs exactly one arc out
:- node(X), not 1 { in(X,_) } 1.
:- node(Y), not 1 { in(_,Y) } 1.
r(X) :- X = #min { Y : node(Y) }.
r(Y) :- r(X), in(X,Y).
%@ rule reach: node {X} must be on the one cycle
:- node(X), not r(X).
#show in/2.
"""
TEXTBOOK_CYCLE = """1 { in(X,Y) : arc(X,Y) } 1 :- node(X).
1 { in(X,Y) : arc(X,Y) } 1 :- node(Y).
start(X) :- node(X), X <= Y : node(Y).
r(Y) :- start(X), in(X,Y).
r(Y) :- r(X), in(X,Y).
:- node(X), not r(X).
#show in/2.
"""
SUBMISSIONS = {
    "=right.lp": TEXTBOOK_CYCLE,
    "renamed.lp": TEXTBOOK_CYCLE.replace("in(", "hc(").replace("in/2", "hc/2"),
    "typo.lp": TEXTBOOK_CYCLE.replace("not r(X)", "not reach(X)"),
    "unconnected.lp": TEXTBOOK_CYCLE.replace(":- node(X), not r(X).", ""),
}
TWO_TRIANGLES = "node(1..6). arc(1,2;2,3;3,1;4,5;5,6;6,4;3,4;6,1)."


@pytest.fixture
def course(write):
    """The arguments that hold the submissions to the reference."""
    write("reference.lp", GRAPHS + REFERENCE_CYCLE)
    write("graph.lp", TWO_TRIANGLES)
    return ["--encoding=reference.lp", *(f"--encoding={write(name, text).name}" for name, text in SUBMISSIONS.items())]


def test_random_graphs_have_arcs_only_between_nodes(cli, course):
    marks = json.loads(cli("compare", "--random", 40, *course, "--json").stdout.splitlines()[-1])["encodings"]
    assert [each["outcome"] for each in marks] == ["reference", "same", "same", "differs", "differs"]
    assert marks[2]["guess"] == "taking hc/2 for in/2"
    assert marks[3]["instance"].count("(") == 4 and marks[4]["instance"].count("(") == 8
    assert marks[1]["warnings"] == [] and "reach(X)" in marks[3]["warnings"][0]


@pytest.mark.parametrize(
    "assumption", [":- arc(X,Y), not arc(Y,X).", ":- node(X), not arc(X,_).", ":- not 3 { node(_) }."]
)
def test_every_drawn_instance_meets_the_assumptions(write, assumption):
    path = write("reference.lp", f"{GRAPHS}%@ assume {assumption}\n{REFERENCE_CYCLE}")
    settings = Settings(encoding=str(path)).prepared()
    with Pool(1, Limits()) as pool:
        drawn = list(islice(sampler_for(settings, [settings.rules_in(str(path))]).instances(0, pool), 12))
    texts = {" ".join(f"{each}." for each in fact_atoms(facts)) for facts in drawn}
    rules = f"{assumption} :- arc(X,X). :- arc(X,_), not node(X). :- arc(_,Y), not node(Y)."
    assert len(texts) > 6 and all(by_clingo(text + rules)[1] for text in texts)


@pytest.mark.parametrize(
    ("header", "facts", "words"),
    [
        (GRAPHS, "node(1).\narc(1,2).", "graph.lp:2: arc(1,2) needs node(2)"),
        (GRAPHS, "node(1). arc(1,1).", "break the assumption `:- arc(X,X).` of reference.lp:3, with X=1"),
        (GRAPHS + "%@ assume :- r(1).\n", "node(1).", "reads r/1, which is no input"),
        (GRAPHS + "%@ assume a :- node(1).\n", "node(1).", "an assumption is a constraint"),
        (GRAPHS + "%@ assume :- not node(X).\n", "node(1).", "reference.lp:5: unsafe variable X"),
    ],
)
def test_facts_outside_the_kinds_or_assumptions_are_refused(refusal, write, header, facts, words):
    write("reference.lp", header + REFERENCE_CYCLE)
    assert words in refusal("--encoding", "reference.lp", write("graph.lp", facts).name)


def test_older_declarations_keep_their_meaning():
    instance = pysolve.parse("%@ assume the mode is fast\n%@ input mode(fast)\nmode(fast). a :- mode(_).")
    assert instance.facts == {"mode": (("fast",),)} and "it means the constant fast" in instance.warnings[0]


def test_feedback_names_the_rule_and_whose_count_is_whose(cli, course, tmp_path):
    done = cli("compare", "graph.lp", *course, "--feedback", "out", "--csv", "marks.csv")
    assert "the count: 2 for unconnected.lp, and 1 for reference" in done.stdout
    texts = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert texts.keys() == {"=right.txt", "renamed.txt", "typo.txt", "unconnected.txt"}
    assert "reach: node 4 must be on the one cycle" in texts["unconnected.txt"]
    assert "typo.lp:6: :- node(X), not reach(X)." in texts["typo.txt"] and "warning: typo.lp:6" in texts["typo.txt"]
    with open(tmp_path / "marks.csv", newline="") as file:
        marks = [(row["encoding"], row["instance"], row["outcome"]) for row in csv.DictReader(file)]
    assert marks[1:3] == [("'=right.lp", "graph.lp", "same"), ("renamed.lp", "graph.lp", "same")] and len(marks) == 5


def test_only_what_it_wrote_is_replaced(cli, refusal, course, tmp_path):
    arguments = ("compare", "graph.lp", *course, "--feedback", "out", "--csv", "marks.csv")
    assert [cli(*arguments).returncode for _ in "12"] == [1, 1]
    edited = "See me.\n" + (tmp_path / "out" / "typo.txt").read_text()
    (tmp_path / "out" / "typo.txt").write_text(edited)
    assert "did not write" in refusal(*arguments) and (tmp_path / "out" / "typo.txt").read_text() == edited
    assert "holds no marks" in refusal("compare", "graph.lp", *course, "--csv", "graph.lp")
    assert (tmp_path / "graph.lp").read_text() == TWO_TRIANGLES


def test_a_guessed_map_fails_nobody(write):
    reference = write("reference.lp", GRAPHS + REFERENCE_CYCLE)
    turned = write("turned.lp", TEXTBOOK_CYCLE.replace("#show in/2.", "from(Y,X) :- in(X,Y). #show from/2."))
    _, mark = pysolve.compare_encodings([reference, turned], [write("graph.lp", TWO_TRIANGLES)])
    assert mark.outcome == "undecided" and "taking from/2 for in/2, the solutions differ" in mark.reason
