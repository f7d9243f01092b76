"""Draw small random instances, and shrink them, from nothing but the declared inputs."""

from collections.abc import Iterator
from itertools import product
from random import Random

from pysolve.declarations.schema import Input, Inputs, Kind, values_of
from pysolve.syntax.atoms import Args, Facts, Term

_FEW = 6
"""How many values a range of more than nine numbers gives. A size, which grows the work fastest, gives two more."""
_STRIPS = 0.25


def sampled(inputs: Inputs, random: Random) -> Facts:
    """Draw random facts on a board of at most 4 x 4, or on a strip, since some rules only bite on a long line."""
    sides = {"row": random.randint(1, 4), "column": random.randint(1, 4)}
    if random.random() < _STRIPS:
        along, across = random.sample(list(sides), 2)
        sides = {along: random.randint(5, 8), across: random.randint(1, 2)}
    facts: dict[str, list[Args]] = {}
    for name, declared in inputs.items():
        candidates, share = _candidates(declared, sides, random), random.choice((0.1, 0.2, 0.4))
        facts[name] = [args for args in candidates if declared.is_size or random.random() < share]
        if declared.required and not facts[name]:
            facts[name] = [random.choice(candidates)]
    return facts


def with_one_more(facts: Facts, inputs: Inputs, random: Random) -> Facts:
    """Return the same board with one more random fact, if there is room for any."""
    sides = {axis: max(values_of(facts, inputs, f"{axis}s") or [4]) for axis in ("row", "column")}
    more = []
    for name, declared in inputs.items():
        taken = {args[: declared.key] for args in facts.get(name, ())}
        more += [(name, args) for args in _candidates(declared, sides, random) if args[: declared.key] not in taken]
    if not more:
        return facts
    name, args = random.choice(more)
    return {**facts, name: [*facts.get(name, ()), args]}


def _candidates(declared: Input, sides: dict[str, int], random: Random) -> list[Args]:
    """Draw one fact for each value of the input's key."""
    key = len(declared.kinds) if declared.key is None else declared.key
    choices = [_values(kind, sides, _FEW + 2 if declared.key == 0 else _FEW) for kind in declared.kinds]
    return [(*place, *map(random.choice, choices[key:])) for place in product(*choices[:key])]


def _values(kind: Kind, sides: dict[str, int], few: int) -> list[Term]:
    if kind.text in sides:
        return list(range(1, sides[kind.text] + 1))
    if kind.text.removesuffix("s") in sides:
        return [sides[kind.text.removesuffix("s")]]
    if side := sides.get(kind.text.partition("..")[2].removesuffix("s")):
        return list(range(kind.ranges[0][0], max(side, kind.ranges[0][0]) + 1))
    spans = (range(low, high + 1 if high is not None and high - low < 9 else low + few) for low, high in kind.ranges)
    return [*(number for span in spans for number in span), *kind.constants]


def smaller(facts: Facts, inputs: Inputs) -> Iterator[Facts]:
    """Yield smaller instances: without a row or column, without half the facts or one, or with a number lowered."""
    yield from _without_a_line(facts, inputs, "row")
    yield from _without_a_line(facts, inputs, "column")
    yield from _with_fewer_facts(facts, inputs)
    yield from _with_a_lower_number(facts, inputs)


def _without_a_line(facts: Facts, inputs: Inputs, axis: str) -> Iterator[Facts]:
    last = max(values_of(facts, inputs, axis) + values_of(facts, inputs, axis + "s"), default=0)
    for line in range(1, last + 1):
        cut = {}
        for name, rows in facts.items():
            moved = (_moved_up(inputs[name].kinds, args, axis, line) for args in rows)
            cut[name] = [args for args in moved if args is not None]
        if any(tuple(cut[name]) != tuple(facts[name]) for name in facts):
            yield cut


def _with_fewer_facts(facts: Facts, inputs: Inputs) -> Iterator[Facts]:
    for name, rows in facts.items():
        if (half := len(rows) // 2) > 2:
            yield from ({**facts, name: rows[:half]}, {**facts, name: rows[half:]})
    for name, rows in facts.items():
        if not inputs[name].is_size:
            yield from ({**facts, name: [*rows[:at], *rows[at + 1 :]]} for at in range(len(rows)))


def _with_a_lower_number(facts: Facts, inputs: Inputs) -> Iterator[Facts]:
    for name, rows in facts.items():
        for at, args in enumerate(rows):
            for lower in _lowered(inputs[name].kinds, args):
                yield {**facts, name: [*rows[:at], lower, *rows[at + 1 :]]}


def _lowered(kinds: tuple[Kind, ...], args: Args) -> Iterator[Args]:
    for place, (kind, value) in enumerate(zip(kinds, args, strict=True)):
        if isinstance(value, int) and value > 1 and kind.text not in ("row", "column"):
            yield from ((*args[:place], number, *args[place + 1 :]) for number in sorted({1, value - 1}))


def _moved_up(kinds: tuple[Kind, ...], args: Args, axis: str, line: int) -> Args | None:
    """Renumber a fact for a board with one row or column taken out. Return None if the fact lay on it."""
    moved = []
    for kind, value in zip(kinds, args, strict=True):
        if kind.text == axis and value == line:
            return None
        moved.append(int(value) - (int(value) >= line) if kind.text in (axis, axis + "s") else value)
    return tuple(moved)
