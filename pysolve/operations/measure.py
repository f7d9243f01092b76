"""Profile a program's grounding, or time whole runs."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from pysolve.errors import InputError
from pysolve.events import Remark
from pysolve.inputs.encodings import settings_for
from pysolve.inputs.jobs import Job
from pysolve.measuring.csv_file import RunsCsv
from pysolve.measuring.runs import Run, RunKey, failed, measured
from pysolve.operations.batch import Batch
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Tick
from pysolve.runtime.workers import Ended
from pysolve.solving.query import Query, validate

if TYPE_CHECKING:
    from pysolve.measuring.profile import Profile


class ProfileRequest(NamedTuple):
    """Asks how many ground rules each source rule makes."""

    def run(self, job: Job, limits: Limits) -> "Iterator[Profile]":
        """Yield unfinished profiles while it grounds, and then the whole one."""
        from pysolve.measuring.profile import profiles  # A benchmark's runs must each import clingo for themselves.

        return profiles(job.load())


class Schedule(NamedTuple):
    """The first update of a benchmark: all its runs in order, and those that the CSV file has already."""

    keys: tuple[RunKey, ...]
    resumed: dict[RunKey, Run]


class BenchRequest(NamedTuple):
    """Asks for a timed run of each job with each encoding and engine."""

    jobs: Sequence[Job]
    encodings: Sequence[str] = ()
    engines: Sequence[str] = ("auto",)
    query: Query = Query()
    csv: str | None = None

    def updates(self, batch: Batch, tick: Tick | None = None) -> Iterator[Schedule | Remark | Run]:
        """Yield the schedule, any remarks on the CSV file, and then each new run as it ends and is saved."""
        for engine in self.engines:
            validate(self.query._replace(engine=engine))
        jobs = self._combinations()
        csv = None if self.csv is None else RunsCsv(self.csv)
        resumed = {key: run for key in jobs if csv and (run := csv.kept(key, batch.limits))}
        yield Schedule(tuple(jobs), resumed)
        if csv and resumed:
            yield from self._remarks_on(csv, [jobs[key] for key in resumed], len(jobs))
        keys = [key for key in jobs if key not in resumed]
        with closing(batch.run([(_TimedRun(key, self.query), jobs[key]) for key in keys], tick)) as messages:
            for number, message in messages:
                run = failed(keys[number], message.error) if isinstance(message, Ended) and message.error else message
                if not isinstance(run, Run):
                    continue
                if csv and not (run.status == "limit" and batch.limits.is_stopped):  # That one says nothing.
                    csv.add(run)
                yield run

    def _combinations(self) -> dict[RunKey, Job]:
        """Order the runs instance by instance, so that a drift in the machine's speed meets all encodings alike."""
        return {
            (job.name, encoding, engine): _with_encoding(job, encoding) if encoding else job
            for job in self.jobs
            for encoding in self.encodings or [""]
            for engine in self.engines
        }

    def _remarks_on(self, csv: RunsCsv, resumed: Sequence[Job], total: int) -> Iterator[Remark]:
        yield Remark(
            f"{len(resumed)} of {total} runs are in {self.csv} already, with the files and options of that time"
        )
        files = [file.path for job in resumed for file in job.files]
        rules = [path for job in resumed for path in (job.settings.encoding, *job.settings.rules) if path]
        for path in csv.changed_since([*files, *rules]):
            yield Remark(f"{path} is newer than {self.csv}; delete its rows there to have them run again", warning=True)


def _with_encoding(job: Job, encoding: str) -> Job:
    try:
        return job._replace(settings=settings_for(encoding, job.settings))
    except InputError:  # Its runs will report that, and cost only their own rows.
        return job._replace(settings=job.settings._replace(encoding=encoding))


class _TimedRun(NamedTuple):
    key: RunKey
    query: Query

    @property
    def has_own_workers(self) -> bool:
        return True

    def run(self, job: Job, limits: Limits) -> Iterator[Run]:
        yield measured(self.key, job.load, self.query._replace(memory_limit=limits.memory), limits)
