"""Find the facts that a missing one may have been meant to be."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from clingo import Symbol

from pysolve.debugging.rules import ANY
from pysolve.errors import is_slip
from pysolve.syntax.atoms import Args, in_order, split, unquote

_MISSPELT, _REORDERED, _ONE_APART = range(3)


def near_facts(missing: Symbol, facts: Iterable[str]) -> list[str]:
    """List up to two facts of the nearest kind: with an argument misspelt, in another order, or with one different."""
    wanted = split(str(missing))[1]
    by_kind: dict[int, list[str]] = {}
    for fact in facts:
        if (kind := _kind(wanted, split(fact)[1])) is not None:
            by_kind.setdefault(kind, []).append(fact)
    return in_order(by_kind[min(by_kind)])[:2] if by_kind else []


def _kind(wanted: Args, given: Args) -> int | None:
    apart = [place for place, pair in enumerate(zip(wanted, given, strict=True)) if pair[0] not in (ANY, pair[1])]
    if len(apart) == 1 and _look_alike(wanted[apart[0]], given[apart[0]]):
        return _MISSPELT
    if sorted(map(str, wanted)) == sorted(map(str, given)):
        return _REORDERED
    keeps_its_subject = len(apart) == 1 and any(each != ANY for each in wanted[: apart[0]])
    return _ONE_APART if keeps_its_subject else None


def _look_alike(one: int | str, other: int | str) -> bool:
    """Whether two terms differ only by quotes or case, or are words that differ by a slip."""
    first, second = unquote(one).lower(), unquote(other).lower()
    if first == second:
        return True
    if isinstance(one, int) or isinstance(other, int) or min(len(first), len(second)) < 3:
        return False
    return is_slip(first, second) or SequenceMatcher(None, first, second).ratio() >= 0.8
