"""Textbook optimisation problems: an encoding beside this file, and seeded instances in three sizes."""

from collections.abc import Callable
from itertools import combinations
from math import dist
from pathlib import Path
from random import Random

Facts = dict[str, list[tuple[int, ...]]]


def _each(count: int) -> list[tuple[int, ...]]:
    return [(number,) for number in range(1, count + 1)]


def _edges(random: Random, nodes: int, count: float) -> list[tuple[int, ...]]:
    return sorted(random.sample(list(combinations(range(1, nodes + 1), 2)), int(count)))


def _points(random: Random, count: int) -> dict[int, tuple[int, int]]:
    return {number: (random.randrange(100), random.randrange(100)) for number in range(1, count + 1)}


def assignment(random: Random, size: int) -> Facts:
    costs = [(*worker, *job, random.randint(1, 100)) for worker in _each(size) for job in _each(size)]
    return {"worker": _each(size), "job": _each(size), "cost": costs}


def knapsack(random: Random, size: int) -> Facts:
    weights = [random.randint(20, 1000) for _ in range(size)]
    items: list[tuple[int, ...]] = [
        (n, weight, weight + random.randint(-15, 200)) for n, weight in enumerate(weights, 1)
    ]
    return {"item": items, "capacity": [(sum(weights) // 2,)]}


def set_cover(random: Random, size: int) -> Facts:
    holds = [(each, *element) for element in _each(size) for each in random.sample(range(1, size + 1), 8)]
    return {"set": [(*each, random.randint(1, 30)) for each in _each(size)], "holds": holds}


def vertex_cover(random: Random, size: int) -> Facts:
    return {"node": _each(size), "edge": _edges(random, size, 2.5 * size)}


def warehouses(random: Random, size: int) -> Facts:
    sites, customers = _points(random, size), _points(random, size * 8 // 3)
    return {
        "warehouse": [(site, random.randint(60, 140)) for site in sites],
        "customer": _each(len(customers)),
        "cost": [(w, c, round(dist(sites[w], customers[c]))) for w in sites for c in customers],
    }


def max_cut(random: Random, size: int) -> Facts:
    return {"node": _each(size), "edge": _edges(random, size, 2.5 * size)}


def colouring(random: Random, size: int) -> Facts:
    return {"node": _each(size), "edge": _edges(random, size, 0.1 * size * size), "colour": _each(size // 4)}


def steiner(random: Random, size: int) -> Facts:
    tree = [(random.randrange(1, node), node) for node in range(2, size + 1)]
    edges = sorted({*tree, *_edges(random, size, 2 * size)})
    return {
        "edge": [(*edge, random.randint(1, 20)) for edge in edges],
        "terminal": random.sample(_each(size), size // 4),
    }


def tour(random: Random, size: int) -> Facts:
    towns = _points(random, size)
    return {
        "town": _each(size),
        "road": [(a, b, round(dist(towns[a], towns[b]))) for a in towns for b in towns if a != b],
    }


def bin_packing(random: Random, size: int) -> Facts:
    items = [(*item, random.randint(10, 60)) for item in _each(size)]
    return {"item": items, "bin": _each(size // 2), "capacity": [(100,)]}


def clique(random: Random, size: int) -> Facts:
    nodes = [(*node, random.randint(1, 100)) for node in _each(size)]
    return {"node": nodes, "edge": _edges(random, size, 0.3 * size * size)}


def tardiness(random: Random, size: int) -> Facts:
    durations = [random.randint(1, 6) for _ in range(size)]
    horizon = sum(durations)
    jobs: list[tuple[int, ...]] = [
        (n, duration, random.randint(duration, horizon * 2 // 3), random.randint(1, 9))
        for n, duration in enumerate(durations, 1)
    ]
    return {"job": jobs, "horizon": [(horizon,)]}


FAMILIES: dict[str, tuple[Callable[[Random, int], Facts], tuple[int, int, int]]] = {
    "assignment": (assignment, (12, 40, 80)),
    "knapsack": (knapsack, (25, 80, 200)),
    "set_cover": (set_cover, (60, 150, 300)),
    "vertex_cover": (vertex_cover, (60, 130, 220)),
    "warehouses": (warehouses, (6, 15, 30)),
    "max_cut": (max_cut, (25, 45, 70)),
    "colouring": (colouring, (24, 40, 60)),
    "steiner": (steiner, (20, 50, 100)),
    "tour": (tour, (20, 35, 50)),
    "bin_packing": (bin_packing, (12, 24, 40)),
    "clique": (clique, (60, 120, 200)),
    "tardiness": (tardiness, (8, 15, 25)),
}


def facts_of(family: str, size: int, seed: int) -> Facts:
    return FAMILIES[family][0](Random(f"{family} {size} {seed}"), size)


def program_of(family: str, facts: Facts) -> str:
    """The encoding, with the facts below it."""
    lines = [" ".join(f"{name}({','.join(map(str, row))})." for row in rows) for name, rows in facts.items()]
    return "\n".join([Path(__file__).with_name(f"{family}.lp").read_text(), *lines, ""])
