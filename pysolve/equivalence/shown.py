"""Which predicates a program shows. Two programs are compared on those that both show."""

import re
from contextlib import suppress

from pysolve.errors import Declined
from pysolve.ground.aspif import split_outputs
from pysolve.ground.grounding import Grounding
from pysolve.syntax.atoms import signature
from pysolve.syntax.predicates import defined, mentioned, name_of, selection, shown_terms, words


class Shown:
    """What one program shows. A signature keeps its sign, so `-a/1` and `a/1` differ."""

    def __init__(self, grounding: Grounding) -> None:
        self._program, self._statements = grounding.program, grounding.program.everything
        self._selected, self._terms = selection(self._statements)
        self.signatures = (self._selected or set()) | shown_terms(self._terms)
        """The predicates in the ground program's output. If there is no aspif, they are read from the source."""
        if self._selected is None:
            self.signatures |= defined(self._statements)
        with suppress(Declined):
            self.signatures = set(map(signature, split_outputs(grounding.aspif())[0]))

    def lacks(self, predicate: str) -> bool:
        """Whether the program could not show this predicate, on any instance.

        That none of its atoms is in the ground program is not enough: the absence may be the very difference.
        """
        return not (predicate in self.signatures or self._shows_as_atom(predicate) or self._shows_as_term(predicate))

    def _shows_as_atom(self, predicate: str) -> bool:
        if self._selected is not None:
            return predicate in self._selected
        inputs = {declared.signature for declared in self._program.declarations.inputs.values()}
        if predicate.startswith("-"):
            negated = re.compile(rf"-\s*{name_of(predicate[1:])}(?![\w'])")
            return any(negated.search(statement.code) for statement in self._statements)
        return predicate in defined(self._statements) | inputs

    def _shows_as_term(self, predicate: str) -> bool:
        positive = predicate.removeprefix("-")
        if positive in shown_terms(self._terms):
            return True
        if all(shown_terms([statement]) for statement in self._terms):
            return False
        # `#show X : ...` can show a number, a string, a tuple, or any function that the program has as a term.
        name = name_of(positive)
        return not name or (name in words(self._statements) and positive not in mentioned(self._statements))
