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
    """Raises `InputError`, with the line if there is one."""
    write: Callable[[Facts], str] | None = None


class BoardSpec(NamedTuple):
    """What `generate` is asked for."""

    rows: int
    columns: int
    density: float | None
    variants: Mapping[str, str]
    to_the_edges: bool = False
    """The board should fill its size."""


Proposals = Generator[Facts, Atoms | None, None]
"""Yields boards. Each that will not do is answered with the atoms that all its solutions share, or None."""


class Puzzle(NamedTuple):
    """An encoding's file, and whatever Python comes with it. Every extra is optional."""

    encoding: str | PathLike[str]
    check: Callable[[Facts, Atoms], str | None] | None = None
    """Says what is wrong with a solution."""
    dp: Callable[[Facts, Goal], Outcome | None] | None = None
    """Returns None if there is no solution, and raises `Declined` if the instance is beyond it."""
    prefer_dp: Callable[[Facts], bool] | None = None
    """Whether the instance is beyond the engines that work from the encoding."""
    formats: Callable[[], Sequence[Format]] | None = None
    propose: Callable[["Random", BoardSpec], Proposals] | None = None
    unique: bool = False
    """A generated board must have exactly one solution."""
    sample: Callable[["Random"], Facts] | None = None
    """Draws a small instance for `compare --random`."""
    variants: tuple[str, ...] = ()
    """Words of the input that another encoding need not know. One that does not is spared them."""
    fingerprint: int | None = None
    """Of the rules and inputs that the extras were written for. Without it, a warning gives the value."""
    claim: Callable[[str], int] | None = None
    """For a typed grid whose puzzle nobody names: 2 if it is surely this one's, 1 if it is unless so, and else 0."""
    endings: tuple[str, ...] = ()
    """Of the names of files that can only be this puzzle's."""
    defaults: Facts = {}  # noqa: RUF012
    """Facts that say no more than the rules assume, so that a format may leave them out."""


def lazy(module: str, name: str) -> Callable[..., Any]:
    """A function whose module is imported when it is first called."""
    return lambda *args: getattr(import_module(module), name)(*args)
