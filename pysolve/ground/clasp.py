"""clasp, clingo's solver: hold a ground program in it, and search so that Ctrl-C or an alarm can end that."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, MutableSet, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache, cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import clingo

from pysolve.errors import TooSlow
from pysolve.events import Cost, Improved
from pysolve.ground.program import Objective, cost_under
from pysolve.ground.symbols import (
    Literals,
    LongModelWriter,
    shown_in_each_model,
    shown_symbols,
    start_search,
    symbol_writer,
)
from pysolve.runtime.clock import Clock
from pysolve.runtime.processes import release_free_memory
from pysolve.syntax.atoms import Atoms, JoinedAtoms
from pysolve.syntax.limits import MAX_INT

if TYPE_CHECKING:
    from pysolve.ground.outputs import Outputs

_POLL = 0.1
"""Seconds between the chances that Ctrl-C gets while clasp searches."""
_BACKGROUND_POLL = 0.02
_MANY_SYMBOLS = 10_000


class Snapshot(NamedTuple):
    """What is kept of a model. It is quick to take, since most models are soon beaten and never read."""

    cost: Cost
    read: Callable[[], Atoms | JoinedAtoms]

    def improvement(self) -> Improved:
        """Make the event that reports the model."""
        return Improved(self.read(), self.cost)


class Clasp:
    """A control, and what must be known of its ground program. What clasp has learnt stays from search to search."""

    def __init__(self, control: clingo.Control, *, optimises: bool, lists: bool) -> None:
        """Watch the control, which is yet to be given its program. Any observer slows that, so each is optional."""
        self.control = control
        self.objective: Objective = {}
        self._conditions: dict[clingo.Symbol, list[Sequence[int]]] = {}
        self._terms: list[str] | None = None
        self._text_of, self._long_model_writer = symbol_writer(), LongModelWriter()
        self._unsettled: tuple[Outputs, Literals] | None = None
        self._was_interrupted = False
        control.enable_cleanup = False  # The observed literals must keep their meaning between searches.
        if optimises:
            control.register_observer(_ObjectiveObserver(self.objective))
        if lists:
            control.register_observer(_OutputObserver(self._conditions))

    def load(self, aspif: bytes) -> None:
        """Take a program that is ground already.

        Each shown term goes in as a number. clingo would make atoms of the terms, and forbid `p` beside `-p`.
        """
        from pysolve.ground.aspif import split_outputs

        terms, conditions, rest = split_outputs(aspif)
        self._terms = list(dict.fromkeys(terms))
        numbers = {term: b"%d" % number for number, term in enumerate(self._terms)}
        outputs = (b"4 %d %s %s\n" % (len(numbers[t]), numbers[t], c) for t, c in zip(terms, conditions, strict=True))
        self.control.add(b"".join([rest.removesuffix(b"0\n"), *outputs, b"0\n"]).decode())
        self.control.ground([("base", [])])

    def reset(self) -> None:
        """Undo the settings of an earlier search, and use up an interrupt that came too late for it."""
        if self._was_interrupted:
            self._was_interrupted = False
            self.preprocess()
        settings: Any = self.control.configuration.solve
        settings.models, settings.opt_mode, settings.enum_mode, settings.project = 0, "opt", "auto", "no"
        settings.solve_limit = "umax"

    def preprocess(self) -> None:
        """Take in the rules that were added since the last search, by a search that ends before it begins."""
        self.control.interrupt()
        self.control.solve()

    def keep_equivalent_atoms(self) -> None:
        """Leave out the step of preprocessing that merges equivalent atoms."""
        configuration: Any = self.control.configuration
        configuration.asp.eq = 0

    def add_implications(self, pairs: Sequence[tuple[int, int]]) -> None:
        """Require the second atom of each pair wherever the first is true."""
        if not pairs:
            return
        with self.control.backend() as backend:
            for premise, conclusion in pairs:
                backend.add_rule([], [premise, -conclusion])

    def close(self) -> None:
        """Free the control, and give its memory back to the system."""
        del self.control
        release_free_memory()

    @contextmanager
    def patience(self, seconds: float | None, clock: Clock) -> Iterator[None]:
        """Limit the search in this block to `seconds`. Past that, raise `TooSlow`, whatever it seems to have found."""
        if seconds is None:
            yield
            return
        with clock.alarm(seconds, self._interrupt):
            yield
        if self._was_interrupted:
            raise TooSlow("its search has no quick answer")

    def _interrupt(self) -> None:
        self._was_interrupted = True
        self.control.interrupt()

    def models_within(self, conflicts: int, most: int) -> list[Sequence[int]] | None:
        """List the shown symbols of `most` models, or of all if there are fewer. None if that takes more conflicts.

        This limit needs no second thread. A thread would add a third to the time of a search that is over at once.
        """
        settings: Any = self.control.configuration.solve
        settings.solve_limit = conflicts
        with start_search(self.control) as handle:
            found = list(islice(map(shown_symbols, handle), most))
            is_whole = len(found) == most or handle.get().exhausted
        settings.solve_limit = "umax"
        return found if is_whole else None

    def solutions(self) -> Generator[Atoms, None, None]:
        """Start one search, which goes on whenever a solution is asked for."""
        _open_searches().add(search := self._solutions())
        return search

    def _solutions(self) -> Generator[Atoms, None, None]:
        if _hears_ctrl_c():
            with closing(_search(self.control)) as models:
                yield from map(self.solution, models)
            return
        with start_search(self.control) as handle:
            yield from map(self.atoms, shown_in_each_model(handle))

    def solution(self, model: clingo.Model) -> Atoms:
        """Read a model's shown atoms."""
        return self.atoms(shown_symbols(model))

    def snapshot(self, model: clingo.Model) -> Snapshot:
        """Keep what is needed to report a model later."""
        cost = self.cost_of(model)
        if self._unsettled is None:
            return Snapshot(cost, partial(self._atoms_to_pass_on, shown_symbols(model)))
        outputs, literals = self._unsettled
        return Snapshot(cost, partial(outputs.shown_under, literals.true_in(model)))

    def leave_out_facts(self, outputs: "Outputs") -> None:
        """Make snapshots read only the terms that are not always shown."""
        self._unsettled = outputs, Literals(outputs.read_literals())

    def atoms(self, symbols: Sequence[int]) -> Atoms:
        """Write a model's shown symbols as texts. This needs no control."""
        if len(symbols) < _MANY_SYMBOLS:
            shown = frozenset(map(self._text_of, symbols))
        else:
            shown = frozenset(self._long_model_writer.texts_of(symbols))
        return shown if self._terms is None else frozenset(self._terms[int(number)] for number in shown)

    def atoms_to_print(self, symbols: Sequence[int]) -> Atoms:
        """Return a model's atoms. A long one gets a form that is small, and good for little more than printing."""
        if self._terms is not None or len(symbols) < _MANY_SYMBOLS:
            return self.atoms(symbols)
        from pysolve.ground.long_solution import LongSolution

        return cast(Atoms, LongSolution(symbols))

    def _atoms_to_pass_on(self, symbols: Sequence[int]) -> Atoms | JoinedAtoms:
        """Return a model's atoms. A long one gets a form that is quick to send to other processes."""
        if self._terms is not None or len(symbols) < _MANY_SYMBOLS:
            return self.atoms(symbols)
        return JoinedAtoms("\n".join(self._long_model_writer.texts_of(symbols)))

    def cost_of(self, model: clingo.Model) -> Cost:
        """Return a model's exact cost."""
        if self._costs_fit:
            return tuple(model.cost)
        true = set(self._weighted_literals.true_in(model))
        return cost_under(self.objective, true.__contains__)

    @cached_property
    def _weighted_literals(self) -> Literals:
        return Literals([literal for level in self.objective.values() for literal, _ in level])

    @cached_property
    def _costs_fit(self) -> bool:
        """Whether the costs that clingo reports cannot have wrapped."""
        return all(sum(abs(weight) for _, weight in level) <= MAX_INT for level in self.objective.values())

    def bound_by(self, mode: str, cost: Cost) -> None:
        """Let only models of this cost or less through, to optimise (`opt`) or to list (`enum`)."""
        settings: Any = self.control.configuration.solve
        settings.opt_mode = ",".join([mode, *map(str, cost)])

    def tune(self, options: Iterable[str]) -> None:
        """Change options of the search, given as on clingo's command line."""
        configuration: Any = self.control.configuration
        eq = configuration.asp.eq  # A preset would switch it on again, and a disjunctive program needs it off.
        for name, value in map(_setting_of, options):
            setattr(configuration if name == "configuration" else configuration.solver, name, value)
        configuration.asp.eq = eq

    @contextmanager
    def tuned(self, options: Sequence[str]) -> Iterator[None]:
        """Change options of the search for this block alone. No later preset would undo them."""
        solver = self.control.configuration.solver
        former = [f"--{name}={getattr(solver, name)}" for name, _ in map(_setting_of, options)]
        self.tune(options)
        try:
            yield
        finally:
            self.tune(former)

    def whole_bound(self, start: Sequence[int]) -> Cost:
        """Extend a lower bound on the first few priorities to all of them."""
        levels = [self.objective[priority] for priority in sorted(self.objective, reverse=True)]
        return (*start, *(sum(min(weight, 0) for _, weight in level) for level in levels[len(start) :]))

    def project_on_shown(self) -> None:
        """Make models that show the same symbols count as one. `--project` alone misses terms and `_` atoms."""
        atoms = self.shown_atoms()
        with self.control.backend() as backend:
            # If every projected atom is settled before the search, clasp can repeat a model. This one never is.
            anchor = backend.add_atom()
            backend.add_external(anchor, clingo.TruthValue.True_)
        self.control.replace_project([*atoms, anchor])
        settings: Any = self.control.configuration.solve
        settings.project = "project"

    def shown_atoms(self) -> list[int]:
        """List, for each symbol that is not always shown, an atom that is true when it is. Some are made for this."""
        atoms = []
        with self.control.backend() as backend:
            for conditions in self._conditions.values():
                if len(conditions) == 1 and len(conditions[0]) == 1 and conditions[0][0] > 0:
                    atoms.append(conditions[0][0])
                elif all(conditions):
                    atoms.append(backend.add_atom())
                    for condition in conditions:
                        backend.add_rule(atoms[-1:], condition)
        return atoms


