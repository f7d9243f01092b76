"""Tell in advance that a program has too many solutions to list, so that clasp leaves its core to the counters.

Toss a coin for one shown atom after another, wherever both values have a solution. After d tosses, a program with fewer
than 2^(d - k) solutions has had luck of one in 2^k. This is the lower bound of Gomes, Hoffmann, Sabharwal and Selman's
SampleCount.
"""

from random import Random
from typing import Any

from pysolve.ground.clasp import Clasp
from pysolve.runtime.clock import Clock

_TOSSES = 48
"""The tosses that show a program to be beyond listing. clasp lists about 2^32 solutions in an hour."""
_CONFLICTS, _SECONDS = 300, 0.3
"""The most conflicts for one call of the solver, and the most seconds for the whole probe."""


def is_beyond_listing(clasp: Clasp, clock: Clock) -> bool:
    """Whether a brief random descent shows, almost surely, that there are billions of solutions."""
    settings: Any = clasp.control.configuration.solve
    settings.models, settings.solve_limit = 1, _CONFLICTS
    random, end = Random(0), clock.now() + _SECONDS
    atoms = clasp.shown_atoms()
    random.shuffle(atoms)
    tossed: list[int] = []
    for atom in atoms:
        if len(tossed) == _TOSSES or clock.now() > end:
            break
        if all(clasp.control.solve([*tossed, literal]).satisfiable for literal in (atom, -atom)):
            tossed.append(random.choice((atom, -atom)))
    settings.models, settings.solve_limit = 0, "umax"
    return len(tossed) == _TOSSES
