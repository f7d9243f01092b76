"""Share the cores among the racers, and move time to those that are closing the gap.

Each racer has a weight. The cores go, a slice at a time, to those that have had the least time for their weight, which
is known as stride scheduling. A racer without a core is suspended, and loses nothing of its search.
"""

from collections.abc import Sequence

from pysolve.events import Bounded, Cost, Event, Improved, Incumbent, Proved
from pysolve.solving.racer import Racer

_SLICE = 0.04
"""The seconds of one turn."""

_IN_STEP = 1.45
"""How much an exhaustive search's weight grows with that of all searches from below."""
_FIRST_SOLUTION = 2.5
"""The bonus of an exhaustive search while nobody has a solution to improve, as a multiple of its own weight."""
_STALLED = 0.33
"""The least weight of a search from above."""
_IMPROVING = 1.6
"""The bonus of a search that has just found the best solution."""
_SEEKING = 0.5
"""The weight of a search from above while nobody has a solution."""
_TRAILING = 0.06
"""The least weight of a search from below."""
_LEADING, _CLOSE = 0.15, 8
"""The bonus of a search from below for having the best bound, and the greatest for that being near the best cost."""
_RUNNER_UP = 0.04
"""Of several searches with the best bound, each one's share of that bonus, beside that of the next quicker one."""
_NEWCOMER = 4
"""The bonus of a search from below that has only just started."""
_CLASP_HALF_LIFE, _OTHER_HALF_LIFE = 0.13, 0.33
"""The time in which that bonus halves. An LP is slow to give its first bound, but one that pays has done so by then."""
_WARMING_UP = 1
"""A further weight for a racer that cannot show yet what it is worth."""


class _Account:
    """What one racer has had, and what it has achieved."""

    def __init__(self, racer: Racer) -> None:
        self.racer = racer
        self.seconds = 0.0
        self.charge = 0.0
        """The racer's seconds, each divided by its weight at that time. The least charge runs next."""
        self.improved_at = 0.0
        """The racer's seconds when it last found the best solution."""
        self.bound: Cost | None = None
        self.bounded_at = 0.0
        """The racer's seconds when it reached its bound."""


