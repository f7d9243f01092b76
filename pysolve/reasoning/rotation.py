"""Model rotation: prove that many members of an explanation are needed, from one model.

A member is needed if some model breaks it and no other. Flipping one choice in such a model often gives a
model that breaks a neighbouring member instead. That takes a few local steps, where a solver would start anew.
"""

from collections import deque
from collections.abc import Container, Iterable, Iterator

from pysolve.translate.formula import Formula, Sum

_MAX_FLIPS = 100


class Rotation:
    """Model rotation over one formula. The formula must be tight, since unfounded loops are not looked for."""

    def __init__(self, formula: Formula) -> None:
        self._inputs = formula.inputs
        self._fixed = set(map(abs, formula.fixed))
        self._uses: dict[int, list[Sum]] = {}
        for total in formula.inequalities():
            for literal in total.literals:
                self._uses.setdefault(abs(literal), []).append(total)

    def needed(
        self, model: Iterable[int], first: int, members: Container[int], known: set[int], hard: Container[int]
    ) -> None:
        """Add to `known` the members that rotating this model proves to be needed.

        The model must have all `hard` literals, and all members but `first`.
        """
        true = set(model)
        path: list[tuple[int, Iterator[int], list[int]]] = [(first, self._choices(first), [])]
        while path:
            member, choices, _ = path[-1]
            if (choice := next(choices, None)) is None:
                _undo(true, path.pop()[2])
                continue
            flips: list[int] = []
            if self._flip(true, choice, flips):
                lost = {literal for each in flips for literal in (each, -each) if literal not in true}
                broken = [literal for literal in lost if literal in members]
                if (
                    member in true
                    and len(broken) == 1
                    and broken[0] not in known
                    and not any(each in hard for each in lost)
                ):
                    known.add(broken[0])
                    path.append((broken[0], self._choices(broken[0]), flips))
                    continue
            _undo(true, flips)

    def _choices(self, literal: int) -> Iterator[int]:
        """Yield the free variables that the literal is defined from."""
        found, seen = [abs(literal)], {abs(literal)}
        for variable in found:
            if variable not in self._inputs and variable not in self._fixed:
                yield variable
            fresh = set(map(abs, self._inputs.get(variable, ()))) - seen
            seen |= fresh
            found += fresh if len(found) < _MAX_FLIPS else ()

    def _flip(self, true: set[int], choice: int, flips: list[int]) -> bool:
        """Flip the choice, and then each defined variable that no longer fits. True if all constraints hold again."""
        pending: deque[Sum] = deque()
        variable: int | None = choice
        while variable is not None and len(flips) < _MAX_FLIPS:
            true ^= {variable, -variable}
            flips.append(variable)
            pending += self._uses.get(variable, ())
            while pending and sum(weight for lit, weight in pending[0].terms() if lit in true) >= pending[0].bound:
                pending.popleft()
            if not pending:
                return True
            variables = set(map(abs, pending[0].literals))
            variable = next(
                (v for v in variables if v in self._inputs and variables <= {v, *map(abs, self._inputs[v])}), None
            )
        return False


def _undo(true: set[int], flips: list[int]) -> None:
    for variable in flips:
        true ^= {variable, -variable}
