"""A racer is one search by one engine."""

from typing import Literal, NamedTuple

from pysolve.events import Budget, Goal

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
    options_after_a_stall: str = ""
    """Further options, for when the racer stalls and there is a solution."""
    lns_seed: int | None = None
    role: Role = "exhaustive"
    weight: float = 1.0
    """An exhaustive search's claim on the cores. The others' follow from their progress."""
    budget: Budget | None = None
    """A budget that replaces the goal's."""
    warm_up: float = 0.0
    """The seconds for which the racer is favoured without any result."""

    @property
    def name(self) -> str:
        """The racer's name in `--stats`."""
        return f"{self.engine} ({self.method})" if self.method else self.engine

    def adapted(self, goal: Goal) -> Goal:
        """Return the goal with this racer's method and budget."""
        return goal._replace(
            clasp=tuple(self.options.split()) or goal.clasp,
            clasp_after_a_stall=tuple(self.options_after_a_stall.split()),
            lns_seed=self.lns_seed,
            budget=self.budget or goal.budget,
        )
