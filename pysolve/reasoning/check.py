"""Check a proposed solution against the rules, and say which it breaks."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from pysolve.events import Charge, Cost, Proved
from pysolve.inputs.solutions import Move
from pysolve.instance import Instance
from pysolve.reasoning.account import Accounted
from pysolve.reasoning.costs import Itemiser
from pysolve.reasoning.mistakes import first_mistake, impossible
from pysolve.reasoning.reasons import Reason
from pysolve.reasoning.rulebook import Rulebook
from pysolve.sat.minimise import minimise
from pysolve.sat.search import SatSearch
from pysolve.syntax.atoms import signature
from pysolve.translate.simplify import simplify


class _VerdictFields(NamedTuple):
    valid: bool
    """Whether the atoms are a solution or, if they were given as partial, part of one."""
    broken: tuple[Reason, ...] = ()
    extendable: bool = True
    """Whether some solution has all the atoms."""
    cost: Cost = ()
    optimum: Cost = ()
    """The optimal cost. It is empty until it is proved."""
    breakdown: tuple[Charge, ...] = ()
    """If `costs` are asked for: what each weak constraint costs."""


class Verdict(_VerdictFields, Accounted):
    """What `check` finds. It is true if it is valid."""

    def __bool__(self) -> bool:
        return self.valid

    @property
    def optimal(self) -> bool | None:
        """Whether the solution's cost is the optimum.

        It is None without an objective, for atoms that are no full solution, and if a limit came before the optimum.
        """
        return self.cost == self.optimum if self.cost and self.optimum else None


def validity(
    instance: Instance,
    moves: Sequence[Move],
    *,
    partial: bool,
    costs: bool = False,
    among: Container[str] | None = None,
) -> Verdict:
    """Check whether the moves are a solution or, if `partial`, part of one.

    Unless they are `partial`, the moves must name every shown atom that holds, or every one `among` some predicates.
    """
    book = Rulebook(instance, moves, values=not partial)
    search = book.search
    moves = book.legal_moves.understood(moves)
    given = list(map(book.legal_moves.literal, moves))
    if partial:
        return (
            Verdict(True)
            if search.satisfiable(given + book.switches)
            else Verdict(False, _dead_end(book, moves), False)
        )
    if foreign := [move for move in moves if move.holds and move.atom not in book.legal_moves.literals]:
        return Verdict(False, tuple(impossible(book, move) for move in foreign), False)
    absent = (atom for atom in _left_out(book, moves) if among is None or signature(atom) in among)
    moves = [*moves, *(Move(atom, False) for atom in absent)]
    exact = list(map(book.legal_moves.literal, moves))
    if not search.satisfiable(exact + book.switches):
        return Verdict(False, _broken(book, moves, exact), search.satisfiable(given + book.switches))
    if not book.formula.objective:
        return Verdict(True)
    book.formula.fixed += exact + book.switches
    simplify(book.formula)  # Hidden choices may still change the cost. Most often, none is left.
    search = SatSearch(book.formula)
    cost = next(event.cost for event in minimise(search, keep=False) if isinstance(event, Proved))
    breakdown = Itemiser(instance).breakdown(search.solver.solution(), cost)[1] if costs else ()
    return Verdict(True, cost=cost, breakdown=breakdown)


def _left_out(book: Rulebook, moves: Sequence[Move]) -> list[str]:
    """Return the shown atoms that the moves do not name or, for steps over hidden atoms, the steps not made."""
    named, legal_moves = {move.atom for move in moves}, book.legal_moves
    hidden_steps = set(legal_moves.atoms) - book.formula.shown.keys()
    if not any(move.holds and move.atom in hidden_steps for move in moves):
        return [atom for atom in book.formula.shown if atom not in named]
    made = set(book.search.solver.implied(list(map(legal_moves.literal, moves))) or ()) | set(book.formula.fixed)
    return [atom for atom in legal_moves.atoms if atom not in named and legal_moves.literals[atom] not in made]


def _broken(book: Rulebook, moves: Sequence[Move], exact: list[int]) -> tuple[Reason, ...]:
    search = book.search
    if (clash := book.minimal(exact)) is not None:
        names = [str(move) for move, literal in zip(moves, exact, strict=True) if literal in clash]
        return (Reason(None, f"the definitions do not allow {' with '.join(names) or 'any solution'}"),)
    # Hidden choices may satisfy more rules than this model does. Keep as many as can hold together.
    for switch in book.switches:
        if switch not in search.solver.model:
            search.satisfiable([switch, *exact, *(each for each in book.switches if each in search.solver.model)])
    return book.breaches(switch for switch in book.switches if switch not in search.solver.model)


def _dead_end(book: Rulebook, moves: Sequence[Move]) -> tuple[Reason, ...]:
    mistake = first_mistake(book, moves)
    if mistake is None:
        return (Reason(None, "the instance has no solution"), *book.reasons_for(book.minimal(book.switches) or ()))
    after = f" after {', '.join(mistake.earlier)}" if mistake.earlier else ""
    return (Reason(None, f"{mistake.move}{after} leaves no solution"), *mistake.reasons)
