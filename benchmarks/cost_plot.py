"""Plot cost against time, with one small panel for each instance."""

from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from benchmarks.outcomes import SECONDS, Outcome

_COLUMNS = 5
_COLOURS = ("#0072b2", "#d55e00")
_EARLIEST = 0.1


def plot_costs(instances: Sequence[tuple[str, Mapping[str, Outcome]]], path: Path) -> None:
    """Write an SVG file, in which each program has a curve of its best cost so far. A dot marks a proof."""
    rows = ceil(len(instances) / _COLUMNS)
    with matplotlib.rc_context({"font.size": 7, "svg.fonttype": "none", "svg.hashsalt": "pysolve"}):
        figure = Figure(figsize=(2.1 * _COLUMNS, 1.35 * rows + 0.5), layout="constrained")
        for place, (title, outcomes) in enumerate(instances, 1):
            panel = figure.add_subplot(rows, _COLUMNS, place, xscale="log", xlim=(_EARLIEST, 1.15 * SECONDS))
            panel.set_title(title, fontsize=7)
            panel.set_xticks([_EARLIEST, 1, SECONDS], [f"{_EARLIEST} s", "1 s", f"{SECONDS} s"])
            _draw_curves(panel, outcomes)
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, fontsize=10)
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def _draw_curves(panel: Any, outcomes: Mapping[str, Outcome]) -> None:
    """Draw the first priority on which the final costs differ, or else the first that is not 0."""
    finals = [each.cost for each in outcomes.values() if each.cost]
    levels = list(zip(*finals, strict=True))
    level = min(range(len(levels)), key=lambda at: (len(set(levels[at])) == 1, not any(levels[at]), at))
    for (name, outcome), colour in zip(outcomes.items(), _COLOURS, strict=True):
        points = {max(round(time, 2), _EARLIEST): cost[level] for time, cost in outcome.history}
        if outcome.cost:
            points[max([min(outcome.seconds, SECONDS), *points])] = outcome.cost[level]
        proof = [len(points) - 1] if outcome.is_finished and points else []
        panel.step(list(points), list(points.values()), "o-", where="post", color=colour, label=name, markevery=proof)
    least, most = min(levels[level]), max(levels[level])
    span = max(most - least, abs(least) / 4, 2)
    panel.set_ylim(least - span / 5, most + span)
    panel.locator_params(axis="y", nbins=4, integer=True)
