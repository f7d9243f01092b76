"""`pysolve serve` without a browser: its guards, its files, its workers, and the answers behind each view."""

import json
import signal
import sys

import psutil
import pytest
from serving import Served, eventually
from support import ENCODINGS, INSTANCES, RING, RING_SOLUTION, brute_hashi, by_clingo, pigeons

import pysolve
from pysolve.cli.commands.serve import SERVE
from pysolve.cli.options import Options

HASHI = str(ENCODINGS / "hashi.lp")
ENDLESS = "n(0). n(X+1) :- n(X), X < 2000000000."
LAMPS = """\
% Lamps: each clue counts the lit cells of its row.
%@ input size(rows, columns) required once
%@ input clue(row, column, 0..9) once per cell
%@ cell "."
%@ cell N -> clue(R,C,N)
#defined clue/3.
{ lit(1..W,1..H) } :- size(H,W).
%@ rule row: row {R} has {N} lamp{s}
:- clue(R,_,N), not N { lit(C,R) } N.
#show lit/2.
%@ place lit(C,R) -> cell(R,C)
%@ reveal clue(R,1,N) :- size(H,_), R = 1..H, N = { lit(C,R) }.
%@ draw board(H,W) :- size(H,W).
%@ draw dot(R,C) :- lit(C,R).
"""


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("examples"), "--no-browser")
    yield served
    served.close()


@pytest.fixture
def serve(tmp_path):
    servers = []

    def serve(*arguments, **options):
        servers.append(Served(tmp_path, *arguments, "--no-browser", **options))
        return servers[-1]

    yield serve
    for each in servers:
        each.close()


def new(puzzle, text):
    """The fields of a request about this text as a board of the puzzle."""
    return {"project": f"new {puzzle}", "texts": {f"new-{puzzle}.lp": text}}


def test_it_listens_on_the_loopback_address_only(examples):
    listening = [each for each in psutil.Process(examples.process.pid).net_connections() if each.status == "LISTEN"]
    assert [each.laddr for each in listening] == [("127.0.0.1", examples.port)]
    assert examples.address == f"http://127.0.0.1:{examples.port}/?token={examples.token}" and len(examples.token) > 30


def test_a_wrong_token_host_or_origin_is_refused(examples):
    page, question = f"/?token={examples.token}", {"question": "describe"}
    for path in (
        "/",
        f"{page}x",
        "/?token=%C3%A9",
        "/app.js",
        "/wrong/app.js",
        f"/wrong/projects?token={examples.token}",
    ):
        assert examples.request(path).status == 403, path
    for headers in (
        {"Host": "example.test"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
    ):
        assert examples.request(page, None, headers).status == examples.request("ask", question, headers).status == 403
    assert examples.request(page, None, {"Origin": f"http://127.0.0.1:{examples.port}"}).status == 200


def test_the_page_may_load_nothing_from_elsewhere(examples):
    for route in (f"/?token={examples.token}", "app.js", "missing.js", "/"):
        policy = examples.request(route).headers["Content-Security-Policy"]
        assert {word for part in policy.split(";") for word in part.split()[1:]} == {"'self'", "'none'"}
        assert policy.startswith("default-src 'none'")
    assert examples.request("..%2Fserver.py").status == 404


def test_a_request_has_a_size_limit(examples):
    assert examples.request("ask", b"", {"Content-Length": str(2**24)}).status == 413
    assert examples.request("ask", iter([])).status == 411


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"\xff", b'{"project": 1}', b'{"project": "\\ud800"}', {"project": "/etc"}]
)
def test_a_malformed_request_is_refused(examples, body):
    assert examples.request("ask", body).status == 400


