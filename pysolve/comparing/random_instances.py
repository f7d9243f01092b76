"""Draw small random instances, and shrink them, from nothing but the declared inputs."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from pysolve.declarations.schema import Input, Inputs, Kind, dangling, values_of
from pysolve.ground.grounder import Grounder
from pysolve.syntax.atoms import Args, Facts, Term, atom, by_name, in_order
from pysolve.syntax.statements import Statement

_FEW = 6
"""Only this many of the lowest values are drawn from a range of more than nine numbers. A size gets two more."""
_STRIPS = 0.25
"""The share of boards that are long, thin strips."""
_CLUE_SHARES, _LINK_SHARES = (0.1, 0.2, 0.4), (0.2, 0.4, 0.6, 0.8)
"""The shares of possible facts that are drawn: for a board's clues, and for a relation on other inputs' values."""
_MOST_LEVELS = 1_000


def sampled(inputs: Inputs, random: Random) -> Facts:
    """Draw random facts on a board of at most 4 x 4, or on a strip, since some rules only bite on a long line."""
    sides = {"row": random.randint(1, 4), "column": random.randint(1, 4)}
    if random.random() < _STRIPS:
        along, across = random.sample(list(sides), 2)
        sides = {along: random.randint(5, 8), across: random.randint(1, 2)}
    facts: dict[str, list[Args]] = {}
    for name in _kinds_first(inputs):
        declared = inputs[name]
        candidates = _candidates(declared, sides, random, facts)
        if name in _named_as_kinds(inputs):  # Each number of things is as likely as any other.
            facts[name] = sorted(
                random.sample(candidates, random.randint(min(1, len(candidates)), len(candidates))),
                key=candidates.index,
            )
            continue
        share = random.choice(_LINK_SHARES if any(kind.is_input for kind in declared.kinds) else _CLUE_SHARES)
        facts[name] = [args for args in candidates if declared.is_size or random.random() < share]
        if declared.required and candidates and not facts[name]:
            facts[name] = [random.choice(candidates)]
    return facts


def _named_as_kinds(inputs: Inputs) -> set[str]:
    return {kind.text for declared in inputs.values() for kind in declared.kinds if kind.is_input}


def _kinds_first(inputs: Inputs) -> list[str]:
    """List the inputs, each after the inputs from which its arguments take their values."""
    order: dict[str, None] = {}
    for _ in inputs:
        order |= {n: None for n, its in inputs.items() if all(not k.is_input or k.text in order for k in its.kinds)}
    return list(order | dict.fromkeys(inputs))


def nearest_valid(facts: Facts, inputs: Inputs, assumptions: Sequence[Statement], random: Random) -> Facts | None:
    """Add and drop facts until they meet the assumptions. clasp keeps the drawn choices where it can."""
    sides = _sides_of(facts, inputs)
    choices: list[str] = []
    for name, declared in inputs.items():
        drawn = facts.get(name, ())
        taken = {args[: declared.key] for args in drawn}
        others = [args for args in _candidates(declared, sides, random, facts) if args[: declared.key] not in taken]
        for args in (*drawn, *others):
            needed = [atom(kind.text, [its]) for kind, its in zip(declared.kinds, args, strict=True) if kind.is_input]
            goes_first = declared.is_size or name in _named_as_kinds(inputs)
            level = _MOST_LEVELS * goes_first + random.randint(1, _MOST_LEVELS)
            choices.append(f"{{ {atom(name, args)} }} :- {'; '.join(needed) or '#true'}.")
            choices.append(f"#heuristic {atom(name, args)}. [{level},{'true' if args in drawn else 'false'}]")
        choices += [f":- not {atom(name, '_' * len(declared.kinds))}."] if declared.required else []
    statements = [*assumptions, *(Statement("", 1, text, text) for text in choices)]
    control = Grounder(statements, options=["--heuristic=Domain", "--warn=none"]).ground()
    with control.solve(yield_=True) as models:
        return next((by_name(in_order(map(str, model.symbols(atoms=True)))) for model in models), None)


def _sides_of(facts: Facts, inputs: Inputs) -> dict[str, int]:
    return {axis: max(values_of(facts, inputs, f"{axis}s") or [4]) for axis in ("row", "column")}


def with_one_more(facts: Facts, inputs: Inputs, random: Random) -> Facts:
    """Return the same board with one more random fact, if there is room for any."""
    sides = _sides_of(facts, inputs)
    more = []
    for name, declared in inputs.items():
        taken = {args[: declared.key] for args in facts.get(name, ())}
        more += [
            (name, args) for args in _candidates(declared, sides, random, facts) if args[: declared.key] not in taken
        ]
    if not more:
        return facts
    name, args = random.choice(more)
    return {**facts, name: [*facts.get(name, ()), args]}


def _candidates(declared: Input, sides: dict[str, int], random: Random, facts: Facts) -> list[Args]:
    """Draw one fact for each value of the input's key."""
    key = len(declared.kinds) if declared.key is None else declared.key
    few = _FEW + 2 if declared.key == 0 else _FEW
    choices = [
        [args[0] for args in facts.get(kind.text, ())] if kind.is_input else _values(kind, sides, few)
        for kind in declared.kinds
    ]
    if not all(choices):
        return []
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
    """Yield smaller instances: without a row or column, without some facts, contracted, or with a number lowered."""
    yield from _without_a_line(facts, inputs, "row")
    yield from _without_a_line(facts, inputs, "column")
    yield from (_without_dangling(each, inputs) for each in _with_fewer_facts(facts, inputs))
    yield from _contracted(facts, inputs)
    yield from _with_a_lower_number(facts, inputs)


