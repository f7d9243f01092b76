"""What a setter waits for on the page: from a typed clue to the word on uniqueness."""

import json
import subprocess
import sys
import time
from random import Random
from typing import Any
from urllib.request import urlopen

from benchmarks.measure import Bench, Run, python, require
from pysolve import convert, count, generate, parse

_EDITS = 31


def typing_a_clue(bench: Bench) -> None:
    """Time the two requests that the page makes for a key. The browser's own drawing is not counted."""
    board, random = generate("hashi", (10, 10), seed=bench.seed), Random(bench.seed)
    path, empty = bench.file("board.lp", convert(board)), bench.file("empty.lp", "")
    runs: dict[str, list[Run]] = {"clingo's start-up": [], "the page's server": []}
    command = [sys.executable, "-m", "pysolve", "serve", str(path), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            route = server.stdout.readline().strip().replace("?token=", "") + "/ask"
            for _ in range(_EDITS):
                runs["clingo's start-up"].append(python("-m", "clingo", empty))
                row, column, clue = random.choice(board.facts["island"])
                fields = {"project": str(path), "row": row, "column": column}
                token = random.choice(["?", str(clue), str(random.randint(1, 4))])
                started = time.perf_counter()
                text = _first(route, {**fields, "question": "clue", "tokens": [token]})["text"]
                verdict = _first(route, {**fields, "question": "judge", "texts": {str(path): text}})
                runs["the page's server"].append(Run(time.perf_counter() - started, 0, ""))
                require(verdict["solutions"] == min(2, count(parse(text), "dp")), f"uniqueness of\n{text}")
        finally:
            server.terminate()
    bench.report("A clue in a 10x10 Hashi", runs)


def _first(route: str, fields: dict[str, object]) -> Any:
    """Ask a question, and hang up after its first record."""
    with urlopen(route, json.dumps(fields).encode()) as response:
        return json.loads(response.readline())
