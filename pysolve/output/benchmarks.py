"""The outcome of `bench` in words, and as a plot."""

from collections.abc import Sequence
from statistics import mean

from pysolve.drawing.cactus import cactus
from pysolve.errors import printable
from pysolve.measuring.runs import Run, contradictions
from pysolve.output.words import plural, table


def bench_text(runs: Sequence[Run], limit: float) -> str:
    """Format a table with a row for each encoding and engine, the best first, and then any contradictions."""
    groups = sorted(_groups(runs).items(), key=lambda item: _par2(item[1], limit))
    instances = {run.instance for run in runs}
    # Sizes are summed over the instances that all have grounded, so that a time-out does not look small.
    grounding = [its for _, its in groups if any(run.rules is not None for run in its)]
    common = instances.intersection(*({run.instance for run in its if run.rules is not None} for its in grounding))
    rows: list[Sequence[str]] = [("encoding", "engine", "solved", "PAR-2", "atoms", "rules", "")]
    for (encoding, engine), its in groups:
        solved = f"{sum(run.solved_within(limit) for run in its)}/{len(its)}"
        sized = [run for run in its if run.instance in common and run.rules]
        sizes = [f"{sum(getattr(run, size) or 0 for run in sized):,}" if sized else "-" for size in ("atoms", "rules")]
        rows.append(
            (printable(encoding) or "(own)", engine, solved, f"{_par2(its, limit):.2f} s", *sizes, _failures(its))
        )
    sizes_note = f"Sizes are summed over the {plural(len(common), 'instance')} that every row grounded."
    lines = [
        f"PAR-2 is the mean time, where a run without an answer counts as twice the limit of {limit:g} s.",
        sizes_note,
    ]
    return "\n\n".join([table(rows, right=(2, 3, 4, 5)), "\n".join([*lines, *contradiction_lines(runs)])])


def contradiction_lines(runs: Sequence[Run]) -> list[str]:
    return [
        printable(
            f"Contradiction on {one.instance}: {_name(one.key[1:])} and {_name(other.key[1:])} differ on {topic}."
        )
        for one, other, topic in contradictions(runs)
    ]


def bench_svg(runs: Sequence[Run], limit: float) -> str:
    curves = {
        _name(key): [run.seconds for run in its if run.solved_within(limit)] for key, its in _groups(runs).items()
    }
    return cactus(f"{plural(len({run.instance for run in runs}), 'instance')}, {limit:g} s each", curves)


def _groups(runs: Sequence[Run]) -> dict[tuple[str, str], list[Run]]:
    groups: dict[tuple[str, str], list[Run]] = {}
    for run in runs:
        groups.setdefault((run.encoding, run.engine), []).append(run)
    return groups


def _name(key: Sequence[str]) -> str:
    return ", ".join(filter(None, key))


def _par2(runs: Sequence[Run], limit: float) -> float:
    return mean(run.seconds if run.solved_within(limit) else 2 * limit for run in runs)


def _failures(runs: Sequence[Run]) -> str:
    kinds = {
        "at a limit in grounding": [run for run in runs if run.status == "limit" and run.ground_seconds is None],
        "at a limit in search": [run for run in runs if run.status == "limit" and run.ground_seconds is not None],
        "declined": [run for run in runs if run.status == "declined"],
        "failed": [run for run in runs if run.status == "error"],
    }
    return ", ".join(f"{len(its)} {kind}" for kind, its in kinds.items() if its)
