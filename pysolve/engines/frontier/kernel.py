"""The inner loop of the compiled sweep, for numba. It follows the same instructions as the plain sweep.

Everything is an array of 64-bit words. A state is a row: its closure, its bits, its least weight, its count and, if
solutions are listed, a capped number of ways and a link. Weights and counts are limbs of `LIMB` bits, lowest first.

It is all in one file because numba would not notice a change to a helper in another, and would use its stale cache.
"""

from typing import NamedTuple, cast

import numba
import numpy as np
from numpy.typing import NDArray

from pysolve.engines.frontier.instructions import (
    AFFIRM,
    CARRY,
    CLASH,
    CLEAR,
    CLOSE,
    COUNT,
    DENY,
    FORBID,
    JOIN_ACYCLIC,
    MOST_GUESSES,
    OPEN,
    REACH,
    WRITE,
)
from pysolve.runtime.compiling import Function, compiled

Words = NDArray[np.int64]

LIMB = 62
PAY = 7
"""An extra instruction on the bits, (PAY, limb, a): add a to that limb of the weight."""
NO_LINK = -1
TOO_MANY_STATES, TOO_MANY_LINKS, TOO_FEW_LIMBS = -1, -2, -3

_LIMB_MASK = (1 << LIMB) - 1
_MIX = 0x2545F4914F6CDD1D
_MEMO = 512
"""How many patterns of read bits have their transitions remembered."""


class Shape(NamedTuple):
    """The layout of a state's row: where each part after the closure starts, and what else a step must know."""

    bits: int
    weight: int
    total: int
    ways: int
    """The column of the capped number of ways, which the link follows. A row that ends here has neither."""
    slots: int
    modulus: int
    """The modulus of the count, or 0 for an exact count."""
    limit: int
    step: int


def _helper(function: Function) -> Function:
    """Compile a function for inlining, with no reference counts, which would cost more than its work.

    The function must allocate nothing.
    """
    return cast(Function, numba.njit(_nrt=False, forceinline=True, no_cpython_wrapper=True)(function))


@_helper
def _hash(rows: Words, row: int, words: int) -> int:
    mixed = 0
    for word in range(words):
        mixed = (mixed ^ rows[row, word]) * _MIX
        mixed ^= (mixed >> 29) & 0x7FFFFFFFF
    return ((mixed * _MIX) >> 1) & 0x7FFFFFFFFFFFFFFF


@_helper
def _same(rows: Words, row: int, others: Words, other: int, words: int) -> bool:
    difference = 0
    for word in range(words):
        difference |= rows[row, word] ^ others[other, word]
    return difference == 0


@_helper
def _copy(rows: Words, row: int, source: Words, origin: int, words: int) -> None:
    for word in range(words):
        rows[row, word] = source[origin, word]


# The bits


@_helper
def _follow_bits(trail: Words, level: int, code: Words, first: int, end: int, words: int) -> bool:  # noqa: C901
    """Apply instructions to the trail's row `level`: `words` words of bits, then a weight. False if the state dies."""
    for at in range(first, end):
        kind, bit, a = code[at, 0], code[at, 1], code[at, 2]
        word, shift = bit >> 6, bit & 63
        if kind == CLEAR:
            trail[level, word] &= ~(1 << shift)
        elif kind == WRITE:
            trail[level, word] |= a << shift
        elif kind == COUNT:
            before = trail[level, word] >> shift & (1 << a) - 1
            need = max(before - code[at, 3], 0)
            if need > code[at, 4] and not code[at, 5]:
                return False
            trail[level, word] ^= (before ^ min(need, code[at, 4] + 1)) << shift
        elif kind == PAY:
            for limb in range(words + bit, trail.shape[1] - 1):
                a += trail[level, limb]
                trail[level, limb] = a & _LIMB_MASK
                a >>= LIMB
        elif kind not in (FORBID, CARRY, CLASH):
            return False
        elif trail[level, word] >> shift & 1:
            if kind == CARRY:
                trail[level, word] &= ~(1 << shift)
                trail[level, a >> 6] |= 1 << (a & 63)
            elif kind == FORBID or trail[level, a >> 6] >> (a & 63) & 1:
                return False
    return True


