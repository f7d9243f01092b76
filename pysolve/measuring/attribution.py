"""Trace each ground rule to the source statement that it comes from.

gringo grounds one statement at a time. An `@` call added to each body reports when it starts on that statement, which
is called a *turn*. That attributes most rules. gringo writes the rules of aggregates, conditions and `_` at other
times, so those are traced by their helper atoms.
"""

import re
import time
from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

import clingo
from clingo import ast

from pysolve.syntax.predicates import is_fact
from pysolve.syntax.statements import Statement
from pysolve.syntax.tree import parse

UNKNOWN = -1
COST_ATOM = "_pysolve_cost"
_Rule = tuple[int, bool, Sequence[int], Sequence[int]]
"""A recorded ground rule: the statement being grounded, whether the head chooses, the head and the body."""


def marked(statement: Statement, number: int) -> Statement:
    """Rewrite a statement so that it calls `Recorder._at` whenever gringo starts on it."""
    if is_fact(statement) and ".." not in statement.code:
        return statement
    nodes = parse(statement.text)
    if not nodes or "body" not in nodes[0].child_keys:
        return statement
    nodes = [_as_choice(node) if node.ast_type == ast.ASTType.Minimize else _as_if_alone(node) for node in nodes]
    call = parse(f":- 1 = @_at({number}).")[0].body[0]
    text = " ".join(str(node.update(body=[*node.body, call])) for node in nodes)
    return statement._replace(text=text)


def _as_choice(weak: ast.AST) -> ast.AST:
    """Turn a weak constraint into a choice rule with as many ground instances.

    gringo merges all weak constraints into one sum, in which they could not be counted apart.
    """
    terms = ",".join([f"0+{weak.weight}", str(weak.priority), *map(str, weak.terms)])
    (rule,) = parse(f"{{ {COST_ATOM}(_Cost) }} :- _Cost = ({terms}).")
    return rule.update(body=[*weak.body, *rule.body])


def _as_if_alone(node: ast.AST) -> ast.AST:
    """Name each `_` in a body of one atom, so that adding the call does not change how the rule is grounded.

    gringo makes helper rules for `_`, unless it stands in such a body.
    """
    is_plain = node.ast_type == ast.ASTType.Rule and node.head.ast_type == ast.ASTType.Literal
    if not is_plain or node.head.atom.ast_type != ast.ASTType.SymbolicAtom or len(node.body) != 1:
        return node
    (literal,) = node.body
    if literal.ast_type != ast.ASTType.Literal or literal.sign != ast.Sign.NoSign:
        return node
    return node.update(body=[_Naming().visit(literal)]) if literal.atom.ast_type == ast.ASTType.SymbolicAtom else node


class _Naming(ast.Transformer):
    def __init__(self) -> None:
        self._numbers = count()

    def visit_Variable(self, node: ast.AST) -> ast.AST:
        return node.update(name=f"_Unnamed{next(self._numbers)}") if node.name == "_" else node


class Recorder(clingo.Observer):
    """A record of each ground rule and the statement being grounded. It is a grounding's observer and context."""

    def __init__(self) -> None:
        self.current = UNKNOWN
        self.rules: list[_Rule] = []
        self.counts: Counter[int] = Counter()
        """A first estimate of each statement's number of rules, from what gringo wrote during its turns."""
        self.seconds: dict[int, float] = {}
        self.turns: list[tuple[int, int]] = []
        """For each turn: the number of rules recorded before it, and its statement."""
        self._since = time.perf_counter()

    def _at(self, number: clingo.Symbol) -> clingo.Symbol:
        self.clock()
        self.current = number.number
        self.turns.append((len(self.rules), self.current))
        return clingo.Number(1)

    def clock(self) -> None:
        """Charge the time since the last call to the statement being grounded."""
        since, self._since = self._since, time.perf_counter()
        self.seconds[self.current] = self.seconds.get(self.current, 0.0) + self._since - since

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.rules.append((self.current, choice or len(head) > 1, head, body))
        self.counts[self.current] += 1

    def weight_rule(self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]) -> None:
        self.rule(choice, head, [literal for literal, _ in body])


class Tracer:
    """A tracer of recorded rules to their statements, which gives the final counts once grounding is over."""

    def __init__(self, recorder: Recorder, definers: Mapping[int, Sequence[int]], codes: Mapping[int, str]) -> None:
        """Take the recording, the statements that define each named atom (`definers`), and their text (`codes`)."""
        self._rules, self._turns, self._definers = recorder.rules, recorder.turns, definers
        self._projecting = {number for number, code in codes.items() if re.search(r"(?<![\w'])_(?![\w'])", code)}
        self._users: dict[int, int] = {}
        """For each helper atom, the first statement found to use it."""
        self._used_late: dict[int, int] = {}
        """For each helper atom, a statement that has it in a body after the last turn."""
        self._makers: dict[int, int] = {}
        """For each helper atom, the first statement that has it in a head before the last turn."""

    def counts(self) -> Counter[int]:
        last_turn = self._turns[-1][0] if self._turns else 0
        early, late = self._rules[:last_turn], self._rules[last_turn:]
        for statement, _, head, body in early:
            self._note(self._users, body, statement)
            self._note(self._makers, head, statement)
        counts = self._count_late(late)
        projections = [turn for turn in self._turns if turn[1] in self._projecting]
        for place, (statement, _, head, body) in enumerate(early):
            # The facts of a projection come before the turn of the statement that needs them, and no rule has them.
            if self._is_unused(head) and not body and (at := bisect(projections, (place + 1,))) < len(projections):
                statement = projections[at][1]
            counts[self._owner(statement, head)] += 1
        return counts

    def _count_late(self, rules: Sequence[_Rule]) -> Counter[int]:
        """Count by statement the rules written after the last turn.

        They are read backwards, since a helper atom is defined before it is used.
        """
        counts: Counter[int] = Counter()
        for statement, chooses, head, body in reversed(rules):
            maker = self._maker(chooses, head, body)
            counts[owner := self._owner(statement if maker is None else maker, head)] += 1
            self._note(self._users, [each for each in (*head, *body) if abs(each) not in self._makers], owner)
            self._note(self._used_late, body, owner)
        return counts

    def _maker(self, chooses: bool, head: Sequence[int], body: Sequence[int]) -> int | None:
        """Return the statement that made the helper atom at the start of this rule's body, if it owns the rule.

        The rules of an aggregate in a head depend on an atom that was made during their statement's turn.
        """
        if not body or body[0] not in self._makers or body[0] in self._users:
            return None
        if any(abs(literal) in self._definers for literal in body):
            return None
        has_new_helper = any(
            abs(each) not in self._makers and abs(each) not in self._definers for each in (*head, *body)
        )
        return self._makers[body[0]] if chooses or has_new_helper else None

    def _is_unused(self, head: Sequence[int]) -> bool:
        return bool(head) and not any(head[0] in known for known in (self._definers, self._users, self._used_late))

    def _note(self, statements: dict[int, int], literals: Sequence[int], statement: int) -> None:
        for atom in map(abs, literals):
            if atom not in self._definers:
                statements.setdefault(atom, statement)

    def _owner(self, statement: int, head: Sequence[int]) -> int:
        if not head:
            return statement
        if head[0] not in self._definers:
            return self._users.get(head[0], self._used_late.get(head[0], statement))
        possible = self._definers[head[0]]
        return statement if statement in possible or not possible else possible[0]
