"""Check and convert the arguments that several functions of the API share, and run their requests."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

from pysolve.errors import InputError
from pysolve.inputs.jobs import Job
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.operations.running import Request, last_finding
from pysolve.runtime.limits import Limits
from pysolve.syntax.values import facts_text

if TYPE_CHECKING:
    pass

Path = str | os.PathLike[str]
_Finding = TypeVar("_Finding")


def finding(request: Request, instance: Instance, kind: type[_Finding], limits: Limits) -> _Finding:
    """Run the request on the instance, and return its last update of this kind."""
    return last_finding(request, job_of(instance), limits, kind)


def job_of(instance: object) -> Job:
    """Wrap a loaded instance as a job. Raises `InputError` for anything else."""
    if not isinstance(instance, Instance):
        raise InputError(f"expected an Instance, not {type(instance).__name__}", hint="get one from load or parse")
    return Job(instance.file, instance=instance)


def settings_from(
    puzzle: str | None,
    format: str | None = None,
    encoding: Path | None = None,
    rules: Path | Iterable[Path] = (),
    constants: Mapping[str, int | str] | None = None,
    without: str | Iterable[str] = (),
    map: Path | None = None,
    facts: Mapping[str, object] | None = None,
) -> Settings:
    """Make the settings of `load`'s keywords, with the files of rules read."""
    names = [without] if isinstance(without, str) else list(without)
    text = None if facts is None else facts_text(facts)
    return Settings(
        puzzle,
        format,
        optional_path(encoding),
        path_list(rules),
        dict(constants or {}),
        names,
        optional_path(map),
        text,
    ).prepared()


def require_whole(*arguments: tuple[str, object, int]) -> None:
    """Raise `InputError` unless each argument, given as its name, value and minimum, is a whole number in range."""
    for name, value, least in arguments:
        if not isinstance(value, int) or value < least:
            raise InputError(f"{name} must be a whole number from {least}")


def optional_path(given: Path | None) -> str | None:
    return None if given is None else os.fspath(given)


def path_list(given: Path | Iterable[Path]) -> list[str]:
    return [os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]