@pytest.mark.parametrize(
    ("question", "fields", "cause"),
    [
        ("exec", {}, "no question"),
        ("clue", {"row": "1", "column": 1}, "field row"),
        ("clue", {"row": 99, "column": 1}, "no cell of this board"),
        ("solve", {"texts": {"other.lp": "a."}}, "not part of the project"),
        ("draw", {"atoms": ["a. #show"]}, "not an atom"),
        ("empty", {"rows": 0, "columns": 3}, "cannot be 0 x 3"),
    ],
)
def test_a_bad_question_gets_its_cause(examples, question, fields, cause):
    assert cause in examples.one("error", question, **fields)["words"]


def test_scripts_never_run(serve, refusal, write, tmp_path):
    script = '#script (python)\nopen("ran", "w")\n#end.\na.'
    served = serve(write("a.lp", script).name)
    assert "script" in served.one("error", "solve")["words"] and not (tmp_path / "ran").exists()
    assert "--allow-scripts" in refusal("serve", "a.lp", "--allow-scripts")


def test_include_stays_within_the_given_folders(serve, write, tmp_path):
    write("secret.lp", "secret."), write("work/part/b.lp", "b."), write("work/a.lp", '#include "part/b.lp". { a }.')
    (tmp_path / "work" / "link.lp").symlink_to(tmp_path / "secret.lp")
    served = serve("work/a.lp")
    assert "b" in served.one("solution", "solve")["atoms"]
    for name in ("../secret.lp", "secret.lp", "link.lp", tmp_path / "secret.lp", "../missing.lp"):
        found = served.ask("solve", texts={"work/a.lp": f'#include "{name}". {{ a }}.'})
        assert list(found) == ["error"] and "#include" in found["error"][0]["words"]
    borrowed = {HASHI: f'#include "{tmp_path / "secret.lp"}".'}
    assert "leaves the folders" in served.one("error", "solve", project="hashi/none.lp", texts=borrowed)["words"]


@pytest.mark.parametrize(
    ("option", "words"), [("--time-limit=0.5", "time limit"), ("--memory-limit=60M", "memory limit")]
)
def test_every_request_runs_under_limits(serve, write, option, words):
    served = serve(write("endless.lp", ENDLESS), option)
    assert words in served.one("limit", "solve")["words"]
    eventually(lambda: not served.children())


