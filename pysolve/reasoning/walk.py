"""Turn deductions into steps. What only rules something out is folded into the move that it leads to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pysolve.errors import printable
from pysolve.inputs.solutions import Move
from pysolve.reasoning.chains import Link, Premises
from pysolve.reasoning.deduction import Deducer, Deduction
from pysolve.reasoning.reasons import Reason
from pysolve.reasoning.rulebook import Rulebook, within

_CANDIDATES = 60
_FEW = 12
_CONFLICTS = 100
_SHORTLIST = 3


class Step(NamedTuple):
    """One move that the moves before it force."""

    move: Move
    words: str
    reasons: tuple[Reason, ...]
    """The rule instances that force it, given those moves. The one that decides it comes first."""
    difficulty: int
    """The most rule instances that any one deduction on the way to it took together."""
    chain: tuple[Link, ...] = ()
    """If it is unfolded: those deductions, each with its conclusion."""


class _Choice(NamedTuple):
    move: Move
    rules: list[int]

    @property
    def effort(self) -> tuple[bool, int]:
        """The key that sorts the easiest first. A step from definitions alone teaches least, so it comes last."""
        return not self.rules, len(self.rules)


class Walk:
    """A walk from a person's moves towards the solution, one forced step at a time.

    The moves must leave a solution. They go into the book's solver for good, as each step does.
    """

    def __init__(self, book: Rulebook, deducer: Deducer, moves: Sequence[Move], unfolds: int | None) -> None:
        """Start from these moves. A step whose difficulty is at least `unfolds` gets its chain of deductions."""
        self._premises, self._unfolds = Premises(book, deducer), unfolds
        self._book, self._deducer, self._legal_moves = book, deducer, book.legal_moves
        self._moves_of: dict[int, list[Move]] = {}
        for move in (Move(atom, holds) for atom in book.legal_moves.atoms for holds in (True, False)):
            self._moves_of.setdefault(book.legal_moves.literal(move), []).append(move)
        self._assumed = [*deducer.granted, *map(book.legal_moves.literal, moves)]
        book.search.solver.add([literal] for literal in self._assumed)
        implied = deducer.learn(self._assumed)
        obvious = deducer.givens + implied if book.legal_moves.are_declared else deducer.givens
        self.made = dict.fromkeys([*moves, *(move for literal in obvious for move in self._moves_of[literal])])
        """The moves so far, the givens, and the declared steps that those two amount to."""
        self._pending: dict[Move, Deduction] = {}
        self._used: dict[int, None] = {}
        self._hardest = 0
        self._difficulty: dict[Move, int] = {}
        self._add([Deduction(literal, ()) for literal in implied])
        self._passes = deducer.passes()

    def steps(self, *, with_notes: bool) -> Iterator[Step]:
        """Yield steps until no move is forced. With `with_notes`, go on to what can be ruled out after that."""
        while candidates := self._candidates():
            yield self._made(self._with_note_first(self._easiest(candidates)))
        while with_notes and (notes := [move for move in self._pending if not self._follows(move, [])]):
            yield self._made(self._easiest(notes))

    def _candidates(self) -> list[Move]:
        """Return the deduced moves that could be the next step.

        One more pass may be made to find an easier one, but not a pass that needs several rules.
        """
        while not (moves := self._main_moves()) and (deductions := next(self._passes, None)):
            self._add(deductions)
        if 0 < len(moves) < _FEW and not any(map(self._is_direct, moves)):
            self._add(self._deducer.easy_pass())
        return self._main_moves()

    def _main_moves(self) -> list[Move]:
        words = self._legal_moves.words
        return [move for move in self._pending if move in words and not self._legal_moves.is_note(move)]

    def _add(self, deductions: list[Deduction]) -> None:
        self._hardest = max([1, self._hardest, *(len(each.rules) for each in deductions)])
        for deduction in deductions:
            self._used |= dict.fromkeys(deduction.rules)
            for move in self._moves_of[deduction.literal]:
                if move not in self.made:
                    self._pending[move], self._difficulty[move] = deduction, self._hardest
        if self._main_moves():
            self._hardest = 0

    def _is_direct(self, move: Move) -> bool:
        return any(self._follows(move, [switch]) for switch in self._readers(move))

    def _readers(self, move: Move) -> list[int]:
        return self._deducer.readers.get(abs(self._legal_moves.literal(move)), [])

    def _follows(self, move: Move, rules: list[int]) -> bool:
        """Whether the move follows from these rules by propagation alone."""
        return self._book.search.solver.implied(self._against(move) + rules) is None

    def _against(self, move: Move) -> list[int]:
        return [-self._legal_moves.literal(move)]

    def _easiest(self, moves: list[Move]) -> _Choice:
        """Choose the move that needs the fewest rules.

        The moves are ranked by the solver's first reason for each, and only the most promising reasons are shrunk.
        """
        ranked = []
        for move in chain(filter(self._is_direct, moves[:_CANDIDATES]), moves[:_CANDIDATES]):
            ranked.append(rough := self._roughly(move))
            if len(rough.rules) == 1:
                break
        choices = []
        for move, rules in sorted(ranked, key=lambda choice: choice.effort)[:_SHORTLIST]:
            hard = self._against(move) + self._assumed  # The LP has not been told of the moves.
            choices.append(_Choice(move, self._book.minimal(rules, hard) or []))
            if len(choices[-1].rules) == 1 or len(rules) > _CANDIDATES:
                break
        return min(choices, key=lambda choice: choice.effort)

    def _roughly(self, move: Move) -> _Choice:
        """Find rules that force the move, though perhaps not the fewest.

        It may follow more simply now than it was deduced, so each rule that reads it is tried as the main one.
        """
        solver, own = self._book.search.solver, self._pending[move].rules
        against, cores = self._against(move), []
        for switch in self._readers(move):
            if self._follows(move, [switch]):
                return _Choice(move, [] if self._follows(move, []) else [switch])
        for main in dict.fromkeys([own, *((switch,) for switch in self._readers(move))]):
            rules = self._around(main)
            if self._follows(move, rules) and solver.refutes(against + rules, _CONFLICTS):
                cores.append(within(rules, solver.core()))
        if cores:
            return _Choice(move, min(cores, key=len))
        rules = list(dict.fromkeys([*self._around(own), *self._readers(move), *reversed(self._used)]))
        is_refuted = solver.solve(against + rules, _CONFLICTS) is False
        return _Choice(move, within(rules, solver.core()) if is_refuted else rules)

    def _around(self, main: Sequence[int]) -> list[int]:
        """Return these rules, and then the rules already used that read the same steps.

        The order matters, as the solver takes its assumptions in order.
        """
        variables = (variable for switch in main for variable in self._deducer.scopes[switch] or ())
        near = (switch for variable in variables for switch in self._deducer.readers[variable] if switch in self._used)
        return list(dict.fromkeys([*main, *near]))

    def _with_note_first(self, choice: _Choice) -> _Choice:
        """Replace the chosen move by an easier elimination (`not ATOM`) that it rests on, if a step declares one."""
        read = Counter(variable for switch in choice.rules for variable in self._deducer.scopes[switch] or ())
        notes = [move for move, its in self._pending.items() if read[abs(its.literal)] > 1 and not move.holds]
        notes = [move for move in notes if move in self._legal_moves.words and self._follows(move, choice.rules)]
        easiest = self._easiest(notes) if notes else choice
        return easiest if 0 < len(easiest.rules) < len(choice.rules) else choice

    def _made(self, choice: _Choice) -> Step:
        move, difficulty = choice.move, self._difficulty[choice.move]
        literal = self._legal_moves.literal(move)
        reasons = self._premises.reasons(literal, choice.rules, self.made)
        is_unfolded = self._unfolds is not None and difficulty >= self._unfolds and len(reasons) > 1
        links = self._premises.chain(literal, self.made, choice.rules) if is_unfolded else ()
        self._assumed.append(self._pending.pop(move).literal)
        self._book.search.solver.add([self._assumed[-1:]])
        self.made[move] = None
        words = self._legal_moves.words.get(move) or printable(str(move))
        return Step(move, words, reasons, difficulty, links if len(links) > 1 else ())
