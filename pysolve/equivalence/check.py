"""Decide whether an encoding has the same solutions as a reference, on one instance."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from typing import Literal, NamedTuple, get_args

from pysolve import engines
from pysolve.equivalence.counterexamples import CounterexampleSearch
from pysolve.equivalence.shown import Shown
from pysolve.equivalence.sides import Side, as_program, both, without
from pysolve.errors import Declined, InputError, LimitReached, PysolveError
from pysolve.events import Budget, Cost, Counted, Goal, Remark
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance
from pysolve.result import Tally
from pysolve.solving.answers import Answer, disagreement
from pysolve.solving.query import Query, question_of
from pysolve.solving.run import answer, minimum_of, optimum_of
from pysolve.syntax.atoms import Atoms, decimal
from pysolve.syntax.unenforced import unenforced
from pysolve.syntax.values import Solution

SMALL = 200
"""The size up to which solution sets are listed and compared whole."""
TOPICS = ("status", "optimum", "count", "solutions")

_PATIENCE = (0.3, 2.0)
"""Seconds of counterexample search before each of two tries at counting: on a short budget, and unlimited."""

_Set = Literal["mine", "theirs", "common"]
_BothWays = tuple[CounterexampleSearch, CounterexampleSearch]


class BrokenReference(InputError):
    """The reference cannot be solved, so nothing can be said of any encoding."""


class Witness(NamedTuple):
    """A solution that only one of two engines or encodings has."""

    has: str
    lacks: str
    solution: Solution


class Equivalence(NamedTuple):
    """What is known so far about whether an encoding has the reference's solutions."""

    compared: tuple[str, ...] = ()
    """The topics that were compared, out of `status`, `optimum`, `count` and `solutions`."""
    differences: tuple[str, ...] = ()
    witness: Witness | None = None
    solvable: bool | None = None
    """Whether the reference has a solution."""
    reason: str = ""
    """Why the solutions were not compared, or the error."""
    state: Literal["running", "ended", "limit", "error"] = "running"
    warnings: tuple[str, ...] = ()
    """The warnings about the encoding, from clingo and from pysolve."""
    guess: str = ""
    """Which of the encoding's predicates was taken for the reference's, if the two show different ones."""
    broken: tuple[str, ...] = ()
    """The rules by which the side that lacks the witness excludes it."""

    @property
    def outcome(self) -> Literal["same", "differs", "error", "undecided"]:
        if self.differences:
            return "differs"
        if self.state == "error":
            return "error"
        return "same" if "solutions" in self.compared else "undecided"


class _Listing(NamedTuple):
    """The first solutions of one side."""

    solutions: frozenset[Atoms]
    complete: bool
    cost: Cost
    minimum: int | None


def equivalences(mine: Instance, reference: Instance, names: tuple[str, str]) -> Iterator[Equivalence]:
    """Compare an encoding with the reference, and yield the verdict each time that more is known.

    If a limit ends the comparison, the last verdict is the partial result. `names` stand for the two in messages.
    """
    check = _EquivalenceCheck(mine, reference, names)
    try:
        yield from check.run()
    except Declined as refusal:
        check.known = check.known._replace(reason=check.known.reason or str(refusal))
    yield check.known._replace(state="ended")


def cut_short(known: Equivalence, error: PysolveError) -> Equivalence:
    """Return the latest verdict, marked with the limit or error that ended its task. A `BrokenReference` is raised."""
    if isinstance(error, BrokenReference):
        raise error
    if isinstance(error, LimitReached):
        return known._replace(state="limit", reason=f"stopped at the {error}")
    return known._replace(state="error", reason=str(error))


def _listing(instance: Instance, *, by_dp: bool) -> _Listing:
    tally = Tally(instance)
    try:
        for event in answer(instance, Query("list", SMALL, "dp" if by_dp else "auto")):
            tally.add(event)
    except Declined:
        if not by_dp:
            raise
        return _listing(instance, by_dp=False)
    result = tally.result()
    asks = question_of(instance).kind == "minimum" and result.solutions
    minimum = minimum_of(instance, result.solutions[0], result.cost) if asks else None
    return _Listing(frozenset(result.solutions), result.complete, result.cost, minimum)


