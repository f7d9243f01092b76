"""Write an instance as facts, or in one of its puzzle's formats."""

import re

from pysolve.declarations.reading import Declarations
from pysolve.errors import InputError, excerpt, suggest
from pysolve.inputs.detection import MARK
from pysolve.instance import Instance
from pysolve.puzzles.extras import Format
from pysolve.puzzles.registry import extras_of, known
from pysolve.syntax.atoms import Facts, fact_atoms


def write_board(instance: Instance, name: str) -> str:
    """Write the instance in the named format. Raises `InputError` if the format cannot hold all of it."""
    if instance.why_not.facts:
        raise InputError(instance.why_not.facts, instance.file)
    format = writer(name, instance.puzzle, instance.program.declarations)
    if not (format and format.write):
        return _as_facts(instance)
    if instance.why_not.board:
        raise InputError(instance.why_not.board, instance.file)
    try:
        text = format.write(instance.facts)
    except InputError as error:
        raise InputError(error.message, instance.file, hint=error.hint) from None
    _require_read_back(format, text, instance)
    return text + "\n"


def as_one_of_several(text: str, name: str, number: int, seed: int) -> str:
    """Prefix a board's text with the separator that its format needs, for several to be read back from one file."""
    if name in ("facts", "lp") or (name == "grid" and text.count("\n") == 1):
        return f"{MARK}{number}, seed {seed} ---\n{text}"
    return f"\n{text}" if number > 1 and text.count("\n") > 1 else text


def writer(name: str, puzzle: str | None, declarations: Declarations) -> Format | None:
    """Find the writable format of that name. Return None for facts."""
    if name in ("facts", "lp"):
        return None
    from pysolve.inputs.boards import ALIASES

    writable = writers(puzzle, declarations)
    if (name := ALIASES.get(name, name)) not in writable:
        message = f"{puzzle or 'this program'} cannot be written as '{excerpt(name)}'"
        raise InputError(message, hint=suggest(name, {"facts", *writable}))
    return writable[name]


def writers(puzzle: str | None, declarations: Declarations) -> dict[str, Format]:
    """Return the formats other than facts in which a puzzle's boards can be written, by name."""
    from pysolve.grids.legend import Legend  # Facts should not wait for the readers of grids.
    from pysolve.inputs.boards import formats_of
    from pysolve.puzzles.formats import own_formats, typed_formats

    formats = list(own_formats(puzzle))
    if declarations.cells:
        formats += typed_formats(Legend(declarations))
    elif puzzle in known():
        formats = [format for _, format in formats_of([puzzle])]
    return {format.name: format for format in reversed(formats) if format.write}


def _as_facts(instance: Instance) -> str:
    named = instance.puzzle and re.fullmatch(r"[a-z]\w*", instance.puzzle, re.A) and instance.puzzle in known()
    program = instance.program
    lines = [f"puzzle({instance.puzzle})."] if named else []
    lines += [f"#const {name}={value}. [override]" for name, value in program.constants if program.rules]
    lines += fact_lines(instance.facts)
    above_rules = {note for rule in program.rules for note in rule.notes}
    lines += [f"%@{note.text}" for note in instance.notes if note not in above_rules]
    for rule in program.rules:
        lines += [*(f"%@{note.text}" for note in rule.notes), rule.text]
    return "\n".join([*lines, ""])


def fact_lines(facts: Facts) -> list[str]:
    """Write facts with a line for each predicate and row, the rarest predicate first."""
    lines = []
    for name, rows in sorted(facts.items(), key=lambda item: len(item[1])):
        by_row: dict[object, list[str]] = {}
        for args, text in zip(rows, fact_atoms({name: rows}), strict=True):
            by_row.setdefault(args[:1], []).append(f"{text}.")
        lines += [" ".join(row[at : at + 6]) for row in by_row.values() for at in range(0, len(row), 6)]
    return lines


def _require_read_back(format: Format, text: str, instance: Instance) -> None:
    """Refuse a text that does not read back as the same facts. A format may add a size or leave out a default."""
    try:
        again: Facts | None = format.read(text)
    except InputError:
        again = None
    extras, inputs = extras_of(instance.puzzle), instance.program.declarations.inputs
    for name, rows in instance.facts.items():
        if again is None or (name in again and set(again[name]) != set(rows)):
            raise InputError(
                f"as {format.name}, this board would be read back as another", instance.file, hint="use facts"
            )
        is_default = extras and list(extras.defaults.get(name, ())) == list(rows)
        is_plugins = extras and not instance.program.declarations.cells  # Its format knows its own defaults.
        if name not in again and not (is_default or is_plugins or (name in inputs and inputs[name].is_size)):
            raise InputError(f"{format.name} cannot hold {name}", instance.file, hint="use facts")
