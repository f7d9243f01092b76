"""The layout of a state's bits: where each unfinished constraint lies, and what each variable does to it."""

from pysolve.engines.frontier.instructions import CARRY, CLASH, CLEAR, COUNT, FAIL, FORBID, WORD, WRITE, BitInstruction
from pysolve.engines.frontier.problem import Problem

_Rest = tuple[int, int]
"""The remainder of a clause, as a linked list: its next literal, and the index of the remainder after it, or 0."""


class Layout:
    """The allocation of a state's bits to constraints, along one order of the variables.

    A clause has a bit that says that it is not yet satisfied. Clauses with the same literals left share that bit, so
    a state does not remember which of them is the cause. A sum has a field with the weight that it still needs.
    """

    def __init__(self, problem: Problem, position: dict[int, int]) -> None:
        """Start before the first variable. `position` maps each literal to its variable's place in the order."""
        self.bits = 0
        self.read = 0
        """A mask of the bits that the current step reads or clears."""
        self.finished = 0
        """How many constraints have their last variable in the current step."""
        self._problem, self._position = problem, position
        self._spare: dict[int, list[int]] = {}
        self._beginning: dict[int, list[list[int]]] = {}
        for clause in problem.clauses:
            self._beginning.setdefault(min(map(position.__getitem__, clause)), []).append(clause)
        self._rests: list[_Rest] = [(0, 0)]
        self._numbers: dict[_Rest, int] = {}
        self._bit_of: dict[int, int] = {}
        self._waiting: dict[int, list[int]] = {}
        self._fields: dict[int, _Field] = {}

    def begin_step(self) -> None:
        self.read = self.finished = 0

    def branches(self, variable: int) -> tuple[list[BitInstruction], list[BitInstruction]]:
        """Make the instructions for the next variable of the order: if it is false, and if it is true."""
        code: dict[int, list[BitInstruction]] = {-variable: [], variable: []}
        freed = self._continue_clauses(variable, code)
        self._begin_clauses(variable, code)
        freed += self._advance_sums(variable, code)
        for bit, width in freed:
            self._spare.setdefault(width, []).append(bit)
        return code[-variable], code[variable]

    def _continue_clauses(self, variable: int, code: dict[int, list[BitInstruction]]) -> list[tuple[int, int]]:
        """Add the instructions for open clauses that read the variable next. Returns each freed bit, with width 1."""
        waiting = [(self._bit_of.pop(number), *self._rests[number]) for number in self._waiting.pop(variable, ())]
        for bit, literal, _ in waiting:
            self.read |= 1 << bit
            code[literal].append((CLEAR, bit, 0, 0, 0, 0))
        freed = []
        for bit, literal, rest in waiting:
            if not rest:
                code[-literal].insert(0, (FORBID, bit, 0, 0, 0, 0))
                freed.append((bit, 1))
                self.finished += 1
                continue
            if rest in self._bit_of:
                code[-literal].append((CARRY, bit, self._bit_of[rest], 0, 0, 0))
                freed.append((bit, 1))
            else:
                self._wait(rest, bit)
            self._look_ahead(rest, code[-literal])
        return freed

    def _begin_clauses(self, variable: int, code: dict[int, list[BitInstruction]]) -> None:
        for clause in self._beginning.pop(self._position[variable], ()):
            first, *later = sorted(clause, key=self._position.__getitem__)
            rest = 0
            for literal in reversed(later):
                key = (literal, rest)
                rest = self._numbers.setdefault(key, len(self._rests))
                if rest == len(self._rests):
                    self._rests.append(key)
            if not rest:
                code[-first].append((FAIL, 0, 0, 0, 0, 0))
                continue
            if rest not in self._bit_of:
                self._wait(rest, self._allocate(1))
            code[-first].append((WRITE, self._bit_of[rest], 1, 0, 0, 0))
            self._look_ahead(rest, code[-first])

    def _wait(self, rest: int, bit: int) -> None:
        self._bit_of[rest] = bit
        self._waiting.setdefault(abs(self._rests[rest][0]), []).append(rest)

    def _look_ahead(self, rest: int, code: list[BitInstruction]) -> None:
        """Add an instruction that kills a state early if it needs a later variable to be both true and false."""
        literal, beyond = self._rests[rest]
        if not beyond and (opposite := self._numbers.get((-literal, 0))) in self._bit_of:
            one, other = self._bit_of[rest], self._bit_of[opposite]
            self.read |= 1 << one | 1 << other
            code.append((CLASH, one, other, 0, 0, 0))

    def _advance_sums(self, variable: int, code: dict[int, list[BitInstruction]]) -> list[tuple[int, int]]:
        """Add the instructions for the sums that read the variable. Returns each freed field's first bit and width."""
        freed = []
        for number, literal, weight in self._problem.terms.get(variable, ()):
            total = self._problem.sums[number]
            width = total.bound.bit_length()
            if number not in self._fields:
                self._fields[number] = _Field(self._allocate(width), total.weights, total.bound)
                for branch in code.values():
                    branch.append((WRITE, self._fields[number].bit, total.bound, 0, 0, 0))
            field = self._fields[number]
            field.pass_term(weight)
            self.read |= ((1 << width) - 1) << field.bit
            for chosen, branch in code.items():
                gain = min(weight, total.bound) if chosen == literal else 0
                branch.append((COUNT, field.bit, width, gain, min(field.partial, total.bound), field.sufficient > 0))
            if not field.partial and not field.sufficient:
                freed.append((self._fields.pop(number).bit, width))
                self.finished += 1
        return freed

    def _allocate(self, width: int) -> int:
        if self._spare.get(width):
            return self._spare[width].pop()
        if self.bits % WORD + width > WORD:
            self.bits += -self.bits % WORD  # Skip to the next word.
        self.bits += width
        return self.bits - width


class _Field:
    """An unfinished sum, and the terms that are still to come."""

    def __init__(self, bit: int, weights: list[int], bound: int) -> None:
        self.bit, self.bound = bit, bound
        self.sufficient = sum(weight >= bound for weight in weights)
        """The number of terms that reach the bound alone."""
        self.partial = sum(weight for weight in weights if weight < bound)
        """The total weight of the terms that do not reach the bound alone."""

    def pass_term(self, weight: int) -> None:
        if weight >= self.bound:
            self.sufficient -= 1
        else:
            self.partial -= weight
