"""The moves that a person can make on an instance, with their literals and their words."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property

from pysolve.declarations.steps import STEP, steps_of
from pysolve.errors import printable
from pysolve.ground.program import Program
from pysolve.inputs.solutions import Move
from pysolve.reasoning.phrases import filled
from pysolve.syntax.atoms import atom, in_order, signature, split
from pysolve.syntax.predicates import defined, is_fact, selection, uses
from pysolve.syntax.statements import Statement
from pysolve.translate.formula import Formula

_NAMED = "_pysolve_named"


def with_steps_shown(program: Program) -> Program:
    """Add `#show` rules for the program's `%@ step` lines, since a step may be over a hidden atom."""
    rules = steps_of(program.declarations)
    known = defined(program.everything) if rules else set()
    for rule in rules:
        if rule.signature not in known:
            raise rule.note.error(f"no rule defines {rule.signature}, so it can be no step")
    return program._replace(rules=program.rules + tuple(rule.shown_as(number) for number, rule in enumerate(rules)))


def with_named_atoms_shown(program: Program, moves: Iterable[Move]) -> Program:
    """Add `#show` rules for the hidden predicates that the moves name, so that their atoms have literals."""
    selected = selection(program.everything)[0]
    named = {signature(move.atom) for move in moves}
    if selected is None or named <= selected:
        return program
    known = defined(program.everything) | {declared.signature for declared in program.declarations.inputs.values()}
    texts = []
    for its in sorted(named - selected):
        if its.removeprefix("-") in known:
            name, _, arity = its.partition("/")
            pattern = atom(name, (f"X{place}" for place in range(int(arity))))
            texts += [f"#defined {its}.", f"#show {_NAMED}({pattern}) : {pattern}."]
    return program._replace(rules=program.rules + tuple(Statement("", 1, text, text) for text in texts))


class LegalMoves:
    """The moves that a person can make, with their literals and words.

    Without `%@ step` lines, the steps are the shown atoms.
    """

    def __init__(self, program: Program, formula: Formula) -> None:
        """Collect the steps. The helper terms of this module's `#show` rules are removed from `formula.shown`."""
        self._program, self._false = program, -formula.true
        self.words: dict[Move, str] = {}
        """The sentence for each step."""
        declared, rules = {}, steps_of(program.declarations)
        for text in in_order(text for text in formula.shown if text.startswith(STEP)):
            number, its_atom, *values = split(text)[1]
            rule = rules[int(number)]
            move = Move(str(its_atom), rule.holds)
            declared[move.atom] = formula.shown.pop(text)
            words = filled(rule.words, dict(zip(rule.variables, values, strict=True)))
            self.words.setdefault(move, words or printable(str(move)))
        named = [text for text in formula.shown if text.startswith(_NAMED)]
        hidden = {text[len(_NAMED) + 1 : -1]: formula.shown.pop(text) for text in named}
        self.literals = hidden | formula.shown | declared
        """The literal of each atom that a move can name."""
        self.are_declared = bool(rules)
        if not self.are_declared:
            self.words = {Move(text): printable(text) for text in formula.shown}
        self.atoms = in_order({move.atom for move in self.words})
        """The atoms that steps are over."""

    def literal(self, move: Move) -> int:
        """Return the literal that holds if the move does. An atom that no rule can make true is false."""
        literal = self.literals.get(move.atom, self._false)
        return literal if move.holds else -literal

    def likely_meant(self, move: Move) -> str | None:
        """Suggest a predicate with a similar spelling, if the move's predicate has no atom in this instance."""
        signatures, its = set(map(signature, self.literals)), signature(move.atom)
        return None if its in signatures else next(iter(get_close_matches(its, sorted(signatures), 1, 0.7)), None)

    def is_note(self, move: Move) -> bool:
        """Whether the move only rules out an atom that a step would make true."""
        return not move.holds and Move(move.atom) in self.words

    def understood(self, moves: Iterable[Move]) -> list[Move]:
        """Put each move's two cells in the rules' order, where `%@ undirected` allows either, and drop repeats."""
        return list(dict.fromkeys(move._replace(atom=self._in_order(move.atom)) for move in moves))

    def keeps_a_given(self, constraint: Statement) -> bool:
        """Whether the constraint only enforces a given, as `:- given(R,C,D), not digit(R,C,D).` does.

        Such a constraint reads facts, and one atom that a step is over.
        """
        if not constraint.code.startswith(":-") or re.search(r"[{#:]", constraint.code[2:]):
            return False
        read = uses(constraint).read
        others = [each for each in read if each not in self._facts]
        return len(read) > len(others) == 1 and others[0] in self._signatures

    @cached_property
    def _facts(self) -> set[str]:
        statements = self._program.everything
        given = {each.signature for each in self._program.declarations.inputs.values()}
        return given or defined(filter(is_fact, statements)) - defined(each for each in statements if not is_fact(each))

    @cached_property
    def _signatures(self) -> set[str]:
        return set(map(signature, self.atoms))

    def _in_order(self, text: str) -> str:
        if text in self.literals:
            return text
        name, args = split(text)
        turned = atom(name, (*args[2:4], *args[:2], *args[4:]))
        return turned if name in self._program.declarations.undirected and turned in self.literals else text
