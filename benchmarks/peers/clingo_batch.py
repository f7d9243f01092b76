"""`clingo_batch.py ENCODING OPTIONS FILE...`: a first solution for each file, with no validation and no check."""

import json
import sys

import clingo

encoding, options, *files = sys.argv[1:]
for file in files:
    control = clingo.Control(["--warn=none", *options.split()])
    control.load(encoding)
    control.load(file)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        solutions = [list(map(str, model.symbols(shown=True))) for model in models]
    print(json.dumps({"solutions": solutions}))
