"""Engine `asp`: clingo's own solver."""

import re
import signal
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

import clingo

from pysolve.errors import Declined, InputError
from pysolve.events import Cost, Counted, Event, Found, Improved, Proved, Remark, Request
from pysolve.instance import Instance
from pysolve.program.atoms import Solution
from pysolve.program.predicates import is_disjunctive
from pysolve.translate.pipeline import HURRIED_COUNT, TOO_MANY, grounder_for, warnings_of

_POLL = 0.1
"""Seconds between the chances that Ctrl-C gets while clasp searches."""


class _Objective(clingo.Observer):
    """The ground objective. `Model.cost` wraps at 32 bits, so costs are added up here."""

    def __init__(self) -> None:
        self.levels: dict[int, list[tuple[int, int]]] = {}

    def minimize(self, priority: int, literals: Sequence[tuple[int, int]]) -> None:
        self.levels.setdefault(priority, []).extend(literals)

    def cost(self, model: clingo.Model) -> Cost:
        levels = (self.levels[priority] for priority in sorted(self.levels, reverse=True))
        return tuple(sum(weight for literal, weight in level if model.is_true(literal)) for level in levels)


class _Shown(clingo.Observer):
    """The conditions under which each symbol is shown."""

    def __init__(self) -> None:
        self.conditions: dict[clingo.Symbol, list[Sequence[int]]] = {}

    def output_atom(self, symbol: clingo.Symbol, atom: int) -> None:
        self.output_term(symbol, [atom] if atom else [])

    def output_term(self, symbol: clingo.Symbol, condition: Sequence[int]) -> None:
        self.conditions.setdefault(symbol, []).append(condition)

    def impose(self, control: clingo.Control) -> None:
        """Make models that show the same symbols count as one. `--project` alone misses terms and `_` atoms."""
        atoms = []
        with control.backend() as backend:
            for conditions in self.conditions.values():
                if len(conditions) == 1 and len(conditions[0]) == 1 and conditions[0][0] > 0:
                    atoms.append(conditions[0][0])
                elif all(conditions):
                    atoms.append(backend.add_atom())
                    for condition in conditions:
                        backend.add_rule(atoms[-1:], condition)
            # If every projected atom is settled before the search, clasp can repeat a model. This one never is.
            anchor = backend.add_atom()
            backend.add_external(anchor, clingo.TruthValue.True_)
        control.replace_project([*atoms, anchor])
        _settings(control).project = "project"


def run(instance: Instance, request: Request) -> Iterator[Event]:
    """Find the optimum if there is an objective, and then count and list."""
    try:
        yield from _run(instance, request)
    except (RuntimeError, InputError) as error:
        located = isinstance(error, InputError) and error.file  # Then its text is the user's, not clasp's.
        if located or not re.search("Clasp::|weight too large|overflow", str(error)):
            raise
        raise Declined("its weights add up to more than clasp's 32 bits; engine sat has no such limit") from None


def _run(instance: Instance, request: Request) -> Iterator[Event]:
    several = request.counting or request.limit != 1
    # clasp's search for equivalent atoms can lose an answer set of a disjunctive program.
    careful = ["--eq=0"] * any(map(is_disjunctive, instance.statements))
    grounder = grounder_for(instance, ["--models=0", *instance.declarations.tune, *careful])
    objective, shown = _Objective(), _Shown()
    if any(re.search("#minimi|#maximi|:~", statement.code) for statement in instance.statements):
        grounder.control.register_observer(objective)  # Any observer slows grounding.
    if several:
        grounder.control.register_observer(shown)
    control = grounder.ground()
    control.enable_cleanup = False  # The observed literals must keep their meaning from one search to the next.
    yield from warnings_of(grounder)
    if objective.levels:
        best = None
        for model in _models(control):
            yield (best := Improved(_solution(model), objective.cost(model)))
        if best is None:
            return
        yield Proved(best.cost)
        yield Remark(f"optimum {list(best.cost)} proved by clasp's search")
        if not several:
            yield Found(best.solution)
            return
        _settings(control).opt_mode = ",".join(["enum", *map(str, best.cost)])
    if several:
        shown.impose(control)
    if request.counting:
        yield _count(control, request.hurried)
    if request.limit != 0:
        with closing(_models(control)) as models:
            yield from (Found(_solution(model)) for model in islice(models, request.limit))


def _count(control: clingo.Control, hurried: bool) -> Counted:
    _settings(control).models = HURRIED_COUNT if hurried else 0
    with control.solve(async_=True) as handle:
        while not handle.wait(_POLL):
            pass
        if not handle.get().exhausted:
            raise Declined(TOO_MANY)
    count = int(control.statistics["summary"]["models"]["enumerated"])
    return Counted(count, count > 0)


def _models(control: clingo.Control) -> Generator[clingo.Model, None, None]:
    # A search in the background is slower. Its only use is to let Ctrl-C through, and a worker blocks that.
    background = signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])
    with control.solve(yield_=True, async_=background) as handle:
        while True:
            handle.resume()
            while background and not handle.wait(_POLL):
                pass
            if (model := handle.model()) is None:
                return
            yield model


def _solution(model: clingo.Model) -> Solution:
    return frozenset(map(str, model.symbols(shown=True)))


def _settings(control: clingo.Control) -> Any:
    return control.configuration.solve
