"""One pass over a plan: what the plain sweep and the compiled one have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from pysolve.engines.frontier.instructions import SweepStep
from pysolve.engines.frontier.plan import Plan

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class TooLarge(Exception):
    """The error for a step that needs more memory than the sweep may take."""


class SweepResult(NamedTuple):
    """The least weight of any model, and the count and the models of that weight."""

    weight: int
    total: int
    exact: bool
    """Whether the total is exact, and not reduced by the modulus."""
    models: Iterator[list[int]]
    """The models, of which there may be more than were asked for. Each lists its literals in `Problem.recorded`.

    It may list other true literals too.
    """


class Trace(NamedTuple):
    """The transitions of one step, in three columns. A source or target is the index of a state in its table."""

    sources: "ArrayLike"
    targets: "ArrayLike"
    values: "ArrayLike"
    """Bit i is the value of the step's variable i."""
    states: int
    """The number of states after the step."""


class Sweep(ABC):
    """A pass over a plan, one step at a time, that holds the states after the latest step."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.done = False
        self.steps, self.peak = 0, 1
        self._guesses_left = plan.guesses

    def work_left(self) -> int:
        """Estimate the work left, in transitions of one state, if the frontier grows no wider."""
        return 0 if self.done else self.peak * (self._guesses_left + 1)

    def share_left(self) -> float:
        return (self._guesses_left + 1) / (self.plan.guesses + 1)

    def advance(self) -> int:
        """Take the next step, and return the number of states after it.

        The sweep is done, and 0 is returned, when no step or no state is left.
        """
        step = self.plan.step(self.steps)
        if step is None:
            self.done = True
            return 0
        states = self.take(step)
        self.steps += 1
        self._guesses_left -= self.plan.guesses_in(step)
        self.peak = max(self.peak, states)
        self.done = not states
        return states

    @abstractmethod
    def take(self, step: SweepStep) -> int:
        """Set the step's variables in every way in every state, and return the number of states."""

    @abstractmethod
    def trace(self, step: SweepStep) -> Trace:
        """Take the step, and return the transitions that reach each state at its least weight.

        The sweep must have been made to list all models, and has no result afterwards.
        """

    @abstractmethod
    def restarted(self) -> "Sweep":
        """Make a new sweep of the same kind and plan that lists all models. Do not rely on its count."""

    @abstractmethod
    def bytes(self) -> int:
        """Estimate how much memory the sweep needs."""

    @abstractmethod
    def result(self) -> SweepResult | None:
        """Return the result, or None if there is no model. The sweep must be done."""
