"""Make boards as they are asked for: of a size, of a grade, and each different."""

import os
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, islice, takewhile
from math import inf
from random import Random
from typing import NamedTuple

from pysolve.declarations.encoding import Encoding
from pysolve.declarations.reading import Declarations
from pysolve.declarations.schema import Kind, Size, size_facts
from pysolve.errors import Declined, InputError, excerpt, suggest
from pysolve.generating.revealing import Clues, Draft, Revealer
from pysolve.grids.layout import check_size
from pysolve.inputs.resolve import resolve_facts
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.puzzles.extras import BoardSpec, Proposals
from pysolve.puzzles.registry import encoding_of, extras_of, readable_puzzles
from pysolve.reasoning.backbone import SolutionSpace
from pysolve.reasoning.grade import GRADES, Grade, grade
from pysolve.solving.run import optimum_of
from pysolve.syntax.atoms import Args, Atoms, Facts, fact_atoms, split
from pysolve.translate.pipeline import formula_for

InstanceOf = Callable[[Facts], Instance]

USUAL_SIZE = (9, 9)
SYMMETRIES = ("none", "half-turn")
_ATTEMPTS = 2_000
_REPEATS = 50
"""How many repeated boards in a row are taken to mean that there are few others."""
_SEEN_OFTEN = 3
_HOPELESS, _HOPELESS_IF_NEAR = 60, 400
"""How many boards are taken to mean that a grade is out of reach: if all are two grades too easy, and if not."""
_HARD_IN_A_ROW = 5
"""A new draft costs less than easing a hard one, and is as likely to fit. So only after so many are they eased."""


class BoardOptions(NamedTuple):
    """What `generate` is asked for."""

    puzzle: str
    """A name, or the file of an encoding."""
    settings: Settings
    """The settings that `settings_of` gives for the puzzle."""
    size: Size | None = None
    density: float | None = None
    variants: dict[str, str] = {}  # noqa: RUF012
    grade: str | None = None
    symmetry: str = "none"

    @property
    def encoding(self) -> Encoding:
        """The puzzle's rules."""
        return self.settings.rules_in(self.puzzle) if self.settings.encoding else encoding_of(self.puzzle)


def settings_of(puzzle: str) -> Settings:
    """Make the settings for a puzzle's name, or for the file of an encoding."""
    is_file = puzzle.endswith(".lp") or os.sep in puzzle
    return Settings(encoding=puzzle).prepared() if is_file else Settings(puzzle)


class Generated(NamedTuple):
    """A generated board, with its seed and, if one was asked for, its grade."""

    instance: Instance
    seed: int
    """The seed that gives this board when only one is asked for."""
    grade: Grade | None


def boards(options: BoardOptions, seed: int) -> Iterator[Generated]:
    """Yield a board for each seed from this one on, and skip those that repeat an earlier board."""
    seen: set[frozenset[str]] = set()
    last_new = seed
    for its_seed in count(seed):
        board = _board(options, its_seed)
        if (atoms := frozenset(fact_atoms(board.instance.facts))) not in seen:
            seen.add(atoms)
            last_new = its_seed
            yield board
        elif its_seed - last_new > _REPEATS:
            raise Declined(f"only {len(seen)} different boards were found; try a larger size")


def _board(options: BoardOptions, seed: int) -> Generated:
    if options.grade is not None and options.grade not in GRADES:
        raise InputError(f"unknown grade '{excerpt(options.grade)}'", hint=suggest(options.grade, GRADES))
    if options.symmetry not in SYMMETRIES:
        raise InputError(f"unknown symmetry '{excerpt(options.symmetry)}'", hint=suggest(options.symmetry, SYMMETRIES))
    random = Random(f"{seed} {options.grade}" if options.grade else seed)  # Or all grades would share a solution.
    instance_of = partial(resolve_facts, file=f"<{options.puzzle}, seed {seed}>", settings=options.settings)
    tried: Counter[frozenset[str]] = Counter()
    far_too_easy = list(takewhile(lambda name: name != options.grade, GRADES))[:-1]
    came_near, too_hard = False, 0
    for draft in filter(None, islice(_attempts(options, random, instance_of), _ATTEMPTS)):
        if options.grade is None:
            return Generated(instance_of(draft.facts), seed, None)
        tried[frozenset(fact_atoms(draft.facts))] += 1
        if min(tried.values()) > _SEEN_OFTEN and tried.total() > _REPEATS:
            raise Declined(f"the same {len(tried)} boards keep coming, and none is {options.grade}; try a larger size")
        eases = options.grade == "easy" or too_hard >= _HARD_IN_A_ROW
        instance, found = _no_harder_than(options.grade, draft if eases else Draft(draft.facts), instance_of)
        too_hard = too_hard + 1 if eases or (found.hardest or 0) > (GRADES[options.grade] or inf) else 0
        if found.grade == options.grade:
            return Generated(instance, seed, found)
        came_near = came_near or eases or found.grade not in far_too_easy
        if tried.total() >= (_HOPELESS_IF_NEAR if came_near else _HOPELESS):
            found_none = f"of {tried.total()} boards, none was {'' if came_near else 'even nearly '}{options.grade}"
            raise Declined(f"{found_none}, so that grade looks out of reach; try a larger size")
    raise Declined(f"none of {_ATTEMPTS:,} proposed boards would do; try another size, density, variant or grade")


