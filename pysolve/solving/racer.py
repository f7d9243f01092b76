"""A racer is one search by one engine. It is planned before grounding, and then fitted to the ground program."""

from collections.abc import Sequence
from contextlib import suppress
from sys import maxsize
from typing import Literal, NamedTuple

from pysolve.errors import Declined
from pysolve.events import Budget, Goal
from pysolve.ground.grounding import Grounding

_SECONDS_PER_BYTE = 1e-6
"""How long an engine that translates waits to join a race for an optimum: about twice what translating takes."""

Role = Literal["exhaustive", "from above", "from below"]
"""How a search shows progress: not at all until it has been through everything, by better solutions, or by bounds."""


class Racer(NamedTuple):
    """One search by one engine."""

    engine: str
    delay: float = 0.0
    """The seconds before the racer joins a race."""
    method: str | None = None
    """A label, such as `lns`, that tells the racer from the engine's others."""
    options: str = ""
    """clasp's options for this racer, which override the encoding's."""
    lns_seed: int | None = None
    role: Role = "exhaustive"
    weight: float = 1.0
    """An exhaustive search's claim on the cores. The others' follow from their progress."""
    budget: Budget | None = None
    """A budget that replaces the goal's."""
    warm_up: float = 0.0
    """How long the racer is favoured without any result, as a multiple of the time that grounding took."""
    lag: float = 0.0
    """A further delay if grounding was slow, as a multiple of the time that it took."""
    options_if_slow: str | None = None
    """Options that replace the racer's own if grounding was slow."""
    objective_sizes: range = range(maxsize)
    """The numbers of literals in an objective for which the racer takes part."""

    @property
    def name(self) -> str:
        """The racer's name in `--stats`."""
        return f"{self.engine} ({self.method})" if self.method else self.engine

    def adapted(self, goal: Goal) -> Goal:
        """Return the goal with this racer's method and budget."""
        clasp = tuple(self.options.split()) or goal.clasp
        return goal._replace(clasp=clasp, lns_seed=self.lns_seed, budget=self.budget or goal.budget)


def fitted(racers: Sequence[Racer], grounding: Grounding) -> list[Racer]:
    """Choose the racers that suit a ground program, and add to their delays what follows from its size."""
    translating = 0.0
    with suppress(Declined):  # Each racer that needs the aspif will decline in its own name.
        translating = len(grounding.aspif()) * _SECONDS_PER_BYTE
    chosen = []
    for racer in racers:
        if grounding.objective_size not in racer.objective_sizes:
            continue
        if grounding.was_slow:
            delay = racer.delay + racer.lag * grounding.seconds
            racer = racer._replace(delay=delay, options=racer.options_if_slow or racer.options)
        if racer.role == "from below" and racer.engine != "asp":
            racer = racer._replace(delay=racer.delay + translating)
        chosen.append(racer)
    return chosen
