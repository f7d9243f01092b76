"""Choose good solutions that lie far apart. Two solutions' distance is the number of atoms that only one shows.

Among few good solutions, the choice is exact. Otherwise the best stays, and each other in turn is moved away.
"""

import time
from collections.abc import Generator, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, count
from math import floor

from pysolve.engines.asp import clasp_for
from pysolve.engines.asp.distance import all_within, farthest
from pysolve.errors import Declined, LimitReached
from pysolve.events import Cost, Event, Finished, Found, Improved, Shortlisted, Started
from pysolve.ground.grounding import Grounding
from pysolve.ground.judge import Judge
from pysolve.instance import Instance
from pysolve.result import Tally
from pysolve.solving.early_end import good_enough_by
from pysolve.solving.query import Query
from pysolve.solving.run import answer, as_asked, goal_for
from pysolve.syntax.atoms import Atoms, in_order

_FEW = 600
"""The most solutions that are listed to choose from."""
_NODES = 200_000
"""The most nodes that one search for a clique may visit."""
_EFFORTS = (0.05, 0.25, 1, 1, 1, 1)
"""The effort of each round of moving the solutions apart. The first is brief, so that a full set is soon there."""
_SHARE_FOR_THE_BEST = 0.6
"""The share of a time limit that the search for the best cost may take."""
_TOO_HEAVY = "--diverse needs clasp, and the weights add up to more than its 32 bits"


class _Cheaper(Exception):
    """A solution has turned up that costs less than the best, so the limits on cost must be set anew."""

    def __init__(self, found: Found) -> None:
        self.found = found


def diverse(instance: Instance, query: Query, wanted: int, deadline: float | None) -> Iterator[Event]:
    """Yield up to `wanted` good solutions that lie far apart. `deadline` is on the monotonic clock."""
    instance.program.refuse_steps()
    instance, percent = as_asked(instance, query), Fraction(str(query.within or 0))
    query = query._replace(kind="list", n=1, diverse=None, within=None)
    grounding = Grounding(instance.program, always_record=True)
    try:
        if instance.program.ground and instance.program.ground.has_large_weights():
            raise Declined(_TOO_HEAVY)
        tally = yield from _search_for_the_best(instance, query, grounding, deadline)
        result = tally.result()
        if not result.solutions:
            yield Finished(complete=True)
            return
        best = Found(result.solutions[0], cost=result.cost)
        chosen, is_all = yield from _chosen_around(best, grounding, percent, wanted)
    except RuntimeError:
        raise Declined(_TOO_HEAVY) from None
    if result.status == "limit":
        raise LimitReached("time limit")
    yield Shortlisted((), least_distance([each.solution for each in chosen]))
    yield from chosen
    yield Finished(complete=is_all)


def least_distance(solutions: Sequence[Atoms]) -> int | None:
    """Return the least distance between any two solutions. None if there are not two."""
    return min((len(one ^ other) for one, other in combinations(solutions, 2)), default=None)


def _search_for_the_best(
    instance: Instance, query: Query, grounding: Grounding, deadline: float | None
) -> Generator[Event, None, Tally]:
    """Optimise until there is a proof, or a solution and no more time to spare."""
    yield Started("asp")
    clasp_for(grounding, goal_for(instance, query))  # Ground before the fork, since the later searches need it too.
    grounding.aspif()
    end = deadline and deadline - (1 - _SHARE_FOR_THE_BEST) * (deadline - time.monotonic())
    tally = Tally(instance)
    for event in good_enough_by(end, partial(answer, instance, query, None, grounding), tally):
        if isinstance(event, Improved) and event is tally.best:
            yield Shortlisted((Found(event.solution, cost=event.cost),))
        if not isinstance(event, Found | Finished):
            yield event
    return tally


def _chosen_around(
    best: Found, grounding: Grounding, percent: Fraction, wanted: int
) -> Generator[Event, None, tuple[list[Found], bool]]:
    """Choose diverse solutions near the best cost, and start again whenever a cheaper solution turns up."""
    while True:
        try:
            return (yield from _Choice(grounding, best, percent, wanted).made())
        except _Cheaper as cheaper:
            best = cheaper.found
            yield from (Improved(best.solution, _cost_of(best)), _shortlist([best]))


