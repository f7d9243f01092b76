"""Answer a query about the solutions as a distribution: their weight, their marginals, or a sample."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from pysolve.errors import InputError
from pysolve.events import Answered, Event, Finished, Goal, Improved, Weighed
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance
from pysolve.solving.probabilities import probabilities_of
from pysolve.solving.query import Query
from pysolve.syntax.atoms import in_order
from pysolve.weighing import SHARE_DIGITS, TOTAL_DIGITS, Weighing, rounded

Search = Callable[[Grounding, Goal], Iterator[Event]]


def weighed(instance: Instance, query: Query, goal: Goal, search: Search) -> Iterator[Event]:
    """Read the probabilities, run the search, and round what it finds to the digits that are sure."""
    instance.program.refuse_steps()
    predicate = query.weights if isinstance(query.weights, str) else None
    grounding = Grounding(instance.program, always_record=True, reads=predicate)
    probabilities = {} if query.weights is None else probabilities_of(grounding, query.weights)
    draws = (query.n or 1) if query.kind == "sample" else 0
    weighing = Weighing(probabilities, query.marginals, draws, str(query.seed))
    total: int | Decimal = 0
    for event in search(grounding, goal._replace(limit=0, counting=False, modulus=None, weighing=weighing)):
        if isinstance(event, Weighed):
            total = event.total
            yield _presentable(event, grounding, query)
        elif isinstance(event, Finished):
            if query.kind == "count" and query.weights is None:
                yield Answered(goal.reduced(int(total)))
            yield event
        elif not (draws and isinstance(event, Improved)):  # At a limit, it would be taken for a draw.
            yield event


def _presentable(found: Weighed, grounding: Grounding, query: Query) -> Weighed:
    """Round the numbers, and give every shown atom its marginal, in order."""
    if not found.total and (query.marginals or query.kind == "sample"):
        raise InputError("every solution weighs 0", hint="each has an atom of probability 0, or lacks one of 1")
    outputs = grounding.outputs()
    atoms = in_order([*outputs.facts, *outputs.conditions]) if query.marginals else []
    marginals = {atom: rounded(found.marginals.get(atom, 0), SHARE_DIGITS) for atom in atoms}
    return Weighed(found.total if query.weights is None else rounded(found.total, TOTAL_DIGITS), marginals)
