"""Say what each weak constraint or `#minimize` costs in a solution.

The program is grounded once more, and then also shows a term for each tuple that a statement charges.
"""

from collections.abc import Iterator

from clingo.ast import ASTType

from pysolve.errors import Declined, InputError, WrongAnswer
from pysolve.events import Charge, Cost
from pysolve.ground.grounding import Grounding
from pysolve.ground.judge import Judge
from pysolve.instance import Instance
from pysolve.syntax.atoms import Atoms, in_order, split
from pysolve.syntax.predicates import is_objective
from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import parse

_CHARGED = "_pysolve_charged"
"""`_CHARGED(I,W,P,T1,...)`: statement I charges the weight W at priority P, for the terms T1 and so on."""
_COSTLIEST = 5
_TOO_HEAVY = "--costs needs clasp, and the weights add up to more than its 32 bits"


class Itemiser:
    """Breaks the costs of one instance's solutions down."""

    def __init__(self, instance: Instance) -> None:
        program = instance.program
        if program.ground:
            raise InputError("this file is ground already, so its costs have no source rules", instance.file)
        self._statements = list(filter(is_objective, program.statements))
        shows = (show for number, each in enumerate(self._statements) for show in _shows_of(each, number))
        grounding = Grounding(program._replace(rules=(*program.rules, *shows)))
        outputs = grounding.outputs()
        self._facts = outputs.facts
        self._possible = [term for term in (*outputs.facts, *outputs.conditions) if _is_charge(term)]
        try:
            self._judge = Judge(grounding.aspif(), optimises=True)
        except RuntimeError:
            raise Declined(_TOO_HEAVY) from None

    def breakdown(self, solution: Atoms, at_most: Cost) -> tuple[Cost, tuple[Charge, ...]]:
        """Return the cost of an answer set that shows the solution, and its charges, the gravest first.

        A tuple counts only once, so the first statement that has it is charged.
        """
        try:
            completed = self._judge.completed(solution | self._facts, at_most, _is_charge)
        except RuntimeError:
            raise Declined(_TOO_HEAVY) from None
        if completed is None:
            raise WrongAnswer("no answer set has this solution at its cost, please report it")
        tuples = {(number, priority): list[tuple[str, int]]() for number, _, priority, _ in _charges(self._possible)}
        paid = set()
        for number, weight, priority, terms in _charges(in_order(completed[1])):
            if (weight, priority, terms) not in paid:
                paid.add((weight, priority, terms))
                tuples[number, priority].append((terms, weight))
        charges = (self._charge(*key, its) for key, its in sorted(tuples.items()))
        return completed[0], tuple(sorted(charges, key=lambda charge: (-charge.priority, -charge.cost)))

    def _charge(self, number: int, priority: int, tuples: list[tuple[str, int]]) -> Charge:
        statement = self._statements[number]
        costliest = sorted((each for each in tuples if each[1]), key=lambda each: -abs(each[1]))[:_COSTLIEST]
        cost, text = sum(weight for _, weight in tuples), " ".join(statement.text.split())
        return Charge(statement.file, statement.line, priority, cost, text, tuple(costliest))


def _shows_of(statement: Statement, number: int) -> Iterator[Statement]:
    for node in parse(statement.text):
        if node.ast_type == ASTType.Minimize:
            arguments = ",".join(map(str, [number, node.weight, node.priority, *node.terms]))
            text = f"#show {_CHARGED}({arguments}) : {'; '.join(map(str, node.body)) or '#true'}."
            yield Statement(statement.file, statement.line, text, text)


def _is_charge(term: str) -> bool:
    return term.startswith(_CHARGED)


def _charges(texts: list[str]) -> Iterator[tuple[int, int, int, str]]:
    """Take shown charges apart. As in clingo, one whose weight or priority is no number does not count."""
    for _, (number, weight, priority, *terms) in map(split, texts):
        if isinstance(weight, int) and isinstance(priority, int):
            yield int(number), weight, priority, ",".join(map(str, terms))
