"""Engine `asp`: clingo's own solver."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import Any

import clingo

from pysolve.errors import Declined, InputError, TooSlow
from pysolve.events import (
    QUICK_COUNT,
    TOO_MANY,
    Budget,
    Counted,
    Event,
    Found,
    FoundTheRest,
    Goal,
    Improved,
    Measured,
    Proved,
    Searching,
    grounded,
)
from pysolve.ground.clasp import Clasp, count_models, models_of, search_in_background
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import Program
from pysolve.syntax.atoms import Atoms

_TOO_HEAVY = "its weights add up to more than clasp's 32 bits; engine sat adds them exactly"
_INSTANT_SECONDS = 0.15
"""The usual time of a brief search. Most searches end far sooner, and a user does not notice the wait."""
_SECONDS_BESIDE_AN_IDLE_CORE = 0.02
"""The time of a brief search for an optimum, if a race would have more cores. Starting one takes about as long."""
_LARGE_BESIDE_AN_IDLE_CORE = 5_000
"""The atoms from which such a search is left out."""
_EASY_CONFLICTS = 3_000
"""The conflicts within which an easy program is expected to be solved. They take about as long as a brief search."""
_FEW_SOLUTIONS = 100
"""The most solutions that an easy search holds back, and those that a listing gives one by one before it streams."""
_MANY_ATOMS = 50_000
"""The shown atoms from which the control is freed before they are written as texts, which take as much memory."""


def run(grounding: Grounding, goal: Goal) -> Iterator[Event]:
    """Find the optimum if there is an objective, and then count and list."""
    if grounding.program.ground and grounding.program.ground.has_large_weights():
        raise Declined(_TOO_HEAVY)
    try:
        yield from _ClaspSearch(grounding, goal).run()
    except (RuntimeError, InputError) as error:
        located = isinstance(error, InputError) and error.file  # Then its text is the user's, not clasp's.
        if located or not re.search("Clasp::|weight too large|overflow", str(error)):
            raise
        grounding.forget_clasp()
        raise Declined(_TOO_HEAVY) from None


def clasp_for(grounding: Grounding, goal: Goal) -> Clasp:
    """Return the run's clasp. If there is none yet, the program is grounded into one that suits this goal."""
    return grounding.clasp(_options(grounding.program, goal), lists=goal.several and not goal.project)


def _options(program: Program, goal: Goal) -> list[str]:
    """Gather clasp's options. The goal's win over the encoding's."""
    options = [*program.declarations.tune, *goal.clasp]
    if program.has_disjunction():  # clasp's search for equivalent atoms can then lose an answer set.
        options.append("--eq=0")
    return list({option.partition("=")[0]: option for option in options}.values())