@_helper
def _find_transitions(trail: Words, code: Words, starts: Words, words: int, transitions: Words, first: int) -> int:
    """Set the variables in every way, depth first, from row 0 of the trail. Returns where the transitions end.

    A transition has the new bits, the weight, and a last word with the variables' values.
    """
    variables, last = len(starts) // 2, trail.shape[1] - 1
    depth, values, end = 0, 0, first
    while True:
        if depth == variables:
            if end - first == 1 << MOST_GUESSES:
                raise AssertionError("a step has more transitions than guesses allow")
            _copy(transitions, end, trail, depth, last)
            transitions[end, last] = values
            end += 1
        else:
            branch = 2 * depth + (values >> depth & 1)
            _copy(trail, depth + 1, trail, depth, last)
            depth += 1
            if _follow_bits(trail, depth, code, starts[branch], starts[branch + 1], words):
                continue
        while depth and values >> depth - 1 & 1:
            depth -= 1
            values ^= 1 << depth
        if not depth:
            return end
        depth -= 1
        values |= 1 << depth


@_helper
def _remembered_transitions(
    memo: Words, trail: Words, code: Words, starts: Words, transitions: Words, used: int
) -> tuple[int, int]:
    """Find or make the memo's entry for the bits in row 0 of the trail.

    Returns the entry's index, and the number of transitions in use. An entry has those bits, and where their
    transitions start and end.
    """
    words = memo.shape[1] - 2
    if used > 4 * _MEMO:
        for entry in range(_MEMO):
            memo[entry, words] = -1
        used = 0
    entry = _hash(trail, 0, words) >> 40 & _MEMO - 1
    if memo[entry, words] < 0 or not _same(memo, entry, trail, 0, words):
        _copy(memo, entry, trail, 0, words)
        memo[entry, words] = used
        memo[entry, words + 1] = used = _find_transitions(trail, code, starts, words, transitions, used)
    return entry, used


# The closure. `Closures` says what its rows mean. `places` has each row's word and shift, and `column` the lowest
# bit of each row in a word.


@_helper
def _row(cases: Words, case: int, places: Words, slot: int) -> int:
    return int(cases[case, places[slot, 0]] >> places[slot, 1] & (1 << len(places)) - 1)


@_helper
def _found(cases: Words, case: int, places: Words, column: int, atoms: int) -> bool:
    for word in range(places[-1, 0] + 1):
        cases[case, word] &= ~(column * atoms)
    return atoms != 1 << len(places) - 1


@_helper
def _join(cases: Words, case: int, places: Words, column: int, source: int, reached: int) -> bool:
    slots = len(places) - 1
    if not _row(cases, case, places, source):
        return _found(cases, case, places, column, reached)
    erased = (2 << slots) - 1 if reached == 1 << slots else 0
    if erased and _row(cases, case, places, slots) >> source & 1:
        return False
    for word in range(places[-1, 0] + 1):
        reaching = cases[case, word] >> source & column
        cases[case, word] = cases[case, word] & ~(reaching * erased) | reaching * reached
    return True


@_helper
def _affirm(cases: Words, case: int, places: Words, slot: int) -> bool:
    reached = _row(cases, case, places, slot)
    cases[case, places[-1, 0]] |= reached << places[-1, 1]
    return reached != 1 << len(places) - 1


@_helper
def _heir(cases: Words, case: int, places: Words, slot: int) -> int:
    """Find an open atom that reaches the closing one, and so can be wanted in its place.

    Returns that atom's slot, `slot` itself if no such atom is needed, or -1 if one is needed and there is none.
    """
    wanted = _row(cases, case, places, len(places) - 1)
    if not wanted >> slot & 1:
        return slot
    first = -1
    for other in range(len(places) - 2, -1, -1):
        if other != slot and _row(cases, case, places, other) >> slot & 1:
            if wanted >> other & 1:
                return slot
            first = other
    return first