def _count(engine: str, instance: Instance, goal: Goal) -> int:
    events = engines.run(engine, instance, Grounding(instance.program), goal)
    return next((event.total for event in events if isinstance(event, Counted)), 0)


class _EquivalenceCheck:
    def __init__(self, mine: Instance, reference: Instance, names: tuple[str, str]) -> None:
        self.mine, self.reference, self.names = mine, reference, names
        self.has_dp = reference.why_not.dp is None
        self.groundings = Grounding(mine.program), Grounding(reference.program)
        self.missing: set[str] = set()
        self.extra: set[str] = set()
        """The predicates that only the reference shows, and those that only the encoding shows."""
        self.known = Equivalence()
        self.counts: dict[_Set, int] = {}

    def note(self, topic: str, difference: str | None = None) -> None:
        if topic not in self.known.compared:
            self.known = self.known._replace(compared=(*self.known.compared, topic))
        if difference and not self.known.differences:
            what, _, values = difference.partition(": ")
            if " and " in values:  # Say whose number is whose.
                mine, theirs = values.split(" and ")
                difference = f"{what}: {mine} for {self.names[0]}, and {theirs} for {self.names[1]}"
            self.known = self.known._replace(differences=(f"{' and '.join(self.names)} differ on {difference}",))

    def note_counts(self, mine: int, theirs: int) -> None:
        self.note("count", f"the count: {decimal(mine)} and {decimal(theirs)}" if mine != theirs else None)

    def note_witness(self, side: int, solution: Atoms) -> None:
        self.note("status" if self.missing else "solutions", "the set of solutions")
        self.known = self.known._replace(witness=Witness(self.names[side], self.names[1 - side], Solution(solution)))

    def run(self) -> Iterator[Equivalence]:
        if warnings := unenforced(self.reference.program.everything + self.mine.program.everything):
            raise Declined(warnings[0])
        try:
            theirs, shown = _listing(self.reference, by_dp=self.has_dp), Shown(self.groundings[1])
        except InputError as error:
            raise BrokenReference(f"the reference is broken: {error.message}", *error.args[1:]) from None
        self.known = self.known._replace(solvable=bool(theirs.solutions))
        yield self.known
        self.match_predicates(Shown(self.groundings[0]), shown)
        remarks = (each.text for each in self.groundings[0].remarks if isinstance(each, Remark) and each.warning)
        self.known = self.known._replace(warnings=(*self.mine.warnings, *remarks))
        mine = _listing(self.mine, by_dp=False)
        self.compare_answers(mine, theirs)
        self.compare_listings(mine, theirs)
        yield self.known
        if "solutions" in self.known.compared or (self.missing and (self.known.differences or mine.complete)):
            return
        if self.missing:
            self.count_alone()
            return
        their_cost = (optimum_of(self.reference) or ()) if self.has_dp and theirs.cost else theirs.cost
        sides = Side(self.groundings[0], self.extra, mine.cost), Side(self.groundings[1], (), their_cost)
        yield from self.compare_sets(sides)

    def match_predicates(self, mine: Shown, theirs: Shown) -> None:
        self.missing = set(filter(mine.lacks, theirs.signatures))
        self.extra = set(filter(theirs.lacks, mine.signatures))
        if self.missing:
            reason = f"it does not show {min(self.missing)}; a map can translate its atoms"
            self.known = self.known._replace(reason=reason)

    def compare_answers(self, mine: _Listing, theirs: _Listing) -> None:
        """Compare whether each has a solution, and their minima or costs.

        Under an answer rule the costs are not compared, since each encoding may weigh its own way.
        """
        have_minima = mine.minimum is not None and theirs.minimum is not None
        same_weights = not (have_minima or self.reference.program.declarations.answer)
        answers = (Answer(bool(its.solutions), its.minimum, its.cost) for its in (mine, theirs))
        self.note("status", disagreement(*answers, number_name="minimum", same_weights=same_weights))
        if have_minima or (same_weights and mine.cost and theirs.cost):
            self.note("optimum")

    def compare_listings(self, mine: _Listing, theirs: _Listing) -> None:
        """Compare the listed solutions on the predicates that both sides show.

        A difference on those predicates is a real one. Agreement may not be enough, if the encoding lacks a predicate.
        """
        listings = mine, theirs
        parts = [
            {without(each, self.missing | self.extra): each for each in sorted(its.solutions, key=sorted)}
            for its in listings
        ]
        if mine.complete and theirs.complete:
            self.note_counts(len(mine.solutions if self.missing else parts[0]), len(theirs.solutions))
        for side in (0, 1):
            only = [part for part in parts[side] if part not in parts[1 - side]]
            if only and listings[1 - side].complete:
                self.note_witness(side, parts[side][only[0]] if self.missing else only[0])
                return
        if self.missing and mine.complete != theirs.complete:
            larger = self.names[1] if mine.complete else self.names[0]
            self.note("count", f"the count: only {larger} has over {SMALL} solutions")
        if mine.complete and theirs.complete and not (self.missing and theirs.solutions):
            self.note("solutions")

    def count_alone(self) -> None:
        goal = Goal(0, counting=True)
        engine = "dp" if self.has_dp else "frontier"
        theirs = _count(engine, self.reference, goal)
        self.note_counts(_count("frontier", self.mine, goal), theirs)

    def compare_sets(self, sides: tuple[Side, Side]) -> Iterator[Equivalence]:
        """Search for a counterexample in both directions, and count solutions in between.

        If the counts are equal, one search is enough. If the intersection has that count too, none is needed.
        """
        searches = CounterexampleSearch(*sides), CounterexampleSearch(*reversed(sides))
        with ExitStack() as stack:
            for search in searches:
                stack.enter_context(closing(search.work))
            for seconds, budget in zip(_PATIENCE, (Budget.SECONDS, Budget.UNLIMITED), strict=True):
                if self.settled_within(seconds, searches):
                    return
                with suppress(Declined):
                    yield from self.count(sides, searches, budget)
            self.settled_within(float("inf"), searches)

    def count(self, sides: tuple[Side, Side], searches: _BothWays, budget: Budget) -> Iterator[Equivalence]:
        goal = Goal(0, counting=True, budget=budget)
        for which in [each for each in get_args(_Set) if each not in self.counts]:
            if self.settled_within(0, searches) or self.known.differences:
                return
            self.counts[which] = self.size_of(which, sides, goal)
            if which == "theirs":
                self.note_counts(self.counts["mine"], self.counts["theirs"])
            if which == "common" and self.counts["common"] < self.counts["mine"]:
                each, common = decimal(self.counts["mine"]), decimal(self.counts["common"])
                self.note("solutions", f"the set of solutions: of {each} each, both have {common}")
            yield self.known

    def size_of(self, which: _Set, sides: tuple[Side, Side], goal: Goal) -> int:
        if which == "theirs" and self.has_dp:
            return _count("dp", self.reference, goal)
        mine, theirs = sides
        ground = both(mine, theirs) if which == "common" else (mine if which == "mine" else theirs).copy()
        return _count("frontier", self.mine._replace(program=as_program(ground)), goal)

    def is_proved_the_same(self, searches: _BothWays) -> bool:
        """Whether the counts and searches so far prove the two sets equal.

        A search that ends with no witness proves that one set lies within the other.
        """
        mine, theirs, common = (self.counts.get(which) for which in get_args(_Set))
        if mine is not None and mine == theirs:
            return common == mine or any(search.over for search in searches)
        return all(search.over for search in searches)

    def settled_within(self, seconds: float, searches: _BothWays) -> bool:
        end = time.monotonic() + seconds
        while True:
            for side, search in enumerate(searches):
                if search.witness is not None:
                    self.note_witness(side, search.witness)
                    return True
            if self.is_proved_the_same(searches):
                self.note("count")
                self.note("solutions")
                return True
            if time.monotonic() >= end:
                return False
            for search in searches:
                next(search.work, None)
