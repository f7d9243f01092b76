"""The schedule of a sweep's recursive atoms: when each opens, gets its arcs and its value, and closes."""

from heapq import heappop, heappush

from pysolve.engines.frontier.instructions import (
    AFFIRM,
    CLOSE,
    DENY,
    JOIN,
    JOIN_ACYCLIC,
    OPEN,
    REACH,
    ClosureInstruction,
)
from pysolve.engines.frontier.problem import Problem
from pysolve.translate.reachability import ROOT, Arc

_SlotChange = tuple[int, int, int, int]
"""An instruction on the closure, with nodes in place of slots."""


class Slots:
    """The allocation of the closure's slots to recursive atoms, along one order of the variables.

    `instructions` maps a position in the order to the instructions on the closure that go with its variable.
    """

    def __init__(self, problem: Problem, position: dict[int, int]) -> None:
        self.count = 0
        self.instructions: dict[int, list[ClosureInstruction]] = {}
        self._true, self._position = problem.true, position
        self._arcs, self._values = list(problem.arcs), dict(problem.values)
        self._move_roots(problem)
        self._assign(self._events())

    def _move_roots(self, problem: Problem) -> None:
        """Move the root to the last node, in each group whose arcs come in pairs and whose atoms are all true.

        The demand there is only that the graph is connected, so any node can be the root. If it is the last one, no
        state has to remember which part holds the root.
        """
        group_of = {atom: number for number, group in enumerate(problem.graph.groups) for atom in group}
        arcs_of: dict[int | None, list[Arc]] = {}
        for arc in self._arcs:
            arcs_of.setdefault(group_of.get(arc.target), []).append(arc)
        for number, group in enumerate(problem.graph.groups):
            arcs = arcs_of.get(number, [])
            inner = {arc for arc in arcs if arc.source != ROOT}
            paired = all((target, source, condition) in inner for source, target, condition in inner)
            if arcs and paired and all(self._values.get(atom) == self._true for atom in group):
                old_root = problem.formula.top + 1 + number
                self._values[old_root] = self._true
                last = max(arcs, key=lambda arc: self._position.get(arc.condition, -1)).target
                arcs_of[number] = [*sorted(inner), Arc(ROOT, last, self._true)]
                for source, target, condition in arcs:
                    if source == ROOT:
                        arcs_of[number] += Arc(old_root, target, condition), Arc(target, old_root, condition)
        self._arcs = [arc for arcs in arcs_of.values() for arc in arcs]

    def _events(self) -> dict[int, list[_SlotChange]]:
        """Schedule each node's value and each arc at the position where its literal is set."""
        events: dict[int, list[_SlotChange]] = {}
        times = self._times()
        for node, literal in self._values.items():
            if abs(literal) == self._true:
                events.setdefault(times.get(node, 0), []).append((AFFIRM if literal > 0 else DENY, node, node, 0))
            else:
                both = [(AFFIRM, node, node, literal), (DENY, node, node, -literal)]
                events.setdefault(self._position[literal], []).extend(both)
        for source, target, condition in self._arcs:
            if condition == self._true:
                time, condition = max(times.get(source, 0), times.get(target, 0)), 0
            else:
                time = self._position[condition]
            if source == ROOT:
                events.setdefault(time, []).append((REACH, target, target, condition))
            else:
                events.setdefault(time, []).append((JOIN_ACYCLIC if source < 0 else JOIN, source, target, condition))
        return events

    def _times(self) -> dict[int, int]:
        """Find the position at which each node is first needed. A node without a variable takes a neighbour's."""
        needs = list(self._values.items())
        neighbours: dict[int, list[int]] = {}
        for source, target, condition in self._arcs:
            needs.append((target, condition))
            if source != ROOT:
                needs.append((source, condition))
                neighbours.setdefault(source, []).append(target)
                neighbours.setdefault(target, []).append(source)
        times: dict[int, int] = {}
        for node, literal in needs:
            if (time := self._position.get(literal)) is not None:
                times[node] = min(time, times.get(node, time))
        known = list(times)
        for node in known:
            for other in neighbours.get(node, ()):
                if other not in times:
                    times[other] = times[node]
                    known.append(other)
        return times

    def _assign(self, events: dict[int, list[_SlotChange]]) -> None:
        """Give each node a slot from its first event to its last, and turn the events into instructions."""
        timeline = [(time, event) for time in sorted(events) for event in events[time]]
        last = {node: place for place, (_, event) in enumerate(timeline) for node in event[1:3]}
        slot_of: dict[int, int] = {}
        free: list[int] = []
        for place, (time, (code, one, other, literal)) in enumerate(timeline):
            instructions = self.instructions.setdefault(time, [])
            nodes = dict.fromkeys((one, other))
            for node in nodes:
                if node not in slot_of:
                    slot_of[node] = heappop(free) if free else self.count
                    self.count = max(self.count, slot_of[node] + 1)
                    instructions.append((OPEN, slot_of[node], 0, 0))
            instructions.append((code, slot_of[one], slot_of[other], literal))
            for node in nodes:
                if last[node] == place:
                    instructions.append((CLOSE, slot_of[node], 0, 0))
                    heappush(free, slot_of.pop(node))
