"""Results in words and as JSON fields."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING, Any

from pysolve.cli.options import Options
from pysolve.errors import printable
from pysolve.events import Cost
from pysolve.program.atoms import decimal, in_order
from pysolve.result import Result, Tally
from pysolve.solving import modulus_of, question_of

if TYPE_CHECKING:
    from pysolve.reasoning.rulebook import Reason

_LISTED = 6


def plural(number: int, noun: str) -> str:
    """`1 solution`, `2 solutions`."""
    return f"{decimal(number)} {noun}{'' if number == 1 else 's'}"


def cost_text(cost: Cost) -> str:
    """A cost as clingo prints it."""
    return " ".join(map(str, cost))


def reason_lines(reasons: Sequence["Reason"]) -> Iterator[str]:
    """One line for each reason. Many that differ only in their cell share one sentence."""
    groups: dict[str, list[tuple[Reason, str]]] = {}
    for reason in reasons:
        cell = "({},{})".format(*reason.cells[0]) if len(reason.cells) == 1 else None
        groups.setdefault(str(reason).replace(cell, "(R,C)") if cell else str(reason), []).append((reason, cell or ""))
    for sentence, members in groups.items():
        if len(members) <= _LISTED:
            yield from (f"  {reason}" for reason, _ in members)
        else:
            yield f"  {sentence}, for these {len(members)}:"
            yield from wrap(" ".join(cell for _, cell in members), 100, initial_indent="    ", subsequent_indent="    ")


def fields(result: Result) -> dict[str, Any]:
    """The JSON fields, apart from the file, the puzzle and the solutions."""
    return {
        "engine": result.engine,
        "status": result.status,
        "answer": None if result.answer is None else decimal(result.answer),
        "cost": list(result.cost),
        "complete": result.complete,
    } | ({"bound": result.bound and list(result.bound)} if result.status == "limit" else {})


def brief(options: Options, result: Result, found: int) -> str:
    """For `--quiet`: the answer, or the status where there is none."""
    if options.unique and result.status != "limit":
        return "unique" if found == 1 else "not unique" if found else "unsatisfiable"
    if result.answer is not None:
        return decimal(result.answer)
    return (
        cost_text(result.cost)
        if result.status == "optimal" and question_of(result.instance).kind != "minimum"
        else result.status
    )


def summary(options: Options, tally: Tally, limit: str | None) -> str:
    """The closing line for one instance."""
    result = tally.result()
    if limit:
        text = f"Stopped at the {limit}: {_so_far(tally, result)}"
    elif options.unique and tally.found:
        text = (
            "Unique: there is exactly one" + " optimal" * bool(result.cost) + " solution"
            if tally.found == 1
            else "Not unique"
        )
    else:
        text = _verdict(options, tally, result)
    line = f"{text}." + (f" [engine {result.engine}]" if result.engine else "")
    return "\n".join([*_differences(result), line]) if options.unique and tally.found > 1 else line


def _verdict(options: Options, tally: Tally, result: Result) -> str:
    noun = "optimal solution" if result.cost else "solution"
    if result.answer is not None and (options.command == "count" or question_of(result.instance).kind == "count"):
        modulus = modulus_of(result.instance, options.query)
        text = f"Count: {decimal(result.answer)}" + (f" modulo {decimal(modulus)}" if modulus else "")
        return text + (f" at the optimal cost {cost_text(result.cost)}" if result.cost else "")
    if result.status == "unsatisfiable":
        return "No solution" + ("" if result.answer is None else f", so the answer is {result.answer}")
    sentences = []
    if result.cost:
        cost = cost_text(result.cost)
        sentences.append(
            f"Optimal cost: {cost}" if result.answer is None else f"Minimum: {result.answer} (cost {cost}, optimal)"
        )
    if result.complete:
        sentences.append(f"{plural(tally.found, noun)}, and that is all")
    elif tally.found > 1:
        sentences.append(f"{plural(tally.found, noun)} shown, and there are more")
    elif not result.cost:
        sentences.append("1 solution shown; there may be more")
    return ". ".join(sentences)


def _so_far(tally: Tally, result: Result) -> str:
    parts = [f"{plural(tally.found, 'solution')} so far"] if tally.found else []
    if result.answer is not None:
        parts.append(f"the answer is {decimal(result.answer)}")
    if result.cost and result.cost == result.bound:
        parts.append(f"the optimal cost is {cost_text(result.cost)}")
    else:
        parts += [f"the best cost so far is {cost_text(result.cost)}"] * bool(result.cost)
        parts += [f"no cost is below {cost_text(result.bound)}"] if result.bound else []
    return ", ".join(parts) or "no answer yet"


def _differences(result: Result) -> list[str]:
    one, other = result.solutions[:2]
    only = (in_order(one - other), in_order(other - one))
    return [
        f"Only in solution {number}: {printable(' '.join(atoms)) or 'nothing'}" for number, atoms in enumerate(only, 1)
    ]
