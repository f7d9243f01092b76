"""Hand statements to clingo, and turn what it says into messages with file and line."""

import re
from collections.abc import Iterable, Sequence

import clingo

from pysolve.errors import InputError, excerpt
from pysolve.program.atoms import Args, split
from pysolve.program.statements import Statement

_MESSAGE = re.compile(r"<\w+>:([0-9]+):[0-9:-]+ (\w+): (.*)", re.S)


class Grounder:
    """One clingo control, loaded with statements and facts."""

    def __init__(self, statements: Sequence[Statement], facts: Iterable[str] = (), options: Sequence[str] = ()) -> None:
        self._statements = statements
        self._text = "\n".join([*(statement.text for statement in statements), *(f"{a}." for a in facts)])
        self._messages: list[str] = []
        messages = self._messages
        try:
            self.control = clingo.Control(options, lambda _, text: messages.append(text), message_limit=200)
        except RuntimeError as error:
            raise InputError(f"clingo refuses its options: {excerpt(str(error), 120)}") from None

    def check(self) -> None:
        """Find syntax errors and unsafe variables, and ground nothing."""
        self._run([])

    def ground(self) -> clingo.Control:
        """Ground the program."""
        self._run([("base", [])])
        return self.control

    def warnings(self) -> list[InputError]:
        """What clingo remarked on, such as an atom that no rule derives."""
        remarks = map(self._located, self._messages)
        return list({str(remark): remark for remark in remarks}.values())

    def _run(self, parts: list[tuple[str, Sequence[clingo.Symbol]]]) -> None:
        try:
            self.control.add(self._text)
            self.control.ground(parts)
        except RuntimeError as error:
            errors = [message for message in self._messages if " error: " in message]
            raise self._located(errors[0] if errors else str(error)) from None

    def _located(self, message: str) -> InputError:
        match = _MESSAGE.match(message)
        if not match:
            return InputError(f"clingo says: {excerpt(message, 200)}")
        line, text = int(match[1]), match[3]
        for statement in self._statements:
            if line <= (height := statement.text.count("\n") + 1):
                return _reworded(statement, statement.line + line - 1, text)
            line -= height
        return InputError(f"clingo says: {excerpt(text, 200)}")


def derive(
    rules: Sequence[Statement], facts: Iterable[str], predicate: str, options: Sequence[str]
) -> list[tuple[str, Args]]:
    """The terms T for which the rules derive `predicate(T)` from the facts."""
    control = Grounder(rules, facts, ["--warn=none", *options]).ground()  # Its atoms are freed with it.
    atoms = control.symbolic_atoms.by_signature(predicate, 1)
    return [split(str(found.symbol)[len(predicate) + 1 : -1]) for found in atoms]


def _reworded(statement: Statement, line: int, text: str) -> InputError:
    hint = None
    if unsafe := [name for name in re.findall(r"note: '(.+)' is unsafe", text) if name[0] != "#"]:
        text = f"unsafe variable {', '.join(unsafe)} in '{excerpt(statement.text)}'"
        hint = "bind it by a positive atom in the body; constants start in lower case"
    elif text.startswith("unsafe variables"):
        text, hint = f"unsafe variable in '{excerpt(statement.text)}'", "bind it by a positive atom in the body"
    elif text.startswith(("syntax error", "lexer error")):
        text = f"{text.splitlines()[0].replace('lexer', 'syntax')} in '{excerpt(statement.text)}'"
        hint = "check its brackets, commas and full stops"
    else:
        text = re.sub(r"<\w+>:[0-9:-]+ note:.*", "", text, flags=re.S)
    return InputError(excerpt(text, 240), statement.file, line, hint)
