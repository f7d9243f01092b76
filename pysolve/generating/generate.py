"""Boards as they are asked for: of a size, of a grade, and each different."""

import os
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, islice
from random import Random
from typing import NamedTuple

from pysolve.errors import Declined, InputError, excerpt, suggest
from pysolve.generating import proposals
from pysolve.generating.revealing import Draft, Revealer
from pysolve.grids.layout import check_size
from pysolve.instance import Instance
from pysolve.loading.resolve import resolve_facts
from pysolve.loading.settings import Settings
from pysolve.program.atoms import Args, Facts, fact_atoms, split
from pysolve.program.cells import Size
from pysolve.program.encoding import Encoding, read_encoding
from pysolve.program.schema import Kind, size_facts
from pysolve.puzzles.extras import Wish
from pysolve.puzzles.registry import encoding_of, extras_of, readable_puzzles
from pysolve.reasoning.grade import GRADES, Grade, grade

InstanceOf = Callable[[Facts], Instance]

USUAL_SIZE = (9, 9)
_ATTEMPTS = 2_000
_REPEATS = 50
"""So many boards in a row that have been made before mean that there are few others."""
_SEEN_OFTEN = 3


class BoardRequest(NamedTuple):
    """What `generate` is asked for."""

    puzzle: str
    """A name, or the file of an encoding."""
    size: Size | None = None
    density: float | None = None
    variants: dict[str, str] = {}  # noqa: RUF012
    grade: str | None = None

    @property
    def settings(self) -> Settings:
        is_file = self.puzzle.endswith(".lp") or os.sep in self.puzzle
        return Settings(encoding=self.puzzle) if is_file else Settings(self.puzzle)

    @property
    def encoding(self) -> Encoding:
        return read_encoding(self.puzzle) if self.settings.encoding else encoding_of(self.puzzle)


class Generated(NamedTuple):
    instance: Instance
    seed: int
    """It gives this board alone."""
    grade: Grade | None


def boards(request: BoardRequest, seed: int) -> Iterator[Generated]:
    """One for each seed from this one on, apart from those that repeat a board."""
    seen: set[frozenset[str]] = set()
    last_new = seed
    for its_seed in count(seed):
        board = _board(request, its_seed)
        if (atoms := frozenset(fact_atoms(board.instance.facts))) not in seen:
            seen.add(atoms)
            last_new = its_seed
            yield board
        elif its_seed - last_new > _REPEATS:
            raise Declined(f"only {len(seen)} different boards were found; try a larger size")


def _board(request: BoardRequest, seed: int) -> Generated:
    if request.grade is not None and request.grade not in GRADES:
        raise InputError(f"unknown grade '{excerpt(request.grade)}'", hint=suggest(request.grade, GRADES))
    instance_of = partial(resolve_facts, file=f"<{request.puzzle}, seed {seed}>", settings=request.settings)
    tried: Counter[frozenset[str]] = Counter()
    for draft in filter(None, islice(_attempts(request, Random(seed), instance_of), _ATTEMPTS)):
        if request.grade is None:
            return Generated(instance_of(draft.facts), seed, None)
        tried[frozenset(fact_atoms(draft.facts))] += 1
        if min(tried.values()) > _SEEN_OFTEN and tried.total() > _REPEATS:
            raise Declined(f"the same {len(tried)} boards keep coming, and none is {request.grade}; try a larger size")
        instance, found = _no_harder_than(request.grade, draft, instance_of)
        if found.grade == request.grade:
            return Generated(instance, seed, found)
    raise Declined(f"none of {_ATTEMPTS:,} proposed boards would do; try another size, density, variant or grade")


def _no_harder_than(wanted: str, draft: Draft, instance_of: InstanceOf) -> tuple[Instance, Grade]:
    """The draft with as few of its spare clues as that takes, or with all if none would do."""
    most = GRADES[wanted]

    @cache
    def graded(spare: int) -> tuple[Instance, Grade]:
        instance = instance_of(draft.with_spare(spare) if spare else draft.facts)
        return instance, grade(instance, most)

    def will_do(spare: int) -> bool:
        return most is None or (graded(spare)[1].hardest or 0) <= most

    if will_do(0) or not will_do(len(draft.spare)):
        return graded(0)
    return graded(bisect_left(range(len(draft.spare)), True, 1, key=will_do))


def _attempts(request: BoardRequest, random: Random, instance_of: InstanceOf) -> Iterator[Draft | None]:
    encoding, extras = request.encoding, extras_of(request.settings.puzzle)
    declared = encoding.declarations
    size = request.size or (declared.sizes or [USUAL_SIZE])[0]
    check_size(*size, None)
    if request.density is not None and not 0 <= request.density <= 1:
        raise InputError(f"the density must be between 0 and 1, not {request.density}")
    if request.grade and not (declared.reveal or (extras and extras.unique)):
        raise InputError(f"{encoding.name} has no grades, since its generator does not aim at exactly one solution")
    if extras and extras.propose:
        wish = Wish(*size, request.density, request.variants, to_the_edges=bool(request.grade))
        return proposals.attempts(partial(extras.propose, random, wish), instance_of, unique=extras.unique)
    if not (declared.reveal or declared.scatter):
        able = [each.name for each in readable_puzzles(plugins=True) if _has_generator(each)]
        raise InputError(f"{encoding.name} has no generator", hint=f"add `%@ reveal`, or choose from {', '.join(able)}")
    if request.density is not None and not declared.scatter:
        raise InputError(f"{encoding.name} scatters nothing, so it has no density", hint="leave it out")
    return Revealer(encoding, _bare_board(request, encoding, size), size, request.density, random).attempts()


def _has_generator(encoding: Encoding) -> bool:
    extras = extras_of(encoding.name)
    return bool((extras and extras.propose) or encoding.declarations.reveal or encoding.declarations.scatter)


def _bare_board(request: BoardRequest, encoding: Encoding, size: Size) -> Facts:
    """The size, and for each variant a fact of an input that has at most one value."""
    inputs = encoding.declarations.inputs
    facts = size_facts(inputs, encoding.declarations.sizes, size)
    if not (facts or encoding.declarations.sizes) and size != USUAL_SIZE:
        raise InputError(f"{encoding.name} has no input of kinds (rows, columns), so it has no size to set")
    settable = {name: each for name, each in inputs.items() if len(each.kinds) < 2 and name not in facts}
    for name, value in request.variants.items():
        if name not in settable:
            raise InputError(f"unknown variant '{excerpt(name)}'", hint=suggest(name, settable))
        args: Args = split(f"{name}({value})")[1] if value else ()
        kinds = settable[name].kinds
        if len(args) != len(kinds) or not re.fullmatch(r"-?[a-z0-9]*", value) or not all(map(Kind.admits, kinds, args)):
            raise InputError(f"the variant {name} has a wrong value", hint=f"it gives a fact {settable[name]}")
        facts[name] = [args]
    for name, declared in settable.items():
        if declared.required and name not in facts:
            raise InputError(f"{encoding.name} needs a fact {declared}", hint=f"give --variant {name}=VALUE")
    return facts
