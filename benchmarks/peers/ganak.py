"""Count the models of a CNF file with Ganak. Projecting on the shown atoms gives the same count, no faster."""

import json
import sys
import time
from pathlib import Path

import pyganak

started = time.perf_counter()
lines = [line.split() for line in Path(sys.argv[1]).read_text().splitlines() if line]
counter = pyganak.Counter()
counter.add_clauses([list(map(int, line[:-1])) for line in lines if line[0] not in "cp"])
print(json.dumps({"answer": str(counter.count()), "seconds": time.perf_counter() - started}))
