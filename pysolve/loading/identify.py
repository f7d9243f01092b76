"""Which puzzle an instance belongs to."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pysolve.errors import InputError, excerpt
from pysolve.program.atoms import unquote
from pysolve.program.evaluate import read_fact
from pysolve.program.predicates import defined, is_fact, mentioned, shown
from pysolve.program.statements import Statement
from pysolve.puzzles.registry import Encoding, encoding_of, known, path_of


def stated_name(statements: Sequence[Statement]) -> tuple[str, Statement] | None:
    """The name in `puzzle/1`, and the statement that gives it."""
    found = None
    for statement in statements:
        fact = read_fact(statement, {}) if statement.code.startswith("puzzle") else None
        for args in fact[1] if fact and fact[0] == "puzzle" else ():
            if len(args) == 1:
                if found and found[0] != unquote(args[0]):
                    raise statement.error(
                        f"the file names two puzzles: {found[0]} and {excerpt(str(args[0]))}", "keep one"
                    )
                found = unquote(args[0]), statement
    return found


def identify(statements: Sequence[Statement], name: str | None, given: Encoding | None) -> Encoding | None:
    """The known puzzle that the statements are an instance of, if any. `given` replaces its encoding."""
    stated = stated_name(statements)
    if name and stated and name != stated[0]:
        raise stated[1].error(f"the file says puzzle({excerpt(stated[0])}), not {excerpt(name)}", "drop one of the two")
    if name:
        return encoding_of(name)
    if stated:
        return None if given and not path_of(stated[0]) else encoding_of(*stated)
    if given:
        # Sharing an input such as size/2 proves nothing: the encoding must speak of the puzzle's output too.
        speaks = mentioned(given.statements)
        fitting = [each for each in _supplied(statements) if (shown(each.statements) or {""}) & speaks]
        return fitting[0] if len(fitting) == 1 else None
    if has_rules(statements):
        return None
    fitting, near = _candidates(statements)
    if len(fitting) > 1:
        names = " or ".join(each.name for each in fitting)
        raise statements[0].error(
            f"these facts could be {names}", f"add a fact such as puzzle({fitting[-1].name}). or give --puzzle"
        )
    return fitting[0] if fitting else near


def has_rules(statements: Sequence[Statement]) -> bool:
    """Whether there is more than facts and constants."""
    return any(not is_fact(statement) and not statement.code.startswith("#const") for statement in statements)


def resembled(statements: Sequence[Statement]) -> str | None:
    """The puzzle that a self-contained program seems to be meant as an instance of."""
    heads = defined(statements)
    missing = mentioned(statements) - heads
    for each in _supplied(statements) if not any("#show" in s.code or "{" in s.code for s in statements) else ():
        if (
            missing & defined(each.statements)
            or {name.partition("/")[0] for name in heads} <= each.declarations.inputs.keys()
        ):
            return each.name
    return None


def _supplied(statements: Sequence[Statement]) -> list[Encoding]:
    """The puzzles that get an input from the statements, and all the inputs that they require."""
    names = {signature.partition("/")[0] for signature in defined(statements)}
    return [
        each
        for each in _readable(plugins=False)
        if names & each.declarations.inputs.keys() and _required(each) <= names
    ]


def _required(encoding: Encoding) -> set[str]:
    return {name for name, declared in encoding.declarations.inputs.items() if declared.required}


def _candidates(statements: Sequence[Statement]) -> tuple[list[Encoding], Encoding | None]:
    """The puzzles whose inputs cover the facts, and otherwise the nearest, whose validation says what is wrong."""
    names = {match[0] for s in statements if (match := re.match(r"[a-z]\w*", s.code)) and ":-" not in s.code}
    for plugins in (False, True):
        encodings = [each for each in _readable(plugins) if each.declarations.inputs]
        fitting = [each for each in encodings if names and _required(each) <= names <= each.declarations.inputs.keys()]
        if fitting:
            return fitting, None
    from difflib import get_close_matches

    def likeness(encoding: Encoding) -> int:
        inputs = encoding.declarations.inputs
        return sum(2 * (name in inputs) + bool(get_close_matches(name, inputs, 1, 0.8)) for name in sorted(names)[:50])

    nearest = max(encodings, key=likeness, default=None)
    return [], nearest if nearest and likeness(nearest) else None


def _readable(plugins: bool) -> Iterator[Encoding]:
    for name in sorted(known(plugins=plugins)):
        with suppress(InputError):  # A broken encoding speaks up when it is named, and spoils no other puzzle.
            yield encoding_of(name)
