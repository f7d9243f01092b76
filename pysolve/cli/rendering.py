"""What a worker renders for the process that prints. Drawing can take long too, so it happens under the limits.

A string is a line for standard output.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pysolve.events import Event, Found
from pysolve.inputs.jobs import Job
from pysolve.output.words import Style, atoms_text, solution_heading, solution_text
from pysolve.result import SHEET, Progress, Tally
from pysolve.solving.query import Query, listing_limit


class View(NamedTuple):
    """The options that say how findings are shown. They are all that a worker knows of the command line."""

    json: bool
    quiet: bool
    draws: bool
    """Whether there is an `--svg` file."""
    style: Style


class Json(NamedTuple):
    """The instance's row, apart from the keys that name the instance."""

    record: dict[str, Any]


class Picture(NamedTuple):
    """A picture for the `--svg` file."""

    svg: str | None
    remark: str = ""
    """Extra words for the caption, if the picture shares a sheet."""


class Done(NamedTuple):
    """How the instance ended: a word for the batch's summary, and the exit code."""

    outcome: str
    code: int = 0


def render_solutions(view: View, query: Query, job: Job, updates: Iterator[Event | Progress]) -> Iterator[object]:
    """Pass the updates on, and draw each solution. Its atoms go along only where the report needs them."""
    instance = job.load()
    numbered = listing_limit(instance, query) != 1 and not query.consequences
    is_listed = not (view.json or view.quiet)
    needed = SHEET if numbered or view.draws or query.consequences else 0
    tally, found = Tally(instance), 0
    for update in updates:
        if not isinstance(update, Found):
            tally.add(update)
            yield update
            continue
        found += 1
        if view.draws and found <= SHEET:
            tally.add(update)
        yield update if view.json or found <= needed else update._replace(solution=frozenset())
        if is_listed:
            if query.consequences:  # They are no solution, and would make a misleading picture.
                text = atoms_text(update.solution)
            else:
                text = solution_text(instance, update.solution, view.style)
            yield f"{solution_heading(found, update.cost)}\n{text}\n" if numbered else f"{text}\n"
    if view.draws:
        yield Picture(tally.result().svg())
