"""Loop formulas as cutting planes.

If an atom in a set of recursive atoms is true, some rule founds the set from outside. With each rule as an arc and
the LP's values as capacities, a minimum cut finds a set for which the LP's point has too little of that.
"""

from collections.abc import Iterator, Mapping

from pysolve.translate.formula import Clause, Formula, Sum, Support
from pysolve.translate.reachability import ROOT, Arc

_VIOLATION = 0.02
"""The least amount by which a point must miss a cut. A weaker cut slows the LP more than it raises the bound."""
_DUST = 1e-6


class LoopCuts:
    """A separator that finds the loop formulas that an LP's point breaks.

    A rule's arc starts at one of its recursive atoms. For a rule that needs several, that only weakens the cuts.

    Two opposite arcs under the same condition are an undirected edge. Only one of them can be the first to found its
    atom, so each gets a new variable that says that it is. That doubles the bound on a tree, at the most.
    """

    def __init__(self, formula: Formula, representative: list[int]) -> None:
        self._formula, self._representative, self._true = formula, representative, formula.true
        self.variables: list[int] = []
        """The new variables of undirected edges. They lie above the formula's, and mean nothing to a SAT solver."""
        self.rows: list[Sum] = []
        """The inequalities that tie the new variables to the formula."""
        self._entering: dict[int, list[tuple[int, int]]] = {}
        for group in formula.recursion:
            self._add_group(group)

    def _add_group(self, group: Mapping[int, list[Support]]) -> None:
        rules = {
            Arc(rule.inner[0] if rule.inner and not rule.sum else ROOT, atom, self._representative[rule.body]): rule
            for atom, its in group.items()
            for rule in its
        }
        conditions = {arc: self._condition(arc, rule) for arc, rule in rules.items()}
        edges = {(arc.source, arc.target, condition): arc for arc, condition in conditions.items() if condition}
        firsts: dict[Arc, int] = {}
        for (source, target, condition), arc in edges.items():
            if source < target and (opposite := edges.get((target, source, condition))):
                firsts[arc], firsts[opposite] = self._first(arc), self._first(opposite)
                self.rows.append(Sum([-firsts[arc], -firsts[opposite], condition], [1, 1, 1], 2))
        self._entering |= {atom: [] for atom in group}
        for arc in rules:
            is_twin = arc.source != ROOT and arc._replace(source=ROOT) in rules  # It would count twice in a flow.
            if arc.condition != -self._true and arc.source != arc.target and not is_twin:
                self._entering[arc.target].append((arc.source, firsts.get(arc, arc.condition)))

    def _condition(self, arc: Arc, rule: Support) -> int | None:
        """Return the one literal that the rule needs beside its source, if there is just one."""
        if arc.source == ROOT:
            return None
        others = {self._representative[each] for each in self._formula.inputs.get(rule.body, ()) if each != arc.source}
        others.discard(self._true)
        is_conjunction = rule.body != arc.source and len(others) == 1 and -self._true not in others
        return others.pop() if is_conjunction else None

    def _first(self, arc: Arc) -> int:
        self.variables.append(variable := self._formula.top + 1 + len(self.variables))
        if abs(arc.condition) != self._true:
            self.rows.append(Sum([-variable, arc.condition], [1, 1], 1))
        return variable

    def literals(self) -> Iterator[int]:
        """Yield every literal whose variable can stand in a cut."""
        for atom, arcs in self._entering.items():
            yield from (
                literal
                for literal in (self._representative[atom], *(each for _, each in arcs))
                if abs(literal) != self._true
            )

    def violated(self, value: list[float]) -> list[Clause]:
        """Find loop clauses that the point breaks. `value` is indexed by literal, negative ones from the end."""
        room: dict[int, dict[int, float]] = {ROOT: {}} | {
            atom: {} for atom in self._entering
        }  # By target, then source.
        for atom, arcs in self._entering.items():
            for source, literal in arcs:
                if value[literal] > _DUST:
                    room[atom][source] = room[atom].get(source, 0.0) + value[literal]
        # An atom that is done with becomes a source, since any set with it in has been looked at already.
        sources, cuts = {ROOT}, []
        for atom in sorted(self._entering, key=lambda each: -value[self._representative[each]]):
            if cut := _min_cut(room, sources, atom, value[self._representative[atom]] - _VIOLATION):
                outside = {each for member in cut for source, each in self._entering[member] if source not in cut}
                cuts.append([each for each in sorted(outside | {-self._representative[atom]}) if each != -self._true])
            sources.add(atom)
        return [cut for cut in cuts if self._true not in cut]


def _min_cut(room: dict[int, dict[int, float]], sources: set[int], target: int, need: float) -> set[int] | None:
    """Return the target's side of a minimum cut, or None if a flow of `need` gets there from the sources.

    The flow goes along shortest augmenting paths (Edmonds-Karp), and stays in `room`.
    """
    while need > 0:
        towards, queue = {target: target}, [target]
        for node in queue:
            if node in sources:
                break
            for source, capacity in room[node].items():
                if capacity > _DUST and source not in towards:
                    towards[source] = node
                    queue.append(source)
        else:
            return set(towards)
        path = []
        while node != target:
            path.append((node, node := towards[node]))
        amount = min(room[head][tail] for tail, head in path)
        for tail, head in path:
            room[head][tail] -= amount
            room[tail][head] = room[tail].get(head, 0.0) + amount
        need -= amount
    return None
