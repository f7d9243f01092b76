"""Solve, list, count and sample."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, overload

from pysolve.api.arguments import job_of, require_whole
from pysolve.errors import InputError, LimitReached
from pysolve.events import Found, Remark
from pysolve.inputs.solutions import GivenSolutions
from pysolve.instance import Instance
from pysolve.operations.running import updates
from pysolve.operations.solve import SolveRequest
from pysolve.result import Progress, Result, Tally
from pysolve.runtime.limits import Limits, checked_limits
from pysolve.solving.query import Query, clasp_words
from pysolve.syntax.values import Solution, as_solution

if TYPE_CHECKING:
    from decimal import Decimal
    from threading import Event


Weights = str | Mapping[Any, object]
"""The name of a predicate whose facts give probabilities, or a probability for each of some shown atoms."""
OnProgress = Callable[[Progress], object]


def solve(
    instance: Instance,
    engine: str = "auto",
    *,
    n: int | None = None,
    modulus: int | None = None,
    sat_solver: str | None = None,
    relax: bool = True,
    clasp: str | Iterable[str] = (),
    opt_mode: str = "opt",
    enum_mode: str = "auto",
    project: bool = False,
    start: str | Iterable[object] | None = None,
    best: int | None = None,
    diverse: int | None = None,
    within: float | None = None,
    costs: bool = False,
    minimize_variable: str | None = None,
    on_progress: OnProgress | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Result:
    """Answer the puzzle's own question, and list `n` solutions (0 for all; by default as the puzzle says).

    At a limit the status is `limit`, with the best solution and bound so far. `start` is a solution to begin at. In
    place of `n`, `best` lists the cheapest solutions, and `diverse` ones far apart, `within` a percentage of the best
    cost. `costs` says what each weak constraint costs.
    """
    query = Query("solve", n, engine, modulus, sat_solver, relax, clasp_words(clasp), opt_mode, enum_mode, project)
    given = None if start is None else GivenSolutions.of(start)
    query = query._replace(start=given, best=best, diverse=diverse, within=within, costs=costs, measure=True)
    query = query._replace(minimize_variable=minimize_variable)
    result, _ = _result_and_limit(instance, query, checked_limits(time_limit, memory_limit, stop), on_progress)
    return result


def solutions(
    instance: Instance,
    engine: str = "auto",
    *,
    sat_solver: str | None = None,
    relax: bool = True,
    clasp: str | Iterable[str] = (),
    opt_mode: str = "opt",
    project: bool = False,
    on_progress: OnProgress | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Iterator[Solution]:
    """Yield every solution once (the optimal ones, under an objective), found as they are asked for."""
    query = Query("list", 0, engine, None, sat_solver, relax, clasp_words(clasp), opt_mode, project=project)
    events = _reporting(
        updates(SolveRequest(query), job_of(instance), checked_limits(time_limit, memory_limit, stop)), on_progress
    )
    return (as_solution(event.solution) for event in events if isinstance(event, Found))


@overload
def count(instance: Instance, engine: str = "auto", *, weights: None = None, **options: Any) -> int: ...
@overload
def count(instance: Instance, engine: str = "auto", *, weights: Weights, **options: Any) -> "Decimal": ...
def count(  # type: ignore[misc]
    instance: Instance,
    engine: str = "auto",
    *,
    weights: Weights | None = None,
    modulus: int | None = None,
    sat_solver: str | None = None,
    relax: bool = True,
    clasp: str | Iterable[str] = (),
    opt_mode: str = "opt",
    project: bool = False,
    on_progress: OnProgress | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "int | Decimal":
    """Count the solutions (the optimal ones, under an objective), or add up their `weights`.

    Raises `LimitReached` at a limit.
    """
    query = Query("count", None, engine, modulus, sat_solver, relax, clasp_words(clasp), opt_mode, project=project)
    query = query._replace(weights=_weights_as_text(weights))
    result, limit = _result_and_limit(instance, query, checked_limits(time_limit, memory_limit, stop), on_progress)
    if limit and result.status == "limit":
        raise limit
    if weights is None:
        assert result.answer is not None
        return result.answer
    from decimal import Decimal

    return result.weighed.total if result.weighed else Decimal(0)


def marginals(
    instance: Instance,
    engine: str = "auto",
    *,
    weights: Weights | None = None,
    opt_mode: str = "opt",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "dict[str, Decimal]":
    """Map each shown atom to the share of the solutions, or of their weight, that has it. Empty without a solution."""
    query = Query("count", None, engine, opt_mode=opt_mode, weights=_weights_as_text(weights), marginals=True)
    result, limit = _result_and_limit(instance, query, checked_limits(time_limit, memory_limit, stop), None)
    if limit and result.status == "limit":
        raise limit
    return dict(result.weighed.marginals) if result.weighed else {}


def sample(
    instance: Instance,
    engine: str = "auto",
    *,
    n: int = 1,
    seed: int = 0,
    weights: Weights | None = None,
    opt_mode: str = "opt",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> Result:
    """Draw `n` solutions independently, exactly uniformly or by `weights`. The same seed gives the same draws."""
    query = Query("sample", n, engine, opt_mode=opt_mode, weights=_weights_as_text(weights), seed=seed, measure=True)
    result, _ = _result_and_limit(instance, query, checked_limits(time_limit, memory_limit, stop), None)
    return result


def snakes(
    grid: Sequence[str],
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> int:
    """Find the fewest snakes that are no loops, for rows of `.` and `#`; -1 if there is no cover. Uses the DP."""
    from pysolve.operations.dp import DpRequest
    from pysolve.puzzles.formats import bundled_legend

    rows: Any = grid.split() if isinstance(grid, str) else grid
    if not isinstance(rows, Sequence) or not all(isinstance(row, str) for row in rows):
        raise InputError("a grid is a list of strings", hint='for example ["..#", "..."]')
    facts = bundled_legend("snakes").facts_of(list(enumerate(rows, 1)))
    outcome = DpRequest("snakes", facts).outcome(checked_limits(time_limit, memory_limit, stop))
    return -1 if outcome is None else outcome.cost[0] // 2


def castles(
    w: int,
    h: int,
    modulus: int | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> int:
    """Count the castles `w` wide and exactly `h` high, modulo `modulus` if one is given. Uses the DP."""
    from pysolve.operations.dp import DpRequest

    require_whole(("w", w, 1), ("h", h, 1), ("modulus", 1 if modulus is None else modulus, 1))
    outcome = DpRequest("castles", {"width": [(w,)], "height": [(h,)]}, True, modulus).outcome(
        checked_limits(time_limit, memory_limit, stop)
    )
    return (outcome and outcome.total) or 0


def _result_and_limit(
    instance: Instance, query: Query, limits: Limits, on_progress: OnProgress | None
) -> tuple[Result, LimitReached | None]:
    """Run the query, and return its result with the limit that ended the work, if one did."""
    request, job = SolveRequest(query), job_of(instance)
    tally = Tally(instance)
    try:
        for event in _reporting(updates(request, job, limits), on_progress):
            tally.add(event)
    except LimitReached as limit:
        tally.add(Remark(f"stopped at the {limit}"))
        return request.result(tally), limit
    return request.result(tally), None


def _reporting(events: Generator[Any, None, None], on_progress: OnProgress | None) -> Iterator[Any]:
    """Pass on the events, and each `Progress` to the caller. If the caller's function raises, the work ends at once."""
    with closing(events):
        for event in events:
            if on_progress and isinstance(event, Progress):
                on_progress(event)
            yield event


def _weights_as_text(weights: Weights | None) -> str | dict[str, str] | None:
    if isinstance(weights, Mapping):
        return {str(atom): str(probability) for atom, probability in weights.items()}
    if not isinstance(weights, str | None):
        raise InputError(f"weights must be a predicate's name or a mapping, not {type(weights).__name__}")
    return weights
