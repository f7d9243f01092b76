"""The program that is to be grounded. The engines that work from the encoding see this, and no puzzle."""

import pickle
import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from pysolve.declarations.reading import Declarations
from pysolve.declarations.schema import beyond_grounding
from pysolve.errors import Declined
from pysolve.syntax.atoms import Facts, fact_atoms
from pysolve.syntax.limits import MAX_INT
from pysolve.syntax.predicates import count_disjunctive, is_objective, mentioned
from pysolve.syntax.statements import Statement

if TYPE_CHECKING:
    from pysolve.ground.functions import Functions

RULE, MINIMIZE, PROJECT, OUTPUT, EXTERNAL, ASSUMPTION, HEURISTIC, EDGE, THEORY = range(1, 10)


Objective = dict[int, list[tuple[int, int]]]
"""A ground objective: for each priority, literals with their weights."""


def cost_under(objective: Objective, is_true: Callable[[int], bool]) -> tuple[int, ...]:
    """Add up the weights of the true literals, the highest priority first. clasp's own cost wraps at 32 bits."""
    levels = (objective[priority] for priority in sorted(objective, reverse=True))
    return tuple(sum(weight for literal, weight in level if is_true(literal)) for level in levels)


def has_line(aspif: bytes, *kinds: int) -> bool:
    """Whether the aspif has a statement of any of these kinds."""
    return any(b"\n%d " % kind in aspif for kind in kinds)


def as_aspif(statements: Iterable[str]) -> bytes:
    """Make a whole aspif program of these lines."""
    return "\n".join(["asp 1 0 0", *statements, "0\n"]).encode()


_OBJECTIVE_LINE = rb"\n%d .*" % MINIMIZE
_DISJUNCTIVE_LINE = rb"\n%d 0 (?![01] )" % RULE
"""The start of a disjunctive rule in aspif: no choice, and several atoms in the head."""


class GroundFile(NamedTuple):
    """A file that needs no grounding: aspif, CNF or WCNF."""

    file: str
    text: str
    aspif: bytes
    """The same program in aspif, checked, and in the form that clingo writes."""
    atoms: int
    constraint_lines: tuple[int, ...]
    """For each integrity constraint in `aspif`, the line of `text` that it comes from."""

    def has_large_weights(self) -> bool:
        """Whether the file's objective has a weight past 32 bits, as one from WCNF can."""
        objectives = b" ".join(re.findall(_OBJECTIVE_LINE, self.aspif))
        return any(int(number) > MAX_INT for number in re.findall(rb"[0-9]{10,}", objectives))


