"""Run comparisons on random instances, and shrink an instance that shows a difference."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple, TypeVar

from pysolve.comparing.engines import Comparison, compare
from pysolve.comparing.random_instances import nearest_valid, sampled, smaller, with_one_more
from pysolve.declarations.encoding import Encoding
from pysolve.declarations.reading import Declarations
from pysolve.declarations.schema import Inputs, within
from pysolve.errors import InputError, PysolveError
from pysolve.events import Found
from pysolve.inputs.encodings import mapped
from pysolve.inputs.resolve import puzzle_of_encoding, resolve_facts
from pysolve.inputs.settings import Settings
from pysolve.puzzles.registry import encoding_of, extras_of
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Ended
from pysolve.solving.query import Query
from pysolve.solving.run import answer
from pysolve.syntax.atoms import Atoms, Facts, fact_atoms
from pysolve.syntax.predicates import words
from pysolve.syntax.statements import Statement

_Difference = TypeVar("_Difference")

_DRAWS = 60
"""How many draws are spent on finding an instance that has a solution."""
_MOST_ADDITIONS, _MOST_TRIES = 60, 500
_FEW_SOLUTIONS, _MOST_NARROWINGS = 50, 150
_SHRINK_SECONDS = 20


class Sampler(NamedTuple):
    """A source of random instances for the reference, which the settings name."""

    settings: Settings
    inputs: Inputs
    avoided: frozenset[str]
    """The puzzle's variants that some encoding does not mention. No instance uses them."""
    narrows: bool = False
    """Whether an instance gets more clues until it has few solutions, so that every engine can finish."""
    assumptions: Sequence[Statement] = ()

    def instances(self, seed: int, pool: Pool) -> Iterator[Facts]:
        """Yield instances without end. Whenever at most half have had a solution, try to draw one that has."""
        solvable = 0
        for number in count():
            task = partial(self._draw, f"{seed} {number}", 2 * solvable <= number)
            drawn, *_ = (message for _, message in pool.run([task]))
            if isinstance(drawn, Ended):
                raise drawn.error or PysolveError("no instance could be drawn")
            facts, has_solution = drawn
            solvable += has_solution
            yield facts

    def _draw(self, seed: str, must_be_solvable: bool) -> Iterator[tuple[Facts, bool]]:
        random = Random(seed)
        facts = self._any(random)
        for _ in range(_DRAWS if must_be_solvable else 0):
            if self._is_solvable(facts):
                break
            facts = self._any(random) if self._has_own_sampler() or self._has_links() else self._grown(random)
        if self.narrows and not self._has_own_sampler():
            facts = self._narrowed(facts, random)
        yield facts, self._is_solvable(facts)

    def _has_own_sampler(self) -> bool:
        extras = extras_of(self.settings.puzzle)
        return bool(extras and extras.sample)

    def _has_links(self) -> bool:
        """Whether facts depend on each other, so that an instance cannot be grown one fact at a time."""
        return bool(self.assumptions) or any(kind.is_input for each in self.inputs.values() for kind in each.kinds)

    def _any(self, random: Random) -> Facts:
        extras = extras_of(self.settings.puzzle)
        for _ in range(_MOST_TRIES):
            facts: Facts | None = extras.sample(random) if extras and extras.sample else sampled(self.inputs, random)
            if facts is not None and self.assumptions:
                facts = nearest_valid(facts, self.inputs, self.assumptions, random)
            if facts is not None and not any(word in atom for atom in fact_atoms(facts) for word in self.avoided):
                return facts
        raise InputError("no small instance meets the assumptions", hint="compare on instance files")

    def _grown(self, random: Random) -> Facts:
        """Start from a bare board, and keep each random clue that leaves a solution.

        Clues that are drawn all at once nearly always clash.
        """
        drawn = self._any(random)
        facts: Facts = {
            name: rows[:1] for name, rows in drawn.items() if self.inputs[name].required or self.inputs[name].is_size
        }
        for _ in range(random.randint(0, _MOST_ADDITIONS)):
            if (more := with_one_more(facts, self.inputs, random)) is facts:
                break
            if self._is_solvable(more):
                facts = more
        return facts

    def _narrowed(self, facts: Facts, random: Random) -> Facts:
        """Keep each further random clue that leaves a solution, until few solutions are left."""
        solutions = self._solutions(facts, _FEW_SOLUTIONS)
        for _ in range(_MOST_NARROWINGS):
            if solutions < _FEW_SOLUTIONS or (more := with_one_more(facts, self.inputs, random)) is facts:
                break
            with suppress(InputError):  # It may break an assumption.
                if left := self._solutions(more, _FEW_SOLUTIONS):
                    facts, solutions = more, left
        return facts

    def _is_solvable(self, facts: Facts) -> bool:
        return self._solutions(facts, 1) > 0

    def _solutions(self, facts: Facts, most: int) -> int:
        events = answer(resolve_facts(facts, "<random>", self.settings), Query("list", most, opt_mode="ignore"))
        return sum(isinstance(event, Found) for event in events)


