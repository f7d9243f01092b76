"""The optional Python extras of a puzzle."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from pysolve.events import Cost, Goal
from pysolve.syntax.atoms import Atoms, Facts

if TYPE_CHECKING:
    from random import Random


class Outcome(NamedTuple):
    """What a DP finds for an instance that has a solution."""

    solutions: Iterable[Atoms]
    total: int | None = None
    """The number of solutions. Needed only if the goal asks for it, and reduced by the goal's modulus."""
    cost: Cost = ()


class Format(NamedTuple):
    """A way to write a puzzle's boards other than as facts."""

    name: str
    detect: Callable[[str], bool]
    read: Callable[[str], Facts]
    """The reader. It raises `InputError`, with the line if there is one."""
    write: Callable[[Facts], str] | None = None


class BoardSpec(NamedTuple):
    """The size, density and variants of the boards that `generate` is asked for."""

    rows: int
    columns: int
    density: float | None
    variants: Mapping[str, str]
    to_the_edges: bool = False
    """Whether the board should reach all four edges of its size."""


Proposals = Generator[Facts, Atoms | None, None]
"""A generator of boards. When a board is rejected, it is sent the atoms that all its solutions share, or None."""


class Puzzle(NamedTuple):
    """An encoding's file, and whatever Python comes with it. Every extra is optional."""

    encoding: str | PathLike[str]
    check: Callable[[Facts, Atoms], str | None] | None = None
    """The checker, which says what is wrong with a solution, or returns None."""
    dp: Callable[[Facts, Goal], Outcome | None] | None = None
    """The DP, which returns None if there is no solution, and raises `Declined` if the instance is beyond it."""
    prefer_dp: Callable[[Facts], bool] | None = None
    """Whether the instance is beyond the engines that work from the encoding."""
    formats: Callable[[], Sequence[Format]] | None = None
    propose: Callable[["Random", BoardSpec], Proposals] | None = None
    unique: bool = False
    """Whether a generated board must have exactly one solution."""
    sample: Callable[["Random"], Facts] | None = None
    """A function that makes a small random instance for `compare --random`."""
    variants: tuple[str, ...] = ()
    """Names in the input that mark a variant. An encoding that does not know one gets no random instance with it."""
    fingerprint: int | None = None
    """The checksum of the rules and inputs that the extras were written for. Without it, a warning gives the value."""
    claim: Callable[[str], int] | None = None
    """A rating of a typed grid whose puzzle nobody names.

    2 means that the grid is surely this puzzle's, 1 that it is unless another puzzle rates it 2, and 0 that it is not.
    """
    endings: tuple[str, ...] = ()
    """The endings of the names of files that can only be this puzzle's."""
    defaults: Facts = {}  # noqa: RUF012
    """Facts that say no more than the rules assume, so that a format may leave them out."""


def lazy(module: str, name: str) -> Callable[..., Any]:
    """Return a stand-in for a function, which imports its module when it is first called."""
    return lambda *args: getattr(import_module(module), name)(*args)
