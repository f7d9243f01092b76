"""Solve a program for clingo-dl or clingcon, through that system's own Python package."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import lru_cache
from importlib import import_module
from itertools import count, islice
from typing import Any

import clingo
from clingo.theory import Theory

from pysolve.errors import Declined, InputError, excerpt, missing_extra
from pysolve.events import Cost, Event, Finished, Found, Improved, Measured, Proved, Remark, Started
from pysolve.ground.clasp import models_of
from pysolve.ground.grounder import Grounder
from pysolve.ground.program import Program
from pysolve.ground.symbols import shown_symbols, symbol_writer
from pysolve.solving.query import Query
from pysolve.syntax.values import ValuedSolution

_PACKAGES = {"clingo-dl": ("clingodl", "ClingoDLTheory"), "clingcon": ("clingcon", "ClingconTheory")}


def answer_by_theory(program: Program, query: Query, limit: int | None) -> Iterator[Event]:
    """Find the optimum if there is an objective, and list up to `limit` solutions."""
    system = str(program.system)
    if query.engine not in ("auto", "asp"):
        raise Declined(f"this is a program for {system}", query.engine)
    if query.kind in ("count", "sample") or query.consequences or query.start or query.tunes_sat:
        program.refuse_theory()
    search = _Search(program, query)
    yield Started(system)
    yield from search.ground()
    best = None
    if query.minimize_variable or program.may_optimise() or search.has_own_objective:
        best = yield from search.optimise(lists=limit != 1)
    if best and limit == 1:
        yield from (Found(best.solution), Finished(complete=False))
        return
    with closing(search.solutions()) as solutions:
        found = 0
        for found, each in enumerate(islice(solutions, limit), 1):  # noqa: B007
            yield Found(each.solution)
        yield Finished(complete=not found or (limit != 1 and next(solutions, None) is None))


def _theory_of(system: str) -> Theory:
    module, name = _PACKAGES[system]
    try:
        theory: Theory = getattr(import_module(module), name)()
    except ImportError:
        raise Declined(str(missing_extra(f"a program for {system}", "theories"))) from None
    return theory


class _Search:
    def __init__(self, program: Program, query: Query) -> None:
        self._theory, self._program, self._variable = _theory_of(str(program.system)), program, query.minimize_variable
        self.has_own_objective = any(each.code.startswith(("&minimize", "&maximize")) for each in program.statements)
        if sum(map(bool, (self._variable, self.has_own_objective, program.may_optimise()))) > 1:
            raise Declined("it has two kinds of objective, and nothing says which comes first", program.system)
        if self._variable and program.system != "clingo-dl":
            raise InputError("--minimize-variable is for clingo-dl", hint="clingcon has &minimize")
        options = [*program.warn, *program.declarations.tune, *query.clasp, *["--project"] * query.project, "0"]
        facts = program.ground_facts()
        self._grounder = Grounder(program.statements, facts, program.constants, options, program.functions)
        self._text_of = symbol_writer()
        self._control, self._parts = self._grounder.control, count()

    def ground(self) -> Iterator[Event]:
        started = time.perf_counter()
        self._grounder.use(self._theory)
        self._grounder.ground()
        self._theory.prepare(self._control)
        yield Measured({"ground_seconds": round(time.perf_counter() - started, 4)})
        yield from (Remark(warning, warning=True) for warning in self._grounder.warnings())

    def solutions(self) -> Generator[Improved, None, None]:
        """Yield the models of one search. The system adds its values to each, and its own cost."""
        with closing(models_of(self._control)) as models:
            for model in models:
                shown = map(self._text_of, shown_symbols(model))
                solution = ValuedSolution(each for each in shown if not each.startswith("__"))
                self._theory.on_model(model)
                added = [_variable_and_value(each) for each in model.symbols(theory=True)]
                solution.assignment = dict(sorted((name, value) for name, value in added if name is not None))
                own = [value for name, value in added if name is None]
                yield Improved(solution, tuple(own or model.cost))

    def optimise(self, *, lists: bool) -> Generator[Event, None, Improved | None]:
        """Yield ever better solutions, and return the last. If it `lists`, later searches find the optimal ones."""
        if lists and self.has_own_objective:
            raise Declined("under &minimize it finds one optimal solution, and lists no others", "clingcon")
        best = None
        for best in self._lower_values(self._variable) if self._variable else self.solutions():
            if not best.cost:  # The objective has grounded to nothing.
                return None if lists else best
            yield best
        if best:
            yield Proved(best.cost)
            self._keep_to(best.cost)
        return best

    def _lower_values(self, variable: str) -> Iterator[Improved]:
        """Ask for a lower value of the variable until there is none, as clingo-dl's own program does."""
        while True:
            with closing(self.solutions()) as solutions:
                if (found := next(solutions, None)) is None:
                    return
            assert isinstance(found.solution, ValuedSolution)
            if (value := found.solution.values.get(variable)) is None:
                raise InputError(f"a solution gives {excerpt(variable)} no value, so that cannot be minimised")
            yield found._replace(cost=(value,))
            self._bound(value - 1)

    def _keep_to(self, cost: Cost) -> None:
        if self._variable:
            self._bound(cost[0])
        else:
            settings: Any = self._control.configuration.solve
            settings.opt_mode = ",".join(["enum", *map(str, cost)])

    def _bound(self, most: int) -> None:
        """Replace the bound on the variable that is minimised."""
        step = next(self._parts)
        self._control.release_external(clingo.Function("__bound", [clingo.Number(step - 1)]))
        switch = f"__bound({step})"
        bound = f"#external {switch}. [true] &diff {{ {self._variable} - 0 }} <= {most} :- {switch}."
        self._grounder.add_text(f"#program bound{step}. {bound}")
        self._grounder.ground_parts([(f"bound{step}", [])])
        self._theory.prepare(self._control)


@lru_cache(maxsize=2**16)
def _variable_and_value(added: clingo.Symbol) -> tuple[str | None, int]:
    """Read an atom that a system adds to a model: `dl(x,3)` or `__csp(x,3)`; or the nameless `__csp_cost("3")`."""
    *name, value = added.arguments
    return (str(name[0]), value.number) if name else (None, int(value.string))
