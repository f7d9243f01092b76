"""Counts on a square grid by Graphillion: `graph_sets.py hamilton|loops|dominoes NODES_A_SIDE`.

It gets its edges row by row and is told to keep that order. In its default order it runs out of memory at 10x10.
"""

import resource
import sys

from graphillion import GraphSet

resource.setrlimit(resource.RLIMIT_AS, (12 * 2**30, 12 * 2**30))
kind, side = sys.argv[1], int(sys.argv[2])
cells = [(row, column) for row in range(side) for column in range(side)]
edges = [((r, c), other) for r, c in cells for other in ((r, c + 1), (r + 1, c)) if max(other) < side]
GraphSet.set_universe(edges, traversal="as-is")
if kind == "dominoes":
    print(GraphSet.perfect_matchings().len())
else:
    print(GraphSet.cycles(is_hamilton=kind == "hamilton").len())
