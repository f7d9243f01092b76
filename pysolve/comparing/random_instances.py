"""Small instances, and smaller ones, made from nothing but the declared inputs."""

from collections.abc import Iterator
from itertools import product
from random import Random

from pysolve.program.atoms import Args, Facts, Term
from pysolve.program.schema import Inputs, Kind


def sampled(inputs: Inputs, random: Random) -> Facts:
    """Random facts on a board of at most 4 x 4."""
    sides = {"row": random.randint(1, 4), "column": random.randint(1, 4)}

    def values(kind: Kind) -> list[Term]:
        if kind.text.removesuffix("s") in sides:
            side = sides[kind.text.removesuffix("s")]
            return [side] if kind.text.endswith("s") else list(range(1, side + 1))
        numbers = [
            n for low, high in kind.ranges for n in range(low, low + 5 if high is None else min(high, low + 20) + 1)
        ]
        return [*numbers, *kind.constants]

    facts: dict[str, list[Args]] = {}
    for name, declared in inputs.items():
        key = len(declared.kinds) if declared.key is None else declared.key
        choices, share = list(map(values, declared.kinds)), random.choice((0.1, 0.2, 0.4))
        places = list(product(*choices[:key]))
        chosen = [place for place in places if declared.is_size or random.random() < share] or random.sample(
            places, declared.required
        )
        facts[name] = [(*place, *map(random.choice, choices[key:])) for place in chosen]
    return facts


def smaller(facts: Facts, inputs: Inputs) -> Iterator[Facts]:
    """The facts without one row or column, without one fact, or with one number lowered."""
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
    places = [(name, at) for name in facts for at in range(len(facts[name]))]
    for name, at in places:
        if not inputs[name].is_size:
            yield {**facts, name: [*facts[name][:at], *facts[name][at + 1 :]]}
    for name, at in places:
        args = facts[name][at]
        for place, (kind, value) in enumerate(zip(inputs[name].kinds, args, strict=True)):
            if isinstance(value, int) and value > 1 and kind.text not in ("row", "column"):
                lower = (*args[:place], value - 1, *args[place + 1 :])
                yield {**facts, name: [*facts[name][:at], lower, *facts[name][at + 1 :]]}


def _without_line(kinds: tuple[Kind, ...], args: Args, axis: str, line: int) -> Args | None:
    """The fact once a row or column is taken out of the board; None if it lay on it."""
    moved = []
    for kind, value in zip(kinds, args, strict=True):
        if kind.text == axis and value == line:
            return None
        moved.append(int(value) - (int(value) >= line) if kind.text in (axis, axis + "s") else value)
    return tuple(moved)
