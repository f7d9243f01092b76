"""The result of `solve` or `count` in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from pysolve.errors import excerpt, printable
from pysolve.events import Charge, Weighed
from pysolve.output.words import atoms_text, cost_text, plural, puzzle_tag, table
from pysolve.result import Progress, Result
from pysolve.solving.query import Query, asked_for, modulus_of
from pysolve.syntax.atoms import decimal, in_order

if TYPE_CHECKING:
    from decimal import Decimal


def brief(result: Result, query: Query) -> str:
    """Return the line for `--quiet`: the answer, the total weight, the consequences, the optimal cost or the status."""
    if result.answer is not None:
        return decimal(result.answer)
    if query.weights is not None and query.kind == "count":
        return total_weight(result) or result.status
    if query.consequences and result.solutions:
        return atoms_text(result.solutions[0])
    if result.status == "optimal" and asked_for(result.instance, query) != "minimum":
        return cost_text(result.cost)
    return result.status


def total_weight(result: Result) -> str | None:
    """Write the total weight without an exponent. None if a limit came before it was known."""
    if result.weighed:
        return f"{result.weighed.total:f}"
    return None if result.status == "limit" else "0"


def marginals_text(weighed: Weighed) -> str:
    """Write a table of each shown atom's share."""
    return table([(printable(atom), _short(share)) for atom, share in weighed.marginals.items()])


def _short(number: "int | Decimal") -> str:
    """Write a weight with an exponent, if it would otherwise have many zeros."""
    return f"{number:f}" if number == 0 or 1e-6 <= number < 1e15 else f"{number:e}"


def closing_line(sentence: str, result: Result) -> str:
    """End a sentence with a full stop and the tags of the puzzle and the engine."""
    engine = f" [engine {result.engine}]" if result.engine else ""
    return f"{sentence}.{puzzle_tag(result.instance)}{engine}"


def verdict(result: Result, query: Query, found: int) -> str:
    """Sum up a run that finished, in which `found` solutions were listed."""
    if result.answer is not None and asked_for(result.instance, query) == "count":
        return _count(result, result.answer, query)
    at_the_optimum = f" at the optimal cost {cost_text(result.cost)}" if result.cost else ""
    if query.kind == "count" and query.weights is not None:
        return f"Total weight: {_short(result.weighed.total)}{at_the_optimum}" if result.weighed else "No solution"
    if query.kind == "sample" and found:
        how = "uniformly" if query.weights is None else "by weight"
        return f"{plural(found, 'solution')}{at_the_optimum} drawn {how}, with seed {query.seed}"
    if result.status == "unsatisfiable":
        return "No solution" if result.answer is None else f"No solution, so the answer is {result.answer}"
    if query.selects:
        return _selection(result, query, found)
    return _listing(result, query, found)


def _listing(result: Result, query: Query, found: int) -> str:
    sentences = []
    if result.cost and result.answer is None:
        sentences.append(f"Optimal cost: {cost_text(result.cost)}")
    elif result.cost:
        sentences.append(f"Minimum: {result.answer} (cost {cost_text(result.cost)}, optimal)")
    noun = "optimal solution" if result.cost else "solution"
    if query.consequences:
        which = "some" if query.consequences == "brave" else "every"
        atoms = plural(len(result.solutions[0]), "atom")
        sentences.append(f"{query.consequences.title()} consequences: {atoms} in {which} {noun}")
    elif result.complete:
        sentences.append(f"{plural(found, noun)}, and that is all")
    elif found > 1:
        sentences.append(f"{plural(found, noun)} shown, and there are more")
    elif not result.cost:
        sentences.append("1 solution shown; there may be more")
    return ". ".join(sentences)


def _selection(result: Result, query: Query, found: int) -> str:
    listed = plural(found, "solution")
    if query.best:
        ending = ", and that is all" if result.complete else ", and no other costs less" if result.cost else ""
        return (f"Optimal cost: {cost_text(result.cost)}. " if result.cost else "") + listed + ending
    if found < (query.diverse or 0):
        listed += ", and that is all" if result.complete else ", and no other was found"
    optimum = f"Optimal cost: {cost_text(result.bound)}. " if result.bound else ""
    apart = f". Any two differ in {plural(result.distance, 'atom')} or more" if result.distance else ""
    return optimum + listed + apart


def costs_text(breakdown: Sequence[Charge]) -> str:
    """Write a table of what each weak constraint costs, with its costliest instances."""
    width = max(len(str(charge.cost)) for charge in breakdown)
    lines = []
    for priority, charges in groupby(breakdown, key=lambda charge: charge.priority):
        its = list(charges)
        lines.append(f"Priority {priority} costs {sum(charge.cost for charge in its)}:")
        for charge in its:
            lines.append(f"  {charge.cost:>{width}}  {charge.file}:{charge.line}: {excerpt(charge.text, 100)}")
            if instances := [f"{weight} for {terms}" for terms, weight in charge.instances if terms]:
                rest = charge.cost - sum(weight for _, weight in charge.instances)
                lines.append(f"  {'':{width}}    " + "; ".join(instances + [f"{rest} for others"] * bool(rest)))
    return "\n".join(map(printable, lines))


def stopped(result: Result, limit: str, found: int) -> str:
    """Say which limit ended the run, and what was known by then."""
    known = []
    if found:
        known.append(f"{plural(found, 'solution')} so far")
    if result.distance is not None:
        known.append(f"any two solutions differ in {plural(result.distance, 'atom')} or more")
    if result.answer is not None:
        known.append(f"the answer is {decimal(result.answer)}")
    if result.cost and result.cost == result.bound:
        known.append(f"the optimal cost is {cost_text(result.cost)}")
    else:
        if result.cost:
            known.append(f"the best cost so far is {cost_text(result.cost)}")
        if result.bound:
            known.append(f"no cost is below {cost_text(result.bound)}")
    if result.phase == "grounding":
        return f"Stopped at the {limit}: no answer yet, while grounding; `pysolve profile` names the rule at work"
    return f"Stopped at the {limit}: {', '.join(known) or 'no answer yet'}, while searching"


def progress_line(progress: Progress) -> str:
    """Return the line for `--progress`."""
    known = [f"{name} {cost_text(its)}" for name, its in (("cost", progress.cost), ("bound", progress.bound)) if its]
    return ", ".join([f"{progress.seconds:.2f} s", *known, f"by {progress.by}"])


def uniqueness(result: Result) -> str:
    """Say whether the solution is unique, or how two differ. The result must have one or two solutions."""
    if len(result.solutions) == 1:
        return closing_line(f"Unique: there is exactly one {'optimal ' if result.cost else ''}solution", result)
    one, other = result.solutions
    lines = [
        f"Only in solution {number}: {printable(' '.join(in_order(atoms))) or 'nothing'}"
        for number, atoms in enumerate((one - other, other - one), 1)
    ]
    return "\n".join([*lines, closing_line("Not unique", result)])


def _count(result: Result, count: int, query: Query) -> str:
    text = f"Count: {decimal(count)}"
    if modulus := modulus_of(result.instance, query):
        text += f" modulo {decimal(modulus)}"
    if result.cost:
        text += f" at the optimal cost {cost_text(result.cost)}"
    return text
