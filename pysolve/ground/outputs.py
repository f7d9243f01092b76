"""What a ground program shows, and under which conditions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from pysolve.ground.aspif import split_outputs
from pysolve.syntax.atoms import Atoms


class Outputs:
    """A program's shown terms."""

    def __init__(self, aspif: bytes) -> None:
        self._terms, self._conditions, _ = split_outputs(aspif)
        self.facts = frozenset(term for term, its in self._written() if its == b"0")
        """The terms that are always shown."""

    def _written(self) -> Iterator[tuple[str, bytes]]:
        """Yield each term with its condition as aspif has it: the number of its literals, and then those."""
        return zip(self._terms, self._conditions, strict=True)

    @cached_property
    def conditions(self) -> dict[str, list[list[int]]]:
        """For each term that is no fact, the conjunctions under which it is shown."""
        conditions: dict[str, list[list[int]]] = {}
        for term, condition in self._written():
            if term not in self.facts:
                conditions.setdefault(term, []).append([*map(int, condition.split()[1:])])
        return conditions

    @cached_property
    def literals(self) -> dict[str, int]:
        """Each term that is shown exactly when one literal holds, with that literal."""
        times = Counter(self._terms)
        return {term: int(its[2:]) for term, its in self._written() if its.startswith(b"1 ") and times[term] == 1}

    def read_literals(self) -> list[int]:
        """List the literals of all conditions."""
        return list({literal for its in self.conditions.values() for condition in its for literal in condition})

    def shown_under(self, true: Iterable[int]) -> Atoms:
        """Return the terms, apart from facts, that are shown where these literals hold."""
        holds = set(true).issuperset
        return frozenset(term for term, its in self.conditions.items() if any(map(holds, its)))
