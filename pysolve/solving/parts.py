"""Count the independent parts of a program apart, each by whichever engine suits it, and multiply."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from math import prod
from typing import NamedTuple

from pysolve import weighing
from pysolve.errors import Declined, TooSlow
from pysolve.events import Counted, Event, Found, Goal, Proved, Remark, Started, Weighed, grounded
from pysolve.ground.aspif import GroundProgram, write_aspif
from pysolve.ground.grounding import Grounding
from pysolve.ground.parts import independent_parts, joined, size_of
from pysolve.ground.program import GroundFile
from pysolve.instance import Instance, WhyNot
from pysolve.result import Tally
from pysolve.solving.verify import hold_to_checker
from pysolve.syntax.atoms import Atoms

Solve = Callable[[Instance, Goal, str], Iterable[Event]]
"""Answers a goal for one part, with the engine of that name."""

_TINY, _MANY = 30, 20
"""More than `_MANY` parts of at most `_TINY` rules go to `frontier` together, which is quicker than one by one."""
_A_PART = WhyNot(*["it is only a part of the program"] * len(WhyNot._fields))


class _Solved(NamedTuple):
    """What was found for one part."""

    tally: Tally
    priorities: list[int]


def in_parts(instance: Instance, grounding: Grounding, goal: Goal, solve: Solve) -> Generator[Event, None, None]:
    """Yield the events that one engine would for the whole. Raises `TooSlow` if the program does not split."""
    parts = independent_parts(grounding.aspif())
    if not parts:
        raise TooSlow("the program has no independent parts")
    yield from grounded(*(grounding.size() or (0, 0)), grounding.seconds)
    yield from grounding.remarks
    solved = []
    for part in _each_solved(instance, parts, goal, solve):
        assert part.tally.engine
        yield Started(part.tally.engine)
        yield from (Remark(text, warning=True) for text in part.tally.warnings)
        if part.tally.status == "unsatisfiable":
            return
        solved.append(part)
    engines = Counter(part.tally.engine for part in solved)
    yield Remark("counted in independent parts: " + ", ".join(f"{parts} by {name}" for name, parts in engines.items()))
    yield from _optimum(solved)
    tallies = [part.tally for part in solved]
    yield _weighed(tallies, goal) if goal.weighing else _counted(tallies)
    for solution in _solutions(tallies, goal):
        hold_to_checker(instance, solution, tallies[-1].engine or "")
        yield Found(solution)


def _each_solved(instance: Instance, parts: Sequence[GroundProgram], goal: Goal, solve: Solve) -> Iterator[_Solved]:
    def solved(number: int, pieces: Sequence[GroundProgram], engine: str) -> _Solved:
        part = joined(pieces)
        program = instance.program._replace(ground=GroundFile("<part>", "", write_aspif(part), part.atoms, ()))
        tally = Tally(Instance(instance.file, None, program, _A_PART))
        for event in solve(tally.instance, _goal_for(goal, part, number), engine):
            tally.add(event)
        return _Solved(tally, sorted(part.minimize, reverse=True))

    tiny = [part for part in parts if size_of(part) <= _TINY]
    if len(tiny) > _MANY:
        with suppress(Declined):
            yield solved(0, tiny, "frontier")
            parts = parts[len(tiny) :]
    for number, part in enumerate(parts, 1):
        yield solved(number, [part], "auto")


def _goal_for(goal: Goal, part: GroundProgram, number: int) -> Goal:
    """Give a part the probabilities of its own atoms, and a seed that makes its draws independent of the others'."""
    if not goal.weighing:
        return goal
    given = goal.weighing.probabilities
    own = {atom: given[atom] for atom in part.shown if atom in given}
    return goal._replace(weighing=goal.weighing._replace(probabilities=own, seed=f"{goal.weighing.seed} {number}"))


def _optimum(solved: Iterable[_Solved]) -> Iterator[Proved]:
    costs: dict[int, int] = {}
    for tally, priorities in solved:
        for priority, cost in zip(priorities, tally.optimum or (), strict=True):
            costs[priority] = costs.get(priority, 0) + cost
    if costs:
        yield Proved(tuple(costs[priority] for priority in sorted(costs, reverse=True)))


def _counted(tallies: Sequence[Tally]) -> Counted:
    counts = [tally.count for tally in tallies if tally.count]
    return Counted(prod(count.total for count in counts), True, all(count.exact for count in counts))


def _weighed(tallies: Sequence[Tally], goal: Goal) -> Weighed:
    weighed = [tally.weighed for tally in tallies if tally.weighed]
    totals = [each.total for each in weighed]
    total = weighing.product(totals) if goal.weighing and goal.weighing.probabilities else prod(map(int, totals))
    return Weighed(total, {atom: share for each in weighed for atom, share in each.marginals.items()})


def _solutions(tallies: Sequence[Tally], goal: Goal) -> Iterator[Atoms]:
    """Join the parts' solutions into whole ones. Draws are joined one to one, and listed ones in all combinations."""
    lists = [tally.solutions for tally in tallies]
    combinations = zip(*lists, strict=False) if goal.draws else islice(product(*lists), goal.limit)
    return (frozenset[str]().union(*combination) for combination in combinations)
