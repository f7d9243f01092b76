"""Read the files that go together, and tell the encoding from the instance."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pysolve.declarations.encoding import Encoding, encoding_from
from pysolve.declarations.reading import Declarations, declarations_of
from pysolve.errors import InputError
from pysolve.inputs import identify
from pysolve.inputs.assemble import InstanceParts
from pysolve.inputs.detection import is_program
from pysolve.inputs.files import FROM_PYTHON, Contents, File, contents_of
from pysolve.inputs.settings import Settings
from pysolve.puzzles.registry import encoding_of, path_of
from pysolve.syntax.source import Source, joined, scan

if TYPE_CHECKING:
    from pysolve.inputs.boards import Board


def read_together(files: Sequence[File], texts: Sequence[str], settings: Settings) -> list[Contents]:
    """Read the contents of each file. Programs go first, since their `%@ cell` lines say how to read a grid."""
    programs = {
        place: contents_of(files[place], text, settings._replace(format=None))
        for place, text in enumerate(texts)
        if len(files) > 1 and "(" in text and is_program(text) and settings.format != "facts"
    }
    cells = None
    if len(programs) < len(files):
        paths = [*([settings.encoding] if settings.encoding else []), *settings.rules]
        sources = [*(settings.rules_in(path).source for path in paths), *(each.source for each in programs.values())]
        cells = _cell_declarations([source for source in sources if source.notes], settings)
    return [
        programs.get(place) or contents_of(files[place], texts[place], settings, cells) for place in range(len(files))
    ]


def _cell_declarations(sources: Sequence[Source], settings: Settings) -> Declarations | None:
    declared = declarations_of(joined(sources))
    if not declared.cells:
        return None
    return declared.over(encoding_of(settings.puzzle).declarations) if settings.puzzle else declared


def instance_parts(contents: Sequence[Contents], settings: Settings) -> InstanceParts:
    """Sort the files' contents into the instance's own statements, its board and its encoding."""
    own = list(contents)
    rule_files: list[Contents] = []
    if not settings.encoding and len(contents) != 1:
        own, rule_files = _instance_and_rule_files(contents)
    boards = [each for each in own if each.board]
    if len(boards) > 1:
        raise InputError(f"this board cannot be joined with {boards[0].file}", boards[1].file, hint="run each alone")
    board = boards[0].board if boards else None
    source = joined(each.source for each in own)
    encoding = settings.rules_in(settings.encoding) if settings.encoding is not None else None
    if rule_files:
        encoding = encoding_from([(each.file, each.source) for each in rule_files])
        if not own or _is_addition(encoding, source, board, settings):
            source, encoding = joined([source, encoding.source]), None
    if settings.map:
        encoding = _with_map(encoding, settings.map, settings)
    if encoding and source.files:  # A file that both sides include counts once.
        source = _without(source, encoding.source)
    added = _added_by_options(settings)
    names = [each.file for each in (*boards, *own, *rule_files)]
    file = next((name for name in names if name not in (FROM_PYTHON, *dict(settings.tables))), names[0])
    return InstanceParts(file, source, added, board.facts if board else None, board.puzzle if board else None, encoding)


def _added_by_options(settings: Settings) -> Source:
    """Gather the statements that `--rules`, `--weights` and `--assume` add to the instance."""
    added = joined(settings.rules_in(path).source for path in settings.rules)
    if settings.weights:  # The question reads this predicate, so its facts are no slip.
        added = joined([added, scan(f"#defined {settings.weights}/2.", "--weights")])
    if settings.assume:
        from pysolve.inputs.assumed import constraints_of

        added = joined([added, constraints_of(settings.assume)])
    return added


def _with_map(encoding: Encoding | None, path: str, settings: Settings) -> Encoding:
    from pysolve.inputs.encodings import is_for, mapped

    if encoding is None:
        raise InputError("a map needs an encoding to apply to", path, hint="give --encoding")
    if not is_for(settings.rules_in(path), encoding):
        raise InputError(f"this map reads nothing that {encoding.name} defines", path)
    return mapped(encoding, path, settings)


def _instance_and_rule_files(contents: Sequence[Contents]) -> tuple[list[Contents], list[Contents]]:
    """Separate the files that make the instance from those that make its encoding."""
    from pysolve.inputs.outline import outline_of

    own, rule_files = [], []
    for each in contents:
        outline = outline_of(each)
        if outline.kind == "rules" and not outline.is_data:
            rule_files.append(each)
        else:
            own.append(each)
    return own, rule_files


def _is_addition(encoding: Encoding, source: Source, board: "Board | None", settings: Settings) -> bool:
    """Whether the user's rules extend the encoding of the puzzle: they read its shown atoms, and define none."""
    if settings.no_puzzle:
        return False
    stated = identify.stated_puzzle(source.statements, encoding.statements)
    name = settings.puzzle or (board.puzzle if board else None) or (stated.name if stated else None)
    return name is not None and bool(path_of(name)) and identify.adds_to(encoding_of(name), encoding.source.everything)


def _without(source: Source, other: Source) -> Source:
    both = joined([other, source])
    return source._replace(
        statements=both.statements[len(other.statements) :],
        notes=both.notes[len(other.notes) :],
        other_parts=both.other_parts[len(other.other_parts) :],
        scripts=both.scripts[len(other.scripts) :],
    )
