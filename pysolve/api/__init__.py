"""The functions that `pysolve` exports. Each builds a request for `operations`, and returns what that finds.

They never print, exit, or install a signal handler. With a `time_limit` (seconds), a `memory_limit` (bytes) or a
`stop` event, the work runs in a process of its own. Each function imports what it needs, to keep start-up short.
"""

from pysolve.api.comparing import bench, compare, compare_encodings, profile
from pysolve.api.debugging import check, explain, lint, why
from pysolve.api.loading import convert, export, load, load_all, parse
from pysolve.api.setting import book, generate, grade, hint
from pysolve.api.solving import castles, count, marginals, sample, snakes, solutions, solve

__all__ = [
    "bench",
    "book",
    "castles",
    "check",
    "compare",
    "compare_encodings",
    "convert",
    "count",
    "explain",
    "export",
    "generate",
    "grade",
    "hint",
    "lint",
    "load",
    "load_all",
    "marginals",
    "parse",
    "profile",
    "sample",
    "snakes",
    "solutions",
    "solve",
    "why",
]
