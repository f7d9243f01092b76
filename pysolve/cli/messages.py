"""What a command sends from its worker to the process that prints, beside the engine's events."""

from typing import Any, NamedTuple


class Text(NamedTuple):
    """For standard output."""

    text: str


class Json(NamedTuple):
    """The instance's row, apart from the keys that name the instance."""

    record: dict[str, Any]


class Picture(NamedTuple):
    """For the `--svg` file."""

    svg: str | None
    remark: str = ""
    """For its caption, if it shares a sheet."""


class Done(NamedTuple):
    """How the instance ended: a word for the batch's summary, and the exit code."""

    outcome: str
    code: int = 0
