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
