"""Verify what an engine finds, before anyone sees it.

A solution from any engine but clasp must be shown by an answer set of the ground program, at the cost that is claimed.
Where the puzzle has a checker, every engine's solution must pass that too.
"""

from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING

from pysolve import engines
from pysolve.errors import Declined, WrongAnswer
from pysolve.events import Cost, Event, Found, Goal, HiddenChoices, Improved, Proved, Remark
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance
from pysolve.puzzles.registry import extras_of
from pysolve.syntax.atoms import Atoms, Facts

if TYPE_CHECKING:
    from pysolve.ground.judge import Judge


def verified(engine: str, instance: Instance, grounding: Grounding, goal: Goal) -> Generator[Event, None, None]:
    """Run one engine, and pass on its events. Raises `WrongAnswer` at a solution that fails."""
    verifier = _Verifier(engine, instance, grounding)
    optimum: Cost = ()
    goal = goal._replace(streams=goal.streams and verifier.is_idle and not goal.in_race)
    for event in engines.run(engine, instance, grounding, goal):
        if isinstance(event, Proved):
            optimum = event.cost
        elif isinstance(event, Improved) and (known := goal.incumbent().best) and known.cost <= event.cost:
            continue  # Nobody will see it.
        elif isinstance(event, Found | Improved) and not verifier.is_idle:
            cost = event.cost if isinstance(event, Improved) else optimum
            yield from verifier.verify(event.solution, cost, event.hidden)
            event = event._replace(hidden=()) if event.hidden else event
        yield event


def hold_to_checker(instance: Instance, solution: Atoms, engine: str) -> None:
    """Raise `WrongAnswer` if the puzzle's checker applies, and finds a fault."""
    checker = _checker_of(instance)
    if checker and (fault := checker(instance.facts, solution)):
        raise _wrong(engine, fault)


def _checker_of(instance: Instance) -> Callable[[Facts, Atoms], str | None] | None:
    extras = extras_of(instance.puzzle)
    return extras.check if extras and instance.why_not.checker is None else None


def _wrong(engine: str, fault: str) -> WrongAnswer:
    return WrongAnswer(f"engine {engine} gave a wrong solution, please report it: {fault}")


class _Verifier:
    def __init__(self, engine: str, instance: Instance, grounding: Grounding) -> None:
        self._name, self._engine = engine, engines.ENGINES[engine]
        self._instance, self._grounding = instance, grounding
        extras = extras_of(instance.puzzle)
        self._checker = _checker_of(instance)
        self._is_groundable = not (
            self._engine.reads_facts and extras and extras.prefer_dp and extras.prefer_dp(instance.facts)
        )
        self._needs_ground_program = not self._engine.is_clasp
        self.is_idle = self._engine.is_clasp and self._checker is None
        """Whether there is nothing to check."""
        self._judge: Judge | None = None
        self._latest: tuple[Atoms, Cost] | None = None

    def verify(self, solution: Atoms, cost: Cost, hidden: HiddenChoices) -> Iterator[Remark]:
        """Raise `WrongAnswer` unless the solution is right. Yields a remark, once, if that cannot be established."""
        if (solution, cost) == self._latest:
            return
        as_reported = solution, cost
        if self._engine.is_clasp:
            solution = solution | self._grounding.settled
        if self._checker and (fault := self._checker(self._instance.facts, solution)):
            raise _wrong(self._name, fault)
        if self._needs_ground_program:
            try:
                self._hold_to_ground_program(solution, cost, hidden)
            except Declined as refusal:
                self._needs_ground_program = False
                text = f"the solutions of engine {self._name} are not checked against the ground program: {refusal}"
                yield Remark(text, warning=self._checker is None)
        self._latest = as_reported

    def _hold_to_ground_program(self, solution: Atoms, cost: Cost, hidden: HiddenChoices) -> None:
        """Raise `WrongAnswer` unless an answer set of the ground program shows the solution at this cost.

        There are two checks, and the quicker comes first. The one in arrays can only confirm, and clasp cannot hold
        every program. Raises `Declined` if neither can tell.
        """
        if not self._is_groundable:
            raise Declined("the instance is too large to ground")
        is_large = self._grounding.is_large()
        if is_large and self._judge is None and self._arrays_confirm(solution, cost, hidden):
            return
        try:
            actual = self._cost_by_clasp(solution, hidden)
        except RuntimeError:
            if self._arrays_confirm(solution, cost, hidden):
                return
            raise Declined("its weights are too large for clasp") from None
        if _is_as_claimed(actual, cost) or self._arrays_confirm(solution, cost, hidden):
            return
        if actual is None:
            raise _wrong(self._name, "no answer set of the ground program shows it")
        raise _wrong(self._name, f"its cost is {list(actual)}, and not {list(cost)}")

    def _cost_by_clasp(self, solution: Atoms, hidden: HiddenChoices) -> Cost | None:
        from pysolve.ground.judge import Judge

        self._judge = self._judge or Judge(self._grounding.aspif(), optimises=self._engine.reads_facts)
        return self._judge.cost_of(solution, hidden)

    def _arrays_confirm(self, solution: Atoms, cost: Cost, hidden: HiddenChoices) -> bool:
        from pysolve.ground.stability import confirmed_cost

        arrays = self._grounding.arrays()
        return arrays is not None and _is_as_claimed(confirmed_cost(arrays, solution, hidden), cost)


def _is_as_claimed(actual: Cost | None, claimed: Cost) -> bool:
    """Whether there is an answer set, and it has the cost, if one is claimed. A plugin's DP need not claim any."""
    return actual is not None and claimed in ((), actual)
