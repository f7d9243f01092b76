"""Search for a solution that one side has and the other lacks. clasp does so in the background."""

from collections.abc import Generator
from itertools import count, islice

import clingo

from pysolve.equivalence.refutation import refutation
from pysolve.equivalence.sides import Side
from pysolve.ground.aspif import GroundProgram
from pysolve.ground.clasp import reserve_atoms
from pysolve.syntax.atoms import Atoms

_POLL = 0.005
_LIKELY = 50
"""How many candidates that break a constraint of the other side are tried before all the rest."""


class CounterexampleSearch:
    """A search, in short slices, for a solution that one side has and the other lacks.

    Each `next(work)` runs one slice. Once `work` ends, `witness` is None only if there is no such solution.
    """

    def __init__(self, has: Side, lacks: Side) -> None:
        self._has, self._lacks = has, lacks
        self._judge = _loaded(lacks.copy())
        self.witness: Atoms | None = None
        self.over = False
        self.work = self._work()

    def _work(self) -> Generator[None, None, None]:
        program, mismatch, exact = refutation(self._has, self._lacks)
        control = _loaded(program, "--models=0", "--project=project")
        with control.backend() as backend:
            backend.add_project(sorted(set(map(abs, self._has.shown.values()))))
        for assumptions, most in [([], None)] if exact else [([-mismatch], _LIKELY), ([], None)]:
            with control.solve(assumptions, yield_=True, async_=True) as handle:
                for _ in islice(count(), most):
                    handle.resume()
                    while not handle.wait(_POLL):
                        yield
                    if (model := handle.model()) is None:
                        break
                    candidate = frozenset(text for text, literal in self._has.shown.items() if model.is_true(literal))
                    if not self._accepts(candidate):
                        self.witness, self.over = candidate, True
                        return
                    yield
        self.over = True

    def _accepts(self, solution: Atoms) -> bool:
        shown = self._lacks.shown
        literals = [literal if text in solution else -literal for text, literal in shown.items()]
        return solution <= shown.keys() and bool(self._judge.solve(literals).satisfiable)


def _loaded(program: GroundProgram, *options: str) -> clingo.Control:
    control = clingo.Control(options, lambda *_: None)
    control.enable_cleanup = False
    with control.backend() as backend:
        reserve_atoms(backend, program.atoms)
        for choice, head, body, weights, bound in program.rules:
            if weights is None:
                backend.add_rule(head, body, choice)
            else:
                backend.add_weight_rule(head, bound, list(zip(body, weights, strict=True)), choice)
    return control
