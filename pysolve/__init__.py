"""pysolve: write a puzzle's rules once in ASP; solve, count and explain it with clingo, SAT or a DP."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pysolve.api import (
        bench,
        book,
        castles,
        check,
        compare,
        compare_encodings,
        convert,
        count,
        explain,
        export,
        generate,
        grade,
        hint,
        lint,
        load,
        load_all,
        marginals,
        parse,
        profile,
        sample,
        snakes,
        solutions,
        solve,
        why,
    )
    from pysolve.comparing.engines import Comparison
    from pysolve.comparing.marking import Mark
    from pysolve.debugging.explain import Explanation
    from pysolve.debugging.why import Why
    from pysolve.errors import Declined, InputError, LimitReached, PysolveError, WrongAnswer
    from pysolve.events import Charge
    from pysolve.instance import Instance
    from pysolve.measuring.profile import Profile
    from pysolve.measuring.runs import Run
    from pysolve.puzzles.extras import Format, Outcome, Puzzle
    from pysolve.reasoning.check import Verdict
    from pysolve.reasoning.grade import Grade
    from pysolve.reasoning.hint import Hint
    from pysolve.result import Progress, Result
    from pysolve.syntax.values import Solution

__version__ = "0.1.0"
__all__ = [
    "Charge",
    "Comparison",
    "Declined",
    "Explanation",
    "Format",
    "Grade",
    "Hint",
    "InputError",
    "Instance",
    "LimitReached",
    "Mark",
    "Outcome",
    "Profile",
    "Progress",
    "Puzzle",
    "PysolveError",
    "Result",
    "Run",
    "Solution",
    "Verdict",
    "Why",
    "WrongAnswer",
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

# Each name is imported on first use, so that a command pays only for the modules it needs.
_HOMES = (
    *("errors", "syntax.values", "instance", "puzzles.extras", "api", "result", "comparing.engines"),
    *("debugging.explain", "debugging.why", "reasoning.check", "reasoning.hint", "reasoning.grade"),
    *("comparing.marking", "measuring.profile", "measuring.runs"),
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{home}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'pysolve' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
