"""What a worker renders for the process that prints. Drawing can take long too, so it happens under the limits.

A string is a line for standard output.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pysolve.events import Event, Found, FoundTheRest
from pysolve.inputs.jobs import Job
from pysolve.instance import Instance
from pysolve.output.words import Style, atoms_text, solution_heading, solution_writer
from pysolve.result import MOST_DRAWN, Progress, Tally
from pysolve.runtime.pipes import Stream
from pysolve.solving.query import Query, listing_limit
from pysolve.syntax.atoms import Atoms


class View(NamedTuple):
    """The options that say how findings are shown. They are all that a worker knows of the command line."""

    json: bool
    quiet: bool
    draws: bool
    """Whether there is an `--svg` file."""
    style: Style
    table: str | None = None
    """The predicate to which a solution is cut down."""
    wants_atoms: bool = False
    """Whether the report needs the atoms of every solution, though it prints no JSON of ours."""
    lists: bool = True
    """Whether each solution is printed as it comes, if the output is text and not quiet."""

    @property
    def prints_each(self) -> bool:
        """Whether each solution is printed as text."""
        return self.lists and not (self.json or self.quiet)


class Listed(list[Atoms]):
    """Further solutions of a long listing. They need no drawing, so the report writes them, on another core."""

    __slots__ = ()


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


def text_maker(instance: Instance, view: View) -> Callable[[Atoms], str]:
    """Return the function that writes a solution for the screen."""
    if view.table is None:
        return solution_writer(instance, view.style)
    from pysolve.output.tables import Table

    return Table(instance.program, view.table).text


def render_solutions(view: View, query: Query, job: Job, updates: Iterator[Event | Progress]) -> Iterator[object]:
    """Pass the updates on, and draw each solution. Its atoms go along only where the report needs them.

    The `--svg` picture comes last, from a tally of this worker's own. If a limit ends the worker first, `SolveReport`
    draws it from the solutions that it has been sent.
    """
    instance = job.load()
    numbered = listing_limit(instance, query) != 1 and not query.consequences
    # Consequences are no solution, and would make a misleading picture.
    as_text = atoms_text if query.consequences and not view.table else text_maker(instance, view)
    sent_with_atoms = MOST_DRAWN if numbered or view.draws or query.consequences else 0
    tally, found = Tally(instance), 0
    for update in updates:
        if isinstance(update, FoundTheRest):
            yield Stream(update.solutions, Listed)
            continue
        if not isinstance(update, Found):
            tally.add(update)
            yield update
            continue
        found += 1
        if view.draws and found <= MOST_DRAWN:
            tally.add(update)
        keeps_atoms = view.json or view.wants_atoms or found <= sent_with_atoms
        yield update if keeps_atoms else update._replace(solution=frozenset())
        if view.prints_each:
            heading = f"{solution_heading(found, update.cost)}\n" if numbered else ""
            yield f"{heading}{as_text(update.solution)}\n"
    if view.draws:
        yield Picture(tally.result().svg())
