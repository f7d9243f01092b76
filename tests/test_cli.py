import json
import re
import tomllib

import pytest
from support import ENCODINGS, INSTANCES, RING, RING_SOLUTION, ROOT

from pysolve.cli.catalogue import COMMANDS
from pysolve.errors import missing_extra

WIKIPEDIA = INSTANCES / "hashi" / "wikipedia.lp"


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_json(cli, write):
    write("a.lp", "puzzle(snakes). size(2,1).")
    assert records(cli("a.lp", "--json")) == [
        {
            "file": "a.lp",
            "puzzle": "snakes",
            "engine": "sat",
            "status": "optimal",
            "answer": "1",
            "cost": [2],
            "solutions": [["end(1,1)", "end(2,1)", "link(1,1,2,1)"]],
            "complete": False,
        }
    ]


@pytest.mark.parametrize(
    ("arguments", "stdin", "output"),
    [
        (["-"], "##\n#.", "-1"),
        (["count", "3x3m2:2a2c2a2"], "", "1"),
        (["count", "https://puzz.link/p?hashi/3/3/3g3i3g3"], "", "2"),
        (["count", "2.2/.../2.2", "--without", "connected"], "", "3"),
        (["count", "-", "--modulus", "7"], "width(4). height(2).", "3"),
        (["count", ENCODINGS / "hashi.lp", WIKIPEDIA, "--engine", "dp"], "", "1"),
        (["count", WIKIPEDIA, "--without", "connected"], "", "270"),
        (["count", "-", "-c", "n=3"], "#const n=1. { p(1..n) }.", "8"),
        (["-"], "{ a; b }. #maximize { 2@1 : a; 3 : b }.", "-2 -3"),
        (["-"], "a. :- a.", "unsatisfiable"),
    ],
)
def test_quiet_prints_the_answer_alone(cli, arguments, stdin, output):
    done = cli(*arguments, "--quiet", stdin=stdin)
    assert (done.returncode, done.stdout, done.stderr) == (0, output + "\n", "")


def test_a_count_of_any_length_is_printed(cli):
    assert len(records(cli("-", "--json", stdin="width(5000). height(10)."))[0]["answer"]) == 5000


def test_a_bare_encoding_among_the_files(cli, write):
    write("pick.lp", "1 { pick(X) : item(X) } 1. #show pick/1.")
    write("items.lp", "item(1..3).")
    write("own.lp", "{ a }.")
    write("derived.lp", "item(X) :- X = 1..4. :- pick(1).")
    assert cli("count", "pick.lp", "derived.lp", "-q").stdout == "3\n"
    assert cli("check", "own.lp", "--solution", write("nothing.txt", "")).returncode == 0
    assert cli("count", "items.lp", "pick.lp", "-q").stdout == "3\n"
    assert [record["answer"] for record in records(cli("count", "own.lp", WIKIPEDIA, "--json"))] == ["2", "1"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.lp"], "missing.lp: no such file"),
        (["typo.lp"], "typo.lp:2: unknown predicate"),
        ([], "no instance"),
        (["cuont", "ring.lp"], "did you mean count"),
        (["ring.lp", "--frobnicate"], "unrecognized"),
        (["ring.lp", "-n", "-1"], "whole number"),
        (["ring.lp", "--time-limit", "nan"], "positive number"),
        (["ring.lp", "--engine", "dp", "--without", "connected"], "engine dp declines"),
        (["ring.lp", "--sat-solver", "kissat"], "ignores assumptions"),
        (["ring.lp", "--without", "conected"], "did you mean connected"),
        (["ring.lp", "--rules", "missing.lp"], "missing.lp: no such file"),
        (["ring.lp", "--svg", "typo.lp"], "is no SVG"),
        (["check", "ring.lp"], "needs --solution"),
        (["check", "ring.lp", "--solution", "typo.lp.json"], "no such file"),
        (["convert", "11", "--to", "tatham"], "no such file"),
        (["convert", "ring.lp", "--to", "xml"], "cannot be written"),
        (["convert", "ring.lp", "--without", "connected"], "switched off"),
        (["generate", "castles"], "no generator"),
        (["generate", "hashi", "--size", "0x3"], "cannot be"),
        (["generate", "hashi", "--variant", "loops"], "did you mean no_loops"),
        (["new", "../x"], "cannot name"),
        ([ENCODINGS / "hashi.lp"], "this is an encoding"),
    ],
)
def test_bad_input_gets_one_message(cli, write, arguments, message):
    write("ring.lp", RING)
    typo = write("typo.lp", "puzzle(hashi).\niland(1,1,1).")
    done = cli(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1) and message in done.stderr
    assert typo.read_text().startswith("puzzle")


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_batch_keeps_its_order_and_survives_a_bad_file(cli, write, jobs):
    write("set/a.lp", "width(20). height(20).")
    write("set/b.lp", "puzzle(")
    write("set/c/d.txt", "1.1/.../1.1")
    write("set/README.md", "notes")
    done = cli("set", "--json", "--jobs", jobs)
    assert [(r["file"], r["status"]) for r in records(done)] == [
        ("set/a.lp", "solved"),
        ("set/b.lp", "error"),
        ("set/c/d.txt", "unsatisfiable"),
    ]
    assert done.returncode == 2 and "3 instances" in done.stderr.splitlines()[-1]


