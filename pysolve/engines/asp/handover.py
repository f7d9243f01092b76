"""Get clasp ready for the race for an optimum. What is done once, before the forks, no racer has to do again."""

from collections.abc import Iterator
from contextlib import suppress

from pysolve.errors import Declined
from pysolve.events import Event, Settled
from pysolve.ground.clasp import Clasp
from pysolve.ground.grounding import Grounding
from pysolve.ground.thresholds import implied_thresholds

_DENSE = 200
"""The bytes of aspif for each atom from which a program is dense. That is about eight short rules."""


def hand_over(clasp: Clasp, grounding: Grounding) -> None:
    """Hand over a program whose brief search has been interrupted."""
    clasp.add_implications(_implications(grounding))
    clasp.reset()


def hand_over_unsearched(clasp: Clasp, grounding: Grounding) -> Iterator[Event]:
    """Hand over a large program as soon as clasp has preprocessed it."""
    if grounding.was_slow:
        _tune_for_a_slow_program(clasp, grounding)
    if grounding.awaits_its_twin:  # That aspif can be read meanwhile. Reading any other recording may need the control.
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(max_workers=1) as other_core:
            reading = other_core.submit(_read, grounding)
            clasp.preprocess()
        settled, implications = reading.result()
    else:
        clasp.preprocess()
        settled, implications = _read(grounding)
    clasp.add_implications(implications)
    yield from settled


def _tune_for_a_slow_program(clasp: Clasp, grounding: Grounding) -> None:
    clasp.tune(["--opt-heuristic=sign"])  # There is time for few models, so the racers try cheap values first.
    if grounding.bytes_per_atom >= _DENSE:  # Merging takes passes over all rules, and saves few atoms.
        clasp.keep_equivalent_atoms()


def _read(grounding: Grounding) -> tuple[list[Settled], list[tuple[int, int]]]:
    return list(grounding.settle()), _implications(grounding)


def _implications(grounding: Grounding) -> list[tuple[int, int]]:
    with suppress(Declined):  # The race can do without them.
        if grounding.is_recorded:
            return implied_thresholds(grounding.aspif())
    return []
