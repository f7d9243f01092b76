"""`pysolve profile`: say which rule makes the ground program large."""

from argparse import ArgumentParser
from typing import Any

from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_input, add_json
from pysolve.cli.rendering import Done
from pysolve.cli.report import Report
from pysolve.cli.running import run_batch
from pysolve.measuring.profile import Profile
from pysolve.operations.measure import ProfileRequest
from pysolve.output import records
from pysolve.output.profiles import growth_text, profile_text


def _add_options(parser: ArgumentParser) -> None:
    add_json(parser)
    add_input(parser)


def _run(options: Options) -> int:
    finished: list[tuple[str, Profile]] = []

    class ProfileReport(_ProfileReport):
        def finish(self, limit: str | None) -> Done:
            if self.profile and not limit:
                finished.append((self.job.name, self.profile))
            return super().finish(limit)

    code = run_batch(options, ProfileRequest(), None, ProfileReport)
    if len(finished) > 1 and not (options.json or options.quiet):
        finished.sort(key=lambda entry: entry[1].atoms)
        print(f"\n{growth_text([name for name, _ in finished], [profile for _, profile in finished])}")
    return code


PROFILE = Command("FILE... [options]", _add_options, _run)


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
            self.finish_row(records.of_profile(self.profile))
        elif self.options.quiet:
            self.write("limit" if limit else str(self.profile.total))
        else:
            self.write(profile_text(self.profile, limit))
        return Done("limit", 3) if limit else Done("done")