class _ObjectiveObserver(clingo.Observer):
    def __init__(self, objective: Objective) -> None:
        self._objective = objective

    def minimize(self, priority: int, literals: Sequence[tuple[int, int]]) -> None:
        self._objective.setdefault(priority, []).extend(literals)


class _OutputObserver(clingo.Observer):
    def __init__(self, conditions: dict[clingo.Symbol, list[Sequence[int]]]) -> None:
        self._conditions = conditions

    def output_atom(self, symbol: clingo.Symbol, atom: int) -> None:
        self.output_term(symbol, [atom] if atom else [])

    def output_term(self, symbol: clingo.Symbol, condition: Sequence[int]) -> None:
        self._conditions.setdefault(symbol, []).append(condition)


def _setting_of(option: str) -> tuple[str, str]:
    """Split an option of the command line into its name in clingo's configuration, and its value."""
    name, value = option.removeprefix("--").split("=", 1)
    return name.replace("-", "_"), value


def reserve_atoms(backend: clingo.Backend, highest: int) -> None:
    """Make the atoms up to this number known. clasp would use one that no rule mentions for a helper of its own."""
    while (atom := backend.add_atom()) <= highest:
        pass
    backend.add_external(atom, clingo.TruthValue.False_)


def count_models(control: clingo.Control, most: int | None) -> int | None:
    """Count by enumeration. Returns None if it stops at `most` models, or is interrupted."""
    settings: Any = control.configuration.solve
    settings.models = most or 0
    with start_search(control, yields=False, in_background=True) as handle:
        while not handle.wait(_POLL):
            pass
        if not handle.get().exhausted:
            return None
    return int(control.statistics["summary"]["models"]["enumerated"])


