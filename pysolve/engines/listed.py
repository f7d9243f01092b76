"""Weigh solutions, and draw from them, by going through all of them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import prod

from pysolve.events import Counted, Event, Found, HiddenChoices, Weighed
from pysolve.ground.outputs import Outputs
from pysolve.weighing import Weighing, shares


def weigh_listed(events: Iterable[Event], outputs: Outputs, weighing: Weighing) -> Iterator[Event]:
    """Answer the weighing from the events of a search that lists every solution.

    The draws do not depend on the order of the list. So every search that can list them makes the same draws.
    """
    odds = {atom: weighing.odds(atom) for atom in weighing.probabilities}
    urn, having = _Urn(outputs), Counter[str]()
    whole, is_solvable = 0, False
    for event in events:
        if isinstance(event, Found):
            weight = prod(its[atom in event.solution] for atom, its in odds.items())
            whole, is_solvable = whole + weight, True
            if weighing.marginals:
                having.update(dict.fromkeys(event.solution, weight))
            if weighing.draws:
                urn.add(event, weight)
        elif not isinstance(event, Counted):
            yield event
    if is_solvable:
        yield Weighed(weighing.total(whole), shares(having, whole))
        yield from urn.drawn(weighing.ranks(whole))


class _Urn:
    """Weighted solutions to draw from. Each is kept as a bit mask, whose highest bit is the first atom by name."""

    def __init__(self, outputs: Outputs) -> None:
        self._facts = outputs.facts
        self._digits = {atom: 1 << place for place, atom in enumerate(sorted(outputs.conditions, reverse=True))}
        self._entries: list[tuple[int, int, HiddenChoices]] = []

    def add(self, found: Found, weight: int) -> None:
        self._entries.append((sum(self._digits.get(atom, 0) for atom in found.solution), weight, found.hidden))

    def drawn(self, ranks: Iterable[int]) -> Iterator[Found]:
        """Lay the solutions end to end, each as long as it weighs, and yield the one at each rank."""
        self._entries.sort()
        ends = list(accumulate(weight for _, weight, _ in self._entries))
        for rank in ranks:
            number, _, hidden = self._entries[bisect_right(ends, rank)]
            yield Found(self._facts.union(atom for atom, digit in self._digits.items() if number & digit), hidden)
