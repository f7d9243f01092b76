"""One pass over the variables, in one order."""

from collections.abc import Sequence

from pysolve.events import Cost
from pysolve.solution_graph import EITHER, SolutionGraph
from pysolve.translate.formula import Formula, Sum

Value = tuple[int, int, SolutionGraph]
"""The least weight that reaches a state, the number of ways to reach it at that weight, and those ways."""
_Effect = tuple[int, int, int, int, int]
"""Of a variable on a constraint: the field's shift and mask, the signed weight, the bound, the weight to come."""

_STATE_BYTES = 700
"""A state, its value and its successors, beyond the digits of their numbers."""
_LINK_BYTES = 64


class Sweep:
    """A state is one integer, with a bit field for each constraint that is begun and not finished.

    The field holds the weight gathered so far, capped at the bound. A clause needs one bit.
    """

    def __init__(
        self, formula: Formula, constraints: Sequence[Sum], name: str, order: list[int], limit: int | None
    ) -> None:
        self.formula, self.constraints, self.name, self.order = formula, constraints, name, order
        self.states: dict[int, Value] = {0: (0, 1, None)}
        if any(total.bound > sum(total.weights) for total in constraints):
            self.states = {}
        self.position, self.peak = 0, 1
        self._limit = float("inf") if limit is None else limit
        self._shown = set() if limit == 0 else set(formula.shown.values())
        self._links = 0
        self._to_come = [sum(total.weights) for total in constraints]
        self._fields: dict[int, int] = {}
        self._spare: dict[int, list[int]] = {}
        self._bits = 0
        self._uses: dict[int, list[tuple[int, int]]] = {}
        for number, total in enumerate(constraints):
            for literal, weight in total.terms():
                self._uses.setdefault(abs(literal), []).append((number, weight if literal > 0 else -weight))
        # All priorities share one number, in which a step on one level outweighs the levels below it.
        self._weights: dict[int, int] = {}
        factor = 1
        for level in reversed(formula.objective):
            for literal, weight in level.terms():
                self._weights[literal] = self._weights.get(literal, 0) + weight * factor
            factor *= sum(level.weights) + 1

    @property
    def done(self) -> bool:
        return self.position == len(self.order) or not self.states

    def work_left(self) -> int:
        return 0 if self.done else self.peak * (len(self.order) - self.position)

    def bytes(self) -> int:
        digits = next(iter(self.states.values()))[1].bit_length() if self.states else 0
        return len(self.states) * (_STATE_BYTES + (self._bits + digits) // 2) + self._links * _LINK_BYTES

    def cost(self, weight: int) -> Cost:
        costs = []
        for level in reversed(self.formula.objective):
            weight, own = divmod(weight, sum(level.weights) + 1)
            costs.append(level.cost(own))
        return tuple(reversed(costs))

    def step(self) -> None:
        """Set the next variable both ways in every state."""
        variable = self.order[self.position]
        effects = self._effects(variable)
        mask = sum(field << shift for shift, field, *_ in effects)
        limit, size = self._limit, 0
        moves: dict[int, list[tuple[int, int, int]]] = {}  # What happens depends only on the bits under the mask.
        after: dict[int, Value] = {}
        for state, value in self.states.items():
            local = state & mask
            if (options := moves.get(local)) is None:
                options = moves[local] = self._moves(variable, effects, local)
            for change, weight, shown in options:
                new = value
                if weight or shown:
                    new = (value[0] + weight, value[1], (shown, value[2]) if shown else value[2])
                old = after.setdefault(key := state ^ change, new)
                if len(after) > size:  # The state is new.
                    size += 1
                elif new[0] < old[0]:
                    after[key] = new
                elif new[0] == old[0]:
                    # With enough solutions on one graph, the busier is kept: its solutions look more typical.
                    graph = (EITHER, old[2], new[2]) if old[1] < limit else old[2] if old[1] > new[1] else new[2]
                    after[key] = (old[0], old[1] + new[1], graph)
        if limit > 1:  # A single graph for each state soon shares its past with the others.
            self._links += 2 * len(self.states)
        self.states = after
        self.position += 1
        self.peak = max(self.peak, len(after))

    def _effects(self, variable: int) -> list[_Effect]:
        effects, finished = [], []
        for number, weight in self._uses.get(variable, ()):
            bound = self.constraints[number].bound
            width = bound.bit_length()
            if number not in self._fields:
                if not self._spare.setdefault(width, []):
                    self._spare[width].append(self._bits)
                    self._bits += width
                self._fields[number] = self._spare[width].pop()
            self._to_come[number] -= abs(weight)
            effects.append((self._fields[number], (1 << width) - 1, weight, bound, self._to_come[number]))
            if not self._to_come[number]:
                finished.append((number, width))
        for number, width in finished:
            self._spare[width].append(self._fields.pop(number))
        return effects

    def _moves(self, variable: int, effects: list[_Effect], local: int) -> list[tuple[int, int, int]]:
        """For each value that no constraint rules out: the bits to flip, its weight, its literal if shown."""
        moves = []
        for literal in (-variable, variable):
            bits = 0
            for shift, field, weight, bound, to_come in effects:
                gathered = (local >> shift & field) + (abs(weight) if weight * literal > 0 else 0)
                if gathered + to_come < bound:
                    break
                if to_come:
                    bits |= min(gathered, bound) << shift
            else:
                moves.append((local ^ bits, self._weights.get(literal, 0), literal * (literal in self._shown)))
        return moves
