"""The bundled encodings, and encodings that users add."""

import os
import re
import sys
import zlib

import clingo
import pytest
from support import ENCODINGS, INSTANCES, RING, by_clingo, pigeons
from test_conformance import models_of, optimum_of

import pysolve
from pysolve.puzzles.fingerprints import fingerprint
from pysolve.puzzles.registry import encoding_of, extras_of

DOMINOES = """
{ d(R,C,R,C+1) } :- R=1..n, C=1..n-1.  { d(R,C,R+1,C) } :- R=1..n-1, C=1..n.
:- R=1..n, C=1..n, not 1 { d(R,C,Y,X); d(Y,X,R,C) } 1.
"""
SMALL = ["hashi/wikipedia", "hashi/several", "hashi/none", "castles/4x2", "snakes/statement-0", "sudoku/minimal"]


@pytest.mark.parametrize("name", [*SMALL, "slitherlink/7x7", "sudoku/none"])
def test_plain_clingo_gives_the_same_solutions(name):
    path = INSTANCES / f"{name}.lp"
    cost, expected = by_clingo((ENCODINGS / f"{path.parent.name}.lp").read_text() + path.read_text())
    result = pysolve.solve(pysolve.load(path), n=0)
    assert (result.cost, set(result.solutions), result.warnings) == (cost, expected, ())


@pytest.mark.parametrize("name", ["snakes", "hashi", "castles"])
def test_extras_know_their_encoding(name):
    """After a change to the rules, check that the checker and the DP still fit them, then update this number."""
    encoding = encoding_of(name)
    assert hex(extras_of(name).fingerprint) == hex(fingerprint(encoding.source, encoding.declarations.inputs))


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("snakes", "size(n,n)."),
        ("dominoes", "size(n,n)."),
        ("slitherlink", "size(n,n)."),
        ("castles", "width(n). height(n)."),
        ("hashi", "island(R,C,4) :- R=1..n, C=1..n, (R+C)\\3=0. no_loops."),
    ],
)
def test_ground_programs_are_linear_in_the_board(name, facts):
    class Size(clingo.Observer):
        literals = 0

        def rule(self, choice, head, body):
            self.literals += len(head) + len(body)

        def weight_rule(self, choice, head, bound, body):
            self.rule(choice, head, body)

    sizes = []
    for side in (18, 36):
        control = clingo.Control([f"-c n={side}"])
        control.register_observer(size := Size(), replace=True)
        control.add((ENCODINGS / f"{name}.lp").read_text() + facts)
        control.ground([("base", [])])
        sizes.append(size.literals)
    assert 3 < sizes[1] / sizes[0] < 5


def test_published_counts():
    three_lines = pysolve.parse(DOMINOES, constants={"n": 12})
    assert pysolve.count(three_lines, "frontier") == 53060477521960000
    result = pysolve.solve(pysolve.load(INSTANCES / "dominoes" / "8x8.lp"))
    assert (result.engine, result.answer) == ("frontier", 12988816)
    cycles = pysolve.load(INSTANCES / "slitherlink" / "empty-3x3.lp")
    assert pysolve.count(cycles, "asp") == pysolve.count(cycles, "sat") == 213


def test_the_lp_refutes_counting_arguments():
    result = pysolve.solve(pysolve.load(INSTANCES / "dominoes" / "mutilated-30x30.lp"), "sat")
    assert (result.status, result.answer) == ("unsatisfiable", 0) and "LP" in result.stats[-1]
    crowded = pigeons(14).replace(":- in(P,H), in(Q,H), P < Q.", ":- H=1..14, #sum { 2,P : in(P,H) } > 2.")
    assert "LP" in pysolve.solve(pysolve.parse(crowded), "sat").stats[-1]


def test_large_weights_stay_small_and_exact():
    weights = [2_000_000_000 - 7919 * i**3 for i in range(1, 15)]
    text = "".join(f"w({i},{weight})." for i, weight in enumerate(weights))
    instance = pysolve.parse(text + "5 { x(I) : w(I,_) } 5. #maximize { W,I : x(I), w(I,W) }. #show x/1.")
    for engine in ("asp", "sat", "frontier"):
        assert pysolve.solve(instance, engine).cost == (-sum(weights[:5]),)
        assert pysolve.count(instance, engine) == 1
    knapsack = pysolve.parse("{ x(1..60) }. :- #sum { 1000003*I+I*I*I,I : x(I) } > 700000000. #show x/1.")
    assert len(pysolve.export(knapsack).splitlines()) < 30_000


