"""One incremental SAT solver whose models are answer sets."""

import signal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import pycard
import pysolvers
from pysat import solvers

from pysolve.errors import InputError, excerpt, suggest
from pysolve.runtime.processes import gc_paused
from pysolve.syntax.atoms import Atoms
from pysolve.translate.clauses import Encoder
from pysolve.translate.formula import Clause, Formula
from pysolve.translate.loops import loop_clauses

DEFAULT = "glucose4"
BACKENDS = (
    *("glucose3", "glucose4", "glucose42", "gluecard3", "gluecard4", "cadical153", "cadical195"),
    *("maplechrono", "maplecm", "maplesat", "mergesat3", "minicard", "minisat22"),
)
"""The PySAT back ends that pass the conformance suite."""
_REFUSED = {
    "kissat404": "it ignores assumptions and cannot be used incrementally, so it would answer wrongly",
    "cadical103": "it has no conflict budget",
    "lingeling": "it has no conflict budget",
}
_FAMILIES = {"glucose": "glucose4", "cadical": "cadical195", "minisat": "minisat22", "kissat": "kissat404"}


def backend_named(name: str | None) -> str:
    """Return the PySAT back end of that name or alias. Refuses those that the search cannot rely on."""
    word = _FAMILIES.get((name or DEFAULT).lower(), (name or DEFAULT).lower())
    aliases = {key: names for key, names in vars(solvers.SolverNames).items() if isinstance(names, tuple)}
    backend: str | None = next((key for key, names in aliases.items() if word == key or word in names), None)
    if backend is None:
        raise InputError(f"unknown SAT solver '{excerpt(word)}'", hint=suggest(word, BACKENDS))
    if backend not in BACKENDS:
        reason = _REFUSED.get(backend, "it is not known to answer rightly under assumptions and budgets")
        raise InputError(f"SAT solver {backend} is refused: {reason}", hint=f"choose from {', '.join(BACKENDS)}")
    return backend


@contextmanager
def interruptible() -> Iterator[None]:
    """Make Ctrl-C in a PySAT call raise `KeyboardInterrupt`.

    PySAT reports it as an error of its own, and leaves the signal blocked.
    """
    try:
        yield
    except (pysolvers.error, pycard.error):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
        raise KeyboardInterrupt from None


class Solver:
    """A formula's clauses in PySAT. Loop clauses are added whenever a model turns out to be unfounded."""

    def __init__(self, formula: Formula, backend: str) -> None:
        self.formula = formula
        self.model: frozenset[int] = frozenset()
        """The true literals of the last answer set."""
        self.clauses = 0
        self._solver = solvers.Solver(name=getattr(solvers.SolverNames, backend)[0])
        self._refuted = False
        with gc_paused():
            self.encoder = Encoder(formula)
            self.add([[formula.top, -formula.top]])  # A model then has every variable, used or not.

    @property
    def variables(self) -> int:
        return self.encoder.top

    def add(self, clauses: Iterable[Clause] = ()) -> None:
        """Add these clauses, and any that the encoder has collected."""
        add = self._solver.solver.add_clause  # The back end's own, which saves a call for each clause.
        for batch in (self.encoder.take(), list(clauses)):
            self.clauses += len(batch)
            self._refuted = self._refuted or not all(batch)
            for clause in () if self._refuted else batch:
                add(clause)

    def prefer(self, literals: Sequence[int]) -> None:
        """Make the solver try these literals first, by setting its phases."""
        self._solver.set_phases(literals)

    def solve(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """Whether an answer set has these literals; None if that many conflicts settle nothing."""
        assumptions = list(dict.fromkeys(assumptions))
        for _ in range(1 + conflicts // 10):
            if self._refuted:
                return False
            if not (verdict := self._search(assumptions, conflicts)):
                return verdict
            model = self._complete(self._solver.get_model() or [])
            if not (clauses := loop_clauses(self.formula, model)):
                self.model = model
                return True
            self.add(clauses)
        return None

    def refutes(self, assumptions: list[int], conflicts: int) -> bool:
        """Whether the clauses so far rule these literals out. That is quicker than `solve`, which reads a model."""
        return self._refuted or self._search(assumptions, conflicts) is False

    def implied(self, assumptions: list[int]) -> list[int] | None:
        """Return the literals that unit propagation newly derives from these, or None if it refutes them."""
        if self._refuted:
            return None
        with interruptible():
            is_consistent, literals = self._solver.propagate(assumptions)
        return literals if is_consistent else None

    def core(self) -> list[int]:
        """Return assumptions that cannot hold together. The last call must have refuted its assumptions."""
        return [] if self._refuted else list(self._solver.get_core() or [])

    def solution(self) -> Atoms:
        model = self.model
        return frozenset(text for text, literal in self.formula.shown.items() if literal in model)

    def hidden_choices(self) -> list[int]:
        """List the hidden choices of the last answer set."""
        return self.formula.hidden_choices(self.model.__contains__)

    def _complete(self, model: list[int]) -> frozenset[int]:
        """Add as false the variables that a model lacks. A solver may leave out those that stand in no clause."""
        return frozenset([*model, *range(-self.formula.top, -len(model))])

    def _search(self, assumptions: list[int], conflicts: int) -> bool | None:
        self._solver.conf_budget(min(conflicts, 2**30))
        with interruptible():
            verdict: bool | None = self._solver.solve_limited(assumptions)
        return verdict
