"""Choose which parts of a solution to free: at random, by their order, or by their arguments."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from pysolve.syntax.atoms import Args, Term, split

Neighbourhood = Callable[[Sequence[int], int], set[int]]
"""A function of some atoms and a size, which chooses about that many of the atoms to free."""
_Column = dict[int, Term]
"""One argument of one predicate: the value that each of its atoms has there."""

_FEWEST_FOR_A_WINDOW = 6


def neighbourhoods_of(names: dict[int, str], random: Random) -> Iterator[Neighbourhood]:
    """Yield the neighbourhoods that a program offers, given the names of its decisions."""
    yield partial(at_random, random)
    atoms = {atom: split(text) for atom, text in names.items()}
    if any(len(arguments) > 1 for _, arguments in atoms.values()):
        yield partial(_linked, {atom: arguments for atom, (_, arguments) in atoms.items()}, random)
    for domain, columns in _columns_by_domain(atoms).items():
        if 1 < len(domain) < sum(map(len, columns)):
            values = sorted(domain, key=lambda value: (isinstance(value, str), value))
            yield partial(_slices, columns, partial(random.sample, values, len(values)))
            if isinstance(values[-1], int) and len(values) >= _FEWEST_FOR_A_WINDOW:
                yield partial(_slices, columns, partial(_window, values, random))


def at_random(random: Random, atoms: Sequence[int], size: int) -> set[int]:
    """Take any of the atoms."""
    return set(random.sample(atoms, size))


def stretch(random: Random, atoms: Sequence[int], size: int) -> set[int]:
    """Take atoms that follow each other. gringo writes related ones together, such as the costs of one rule."""
    start = random.randrange(len(atoms))
    return {atoms[(start + step) % len(atoms)] for step in range(size)}


def _columns_by_domain(atoms: dict[int, tuple[str, Args]]) -> dict[frozenset[Term], list[_Column]]:
    """Group the arguments of all predicates by the values that they take. Equal values suggest one kind of thing."""
    columns: dict[tuple[str, int, int], _Column] = {}
    for atom, (name, arguments) in atoms.items():
        for place, value in enumerate(arguments):
            columns.setdefault((name, len(arguments), place), {})[atom] = value
    domains: dict[frozenset[Term], list[_Column]] = {}
    for column in columns.values():
        domains.setdefault(frozenset(column.values()), []).append(column)
    return domains


def _window(values: list[Term], random: Random) -> list[Term]:
    """Order the values by their distance from a random place among them."""
    middle = random.uniform(0, len(values))
    return [values[place] for place in sorted(range(len(values)), key=lambda place: abs(place - middle))]


def _slices(columns: list[_Column], order: Callable[[], list[Term]], atoms: Sequence[int], size: int) -> set[int]:
    """Take all atoms that have some values, such as a few days or people, and all that have no such argument."""
    having: dict[Term, list[int]] = {}
    for column in columns:
        for atom in column.keys() & atoms:
            having.setdefault(column[atom], []).append(atom)
    others = set(atoms).difference(*having.values())
    wanted = max(1, size * (len(atoms) - len(others)) // len(atoms))
    freed: set[int] = set()
    for value in order():
        freed.update(having.get(value, ()))
        if len(freed) >= wanted:
            break
    return freed | others


def _linked(arguments: dict[int, Sequence[Term]], random: Random, atoms: Sequence[int], size: int) -> set[int]:
    """Grow a few groups of atoms that share values, such as the arcs of some stretches of a tour."""
    having: dict[Term, list[int]] = {}
    for atom in atoms:
        for value in arguments.get(atom, ()):
            having.setdefault(value, []).append(atom)
    chosen = random.sample(atoms, min(size, random.randint(1, 3)))
    freed = set(chosen)
    for _ in range(8 * size):
        values = arguments.get(random.choice(chosen[-8:]))
        if (atom := random.choice(having[random.choice(values)] if values else atoms)) not in freed:
            freed.add(atom)
            chosen.append(atom)
        if len(freed) >= size:
            break
    return freed
