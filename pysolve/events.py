"""What an engine is asked, and the events by which it reports as it works."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from pysolve.errors import Declined, LimitReached, PysolveError
from pysolve.runtime.clock import Clock
from pysolve.syntax.atoms import Atoms, JoinedAtoms, as_set

if TYPE_CHECKING:
    from decimal import Decimal

    from pysolve.weighing import Weighing

Cost = tuple[int, ...]
"""One number for each priority of the objective, the highest first."""
HiddenChoices = Sequence[int]
"""Literals of the ground program that settle all that a solution's shown atoms leave open, for the verifier."""

QUICK_COUNT = 5_000
"""The most solutions that a count by enumeration goes through, unless its budget is unlimited."""
TOO_MANY = f"there are over {QUICK_COUNT:,} solutions to count one by one"


class Started(NamedTuple):
    """An engine takes over, because it is the first or the one before it declined."""

    engine: str


class Racing(NamedTuple):
    """Several searches start side by side."""

    names: tuple[str, ...]


class Searching(NamedTuple):
    """A search in the background has no quick answer, and goes on. Only the race sees this event."""


class Remark(NamedTuple):
    """A line for `--stats`, or a warning about the program."""

    text: str
    warning: bool = False


class Noted(NamedTuple):
    """Something that a user should know about the answer, and that is no fault of the program."""

    text: str


class Measured(NamedTuple):
    """Numbers for `--stats`, by name."""

    figures: dict[str, float]


def grounded(atoms: int, rules: int, seconds: float) -> list[Remark | Measured]:
    """Make the events by which every engine says that grounding is over."""
    figures = {"atoms": atoms, "rules": rules, "ground_seconds": round(seconds, 4)}
    return [Remark(f"ground program: {atoms:,} atoms, {rules:,} rules, in {seconds:.4f} s"), Measured(figures)]


class Settled(NamedTuple):
    """The atoms that every solution has, if there are very many. From now on, `Improved` may leave them out."""

    atoms: Atoms


class Improved(NamedTuple):
    """The best solution so far."""

    shown: Atoms | JoinedAtoms
    """The shown atoms. If they are very many they come joined, since most solutions are beaten before they are read."""
    cost: Cost
    by: str | None = None
    """In a race, who found it."""
    hidden: HiddenChoices = ()

    @property
    def solution(self) -> Atoms:
        """The shown atoms as a set. Joined ones are split anew each time."""
        return as_set(self.shown)


class Bounded(NamedTuple):
    """A lower bound: no solution costs less."""

    cost: Cost
    by: str | None = None
    """In a race, who proved it."""


class Proved(NamedTuple):
    """The optimal cost, once it is proved. This event comes before any `Counted` or `Found`."""

    cost: Cost


class Counted(NamedTuple):
    """The number of solutions, reduced by the modulus unless `exact`."""

    total: int
    solvable: bool
    exact: bool = True


class Weighed(NamedTuple):
    """What the solutions weigh, if there are any. It comes before the draws, each of which is a `Found`."""

    total: "int | Decimal"
    """The total weight of the solutions, which is their number if no atom has a probability."""
    marginals: "Mapping[str, Decimal]"
    """Each shown atom's share of the total, if marginals are asked for. An engine may leave out shares of 0."""


class Found(NamedTuple):
    """One more solution. An engine that lists fewer than it was asked for has no more."""

    solution: Atoms
    hidden: HiddenChoices = ()
    cost: Cost | None = None
    """The solution's cost, where solutions are listed that need not be optimal."""


class FoundTheRest(NamedTuple):
    """All further solutions, in place of a `Found` for each, if the goal `streams`.

    The search goes on as they are taken, so take them all before the next event. This event cannot be pickled.
    """

    solutions: Iterator[Atoms]


class Shortlisted(NamedTuple):
    """What to report after the solutions that were found, should a limit come now. It replaces any earlier list."""

    solutions: tuple[Found, ...]
    distance: int | None = None
    """The fewest shown atoms in which any two differ, if they were chosen to be far apart."""


class Charge(NamedTuple):
    """What one weak constraint or `#minimize` costs at one priority."""

    file: str
    line: int
    priority: int
    cost: int
    text: str
    instances: tuple[tuple[str, int], ...]
    """The statement's costliest tuples, each as its terms and its weight."""


class Itemised(NamedTuple):
    """What the cost of the first solution is made of."""

    breakdown: tuple[Charge, ...]


