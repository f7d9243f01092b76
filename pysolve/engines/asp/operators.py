"""Choose the next move of a large neighbourhood search, by what has paid so far.

An *operator* is a *method*, which says what is kept and how the rest is repaired, with a *neighbourhood*, which says
what is freed. A program can offer fifty operators, and a large one has time for fewer moves than that. So the method
and the neighbourhood are drawn one after the other, and each learns from every move that it was part of.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from math import exp, log
from random import Random
from typing import Generic, NamedTuple, TypeVar

from pysolve.engines.asp.neighbourhoods import Neighbourhood

_DECAY = 0.9
"""The share of a record that is left after each use."""
_EXPLORATION = 0.1
"""The time that a choice without gains gets, as a share of the best one's."""
_FIRST_SHARE, _LEAST_SHARE = 0.15, 0.002

_Choice = TypeVar("_Choice", bound=Hashable)


class Keeps(Enum):
    """What a move keeps the most of."""

    TRUE_DECISIONS = auto()
    ALL_DECISIONS = auto()
    AVOIDED_COSTS = auto()


class Method(NamedTuple):
    """What a move keeps, and clasp's options for searching the rest."""

    keeps: Keeps
    strategy: str


class Operator(NamedTuple):
    """One kind of move."""

    method: Method
    neighbourhood: Neighbourhood


class Operators:
    """The operators of one search, with what it has learnt about them."""

    def __init__(self, offered: Mapping[Method, Sequence[Neighbourhood]], random: Random) -> None:
        self._offered = offered
        self._methods, self._neighbourhoods = _Roulette[Method](random), _Roulette[Neighbourhood](random)
        self._sizes: dict[Operator, _Size] = {}

    def draw(self) -> Operator:
        """Draw a method, and then one of its neighbourhoods."""
        method = self._methods.draw(self._offered)
        return Operator(method, self._neighbourhoods.draw(self._offered[method]))

    def share_of(self, operator: Operator) -> float:
        """Return the share that the operator frees, of all that it could keep. A new one starts like its relatives."""
        if operator in self._sizes:
            return self._sizes[operator].share
        tried = [(each.method, size.share) for each, size in self._sizes.items()]
        same_method = [share for method, share in tried if method == operator.method]
        same_keeps = [share for method, share in tried if method.keeps is operator.method.keeps]
        shares = same_method or same_keeps or [_FIRST_SHARE]
        return exp(sum(map(log, shares)) / len(shares))  # Their geometric mean. `statistics` is slow to import.

    def learn(self, operator: Operator, gain: float, seconds: float, *, is_exhausted: bool) -> None:
        """Take in the outcome of a move."""
        self._methods.credit(operator.method, gain, seconds)
        self._neighbourhoods.credit(operator.neighbourhood, gain, seconds)
        size = self._sizes.setdefault(operator, _Size(self.share_of(operator)))
        size.adapt(grows=is_exhausted)


class _Size:
    """How much an operator frees. It grows when the search finishes within its budget, and shrinks when it does not."""

    def __init__(self, share: float) -> None:
        self.share, self.uses = share, 0

    def adapt(self, *, grows: bool) -> None:
        step = 1.1 + 0.6 / (1 + self.uses)  # Large steps at first, to find the right size soon.
        self.share = min(1, self.share * step) if grows else max(self.share / step, _LEAST_SHARE)
        self.uses += 1


class _Record:
    """What a choice has lately gained, and in what time."""

    def __init__(self) -> None:
        self.uses, self.gain, self.seconds = 0, 0.0, 0.001

    def selection_weight(self, best_rate: float) -> float:
        """Weigh the choice, so that its share of the time follows its rate of gain."""
        remembered_uses = min(self.uses + 1, 1 / (1 - _DECAY))
        return (self.gain / self.seconds / best_rate + _EXPLORATION) * remembered_uses / self.seconds


class _Roulette(Generic[_Choice]):
    """Roulette-wheel selection, by the recent gain per second."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._records: dict[_Choice, _Record] = defaultdict(_Record)

    def draw(self, choices: Iterable[_Choice]) -> _Choice:
        records = {choice: self._records[choice] for choice in choices}
        best_rate = max(record.gain / record.seconds for record in records.values()) or 1
        weights = [record.selection_weight(best_rate) for record in records.values()]
        return self._random.choices(list(records), weights)[0]

    def credit(self, choice: _Choice, gain: float, seconds: float) -> None:
        record = self._records[choice]
        record.gain = _DECAY * record.gain + gain
        record.seconds = _DECAY * record.seconds + seconds + 1e-4
        record.uses += 1