class _ClaspSearch:
    """One search. It carries on from an earlier one of the same run, with all that clasp has learnt there."""

    def __init__(self, grounding: Grounding, goal: Goal) -> None:
        self.grounding, self.goal = grounding, goal
        self.clasp = clasp_for(grounding, goal)
        self.clasp.reset()
        self.settings: Any = self.clasp.control.configuration.solve
        if goal.in_race:  # Racers share a control that was made with other options.
            self.clasp.tune(goal.clasp)
        self.expects_a_race = goal.budget is Budget.INSTANT and not grounding.program.declarations.tune
        """Whether this is a brief search, of an encoding that nobody has tuned to make it easy."""
        self.seconds = self.brief_seconds() if goal.budget is Budget.INSTANT else None
        """How long the search may take to reach its first answer; None for no limit."""

    def brief_seconds(self) -> float:
        """Return the time for a brief search. An optimum gets less, since another strategy often proves it at once."""
        if not self.clasp.objective:
            return _INSTANT_SECONDS + 2 * self.grounding.seconds
        if self.expects_a_race and self.goal.cores > 1:
            return _SECONDS_BESIDE_AN_IDLE_CORE
        return _INSTANT_SECONDS / 2 + 0.1 * self.grounding.seconds

    def run(self) -> Iterator[Event]:
        grounding, goal = self.grounding, self.goal
        if self.clasp.objective and self.expects_a_race and self.is_too_large_for_a_brief_search():
            yield from self.report_and_hand_over()
            raise TooSlow("the program is too large for a brief search")
        yield from self.report_grounding()
        if self.clasp.objective:
            best = yield from self.optimise()
            if best is None:
                return
            yield Proved(best.cost)
            if not goal.several:
                yield Found(best.solution | grounding.settled)
                return
            self.clasp.bound_by("enum", best.cost)
        if goal.consequences:
            yield from self.witnesses()
            return
        if goal.counting and goal.in_race:
            self.decline_if_too_many()
        if goal.several:
            self.project()
        if goal.counting:
            yield self.counted()
        if goal.limit != 0:
            yield from self.solutions()

    def report_grounding(self) -> Iterator[Event]:
        size = self.grounding.size() if self.goal.measure else None
        if size:
            yield from grounded(*size, self.grounding.seconds)
        else:
            yield Measured({"ground_seconds": round(self.grounding.seconds, 4)})
        yield from self.grounding.remarks

    def report_and_hand_over(self) -> Iterator[Event]:
        """Get clasp ready for the race. A count of the rules comes last, or clasp would wait for the aspif."""
        from pysolve.engines.asp.handover import hand_over_unsearched

        if self.goal.measure:
            yield from hand_over_unsearched(self.clasp, self.grounding)
            yield from self.report_grounding()
        else:
            yield from self.report_grounding()
            yield from hand_over_unsearched(self.clasp, self.grounding)

    def decline_if_too_many(self) -> None:
        from pysolve.engines.asp.probe import is_beyond_listing

        if is_beyond_listing(self.clasp, self.goal.clock):
            raise Declined("a random probe finds far too many solutions to count one by one")

    def counted(self) -> Counted:
        with self.clasp.patience(self.seconds, self.goal.clock):
            count = count_models(self.clasp.control, QUICK_COUNT if self.goal.hurried else None)
        if count is None:
            raise TooSlow(TOO_MANY)
        self.seconds = None
        return Counted(count, count > 0)

    def solutions(self) -> Iterator[Event]:
        limit = self.goal.limit
        if limit and limit <= _FEW_SOLUTIONS and self.is_expected_to_be_easy():
            models = self.clasp.models_within(_EASY_CONFLICTS, limit)
            if models is not None:
                yield from map(Found, self.written(models))
                return
        yield from self.one_in_background() if self.goal.in_background else self.one_by_one()

    def written(self, models: list[Sequence[int]]) -> Iterator[Atoms]:
        """Write the symbols of a finished search's models as atoms. If they are many, spare the memory."""
        if sum(map(len, models)) <= _MANY_ATOMS:
            return map(self.clasp.atoms, models)
        if not self.grounding.is_recorded:
            self.grounding.forget_clasp()
            self.clasp.close()
        return map(self.clasp.atoms_to_print if self.goal.streams else self.clasp.atoms, models)

    def is_expected_to_be_easy(self) -> bool:
        """Whether to try a few conflicts first: the encoding is tuned, or no race is expected.

        Any other program must take the course that plain clingo's search takes, which a stop would change. The
        conflicts in the checks of a disjunctive program are not counted, so it could take any time.
        """
        program = self.grounding.program
        may_stop = bool(program.declarations.tune) or not self.grounding.is_recorded
        return self.seconds is not None and may_stop and not program.has_disjunction()

    def one_by_one(self) -> Iterator[Event]:
        with closing(self.clasp.solutions()) as solutions:
            wanted = islice(solutions, self.goal.limit)
            with self.clasp.patience(self.seconds, self.goal.clock):
                first = list(islice(wanted, 1))
            streams = self.goal.streams and self.goal.limit is None
            yield from map(Found, chain(first, islice(wanted, _FEW_SOLUTIONS if streams else None)))
            if streams:
                yield FoundTheRest(wanted)

    def one_in_background(self) -> Iterator[Event]:
        """Search for one solution. Nothing interrupts that, so it takes the very course that plain clingo's does."""
        end = self.goal.clock.now() + (self.seconds or 0)
        with closing(search_in_background(self.clasp, bounds=False)) as search:
            for news in search:
                if isinstance(news, clingo.Model):
                    yield Found(self.clasp.solution(news))
                    return
                if self.goal.clock.now() > end:
                    yield Searching()

    def optimise(self) -> Generator[Event, None, Improved | None]:
        """Find an optimal solution, if there is any."""
        if self.goal.lns_seed is not None:
            from pysolve.engines.asp.lns import optimise_in_a_race

            yield from self.leave_out_facts()
            return (yield from optimise_in_a_race(self.clasp, self.grounding, self.goal))
        from pysolve.engines.asp.descent import Descent

        try:
            descent = Descent(self.clasp, self.goal, self.grounding.seconds)
            return (yield from descent.run(self.seconds, meanwhile=self.leave_out_facts()))
        except TooSlow:
            from pysolve.engines.asp.handover import hand_over

            hand_over(self.clasp, self.grounding)
            raise

    def is_too_large_for_a_brief_search(self) -> bool:
        """Whether a brief search would hardly get going. The race would wait for it, and then start all over."""
        return self.grounding.was_slow or (self.goal.cores > 1 and self.grounding.atoms >= _LARGE_BESIDE_AN_IDLE_CORE)

    def leave_out_facts(self) -> Iterator[Event]:
        """Report the shown facts once, if there are very many, so that no solution needs to repeat them."""
        if not self.goal.in_race:
            yield from self.grounding.settle()
        if self.grounding.settled:
            self.clasp.leave_out_facts(self.grounding.outputs())

    def project(self) -> None:
        """Make models that show the same symbols count as one."""
        if self.goal.project:  # The program's own `#project` statements say what counts.
            self.settings.project = "auto"
        else:
            self.clasp.project_on_shown()

    def witnesses(self) -> Iterator[Event]:
        """Yield solutions that each make a shown atom true (brave) or false (cautious) that no earlier one did."""
        sign = 1 if self.goal.consequences == "brave" else -1
        wanted = [sign * atom for atom in self.clasp.shown_atoms()]
        self.settings.enum_mode = "record"
        with closing(models_of(self.clasp.control)) as models:
            for model in models:
                yield Found(self.clasp.solution(model))
                wanted = [literal for literal in wanted if not model.is_true(literal)]
                if not wanted:
                    return
                model.context.add_clause(wanted)
