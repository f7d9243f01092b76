"""Show atoms in a notebook as HTML, with a table for each predicate."""

from collections.abc import Sequence
from html import escape

from pysolve.errors import printable
from pysolve.syntax.atoms import Args, Atoms, in_order, split, unquote

_MOST_ROWS = 200


def tables_of(headline: str, solutions: Sequence[Atoms]) -> str:
    """Write the headline, and below it the tables of each solution side by side."""
    parts = [f"<p>{escape(headline)}</p>"]
    for number, solution in enumerate(solutions, 1):
        if len(solutions) > 1:
            parts.append(f"<p><b>Solution {number}</b></p>")
        parts.append(f'<div style="display:flex;flex-wrap:wrap;gap:2em;align-items:start">{_tables(solution)}</div>')
    return "\n".join(parts)


def _tables(solution: Atoms) -> str:
    """Write an HTML table for each predicate. Atoms without arguments, and shown terms that are no atoms, share one."""
    groups: dict[str, list[Args]] = {}
    for text in in_order(solution):
        name, arguments = split(text)
        if name and arguments:
            groups.setdefault(f"{name}/{len(arguments)}", []).append(arguments)
        else:
            groups.setdefault("others", []).append((text,))
    return "".join(_table(caption, rows) for caption, rows in groups.items()) or "(no atoms)"


def _table(caption: str, rows: Sequence[Args]) -> str:
    width = len(rows[0])
    lines = ["".join(f"<td>{escape(printable(unquote(term)))}</td>" for term in row) for row in rows[:_MOST_ROWS]]
    if len(rows) > _MOST_ROWS:
        lines.append(f'<td colspan="{width}">and {len(rows) - _MOST_ROWS:,} more</td>')
    heading = f'<thead><tr><th colspan="{width}" style="text-align:left">{escape(caption)}</th></tr></thead>'
    return f"<table>{heading}<tbody>{''.join(f'<tr>{line}</tr>' for line in lines)}</tbody></table>"
