"""The compiled sweep, which turns steps into arrays for the numba kernel, and manages the kernel's memory."""

from collections.abc import Iterator
from itertools import accumulate, chain

import numpy as np

from pysolve.engines.frontier import kernel
from pysolve.engines.frontier.instructions import WORD, BitInstruction, SweepStep
from pysolve.engines.frontier.kernel import LIMB, NO_LINK, PAY, Shape, Words
from pysolve.engines.frontier.plan import Plan
from pysolve.engines.frontier.sweep import Sweep, SweepResult, TooLarge, Trace

_LINK_WORDS = 4


class CompiledSweep(Sweep):
    """A sweep in numba. A state is a row of words, whose columns `Shape` describes."""

    def __init__(self, plan: Plan, limit: int | None, modulus: int | None, most_bytes: int) -> None:
        super().__init__(plan)
        self._most_bytes = most_bytes
        rows_per_word = WORD // (plan.slots + 1)
        places = [(row // rows_per_word, row % rows_per_word * (plan.slots + 1)) for row in range(plan.slots + 1)]
        self._places = np.array(places, np.int64)
        self._column = sum(1 << row * (plan.slots + 1) for row in range(rows_per_word)) if plan.slots else 0
        closure_words = places[-1][0] + 1 if plan.slots else 0
        count_column = closure_words + len(_limbs(sum(plan.problem.weights.values())))
        modulus = modulus if modulus and modulus < 2**LIMB else 0
        limit = 2**LIMB if limit is None else min(limit, 2**LIMB)
        self._shape = Shape(
            bits=closure_words,
            weight=closure_words,  # There are no bits yet. `take` adds columns as the plan needs them.
            total=count_column,
            ways=count_column + 1,
            slots=plan.slots,
            modulus=modulus,
            limit=limit,
            step=0,
        )
        first = [0] * count_column + [0 if modulus == 1 else 1]
        if limit:
            first += [1, NO_LINK]
        self._states = np.array([first], np.int64)
        self._buffers = [np.empty(0, np.int64), np.empty(0, np.int64)]
        self._table = np.empty(0, np.int64)
        self._links = np.empty((1024, _LINK_WORDS), np.int64)
        self._top = 0
        """The number of links in use."""

    def bytes(self) -> int:
        return self._bytes_for(len(self._states))

    def result(self) -> SweepResult | None:
        if not len(self._states):
            return None
        (row,), shape = self._states.tolist(), self._shape
        weight, total = _number(row[shape.weight : shape.total]), _number(row[shape.total : shape.ways])
        return SweepResult(weight, total, not shape.modulus, self._models(row[-1]) if shape.limit else iter(()))

    def take(self, step: SweepStep) -> int:
        while (self._shape.weight - self._shape.bits) * WORD < self.plan.bits:
            self._widen(self._shape.weight, "weight", "total", "ways")
        read = np.frombuffer(step.read.to_bytes(8 * (self._shape.weight - self._shape.bits), "little"), "<i8")
        code = (read.astype(np.int64), *self._bit_code(step), _closure_code(step), self._places, self._column)
        room = 2 * len(self._states) + 16
        while True:
            after, table = self._room_for(room)
            shape = self._shape._replace(step=self.steps)
            size, top = kernel.advance(self._states, after, table, shape, *code, self._links, self._top)
            if size == kernel.TOO_MANY_STATES:
                room = 2 * len(after)
            elif size == kernel.TOO_FEW_LIMBS:
                self._widen(shape.ways, "ways")
            elif size == kernel.TOO_MANY_LINKS:
                self._make_room_for_links(top - self._top)
            else:
                break
        self._states, self._top = after[:size], top
        self._buffers.reverse()
        return size

    def trace(self, step: SweepStep) -> Trace:
        # Each state's link is replaced by its place, so the links after the step are just the step's transitions.
        self._states[:, -1] = np.arange(len(self._states))
        self._top = 0
        states = self.take(step)
        links, targets = [], []
        link, target = self._states[:, -1], np.arange(states)
        while len(link):
            links.append(link)
            targets.append(target)
            other = self._links[link, 3]
            link, target = other[other != NO_LINK], target[other != NO_LINK]
        every = np.concatenate(links)
        return Trace(self._links[every, 2], np.concatenate(targets), self._links[every, 1], states)

    def restarted(self) -> "CompiledSweep":
        return CompiledSweep(self.plan, limit=None, modulus=1, most_bytes=self._most_bytes)

    def _bit_code(self, step: SweepStep) -> tuple[Words, Words]:
        """Return the step's instructions on the bits as one array, and the index at which each branch starts."""
        branches = step.branches
        if weights := self.plan.problem.weights:
            literals = (sign * variable for variable in step.variables for sign in (-1, 1))
            branches = [
                branch + _payment(weights.get(each, 0)) for branch, each in zip(branches, literals, strict=True)
            ]
        code = np.fromiter(chain.from_iterable(chain.from_iterable(branches)), np.int64).reshape(-1, 6)
        return code, np.fromiter(accumulate(map(len, branches), initial=0), np.int64)

    def _widen(self, column: int, *moved: str) -> None:
        """Insert a column of zeros into the states. `moved` names the fields of `Shape` that shift to the right."""
        self._states = np.ascontiguousarray(np.insert(self._states, column, 0, axis=1))
        self._shape = self._shape._replace(**{part: getattr(self._shape, part) + 1 for part in moved})

    def _room_for(self, states: int) -> tuple[Words, Words]:
        """Return `states` free rows, and an empty hash table. Memory is reused, since fresh pages are slow."""
        if self._bytes_for(states // 2) > self._most_bytes:
            raise TooLarge
        entries, width = _table_size(states), self._states.shape[1]
        if len(self._table) < entries:
            self._table = np.empty(entries, np.int64)
        if len(self._buffers[0]) < states * width:
            self._buffers[0] = np.empty(2 * states * width, np.int64)  # Pages that stay untouched cost nothing.
        table = self._table[:entries]
        table.fill(0)
        return self._buffers[0][: states * width].reshape(states, width), table

    def _bytes_for(self, states: int) -> int:
        return int(8 * (3 * states * self._states.shape[1] + _table_size(2 * states)) + self._links.nbytes)

    def _make_room_for_links(self, lacking: int) -> None:
        """Collect the dead links, and enlarge their array unless that leaves room for several steps.

        With less room, collecting would not be worth its time.
        """
        if self._top:
            self._top = kernel.collect(self._links, self._top, self._states)
        needed = 2 * self._top + 4 * max(lacking, len(self._states))
        if needed > len(self._links):
            if self.bytes() + 8 * _LINK_WORDS * needed > self._most_bytes:
                raise TooLarge
            larger = np.empty((needed + needed // 4, _LINK_WORDS), np.int64)
            larger[: self._top] = self._links[: self._top]
            self._links = larger

    def _models(self, link: int) -> Iterator[list[int]]:
        literals: list[int] = []
        forks = [(link, 0)]
        while forks:
            link, depth = forks.pop()
            del literals[depth:]
            while link != NO_LINK:
                number, values, link, other = self._links[link].tolist()
                if other != NO_LINK:
                    forks.append((other, len(literals)))
                step = self.plan.step(number)
                assert step
                literals += (each if values >> place & 1 else -each for place, each in enumerate(step.variables))
            yield literals.copy()


def _closure_code(step: SweepStep) -> Words:
    """Return the step's instructions on the closure as an array.

    In place of its literal, an instruction gets a mask and a pattern. It applies if `values & mask == pattern`.
    """
    rows = []
    for code, one, other, literal in step.closure:
        mask = 1 << step.variables.index(abs(literal)) if literal else 0
        rows.append((code, one, other, mask, mask if literal > 0 else 0))
    return np.array(rows, np.int64).reshape(-1, 5)


def _table_size(states: int) -> int:
    return 1 << (states + states // 4).bit_length()


def _payment(weight: int) -> list[BitInstruction]:
    return [(PAY, limb, amount, 0, 0, 0) for limb, amount in enumerate(_limbs(weight))]


def _limbs(number: int) -> list[int]:
    return [(number >> shift) & (2**LIMB - 1) for shift in range(0, number.bit_length(), LIMB)]


def _number(limbs: list[int]) -> int:
    return sum(limb << (LIMB * place) for place, limb in enumerate(limbs))
