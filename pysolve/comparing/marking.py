"""Compare several encodings with one reference, on several instances."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pysolve.comparing.engines import SECONDS
from pysolve.comparing.feedback import verdicts
from pysolve.comparing.random_runs import sampler_for, shrunk
from pysolve.declarations.encoding import Encoding
from pysolve.equivalence.check import TOPICS, Equivalence, Witness, cut_short
from pysolve.errors import InputError, LimitReached
from pysolve.inputs.encodings import mapped, settings_for
from pysolve.inputs.jobs import Job
from pysolve.inputs.resolve import puzzle_of_encoding
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool, Tick
from pysolve.runtime.workers import Ended
from pysolve.syntax.atoms import Facts, fact_atoms

REFERENCE = "reference"

_SHRINK_LIMIT = 1.0
"""The time limit for each try while shrinking. A difference is nearly always found at once; a proof takes long."""


class Mark(NamedTuple):
    """How one encoding did. Read its fields by name."""

    file: str
    outcome: str
    """`same`, `differs`, `error`, `undecided`, or `reference` for the one that the others are compared with."""
    compared: tuple[str, ...] = ()
    """What was compared on every instance, or on the one that shows a difference."""
    differences: tuple[str, ...] = ()
    witness: Witness | None = None
    reason: str = ""
    """The error, or why the outcome is undecided."""
    instance: Instance | None = None
    """The smallest instance that shows a difference, under the reference's rules."""
    at_limit: bool = False
    broken: tuple[str, ...] = ()
    """The rules by which the side that lacks the witness excludes it."""
    warnings: tuple[str, ...] = ()
    guess: str = ""
    """Which of its predicates was taken for the reference's, if any was."""

    @property
    def agree(self) -> bool:
        return self.outcome in ("same", REFERENCE)


class Round(NamedTuple):
    """The marks after one more instance: on that instance, and over all so far."""

    job: Job
    puzzle: str | None
    solvable: bool | None
    own: list[Mark]
    """The marks on this instance alone."""
    overall: list[Mark]


class _Trial(NamedTuple):
    equivalence: Equivalence
    reference: Instance | None = None


class Marking:
    """A comparison of several encodings with a reference: the puzzle if one is known, or the first encoding."""

    def __init__(self, encodings: Sequence[str], settings: Settings, pool: Pool) -> None:
        self._encodings, self._settings, self._pool = encodings, settings, pool
        self._history: dict[str, list[Mark]] = {path: [] for path in encodings}
        if settings.map:
            settings.rules_in(settings.map)  # A fault in it is no fault of any one encoding.

    def of_jobs(self, jobs: Sequence[Job], tick: Tick | None = None) -> Iterator[Round]:
        for job in jobs:
            puzzle = self._puzzle(job)
            trials = self._trials(job, puzzle, self._encodings, tick)
            yield self._round(job, puzzle, trials)

    def of_random(self, total: int, seed: int, tick: Tick | None = None) -> Iterator[Round]:
        """Yield a round for each random instance, and shrink those that show a difference.

        An encoding drops out when it differs, fails, or gets nowhere within the limit.
        """
        puzzle = self._puzzle(None)
        sampler = sampler_for(self._reference_settings(puzzle), self._readable())
        active, any_solvable = list(self._encodings), False
        for number, facts in zip(range(1, total + 1), sampler.instances(seed, self._pool), strict=False):
            job = Job(f"<random {number}>", facts=facts)
            trials = self._trials(job, puzzle, active, tick)
            for path, trial in trials.items():
                if trial.equivalence.differences:
                    trials[path] = shrunk(facts, trial, sampler.inputs, partial(self._difference, path, puzzle))[1]
            done = self._round(job, puzzle, trials)
            any_solvable = any_solvable or bool(done.solvable)
            yield done if any_solvable else done._replace(overall=list(map(_unconfirmed, done.overall)))
            active = [path for path in active if path not in trials or _goes_on(trials[path].equivalence)]
            references = 1 if puzzle is None else 0  # Without a puzzle, the first encoding is the reference.
            if len(active) <= references:
                return

    def _readable(self) -> list[Encoding]:
        encodings = []
        for path in self._encodings:
            with suppress(InputError):
                map_path = settings_for(path, self._settings).map
                encoding = self._settings.rules_in(path)
                encodings.append(mapped(encoding, map_path, self._settings) if map_path else encoding)
        return encodings

    def _puzzle(self, job: Job | None) -> str | None:
        """Return the puzzle that the settings name. If they name none, detect it from the job or the encodings."""
        if self._settings.puzzle or self._settings.no_puzzle:
            return self._settings.puzzle
        if job is None:
            return next(filter(None, map(puzzle_of_encoding, self._readable())), None)
        task = partial(_puzzles_of, job, self._encodings, self._settings)
        first, *_ = (message for _, message in self._pool.run([task]))
        if not isinstance(first, Ended):
            return str(first)
        return self._puzzle(None) if isinstance(first.error, LimitReached) else None

    def _reference_settings(self, puzzle: str | None) -> Settings:
        if puzzle:
            return self._settings._replace(puzzle=puzzle, map=None)
        return settings_for(self._encodings[0], self._settings._replace(map=None))

    def _trials(
        self,
        job: Job,
        puzzle: str | None,
        paths: Sequence[str],
        tick: Tick | None,
        limits: Limits | None = None,
    ) -> dict[str, _Trial]:
        paths = [path for path in paths if puzzle or path != self._encodings[0]]
        settings = self._settings._replace(puzzle=puzzle)
        first = None if puzzle else self._reference_settings(None)
        trials = {path: _Trial(Equivalence()) for path in paths}
        for number, message in self._pool.run(
            [partial(_try, job, path, settings, first) for path in paths], tick, limits
        ):
            trial = trials[paths[number]]
            if isinstance(message, Instance):
                trials[paths[number]] = trial._replace(reference=message)
            elif isinstance(message, Equivalence):
                trials[paths[number]] = trial._replace(equivalence=message)
            elif message.error:
                if trial.reference is None and isinstance(message.error, InputError):
                    raise message.error  # The instance or the reference is at fault.
                trials[paths[number]] = trial._replace(equivalence=cut_short(trial.equivalence, message.error))
        return trials

    def _difference(self, path: str, puzzle: str | None, facts: Facts) -> _Trial | None:
        limits = self._pool.limits._replace(seconds=min(self._pool.limits.seconds or SECONDS, _SHRINK_LIMIT))
        trial = self._trials(Job("<random>", facts=facts), puzzle, [path], None, limits)[path]
        return (
            trial if trial.equivalence.witness or (trial.equivalence.differences and trial.equivalence.reason) else None
        )

    def _round(self, job: Job, puzzle: str | None, trials: dict[str, _Trial]) -> Round:
        own = [_mark(path, trial) for path, trial in trials.items()]
        if puzzle is None:
            warnings = next((each.reference.warnings for each in trials.values() if each.reference), ())
            own.insert(0, Mark(self._encodings[0], REFERENCE, warnings=warnings))
        for mark in own:
            self._history[mark.file].append(mark)
        solvable = next(
            (each.equivalence.solvable for each in trials.values() if each.equivalence.solvable is not None), None
        )
        return Round(job, puzzle, solvable, own, list(map(_overall, self._history.values())))


