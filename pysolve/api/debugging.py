"""Check a solution, and find out what is wrong with an encoding."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pysolve.api.arguments import finding
from pysolve.errors import LimitReached
from pysolve.inputs.solutions import GivenSolutions
from pysolve.instance import Instance
from pysolve.runtime.limits import checked_limits

if TYPE_CHECKING:
    from threading import Event

    from pysolve.debugging.explain import Explanation
    from pysolve.debugging.lint import Findings
    from pysolve.debugging.why import Why
    from pysolve.reasoning.check import Verdict


def check(
    instance: Instance,
    solution: str | Iterable[str],
    *,
    partial: bool = False,
    costs: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Verdict":
    """Say whether the atoms are a solution (or, if `partial`, part of one), and else which rules they break.

    If a limit ends the search for the optimum, `optimal` is None. An earlier limit raises `LimitReached`.
    """
    from pysolve.operations.reason import CheckRequest
    from pysolve.reasoning.check import Verdict

    return finding(
        CheckRequest(GivenSolutions.of(solution), partial, costs=costs),
        instance,
        Verdict,
        checked_limits(time_limit, memory_limit, stop),
    )


def explain(
    instance: Instance,
    *,
    minimal: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Explanation":
    """Find rule instances that cannot hold together. A large and hard set is made minimal only if `minimal` is set."""
    from pysolve.debugging.explain import Explanation
    from pysolve.operations.debug import ExplainRequest

    return finding(ExplainRequest(minimal), instance, Explanation, checked_limits(time_limit, memory_limit, stop))


def why(
    instance: Instance,
    atom: object,
    solution: str | Iterable[str] | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Why":
    """Say whether a ground atom holds always, sometimes or never, and why it stands as it does in one solution."""
    from pysolve.debugging.why import Why, atom_named
    from pysolve.operations.debug import WhyRequest

    request = WhyRequest(atom_named(str(atom)), None if solution is None else GivenSolutions.of(solution))
    return finding(request, instance, Why, checked_limits(time_limit, memory_limit, stop))


def lint(
    instance: Instance,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    stop: "Event | None" = None,
) -> "Findings":
    """List the likely slips in a program. Raises `LimitReached` at a limit."""
    from pysolve.debugging.lint import Findings
    from pysolve.operations.debug import LintRequest

    found = finding(LintRequest(), instance, Findings, checked_limits(time_limit, memory_limit, stop))
    if not found.is_complete:
        raise LimitReached("limit, before dead rules and merged tuples were looked for")
    return found
