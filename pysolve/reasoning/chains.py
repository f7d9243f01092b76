"""Say what a deduction rests on, and unfold a hard one into the small deductions that lead to it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pysolve.errors import printable
from pysolve.inputs.solutions import Move
from pysolve.reasoning.deduction import Deducer, Deduction
from pysolve.reasoning.reasons import Reason, cell_of, phrase
from pysolve.reasoning.rulebook import Rulebook, within
from pysolve.sat.solver import DEFAULT, Solver

_CONFLICTS = 2_000
_FEW_RULES = 12


class Link(NamedTuple):
    """One small deduction of a chain."""

    moves: tuple[Move, ...]
    """What it concludes."""
    words: str
    reasons: tuple[Reason, ...]
    is_direct: bool = False
    """Whether one rule rules something out, from the moves alone. A person does that at a glance."""


class Premises:
    """Finds the earlier moves that a deduction needs, as an unsatisfiable core over the moves as assumptions."""

    def __init__(self, book: Rulebook, deducer: Deducer) -> None:
        self._book, self._deducer, self._legal_moves = book, deducer, book.legal_moves
        self._solver = Solver(book.formula, DEFAULT)
        self._solver.add([switch] for switch in book.taken_for_granted(givens=False))
        self._moves: dict[int, Move] = {}
        for move in (Move(atom, holds) for holds in (True, False) for atom in book.legal_moves.atoms):
            self._moves.setdefault(book.legal_moves.literal(move), move)

    def reasons(self, literal: int, rules: Sequence[int], made: Collection[Move]) -> tuple[Reason, ...]:
        """Put into words the rules that force a literal, each with the moves that it rests on."""
        known = {self._legal_moves.literal(move): move for move in sorted(made, key=lambda move: not move.holds)}
        return self._worded(rules, [known[each] for each in self._needed(literal, rules, list(known))])

    def chain(self, literal: int, made: Collection[Move], rules: Sequence[int] = ()) -> tuple[Link, ...]:
        """List the deductions that lead from the moves to a literal. The last one concludes the literal.

        Each applies one of `rules` alone. If that does not reach the literal, the deducer's log is used instead.
        """
        known = {self._legal_moves.literal(move): move for move in sorted(made, key=lambda move: not move.holds)}
        known.pop(literal, None)
        log = self._rule_by_rule(literal, rules, list(known)) or self._deducer.log
        order = [each for each in log if each not in known]
        needs: dict[int, list[int]] = {}
        for each in (pending := [literal] if literal in order else []):
            earlier = sorted(order[: order.index(each)], key=lambda it: not self._moves[it].holds)
            needs[each] = self._needed(each, log[each].rules, [*known, *earlier])
            pending += [its for its in needs[each] if its not in known and its not in pending]
        by_rules: dict[tuple[object, ...], list[int]] = {}
        for each in (each for each in order if each in needs):
            is_direct = each != literal and known.keys() >= set(needs[each])
            key = (log[each].rules, *needs[each]) if is_direct else (log[each].rules, each, None)
            by_rules.setdefault(key, []).append(each)
        links = [self._link(its, log[its[0]].rules, needs[its[0]], known) for its in by_rules.values()]
        if not links:
            return ()
        return (*sorted(links[:-1], key=lambda link: not link.is_direct), links[-1]._replace(is_direct=False))

    def _rule_by_rule(self, literal: int, rules: Sequence[int], known: list[int]) -> dict[int, Deduction]:
        """Apply each of a few rules alone, in rounds, until the literal follows. Return nothing if it does not."""
        log: dict[int, Deduction] = {}
        while len(rules) <= _FEW_RULES and literal not in log:
            true, settled = [*known, *log], {*map(abs, known), *map(abs, log)}
            found = {
                each: Deduction(each, (switch,))
                for switch in rules
                for variable in self._deducer.scopes.get(switch) or ()
                for each in (variable, -variable)
                if variable not in settled and self._solver.implied([switch, -each, *true]) is None
            }
            if not found:
                return {}
            log |= found
        return log

    def _link(self, literals: Sequence[int], rules: Sequence[int], needs: list[int], known: Mapping[int, Move]) -> Link:
        moves = tuple(self._moves[each] for each in literals)
        words = "; ".join(self._legal_moves.words.get(move) or printable(phrase(move)) for move in moves)
        reasons = self._worded(rules, [known[each] for each in needs if each in known])
        return Link(moves, words, reasons, len(reasons) <= 1 and known.keys() >= set(needs) and not moves[0].holds)

    def _needed(self, literal: int, rules: Sequence[int], known: list[int]) -> list[int]:
        """Find a minimal set of known literals under which the rules force `literal`. Earlier ones are preferred."""
        against = [-literal, *rules]
        if self._solver.solve([*against, *known], _CONFLICTS) is not False:
            return []
        needed = within(known, self._solver.core())
        for each in reversed(needed):
            others = [other for other in needed if other != each]
            if len(others) < len(needed) and self._solver.solve([*against, *others], _CONFLICTS) is False:
                needed = within(others, self._solver.core())
        return needed

    def _worded(self, rules: Sequence[int], premises: Sequence[Move]) -> tuple[Reason, ...]:
        """Make a reason of each rule, and attach each premise to one of the reasons.

        A premise goes to the first rule that reads it. Failing that, one that reads its cell will do, and then any.
        """
        scopes = [self._deducer.scopes.get(switch) or () for switch in rules]
        cells = [{cell_of(self._moves[variable]) for variable in scope} - {None} for scope in scopes]
        shares: list[list[Move]] = [[] for _ in rules]
        for move in premises if rules else ():
            variable = abs(self._legal_moves.literal(move))
            fits = [(variable in scope, cell_of(move) in its) for scope, its in zip(scopes, cells, strict=True)]
            shares[fits.index(max(fits))].append(move)
        worded = []
        for reason, scope, share in zip(self._book.reasons_for(rules), scopes, shares, strict=True):
            is_met = len(share) == 1 and abs(self._legal_moves.literal(share[0])) in scope
            worded.append(reason._replace(rests_on=tuple(share), met=reason.met if is_met else None))
        return tuple(worded)