def _puzzles_of(job: Job, encodings: Sequence[str], settings: Settings) -> Iterator[str]:
    """Yield the job's puzzle: that of its board or `puzzle/1` fact, or one whose predicates an encoding defines."""
    with suppress(InputError):
        bare = job._replace(settings=settings._replace(map=None)).load()
        if bare.puzzle and bare.program.encoding and (not bare.detected or bare.is_board):
            yield bare.puzzle
            return
    for path in encodings:
        with suppress(InputError):
            instance = job._replace(settings=settings_for(path, settings)._replace(is_submission=True)).load()
            if instance.puzzle and (instance.reference or instance.detected):
                yield instance.puzzle
                return


def _try(job: Job, path: str, settings: Settings, first: Settings | None) -> Iterator[Instance | Equivalence]:
    """Yield the reference instance, and then the verdicts on the encoding at `path`.

    Without a `first` encoding, the reference is the puzzle.
    """
    reference = job._replace(settings=first or settings._replace(map=None)).load()
    yield (reference := reference.reference or reference)
    mine = job._replace(settings=settings_for(path, settings)._replace(is_submission=True)).load()
    yield from verdicts(mine, reference, (path, REFERENCE))


def _mark(path: str, trial: _Trial) -> Mark:
    its = trial.equivalence
    compared = tuple(topic for topic in TOPICS if topic in its.compared)
    reason = "" if its.outcome == "same" or its.witness else its.reason
    shown = trial.reference if its.differences else None
    mark = Mark(path, its.outcome, compared, its.differences, its.witness, reason, shown, its.state == "limit")
    return mark._replace(broken=its.broken, warnings=its.warnings, guess=its.guess)


def _goes_on(equivalence: Equivalence) -> bool:
    return equivalence.outcome in ("same", "undecided") and bool(equivalence.compared)


def _unconfirmed(mark: Mark) -> Mark:
    return mark._replace(outcome="undecided", reason="no instance had a solution") if mark.outcome == "same" else mark


def _overall(marks: Sequence[Mark]) -> Mark:
    """Merge one encoding's marks on several instances into the one with the worst outcome.

    Among differences, one with a witness wins, and then the smallest instance. An optimum counts as compared if any
    instance had one.
    """
    if differing := [mark for mark in marks if mark.outcome == "differs"]:
        return min(differing, key=lambda mark: (mark.witness is None, _size(mark.instance)))
    gravest = next(
        (mark for outcome in ("error", "undecided", "same") for mark in marks if mark.outcome == outcome), marks[0]
    )
    everywhere = {topic for topic in TOPICS if all(topic in mark.compared for mark in marks)}
    anywhere = {"optimum"} if any("optimum" in mark.compared for mark in marks) else set()
    return gravest._replace(compared=tuple(topic for topic in TOPICS if topic in everywhere | anywhere))


def _size(instance: Instance | None) -> tuple[int, int]:
    """Measure an instance by the number of its statements and facts, and then by the sum of the numbers in them."""
    texts = [*fact_atoms(instance.facts), *(rule.code for rule in instance.program.rules)] if instance else []
    return len(texts), sum(map(int, re.findall("[0-9]+", " ".join(texts))))
