"""Seeded programs with the structure of real problems, and 30 to 300 atoms. Random rules are too easy for an LP."""

from itertools import combinations
from random import Random


def _graph(random, nodes, edges):
    ring = [(node, node % nodes + 1) for node in range(1, nodes + 1)]
    chords = [pair for pair in combinations(range(1, nodes + 1), 2) if pair not in ring and pair[::-1] not in ring]
    return ring + random.sample(chords, edges - nodes)


def _facts(name, rows):
    return " ".join(f"{name}({','.join(map(str, row))})." for row in rows)


def matching(random):
    """A flow problem. With a board that is not balanced, it has no solution."""
    size = random.randint(6, 9)
    pairs = [(a, b) for a in range(size) for b in range(size) if random.random() < 0.65]
    rules = """
        { x(A,B) } :- e(A,B).
        :- e(A,_), not 1 { x(A,B) } 1.
        :- e(_,B), 2 { x(A,B) }.
    """
    return _facts("e", pairs) + rules, [f"x({a},{b})" for a, b in pairs], 3


def cover(random):
    edges = _graph(random, 30, 60)
    return _facts("e", edges) + "{ x(1..30) }. :- e(A,B), not x(A), not x(B).", _numbered(30), None


def knapsacks(random):
    sizes = [(sack, item, random.randint(-3, 20)) for sack in range(2) for item in range(1, 31)]
    rules = "{ x(1..30) }. :- s(K,_,_), not 30 <= #sum { W,I : s(K,I,W), x(I) } <= 60."
    return _facts("s", sizes) + rules, _numbered(30), None


def tour(random):
    arcs = [arc for a, b in _graph(random, 9, 20) for arc in ((a, b), (b, a))]
    rules = """
        1 { x(A,B) : e(A,B) } 1 :- e(A,_).
        :- e(_,B), not 1 { x(A,B) } 1.
        r(B) :- x(1,B).
        r(B) :- r(A), x(A,B).
        :- e(A,_), not r(A).
    """
    return _facts("e", arcs) + rules, [f"x({a},{b})" for a, b in arcs], None


def steiner(random):
    edges = _graph(random, 14, 22)
    rules = """
        { x(A,B) } :- e(A,B).
        r(1).
        r(B) :- r(A), x(A,B).
        r(A) :- r(B), x(A,B).
        :- t(A), not r(A).
    """
    terminals = [(node,) for node in random.sample(range(2, 15), 5)]
    return _facts("e", edges) + _facts("t", terminals) + rules, [f"x({a},{b})" for a, b in edges], None


def spreading(random):
    """Recursion through a sum: a node is active if it is chosen, or two of its neighbours are active."""
    arcs = [arc for a, b in _graph(random, 16, 30) for arc in ((a, b), (b, a))]
    rules = "{ x(1..16) }. on(A) :- x(A). on(A) :- e(A,_), 2 { on(B) : e(A,B) }. :- e(A,_), not on(A)."
    return _facts("e", arcs) + rules, _numbered(16), None


def facilities(random):
    pairs = [(customer, site) for customer in range(9) for site in range(5)]
    rules = "1 { x(C,0..4) } 1 :- C = 0..8. x(S) :- x(_,S). :- S = 0..4, 4 { x(C,S) }."
    return rules, [f"x({c},{s})" for c, s in pairs] + [f"x({site})" for site in range(5)], None


def _numbered(count):
    return [f"x({number})" for number in range(1, count + 1)]


FAMILIES = (matching, cover, knapsacks, tour, steiner, spreading, facilities)


def structured_program(family, seed):
    """The family's rules, with an objective of one to three priorities."""
    random = Random(seed)
    rules, atoms, largest = family(random)
    largest = largest or random.choice((3, 50, 10**7))
    terms = []
    for priority in range(random.randint(1, 3)):
        for number, atom in enumerate(atoms):
            weight = random.randint(1, largest) * (-1 if random.random() < 0.15 else 1)
            if priority == 0 or random.random() < 0.4:
                terms.append(f"{weight}@{priority},{number} : {'not ' if random.random() < 0.1 else ''}{atom}")
    return f"{rules}\n#minimize {{ {'; '.join(terms)} }}.\n#show x/1. #show x/2. #defined x/1. #defined x/2."
