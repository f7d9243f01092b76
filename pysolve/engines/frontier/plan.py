"""An order of the variables, turned into steps."""

from collections.abc import Iterator

from pysolve.engines.frontier.instructions import MOST_GUESSES, MOST_VARIABLES, SweepStep
from pysolve.engines.frontier.layout import Layout
from pysolve.engines.frontier.orders import Order
from pysolve.engines.frontier.problem import Problem
from pysolve.engines.frontier.slots import Slots

_USUAL_GUESSES = 3
"""A step ends after this many guesses, or sooner if a constraint finishes. States seldom merge until one does."""


class Plan:
    """The steps of a sweep in one order. They are made on demand, since most orders are given up early."""

    def __init__(self, problem: Problem, order: Order) -> None:
        self.problem, self.name = problem, order.name
        self.variables = len(order.variables)
        self.guesses = len(order.guessed)
        self.order = order
        position = {sign * variable: place for place, variable in enumerate(order.variables) for sign in (1, -1)}
        self._layout, self._slots = Layout(problem, position), Slots(problem, position)
        self._steps: list[SweepStep] = []
        self._making = self._make()

    @property
    def slots(self) -> int:
        """The most recursive atoms that are open at once."""
        return self._slots.count

    @property
    def bits(self) -> int:
        """The number of a state's bits that the steps so far have used."""
        return self._layout.bits

    def step(self, number: int) -> SweepStep | None:
        """Return the step of this number, or None after the last. New steps must be asked for in turn."""
        if number == len(self._steps):
            if (step := next(self._making, None)) is None:
                return None
            self._steps.append(step)
        return self._steps[number]

    def guesses_in(self, step: SweepStep) -> int:
        return len(self.order.guessed.intersection(step.variables))

    def _make(self) -> Iterator[SweepStep]:
        layout, order = self._layout, self.order
        if not order.variables:
            yield SweepStep(variables=[], branches=[], read=0, closure=self._slots.instructions.get(0, []))
        place = 0
        while place < len(order.variables):
            step = SweepStep(variables=[], branches=[], read=0, closure=[])
            layout.begin_step()
            guesses = 0
            while place < len(order.variables) and not self._ends(step, guesses, order.variables[place]):
                variable = order.variables[place]
                step.variables.append(variable)
                step.branches.extend(layout.branches(variable))
                step.closure.extend(self._slots.instructions.get(place, ()))
                if variable in order.guessed or variable in order.recursive:
                    guesses += 1
                place += 1
            yield step._replace(read=layout.read)

    def _ends(self, step: SweepStep, guesses: int, following: int) -> bool:
        """Whether the step ends before the following variable. A variable that is no guess joins it if it fits."""
        if len(step.variables) == MOST_VARIABLES or guesses == MOST_GUESSES:
            return True
        return following in self.order.guessed and (self._layout.finished > 0 or guesses >= _USUAL_GUESSES)
