"""Programs that other people wrote, as they lie in clones of public repositories. docs/benchmarks.md names those."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Family(NamedTuple):
    """One encoding, and where its instances are."""

    name: str
    folder: str
    instances: str = "[0-9]*.asp"
    encoding: tuple[str, ...] = ("encoding.asp",)
    is_held_out: bool = False
    """No setting of pysolve was chosen with a look at it."""
    named: tuple[str, ...] = ()
    """Instances that are run besides those that the rule picks."""


class Case(NamedTuple):
    """One instance, with all the files that make its program."""

    family: Family
    name: str
    files: list[Path]


_ASPTOOLS = "benchmarks/non-tight-optimization-benchmarks/"
_COMPETITION = "lp2pb_benchmarks/"
_WMAXSAT = "ASP-via-WMaxSat/{}/models/clingo"
_HEULINGO = "kr2024/benchmark/"
_SURGERY = "PAI-HC2023-mss/"
_BUS_DRIVERS = "CSE505_ComputingWithLOgic/Bus  Driver Scheduling Problem"
_PATIENTS = "Hospital-Patient-Scheduling-Optimization"
_VEHICLE_RULES_AND_TABLES = ("aspcafe_optimized.lp", "benchmark/tableSV.lp", "benchmark/tableFE.lp")
OPTIMISATION = [
    Family("Bayesian networks", _ASPTOOLS + "BayesianNL"),
    Family("Markov networks", _ASPTOOLS + "MarkovNL"),
    Family("Still life", _ASPTOOLS + "ConnectedMaximim-densityStillLife"),
    Family("Travelling salesman", _ASPTOOLS + "TSP"),
    Family("Valves", _ASPTOOLS + "Valves"),
    Family("Timetabling", "teaspoon", "bench/ITC-2007_asp/*", ("teaspoon.lp", "ud2.lp"), named=("comp01", "comp18")),
    Family("Crossing minimisation", _COMPETITION + "2015/CrossingMinimization", "instances/*"),
    Family("Longest path", _WMAXSAT.format("longest-path-problem"), "p*.lp", ()),
    Family("MaxSAT", _COMPETITION + "2015/MaxSAT", "instances/*"),
    Family("Maximal clique", _COMPETITION + "2015/MaximalCliqueProblem", "instances/*"),
    Family("Minimum test set", _WMAXSAT.format("minimum-test-set-problem"), "p*.lp", ()),
    Family("Scheduling", _WMAXSAT.format("precedence-constrained-scheduling"), "p*.lp", ()),
    Family("Steiner tree", _COMPETITION + "2015/SteinerTree", "instances/*"),
    Family("Supertree", _COMPETITION + "2017/Supertree", "instances/*"),
    Family("System synthesis", _COMPETITION + "2015/SystemSynthesis", "instances/*"),
    Family("Social golfers", _HEULINGO + "sgp", "instances/*", ("golfer.lp",)),
    Family("Sudoku generation", _HEULINGO + "spg", "instances/*", ("sudoku.lp",)),
    Family("Vehicle equipment", "aspcafe", "benchmark/[!t]*.lp", _VEHICLE_RULES_AND_TABLES),
    Family("Nuclear medicine", "JLC2024NSP", "input/*.lp", ("Encoding/Direct.lp",)),
    Family("Nurse rostering", "ppl2025", "benchmark/hidden_instances/*", ("encoding/base.lp",)),
    Family("Robust colouring", "robust-coloring", "instances/*", ("robustColoring-constant_K.lp",)),
    Family("Surgical schedule", _SURGERY + "Scheduling", "Scenario*/*", ("encoding.lp",)),
    Family("Surgical rescheduling", _SURGERY + "Rescheduling", "input/*/*", ("encoding.lp",)),
    Family("Weighted clique", _WMAXSAT.format("maximum-edge-weight-clique-problem"), "p*.lp", ()),
    Family("Nuclear rescheduling", "HC2024NMR", "Input/*/*", ("Encoding/reschedule.lp",)),
    Family("Shift design", _HEULINGO + "sd", "instances/*", ("shift_design.lp",), is_held_out=True),
    Family("Strategic companies", _HEULINGO + "wsc", "instances/*", ("wsc.lp",), is_held_out=True),
    Family("Shortest tour", _HEULINGO + "tsp", "instances/*", ("tsp.lp",), is_held_out=True),
    Family("Maximum cut", _WMAXSAT.format("max-cut-problem"), "p*.lp", (), is_held_out=True),
    Family("Minimum cover", _WMAXSAT.format("minimum-cover-problem"), "p*.lp", (), is_held_out=True),
    Family("Bus drivers", _BUS_DRIVERS, "Instances/*", ("bus.lp",), is_held_out=True),
    Family("Operating rooms", "JLC2023ASL1/OPT1", "*/input*.lp", is_held_out=True),
    Family("Sawmill", "sawmill_scheduling_with_ASP", "ins*/*.lp", ("enc/basic_with_cut.lp",), is_held_out=True),
    Family("Dominating set", "iclp2024", "benchmark/asp/col/*", ("encoding/dsp_base1.lp",), is_held_out=True),
    Family("Short formulas", "benchmarks/explainability/JELIA2023", "data-*", ("code.lp",), is_held_out=True),
    Family("Patient visits", _PATIENTS, "instances/*.lp", ("hospital_constraints.lp",), is_held_out=True),
    Family("Course timetable", "ASP-Scheduling", "instance.lp", ("encoding.lp",), is_held_out=True),
]

_NON_TIGHT = "non-tight-decision-benchmarks/"
_PLANNING = "asp-planning-benchmarks/"
_SINGLE_SHOT = ("encoding_single.asp",)
DECISION = [
    Family("Combined configuration", _NON_TIGHT + "CombinedConfiguration"),
    Family("Hamiltonian cycle", _NON_TIGHT + "Hamiltonian"),
    Family("Knight's tour", _NON_TIGHT + "KnightTourWithHoles", is_held_out=True),
    Family("Labyrinth", _NON_TIGHT + "Labyrinth"),
    Family("Maze generation", _NON_TIGHT + "MazeGeneration"),
    Family("Random non-tight", _NON_TIGHT + "RandomNonTight", is_held_out=True),
    Family("Hanoi", _PLANNING + "HanoiTower", encoding=_SINGLE_SHOT),
    Family("No mystery", _PLANNING + "Nomistery", encoding=_SINGLE_SHOT),
    Family("Ricochet robots", _PLANNING + "RicochetRobots", encoding=_SINGLE_SHOT, is_held_out=True),
    Family("Sokoban", _PLANNING + "Sokoban", encoding=_SINGLE_SHOT),
    Family("Visit all", _PLANNING + "Visit-all", encoding=_SINGLE_SHOT, is_held_out=True),
]


def cases_of(families: list[Family], data: Path | None, each: int) -> Iterator[Case]:
    """Cut each family's files, in the order of their names, into so many equal parts, and take the middle of each."""
    for family in families:
        folder = (data or Path()) / family.folder
        paths = sorted(folder.glob(family.instances))
        if not paths:
            print(f"{family.name} is left out, since --data has no {family.folder}.")
            continue
        picked = {paths[(2 * part + 1) * len(paths) // (2 * each)] for part in range(each)}
        for path in sorted(picked | {path for path in paths if path.stem in family.named}):
            is_ambiguous = sum(each.stem == path.stem for each in paths) > 1
            name = f"{path.parent.name}/{path.stem}" if is_ambiguous else path.stem
            yield Case(family, name, [*(folder / each for each in family.encoding), path])