class Program(NamedTuple):
    """An encoding with an instance's facts, or a program that stands alone."""

    encoding: tuple[Statement, ...] = ()
    rules: tuple[Statement, ...] = ()
    """The instance's own rules, and added ones."""
    facts: Facts = {}  # noqa: RUF012
    """The declared inputs, or a board's facts. Any other fact is one of the statements."""
    declarations: Declarations = Declarations()
    constants: tuple[tuple[str, str], ...] = ()
    """What `-c` sets."""
    incremental_parts: tuple[Statement, ...] | None = None
    """Under `#include <incmode>`, the parts other than base."""
    ground: GroundFile | None = None
    """The file, if the program is ground already. It then takes the place of all the above."""
    functions: "Functions | None" = None
    """The functions that the program calls with `@`."""
    system: str | None = None
    """`clingo-dl` or `clingcon`, if the program uses that system's theory atoms."""
    warn: tuple[str, ...] = ()
    """clingo's `--warn` options."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle a board's encoding apart from its facts, so that a batch pays for the encoding only once."""
        if not self.facts:
            return Program, tuple(self)
        board = self._replace(encoding=(), declarations=Declarations())
        return _board_under, (_pickled_rules(self.encoding, self.declarations), tuple(board))

    @property
    def statements(self) -> tuple[Statement, ...]:
        return self.encoding + self.rules

    @property
    def everything(self) -> tuple[Statement, ...]:
        """The statements of all parts."""
        return self.statements + (self.incremental_parts or ())

    @property
    def whole_encoding(self) -> tuple[Statement, ...]:
        """The statements of all parts, without the instance's own."""
        return self.encoding + (self.incremental_parts or ())

    def ground_facts(self, statements: Iterable[Statement] | None = None) -> list[str]:
        """Return the facts to ground with these statements. Raise `Declined` if clingo could not hold them."""
        if reason := beyond_grounding(self.facts, self.declarations.inputs):
            raise Declined(reason)
        facts = dict(self.facts)
        for name, declared in self.declarations.inputs.items():
            numbers = (term for args in facts.get(name, ()) for term in args if isinstance(term, int))
            if declared.unbounded and any(abs(number) > MAX_INT for number in numbers):
                if declared.signature in mentioned(self.everything if statements is None else statements):
                    raise Declined(f"{declared.signature} does not fit clingo's 32-bit integers")
                del facts[name]
        return fact_atoms(facts)

    def may_optimise(self) -> bool:
        """Whether the program states an objective, which may still ground to nothing."""
        if self.ground:
            return has_line(self.ground.aspif, MINIMIZE)
        return any(map(is_objective, self.everything))

    def may_choose(self) -> bool:
        """Whether the program has a choice, a disjunction or a `not`. Without those, there is nothing to search."""
        if self.ground:
            return True
        return self.has_disjunction() or any("{" in each.code or "not " in each.code for each in self.everything)

    def may_hide(self) -> bool:
        """Whether some atoms may not be shown."""
        return bool(self.ground) or any(statement.code.startswith("#show") for statement in self.everything)

    def has_disjunction(self) -> bool:
        if self.ground:
            return bool(re.search(_DISJUNCTIVE_LINE, self.ground.aspif))
        return count_disjunctive(self.everything) > 0

    def has_projection(self) -> bool:
        """Whether the program has `#project` statements."""
        if self.ground:
            return has_line(self.ground.aspif, PROJECT)
        return any(statement.code.startswith("#project") for statement in self.everything)

    def refuse_steps(self) -> None:
        """Raise `Declined` if the program is grounded in steps, and so has no one ground form."""
        if self.incremental_parts is not None:
            raise Declined(
                "#include <incmode> grounds and solves in turns, which only solve and count do, by engine asp"
            )

    def refuse_theory(self) -> None:
        """Raise `Declined` if the program needs clingo-dl or clingcon."""
        if self.system:
            raise Declined(f"this is a program for {self.system}, which only solve takes, with engine auto or asp")

    def without_objective(self) -> "Program":
        if self.ground:
            return self._replace(ground=self.ground._replace(aspif=re.sub(_OBJECTIVE_LINE, b"", self.ground.aspif)))

        def rest(statements: Iterable[Statement]) -> tuple[Statement, ...]:
            return tuple(statement for statement in statements if not is_objective(statement))

        return self._replace(
            encoding=rest(self.encoding),
            rules=rest(self.rules),
            incremental_parts=self.incremental_parts and rest(self.incremental_parts),
        )


_latest_rules: tuple[Any, bytes] = (None, b"")
"""The encoding and declarations that were last pickled or unpickled, with their pickle."""


def _pickled_rules(*rules: object) -> bytes:
    global _latest_rules
    if (latest := _latest_rules)[0] != rules:
        latest = _latest_rules = rules, pickle.dumps(rules)
    return latest[1]


def _board_under(pickled_rules: bytes, board: tuple[Any, ...]) -> Program:
    global _latest_rules
    if (latest := _latest_rules)[1] != pickled_rules:
        latest = _latest_rules = pickle.loads(pickled_rules), pickled_rules
    encoding, declarations = latest[0]
    return Program(*board)._replace(encoding=encoding, declarations=declarations)
