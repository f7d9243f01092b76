"""What a ground program shows, and under which conditions."""

from collections.abc import Iterable
from functools import cached_property

from pysolve.ground.aspif import split_outputs
from pysolve.syntax.atoms import Atoms


class Outputs:
    """A program's shown terms."""

    def __init__(self, aspif: bytes) -> None:
        terms, conditions, _ = split_outputs(aspif)
        self.facts = frozenset(term for term, its in zip(terms, conditions, strict=True) if its == b"0")
        """The terms that are always shown."""
        self.conditions: dict[str, list[list[int]]] = {}
        """For each other term, the conjunctions under which it is shown."""
        for term, condition in zip(terms, conditions, strict=True):
            if term not in self.facts:
                self.conditions.setdefault(term, []).append([*map(int, condition.split()[1:])])

    @cached_property
    def literals(self) -> dict[str, int]:
        """Each term that is shown exactly when one literal holds, with that literal."""
        return {term: first[0] for term, (first, *more) in self.conditions.items() if len(first) == 1 and not more}

    def read_literals(self) -> list[int]:
        """List the literals of all conditions."""
        return list({literal for its in self.conditions.values() for condition in its for literal in condition})

    def shown_under(self, true: Iterable[int]) -> Atoms:
        """Return the terms, apart from facts, that are shown where these literals hold."""
        holds = set(true).issuperset
        return frozenset(term for term, its in self.conditions.items() if any(map(holds, its)))
