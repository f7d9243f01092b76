"""Solve as a person would: decide what one rule instance decides, and take several together only when stuck."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pysolve.reasoning.rulebook import Rulebook, within
from pysolve.sat.solver import DEFAULT, Solver
from pysolve.translate.loops import loop_clauses

_NARROW = 90
"""The most steps that a rule instance may read and still be tried on each of them in every pass."""
_CANDIDATES = 400
_CONFLICTS = 100
_SHORTLIST = 8
"""How many of the solver's smallest cores are shrunk. A smaller one may hide among the rest."""


class Deduction(NamedTuple):
    """A literal that is forced, with the rule instances that force it."""

    literal: int
    rules: tuple[int, ...]
    """The switches that force it together, given all that was known before. There are none if definitions do."""


class Deducer:
    """Finds forced steps, the easiest first.

    What is known only grows, so it goes into a solver of its own as unit clauses.
    """

    def __init__(self, book: Rulebook, certain: Callable[[], set[int]]) -> None:
        """Start from the rules that are taken for granted.

        `certain` gives the literals of every solution that is left. It is called only if one rule is not enough.
        """
        self._book, self._certain = book, cache(certain)
        self._solver = Solver(book.formula, DEFAULT)
        self._true = set(book.formula.fixed)
        self._open = dict.fromkeys(abs(book.legal_moves.literals[atom]) for atom in book.legal_moves.atoms)
        self.granted = book.taken_for_granted()
        granted = set(self.granted)
        self.scopes = {each: self._scope(each) for each in book.switches if each not in granted}
        """The step variables that each switch not granted reads. None if they are many, or it reads others too."""
        self.readers: dict[int, list[int]] = {}
        for switch, scope in self.scopes.items():
            for variable in scope or ():
                self.readers.setdefault(variable, []).append(switch)
        self._waiting = {switch: None for switch, scope in self.scopes.items() if scope is not None}
        self._cores: dict[int, list[int]] = {}
        self.known: list[int] = []
        self.log: dict[int, Deduction] = {}
        """Each deduction so far, by its literal and in order."""
        self.givens = self.learn(self.granted)

    def learn(self, literals: Sequence[int]) -> list[int]:
        """Take these as known. Returns the steps' literals that this settles, with no rule beyond those granted."""
        self._true.update(literals, self._solver.implied(list(literals)) or ())
        self._solver.add([literal] for literal in literals)
        settled = [each for variable in self._open if (each := self._forced(variable, []))]
        self._solver.add([literal] for literal in settled)
        for literal in settled:
            del self._open[abs(literal)]
            self._waiting |= dict.fromkeys(self.readers.get(abs(literal), ()))
        self._true.update(settled)
        self.known += settled
        return settled

    def passes(self) -> Iterator[list[Deduction]]:
        """Yield each pass's deductions: those that need the fewest rules together, and what follows by definition."""
        while deductions := self.easy_pass() or self._learnt(self._by_several()):
            yield deductions

    def easy_pass(self) -> list[Deduction]:
        """Make the deductions that need only one rule over a few steps. There may be none."""
        return self._learnt(self._by_one_rule())

    def _learnt(self, found: dict[int, tuple[int, ...]]) -> list[Deduction]:
        settled = sorted(self.learn(list(found)), key=lambda literal: literal not in found) if found else []
        self.log |= {literal: Deduction(literal, found.get(literal, ())) for literal in settled}
        return [self.log[literal] for literal in self.known[len(self.known) - len(settled) :]]

    def _scope(self, switch: int) -> list[int] | None:
        formula = self._book.formula
        scope, seen, pending = [], {abs(switch), formula.true}, [abs(switch)]
        for variable in pending:
            if variable in self._open:
                scope.append(variable)
            elif any(variable in group for group in formula.recursion) or len(pending) > 20 * _NARROW:
                return None
            elif variable in formula.inputs:
                fresh = [each for each in dict.fromkeys(map(abs, formula.inputs[variable])) if each not in seen]
                seen.update(fresh)
                pending += fresh
            elif variable not in self._true and -variable not in self._true:
                return None
        return scope if len(scope) <= _NARROW else None

    def _forced(self, variable: int, rules: list[int]) -> int:
        """Return the literal of the variable that the rules force by unit propagation, or 0 if there is none."""
        for literal in (variable, -variable):
            if literal in self._true or self._solver.implied([*rules, -literal]) is None:
                return literal
        return 0

    def _by_one_rule(self) -> dict[int, tuple[int, ...]]:
        found: dict[int, tuple[int, ...]] = {}
        waiting, self._waiting = self._waiting, {}
        for switch in waiting:
            for variable in () if switch in self._true else self.scopes[switch] or ():
                is_new = variable in self._open and variable not in found and -variable not in found
                if is_new and (literal := self._forced(variable, [switch])):
                    found[literal] = (switch,)
        return found

    def _by_several(self) -> dict[int, tuple[int, ...]]:
        targets = [each for variable in self._open for each in (variable, -variable) if each in self._certain()]
        if not targets:
            return {}
        targets = targets[:: 1 + len(targets) // _CANDIDATES]
        live = [switch for switch in self.scopes if switch not in self._true]
        wide = [switch for switch in live if self.scopes[switch] is None]
        found = self._smallest(targets, lambda _: wide) if wide else {}
        if not found or len(next(iter(found.values()))) > 1:
            found = self._smallest(targets, lambda target: [*self.near([abs(target)]), *live])
        if not found:  # It takes a long search, or the LP.
            rules = self._book.minimal(live, [*self.granted, *self.known, -targets[0]])
            found = {targets[0]: tuple(rules or ())}
        return found

    def near(self, variables: Iterable[int]) -> list[int]:
        """Return the switches that read these variables, and then the switches that share an open variable with one."""
        first = [switch for variable in variables for switch in self.readers.get(variable, ())]
        shared = (variable for switch in first for variable in self.scopes[switch] or () if variable in self._open)
        return list(dict.fromkeys([*first, *(switch for variable in shared for switch in self.readers[variable])]))

    def _smallest(self, targets: list[int], rules_for: Callable[[int], list[int]]) -> dict[int, tuple[int, ...]]:
        """Return the targets with the smallest cores found, and those cores.

        A core stays valid, so the best for each target is kept.
        """
        for target in targets:
            core = self._core(target, list(dict.fromkeys(rules_for(target))))
            if core is not None and len(core) <= len(self._cores.get(target, core)):
                self._cores[target] = core
        ranked = sorted((each for each in targets if each in self._cores), key=lambda each: len(self._cores[each]))
        for target in ranked[:_SHORTLIST]:
            self._cores[target] = self._shrunk(target, self._cores[target])
        least = min((len(self._cores[target]) for target in ranked), default=0)
        return {target: tuple(self._cores[target]) for target in ranked if len(self._cores[target]) == least}

    def _core(self, target: int, rules: list[int]) -> list[int] | None:
        assumptions = [-target, *rules]
        if self._book.formula.recursion and (implied := self._solver.implied(assumptions)) is not None:
            # Propagation knows nothing of loops. So add the clauses of those that it has already cut off.
            self._solver.add(loop_clauses(self._book.formula, _NotFalse(self._true.union(implied))))
        return within(rules, self._solver.core()) if self._solver.refutes(assumptions, _CONFLICTS) else None

    def _shrunk(self, target: int, core: list[int]) -> list[int]:
        for switch in reversed(core):
            others = [each for each in core if each != switch]
            if len(others) < len(core) and self._solver.refutes([-target, *others], _CONFLICTS):
                core = within(others, self._solver.core())
        return core


class _NotFalse:
    """A stand-in for a model, which contains every literal that can still be true."""

    def __init__(self, true: set[int]) -> None:
        self._true = true

    def __contains__(self, literal: object) -> bool:
        return isinstance(literal, int) and -literal not in self._true
