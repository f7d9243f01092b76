"""Count the models of a CNF file with Ganak, projected on the variables of its `c p show` line."""

import json
import resource
import sys
import time
from pathlib import Path

import pyganak

resource.setrlimit(resource.RLIMIT_AS, (12 * 2**30, 12 * 2**30))
sys.set_int_max_str_digits(0)
started = time.perf_counter()
lines = [line.split() for line in Path(sys.argv[1]).read_text().splitlines() if line]
counter = pyganak.Counter()
counter.new_vars(int(lines[0][2]))
counter.add_clauses([list(map(int, line[:-1])) for line in lines if line[0] not in "cp"])
counter.set_sampling_set(next(list(map(int, line[3:-1])) for line in lines if line[:3] == ["c", "p", "show"]))
print(json.dumps({"answer": str(counter.count()), "seconds": time.perf_counter() - started}))
