"""What the author of an encoding waits for: `why` and `explain`, beside the first answer of `solve`."""

from pathlib import Path
from random import Random

from benchmarks.measure import Bench, Run, pysolve, require

_RULES = Path(__file__).parent / "problems" / "rota.lp"
_NURSES, _DAYS, _REPEATS = 15, 28, 3
_NEEDS = {"early": 4, "late": 3, "night": 2}
_ENOUGH, _TOO_FEW = 19, 16
"""The most days in a contract. The shifts need 16.8 from each nurse."""


def _rota(bench: Bench, most_days: int) -> list[object]:
    random = Random(bench.seed)
    facts = [f"need({day},{shift},{need})." for day in range(1, _DAYS + 1) for shift, need in _NEEDS.items()]
    for nurse in range(1, _NURSES + 1):
        leave, *wishes = random.sample(range(1, _DAYS + 1), 7)
        facts += [f"nurse({nurse},{most_days}). leave({nurse},{leave}).", *(f"wish({nurse},{day})." for day in wishes)]
    return [_RULES, bench.file("month.lp", "\n".join(facts)), "--json"]


def why_and_explain(bench: Bench) -> None:
    rota = _rota(bench, _ENOUGH)
    runs: dict[str, list[Run]] = {"solve, to a first solution": [], "why": []}
    for _ in range(_REPEATS):
        runs["solve, to a first solution"].append(pysolve(*rota, "--opt-mode=ignore"))
        runs["why"].append(asked := pysolve("why", *rota, "--atom", "busy(3,9)"))
        require(asked.records()[0]["tree"], "why on the rota")
    bench.report(f"A rota of {_NURSES} nurses", runs)

    rota = _rota(bench, _TOO_FEW)
    runs = {"solve": [], "explain": []}
    for _ in range(_REPEATS):
        for command, its in runs.items():
            its.append(pysolve(command, *rota))
            require(its[-1].records()[0]["status"] == "unsatisfiable", f"{command} on the short-staffed rota")
    found = runs["explain"][0].records()[0]
    size = f"{len(found['reasons'])} rule instances, {'' if found['minimal'] else 'not proved '}minimal"
    bench.report("The same, short-staffed", runs, {"explain": size})
