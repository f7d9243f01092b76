"""Which files go together, and which puzzle they are."""

import json
import os
import subprocess
from itertools import permutations
from random import Random

import pytest
from programs import random_program
from support import ENCODINGS, INSTANCES, RING, by_clingo

import pysolve

PICK = "1 { pick(X) : item(X) } 1. #show pick/1."
MAZE = """
cell(1..H,1..W) :- size(H,W).
{ step(R,C,Y,X) : cell(Y,X), |R-Y|+|C-X| = 1 } 1 :- cell(R,C).
at(R,C) :- start(R,C).
at(Y,X) :- at(R,C), step(R,C,Y,X).
:- end(R,C), not at(R,C).
#minimize { 1,R,C : step(R,C,_,_) }.
#show step/4. #show end/2.
"""
BRIDGES_FROM_ZERO = """
{ bridge(X,Y,U,V,1..2) } 1 :- island(X,Y,_), island(U,V,_), (X,Y) < (U,V).
:- island(X,Y,N), N != #sum { K,U,V : bridge(X,Y,U,V,K); K,U,V : bridge(U,V,X,Y,K) }.
#show bridge/5.
"""
JOINED = {
    "two colours": [
        "in(X) :- v(X), not out(X). out(X) :- v(X), not in(X). :- in(X), in(Y), e(X,Y). :- out(X), out(Y), e(X,Y).",
        "v(1..3). e(1,2). e(2,3). e(1,3).",
    ],
    "clues in the chosen predicate": [
        "1 { cell(R,C,1..n) } 1 :- R=1..n, C=1..n. :- cell(R,C,V), cell(R,D,V), C<D.",
        "#const n=2. cell(1,1,1). cell(1,2,1).",
    ],
    "facts that show": ["{ in(X) } :- v(X). :- in(X), in(Y), e(X,Y). #show in/1.", "v(1..2). e(1,2). #show e/2."],
    "a further constraint": [PICK, ":- pick(1).", "item(1..3)."],
    "the predicates of snakes": [MAZE, "size(3,3). start(1,1). end(3,3)."],
    "facts that are no Hashi": [BRIDGES_FROM_ZERO, "island(0,0,1). island(0,2,1)."],
    "two files of facts": [
        "1 { has(V,C) : colour(C) } 1 :- node(V). :- edge(U,V), has(U,C), has(V,C).",
        "node(1..3). edge(1,2). edge(2,3).",
        "colour(red;blue).",
    ],
    "an objective apart": [PICK, "#maximize { X : pick(X) }.", "item(1..3)."],
    "only a constant": ["{ p(1..n) }.", "#const n=3."],
    "only what to show": ["{ p(1..2); q }.", "#show q/0."],
}


def saved(write, texts):
    return [write(f"{chr(97 + number)}.lp", text).name for number, text in enumerate(texts)]


def outcome(row):
    return tuple(row["cost"]), set(map(frozenset, row["solutions"]))


def answers(rows):
    return [(row["file"], row["answer"]) for row in rows]


@pytest.mark.parametrize("texts", JOINED.values(), ids=JOINED)
def test_parts_are_joined_as_in_clingo(cli, write, tmp_path, texts):
    files, expected = saved(write, texts), by_clingo("\n".join(texts))
    done = cli(*files, "0", "--json")
    (row,) = map(json.loads, done.stdout.splitlines())
    assert (outcome(row), row["files"], row["puzzle"]) == (expected, files, None)
    assert "joined into one program" in done.stderr and "--each" in done.stderr
    for order in permutations(files):
        result = pysolve.solve(pysolve.load(*(tmp_path / file for file in order)), n=0)
        assert (result.cost, set(result.solutions)) == expected


def test_facts_that_give_the_same_are_alternatives(cli, rows, write):
    files = saved(write, [PICK, "item(1..2).", "item(1..3).", ":- pick(1)."])
    assert answers(rows("count", *files)) == [("b.lp", "1"), ("c.lp", "2")]
    assert "b.lp and c.lp are each run with a.lp and d.lp; --together" in cli("count", *files).stderr
    assert answers(rows("count", *files, "--together")) == [("a.lp", "2")]
    assert [row["answer"] for row in rows("count", *files, "--each")] == ["0", "1", "1", "1"]


def test_constants_are_alternatives_too(rows, write):
    files = saved(write, ["{ p(1..n) }.", "#const n=1.", "#const n=2."])
    assert answers(rows("count", *files)) == [("b.lp", "2"), ("c.lp", "4")]


