"""Turn what clingo says while it grounds into messages with file and line."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pysolve.errors import InputError, excerpt
from pysolve.runtime.workers import announce
from pysolve.syntax.causes import likely_cause
from pysolve.syntax.statements import Statement

_MESSAGE = r"(?s)<\w+>:([0-9]+):[0-9:-]+ (\w+): (.*)"
_UNKNOWN_FUNCTION = r"\n +function '.*' not found"
"""clingo's warning about an undefined `@` function, which `syntax.unenforced` gives in plainer words."""
_WITHOUT_VALUE = r"(?:interval|operation) undefined:|tuple ignored:"


class Messages:
    """What one control has said about these statements, which it was given in this order."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        self._heard: list[str] = []
        self.are_announced = False
        """Whether each warning is announced at once, since grounding may never end."""

    def hear(self, _code: object, message: str) -> None:
        """Take a message. This is the control's logger."""
        is_error = " error: " in message
        if not is_error and not message.startswith("<"):
            return  # It names no place, so it is clasp's remark on the settings of one of our searches.
        self._heard.append(message)
        if self.are_announced and not is_error and not re.search(_UNKNOWN_FUNCTION, message):
            announce(str(self._located(message)))

    @contextmanager
    def ignored(self) -> Iterator[None]:
        """Drop what clingo says in this block."""
        before, are_announced = len(self._heard), self.are_announced
        self.are_announced = False
        yield
        del self._heard[before:]
        self.are_announced = are_announced

    def cause_of(self, failure: RuntimeError) -> InputError:
        """Make the error for a failure of clingo's, from the first error that it has named."""
        errors = [message for message in self._heard if " error: " in message]
        return self._located(errors[0] if errors else str(failure))

    def warnings(self) -> list[str]:
        """List each warning once."""
        remarks = (message for message in self._heard if not re.search(_UNKNOWN_FUNCTION, message))
        return list(dict.fromkeys(str(self._located(message)) for message in remarks))

    def _located(self, message: str) -> InputError:
        match = re.match(_MESSAGE, message)
        if not match:
            return InputError(f"clingo says: {excerpt(message, 200)}")
        line, text = int(match[1]), match[3]
        for number, statement in enumerate(self._statements):
            if line <= (height := statement.text.count("\n") + 1):
                text, hint = _reworded(self._statements, number, text)
                return InputError(excerpt(text, 240), statement.file, statement.line + line - 1, hint)
            line -= height
        return InputError(f"clingo says: {excerpt(text, 200)}")


def _reworded(statements: Sequence[Statement], number: int, text: str) -> tuple[str, str | None]:
    """Put clingo's message about one of the statements more plainly, with a hint if there is any."""
    statement = statements[number]
    if unsafe := [name for name in re.findall(r"note: '(.+)' is unsafe", text) if name[0] != "#"]:
        text = f"unsafe variable {', '.join(unsafe)} in '{excerpt(statement.text)}'"
        return text, "bind it by a positive atom in the body; constants start in lower case"
    if text.startswith("unsafe variables"):
        return f"unsafe variable in '{excerpt(statement.text)}'", "bind it by a positive atom in the body"
    if text.startswith(("syntax error", "lexer error")):
        whole = _with_its_decimals(statements[number:])
        text = f"{text.splitlines()[0].replace('lexer', 'syntax')} in '{excerpt(whole.text)}'"
        return text, likely_cause(whole.code) or "check its brackets, commas and full stops"
    text = re.sub(r"<\w+>:[0-9:-]+ note:.*", "", text, flags=re.S)
    if re.match(_WITHOUT_VALUE, text):
        terms = re.sub(r'"(?:[^\\"]|\\.)*"', "", text.partition(":")[2])
        if name := re.search(r"(?<![\w'#@])[a-z][\w']*+(?!\()", terms.partition(",")[0] if "tuple" in text else terms):
            return text, f"{name[0]} has no value: give -c {name[0]}=N, or write #const {name[0]} = N."
    return text, None


def _with_its_decimals(statements: Sequence[Statement]) -> Statement:
    """Return the first statement, with the next if only a decimal point has cut the two apart."""
    first, *others = statements[:2]
    for other in others:
        is_on_one_line = other.line == first.line + first.text.count("\n")
        if is_on_one_line and re.search(r"[0-9]\.$", first.code) and other.code[0].isdigit():
            return first._replace(text=first.text + other.text, code=first.code + other.code)
    return first
