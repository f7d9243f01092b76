"""Declared input predicates, and the validation of an instance's facts against them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from pysolve.errors import InputError, excerpt
from pysolve.syntax.atoms import Args, Facts, Term, atom
from pysolve.syntax.limits import MAX_AREA, MAX_FACTS, MAX_INT
from pysolve.syntax.statements import Note, Statement

_DECLARATION = r"([a-z]\w*)\s*(?:\(([^()]+)\))?((?:\s+(?:required|once per cell|once|unbounded))*)\s*"
_RANGE = r"(-?[0-9]{1,10})(\.\.(-?[0-9]{1,10})?)?"
_PLACES = ("row", "column", "rows", "columns")


class Kind(NamedTuple):
    """The values that one argument of an input predicate may take."""

    text: str
    ranges: tuple[tuple[int, int | None], ...]
    constants: tuple[str, ...]
    is_input: bool = False
    """Whether its text names an input with one argument, whose facts give its values."""

    @property
    def is_lone_word(self) -> bool:
        return self.constants == (self.text,)

    def admits(self, value: Term) -> bool:
        if isinstance(value, int):
            for low, high in self.ranges:
                if low <= value and (high is None or value <= high):
                    return True
        return self.text == "any" or self.is_input or value in self.constants

    def describe(self) -> str:
        numbers = [
            f"a number from {low}" + ("" if high is None else f" to {high}") if low != high else str(low)
            for low, high in self.ranges
        ]
        return " or ".join([*numbers, *self.constants])


class Input(NamedTuple):
    """One input predicate."""

    name: str
    kinds: tuple[Kind, ...]
    required: bool
    key: int | None
    """The number of leading arguments on which no two facts may agree, if there is such a rule."""
    unbounded: bool
    """Whether its numbers may exceed what can be grounded."""
    note: Note | None = None

    @property
    def signature(self) -> str:
        return f"{self.name}/{len(self.kinds)}"

    @property
    def is_size(self) -> bool:
        return any(kind.text in ("rows", "columns") for kind in self.kinds)

    def __str__(self) -> str:
        return atom(self.name, (kind.text for kind in self.kinds))


Size = tuple[int, int]
"""A board's rows and columns."""
Inputs = Mapping[str, Input]
StatedFact = tuple[Statement, str, Args]
"""A fact, with the statement that it comes from."""


def parse_input(note: Note, text: str) -> Input:
    """Parse an `%@ input` line."""
    match = re.fullmatch(_DECLARATION, text)
    if not match:
        raise note.error("cannot read this input", "write it as: input clue(row, column, 1..9) once per cell")
    kinds = tuple(_kind(note, part.strip()) for part in match[2].split(",")) if match[2] else ()
    key = None
    if "once per cell" in match[3]:
        key = 2  # The row and the column.
    elif "once" in match[3]:
        key = 0
    return Input(match[1], kinds, "required" in match[3], key, "unbounded" in match[3], note)


def _kind(note: Note, text: str) -> Kind:
    if text in _PLACES or text == "any":
        return Kind(text, ((1, None),), ())
    if span := re.fullmatch(r"([0-9]{1,9})\.\.(rows|columns)", text):
        return Kind(text, ((int(span[1]), None),), ())
    ranges, constants = [], []
    for choice in map(str.strip, text.split("|")):
        if span := re.fullmatch(_RANGE, choice):
            low, high = int(span[1]), int(span[3]) if span[3] else None
            ranges.append((low, high) if span[2] else (low, low))
        elif re.fullmatch(r"[a-z]\w*", choice):
            constants.append(choice)
        else:
            hint = f"use {', '.join(_PLACES)}, any, another input, a range such as 1..9, or constants joined by |"
            raise note.error(f"'{excerpt(choice)}' is no kind of argument", hint)
    return Kind(text, tuple(ranges), tuple(constants))


def linked(inputs: Inputs) -> dict[str, Input]:
    """Resolve each argument kind that names another unary input, so that it stands for that input's values."""

    def link(kind: Kind, owner: str) -> Kind:
        named = inputs.get(kind.text) if kind.is_lone_word and kind.text != owner else None
        return Kind(kind.text, (), (), is_input=True) if named and len(named.kinds) == 1 else kind

    return {name: its._replace(kinds=tuple(link(kind, name) for kind in its.kinds)) for name, its in inputs.items()}


def lone_words(inputs: Inputs) -> list[str]:
    """Warn of each argument kind that is a single constant, since it may be meant as the name of an input."""
    hint = "declare that input, or write {0} | {0} for the constant"
    return [
        str(each.note.error(f"{word} is no kind and no input, so it means the constant {word}", hint.format(word)))
        for each in inputs.values()
        for word in dict.fromkeys(kind.text for kind in each.kinds if kind.is_lone_word)
        if each.note
    ]


