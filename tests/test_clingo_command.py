"""`pysolve clingo`, held to clingo's own main loop on the same command lines."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import INSTANCES, pigeons

import pysolve
from pysolve.output.clingo import ClingoOutput, Ending, Format

CLINGO = "import clingo, sys; sys.exit(clingo.clingo_main(clingo.Application(), sys.argv[1:]))"
FILES = {
    "costs.lp": "{ a; b }. :~ not a. [2@1] :~ not b. [1@0] :- a, b. #show a/0. #show b/0.",
    "facts.lp": "%@ input n(1..2)\nn(k). puzzle(hashi).",
    "none.lp": "{ a }. :- a. :- not a.",
    "pack.lp": "{ p(1..3) }. :- not p(1), not p(3). :- not p(2), not p(3).",
    "steps.lp": "#include <incmode>. #program step(t). { p(t) }. #program check(t). :- query(t), not p(2).",
    "broken.lp": "a :- .. b",
}


def timeless(text):
    return re.sub(r"[0-9]+\.[0-9]{2,3}", "T", text)


def by_clingo(folder, *arguments, stdin=""):
    command = [sys.executable, "-c", CLINGO, *arguments]
    return subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True)


@pytest.mark.parametrize(
    "line",
    [
        "costs.lp",
        "costs.lp --outf=1",
        "costs.lp --outf=2 --quiet=1",
        "costs.lp -V0 -n 1",
        "costs.lp --opt-mode=optN 0 -q1",
        "facts.lp -c k=7 -c unread=1",
        "none.lp facts.lp",
        "pack.lp 0 --heuristic=Domain --enum-mode=domRec --dom-mod=false,show",
        "pack.lp --enum-mode=cautious",
        "pack.lp --text",
        "steps.lp",
        "broken.lp",
        "missing.lp",
        "pack.lp --no-such-option",
        "pack.lp -c",
        "- pack.lp",
        "--outf=2",
    ],
)
def test_the_same_command_line_gives_the_same_output(cli, write, tmp_path, line):
    for name, text in FILES.items():
        write(name, text)
    ours, theirs = cli("clingo", *line.split(), stdin="{ z }."), by_clingo(tmp_path, *line.split(), stdin="{ z }.")
    assert (ours.returncode, timeless(ours.stdout)) == (theirs.returncode, timeless(theirs.stdout))


@pytest.mark.parametrize("outf", [0, 1, 2])
@pytest.mark.parametrize("quiet", [(0, 0), (1, 1), (2, 2), (1, 0), (0, 1), (2, 1), (1, 2)])
@pytest.mark.parametrize("verbosity", [0, 1])
def test_the_races_output_is_clingos(write, tmp_path, outf, quiet, verbosity):
    for name, models, is_exhausted in (
        ("costs.lp", [([], (2, 1)), (["b"], (2, 0)), (["a"], (0, 1))], True),
        ("none.lp", [], True),
        ("one.lp", [(["a"], ())], False),
    ):
        write(name, FILES.get(name, "a. { b }."))
        theirs = by_clingo(tmp_path, name, f"--outf={outf}", f"-V{verbosity}", "--quiet={},{}".format(*quiet))
        pieces = []
        output = ClingoOutput(Format(outf, *quiet, bool(verbosity)), [name], pieces.append)
        for atoms, cost in models:
            output.model(frozenset(atoms), cost)
        assert output.end(Ending(is_exhausted)) == theirs.returncode
        read = (lambda text: json.loads(text, parse_float=lambda _: 0)) if outf == 2 else timeless
        assert read("".join(pieces)) == read(theirs.stdout)


def test_the_race_proves_what_clingo_cannot(cli):
    done = cli("clingo", INSTANCES / "programs" / "tour.lp", "--outf=2", "0", "-W", "none")
    record = json.loads(done.stdout)
    assert (done.returncode, record["Result"], record["Models"]["Costs"]) == (30, "OPTIMUM FOUND", [483])
    *_, best = witnesses = record["Call"][0]["Witnesses"]
    assert [each["Costs"] for each in witnesses] == sorted((each["Costs"] for each in witnesses), reverse=True)
    assert pysolve.check(pysolve.load(INSTANCES / "programs" / "tour.lp"), best["Value"]).cost == (483,)
    assert cli("clingo", "-V0", stdin=pigeons(14)).stdout == "UNSATISFIABLE\n"


def test_a_time_limit_ends_it_as_it_ends_clingo(cli, write, tmp_path):
    write("endless.lp", "{ a }. n(0). n(X+1) :- n(X).")
    done = cli("clingo", "endless.lp", "--time-limit=1")
    assert done.returncode == 1 and "UNKNOWN\n\nTIME LIMIT   : 1\nModels       : 0+\n" in done.stdout
    pieces = []
    output = ClingoOutput(Format(models=1, costs=1), ["late.lp"], pieces.append)
    output.model(frozenset(), (1,))
    write("late.lp", f"{{ free }}. :~ free. [1] #show. {pigeons(14).replace(':- P =', ':- not free, P =')}")
    theirs = by_clingo(tmp_path, "late.lp", "--time-limit=2", "-q1", "--sign-def=pos")
    assert (output.end(Ending(False, "TIME LIMIT")), timeless("".join(pieces))) == (11, timeless(theirs.stdout))


def test_scripts_need_the_flag(cli, write):
    write(
        "own.lp",
        "#script (python)\ndef main(c):\n    c.ground([('later', [])])\n    c.solve()\n#end.\n#program later. a.",
    )
    refused, allowed = cli("clingo", "own.lp"), cli("clingo", "own.lp", "-V0", "--allow-scripts")
    assert refused.returncode == 65 and "--allow-scripts" in refused.stderr
    assert (allowed.returncode, allowed.stdout) == (10, "a\nSATISFIABLE\n")


def test_a_number_that_wraps_gets_a_warning(cli):
    done = cli("clingo", stdin="{ a }. n(70000). p(X*X) :- n(X).")
    assert done.returncode == 10 and "clingo has run this alone" in done.stderr


@pytest.mark.parametrize("command", ["clingo", "solve"])
def test_clingraph_reads_the_json(cli, write, command):
    write("graph.lp", "node(1..2). 1 { edge((1,2)); edge((2,1)) } 1. :~ edge((2,1)). [1]")
    printed = cli(command, "graph.lp", "--outf=2", "--quiet=1").stdout
    command = [Path(sys.executable).with_name("clingraph"), "--out=dot"]
    assert "1 -- 2" in subprocess.run(command, input=printed, capture_output=True, text=True).stdout
