"""What every order of a sweep shares: the constraints and the graph, with equivalent literals merged."""

from collections.abc import Iterable
from itertools import chain

from pysolve.events import Cost, Found
from pysolve.translate.formula import Formula, Sum
from pysolve.translate.implications import representatives
from pysolve.translate.reachability import ROOT, Arc, ReachabilityGraph


class Problem:
    """The constraints, graph and objective to sweep, with each literal replaced by its representative.

    Equivalent literals share one representative. That of a fixed literal is `true` or `-true`.
    """

    def __init__(self, formula: Formula, graph: ReachabilityGraph) -> None:
        self.formula, self.graph, self.true = formula, graph, formula.true
        self.representative = representative = representatives(formula)
        """The representative of each literal, indexed by the literal."""
        self.clauses: list[list[int]] = []
        self.sums: list[Sum] = []
        self._add_clauses(formula.clauses)
        for total in formula.sum_inequalities():
            self._add_sum(total)
        self.impossible = [] in self.clauses
        self.size = sum(map(len, self.clauses)) + sum(len(total.literals) for total in self.sums) + len(graph.arcs)
        self.terms: dict[int, list[tuple[int, int, int]]] = {}
        """For each variable: the number of a sum that it stands in, its literal there, and its weight."""
        for number, total in enumerate(self.sums):
            for literal, weight in total.terms():
                self.terms.setdefault(abs(literal), []).append((number, literal, weight))
        arcs = (Arc(source, target, representative[condition]) for source, target, condition in graph.arcs)
        self.arcs = [arc for arc in dict.fromkeys(arcs) if arc.condition != -self.true]
        self.values = {atom: representative[atom] for atom in sorted(graph.read)}
        """The literal of each recursive atom that the constraints depend on."""
        self.recorded = {representative[literal] for literal in (*formula.shown.values(), *formula.hidden)}
        """The literals that a sweep must remember of a model."""
        self.weights: dict[int, int] = {}
        """The weight of each literal, with the priorities merged: one unit on a level outweighs all lower levels."""
        factor = 1
        for level in reversed(formula.objective):
            for literal, weight in level.terms():
                self.weights[representative[literal]] = self.weights.get(representative[literal], 0) + weight * factor
            factor *= sum(level.weights) + 1

    def cost(self, weight: int) -> Cost:
        """Split a sum of `weights` into the cost at each priority."""
        costs = []
        for level in reversed(self.formula.objective):
            weight, own = divmod(weight, sum(level.weights) + 1)
            costs.append(level.cost(own))
        return tuple(reversed(costs))

    def found(self, literals: Iterable[int]) -> Found:
        """Make the solution of a model, given its true literals."""
        true, representative = {self.true, *literals}, self.representative
        solution = frozenset(text for text, literal in self.formula.shown.items() if representative[literal] in true)
        return Found(solution, self.formula.hidden_choices(lambda variable: representative[variable] in true))

    def incidence_graph(self) -> dict[int, set[int]]:
        """Make the incidence graph of variables and constraints. A good order keeps neighbours close together.

        A binary clause is an edge between its variables. Any other constraint, and any node of the recursion, is a
        vertex of its own, numbered above the variables and joined to those that it reads.
        """
        edges = [(abs(clause[0]), abs(clause[1])) for clause in self.clauses if len(clause) == 2]
        constraints = chain((each for each in self.clauses if len(each) > 2), (total.literals for total in self.sums))
        vertex_of: dict[object, int] = {}

        def vertex(name: object) -> int:
            return vertex_of.setdefault(name, self.formula.top + 1 + len(vertex_of))

        for literals in constraints:
            constraint = vertex(frozenset(map(abs, literals)))
            edges += ((constraint, abs(literal)) for literal in literals)
        edges += ((vertex(atom), abs(literal)) for atom, literal in self.values.items())
        for source, target, condition in self.arcs:
            ends = [vertex(node) for node in (source, target) if node != ROOT]
            if condition == self.true:
                edges.append((ends[0], ends[-1]))
            else:
                edges += [(end, abs(condition)) for end in ends]
        graph: dict[int, set[int]] = {}
        for one, other in edges:
            if one != other and self.true not in (one, other):
                graph.setdefault(one, set()).add(other)
                graph.setdefault(other, set()).add(one)
        return graph

    def _add_clauses(self, clauses: Iterable[list[int]]) -> None:
        representative = self.representative.__getitem__
        for clause in clauses:
            merged = list(map(representative, clause))
            if merged != clause:
                merged = list(dict.fromkeys(merged))
                if len(set(map(abs, merged))) < len(merged):  # It has a literal and its negation.
                    continue
            self.clauses.append(merged)

    def _add_sum(self, total: Sum) -> None:
        total = Sum.of(((self.representative[literal], weight) for literal, weight in total.terms()), total.bound)
        if total.bound > sum(total.weights):
            self.clauses.append([])
        elif 0 < total.bound <= min(total.weights, default=0):
            self.clauses.append(total.literals)
        elif total.bound > 0:
            self.sums.append(total)
