"""Profile a program's grounding, or time whole runs."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pysolve.errors import InputError
from pysolve.events import Remark
from pysolve.inputs.encodings import settings_for
from pysolve.inputs.jobs import Job
from pysolve.measuring.csv_file import RunsCsv
from pysolve.measuring.runs import Run, RunKey, failed, fingerprint_of, measured
from pysolve.operations.batch import Batch
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool, Tick
from pysolve.runtime.workers import Ended, Warned, announce
from pysolve.solving.query import Query, validate

if TYPE_CHECKING:
    from pysolve.measuring.profile import Profile


class ProfileRequest(NamedTuple):
    """Asks how many ground rules each source rule makes."""

    def run(self, job: Job, limits: Limits) -> "Iterator[Profile | Remark]":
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
        fingerprints = self._fingerprints(jobs, batch.limits, tick) if csv else {}
        resumed = {key: run for key, its in fingerprints.items() if csv and (run := csv.kept(key, its, batch.limits))}
        yield Schedule(tuple(jobs), resumed)
        if resumed:
            yield Remark(f"{len(resumed)} of {len(jobs)} runs are in {self.csv} already")
        if csv and (again := len(csv.keys & jobs.keys()) - len(resumed)):
            reason = "ended in an error or early, or are not known to be of these contents and options"
            yield Remark(f"{again} of {len(jobs)} runs are repeated: their rows in {self.csv} {reason}")
        keys = [key for key in jobs if key not in resumed]
        with closing(batch.run([(_TimedRun(key, self.query), jobs[key]) for key in keys], tick)) as messages:
            for number, message in messages:
                if isinstance(message, Warned):
                    announce(message.text)
                run = failed(keys[number], message.error) if isinstance(message, Ended) and message.error else message
                if not isinstance(run, Run):
                    continue
                if csv and not (run.status == "limit" and batch.limits.is_stopped):  # That one says nothing.
                    csv.add(run, fingerprints[run.key])
                yield run

    def _combinations(self) -> dict[RunKey, Job]:
        """Order the runs instance by instance, so that a drift in the machine's speed meets all encodings alike."""
        return {
            (job.name, encoding, engine): _with_encoding(job, encoding) if encoding else job
            for job in self.jobs
            for encoding in self.encodings or [""]
            for engine in self.engines
        }

    def _fingerprints(self, jobs: dict[RunKey, Job], limits: Limits, tick: Tick | None) -> dict[RunKey, str]:
        """Load each job, and take its fingerprint. That is empty for a job that does not load."""
        query = self.query._replace(memory_limit=limits.memory)
        programs = {key[:2]: job for key, job in jobs.items()}
        names, found = list(programs), {}
        with Pool(1, limits) as pool:  # Not the batch's, whose runs would gain from its imports.
            for number, message in pool.run((partial(_fingerprint, job, query) for job in programs.values()), tick):
                if isinstance(message, str):
                    found[names[number]] = message
        return {key: found.get(key[:2], "") for key in jobs}


def _fingerprint(job: Job, query: Query) -> Iterator[str]:
    yield fingerprint_of(job.load(), query)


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
