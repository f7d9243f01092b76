"""Paths, known answers, two ways to drive a search, and oracles that share no code with pysolve."""

import json
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from threading import Event

import clingo

import pysolve
from pysolve.result import Tally
from pysolve.solving.run import answer

ROOT = Path(__file__).parent.parent
INSTANCES, ENCODINGS = ROOT / "instances", ROOT / "encodings"
SNAKES, HASHI, CASTLES = (
    json.loads((ROOT / "tests" / "data" / f"{name}.json").read_text()) for name in ("snakes", "hashi", "castles")
)
RING = "puzzle(hashi). island(1,1,2). island(1,3,2). island(3,1,2). island(3,3,2)."
RING_SOLUTION = {"bridge(1,1,1,3,1)", "bridge(1,1,3,1,1)", "bridge(1,3,3,3,1)", "bridge(3,1,3,3,1)"}


def pigeons(holes):
    """A program with no solution that takes every engine but the LP very long."""
    return f"1 {{ in(P,1..{holes}) }} 1 :- P = 1..{holes + 1}. :- in(P,H), in(Q,H), P < Q."


def result_of(instance, query, clock):
    """What `solve` would return, were this its clock."""
    tally = Tally(instance)
    for event in answer(instance, query, clock):
        tally.add(event)
    return tally.result()


def solved_until(condition, instance, *arguments, **options):
    """The result of a search that is stopped as soon as its progress meets the condition."""
    stop = Event()
    return pysolve.solve(
        instance, *arguments, stop=stop, on_progress=lambda now: condition(now) and stop.set(), **options
    )


def by_clingo(text, *options):
    """The optimal cost and the optimal solutions, from every model that plain clingo enumerates."""
    control = clingo.Control(["0", "--opt-mode=enum", "--warn=none", *options], logger=lambda *_: None)
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as handle:
        models = {(tuple(model.cost), frozenset(map(str, model.symbols(shown=True)))) for model in handle}
    best = min((cost for cost, _ in models), default=())
    return best, {atoms for cost, atoms in models if cost == best}


def brute_snakes(grid):
    """The minimum and the optimal covers, from every set of links."""
    height, width = len(grid), len(grid[0])
    free = [(r, c) for r in range(1, height + 1) for c in range(1, width + 1) if grid[r - 1][c - 1] == "."]
    links = [(a, b) for a, b in combinations(free, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    covers = {}
    for size in range((len(free) + 1) // 2, len(free) + 1):
        for chosen in combinations(links, size):
            degree = Counter(cell for link in chosen for cell in link)
            ends = [cell for cell in free if degree[cell] != 2]
            if all(degree[r, c] == 1 and (r in (1, height) or c in (1, width)) for r, c in ends):
                atoms = ["link({},{},{},{})".format(*a, *b) for a, b in chosen] + [f"end({r},{c})" for r, c in ends]
                covers.setdefault(len(ends) // 2, set()).add(frozenset(atoms))
    return (min(covers), covers[min(covers)]) if covers else (-1, set())


def brute_hashi(clues, most=2, no_loops=False):
    """Every solution, from every number of bridges on every pair. A clue of None is unknown."""

    def between(a, b):
        return set(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1))) - {a, b}

    pairs = [
        (a, b)
        for a, b in combinations(sorted(clues), 2)
        if (a[0] == b[0] or a[1] == b[1]) and not between(a, b) & set(clues)
    ]
    solutions = set()
    for counts in product(range(most + 1), repeat=len(pairs)):
        used = [(a, b, n) for (a, b), n in zip(pairs, counts, strict=True) if n]
        if any(clue not in (None, sum(n for a, b, n in used if cell in (a, b))) for cell, clue in clues.items()):
            continue
        if any(between(*one[:2]) & between(*other[:2]) for one, other in combinations(used, 2)):
            continue
        group, loop = {cell: cell for cell in clues}, False
        for a, b, _ in used:
            loop |= group[a] == group[b]
            group = {cell: group[a] if its == group[b] else its for cell, its in group.items()}
        if len(set(group.values())) == 1 and not (loop and no_loops):
            solutions.add(frozenset("bridge({},{},{},{},{})".format(*a, *b, n) for a, b, n in used))
    return solutions


def brute_castles(width, height, at_most=False):
    """Every castle, with its blocks counted as runs in each row."""
    castles = set()
    for tops in product(range(1, height + 1), repeat=width):
        blocks = sum(
            top >= y and (x == 0 or tops[x - 1] < y) for x, top in enumerate(tops) for y in range(1, height + 1)
        )
        if blocks % 2 == 0 and (at_most or max(tops) == height):
            castles.add(frozenset(f"column({x},{top})" for x, top in enumerate(tops, 1)))
    return castles


def optima_by_clingo(text):
    """The same as `by_clingo`, for programs with too many models to list them all."""
    control = clingo.Control(["0", "--opt-mode=optN", "--warn=none"], logger=lambda *_: None)
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as handle:
        models = [(tuple(m.cost), frozenset(map(str, m.symbols(shown=True)))) for m in handle if m.optimality_proven]
    return (models[0][0] if models else ()), {atoms for _, atoms in models}