def dangling(facts: Facts, inputs: Inputs) -> Iterator[tuple[str, Args, str]]:
    """Yield the name and arguments of each fact that refers to a missing fact of another input, and the missing one."""
    for name, declared in inputs.items():
        for place, kind in enumerate(declared.kinds):
            if kind.is_input:
                values = {args[0] for args in facts.get(kind.text, ())}
                lacking = (args for args in facts.get(name, ()) if args[place] not in values)
                yield from ((name, args, atom(kind.text, [args[place]])) for args in lacking)


def validate(stated: Sequence[StatedFact], inputs: Inputs, sizes: tuple[Size, ...], file: str, *, whole: bool) -> Facts:
    """Check the facts against the declared inputs, and drop duplicates. Raises `InputError` at the first fault.

    `whole` says that no rule can add facts. Only then is a missing fact an error.
    """
    if size := _size_of(stated, inputs, sizes):
        inputs = within(inputs, size, places=bool(sizes))
    refuse_too_many(stated)
    rows: dict[str, list[Args]] = {name: [] for name in inputs}
    for _, name, args in stated:
        rows[name].append(args)
    facts = {name: tuple(dict.fromkeys(its)) for name, its in rows.items() if its}
    if not all(_all_fit(its, inputs[name]) for name, its in facts.items()):
        _refuse_first_misfit(stated, inputs)
    for declared in inputs.values():
        if whole and declared.required and declared.name not in facts:
            raise InputError(f"the instance has no {declared.signature}", file, 1, f"add a fact {declared}")
    for name, args, missing in dangling(facts, inputs) if whole else ():
        message = f"{_quote(name, args)} needs {excerpt(missing)}"
        raise _statement_of(name, args, stated).error(message, f"the input is {inputs[name]}")
    _check_board(facts, stated, inputs)
    return facts


def _refuse_first_misfit(stated: Sequence[StatedFact], inputs: Inputs) -> None:
    """Raise `InputError` at the first fact that has a wrong argument, or contradicts an earlier one."""
    keys: dict[tuple[str, Args], Args] = {}
    for statement, name, args in stated:
        declared = inputs[name]
        _check_arguments(statement, declared, args)
        if declared.key is not None and (other := keys.setdefault((name, args[: declared.key]), args)) != args:
            line = _statement_of(name, other, stated).line
            message = f"{_quote(name, args)} contradicts {_quote(name, other)} on line {line}"
            raise statement.error(message, "keep one of them")


def _statement_of(name: str, args: Args, stated: Sequence[StatedFact]) -> Statement:
    return next(statement for statement, *fact in stated if fact == [name, args])


def refuse_too_many(stated: Sequence[StatedFact]) -> None:
    """Raise `InputError` at the first fact beyond the limit."""
    if len(stated) > MAX_FACTS:
        raise stated[MAX_FACTS][0].error(f"the instance has more than the limit of {MAX_FACTS:,} facts")


def within(inputs: Inputs, size: Size, *, places: bool, sides: bool = False) -> Inputs:
    """Bound the inputs' argument kinds by a board's size.

    `1..rows` becomes a plain range, and with `places` so does `row`. With `sides`, `rows` becomes one number.
    """
    lengths = dict(zip(("rows", "columns"), size, strict=True))

    def bounded(kind: Kind) -> Kind:
        if sides and (length := lengths.get(kind.text)):
            return Kind(str(length), ((length, length),), ())
        side = lengths.get(kind.text.partition("..")[2]) or (lengths.get(f"{kind.text}s") if places else None)
        return Kind(f"{kind.ranges[0][0]}..{side}", ((kind.ranges[0][0], side),), ()) if side else kind

    return {name: declared._replace(kinds=tuple(map(bounded, declared.kinds))) for name, declared in inputs.items()}


def parse_sizes(note: Note, text: str) -> tuple[Size, ...]:
    """Parse a `%@ sizes` line into pairs of rows and columns."""
    matches = [re.fullmatch(r"([1-9][0-9]{0,3})x([1-9][0-9]{0,3})", word) for word in text.split()]
    if not matches or not all(matches):
        raise note.error("cannot read these sizes", "write rows by columns, the usual size first: sizes 9x9 6x6")
    return tuple((int(match[1]), int(match[2])) for match in matches if match)


def sizes_text(sizes: tuple[Size, ...]) -> str:
    """Write sizes for a message, as in `4x4, 6x6 or 9x9`."""
    *others, last = (f"{rows}x{columns}" for rows, columns in sorted(sizes))
    return f"{', '.join(others)} or {last}" if others else last


def size_facts(inputs: Inputs, sizes: tuple[Size, ...], size: Size) -> dict[str, list[Args]]:
    """Return the facts that give a board this size. The first of `sizes` needs only the required ones."""
    if sizes and size not in sizes:
        raise InputError(f"the board is {sizes_text((size,))}, and must be {sizes_text(sizes)}")
    sides = dict(zip(("rows", "columns"), size, strict=True))
    wanted = [each for each in inputs.values() if each.is_size and all(kind.text in sides for kind in each.kinds)]
    if size[0] != size[1] and len({kind.text for each in wanted for kind in each.kinds}) == 1:
        raise InputError(f"the board is {sizes_text((size,))}, and must be square")
    wanted = [each for each in wanted if each.required or sizes[:1] != (size,)]
    return {each.name: [tuple(sides[kind.text] for kind in each.kinds)] for each in wanted}