@pytest.mark.parametrize("question", ["solve", "compare"])
def test_hanging_up_ends_the_work(serve, write, question):
    served = serve(write("hard.lp", f"{pigeons(30)} #show in/2. {ENDLESS}"), "--time-limit=9999")
    response = served.request("ask", {"question": question})
    started = eventually(served.children)
    response.close()
    eventually(lambda: not served.children() and not any(map(is_alive, started)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_ending_the_server_leaves_no_process(serve, write, ending):
    served = serve(write("endless.lp", ENDLESS), "--time-limit=9999")
    streams = [served.request("ask", {"question": "solve"}), served.request("watch", {})]
    started = eventually(lambda: len(served.children()) > 1 and served.children())
    served.process.send_signal(ending)
    assert served.process.wait() == (130 if ending == signal.SIGINT else -ending) and streams
    eventually(lambda: not any(map(is_alive, started)))


def test_it_opens_a_browser_and_ends_with_the_last_tab(tmp_path, write):
    browser = write("browser", '#!/bin/sh\necho "$1" > opened')
    browser.chmod(0o755)
    served = Served(tmp_path, env={"BROWSER": str(browser)})
    eventually(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text() == f"{served.address}\n")
    tab = served.request("watch", {})
    tab.readline(), tab.close()
    assert eventually(lambda: served.process.poll() is not None) and served.process.returncode == 0
    served.close()


def test_saving_asks_if_the_file_has_changed(serve, write):
    path = write("a.lp", "a.\r\n")
    served = serve("a.lp")
    version = served.documents()["a.lp"]["version"]
    served.ask("solve", texts={"a.lp": "x."})
    assert path.read_bytes() == b"a.\r\n"
    version = json.load(served.request("save", {"name": "a.lp", "text": "b.\n", "version": version}))["version"]
    assert path.read_bytes() == b"b.\r\n"
    path.write_text("theirs.")
    assert served.request("save", {"name": "a.lp", "text": "c.", "version": version}).status == 409
    assert path.read_text() == "theirs."
    assert served.request("save", {"name": "a.lp", "text": "c."}).status == 200 and path.read_text() == "c."


def test_only_whole_given_files_are_saved(serve, write, tmp_path):
    write("a.lp", RING), write("two.txt", "2.2/...\n"), write("many.txt", "3x3m2:2a2c2a2\n3x3m2:1a1f\n")
    served = serve("a.lp", "many.txt", "--each")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for project, name in [
        ("a.lp", "two.txt"),
        ("a.lp", HASHI),
        ("many.txt#2", "many.txt#2"),
        ("many.txt#2", "many.txt"),
        ("hashi/none.lp",) * 2,
    ]:
        assert served.request("save", {"project": project, "name": name, "text": "x."}).status == 400
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert served.one("solution", "solve", project="many.txt#2")["atoms"] == ["bridge(1,1,1,3,1)"]


def test_a_save_in_another_editor_is_noticed(serve, write):
    write("a.lp", '#include "b.lp". { a }.'), write("b.lp", "b.")
    watch = serve("a.lp").request("watch", {})
    assert json.loads(watch.readline())["kind"] == "watching"
    write("b.lp", "c.")
    assert json.loads(watch.readline())["kind"] == "changed"


def test_bad_usage(refusal, examples):
    assert "no such file" in refusal("serve", "missing.lp")
    assert "cannot listen" in refusal("serve", "--port", examples.port)
    assert "no FILE" in refusal("serve", "--puzzle", "hashi")


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(pysolve.InputError, match=r'pip install "\.\[web\]"'):
        SERVE.run(Options())


def test_solutions_and_counts_follow_the_switches(examples):
    board, islands = new("hashi", RING), {(1, 1): 2, (1, 3): 2, (3, 1): 2, (3, 3): 2}
    assert {frozenset(each["atoms"]) for each in examples.ask("solve", **board)["solution"]} == brute_hashi(islands)
    description = examples.one("description", "describe", **board)
    assert "connected" in description["switches"] and description["borrowed"]["name"] == HASHI
    assert examples.one("result", "count", without=["connected"], **board)["words"] == "Count: 3."


def test_edited_rules_replace_the_bundled_ones_and_are_held_to_the_dp(examples):
    rules = (ENCODINGS / "hashi.lp").read_text().replace("not reached(R,C).", "#false.")
    board = new("hashi", RING)
    board["texts"][HASHI] = rules
    assert len(examples.ask("solve", **board)["solution"]) == len(by_clingo(rules + RING)[1]) == 3
    comparison = examples.one("comparison", "compare", **board)
    assert comparison["differs"] and set(comparison["witness"]["atoms"]) != RING_SOLUTION


def test_an_optimisation_reports_its_progress(examples):
    found = examples.ask("solve", project="programs/knapsack.lp")
    costs = [each["cost"] for each in found["progress"] if each["cost"]]
    optimum = list(pysolve.solve(pysolve.load(INSTANCES / "programs" / "knapsack.lp")).cost)
    assert costs == sorted(costs, reverse=True) and found["progress"][-1]["bound"] == costs[-1] == optimum


def test_every_example_is_described(examples):
    assert len(examples.projects) > 40
    assert all("description" in examples.ask("describe", project=name) for name in examples.projects)


def edited(served, board, row, column, *tokens):
    return served.one("edit", "clue", row=row, column=column, tokens=tokens, **board)["text"]


def test_a_clue_changes_only_the_facts(examples):
    text = "% Mine.\npuzzle(hashi).\nisland(1,(1;3),2). % top\n% below\n:- bridge(1,1,1,3,1).\n"
    assert edited(examples, new("hashi", text), 1, 3, "?") == (
        "% Mine.\npuzzle(hashi).\nsize(1,3).\nisland(1,1,2). island(1,3,unknown).\n"
        "% top\n% below\n:- bridge(1,1,1,3,1).\n"
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [("My board\n2.2\n...\n", "My board\n2.3\n...\n"), ("3x3m2:2a2c2a2\n", "3x3m2:2a3c2a2\n")],
)
def test_a_board_keeps_its_format(examples, before, after):
    assert edited(examples, new("hashi", before), 1, 3, "3") == after


def test_clues_of_each_kind(examples):
    assert "given(1,2,7)." in edited(examples, new("sudoku", "puzzle(sudoku)."), 1, 2, "57", "7")
    assert "down(1,1,23)." in edited(examples, new("kakuro", "puzzle(kakuro). size(2,2)."), 1, 1, "23,7")
    towers = new("skyscrapers", "puzzle(skyscrapers). size(3,3). left(2,1).")
    assert "bottom(2,3)." in edited(examples, towers, 4, 2, "3") and "left" not in edited(examples, towers, 2, 0, "")
    assert "max_bridges(3)" in edited(examples, new("hashi", f"{RING} max_bridges(3)."), 1, 1, "")
    refusal = examples.one("error", "clue", row=1, column=1, tokens=["q"], **new("sudoku", "puzzle(sudoku)."))
    assert "'q' is not a cell" in refusal["words"]


def test_a_board_is_judged(examples):
    none, one, several = (examples.ask("judge", **new("hashi", text)) for text in ("1.2/...", "2.2/...", "3.3/.../3.3"))
    assert [each["uniqueness"][0]["solutions"] for each in (none, one, several)] == [0, 1, 2]
    assert "island (1,3) needs 2 bridges" in " ".join(none["explanation"][-1]["details"])
    assert "easy" in one["grade"][0]["words"] and several["solutions"][0]["differing"] and "grade" not in several


@pytest.mark.parametrize(("puzzle", "name", "side"), [("sudoku", "given", 4), ("akari", "clue", 7)])
def test_needless_clues_are_just_those_that_clingo_does_without(examples, puzzle, name, side):
    board, rules = pysolve.generate(puzzle, (side, side)), (ENCODINGS / f"{puzzle}.lp").read_text()
    (solution,) = pysolve.solve(board).solutions
    if puzzle == "sudoku":
        more = solution.rows("digit")[:3]
    else:
        bulbs = solution.rows("bulb")
        more = [(r, c, sum(abs(r - y) + abs(c - x) == 1 for y, x in bulbs)) for r, c in board.facts["wall"]]
    clues = {*board.facts.get(name, ()), *more}

    facts = {(each, row) for each, rows in {**board.facts, name: clues}.items() for row in rows}

    def text(facts):
        return "".join(f"{each}({','.join(map(str, row))}).\n" for each, row in facts)

    sizeless = [fact for fact in facts if fact[0] != "size"]
    cells = {row[:2]: {fact for fact in sizeless if fact[1][:2] == row[:2]} for _, row in sizeless}
    ways = [*cells.items(), *((clue[:2], {(name, clue)}) for clue in clues)]
    expected = {cell for cell, dropped in ways if by_clingo(rules + text(facts - dropped))[1] == {solution}}
    found = examples.ask("judge", **new(puzzle, f"puzzle({puzzle}).\n{text(facts)}"))["needless"]
    assert {(each["row"], each["column"]) for each in found} == expected != set()


def test_new_boards(examples):
    old = {"project": "hashi/wikipedia.lp"}
    assert examples.one("edit", "empty", rows=4, columns=5, **old)["text"] == "puzzle(hashi).\nsize(4,5).\n"
    generated = examples.one("edit", "generate", rows=7, columns=7, seed=3, **old)["text"]
    assert pysolve.convert(pysolve.parse(generated), "grid") == pysolve.convert(
        pysolve.generate("hashi", (7, 7), seed=3), "grid"
    )
    assert pysolve.count(pysolve.parse(examples.one("edit", "paste", text="3x3m2:2a2c2a2", **old)["text"])) == 1
    other = examples.one("other", "paste", text=(INSTANCES / "sudoku" / "minimal.lp").read_text(), **old)
    assert other["project"] == "new sudoku" and "given(1,1,5)" in other["text"]
    assert "no mere board" in examples.one("error", "paste", text="p(1). :- p(2).", **old)["words"]


def test_a_users_puzzle_gets_everything_from_its_declarations(serve, write):
    served = serve(write("lamps.lp", LAMPS).name)
    assert served.one("description", "describe")["needs_board"]
    edit = served.one("edit", "empty", rows=1, columns=2)
    board = {"texts": {edit["file"]: edit["text"]}}
    board["texts"]["<board>"] = edited(served, board, 1, 1, "2")
    assert board["texts"] == {"<board>": "size(1,2).\nclue(1,1,2).\n"}
    assert served.one("uniqueness", "judge", **board)["solutions"] == 1
    assert served.one("moves", "moves", **board)["places"][1] == {"kind": "cell", "at": [1, 2], "atoms": ["lit(2,1)"]}
    assert served.one("verdict", "position", moves=["lit(1,1)", "lit(2,1)"], **board)["is_solved"]
    assert served.one("text", "convert", format="grid", **board)["text"] == "2.\n"
    assert "clue(2,1," in served.one("edit", "generate", rows=2, columns=1, seed=0, **board)["text"]
    assert "clue(2,2,1)" in served.one("edit", "paste", text="..\n.1", **board)["text"]


def test_a_file_with_rules_and_board_keeps_its_rules(serve, write):
    served = serve(write("lamps.lp", f"{LAMPS}size(1,2).\n").name)
    assert edited(served, {}, 1, 2, "1") == f"{LAMPS}size(1,2).\nclue(1,2,1).\n"
    assert served.one("edit", "paste", text="1.\n..")["text"].startswith(LAMPS)


def test_a_bad_place_is_refused(examples):
    for place, cause in (("row(R)", "a cell, a link or a side"), ("cell(R)", "is no place")):
        rules = LAMPS.replace("cell(R,C)\n", f"{place}\n") + "size(1,1)."
        assert cause in examples.one("error", "moves", **new("hashi", rules))["words"]


def test_moves_lie_on_cells_links_and_sides(examples):
    hashi, sudoku, loop = (
        examples.one("moves", "moves", project=name)
        for name in ("hashi/several.lp", "sudoku/minimal.lp", "slitherlink/7x7.lp")
    )
    assert {(each["kind"], len(each["atoms"])) for each in hashi["places"]} == {("link", 2)}
    assert len(sudoku["places"]) + len(sudoku["givens"]) == 81 and "digit(1,1,5)" in sudoku["givens"]
    assert [each["kind"] for each in loop["places"]] == ["side"] * 2 * 7 * 8


def test_only_an_optimal_cover_solves_snakes(examples):
    board, ends = new("snakes", "..\n.."), ["end(1,1)", "end(1,2)", "end(2,1)", "end(2,2)"]
    rows, columns = ["link(1,1,1,2)", "link(2,1,2,2)"], ["link(1,1,2,1)", "link(1,2,2,2)"]
    assert "verdict" not in examples.ask("position", moves=rows, **board)
    assert not examples.one("verdict", "position", moves=rows + ends, **board)["is_solved"]
    assert examples.one("verdict", "position", moves=rows + columns, **board)["is_solved"]


def test_why_is_about_an_empty_solution_if_that_is_on_the_page(serve, write):
    served = serve(write("a.lp", "{ a }."))
    empty, full = (served.one("why", "why", atom="a", atoms=atoms) for atoms in ([], ["a"]))
    assert "not chosen" in " ".join(empty["details"]) and empty != full


def test_rules_without_cells_can_be_judged(serve, write):
    assert {"grade", "end"} <= serve(write("a.lp", "{ a }. :- not a.")).ask("judge").keys()
