"""Small instances, and smaller ones, made from nothing but the declared inputs."""

from collections.abc import Iterator
from itertools import product
from random import Random

from pysolve.program.atoms import Args, Facts, Term
from pysolve.program.schema import Input, Inputs, Kind, values_of

_FEW = 6
"""A range of more than nine numbers gives only its first few. A size, which grows the work fastest, gives two more."""


def sampled(inputs: Inputs, random: Random) -> Facts:
    """Random facts on a board of at most 4 x 4."""
    sides = {"row": random.randint(1, 4), "column": random.randint(1, 4)}
    facts: dict[str, list[Args]] = {}
    for name, declared in inputs.items():
        candidates, share = _candidates(declared, sides, random), random.choice((0.1, 0.2, 0.4))
        facts[name] = [args for args in candidates if declared.is_size or random.random() < share]
        if declared.required and not facts[name]:
            facts[name] = [random.choice(candidates)]
    return facts


def with_one_more(facts: Facts, inputs: Inputs, random: Random) -> Facts:
    """The same board with one more random fact, if there is room for any."""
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
    """One fact for each value of the key."""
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
    """The facts without one row or column, without half of them or one, or with one number lowered."""
    for axis in ("row", "column"):
        lines = {
            v
            for name in facts
            for args in facts[name]
            for kind, v in zip(inputs[name].kinds, args, strict=True)
            if kind.text in (axis, axis + "s")
        }
        for line in range(1, max(map(int, lines), default=0) + 1):
            cut = {
                name: [
                    args
                    for old in facts[name]
                    if (args := _without_line(inputs[name].kinds, old, axis, line)) is not None
                ]
                for name in facts
            }
            if any(tuple(cut[name]) != tuple(facts[name]) for name in facts):
                yield cut
    for name, rows in facts.items():
        if (half := len(rows) // 2) > 2:
            yield from ({**facts, name: rows[:half]}, {**facts, name: rows[half:]})
    places = [(name, at) for name in facts for at in range(len(facts[name]))]
    for name, at in places:
        if not inputs[name].is_size:
            yield {**facts, name: [*facts[name][:at], *facts[name][at + 1 :]]}
    for name, at in places:
        args = facts[name][at]
        for place, (kind, value) in enumerate(zip(inputs[name].kinds, args, strict=True)):
            if isinstance(value, int) and value > 1 and kind.text not in ("row", "column"):
                for number in sorted({1, value - 1}):
                    lower = (*args[:place], number, *args[place + 1 :])
                    yield {**facts, name: [*facts[name][:at], lower, *facts[name][at + 1 :]]}


def _without_line(kinds: tuple[Kind, ...], args: Args, axis: str, line: int) -> Args | None:
    """The fact once a row or column is taken out of the board; None if it lay on it."""
    moved = []
    for kind, value in zip(kinds, args, strict=True):
        if kind.text == axis and value == line:
            return None
        moved.append(int(value) - (int(value) >= line) if kind.text in (axis, axis + "s") else value)
    return tuple(moved)