class Schedule:
    """Says whose turn it is."""

    def __init__(self, racers: Sequence[Racer], cores: int, now: float) -> None:
        self._all = [_Account(racer) for racer in racers]
        self._accounts = dict(enumerate(self._all))
        self._cores, self._started, self._since = cores, now, now
        self._weights: dict[int, float] = {}
        self._turn: list[int] = []
        self._first_bound: Cost | None = None

    @property
    def has_racers(self) -> bool:
        """Whether any racer is left."""
        return bool(self._accounts)

    def remove(self, number: int) -> None:
        """Take a racer out."""
        self._accounts.pop(number, None)

    def note(self, number: int, event: Event, *, is_best: bool) -> None:
        """Credit a racer with what it reports. `is_best` says that this has improved the incumbent."""
        account = self._all[number]
        if isinstance(event, Improved) and is_best:
            account.improved_at = account.seconds
        elif isinstance(event, Bounded | Proved):
            self._first_bound = min(event.cost, self._first_bound or event.cost)
            if account.bound != event.cost:
                account.bound, account.bounded_at = event.cost, account.seconds

    def turn(self, now: float, incumbent: Incumbent) -> list[int]:
        """List the racers that should be running now. A late one waits for its time, unless nobody else is left."""
        if now - self._since < _SLICE and self._turn and all(number in self._accounts for number in self._turn):
            return self._turn
        for number in self._turn:
            self._all[number].seconds += now - self._since
            self._all[number].charge += (now - self._since) / self._weights[number]
        self._since = now
        elapsed = max(now - self._started, min(each.racer.delay for each in self._accounts.values()))
        ready = {number: each for number, each in self._accounts.items() if each.racer.delay <= elapsed}
        self._forfeit_saved_time(ready)
        self._weights = self._weights_of(ready, incumbent)
        self._turn = sorted(ready, key=lambda number: _place_in_line(ready[number]))[: self._cores]
        return self._turn

    def seconds(self) -> dict[str, float]:
        """Say how long each racer has had a core."""
        return {each.racer.name: round(each.seconds, 2) for each in self._all if each.seconds}

    def _forfeit_saved_time(self, ready: dict[int, _Account]) -> None:
        """Raise each charge to within a slice of the waiting racers' least, so that nobody saves up time for later."""
        waiting = [each.charge for at, each in ready.items() if at in self._weights and at not in self._turn]
        least = min([*waiting, max(each.charge for each in ready.values())]) - _SLICE
        for each in ready.values():
            each.charge = max(each.charge, least)

    def _weights_of(self, ready: dict[int, _Account], incumbent: Incumbent) -> dict[int, float]:
        """Weigh the racers. Those from below come first, since an exhaustive search keeps step with them."""
        weights = {number: self._weight_of(each, incumbent) for number, each in ready.items()}
        from_below = sum(weights[number] for number, each in ready.items() if each.racer.role == "from below")
        for number, each in ready.items():
            if each.racer.role == "exhaustive":
                weights[number] = _exhaustive_weight(each, from_below, incumbent)
            if each.improved_at and each.racer.role != "from above":
                weights[number] += _bonus_for_improving(each)
            if warm_up := each.racer.warm_up:
                weights[number] += _WARMING_UP / (1 + (each.seconds / warm_up) ** 2)
        return weights

    def _weight_of(self, account: _Account, incumbent: Incumbent) -> float:
        if account.racer.role == "exhaustive":
            return account.racer.weight
        if account.racer.role == "from below":
            return self._weight_from_below(account, incumbent)
        if incumbent.best is None:
            return _SEEKING
        return _STALLED + _bonus_for_improving(account)

    def _weight_from_below(self, account: _Account, incumbent: Incumbent) -> float:
        weight = _TRAILING + _bonus_for_being_new(account)
        if account.bound is None or account.bound != incumbent.bound or self._first_bound is None:
            return weight
        closed = _share_closed(self._first_bound, account.bound, incumbent.best.cost) if incumbent.best else 1
        return weight + (_LEADING + _CLOSE * closed**3) * self._share_of_the_lead(account)

    def _share_of_the_lead(self, account: _Account) -> float:
        """Divide the lead among the racers that have the best bound. Most goes to the one that needed least time.

        That holds even if it was only just the quickest, since even shares would make each take twice as long.
        """
        leaders = [each for each in self._accounts.values() if each.bound == account.bound]
        leaders.sort(key=lambda each: each.bounded_at)
        claims = [_RUNNER_UP**rank for rank in range(len(leaders))]
        return claims[leaders.index(account)] / sum(claims)


def _place_in_line(account: _Account) -> tuple[float, bool]:
    """Rank a racer for the next turn. Searches from below go first at the start, since they often need only one."""
    return account.charge, account.racer.role != "from below"


def _exhaustive_weight(account: _Account, from_below: float, incumbent: Incumbent) -> float:
    """Weigh an exhaustive search, given the weight of all searches from below. Only a race for an optimum has any."""
    weight = account.racer.weight * (1 + _IN_STEP * from_below)
    if from_below and incumbent.best is None:
        weight += _FIRST_SOLUTION * account.racer.weight
    return weight


def _bonus_for_being_new(account: _Account) -> float:
    """Return a bonus that fades with the racer's time."""
    half_life = _CLASP_HALF_LIFE if account.racer.engine == "asp" else _OTHER_HALF_LIFE
    return _NEWCOMER / (1 + (account.seconds / half_life) ** 3)


def _bonus_for_improving(account: _Account) -> float:
    """Return a bonus that fades with the racer's time since it found the best solution."""
    patience = 0.15 + 0.5 * account.improved_at  # A long run of successes earns more.
    return _IMPROVING / (1 + ((account.seconds - account.improved_at) / patience) ** 2)


def _share_closed(first_bound: Cost, bound: Cost, cost: Cost) -> float:
    """Return the share of the gap that the bound has closed, at the highest priority that is still open."""
    for start, reached, goal in zip(first_bound, bound, cost, strict=True):
        if reached != goal:
            return (reached - start) / (goal - start) if start < reached < goal else 0
    return 1