def sampler_for(settings: Settings, encodings: Sequence[Encoding]) -> Sampler:
    """Make a sampler of the declared inputs.

    They are those of the puzzle that the settings name. If that gives none, they are the first encoding's.
    """
    puzzle = settings.puzzle
    declared = encoding_of(puzzle).declarations if puzzle else Declarations()
    if not declared.inputs and encodings:
        declared = encodings[0].declarations
    inputs: Inputs = declared.inputs
    if declared.sizes:  # Another encoding need know only the usual size.
        needed = {name: each for name, each in inputs.items() if not each.is_size or each.required}
        inputs = within(needed, declared.sizes[0], places=True, sides=True)
    if not inputs and puzzle:
        raise InputError(f"{puzzle} declares no input, so no instance can be drawn", hint="add `%@ input` lines")
    if not inputs:
        raise InputError("--random needs to know the puzzle", hint="give --puzzle NAME, or declare the inputs")
    extras = extras_of(puzzle)
    known = [words(each.statements) for each in encodings if not each.declarations.inputs]
    avoided = frozenset(word for word in (extras.variants if extras else ()) if any(word not in its for its in known))
    if puzzle:
        settings = Settings(puzzle, rules=settings.rules, data=settings.data) if encodings else settings
    return Sampler(settings, inputs, avoided, assumptions=declared.assumptions)


def random_comparisons(total: int, seed: int, settings: Settings, query: Query, pool: Pool) -> Iterator[Comparison]:
    """Compare the engines on each of `total` random instances. Stop at a disagreement, and yield that one shrunk."""
    given = [settings.rules_in(settings.encoding)] if settings.encoding else []
    if given and not settings.puzzle and not settings.no_puzzle:
        settings = settings._replace(
            puzzle=puzzle_of_encoding(mapped(given[0], settings.map, settings) if settings.map else given[0])
        )
    sampler = sampler_for(settings, given)._replace(narrows=True)

    def compared(facts: Facts) -> Comparison:
        return compare(resolve_facts(facts, "<random>", settings), query, pool)

    def difference(facts: Facts) -> Comparison | None:
        attempt = compared(facts)
        return attempt if attempt.differences else None

    for _, facts in zip(range(total), sampler.instances(seed, pool), strict=False):
        comparison = compared(facts)
        if comparison.differences:
            yield shrunk(comparison.instance.facts, comparison, sampler.inputs, difference)[1]
            return
        yield comparison


def decisive(comparisons: Sequence[Comparison]) -> Comparison:
    """Pick the comparison to report for a whole run of random instances.

    That is the disagreement, if there is one. Otherwise it is an agreement on a solvable instance, by preference one
    in which the solutions were not compared. Without any such agreement, the run is inconclusive.
    """
    if comparisons[-1].differences:
        return comparisons[-1]
    telling = [each for each in comparisons if each.agree and any(row.solvable for row in each.rows)]
    return min(telling, key=lambda each: "solutions" in each.compared, default=comparisons[-1]._replace(agree=False))


def shrunk(
    facts: Facts, verdict: _Difference, inputs: Inputs, difference: Callable[[Facts], _Difference | None]
) -> tuple[Facts, _Difference]:
    """Shrink an instance greedily while it still shows a difference, and return it with that difference.

    The search ends when no smaller instance shows one, or time is up.
    """
    end = time.monotonic() + _SHRINK_SECONDS
    candidates = smaller(facts, inputs)
    tried: set[Atoms] = set()
    while time.monotonic() < end and (candidate := next(candidates, None)) is not None:
        if (atoms := frozenset(fact_atoms(candidate))) in tried:
            continue
        tried.add(atoms)
        with suppress(InputError):
            if (found := difference(candidate)) is not None:
                facts, verdict, candidates = candidate, found, smaller(candidate, inputs)
    return facts, verdict
