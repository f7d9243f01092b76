"""The sweep in plain Python. It starts at once, and is the reference for the compiled one."""

from typing import Any, NamedTuple

from pysolve.engines.frontier.closure import Closures
from pysolve.engines.frontier.instructions import (
    CARRY,
    CLASH,
    CLEAR,
    COUNT,
    FAIL,
    FORBID,
    WRITE,
    BitInstruction,
    ClosureInstruction,
    SweepStep,
)
from pysolve.engines.frontier.plan import Plan
from pysolve.engines.frontier.sweep import Sweep, SweepResult, Trace
from pysolve.solution_graph import EITHER, SolutionGraph, unwind

Value = tuple[int, int, SolutionGraph]
"""What a state keeps: its least weight, the number of assignments with that weight, and their solution graph."""

_STATE_BYTES = 700
"""The bytes of a state, its value and its successors, beyond the digits of their numbers."""
_LINK_BYTES = 64


class _Transition(NamedTuple):
    """One way to set a step's variables."""

    bits: int
    weight: int
    recorded: list[int]
    closure: list[ClosureInstruction]


class PlainSweep(Sweep):
    """A sweep in plain Python. A state is one integer: its closure in the low bits, and its bits above."""

    def __init__(self, plan: Plan, limit: int | None) -> None:
        super().__init__(plan)
        self._states: dict[int, Value] = {0: (0, 1, None)}
        self._limit = float("inf") if limit is None else limit
        self._recorded = set() if limit == 0 else plan.problem.recorded
        self._closures = Closures(plan.slots)
        self._closure_bits = (plan.slots + 1) ** 2 if plan.slots else 0
        self._links = 0

    def bytes(self) -> int:
        digits = next(iter(self._states.values()))[1].bit_length() if self._states else 0
        each = _STATE_BYTES + (self._closure_bits + self.plan.bits + digits) // 2
        return len(self._states) * each + self._links * _LINK_BYTES

    def result(self) -> SweepResult | None:
        if not self._states:
            return None
        ((weight, total, graph),) = self._states.values()
        return SweepResult(weight, total, True, ([each for part in parts for each in part] for parts in unwind(graph)))

    def take(self, step: SweepStep) -> int:
        read = step.read << self._closure_bits
        closure_mask = (1 << self._closure_bits) - 1
        known: dict[int, list[_Transition]] = {}  # The transitions depend only on the bits that are read.
        after: dict[int, Value] = {}
        for state, value in self._states.items():
            read_bits = state & read
            if (transitions := known.get(read_bits)) is None:
                transitions = known[read_bits] = self._transitions(step, read_bits >> self._closure_bits)
            for bits, weight, recorded, instructions in transitions:
                new = value
                if weight or recorded:
                    new = (value[0] + weight, value[1], (recorded, value[2]) if recorded else value[2])
                key = (state ^ read_bits) | bits  # The transition's bits replace those that were read.
                if instructions:
                    for closure in self._closures.after(state & closure_mask, instructions):
                        self._merge(after, (key & ~closure_mask) | closure, new)
                else:
                    self._merge(after, key, new)
        if self._limit > 1:  # A single graph for each state soon shares its past with the others.
            self._links += 2 * len(self._states)
        self._states = after
        return len(after)

    def trace(self, step: SweepStep) -> Trace:
        bit_of = {variable: 1 << place for place, variable in enumerate(step.variables)}
        self._recorded = set(step.variables)
        # Each state's graph is replaced by its place, so the graphs after the step hold just the step's transitions.
        self._states = {key: (value[0], 1, (place, None)) for place, (key, value) in enumerate(self._states.items())}
        self.take(step)
        sources, targets, values = [], [], []
        for target, (_, _, graph) in enumerate(self._states.values()):
            for *true, source in unwind(graph):
                sources.append(source)
                targets.append(target)
                values.append(sum(map(bit_of.__getitem__, true[0])) if true else 0)
        return Trace(sources, targets, values, len(self._states))

    def restarted(self) -> "PlainSweep":
        return PlainSweep(self.plan, None)

    def _merge(self, states: dict[int, Value], key: int, new: Value) -> None:
        old = states.get(key)
        if old is None or new[0] < old[0]:
            states[key] = new
        elif new[0] == old[0]:
            (weight, old_ways, old_graph), (_, new_ways, new_graph) = old, new
            if old_ways < self._limit:
                graph: Any = (EITHER, old_graph, new_graph)
            else:  # One graph has enough solutions. The one with more is kept, since they look more typical.
                graph = old_graph if old_ways > new_ways else new_graph
            states[key] = (weight, old_ways + new_ways, graph)

    def _transitions(self, step: SweepStep, read_bits: int) -> list[_Transition]:
        """List the ways to set the step's variables that survive, given the state's bits that the step reads."""
        ways: list[tuple[int, list[int]]] = [(read_bits, [])]
        for place, variable in enumerate(step.variables):
            ways = [
                (new, [*chosen, literal])
                for bits, chosen in ways
                for literal, branch in ((-variable, step.branches[2 * place]), (variable, step.branches[2 * place + 1]))
                if (new := _follow(bits, branch)) is not None
            ]
        weights = self.plan.problem.weights
        return [
            _Transition(
                bits << self._closure_bits,
                sum(weights.get(literal, 0) for literal in chosen) if weights else 0,
                [literal for literal in chosen if literal in self._recorded],
                [instruction for instruction in step.closure if not instruction[3] or instruction[3] in chosen],
            )
            for bits, chosen in ways
        ]


def _follow(bits: int, instructions: list[BitInstruction]) -> int | None:  # noqa: C901
    """Apply the instructions, and return the new bits, or None if the state dies."""
    for code, bit, a, b, c, d in instructions:
        if code == CLEAR:
            bits &= ~(1 << bit)
        elif code == WRITE:
            bits |= a << bit
        elif code == FORBID:
            if bits >> bit & 1:
                return None
        elif code == COUNT:
            before = (bits >> bit) & ((1 << a) - 1)
            need = max(before - b, 0)
            if need > c and not d:
                return None
            bits ^= (before ^ min(need, c + 1)) << bit
        elif code == CARRY:
            if bits >> bit & 1:
                bits = (bits ^ (1 << bit)) | (1 << a)
        elif code == CLASH:
            if (bits >> bit) & (bits >> a) & 1:
                return None
        elif code == FAIL:
            return None
    return bits
