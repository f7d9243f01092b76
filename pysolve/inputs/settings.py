"""What a user says about how files are to be read."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Settings(NamedTuple):
    """The keywords of `load`, and the options of the same names."""

    puzzle: str | None = None
    format: str | None = None
    encoding: str | None = None
    rules: Sequence[str] = ()
    constants: Mapping[str, int | str] = {}
    without: Sequence[str] = ()
    no_puzzle: bool = False
    """The files are a program of their own, whatever puzzle they resemble."""
    map: str | None = None
    """A file of rules that turn the encoding's atoms into another's."""


def settings_of(
    puzzle: str | None,
    format: str | None,
    encoding: str | None,
    rules: Sequence[str],
    constants: Mapping[str, int | str],
    without: Sequence[str],
) -> Settings:
    """From the user's words, in which the puzzle `none` stands for no puzzle."""
    if puzzle == "none":
        return Settings(None, format, encoding, rules, constants, without, no_puzzle=True)
    return Settings(puzzle, format, encoding, rules, constants, without)
