"""An instance, together with the rules that it is to be solved under."""

from collections.abc import Iterable
from typing import NamedTuple

from pysolve.errors import Declined
from pysolve.program.atoms import Facts, fact_atoms
from pysolve.program.declarations import Declarations
from pysolve.program.evaluate import as_options
from pysolve.program.limits import MAX_INT
from pysolve.program.predicates import mentioned
from pysolve.program.schema import beyond_grounding
from pysolve.program.statements import Statement


class Instance(NamedTuple):
    """What `load` and `parse` return. Only `file`, `puzzle` and `facts` are public.

    It holds all the text that solving needs, so it can be pickled and solved elsewhere.
    """

    file: str
    puzzle: str | None
    facts: Facts
    declarations: Declarations
    encoding: tuple[Statement, ...]
    rules: tuple[Statement, ...] = ()
    """The instance's own rules, and added ones."""
    constants: tuple[tuple[str, str], ...] = ()
    edited: bool = False
    """The encoding is not the one that the puzzle's Python extras were written for."""
    extended: str | None = None
    """Why `facts` and the encoding are not the whole problem, if so."""
    without: tuple[str, ...] = ()
    """The names of the rules that are switched off."""
    checkable: bool = True
    """Every solution is one of the puzzle: added rules can at most rule some out."""
    warnings: tuple[str, ...] = ()

    @property
    def statements(self) -> tuple[Statement, ...]:
        return self.encoding + self.rules

    def options(self) -> list[str]:
        """The constants, as clingo's options."""
        return as_options(self.constants)

    def ground_facts(self, statements: Iterable[Statement] | None = None) -> list[str]:
        """The facts to ground with these statements. Raises `Declined` if clingo could not hold them."""
        if reason := beyond_grounding(self.facts, self.declarations.inputs):
            raise Declined(reason)
        facts = dict(self.facts)
        for name, declared in self.declarations.inputs.items():
            numbers = (term for args in facts.get(name, ()) for term in args if isinstance(term, int))
            if declared.unbounded and any(abs(number) > MAX_INT for number in numbers):
                if declared.signature in mentioned(self.statements if statements is None else statements):
                    raise Declined(f"{declared.signature} does not fit clingo's 32-bit integers")
                del facts[name]
        return fact_atoms(facts)

    def __repr__(self) -> str:
        return f"<Instance {self.file!r}: {self.puzzle or 'program'}, {sum(map(len, self.facts.values()))} facts>"

    def _repr_svg_(self) -> str | None:
        from pysolve.drawing import svg_of

        return svg_of(self, [])
