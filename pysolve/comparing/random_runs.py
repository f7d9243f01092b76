"""Compare the engines on random instances, and shrink the first on which they disagree."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random

from pysolve.comparing.engines import Comparison, compare
from pysolve.comparing.random_instances import sampled, smaller
from pysolve.errors import InputError
from pysolve.loading.resolve import puzzle_of_encoding, resolve_facts
from pysolve.loading.settings import Settings
from pysolve.program.atoms import Facts, fact_atoms
from pysolve.program.encoding import Encoding, read_encoding
from pysolve.program.predicates import words
from pysolve.puzzles.registry import encoding_of, extras_of
from pysolve.solving.query import Query
from pysolve.workers import Pool


def random_comparisons(count: int, seed: int, settings: Settings, query: Query, pool: Pool) -> Iterator[Comparison]:
    """One comparison for each instance. It stops at a disagreement, and gives that one shrunk."""
    given = read_encoding(settings.encoding) if settings.encoding else None
    puzzle = settings.puzzle or (puzzle_of_encoding(given) if given else None)
    if puzzle is None and not (given and given.declarations.inputs):
        raise InputError("--random needs to know the puzzle", hint="give --puzzle NAME")
    settings = settings._replace(puzzle=puzzle)

    def compared(facts: Facts) -> Comparison:
        return compare(resolve_facts(facts, "<random>", settings), query, pool)

    draw = _sampler(puzzle, given)
    random = Random(seed)
    for _ in range(count):
        comparison = compared(draw(random))
        if comparison.differences:
            yield _shrunk(comparison, compared)
            return
        yield comparison


def _sampler(puzzle: str | None, given: Encoding | None) -> Callable[[Random], Facts]:
    extras = extras_of(puzzle)
    if not (extras and (sample := extras.sample)):
        inputs = (given and given.declarations.inputs) or encoding_of(puzzle or "").declarations.inputs
        if not inputs:
            raise InputError(f"{puzzle} declares no input, so no instance can be drawn", hint="add `%@ input` lines")
        return partial(sampled, inputs)
    unknown_variants: set[str] = set()
    if given and not given.declarations.inputs:
        unknown_variants = set(extras.variants) - words(given.statements)

    def draw(random: Random) -> Facts:
        while True:
            text = " ".join(fact_atoms(facts := sample(random)))
            if not any(word in text for word in unknown_variants):
                return facts

    return draw


def _shrunk(comparison: Comparison, compared: Callable[[Facts], Comparison]) -> Comparison:
    """Take the first smaller instance that still shows a difference, until there is none."""
    instance = comparison.instance
    for facts in smaller(instance.facts, instance.program.declarations.inputs):
        with suppress(InputError):
            if (attempt := compared(facts)).differences:
                return _shrunk(attempt, compared)
    return comparison
