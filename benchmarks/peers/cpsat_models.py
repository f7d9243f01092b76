"""The textbook problems by CP-SAT, with a model written for each: `cpsat_models.py FAMILY FACTS.json`.

It prints the optimum as clingo states it, so a maximum comes negated.
"""

import json
import sys
from itertools import combinations
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

family, facts = sys.argv[1], json.loads(Path(sys.argv[2]).read_text())
model = cp_model.CpModel()


def choices(keys: Any) -> dict[Any, Any]:
    return {key: model.new_bool_var("") for key in keys}


def one_for_each(chosen: dict[Any, Any], place: int) -> None:
    groups: dict[int, list[Any]] = {}
    for key, variable in chosen.items():
        groups.setdefault(key[place], []).append(variable)
    for group in groups.values():
        model.add_exactly_one(group)


def assignment() -> Any:
    assign = choices(map(tuple, facts["cost"]))
    one_for_each(assign, 0)
    one_for_each(assign, 1)
    return sum(key[2] * variable for key, variable in assign.items())


def knapsack() -> Any:
    take = choices(map(tuple, facts["item"]))
    model.add(sum(key[1] * variable for key, variable in take.items()) <= facts["capacity"][0][0])
    return -sum(key[2] * variable for key, variable in take.items())


def set_cover() -> Any:
    pick = choices(name for name, _ in facts["set"])
    for element in {element for _, element in facts["holds"]}:
        model.add_bool_or(pick[name] for name, held in facts["holds"] if held == element)
    return sum(cost * pick[name] for name, cost in facts["set"])


def vertex_cover() -> Any:
    chosen = choices(node for (node,) in facts["node"])
    for one, other in facts["edge"]:
        model.add_bool_or(chosen[one], chosen[other])
    return sum(chosen.values())


def warehouses() -> Any:
    serve, used = choices(map(tuple, facts["cost"])), choices(site for site, _ in facts["warehouse"])
    one_for_each(serve, 1)
    for key, variable in serve.items():
        model.add_implication(variable, used[key[0]])
    return sum(key[2] * each for key, each in serve.items()) + sum(
        rent * used[site] for site, rent in facts["warehouse"]
    )


def max_cut() -> Any:
    left, cut = choices(node for (node,) in facts["node"]), choices(map(tuple, facts["edge"]))
    for (one, other), variable in cut.items():
        model.add_bool_xor(left[one], left[other], ~variable)
    return -sum(cut.values())


def colouring() -> Any:
    used = choices(colour for (colour,) in facts["colour"])
    paint = choices((node, colour) for (node,) in facts["node"] for colour in used)
    one_for_each(paint, 0)
    for (_, colour), variable in paint.items():
        model.add_implication(variable, used[colour])
    for one, other in facts["edge"]:
        for colour in used:
            model.add_at_most_one(paint[one, colour], paint[other, colour], ~used[colour])
    return sum(used.values())


def steiner() -> Any:
    """One unit flows from the first terminal to each other one, over arcs that are bought."""
    arcs = choices(arc for a, b, cost in facts["edge"] for arc in ((a, b, cost), (b, a, cost)))
    root, *terminals = (node for (node,) in facts["terminal"])
    for terminal in terminals:
        balance: dict[int, list[Any]] = {}
        for arc, flow in choices(arcs).items():
            model.add_implication(flow, arcs[arc])
            balance.setdefault(arc[0], []).append(-flow)
            balance.setdefault(arc[1], []).append(flow)
        for node, terms in balance.items():
            model.add(sum(terms) == (node == terminal) - (node == root))
    return sum(arc[2] * variable for arc, variable in arcs.items())


def tour() -> Any:
    go = choices(map(tuple, facts["road"]))
    model.add_circuit([(a - 1, b - 1, variable) for (a, b, _), variable in go.items()])
    return sum(road[2] * variable for road, variable in go.items())


def bin_packing() -> Any:
    used = choices(name for (name,) in facts["bin"])
    put = choices((item, name) for item, _ in facts["item"] for name in used)
    one_for_each(put, 0)
    for name, variable in used.items():
        model.add(sum(size * put[item, name] for item, size in facts["item"]) <= facts["capacity"][0][0] * variable)
    return sum(used.values())


def clique() -> Any:
    chosen = choices(node for node, _ in facts["node"])
    for one, other in sorted(set(combinations(chosen, 2)) - set(map(tuple, facts["edge"]))):
        model.add_at_most_one(chosen[one], chosen[other])
    return -sum(weight * chosen[node] for node, weight in facts["node"])


def tardiness() -> Any:
    horizon = facts["horizon"][0][0]
    start = choices((*job, time) for job in facts["job"] for time in range(horizon - job[1] + 1))
    one_for_each(start, 0)
    for time in range(horizon):
        model.add_at_most_one(each for key, each in start.items() if key[4] <= time < key[4] + key[1])
    return sum(penalty * max(0, time + length - due) * each for (_, length, due, penalty, time), each in start.items())


model.minimize(globals()[family]())
solver = cp_model.CpSolver()
solver.parameters.num_workers = 8  # With fewer, its portfolio has no strong LP.
if solver.solve(model) == cp_model.OPTIMAL:
    print(round(solver.objective_value))
