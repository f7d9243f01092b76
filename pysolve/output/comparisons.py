"""The outcome of `compare` in words."""

from collections import Counter
from collections.abc import Sequence

from pysolve.comparing.engines import Comparison
from pysolve.comparing.findings import Finding
from pysolve.errors import printable
from pysolve.output.words import Style, atoms_text, cost_text, plural, puzzle_tag, solution_text
from pysolve.program.atoms import decimal
from pysolve.program.declarations import ENGINES

_WIDEST_ANSWER = 60
_NOTES = {"declined": "declined: ", "limit": "stopped at the "}


def comparison_text(comparison: Comparison, style: Style) -> str:
    """A row for each engine, the verdict, and a solution that shows a difference."""
    paragraphs = [_table(comparison.rows), _verdict(comparison)]
    if comparison.witness:
        has, lacks, solution = comparison.witness
        lines = [f"{has} has this solution, and {lacks} does not:", solution_text(comparison.instance, solution, style)]
        if not lines[-1].endswith(atoms_text(solution)):
            lines.append(atoms_text(solution))
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def random_summary(comparisons: Sequence[Comparison]) -> str:
    """What a run over random instances came to."""
    solvable = sum(any(row.solvable for row in each.rows) for each in comparisons)
    kinds = f"{solvable} with a solution and {len(comparisons) - solvable} without"
    agreed = sum(each.agree for each in comparisons)
    answered = Counter(row.engine for each in comparisons for row in each.rows if row.state == "answered")
    engines = ", ".join(f"{engine} {answered[engine]}" for engine in ENGINES)
    closing = f"Answered: {engines}{puzzle_tag(comparisons[-1].instance)}"
    return f"{plural(len(comparisons), 'instance')}, {kinds}; the engines agree on {agreed}.\n{closing}"


def _table(rows: Sequence[Finding]) -> str:
    cells = [("engine", "answer", "time", "")]
    for row in rows:
        if row.state == "answered":
            cells.append((row.engine, _answer(row), f"{row.seconds:.2f} s", row.reason))
        else:
            cells.append((row.engine, "-", "-", _NOTES.get(row.state, "") + row.reason))
    width = min(_WIDEST_ANSWER, max(len(answer) for _, answer, _, _ in cells))
    lines = (f"{engine:9} {answer:{width}} {time:>8}  {note}" for engine, answer, time, note in cells)
    return "\n".join(printable(line).rstrip() for line in lines)


def _answer(row: Finding) -> str:
    parts = [] if row.solvable else ["no solution"]
    if row.minimum is not None:
        parts.append(f"minimum {row.minimum}")
    elif row.cost:
        parts.append(f"cost {cost_text(row.cost)}")
    if row.solvable and row.total is not None:
        parts.append(f"count {decimal(row.total)}")
    return ", ".join(parts)


def _verdict(comparison: Comparison) -> str:
    names = [row.engine for row in comparison.rows if row.state == "answered"]
    tag = puzzle_tag(comparison.instance)
    if comparison.differences:
        return "\n".join([f"The engines disagree:{tag}", *(f"  {printable(each)}" for each in comparison.differences)])
    if comparison.agree:
        return f"{len(names)} of {len(comparison.rows)} engines answered, and they agree: {', '.join(names)}.{tag}"
    if len(names) > 1:
        return f"Inconclusive: the encoding could not be held to an answer of the puzzle's DP.{tag}"
    return f"Nothing to compare: {f'only {names[0]}' if names else 'no engine'} answered.{tag}"
