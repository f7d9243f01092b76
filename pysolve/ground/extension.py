"""Extend a ground program by rules about its solutions: their distance from others, and their cost."""

from collections.abc import Iterable
from itertools import chain

from pysolve.errors import Declined
from pysolve.events import Cost
from pysolve.ground.aspif import split_objective
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import MINIMIZE, RULE, GroundFile, Program
from pysolve.syntax.atoms import Atoms
from pysolve.syntax.limits import MAX_INT

Terms = list[tuple[int, int]]
"""Literals with their weights."""


class Extension:
    """A ground program with more statements. Its own atoms keep their numbers, and it shows the same terms."""

    def __init__(self, grounding: Grounding) -> None:
        self._grounding, self._aspif = grounding, grounding.aspif()
        self._atoms = grounding.atoms
        self._lines: list[str] = []
        self._shown = {term: self._literal_for(its) for term, its in grounding.outputs().conditions.items()}

    def exclude(self, solution: Atoms) -> None:
        """Forbid every answer set that shows just these atoms."""
        self._rule([], [-literal for literal, _ in self._differences(solution)])

    def keep_within(self, limits: Cost) -> None:
        """Forbid any cost above these limits, at each priority by itself."""
        objective = split_objective(self._aspif)[0]
        for priority, limit in zip(sorted(objective, reverse=True), limits, strict=True):
            self._at_most(objective[priority], limit)

    def minimise_distance(self, solution: Atoms) -> None:
        """Replace the objective by the number of shown atoms that differ from this solution's."""
        self._replace_objective(self._differences(solution))

    def maximise_distance(self, others: Iterable[Atoms]) -> None:
        """Replace the objective by minus the distance to the nearest of some solutions.

        That is a binary number, which is chosen freely and may exceed none of the distances.
        """
        bits = [(self._new_atom(), 2**place) for place in range(max(1, len(self._shown).bit_length()))]
        self._rule([atom for atom, _ in bits], [], is_choice=True)
        for other in others:
            self._at_most([*bits, *((literal, -1) for literal, _ in self._differences(other))], 0)
        self._replace_objective([(atom, -weight) for atom, weight in bits])

    def program(self) -> Program:
        """Return the extended program, which keeps the declarations and facts of the first."""
        aspif = self._aspif.removesuffix(b"0\n") + "\n".join([*self._lines, "0\n"]).encode()
        return self._grounding.program._replace(ground=GroundFile("<extended>", "", aspif, self._atoms, ()))

    def _differences(self, solution: Atoms) -> Terms:
        return [(-literal if term in solution else literal, 1) for term, literal in self._shown.items()]

    def _literal_for(self, conditions: list[list[int]]) -> int:
        if len(conditions) == 1 and len(conditions[0]) == 1:
            return conditions[0][0]
        atom = self._new_atom()
        for condition in conditions:
            self._rule([atom], condition)
        return atom

    def _new_atom(self) -> int:
        self._atoms += 1
        return self._atoms

    def _at_most(self, terms: Terms, limit: int) -> None:
        limit -= sum(weight for _, weight in terms if weight < 0)
        terms = [(literal, weight) if weight > 0 else (-literal, -weight) for literal, weight in terms if weight]
        total = sum(weight for _, weight in terms)
        if limit < total > MAX_INT:
            raise Declined("the objective's weights are too large to be stated as a constraint")
        if limit < total:
            self._add(RULE, 0, 0, 1, max(limit + 1, 0), len(terms), *chain.from_iterable(terms))

    def _replace_objective(self, terms: Terms) -> None:
        self._aspif = split_objective(self._aspif)[1]
        self._add(MINIMIZE, 0, len(terms), *chain.from_iterable(terms))

    def _rule(self, head: list[int], body: list[int], *, is_choice: bool = False) -> None:
        self._add(RULE, int(is_choice), len(head), *head, 0, len(body), *body)

    def _add(self, *numbers: int) -> None:
        self._lines.append(" ".join(map(str, numbers)))
