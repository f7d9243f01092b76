"""Write a search's results as clingo does: as text, in the ASP competitions' format, or as JSON."""

import json
import os
import time
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from pysolve.events import Cost
from pysolve.output.words import cost_text
from pysolve.syntax.atoms import Atoms, in_order

TEXT, COMPETITION, JSON = 0, 1, 2
"""The values of `--outf`."""
ALL, LAST, NONE = 0, 1, 2
"""The levels of `--quiet`."""
_LONGEST_NAME = 40


class Format(NamedTuple):
    """What clingo's output options say."""

    outf: int = TEXT
    models: int = ALL
    costs: int = ALL
    is_verbose: bool = True


class Ending(NamedTuple):
    """How a search ended."""

    is_exhausted: bool
    stopped_by: Literal["TIME LIMIT", "INTERRUPTED"] | None = None
    counted: int | None = None
    """The number of models, if they were counted and not listed."""
    cost: Cost = ()
    """The optimal cost of the counted models."""


class _Model(NamedTuple):
    number: int
    seconds: float
    atoms: Atoms
    cost: Cost


class ClingoOutput:
    """The output of one call of the solver. It writes nothing until there is a model or an end."""

    def __init__(self, format: Format, files: Sequence[str], write: Callable[[str], object]) -> None:
        self._format, self._files, self._write = format, list(files), write
        self._started, self._solving, self._first = time.perf_counter(), 0.0, 0.0
        self._last: _Model | None = None
        self._witnesses: list[dict[str, Any]] = []
        self.has_begun = False

    def seconds(self) -> float:
        """Return the time since the run began."""
        return time.perf_counter() - self._started

    def grounded(self) -> None:
        """Note that solving begins."""
        self._solving = self._solving or self.seconds()

    def model(self, atoms: Atoms, cost: Cost) -> None:
        """Report one more model."""
        self._begin()
        self._first = self._first or self.seconds()
        self._last = _Model(self._last.number + 1 if self._last else 1, self.seconds(), atoms, cost)
        self._print(self._last, atoms=self._format.models == ALL, cost=self._format.costs == ALL)

    def end(self, ending: Ending) -> int:
        """Write the result and the summary, and return clingo's exit code."""
        self._begin()
        format, last = self._format, self._last
        if last and (format.models == LAST or (format.costs == LAST and last.cost)):
            self._print(last, atoms=format.models != NONE, cost=format.costs != NONE)
        number = ending.counted if ending.counted is not None else last.number if last else 0
        cost = last.cost if last else ending.cost
        (self._end_json if format.outf == JSON else self._end_text)(ending, number, cost)
        return 10 * bool(number) + 20 * ending.is_exhausted + bool(ending.stopped_by)

    def _begin(self) -> None:
        if not self.has_begun and self._format.outf != JSON:
            name = "stdin" if self._files[:1] in ([], ["-"]) else self._files[0]
            name = name if len(name) < _LONGEST_NAME else f"...{name[2 - _LONGEST_NAME :]}"
            self._comment(_solver(), f"Reading from {name}{' ...' * (len(self._files) > 1)}", "Solving...")
        self.has_begun = True

    def _comment(self, *lines: str) -> None:
        for line in lines if self._format.is_verbose else ():
            self._write(f"{'% ' * (self._format.outf == COMPETITION)}{line}\n")

    def _print(self, model: _Model, *, atoms: bool, cost: bool) -> None:
        cost = cost and bool(model.cost)
        if not (atoms or cost):
            return
        shown = in_order(model.atoms) if atoms else []
        if self._format.outf == JSON:
            witness: dict[str, Any] = {"Time": round(model.seconds, 3)}
            witness |= {"Value": shown} if atoms else {}
            self._witnesses.append(witness | ({"Costs": list(model.cost)} if cost else {}))
            return
        self._comment(f"Answer: {model.number} (Time: {model.seconds:.3f}s)")
        is_text = self._format.outf == TEXT
        if atoms:
            self._write(f"{' '.join(shown)}\n" if is_text else f"ANSWER\n{' '.join(f'{each}.' for each in shown)}\n")
        if cost:
            self._write(f"{'Optimization:' if is_text else 'COST'} {cost_text(model.cost)}\n")

    def _end_text(self, ending: Ending, number: int, cost: Cost) -> None:
        result: str | None = _result(ending, number, cost)
        if self._format.outf == COMPETITION:
            result = {"OPTIMUM FOUND": "OPTIMUM", "UNSATISFIABLE": "INCONSISTENT", "UNKNOWN": "UNKNOWN"}.get(
                str(result)
            )
        self._write(f"{result}\n" if result else "")
        rows = [(ending.stopped_by, "1")] if ending.stopped_by else []
        summary: list[tuple[str, str]] = [*rows, ("Models", f"{number}{'' if ending.is_exhausted else '+'}")]
        if cost:
            summary += [("  Optimum", "yes" if ending.is_exhausted else "unknown"), ("Optimization", cost_text(cost))]
        spans = "{Total:.3f}s (Solving: {Solve:.2f}s 1st Model: {Model:.2f}s Unsat: {Unsat:.2f}s)"
        times = self._times(ending)
        summary += [("Calls", "1"), ("Time", spans.format(**times)), ("CPU Time", f"{times['CPU']:.3f}s")]
        width = 15 if self._format.outf == COMPETITION else 13
        self._comment("", *(f"{name:{width}}: {value}" for name, value in summary))

    def _end_json(self, ending: Ending, number: int, cost: Cost) -> None:
        times = self._times(ending)
        call = {"Start": 0.0, **({"Witnesses": self._witnesses} if self._witnesses else {}), "Stop": times["Total"]}
        record: dict[str, Any] = {"Solver": _solver(), "Input": self._files or ["stdin"], "Call": [call]}
        record["Result"] = _result(ending, number, cost)
        if self._format.is_verbose:
            models: dict[str, Any] = {"Number": number, "More": "no" if ending.is_exhausted else "yes"}
            if cost:
                optimal = ending.is_exhausted * (ending.counted or 1)
                models |= {"Optimum": "yes" if optimal else "unknown", "Optimal": optimal, "Costs": list(cost)}
            record |= {ending.stopped_by: 1} if ending.stopped_by else {}
            record |= {"Models": models, "Calls": 1, "Time": times}
        self._write(json.dumps(record, indent=2, ensure_ascii=False) + "\n")

    def _times(self, ending: Ending) -> dict[str, float]:
        total = self.seconds()
        solving = self._solving or total
        times = {
            "Total": total,
            "Solve": total - solving,
            "Model": max(0.0, self._first - solving),
            "Unsat": ending.is_exhausted * (total - (self._last.seconds if self._last else solving)),
            "CPU": sum(os.times()[:4]),
        }
        return {name: round(seconds, 3) for name, seconds in times.items()}


def _solver() -> str:
    from clingo import __version__

    return f"clingo version {__version__}"


def _result(ending: Ending, number: int, cost: Cost) -> str:
    if not number:
        return "UNSATISFIABLE" if ending.is_exhausted else "UNKNOWN"
    return "OPTIMUM FOUND" if cost and ending.is_exhausted else "SATISFIABLE"