class _Choice:
    def __init__(self, grounding: Grounding, best: Found, percent: Fraction, wanted: int) -> None:
        self._grounding, self._best, self._wanted = grounding, best, wanted
        self._limits = tuple(each + floor(abs(each) * percent / 100) for each in _cost_of(best))
        self._judge = Judge(grounding.aspif(), optimises=True)

    def made(self) -> Generator[Event, None, tuple[list[Found], bool]]:
        """Return the chosen solutions, cheapest first, and whether the program has no others."""
        listed = all_within(self._grounding, self._limits, max(_FEW, self._wanted))
        if listed is None:
            return (yield from self._by_search()), False
        good = sorted(filter(None, map(self._if_good, sorted(listed, key=in_order))), key=_cost_of)
        chosen = [good[at] for at in sorted(_most_dispersed([each.solution for each in good], self._wanted))]
        yield _shortlist(chosen)
        return chosen, not self._limits and len(chosen) == len(good)

    def _by_search(self) -> Generator[Event, None, list[Found]]:
        chosen, seeds = [self._best], count()
        for effort in _EFFORTS:
            before = list(chosen)
            for place in range(1, self._wanted):
                others = [each.solution for at, each in enumerate(chosen) if at != place]
                start = chosen[min(place, len(chosen) - 1)].solution
                moved = self._if_good(farthest(self._grounding, self._limits, start, others, next(seeds), effort))
                if moved and _distance(moved.solution, others) > _distance(start, others):
                    chosen[place : place + 1] = [moved]
                    yield _shortlist(chosen)
            if effort == 1 and chosen == before and len(chosen) == self._wanted:
                break
        yield (shortlist := _shortlist(chosen))
        return list(shortlist.solutions)

    def _if_good(self, solution: Atoms) -> Found | None:
        """Find a solution's cost, which is that of its cheapest answer set. None if that is beyond a limit."""
        cost = self._judge.low_cost_of(
            solution, _cost_of(self._best) if solution == self._best.solution else self._limits
        )
        if cost is not None and cost < _cost_of(self._best):
            raise _Cheaper(Found(solution, cost=cost))
        is_good = cost is not None and all(its <= limit for its, limit in zip(cost, self._limits, strict=True))
        return Found(solution, cost=cost) if is_good else None


def _cost_of(found: Found) -> Cost:
    return found.cost or ()


def _distance(solution: Atoms, others: Sequence[Atoms]) -> int:
    return min(len(solution ^ other) for other in others)


def _shortlist(chosen: Sequence[Found]) -> Shortlisted:
    return Shortlisted(tuple(sorted(chosen, key=_cost_of)), least_distance([each.solution for each in chosen]))


def _most_dispersed(solutions: Sequence[Atoms], wanted: int) -> list[int]:
    """Return the indices of `wanted` solutions whose least distance from each other is greatest.

    It looks for a clique among the pairs that lie farther apart than the last choice, until there is none.
    """
    chosen = list(range(min(wanted, len(solutions))))
    if not 1 < wanted < len(solutions):
        return chosen
    common = frozenset.intersection(*solutions)
    bits = {atom: 1 << place for place, atom in enumerate(frozenset.union(*solutions) - common)}
    masks = [sum(map(bits.__getitem__, each - common)) for each in solutions]
    distances = [[(one ^ other).bit_count() for other in masks] for one in masks]
    while True:
        least = min(distances[one][other] for one, other in combinations(chosen, 2))
        farther = [sum(1 << at for at, distance in enumerate(row) if distance > least) for row in distances]
        if (clique := _clique(farther, wanted)) is None:
            return chosen
        chosen = clique


def _clique(neighbours: list[int], size: int) -> list[int] | None:
    """Find a clique of this size, in a graph whose sets of vertices are bit masks. None if the budget finds none."""
    stack = [(list[int](), (1 << len(neighbours)) - 1)]
    for _ in range(_NODES):
        if not stack:
            break
        members, candidates = stack.pop()
        if len(members) == size:
            return members
        if len(members) + candidates.bit_count() >= size:
            first = (candidates & -candidates).bit_length() - 1
            stack += [(members, candidates & ~(1 << first)), ([*members, first], candidates & neighbours[first])]
    return None
