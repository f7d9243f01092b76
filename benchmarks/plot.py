"""The cactus plot: how many instances each program solves within a given time."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure


def cactus(curves: Mapping[str, Mapping[str, list[float]]], path: Path) -> None:
    figure = Figure(figsize=(5.5 * len(curves), 4), layout="constrained")
    for axes, (title, programs) in zip(figure.subplots(1, len(curves), squeeze=False)[0], curves.items(), strict=True):
        for program, times in programs.items():
            axes.plot(range(1, len(times) + 1), sorted(times), label=program, marker="." * (len(times) < 100))
        axes.set(title=title, xlabel="instances solved", ylabel="seconds for each", yscale="log")
        axes.grid(alpha=0.3, which="both")
        axes.legend(fontsize="small")
    figure.savefig(path, dpi=90)
