"""`%@ step`: the moves that a person makes, and the words for them."""

import re
from typing import NamedTuple

from pysolve.declarations.reading import PLACEHOLDER, Declarations, refuse_unknown_variables
from pysolve.syntax.predicates import read
from pysolve.syntax.statements import Note, Statement, split_statements

STEP = "_pysolve_step"
"""The predicate that reports steps.

`STEP(I,ATOM,V1,...)` is shown if ATOM holds and matches `%@ step` line I, for these values of its variables.
"""

_LINE = r"""(not\s+)?(-?[a-z][\w']*(?:\((?:"(?:[^\\"]|\\.)*"|[^:"])*\))?)\s*(?::\s*(.+))?"""


class StepRule(NamedTuple):
    """One `%@ step` line."""

    atom: str
    """The atom that the move decides, which may have variables."""
    holds: bool
    words: str
    note: Note

    @property
    def variables(self) -> list[str]:
        return list(dict.fromkeys(PLACEHOLDER.findall(self.words)))

    @property
    def signature(self) -> str:
        return min(read([self._statement(f":- {self.atom}.")]), default=self.atom)

    def shown_as(self, number: int) -> Statement:
        return self._statement(f"#show {STEP}({','.join([str(number), self.atom, *self.variables])}) : {self.atom}.")

    def _statement(self, text: str) -> Statement:
        return split_statements(text, self.note.file)[0][0]._replace(line=self.note.line)


def steps_of(declarations: Declarations) -> list[StepRule]:
    """Parse the `%@ step` lines."""
    return list(map(_parse_step, declarations.steps))


def _parse_step(note: Note) -> StepRule:
    match = re.fullmatch(_LINE, note.text)
    if not match or re.search(r"[^ -~]|[.%#;]", re.sub(r'"(?:[^\\"]|\\.)*"', "", match[2])):
        raise note.error("cannot read this step", "write it as: step bulb(R,C): put a bulb at ({R},{C})")
    atom = re.sub(r"(?<=[(,\s])_(?=\s*[,)])", lambda blank: f"_Any{blank.start()}", match[2])
    rule = StepRule(atom, not match[1], match[3] or "", note)
    refuse_unknown_variables(note, rule.words, atom, "the step's atom")
    return rule
