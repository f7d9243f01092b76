"""Seeded counting problems on sparse graphs. Their rules are the `.lp` files of this folder."""

from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from random import Random

Edges = list[tuple[int, int]]


def tree(size: int, random: Random) -> Edges:
    """Hang each node on a random earlier one."""
    return [(node, random.randrange(node)) for node in range(1, size)]


def partial_k_tree(width: int, size: int, random: Random) -> Edges:
    """Join each node to a random clique of so many earlier ones, and keep four edges in five."""
    cliques = [tuple(range(width))]
    edges = [(other, one) for one, other in combinations(range(width), 2)]
    for node in range(width, size):
        clique = random.choice(cliques)
        edges += [(node, other) for other in clique if other == clique[0] or random.random() < 0.7]
        cliques += [(*rest, node) for rest in combinations(clique, width - 1)]
    return edges


def cubic(size: int, random: Random) -> Edges:
    """Pair three ends of each node at random, until that gives no loop and no double edge."""
    while True:
        ends = random.sample([node for node in range(size) for _ in range(3)], 3 * size)
        edges = {(min(pair), max(pair)) for pair in zip(ends[::2], ends[1::2], strict=True) if pair[0] != pair[1]}
        if 2 * len(edges) == len(ends):
            return sorted(edges)


GRAPHS: dict[str, Callable[[int, Random], Edges]] = {
    "tree": tree,
    "partial 3-tree": lambda size, random: partial_k_tree(3, size, random),
    "partial 4-tree": lambda size, random: partial_k_tree(4, size, random),
    "cubic graph": cubic,
}


def edges_of(graph: str, size: int, seed: int) -> Edges:
    """Draw a graph of this kind, whose nodes are numbered from 0."""
    return GRAPHS[graph](size, Random(f"{graph} {size} {seed}"))


def program_of(problem: str, size: int, edges: Edges) -> str:
    """Return a problem's rules with a graph's facts."""
    facts = " ".join(f"e({one},{other})." for one, other in edges)
    return f"v(0..{size - 1}). {facts}\n{_rules(problem)}"


def feature_model(size: int, seed: int) -> str:
    """Return a tree of features, with one constraint across the tree for every fifteen."""
    random = Random(f"features {size} {seed}")
    facts = [f"sub({child},{parent})." for child, parent in tree(size, random)]
    facts += [f"alternatives({feature})." for feature in range(1, size) if random.random() < 0.3]
    pairs = (random.sample(range(size // 30, size), 2) for _ in range(size // 15))
    facts += [f"{random.choice(('needs', 'bars'))}({one},{other})." for one, other in pairs]
    return f"{' '.join(facts)}\n{_rules('features')}"


def _rules(problem: str) -> str:
    return (Path(__file__).parent / f"{problem.replace(' ', '_')}.lp").read_text()
