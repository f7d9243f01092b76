"""Say whether an atom holds always, sometimes or never, and why it is true or false in one solution."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

import clingo

from pysolve.debugging.answer_sets import AnswerSet, AnswerSets
from pysolve.debugging.clash import Clash
from pysolve.debugging.explain import explanation_of
from pysolve.debugging.groups import Group
from pysolve.debugging.source import SourceIndex
from pysolve.debugging.tree import Node, TreeMaker
from pysolve.debugging.world import texts
from pysolve.errors import InputError, excerpt
from pysolve.events import Cost, Remark
from pysolve.ground.switches import Treatment, with_breaches_minimised
from pysolve.inputs.solutions import GivenSolutions, Move
from pysolve.instance import Instance
from pysolve.reasoning.account import Accounted
from pysolve.reasoning.reasons import Reason
from pysolve.syntax.atoms import in_order, signature, split

BRIEF, WHOLE = (30, 8), (5_000, 1_000)
"""The nodes of a tree, and the reasons below one of them, at which it is cut."""


class Alternative(NamedTuple):
    """A solution in which the atom has the opposite truth value."""

    gained: tuple[str, ...]
    lost: tuple[str, ...]
    """The shown atoms in which it differs."""
    cost: Cost
    optimal: bool
    """Whether it is proved that no such solution costs less."""


class _WhyFields(NamedTuple):
    atom: str
    holds: Literal["always", "sometimes", "never"]
    tree: Node | None
    """The atom's reasons. Without a solution they are about an answer set that breaks few constraints, if any."""
    reasons: tuple[Reason, ...] = ()
    """A minimal set of rule instances that force or forbid the atom. Empty if the definitions alone do."""
    solvable: bool = True
    cost: Cost = ()
    """The cost of the solution that the tree is about."""
    alternative: Alternative | None = None
    groups: tuple[Group, ...] = ()
    """The reasons by source rule."""
    minimal: bool = True


class Why(_WhyFields, Accounted):
    """What `why` finds."""


def atom_named(text: str) -> str:
    """Read one ground atom, as clingo prints it. Raises `InputError` for anything else."""
    with suppress(InputError):
        moves = GivenSolutions((text,)).moves_for("")[0]
        if len(moves) == 1 and moves[0].holds and split(moves[0].atom)[0]:
            return moves[0].atom
    raise InputError(
        f"'{excerpt(text)}' is not one ground atom", hint="write one like assign(ann,3), without variables"
    )


def why(instance: Instance, atom: str, moves: Sequence[Move] | None, size: tuple[int, int]) -> Iterator[Why | Remark]:
    """Yield the finding, and then once more with the constraints behind it, which can take far longer."""
    source, answers = SourceIndex(instance), AnswerSets(instance.program)
    literal = answers.literal(atom)

    def tree(answer_set: AnswerSet | None) -> Node | None:
        return answer_set and TreeMaker(source, answer_set.atoms, clingo.parse_term(atom)).tree(*size)

    having, lacking = answers.any([literal]), answers.any([-literal])
    assumptions: list[int] = []
    if moves is None:
        first = having or lacking
    else:
        first, assumptions = yield from _completed(answers, moves)
    if first is None:
        found = Why(atom, "never", tree(_nearly_a_solution(source)), solvable=False)
    else:
        chosen = answers.cheaper(first, assumptions)
        found = Why(atom, "sometimes" if having and lacking else "always" if having else "never", tree(chosen))
        found = found._replace(cost=chosen.cost)
        if having and lacking and found.tree:
            other = (-literal, lacking) if found.tree.true else (literal, having)
            found = found._replace(alternative=_alternative(answers, chosen, *other))
    yield found
    if found.holds != "sometimes" and (abs(literal) != answers.true or not found.solvable):
        yield _with_reasons(source, found)


def _completed(answers: AnswerSets, moves: Sequence[Move]) -> Generator[Remark, None, tuple[AnswerSet, list[int]]]:
    """Find an answer set that shows exactly the given atoms or, with a warning, one that has them among others."""
    given = [answers.literal(move.atom) * (1 if move.holds else -1) for move in moves]
    exact = given + answers.others_absent([move.atom for move in moves])
    if found := answers.any(exact):
        return found, exact
    if found := answers.any(given):
        yield Remark("the given atoms are only part of a solution, so one that has them all is explained", warning=True)
        return found, given
    raise InputError("no solution has the given atoms", hint="`pysolve check` says which rule they break")


def _alternative(answers: AnswerSets, chosen: AnswerSet, literal: int, known: AnswerSet) -> Alternative:
    other = answers.near(chosen, literal) or known
    cheapest = answers.cheaper(other, [literal])
    if cheapest.cost < other.cost:
        other = cheapest
    gained, lost = (tuple(in_order(atoms)) for atoms in (other.shown - chosen.shown, chosen.shown - other.shown))
    return Alternative(gained, lost, other.cost, cheapest.is_optimal)


def _nearly_a_solution(source: SourceIndex) -> AnswerSet | None:
    """Find an answer set of the program without its constraints, which breaks few of them."""
    answers = AnswerSets(with_breaches_minimised(source.program, Treatment(source.may_contradict())))
    first = answers.any()
    return first and answers.cheaper(first)


def _with_reasons(source: SourceIndex, found: Why) -> Why:
    """Add the rule instances that cannot hold together with the atom's opposite truth value."""
    shows = [rule for rule in source.rules_for(signature(found.atom)) if rule.kind == "show"]
    demands = [f"{rule.head} :- {'; '.join(texts(rule.body)) or '#true'}." for rule in shows]
    demands.append(f":- not {found.atom}." if found.holds == "never" else f":- {found.atom}.")
    clash = Clash(source.program, source.may_contradict(), demands if found.solvable else ())
    *_, core = clash.shrinking()
    explanation = explanation_of(clash, core, None)
    return found._replace(reasons=explanation.reasons, groups=explanation.groups, minimal=explanation.minimal)
