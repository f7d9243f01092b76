"""Load instances, and nothing more."""

from collections.abc import Iterator, Sequence
from functools import partial

from pysolve.errors import InputError
from pysolve.inputs.arguments import jobs_of
from pysolve.inputs.files import File
from pysolve.inputs.jobs import Job
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import run_here, supervised


def load_one(files: Sequence[File], settings: Settings, limits: Limits) -> Instance:
    """Load the files as one program."""
    (instance,) = supervised(partial(_joined, files, settings), limits)
    assert isinstance(instance, Instance)
    return instance


def load_each(files: Sequence[File], settings: Settings, limits: Limits) -> tuple[Instance, ...]:
    """Load the instances that the command line would find in these files. The limits are for them all together."""
    return tuple(supervised(partial(_grouped, files, settings), limits))


def _joined(files: Sequence[File], settings: Settings) -> Iterator[Instance]:
    """Load the files as one instance. A folder of several is refused, since joined they would silently make another."""
    if any(file.from_folder for file in files):
        files = [file._replace(from_folder=False) for file in files]
        if (total := len(jobs_of(files, settings, None, run_here)[0])) > 1:
            raise InputError(f"these files hold {total} instances", hint="read them with load_all")
    yield Job("", tuple(files), settings).load()


def _grouped(files: Sequence[File], settings: Settings) -> Iterator[Instance]:
    return (job.load() for job in jobs_of(list(files), settings, None, run_here)[0])
