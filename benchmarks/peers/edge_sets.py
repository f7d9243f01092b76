"""Count sets of edges with Graphillion: `edge_sets.py matchings|reliability EDGES.json`, in its own order of edges."""

import json
import resource
import sys
from pathlib import Path

from graphillion import GraphSet

resource.setrlimit(resource.RLIMIT_AS, (12 * 2**30, 12 * 2**30))
edges = [(one + 1, other + 1) for one, other in json.loads(Path(sys.argv[2]).read_text())]
GraphSet.set_universe(edges)
if sys.argv[1] == "matchings":
    count = GraphSet.matchings().len()
else:
    count = GraphSet({}).supergraphs(GraphSet.paths(1, max(map(max, edges)))).len()
print(json.dumps({"answer": str(count)}))
