"""A cheap bound on the numbers that grounding computes. It spares most programs the exact check of `overflow`.

Up to the first wrap, every variable holds a true value that stands in the text or in a ground atom. So a statement
cannot be the first to wrap if its terms fit when every variable has the largest such value.
"""

import re
import resource
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from pysolve.syntax.evaluate import BINARY, Constants, Tokens, number_of
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.predicates import identifiers
from pysolve.syntax.shapes import MANY, by_shape
from pysolve.syntax.statements import Statement
from pysolve.syntax.wrapping import constant_value

if TYPE_CHECKING:
    from pysolve.ground.extents import Extents

_HUGE = 2**80
_TUPLE_BYTES = 32
"""The least memory that gringo takes for a tuple of an aggregate. It holds every one of them."""

_ARITHMETIC = re.compile(r"[\w')|]\s*[-+*|]|(?<!:)-\s*[_A-Z(]")
_ASSIGNMENT = re.compile(r"[A-Z)][\w']*\s*=+\s*(?:#count|#sum|\{)|\}\s*=+\s*[-(_A-Z]")
_EQUALITY = re.compile(r"(?<![<>!=])=")
_DEFINES_NOTHING = (":-", ":~", "#show", "#minimi", "#maximi", "#edge", "#heuristic", "#project")
_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"0" * 9)


def suspects(
    statements: Sequence[Statement], facts: str, constants: Constants, extents: "Extents", has_calls: bool
) -> set[Statement]:
    """Return the statements that may have wrapped when they were grounded. `facts` has one fact a line."""
    groups = by_shape(statements)
    computing = list(filter(_computes, groups))
    if not computing:
        return set()
    if has_calls:  # A function may give any number.
        return {statement for shape in computing for statement in groups[shape]}
    values = (abs(constant_value(name, constants) or 0) for name in constants)
    code = " ".join(groups)
    in_runs = (_largest_in(statement.code) for statement in statements if statement.run_of)
    written = max(_largest_in(code), _largest_read(facts, code), *in_runs, *values)
    defining = [shape for shape in computing if not shape.startswith(_DEFINES_NOTHING)]
    tuples = _most_tuples()
    estimate = _estimate(defining, written, extents.atoms, tuples)
    doubtful = [shape for shape in computing if _may_wrap(shape, estimate, tuples)]
    found: set[Statement] = set()
    for shape in doubtful:
        measured = _largest_matched(groups[shape], extents)
        if measured is None or _may_wrap(shape, max(written, measured), tuples):
            found.update(groups[shape])
    return found


def with_large_constants(statements: Sequence[Statement], constants: Constants) -> list[Statement]:
    """Return the statements whose constant arithmetic may not fit.

    In a short program, all are returned unexamined, apart from runs of facts.
    """
    largest = max([1, *(abs(constant_value(name, constants) or 0) for name in constants)])
    if largest > MAX_INT:
        return list(statements)
    groups = by_shape(statements).items()
    is_short = len(statements) < MANY
    found = {id(each) for shape, its in groups if is_short or _may_hold_large(shape, largest) for each in its}
    return [statement for statement in statements if id(statement) in found]


def may_divide_the_least(statements: Sequence[Statement], facts: str, constants: Constants) -> bool:
    """Whether the text suggests both the least number and a division by -1, which together would crash clingo."""
    code = " ".join([*(statement.code for statement in statements if not statement.run_of), *constants.values()])
    if "/" not in code and "\\" not in code:
        return False
    is_written = any(start in code for start in ("214748364", "0x7", "0x8")) or "214748364" in facts
    has_least = is_written or ("**" in code and re.search(r"\*\*\s*31", code))
    return bool(has_least and re.search(r"[/\\]\s*+[^0-9]", code))


def _may_hold_large(code: str, largest: int) -> bool:
    return _largest_in(code) > MAX_INT or (_computes(code) and _reach(code, largest) > MAX_INT)


@lru_cache(maxsize=1024)
def _computes(code: str) -> bool:
    if code.startswith(("#const", "#theory")):
        return False
    return bool(_ARITHMETIC.search(code) or "#sum" in code or ("=" in code and _ASSIGNMENT.search(code)))


def _largest_read(facts: str, code: str) -> int:
    """Bound the numbers in the facts that the code reads.

    A large one does no harm in an unread fact, like a modulus.
    """
    if (largest := _largest_in(facts)) < 10**7:
        return largest
    return _largest_in(" ".join(line for line in facts.split("\n") if line.partition("(")[0].lstrip("-") in code))