@pytest.mark.parametrize(
    ("text", "engine", "reason"),
    [
        ("#theory t { x {}; &a/0 : x, any }. &a {}.", "sat", "theory atoms"),
        ("a; b. a :- b. b :- a.", "sat", "head-cycle-free"),
        ("{ a; b }. c :- a. c :- b. #show c/0.", "frontier", "hidden choices"),
        ("{ d; e }. a :- b, c. b :- a. c :- a. b :- d. c :- e.", "frontier", "recursion that is not linear"),
        ("{ a }.", "dp", "no hand-written DP"),
    ],
)
def test_engines_decline_by_name(text, engine, reason):
    with pytest.raises(pysolve.Declined, match=f"engine {engine} declines.*{reason}"):
        pysolve.count(pysolve.parse(text), engine)
    assert pysolve.count(pysolve.parse(text)) == len(by_clingo(text)[1])


def test_frontier_declines_at_its_memory_limit(monkeypatch):
    monkeypatch.setattr("pysolve.events.Goal.table_bytes", 200_000)
    with pytest.raises(pysolve.Declined, match="memory limit"):
        pysolve.count(pysolve.parse(DOMINOES, constants={"n": 16}), "frontier")


def test_exports_are_complete_in_themselves():
    for name in ("hashi/wikipedia", "hashi/none", "slitherlink/empty-3x3"):
        instance = pysolve.load(INSTANCES / f"{name}.lp")
        assert models_of(pysolve.export(instance)) == set(pysolve.solutions(instance, "asp"))
    snakes = pysolve.load(INSTANCES / "snakes" / "statement-0.lp")
    assert optimum_of(pysolve.export(snakes, "wcnf")) in set(pysolve.solutions(snakes, "dp"))


def test_aspif_export_runs_under_clingo(write):
    control = clingo.Control(["0"])
    control.load_aspif([str(write("ring.aspif", pysolve.export(pysolve.parse(RING), "aspif")))])
    with control.solve(yield_=True) as models:
        assert [len(model.symbols(shown=True)) for model in models] == [4]


def test_an_edited_encoding_changes_the_answer_and_retires_the_dp(write, monkeypatch):
    rules = (ENCODINGS / "castles.lp").read_text().replace("height(H), odd(W,H)", "height(H), not odd(W,H)")
    monkeypatch.setenv("PYSOLVE_PATH", str(write("mine/castles.lp", rules).parent))
    instance = pysolve.parse("width(4). height(2).")
    assert pysolve.solve(instance).answer == 2**4 - 1 - 10
    with pytest.raises(pysolve.Declined, match="bundled rules"):
        pysolve.solve(instance, "dp")


def test_a_bare_encoding_keeps_the_puzzles_question(write):
    rules = "\n".join(line for line in (ENCODINGS / "snakes.lp").read_text().splitlines() if "%" not in line)
    scaled = write("mine.lp", rules.replace("1,R,C : end", "5,R,C : end"))
    result = pysolve.solve(pysolve.load(INSTANCES / "snakes" / "statement-0.lp", encoding=scaled))
    assert (result.answer, result.cost) == (2, (20,)) and "●" in result.text()


def test_a_file_on_the_path_is_a_puzzle(cli, tmp_path):
    assert cli("new", "rooks").returncode == 0
    path = {"PYSOLVE_PATH": str(tmp_path)}
    assert cli("count", "rooks-example.lp", "-q", env=path).stdout == "2\n"
    assert cli("count", "rooks.lp", "rooks-example.lp", "-q").stdout == "2\n"
    assert "rooks" in cli("list", env=path).stdout
    assert cli("compare", "--random", 10, "--puzzle", "rooks", env=path).returncode == 0
    (tmp_path / "rooks.lp").write_text("mine")
    (tmp_path / "rooks-example.lp").unlink()
    assert cli("new", "rooks").returncode == 2
    assert os.listdir(tmp_path) == ["rooks.lp"] and (tmp_path / "rooks.lp").read_text() == "mine"


