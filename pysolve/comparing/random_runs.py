"""Compare the engines on random instances, and shrink the first on which they disagree."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from pysolve.comparing.engines import Comparison, compare
from pysolve.comparing.random_instances import sampled, smaller
from pysolve.errors import InputError
from pysolve.instance import Instance
from pysolve.loading import with_facts
from pysolve.program.atoms import Facts, fact_atoms
from pysolve.program.predicates import mentioned, shown, words
from pysolve.puzzles.registry import Encoding, encoding_of, extras_of, known, read_encoding
from pysolve.solving import Query
from pysolve.workers import Pool

_Maker = Callable[[Facts], Instance]


def trials(
    count: int, seed: int, query: Query, pool: Pool, puzzle: str | None, encoding: str | None, **options: Any
) -> Iterator[Comparison]:
    """One comparison for each instance. It stops at a disagreement, and gives that one shrunk."""
    given = read_encoding(encoding) if encoding else None
    puzzle = puzzle or _puzzle_of(given)
    make: _Maker = partial(with_facts, puzzle=puzzle, file="<random>", encoding=encoding, **options)
    draw = _sampler(puzzle, given)
    random = Random(seed)
    for _ in range(count):
        comparison = compare(make(draw(random)), query, pool)
        if comparison.differences:
            yield _shrunk(comparison, make, query, pool)
            return
        yield comparison


def _puzzle_of(given: Encoding | None) -> str | None:
    """The puzzle whose atoms an encoding shows. None if it is a puzzle of its own."""
    speaks = mentioned(given.statements) if given else set()
    fitting = [name for name in known() if extras_of(name) and (shown(encoding_of(name).statements) or {""}) <= speaks]
    if len(fitting) != 1 and not (given and given.declarations.inputs):
        raise InputError("--random needs to know the puzzle", hint="give --puzzle NAME")
    return fitting[0] if len(fitting) == 1 else None


def _sampler(puzzle: str | None, given: Encoding | None) -> Callable[[Random], Facts]:
    extras = extras_of(puzzle)
    if not (extras and (sample := extras.sample)):
        inputs = (given and given.declarations.inputs) or encoding_of(puzzle or "").declarations.inputs
        if not inputs:
            raise InputError(f"{puzzle} declares no input, so no instance can be drawn", hint="add `%@ input` lines")
        return partial(sampled, inputs)
    bare = given and not given.declarations.inputs
    foreign = set(extras.variants) - words(given.statements) if given and bare else set()

    def draw(random: Random) -> Facts:
        while True:
            text = " ".join(fact_atoms(facts := sample(random)))
            if not any(word in text for word in foreign):
                return facts

    return draw


def _shrunk(comparison: Comparison, make: _Maker, query: Query, pool: Pool) -> Comparison:
    """Take the first smaller instance that still shows a difference, until there is none."""
    for facts in smaller(comparison.instance.facts, comparison.instance.declarations.inputs):
        with suppress(InputError):
            if (attempt := compare(make(facts), query, pool)).differences:
                return _shrunk(attempt, make, query, pool)
    return comparison