@_helper
def _follow_closure(  # noqa: C901
    cases: Words, case: int, code: Words, values: int, places: Words, column: int
) -> tuple[int, bool]:
    """Apply the closure instructions to row `case`, the top of the stack `cases`.

    A row's last word is the instruction to start at. Where a case splits, the other half is left below it on the stack.
    Returns the new top row, and whether its state lives.
    """
    slots, last = len(places) - 1, cases.shape[1] - 1
    for at in range(cases[case, last], len(code)):
        if values & code[at, 3] != code[at, 4]:
            continue
        kind, one, other = code[at, 0], code[at, 1], code[at, 2]
        lives = True
        if kind == OPEN:
            cases[case, places[one, 0]] |= 1 << places[one, 1] + one
        elif kind == REACH:
            lives = _found(cases, case, places, column, _row(cases, case, places, one))
        elif kind == AFFIRM:
            lives = _affirm(cases, case, places, one)
        elif kind == CLOSE:
            heir = _heir(cases, case, places, one)
            if heir < 0:
                return case, False
            if heir != one:  # Either the heir is false, and another is needed, or it is true.
                _copy(cases, case + 1, cases, case, last)
                _join(cases, case, places, column, heir, 1 << slots)
                cases[case, last] = at
                case += 1
                _affirm(cases, case, places, heir)
            for word in range(places[-1, 0] + 1):
                cases[case, word] &= ~(column << one)
            cases[case, places[one, 0]] &= ~((2 << slots) - 1 << places[one, 1])
        else:
            reached = 1 << slots if kind == DENY else _row(cases, case, places, other)
            lives = not (kind == JOIN_ACYCLIC and reached >> one & 1) and _join(
                cases, case, places, column, one, reached
            )
        if not lives:
            return case, False
    return case, True


# The table of states


@_helper
def _place_of(table: Words, states: Words, new: Words, row: int, words: int, size: int) -> int:
    """Look a state up in the hash table, and return its number. A new one is entered as number `size`."""
    mixed = _hash(new, row, words)
    tag, at = mixed >> 32, mixed >> 8 & len(table) - 1
    while table[at]:
        entry = table[at]
        if entry >> 32 == tag and _same(states, (entry & 0xFFFFFFFF) - 1, new, row, words):
            return int(entry & 0xFFFFFFFF) - 1
        at = at + 1 & len(table) - 1
    table[at] = tag << 32 | size + 1
    return size


@_helper
def _compare_weights(new: Words, row: int, states: Words, place: int, shape: Shape) -> int:
    for limb in range(shape.total - 1, shape.weight - 1, -1):
        if new[row, limb] != states[place, limb]:
            return int(new[row, limb] - states[place, limb])
    return 0


@_helper
def _add_count(after: Words, place: int, states: Words, state: int, shape: Shape) -> bool:
    """Add a state's count to that of its successor. Returns False if the sum needs another limb."""
    if shape.modulus:
        total = after[place, shape.total] + states[state, shape.total]
        after[place, shape.total] = total - shape.modulus if total >= shape.modulus else total
        return True
    carry = 0
    for limb in range(shape.total, shape.ways):
        carry += after[place, limb] + states[state, limb]
        after[place, limb] = carry & _LIMB_MASK
        carry >>= LIMB
    return not carry


@_helper
def _link(
    after: Words, place: int, states: Words, state: int, values: int, shape: Shape, links: Words, top: int
) -> int:
    """Note one more way to a state, and return the new number of links.

    A link is a step's number, its values, the link before it, and a link with other ways to the same state.
    """
    old, new = after[place, shape.ways], states[state, shape.ways]
    after[place, shape.ways] = min(old + new, _LIMB_MASK)
    link = after[place, shape.ways + 1]
    if old < shape.limit:
        links[top, 3] = link if old else NO_LINK
        link = after[place, shape.ways + 1] = top
        top += 1
    elif new < old:  # With enough solutions on either side, the side with more is kept.
        return top
    links[link, 0], links[link, 1], links[link, 2] = shape.step, values, states[state, shape.ways + 1]
    return top