class Answered(NamedTuple):
    """The number that the puzzle's declared question asks for."""

    answer: int | None


class Finished(NamedTuple):
    """The search is over. `complete` says that every solution was listed."""

    complete: bool


Event = (
    Started
    | Racing
    | Searching
    | Remark
    | Noted
    | Measured
    | Settled
    | Improved
    | Bounded
    | Proved
    | Counted
    | Weighed
    | Found
    | FoundTheRest
    | Shortlisted
    | Itemised
    | Answered
    | Finished
)


class Incumbent(NamedTuple):
    """The best solution and the best lower bound that are known so far."""

    best: Improved | None = None
    bound: Cost | None = None

    @property
    def is_optimal(self) -> bool:
        """Whether the bound proves the solution optimal."""
        return self.best is not None and self.best.cost == self.bound

    def after(self, event: Event) -> "Incumbent":
        """Return the incumbent once this event is known. It is the same object unless the event improves on it."""
        if isinstance(event, Improved) and (self.best is None or event.cost < self.best.cost):
            return self._replace(best=event)
        if isinstance(event, Bounded | Proved) and (self.bound is None or event.cost > self.bound):
            return self._replace(bound=event.cost)
        return self

    def merged(self, other: "Incumbent") -> "Incumbent":
        """Return the better solution and the better bound of the two."""
        with_best = self.after(other.best) if other.best else self
        return with_best.after(Bounded(other.bound)) if other.bound else with_best


class Budget(Enum):
    """How long an engine may work before it gives up with `TooSlow`."""

    UNLIMITED = "as long as it takes"
    SECONDS = "a few seconds, since the answer is optional or another engine waits its turn"
    INSTANT = "about a tenth of a second, since a race is the better way after that"


class Goal(NamedTuple):
    """What one engine is asked to find. Under an objective, only optimal solutions are listed and counted."""

    limit: int | None = 1
    """How many solutions to list; None for all."""
    counting: bool = False
    modulus: int | None = None
    budget: Budget = Budget.UNLIMITED
    sat_solver: str | None = None
    relax: bool = True
    memory_limit: int | None = None
    clasp: tuple[str, ...] = ()
    clasp_after_a_stall: tuple[str, ...] = ()
    """Further options, with which a search for an optimum starts again once it stalls and a solution is known."""
    project: bool = False
    """Models count as one if they agree on the atoms of the program's `#project` statements."""
    consequences: str | None = None
    """With `brave` or `cautious`, an engine may skip solutions that do not change the union or the intersection."""
    measure: bool = False
    """Report the size of the ground program, even where that takes a little extra work."""
    incumbent: Callable[[], Incumbent] = Incumbent
    """Gives the best that any search of this run has found so far. It is cheap to call, and an engine may ignore it."""
    in_race: bool = False
    """Other searches are at work, so the incumbent can change."""
    cores: int = 1
    """How many searches may run at once."""
    in_background: bool = False
    """In place of giving up at the end of its budget, a search for one solution goes on, and says `Searching`."""
    streams: bool = False
    """Whether the solutions are only to be printed. A listing of all may then end in `FoundTheRest`, which spares each
    its way through the layers, and a solution may be a `LongSolution`."""
    lns_seed: int | None = None
    """A seed that makes engine `asp` optimise by large neighbourhood search, which only a race can bring to an end."""
    weighing: "Weighing | None" = None
    """A request for weights, marginals or draws, which the engine answers in place of listing or counting."""
    clock: Clock = Clock()

    @property
    def several(self) -> bool:
        """Whether one solution is not enough."""
        return self.counting or self.limit != 1

    @property
    def draws(self) -> int:
        """How many solutions are to be drawn at random."""
        return self.weighing.draws if self.weighing else 0

    @property
    def hurried(self) -> bool:
        """Whether the budget is limited. The DPs of plugins know it by this name."""
        return self.budget is not Budget.UNLIMITED

    @property
    def table_bytes(self) -> int:
        """The bytes that a dynamic program's states may take."""
        return self.memory_limit or 2**30

    def reduced(self, count: int) -> int:
        """Reduce a count by the modulus, if there is one."""
        return count % self.modulus if self.modulus else count

    def outgrown(self) -> PysolveError:
        """Make the error for states that outgrow `table_bytes`.

        It is `LimitReached` if the user has set the memory limit, and `Declined` under the default one.
        """
        if self.memory_limit:
            return LimitReached("memory limit")
        return Declined("its frontier outgrows the memory limit of 1 GiB; --memory-limit sets another")
