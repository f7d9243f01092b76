"""Compare engines and encodings, and measure them."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from pysolve.api.arguments import Path, finding, optional_path, path_list, require_whole, settings_from
from pysolve.errors import InputError
from pysolve.instance import Instance
from pysolve.runtime.limits import checked_limits

if TYPE_CHECKING:
    from threading import Event

    from pysolve.comparing.engines import Comparison
    from pysolve.comparing.marking import Mark
    from pysolve.measuring.profile import Profile
    from pysolve.measuring.runs import Run


def compare(
    instance: Instance,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Comparison":
    """Run all engines side by side, each for at most `time_limit` seconds (10 by default)."""
    from pysolve.comparing.engines import Comparison
    from pysolve.operations.compare import CompareRequest

    return finding(CompareRequest(), instance, Comparison, checked_limits(time_limit, memory_limit, stop))


def compare_encodings(
    encodings: Path | Iterable[Path],
    instances: Path | Iterable[Path] = (),
    *,
    random: int = 0,
    seed: int = 0,
    puzzle: str | None = None,
    map: Path | None = None,
    constants: Mapping[str, int | str] | None = None,
    jobs: int = 1,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "tuple[Mark, ...]":
    """Hold each encoding to the known puzzle, or else to the first, on instance files or on `random` instances."""
    from pysolve.inputs.encodings import encoding_files, with_encodings_read
    from pysolve.operations.batch import Batch
    from pysolve.operations.compare import MarkRequest

    files, paths, limits = (
        encoding_files(path_list(encodings)),
        path_list(instances),
        checked_limits(time_limit, memory_limit, stop),
    )
    require_whole(("random", random, 0), ("jobs", jobs, 1))
    if not files or bool(paths) == bool(random):
        raise InputError("give some encodings, and either instances or a number of random ones")
    settings = with_encodings_read(settings_from(puzzle, constants=constants, map=map), files)
    with Batch(limits, jobs) as batch:
        cases, _ = batch.read(paths, settings, "each", files)
    *_, last = MarkRequest(files, settings, cases, random, seed, jobs).updates(limits)
    return tuple(last.overall)


def profile(
    instance: Instance,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Profile":
    """Count the ground rules that each source rule makes. At a limit, `at_work` names the rule being grounded."""
    from pysolve.measuring.profile import Profile
    from pysolve.operations.measure import ProfileRequest

    return finding(ProfileRequest(), instance, Profile, checked_limits(time_limit, memory_limit, stop))


def bench(
    instances: Path | Iterable[Path],
    encodings: Path | Iterable[Path] = (),
    engines: str | Iterable[str] = "auto",
    *,
    puzzle: str | None = None,
    constants: Mapping[str, int | str] | None = None,
    csv: Path | None = None,
    time_limit: float = 60,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "tuple[Run, ...]":
    """Time every combination, one after another. Runs that `csv` has already are read from it, and others added."""
    from pysolve.inputs.encodings import encoding_files, with_encodings_read
    from pysolve.measuring.runs import Run
    from pysolve.operations.batch import Batch
    from pysolve.operations.measure import BenchRequest, Schedule

    files = encoding_files(path_list(encodings))
    settings = with_encodings_read(settings_from(puzzle, constants=constants), files)
    with Batch(checked_limits(time_limit, memory_limit, stop), 1) as batch:
        jobs, _ = batch.read(path_list(instances), settings, "each", files)
        schedule, *later = BenchRequest(jobs, files, _words(engines), csv=optional_path(csv)).updates(batch)
    assert isinstance(schedule, Schedule)
    runs = schedule.resumed | {run.key: run for run in later if isinstance(run, Run)}
    return tuple(runs[key] for key in schedule.keys)


def _words(given: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(given.split() if isinstance(given, str) else map(str, given))