def test_whole_programs_run_separately(cli, rows, write):
    files = saved(write, ["{ a }.", "{ b; c }."])
    assert answers(rows("count", *files)) == [("a.lp", "2"), ("b.lp", "4")]
    assert "each file is run alone; --together" in cli("count", *files).stderr
    assert (done := cli("count", *files, "--together", "-q")).stdout == "8\n" and not done.stderr


def test_a_batch_of_known_puzzles_needs_no_note(cli, write):
    files = saved(write, [RING, "width(4). height(2).", "size(2,2). barrier(1,1)."])
    done = cli("count", *files, INSTANCES / "hashi" / "several.lp", "2.2/...")
    assert (done.returncode, done.stderr) == (0, "")
    assert all(f"[puzzle {name}]" in done.stdout for name in ("hashi", "castles", "snakes"))


def test_a_constraint_beside_a_board_adds_to_its_puzzle(rows, write):
    (row,) = rows("count", "3.3/.../3.3", write("more.lp", ":- bridge(1,1,1,3,2).").name)
    assert (row["puzzle"], row["answer"]) == ("hashi", "1")


def test_a_users_rules_are_a_puzzle_only_if_they_define_its_output(write):
    rules, facts = write("rules.lp", BRIDGES_FROM_ZERO), write("facts.lp", "island(1,1,1). island(1,3,1).")
    assert pysolve.load(rules, facts).puzzle == "hashi"
    renamed = write("other.lp", BRIDGES_FROM_ZERO.replace("bridge", "link"))
    assert pysolve.load(renamed, facts).puzzle is None


def test_a_part_that_cannot_be_read_fails_the_program(refusal, write):
    assert "b.lp:1" in refusal(*saved(write, [PICK, ":- pick(1", "item(1..3)."]))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("item(a). weight(a,3).", 1),
        ("puzzle(1..2). { solved(P) } :- puzzle(P).", 4),
        ("puzzle(easy). { p(1..2) } :- puzzle(easy).", 4),
        ("puzzle(a;b). { p(X) } :- puzzle(X).", 4),
        ("%@ author A. Person\n%@ date 2020\n{ a }.", 2),
        ("#theory t { x { .>? : 1, binary, left }; &d/0 : x, any }. { a }. &d { p .>? q } :- a.", 2),
    ],
)
def test_programs_that_are_no_puzzle(text, count):
    assert pysolve.count(pysolve.parse(text)) == count


def test_an_include_ends_the_part_that_it_stands_in(write):
    write("k.lp", "#const k=3.")
    assert pysolve.count(pysolve.load(write("main.lp", '#program foo.\n#include "k.lp".\n{ a(1..k) }.'))) == 8


def test_an_include_looks_in_the_working_folder(cli, write):
    write("main.lp", '#include "lib/a.lp". { c }.')
    write("lib/a.lp", '#include "lib/b.lp".')
    write("lib/b.lp", "{ b }.")
    assert cli("count", "main.lp", "-q").stdout == "4\n"


def test_a_file_that_is_given_and_included_counts_once(rows, write):
    files = saved(write, ['#include "b.lp". { p(1..n) }.', "#const n=2."])
    assert rows("count", *files, "--together")[0]["answer"] == "4"


def test_a_program_includes_from_anywhere_and_an_instance_does_not(write):
    write("common.lp", "island(1,1,1). island(1,3,1).")
    assert pysolve.count(pysolve.load(write("in/program.lp", '#include "../common.lp". { a }.'))) == 2
    with pytest.raises(pysolve.InputError, match="leaves the folder"):
        pysolve.load(write("in/instance.lp", 'puzzle(hashi). #include "../common.lp".'))


def test_declarations_in_added_rules_take_effect(cli, write):
    write("more.lp", "%@ rule thin: no double bridge at ({R},{C})\n:- bridge(R,C,_,_,2).")
    assert "thin: no double bridge at (1,1)" in cli("explain", "2.2/...", "--rules", "more.lp").stdout
    write("ask.lp", "%@ ask count\n#show.")
    assert "Count: 1" in cli("2.2/...", "--rules", "ask.lp").stdout


def test_nothing_that_is_given_is_dropped(cli, refusal, write):
    write("a.lp", "#const size=2. { p(1..size) }.")
    hashi = ENCODINGS / "hashi.lp"
    assert "only once" in refusal("2.2/...", "--encoding", hashi, "--encoding", "a.lp")
    assert "did you mean size?" in cli("a.lp", "-c", "sise=3").stderr
    assert "two values" in refusal("a.lp", "-c", "size=3", "-c", "size=4")
    write("lamps.lp", "{ lamp(1..H,1..W) } :- size(H,W). #show lamp/2.")
    assert "no rule reads its" in refusal("count", "lamps.lp", write("grid.txt", "..#\n...\n").name)