def _size_of(stated: Sequence[StatedFact], inputs: Inputs, sizes: tuple[Size, ...]) -> Size | None:
    """Return the board's size as the facts state it. If they state none, it is the first of `sizes`, if any."""
    size = sizes[0] if sizes else None
    size_inputs = {name for name, declared in inputs.items() if declared.is_size}
    sides: dict[str, int] = {}
    for statement, name, args in (fact for fact in stated if fact[1] in size_inputs):
        _check_arguments(statement, inputs[name], args)
        last = statement
        sides |= {kind.text: side for kind, side in zip(inputs[name].kinds, args, strict=True) if isinstance(side, int)}
        size = sides.get("rows") or sides["columns"], sides.get("columns") or sides["rows"]
    if sizes and size and size not in sizes:
        raise last.error(f"the board is {sizes_text((size,))}, and must be {sizes_text(sizes)}")
    return size


def beyond_grounding(facts: Facts, inputs: Inputs) -> str | None:
    """Say why the board that `unbounded` inputs describe cannot be grounded, or return None if it can."""
    rows, columns = (max(values_of(facts, inputs, side), default=1) for side in ("rows", "columns"))
    if rows * columns > MAX_AREA:
        return f"the board has more than the {MAX_AREA:,} cells that can be grounded"
    return None


def _all_fit(rows: Sequence[Args], declared: Input) -> bool:
    """Whether an input's distinct facts are all valid. This is a quick test that spares checking each fact."""
    if set(map(len, rows)) != {len(declared.kinds)}:
        return False
    if declared.key is not None and len({args[: declared.key] for args in rows}) < len(rows):
        return False
    return all(
        kind.admits(value) and not _wraps(value)
        for kind, column in zip(declared.kinds, zip(*rows, strict=True), strict=True)
        for value in set(column)
    )


def _wraps(value: Term) -> bool:
    return isinstance(value, int) and abs(value) > MAX_INT


def _check_arguments(statement: Statement, declared: Input, args: Args) -> None:
    if len(args) != len(declared.kinds):
        raise statement.error(
            f"{_quote(declared.name, args)} has the wrong arity: {len(args)}, not {len(declared.kinds)}",
            f"write {declared}",
        )
    for place, (kind, value) in enumerate(zip(declared.kinds, args, strict=True), 1):
        if not kind.admits(value):
            raise statement.error(
                f"argument {place} of {_quote(declared.name, args)} must be {kind.describe()}",
                "rows and columns count from 1" if kind.text in ("row", "column") else f"write {declared}",
            )
        if _wraps(value) and not declared.unbounded:
            raise statement.error(
                f"{excerpt(str(value))} does not fit clingo's 32-bit integers, and would wrap",
                f"keep numbers within {MAX_INT}",
            )


def _check_board(facts: Facts, stated: Sequence[StatedFact], inputs: Inputs) -> None:
    bounded = {name: declared for name, declared in inputs.items() if not declared.unbounded}
    sides = []
    for axis in ("row", "column"):
        side = max(values_of(facts, inputs, axis + "s"), default=None)
        sides.append(max(values_of(facts, bounded, axis) + values_of(facts, bounded, axis + "s"), default=1))
        if side is not None and (worst := max(values_of(facts, inputs, axis), default=0)) > side:
            statement, culprit = _fact_with_value(stated, inputs, axis, worst)
            raise statement.error(f"{culprit} is off the board", f"the last {axis} is {side}")
    if sides[0] * sides[1] > MAX_AREA:
        statement, _ = _fact_with_value(stated, inputs, "row" if sides[0] > sides[1] else "column", max(sides))
        raise statement.error(f"a {sides[0]} x {sides[1]} board is over the limit of {MAX_AREA:,} cells")


def values_of(facts: Facts, inputs: Inputs, kind: str) -> list[int]:
    """List the facts' arguments of a kind, such as `rows`."""
    values: list[Any] = []
    for name, declared in inputs.items():
        for place, its in enumerate(declared.kinds):
            if its.text == kind:
                values += map(itemgetter(place), facts.get(name, ()))
    return values


def _fact_with_value(stated: Sequence[StatedFact], inputs: Inputs, axis: str, value: int) -> tuple[Statement, str]:
    return next(
        (statement, _quote(name, args))
        for statement, name, args in stated
        for kind, argument in zip(inputs[name].kinds, args, strict=True)
        if kind.text in (axis, axis + "s") and argument == value
    )


def _quote(name: str, args: Args) -> str:
    return excerpt(atom(name, args))