def models_of(control: clingo.Control) -> Generator[clingo.Model, None, None]:
    """Start one search, which goes on whenever a model is asked for."""
    _open_searches().add(search := _search(control))
    return search


@cache
def _open_searches() -> MutableSet[Generator[Any, None, None]]:
    """Return the searches that are closed when Python shuts down, since an open one would abort the process."""
    import atexit
    from weakref import WeakSet

    searches: WeakSet[Generator[Any, None, None]] = WeakSet()
    atexit.register(_close, searches)
    return searches


def _close(searches: Iterable[Generator[Any, None, None]]) -> None:
    for search in list(searches):
        with suppress(ValueError):  # Another thread is running it.
            search.close()


def _hears_ctrl_c() -> bool:
    """Whether a search must run in the background, which is slower, to let Ctrl-C through. A worker blocks that."""
    return signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])


def _search(control: clingo.Control) -> Generator[clingo.Model, None, None]:
    background = _hears_ctrl_c()
    with control.solve(yield_=True, async_=background) as handle:
        while True:
            handle.resume()
            while background and not handle.wait(_POLL):
                pass
            if (model := handle.model()) is None:
                return
            yield model


def search_in_background(clasp: Clasp, *, bounds: bool) -> Generator[clingo.Model | Sequence[int] | None, None, None]:
    """Search in the background. Yields each model, and between them the latest lower bound, or else None.

    The first None says that clasp has preprocessed the program, which nothing can interrupt. Until the first model, a
    bound is a single number, and clasp does not say which priority that is for.
    """
    lower: deque[Sequence[int]] = deque(maxlen=1)

    def note(bound: Sequence[int]) -> None:
        lower.append(list(bound))

    with clasp.control.solve(yield_=True, async_=True, on_unsat=note if bounds else None) as handle:
        yield None
        while True:
            handle.resume()
            while not handle.wait(_BACKGROUND_POLL):
                yield lower.pop() if lower else None
            if (model := handle.model()) is None:
                return
            if lower:
                yield lower.pop()
            yield model