def _largest_in(text: str) -> int:
    """Return an upper bound on the numbers in the text."""
    if "0x" in text:
        return MAX_INT + 1
    digits = text.encode(errors="replace").translate(_DIGITS_ALIKE)
    length = 1
    while length < 10 and b"0" * (length + 1) in digits:
        length += 1
    return int(10**length)


def _most_tuples() -> int:
    peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return _rounded_up(peak_bytes // _TUPLE_BYTES)


def _estimate(defining: Sequence[str], written: int, atoms: int, tuples: int) -> int:
    """Bound the numbers in all ground atoms from the rules alone, without reading any atom.

    Where rules only add constants, each atom adds one such constant at most.
    """
    step = max((_reach(code, _HUGE // 4) - _HUGE // 4 for code in defining), default=0)
    assigning = list(filter(_ASSIGNMENT.search, defining))
    if any("#sum" in code for code in assigning):
        return _HUGE
    return _rounded_up(max(written, tuples if assigning else 0) + step * atoms)


def _largest_matched(statements: Iterable[Statement], extents: "Extents") -> int | None:
    """Return the largest number in the atoms that these statements may match. None if those are too many to read."""
    names = set(identifiers(" ".join(statement.code.partition(":")[2] for statement in statements)))
    largest = 0
    for signature in extents.signatures:
        if signature[0] in names and signature[1]:
            if (extent := extents.of(*signature)) is None:
                return None
            largest = max(largest, *(abs(end) for its in extent.ranges for end in its))
    return largest


@lru_cache(maxsize=1024)
def _may_wrap(code: str, largest: int, tuples: int) -> bool:
    largest *= 2  # Matching `p(X-n)` can bind X to the sum of two values.
    if "#sum" in code and _reach(code, largest) * tuples > MAX_INT:
        return True
    if _ASSIGNMENT.search(code):
        largest = _reach(code, largest) * tuples if "#sum" in code else max(largest, tuples)
    return _reach(code, largest) > MAX_INT


@lru_cache(maxsize=1024)
def _reach(code: str, largest: int) -> int:
    """Bound the value of any term, given the largest of a variable. An equation can feed one term into another."""
    bound = _Bound(code, largest)
    for _ in range(min(len(_EQUALITY.findall(code)), bound.computed_terms - 1)):
        bound = _Bound(code, bound.reach)
    return bound.reach


def _rounded_up(number: int) -> int:
    """Round up to a power of two, so that the instances of a batch share their cached verdicts."""
    return 1 << number.bit_length()


class _Bound(Tokens):
    """A parser that reads any text as a run of terms, and evaluates each to a bound on its magnitude."""

    def __init__(self, code: str, largest: int) -> None:
        super().__init__(_with_brackets_for_bars(code.replace(":-", ": ")))
        self.largest = self.reach = largest
        self.computed_terms = 0
        while self.token:
            self.whole_term()

    def whole_term(self) -> int:
        value = self.operand()
        if self.token and self.token[0] in BINARY:
            self.computed_terms += 1
        return self.term(value, 0)

    def term(self, value: int, level: int) -> int:
        while sign := self.operator(level):
            other = self.term(self.operand(), BINARY[sign][0] - (sign == "**"))
            value = min(_HUGE, _combined(sign, value, other))
            self.reach = max(self.reach, value)
        return value

    def operand(self) -> int:
        if self.token is None:
            return 0
        token = self.take()
        if token[1]:
            return min(_HUGE, number_of(token[0]))
        if token[0] in ("-", "~"):
            return self.operand() + (token[0] == "~")
        if token[0] == "(" or (token[2] and self.accept("(")):
            values = [0]
            while self.token and not self.accept(")"):
                values.append(self.whole_term())
            return max(values)
        return self.largest if token[0][0].isalpha() or token[0][0] == "_" else 0


def _with_brackets_for_bars(code: str) -> str:
    """Replace `|X|` by `(X)`, which is as large. A bar closes if it follows an operand, as a disjunction's does too."""
    if "|" not in code:
        return code
    code = re.sub(r"(?<=[\w')])(?<!\bnot)(\s*\|)+", lambda bars: ")" * bars[0].count("|"), code)
    return code.replace("|", "(")


def _combined(sign: str, one: int, other: int) -> int:
    if sign in ("+", "-"):
        return one + other
    if sign == "*":
        return one * other
    if sign == "**":
        return int(max(one, 1) ** min(other, _HUGE.bit_length()))
    if sign in ("/", "\\"):
        return one
    return max(one, other) * (1 if sign == ".." else 2)
