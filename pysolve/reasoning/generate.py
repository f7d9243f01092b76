"""Make instances. A puzzle proposes boards, and this accepts only what the encoding confirms."""

from random import Random

from pysolve.errors import Declined, InputError
from pysolve.instance import Instance
from pysolve.loading.resolve import resolve_facts
from pysolve.loading.settings import Settings
from pysolve.program.atoms import Solution
from pysolve.puzzles.extras import Wish
from pysolve.puzzles.layout import check_size
from pysolve.puzzles.registry import encoding_of, extras_of, known
from pysolve.reasoning.backbone import Solutions
from pysolve.solving.run import optimum_of

_ATTEMPTS = 2_000


def generate(puzzle: str, wish: Wish, seed: int) -> Instance:
    """A solvable instance, with one solution if the puzzle asks for that.

    The proposer hears only what holds in every solution, so a seed gives the same board with any solver.
    """
    extras = extras_of(encoding_of(puzzle).name)
    if not (extras and extras.propose):
        able = [name for name in sorted(known()) if (its := extras_of(name)) and its.propose]
        raise InputError(f"{puzzle} has no generator", hint=f"choose from {', '.join(able)}")
    check_size(wish.rows, wish.columns, None)
    if wish.density is not None and not 0 <= wish.density <= 1:
        raise InputError(f"the density must be between 0 and 1, not {wish.density}")
    proposals = extras.propose(Random(seed), wish)
    certain = None
    for _ in range(_ATTEMPTS):
        instance = resolve_facts(proposals.send(certain), f"<{puzzle}, seed {seed}>", Settings(puzzle))
        accepted, certain = _is_unique(instance) if extras.unique else (optimum_of(instance) is not None, None)
        if accepted:
            return instance
    raise Declined(f"none of {_ATTEMPTS:,} proposed boards would do; try another size, density or variant")


def _is_unique(instance: Instance) -> tuple[bool, Solution | None]:
    solutions = Solutions(instance)
    if not solutions.exist:
        return False, None
    shown, first = solutions.formula.shown, solutions.search.solver.solution()
    certain = solutions.shared(shown.values())
    always = frozenset(atom for atom, literal in shown.items() if literal in certain)
    if always != first:
        return False, always
    others = [-literal for atom, literal in shown.items() if atom not in first]  # A solution may contain another.
    return solutions.shared(others) == set(others), always