def test_a_constant_can_give_an_input(cli):
    assert cli("count", "3.3/...", "-c", "max_bridges=3", "-q").stdout == "1\n"


def cut_into_files(seed):
    """A random program's statements, dealt out at random. Its facts stay together more often than not."""
    random = Random(seed)
    lines = random_program(seed).splitlines()[1:] + random.sample(["f(1).", "f(2).", "g.", "b.", ":- g, not a."], 3)
    parts = [[] for _ in range(random.randint(2, 4))]
    for line in lines:
        is_fact = line in ("f(1).", "f(2).", "g.", "b.")
        (parts[0] if is_fact and random.random() < 0.6 else random.choice(parts)).append(line)
    random.shuffle(parts)
    return [f"% part\n{chr(10).join(part)}" for part in parts if part]


@pytest.mark.parametrize("seed", range(24))
def test_a_program_cut_at_random_is_clingos_or_says_otherwise(cli, write, seed):
    texts = cut_into_files(seed)
    files, expected = saved(write, texts), by_clingo("\n".join(texts))
    (together,) = map(json.loads, cli(*files, "0", "--json", "--together").stdout.splitlines())
    assert outcome(together) == expected, texts
    done = cli(*files, "0", "--json")
    found = [outcome(json.loads(line)) for line in done.stdout.splitlines()]
    if "are joined into one program" in done.stderr or len(files) == 1:
        assert found == [expected], texts
    else:
        assert len(found) > 1 and "--together joins" in done.stderr, texts


def test_loading_several_paths_is_clingo(write, programs):
    for seed in range(programs // 4):
        texts = cut_into_files(seed)
        result = pysolve.solve(pysolve.load([write(f"{n}.lp", text) for n, text in enumerate(texts)]), n=0)
        assert (result.cost, set(result.solutions)) == by_clingo("\n".join(texts)), texts


def test_a_constant_that_only_another_reads(cli):
    assert cli("count", "-", "-c", "k=n", "-c", "n=2", "-q", stdin="#const k=3. { p(1..k) } = 1.").stdout == "2\n"


def test_an_empty_part_is_warned_of(cli, write):
    done = cli("count", *saved(write, ["{ a; b }.", ""]), "-q")
    assert done.stdout == "4\n" and "b.lp: the file is empty" in done.stderr


def test_detection_can_be_turned_off(rows, write):
    files = saved(write, [BRIDGES_FROM_ZERO, "island(1,1,1). island(1,3,1)."])
    assert [rows(*files, *flags)[0]["puzzle"] for flags in ([], ["--puzzle", "none"])] == ["hashi", None]


@pytest.mark.parametrize(
    "words",
    [
        "count rules a b",
        "count a b --encoding rules --rules more",
        "compare a b --encoding rules --encoding other --map map",
        "bench a b --encoding rules --encoding other",
    ],
)
def test_each_file_is_read_once(cli, tmp_path, words):
    """They are named pipes, which give their text only once."""
    texts = {"rules": "{ p(1..N) } :- n(N). #show p/1.", "a": "n(2).", "b": "n(3).", "more": ":- p(9)."}
    texts |= {"other": "{ q(1..N) } :- n(N). #show q/1.", "map": "p(X) :- q(X). #show p/1."}
    writers = []
    for name in texts.keys() & words.split():
        os.mkfifo(tmp_path / name)
        writers.append(subprocess.Popen(["sh", "-c", 'echo "$1" > "$2"', "sh", texts[name], tmp_path / name]))
    done = cli(*words.split(), "--json", "--time-limit", 600)
    assert done.returncode == 0 and {json.loads(line)["status"] for line in done.stdout.splitlines()} == {"solved"}
    assert [writer.wait() for writer in writers] == [0] * len(writers)


def test_an_unread_fact_gets_a_hint_only_if_a_known_name_is_near(write):
    instance = pysolve.load(write("pick.lp", PICK), write("items.lp", "item(1). itme(2). scenario(a)."))
    messages = [warning.partition(":1: ")[2] for warning in pysolve.solve(instance).warnings]
    assert messages == ["no rule reads itme/1; did you mean item/1?", "no rule reads scenario/1"]
