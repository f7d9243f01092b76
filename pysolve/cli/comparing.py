"""The output of `compare`."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pysolve.api import convert
from pysolve.cli.messages import Done, Text
from pysolve.cli.options import Options
from pysolve.cli.progress import Progress
from pysolve.cli.wording import cost_text, plural
from pysolve.cli.work import drawn
from pysolve.comparing.engines import Comparison, compare, pool_for
from pysolve.comparing.findings import Row
from pysolve.errors import printable
from pysolve.instance import Instance
from pysolve.program.atoms import decimal, in_order
from pysolve.program.declarations import ENGINES
from pysolve.solving import question_of


def compare_one(options: Options, file: str, instance: Instance) -> Iterator[object]:
    """The messages for one instance."""
    with pool_for(options.limits) as pool:
        comparison = compare(instance, options.query, pool)
    done = _done(comparison)
    yield Text(
        json.dumps(_record(file, comparison))
        if options.json
        else done.outcome
        if options.quiet
        else _text(options, comparison)
    )
    yield done


def compare_random(options: Options) -> int:
    """Print the outcome of `--random`, and return the exit code."""
    from pysolve.comparing.random_runs import trials

    total, progress = options.random or 0, Progress()
    answered: Counter[str] = Counter()
    seen: list[tuple[Done, bool]] = []
    with pool_for(options.limits) as pool:
        for last in trials(total, options.seed, options.query, pool, **options.loading):
            answered.update(row.engine for row in last.rows if row.state == "answered")
            seen.append((_done(last), any(row.solvable for row in last.rows)))
            if options.json:
                print(json.dumps(_record(f"<random {len(seen)}>", last) | {"instance": convert(last.instance)}))
            progress.show(len(seen), total)
    progress.clear()
    agreed = sum(done.outcome == "agree" for done, _ in seen)
    done = _done(last) if last.differences or not agreed else Done("agree")
    if options.json or options.quiet:
        print("" if options.json else f"{done.outcome}\n", end="")
        return done.code
    if last.differences:
        print(f"The engines disagree on instance {len(seen)}. Shrunk, it is:\n")
        print(f"{convert(last.instance)}\n{_text(options, last)}\n")
    solvable = sum(solvable for _, solvable in seen)
    kinds = f"{solvable} with a solution and {len(seen) - solvable} without"
    print(f"{plural(len(seen), 'instance')}, {kinds}; the engines agree on {agreed}.")
    print("Answered:", ", ".join(f"{engine} {answered[engine]}" for engine in ENGINES))
    return done.code


def _done(comparison: Comparison) -> Done:
    if comparison.differences or comparison.agree:
        return Done("disagree", 1) if comparison.differences else Done("agree")
    return Done("inconclusive", 3 if any(row.state == "limit" for row in comparison.rows) else 0)


def _text(options: Options, comparison: Comparison) -> str:
    table = [("engine", "answer", "time", "")]
    for row in comparison.rows:
        if row.state == "answered":
            table.append((row.engine, _answer(row), f"{row.seconds:.2f} s", row.reason))
        else:
            table.append(
                (
                    row.engine,
                    "-",
                    "-",
                    {"declined": "declined: ", "limit": "stopped at the "}.get(row.state, "") + row.reason,
                )
            )
    width = min(60, max(len(answer) for _, answer, _, _ in table))
    lines = [
        printable(f"{engine:9} {answer:{width}} {time:>8}  {note}").rstrip() for engine, answer, time, note in table
    ]
    names = [row.engine for row in comparison.rows if row.state == "answered"]
    if comparison.differences:
        lines += ["", "The engines disagree:", *(f"  {printable(each)}" for each in comparison.differences)]
    elif comparison.agree:
        lines += ["", f"{len(names)} of {len(comparison.rows)} engines answered, and they agree: {', '.join(names)}."]
    elif len(names) > 1:
        lines += ["", "Inconclusive: the encoding could not be held to an answer of the puzzle's DP."]
    else:
        lines += ["", f"Nothing to compare: {f'only {names[0]}' if names else 'no engine'} answered."]
    if comparison.witness:
        has, lacks, solution = comparison.witness
        lines += ["", f"{has} has this solution, and {lacks} does not:", drawn(options, comparison.instance, solution)]
        lines += [printable(" ".join(in_order(solution)))] if comparison.instance.declarations.draw else []
    return "\n".join(lines)


def _answer(row: Row) -> str:
    parts = [] if row.solvable else ["no solution"]
    if row.minimum is not None:
        parts.append(f"minimum {row.minimum}")
    elif row.cost:
        parts.append(f"cost {cost_text(row.cost)}")
    if row.solvable and row.total is not None:
        parts.append(f"count {decimal(row.total)}")
    return ", ".join(parts)


def _record(file: str, comparison: Comparison) -> dict[str, Any]:
    kind = question_of(comparison.instance).kind

    def fields(row: Row) -> dict[str, Any]:
        answer = {"count": row.total, "minimum": row.minimum}.get(kind) if row.state == "answered" else None
        status = "unsatisfiable" if not row.solvable else "optimal" if row.cost else "solved"
        return {
            "engine": row.engine,
            "status": status if row.state == "answered" else row.state,
            "answer": None if answer is None else decimal(answer),
            "cost": row.cost or [],
            "count": None if row.total is None else decimal(row.total),
            "seconds": round(row.seconds, 3),
            "reason": row.reason or None,
        }

    first = next((fields(row) for row in comparison.rows if row.state == "answered"), {"status": "limit"})
    if comparison.differences:
        first = {"status": "error", "error": "the engines disagree"}
    witness = comparison.witness
    return {
        "file": file,
        "puzzle": comparison.instance.puzzle,
        **{key: first.get(key) for key in ("status", "answer", "error") if key in first or key == "answer"},
        "agree": comparison.agree,
        "engines": list(map(fields, comparison.rows)),
        "differences": comparison.differences,
        "witness": witness and {"has": witness[0], "lacks": witness[1], "solution": in_order(witness[2])},
    }
