"""`pysolve profile`."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from pysolve.cli.batch import run_batch
from pysolve.cli.jobs import Job
from pysolve.cli.messages import Done
from pysolve.cli.options import Options, add_input, add_json
from pysolve.cli.report import Report
from pysolve.measuring.profile import Profile, profiles
from pysolve.output import records
from pysolve.output.profiles import growth_text, profile_text

USAGE = "FILE... [options]"


def add_options(parser: ArgumentParser) -> None:
    add_json(parser)
    add_input(parser)


def run(options: Options) -> int:
    finished: list[tuple[str, Profile]] = []

    class ProfileReport(_ProfileReport):
        def finish(self, limit: str | None) -> Done:
            if self.profile and not limit:
                finished.append((self.job.name, self.profile))
            return super().finish(limit)

    code = run_batch(options, _work, ProfileReport)
    if len(finished) > 1 and not (options.json or options.quiet):
        finished.sort(key=lambda entry: entry[1].atoms)
        print(f"\n{growth_text([name for name, _ in finished], [profile for _, profile in finished])}")
    return code


def _work(options: Options, job: Job) -> Iterator[object]:
    yield (instance := job.load())
    yield from profiles(instance)


class _ProfileReport(Report):
    profile: Profile | None = None

    def take(self, message: Any) -> None:
        if isinstance(message, Profile):
            self.profile = message
        else:
            super().take(message)

    def finish(self, limit: str | None) -> Done:
        if self.profile is None:
            return super().finish(limit)
        if self.options.json:
            self.row.finish(self.heading(), records.of_profile(self.profile))
        elif self.options.quiet:
            self.write("limit" if limit else str(self.profile.total))
        else:
            self.write(profile_text(self.profile, limit))
        return Done("limit", 3) if limit else Done("done")
