"""List the cheapest solutions in order: the optimal ones, then the optimal ones of what is left, and so on."""

from collections.abc import Generator, Iterator

from pysolve.events import Cost, Event, Finished, Found, Improved, Proved, Settled, Shortlisted
from pysolve.ground.extension import Extension
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance
from pysolve.solving.query import Query
from pysolve.solving.run import answer, as_asked
from pysolve.syntax.atoms import Atoms


def cheapest(instance: Instance, query: Query, wanted: int) -> Iterator[Event]:
    """Yield the `wanted` cheapest solutions with their costs, or all solutions if there are fewer."""
    instance.program.refuse_steps()
    instance, query = as_asked(instance, query), query._replace(kind="list", best=None)
    grounding = Grounding(instance.program, always_record=True)
    latest = yield from _next_cheapest(instance, query._replace(n=wanted), grounding, is_first=True)
    extension = None
    while latest and latest[0].cost and (wanted := wanted - len(latest)):
        extension = extension or Extension(grounding)
        for found in latest:
            extension.exclude(found.solution)
        why_not = instance.why_not._replace(dp="it knows only the optimal solutions")
        rest = instance._replace(program=extension.program(), why_not=why_not)
        latest = yield from _next_cheapest(
            rest, query._replace(n=wanted, start=None), Grounding(rest.program), is_first=False
        )
    yield Finished(complete=len(latest) < wanted)


def _next_cheapest(
    instance: Instance, query: Query, grounding: Grounding, *, is_first: bool
) -> Generator[Event, None, list[Found]]:
    """Yield and return the optimal solutions. Only the first search reports its bounds."""
    found: list[Found] = []
    met: dict[Atoms, Cost] = {}
    cost: Cost = ()
    for event in answer(instance, query, grounding=grounding):
        if isinstance(event, Proved):
            cost = event.cost
        elif isinstance(event, Improved):
            solution = event.solution
            met[solution] = min(event.cost, met.get(solution, event.cost))
            met = dict(sorted(met.items(), key=lambda item: item[1])[: query.n])
            yield Shortlisted(tuple(Found(each, cost=its) for each, its in met.items()))
        if isinstance(event, Found):
            if not found:
                yield Shortlisted(())
            found.append(event._replace(cost=cost))
            yield found[-1]
        elif (is_first or isinstance(event, Settled)) and not isinstance(event, Finished):
            yield event
    return found
