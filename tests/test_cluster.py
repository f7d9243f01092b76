"""Batches on a Dask cluster of our own, on this machine."""

import json
import subprocess
import sys

import pytest
from distributed import LocalCluster
from support import ROOT

RULES = "{ p(1..N) } :- n(N). #show p/1."
IMPATIENT = "from pysolve.cli import run; from pysolve.runtime import cluster; cluster._PATIENCE = 2; run()"


def local_cluster():
    return LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)


def test_a_batch(cli, write):
    write("mine.lp", RULES)
    texts = [("a", "n(3)."), ("b", "n("), ("c", "n(1). m(0). m(X+1) :- m(X)."), ("d", "n(5).")]
    files = [write(f"{name}.lp", text).name for name, text in texts]
    with local_cluster() as cluster:
        options = ["--encoding", "mine.lp", "--engine", "asp", "--memory-limit", "100M", "--json"]
        done = cli("count", *files, *options, "--cluster", cluster.scheduler_address)
        endless = cli(
            "count", write("e.lp", "n(70).").name, *options, "--time-limit", 0.5, "--cluster", cluster.scheduler_address
        )
    assert json.loads(endless.stdout)["status"] == "limit"
    rows = [(row["file"], row["status"], row["answer"]) for row in map(json.loads, done.stdout.splitlines())]
    assert rows == [("a.lp", "solved", "8"), ("b.lp", "error", None), ("c.lp", "limit", None), ("d.lp", "solved", "32")]


def test_bench(rows, write):
    files = [write("a.lp", "n(3)."), write("b.lp", "n(4).")]
    options = ["--encoding", write("mine.lp", "%@ ask count\n" + RULES), "--engine", "asp", "--engine", "sat"]
    with local_cluster() as cluster:
        runs = rows("bench", *files, *options, "--cluster", cluster.scheduler_address)
    assert [(run["engine"], run["answer"]) for run in runs] == [
        ("asp", "8"),
        ("sat", "8"),
        ("asp", "16"),
        ("sat", "16"),
    ]


@pytest.mark.parametrize("lost", ["workers", "scheduler"])
def test_a_cluster_that_goes_away_costs_the_unfinished_rows(write, lost):
    files = [write("a.lp", "n(3)."), write("b.lp", "n(70).")]
    options = ["--encoding", write("mine.lp", RULES), "--engine", "asp", "--json"]
    with local_cluster() as cluster:
        command = [sys.executable, "-c", IMPATIENT, "count", *files, *options, "--cluster", cluster.scheduler_address]
        process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        first = json.loads(process.stdout.readline())
        if lost == "workers":
            cluster.scale(0)
        else:
            cluster.close()
        rest, errors = process.communicate(timeout=100)
    assert (first["answer"], json.loads(rest)["status"], process.returncode) == ("8", "error", 2)
    assert "the Dask scheduler" in json.loads(rest)["error"] and "Traceback" not in errors