@compiled
def advance(
    states: Words,
    after: Words,
    table: Words,
    shape: Shape,
    read: Words,
    bit_code: Words,
    starts: Words,
    closure_code: Words,
    places: Words,
    column: int,
    links: Words,
    top: int,
) -> tuple[int, int]:
    """Take one step from `states` into `after`. Returns the number of new states, and the number of links.

    If an array is too small, `TOO_MANY_STATES`, `TOO_MANY_LINKS` or `TOO_FEW_LIMBS` replaces the number of states.
    """
    words, width = shape.weight - shape.bits, shape.total - shape.bits + 1
    trail = np.zeros((len(starts) // 2 + 1, width), np.int64)
    memo = np.empty((_MEMO, words + 2), np.int64)
    transitions = np.empty((4 * _MEMO + (1 << MOST_GUESSES), width), np.int64)
    cases = np.zeros((len(closure_code) + 1, shape.total + 1), np.int64)
    size, used = 0, len(transitions)
    for state in range(len(states)):
        for word in range(words):
            trail[0, word] = states[state, shape.bits + word] & read[word]
        entry, used = _remembered_transitions(memo, trail, bit_code, starts, transitions, used)
        for transition in range(memo[entry, words], memo[entry, words + 1]):
            _start_case(cases, states, state, transitions, transition, read, shape)
            values, case = transitions[transition, width - 1], 0
            while case >= 0:
                case, lives = _follow_closure(cases, case, closure_code, values, places, column)
                if lives:
                    if size == len(after):
                        return TOO_MANY_STATES, top
                    place = _place_of(table, after, cases, case, shape.weight, size)
                    order = -1 if place == size else _compare_weights(cases, case, after, place, shape)
                    size += place == size
                    if not _merge(after, place, order, cases, case, states, state, shape):
                        return TOO_FEW_LIMBS, top
                    if order <= 0 and shape.limit:
                        if top == len(links):
                            return TOO_MANY_LINKS, top
                        top = _link(after, place, states, state, values, shape, links, top)
                case -= 1
    return size, top


@_helper
def _start_case(
    cases: Words, states: Words, state: int, transitions: Words, transition: int, read: Words, shape: Shape
) -> None:
    """Write the state after the transition into row 0 of `cases`, with its closure not yet changed."""
    _copy(cases, 0, states, state, shape.bits)
    for word in range(shape.bits, shape.weight):
        cases[0, word] = states[state, word] & ~read[word - shape.bits] | transitions[transition, word - shape.bits]
    carry = 0
    for limb in range(shape.weight, shape.total):
        carry += states[state, limb] + transitions[transition, limb - shape.bits]
        cases[0, limb] = carry & _LIMB_MASK
        carry >>= LIMB
    cases[0, shape.total] = 0


@_helper
def _merge(
    after: Words, place: int, order: int, cases: Words, case: int, states: Words, state: int, shape: Shape
) -> bool:
    """Merge a case into a state: a lighter one (`order` below 0) replaces it, and an equal one adds to its count.

    Returns False if the count needs another limb.
    """
    if order == 0:
        return _add_count(after, place, states, state, shape)
    if order < 0:
        _copy(after, place, cases, case, shape.total)
        for limb in range(shape.total, shape.ways):
            after[place, limb] = states[state, limb]
        if shape.limit:
            after[place, shape.ways] = 0
    return True


@compiled
def collect(links: Words, top: int, states: Words) -> int:
    """Drop the links that no state leads to, and return how many are left. Links only point to earlier ones."""
    moved = np.zeros(top + 1, np.int64)  # The last entry stands for NO_LINK.
    for state in range(len(states)):
        moved[states[state, -1]] = 1
    for link in range(top - 1, -1, -1):
        if moved[link]:
            moved[links[link, 2]] = moved[links[link, 3]] = 1
    moved[NO_LINK] = NO_LINK
    kept = 0
    for link in range(top):
        if moved[link]:
            links[kept, 0], links[kept, 1] = links[link, 0], links[link, 1]
            links[kept, 2], links[kept, 3] = moved[links[link, 2]], moved[links[link, 3]]
            moved[link] = kept
            kept += 1
    for state in range(len(states)):
        states[state, -1] = moved[states[state, -1]]
    return kept