def _no_harder_than(wanted: str, draft: Draft, instance_of: InstanceOf) -> tuple[Instance, Grade]:
    """Add the fewest spare clues that make the draft no harder than `wanted`. Return the board and its grade.

    If even all the spare clues would not do, none is added.
    """
    most, spare = GRADES[wanted], tuple(reversed(draft.spare))

    @cache
    def graded(clues: tuple[Clues, ...]) -> tuple[Instance, Grade]:
        instance = instance_of(draft.with_clues(clues) if clues else draft.facts)
        return instance, grade(instance, most)

    def will_do(number: int) -> bool:
        return most is None or (graded(spare[:number])[1].hardest or 0) <= most

    enough = next(filter(will_do, (0, *(2**power for power in range(len(spare).bit_length() + 1)))), 0)
    if not enough:
        return graded(())
    return graded(spare[: bisect_left(range(enough), True, enough // 2, key=will_do)])


def _attempts(options: BoardOptions, random: Random, instance_of: InstanceOf) -> Iterator[Draft | None]:
    encoding, extras = options.encoding, extras_of(options.settings.puzzle)
    declared = encoding.declarations
    size = options.size or (declared.sizes or [USUAL_SIZE])[0]
    check_size(*size, None)
    if options.density is not None and not 0 <= options.density <= 1:
        raise InputError(f"the density must be between 0 and 1, not {options.density}")
    if options.grade and not (declared.reveal or (extras and extras.unique)):
        raise InputError(f"{encoding.name} has no grades, since its generator does not aim at exactly one solution")
    if extras and extras.propose:
        if options.symmetry != "none":
            raise InputError(
                f"{encoding.name} has a generator of its own, which knows no symmetry", hint="leave it out"
            )
        spec = BoardSpec(*size, options.density, options.variants, to_the_edges=bool(options.grade))
        return _proposed(partial(extras.propose, random, spec), instance_of, unique=extras.unique)
    if not (declared.reveal or declared.scatter):
        able = [each.name for each in readable_puzzles(plugins=True) if has_generator(each.name, each.declarations)]
        raise InputError(f"{encoding.name} has no generator", hint=f"add `%@ reveal`, or choose from {', '.join(able)}")
    if options.density is not None and not declared.scatter:
        raise InputError(f"{encoding.name} scatters nothing, so it has no density", hint="leave it out")
    bare = _bare_board(options, encoding, size)
    return Revealer(encoding, bare, size, options.density, random, turns=options.symmetry == "half-turn").attempts()


def has_generator(puzzle: str | None, declarations: Declarations) -> bool:
    """Whether boards can be made, by the puzzle's extras or from its declarations."""
    extras = extras_of(puzzle)
    return bool((extras and extras.propose) or declarations.reveal or declarations.scatter)


def _bare_board(options: BoardOptions, encoding: Encoding, size: Size) -> Facts:
    """Make the facts of an empty board: its size, and one for each variant. A variant is an input of arity 0 or 1."""
    inputs = encoding.declarations.inputs
    facts = size_facts(inputs, encoding.declarations.sizes, size)
    if not (facts or encoding.declarations.sizes) and size != USUAL_SIZE:
        raise InputError(f"{encoding.name} has no input of kinds (rows, columns), so it has no size to set")
    settable = {name: each for name, each in inputs.items() if len(each.kinds) < 2 and name not in facts}
    for name, value in options.variants.items():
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


def _proposed(
    propose: Callable[[], Proposals], instance_of: Callable[[Facts], Instance], *, unique: bool
) -> Iterator[Draft | None]:
    """Yield a draft for each board that the puzzle's generator proposes, or None if that board will not do.

    The proposer hears only what holds in every solution, so a seed gives the same board with any solver.
    """
    while True:
        proposals, certain, accepted = propose(), None, False
        while not accepted:
            instance = instance_of(facts := proposals.send(certain))
            accepted, certain = _is_unique(instance) if unique else (optimum_of(instance) is not None, None)
            yield Draft(facts) if accepted else None


def _is_unique(instance: Instance) -> tuple[bool, Atoms | None]:
    solutions = SolutionSpace(formula_for(instance.program))
    if not solutions.exist:
        return False, None
    shown, first = solutions.formula.shown, solutions.search.solver.solution()
    certain = solutions.shared(shown.values())
    always = frozenset(atom for atom, literal in shown.items() if literal in certain)
    if always != first:
        return False, always
    others = [-literal for atom, literal in shown.items() if atom not in first]  # A solution may contain another.
    return solutions.shared(others) == set(others), always