def _contracted(facts: Facts, inputs: Inputs) -> Iterator[Facts]:
    """Yield the instances in which two values that a fact links are merged, as in contracting a graph's edge."""
    for name, rows in facts.items():
        kind, *others = inputs[name].kinds or [None]
        if kind and kind.is_input and others[:1] == [kind]:
            for one, other, *_ in (args for args in rows if args[0] != args[1]):
                unlinked = {**facts, name: [args for args in rows if {*args[:2]} != {one, other}]}
                merged = _renamed(unlinked, inputs, kind.text, {other: one})
                yield {each: list(dict.fromkeys(its)) for each, its in merged.items()}


def _without_dangling(facts: Facts, inputs: Inputs) -> Facts:
    """Drop the facts about values that are gone, such as the arcs of a removed node."""
    while gone := {(name, args) for name, args, _ in dangling(facts, inputs)}:
        facts = {name: [args for args in rows if (name, args) not in gone] for name, rows in facts.items()}
    return facts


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
                if name not in _named_as_kinds(inputs):
                    yield {**facts, name: [*rows[:at], lower, *rows[at + 1 :]]}
                elif lower not in rows:
                    yield _renamed(facts, inputs, name, {args[0]: lower[0]})


def _renamed(facts: Facts, inputs: Inputs, kind: str, new: dict[Term, Term]) -> Facts:
    """Rename values of the input `kind`, in its own facts and in every argument that refers to it."""

    def row(name: str, args: Args) -> Args:
        places = zip(inputs[name].kinds, args, strict=True)
        return tuple(new.get(value, value) if kind in (name, its.text) else value for its, value in places)

    return {name: [row(name, args) for args in rows] for name, rows in facts.items()}


def _lowered(kinds: tuple[Kind, ...], args: Args) -> Iterator[Args]:
    for place, (kind, value) in enumerate(zip(kinds, args, strict=True)):
        if isinstance(value, int) and value > 1 and kind.text not in ("row", "column") and not kind.is_input:
            yield from ((*args[:place], number, *args[place + 1 :]) for number in sorted({1, value - 1}))


def _moved_up(kinds: tuple[Kind, ...], args: Args, axis: str, line: int) -> Args | None:
    """Renumber a fact for a board with one row or column taken out. Return None if the fact lay on it."""
    moved = []
    for kind, value in zip(kinds, args, strict=True):
        if kind.text == axis and value == line:
            return None
        moved.append(int(value) - (int(value) >= line) if kind.text in (axis, axis + "s") else value)
    return tuple(moved)