def test_a_long_listing_is_still_one_json_line(cli):
    (record,) = records(cli("-", "--all", "--json", stdin="{ p(1..11) }. q(1..60)."))
    assert len(set(map(tuple, record["solutions"]))) == len(record["solutions"]) == 2**11 and record["complete"]


def test_unique(cli):
    assert cli("2.2/.../2.2", "--unique").returncode == 0
    several = cli("3.3/.../3.3", "--unique")
    assert several.returncode == 1 and "Only in solution 2: bridge(" in several.stdout
    batch = cli("2.2/.../2.2", "1.1/.../1.1", "--unique", "--json")
    assert batch.returncode == 1 and [record["unique"] for record in records(batch)] == [True, False]


def test_check_takes_what_json_prints(cli, write):
    write("ring.lp", RING)
    write("both.json", cli(WIKIPEDIA, "ring.lp", "--json").stdout)
    assert cli("check", "ring.lp", "--solution", "both.json").returncode == 0
    write("part.txt", "Answer: 1\n" + " ".join(sorted(RING_SOLUTION)[1:]) + "\nSATISFIABLE\n")
    done = cli("check", "ring.lp", "--solution", "part.txt")
    assert done.returncode == 1 and "island (1,1) needs 2 bridges and has 1" in done.stdout and "[2]" in done.stdout
    assert cli("check", "ring.lp", "--solution", "part.txt", "--partial").returncode == 0
    assert "As a move: plank(1,1,1,3,1)" in cli("hint", "ring.lp", "--solution", "part.txt").stdout


def test_a_seed_gives_the_same_board_in_any_process(cli):
    boards = [
        cli("generate", "hashi", "--seed", seed, env={"PYTHONHASHSEED": salt}).stdout
        for seed, salt in ("11", "12", "21")
    ]
    assert boards[0] == boards[1] != boards[2]


def test_output_that_cannot_take_box_characters_gets_ascii(cli):
    assert cli("2.2/.../2.2", env={"PYTHONIOENCODING": "ascii"}).stdout == cli("2.2/.../2.2", "--ascii").stdout


@pytest.mark.parametrize("command", [name for name, entry in COMMANDS.items() if entry.common_options])
def test_help_puts_the_common_options_first(cli, command):
    options = re.findall(r"^  (-[\w-]+)", cli(command, "--help").stdout, re.M)
    common = COMMANDS[command].common_options.split()
    assert options[: len(common)] == common and len(options) == len(set(options))


def test_help_lists_every_command_under_its_job(cli):
    text = cli("--help").stdout
    assert "\ncompare and mark:\n  compare " in text and all(f"\n  {name} " in text for name in COMMANDS)


def test_a_missing_extra_names_the_packages_that_the_project_declares():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    for extra in extras.keys() - {"test", "bench"}:
        packages = " ".join(requirement.partition(">=")[0] for requirement in extras[extra])
        assert f"`pip install {packages}`" in str(missing_extra("this", extra))