def test_another_package_supplies_a_puzzle(cli, write, tmp_path):
    write("site/coins.lp", "%@ input coins(1..)\n%@ ask count\n{ heads(1..N) } :- coins(N).\n#show heads/1.")
    write(
        "site/coins.py",
        "import pathlib, pysolve\n"
        "PUZZLE = pysolve.Puzzle(pathlib.Path(__file__).with_suffix('.lp'),\n"
        "    dp=lambda facts, request: pysolve.Outcome([], 2 ** facts['coins'][0][0]))",
    )
    write("site/coins-1.dist-info/METADATA", "Name: coins\nVersion: 1\n")
    write("site/coins-1.dist-info/entry_points.txt", "[pysolve.puzzles]\ncoins = coins:PUZZLE\n")
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *sys.path, str(ENCODINGS.parent)])}
    for engine in ("dp", "asp"):
        assert cli("count", "-", "-q", "--engine", engine, stdin="coins(5).", env=env).stdout == "32\n"
    (advice,) = re.findall(r"add (fingerprint=0x\w+)", cli("-", stdin="coins(5).", env=env).stderr)
    plugin = tmp_path / "site" / "coins.py"
    for value in (advice, f"fingerprint={zlib.crc32(b'{ heads(1..N) } :- coins(N). #show heads/1.')}"):  # Version 1.
        plugin.write_text(plugin.read_text().split("[0][0])")[0] + f"[0][0]), {value})")
        done = cli("count", "-", "-q", "--engine", "dp", stdin="coins(5).", env=env | {"PYTHONDONTWRITEBYTECODE": "1"})
        assert (done.stdout, done.stderr) == ("32\n", "")


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ("%@ titel X", "did you mean title"),
        ("%@ input p(row, 1...3)", "no kind of argument"),
        ("%@ ask everything", "cannot read this question"),
        ("%@ draw cirle(1,1,1).", "did you mean circle"),
        ("%@ draw dot(X,1).", "unsafe variable X"),
        ("%@ tune --enum-mode=brave", "search options"),
        ("%@ rule r: needs {Y}\n:- a(X).", "no variable Y"),
        ("%@ rule r: text\nb :- a(1).", "only a constraint"),
        ("%@ rule r: text", "belongs to no rule"),
    ],
)
def test_bad_declarations(declaration, message):
    with pytest.raises(pysolve.InputError, match=f"<string>:2: .*{message}"):
        pysolve.parse(f"{{ a(1) }}.\n{declaration}\n")


def test_the_fingerprint_ignores_spacing_and_covers_inputs(cli, write):
    rules = (ENCODINGS / "castles.lp").read_text()
    env = {"PYSOLVE_PATH": str(write("mine/castles.lp", rules).parent)}
    write("mine/castles.lp", "\n".join(line if "%" in line else line.replace(",", " , ") for line in rules.split("\n")))
    assert cli("count", "-", "-q", "--engine", "dp", stdin="width(4). height(2).", env=env).stdout == "10\n"
    write("mine/castles.lp", rules.replace("modulus(1..)", "modulus(0..)"))
    assert "the checker and DP of castles are not used" in cli("-", stdin="width(4). height(2).", env=env).stderr


@pytest.mark.parametrize(("puzzle", "board"), [("hashi", RING), ("dominoes", "puzzle(dominoes). size(2,2).")])
@pytest.mark.parametrize("where", ["PYSOLVE_PATH", "encodings"])
@pytest.mark.parametrize(
    ("edit", "message"), [("big(4294967297). :- big(1).", "would wrap"), ("p(X) :- not q(X).", "unsafe variable X")]
)
def test_a_faulty_edit_of_a_bundled_encoding_is_refused(monkeypatch, write, puzzle, board, where, edit, message):
    rules = (ENCODINGS / f"{puzzle}.lp").read_text()
    folder = str(write(f"edited/{puzzle}.lp", rules + edit).parent)
    extras_of(puzzle)  # They must be made while the real folder is in place, since they are kept.
    if where == "encodings":
        monkeypatch.setattr("pysolve.puzzles.registry.data_folder", lambda _: folder)
    else:
        monkeypatch.setenv("PYSOLVE_PATH", folder)
    with pytest.raises(pysolve.InputError, match=f"{puzzle}.lp:{len(rules.splitlines()) + 1}: .*{message}"):
        pysolve.solve(pysolve.parse(board))


@pytest.mark.parametrize("line", ['cell "x" -> -> b', "header H", "margin up N -> a(N,1)", "step b. c"])
def test_a_puzzle_with_a_faulty_line_for_players_is_listed_as_broken_and_never_detected(cli, write, line):
    env = {"PYSOLVE_PATH": str(write("mine/bad.lp", f"%@ input a(row, column)\n%@ {line} -> b\n{{ b }}.").parent)}
    assert re.search(r"bad +\(broken: .*bad.lp:2:", cli("list", env=env).stdout)
    assert cli("-", "-q", stdin="a(1,1).", env=env).stdout == "solved\n"


def test_an_answer_rule_over_hidden_atoms_is_refused():
    rules = "%@ ask minimum\n%@ answer N :- N = #count { X : used(X) }.\n2 { pick(1..4) }. used(X) :- pick(X).\n"
    rules += "#minimize { 1,X : used(X) }. #show pick/1."
    with pytest.raises(pysolve.InputError, match=r":2: the answer rule reads used/1, which is not shown"):
        pysolve.solve(pysolve.parse(rules))
    assert pysolve.solve(pysolve.parse(rules + " #show used/1.")).answer == 2
