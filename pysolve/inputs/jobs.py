"""A job: what a worker is told of one instance."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.syntax.atoms import Facts

if TYPE_CHECKING:
    from pysolve.inputs.files import File


class Job(NamedTuple):
    """One instance to work on, which is yet to be parsed. That can take long, so it happens under the limits."""

    name: str
    files: tuple["File", ...] = ()
    settings: Settings = Settings()
    facts: Facts | None = None
    """The facts of a random instance, which has no files."""
    instance: Instance | None = None
    """The instance, if it has been loaded already."""

    def load(self) -> Instance:
        """Return the instance. Raises `InputError` for anything that cannot be used."""
        if self.instance is not None:
            return self.instance
        from pysolve.inputs.resolve import resolve, resolve_facts  # Only the process that loads pays for this.

        if self.facts is not None:
            return resolve_facts(self.facts, self.name, self.settings)
        return resolve(self.files, self.settings)


def loaded(job: Job) -> Iterator[Instance]:
    """Yield the job's instance. This is `Job.load` as a generator, which is what a worker runs."""
    yield job.load()
