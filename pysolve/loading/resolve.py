"""Make one instance of the files that go together: which are the encoding, and which puzzle is it?"""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from pysolve.errors import InputError, excerpt, is_slip
from pysolve.instance import Instance
from pysolve.loading import identify
from pysolve.loading.assemble import Material, assemble, ground_instance
from pysolve.loading.files import Contents, File, contents_of
from pysolve.loading.looks import is_program
from pysolve.loading.settings import Settings
from pysolve.program.atoms import Facts
from pysolve.program.declarations import Declarations, declarations_of
from pysolve.program.encoding import Encoding, encoding_from, read_encoding
from pysolve.program.predicates import defined, is_rule, read, uses
from pysolve.program.source import Source, joined
from pysolve.puzzles.registry import encoding_of, is_recent, known, path_of

if TYPE_CHECKING:
    from pysolve.loading.boards import Board


class _Identity(NamedTuple):
    """The known puzzle that an instance belongs to, if any."""

    puzzle: Encoding | None = None
    detected: bool = False
    warning: str | None = None


def resolve(files: Sequence[File], settings: Settings) -> Instance:
    """The files as one instance. Raises `InputError` for anything that cannot be used."""
    texts = [file.read(may_be_empty=len(files) > 1) for file in files]
    contents = _contents(files, texts, settings)
    if ground := next((each.ground for each in contents if each.ground), None):
        if len(contents) > 1:
            raise InputError("a ground program cannot be joined with other files", ground.file, hint="give it alone")
        return ground_instance(ground, settings)
    instance = _instance(_material(contents, settings), settings)
    if rivals := [name for each in contents if each.board for name in each.board.rivals]:
        instance = instance._replace(rivals=tuple(rivals))
    if len(files) == 1:
        return instance
    empty = (f"{file.name}: the file is empty" for file, text in zip(files, texts, strict=True) if not text)
    return instance._replace(files=tuple(file.path for file in files), warnings=(*instance.warnings, *empty))


def resolve_facts(facts: Facts, file: str, settings: Settings) -> Instance:
    """The instance that has these facts, for a puzzle or an encoding that the settings name."""
    material = _material([Contents(file)], settings)._replace(facts=facts)
    return assemble(material, encoding_of(settings.puzzle) if settings.puzzle else None, settings)


def puzzle_of_encoding(encoding: Encoding) -> str | None:
    """The known puzzle that a user's rules are for, where there are no facts to tell."""
    candidates = _candidates(encoding)
    return candidates[0].name if len(candidates) == 1 else None


def _contents(files: Sequence[File], texts: Sequence[str], settings: Settings) -> list[Contents]:
    """Programs are read first, since their `%@ cell` lines say how to read a grid beside them."""
    programs = {
        place: contents_of(files[place], text, settings._replace(format=None))
        for place, text in enumerate(texts)
        if len(files) > 1 and "(" in text and is_program(text) and settings.format != "facts"
    }
    own = None
    if len(programs) < len(files):
        paths = [*([settings.encoding] if settings.encoding else []), *settings.rules]
        sources = [*(read_encoding(path).source for path in paths), *(each.source for each in programs.values())]
        own = _with_cells([source for source in sources if source.notes], settings)
    return [
        programs.get(place) or contents_of(files[place], texts[place], settings, own) for place in range(len(files))
    ]


def _with_cells(sources: Sequence[Source], settings: Settings) -> Declarations | None:
    declared = declarations_of(joined(sources))
    if not declared.cells:
        return None
    return declared.over(encoding_of(settings.puzzle).declarations) if settings.puzzle else declared


def _material(contents: Sequence[Contents], settings: Settings) -> Material:
    own, rule_files = (contents, []) if settings.encoding or len(contents) == 1 else _apart(contents)
    boards = [each for each in own if each.board]
    if len(boards) > 1:
        raise InputError(f"this board cannot be joined with {boards[0].file}", boards[1].file, hint="run each alone")
    board = boards[0].board if boards else None
    source = joined(each.source for each in own)
    encoding = read_encoding(settings.encoding) if settings.encoding is not None else None
    if rule_files:
        encoding = encoding_from([(each.file, each.source) for each in rule_files])
        if not own or _is_addition(encoding, source, board, settings):
            source, encoding = joined([source, encoding.source]), None
    if settings.map:
        encoding = _with_map(encoding, settings.map)
    if encoding and source.files:  # A file that both sides include counts once.
        source = _without(source, encoding.source)
    added = joined(read_encoding(path).source for path in settings.rules)
    file = (boards or own or rule_files)[0].file
    return Material(file, source, added, board.facts if board else None, board.puzzle if board else None, encoding)


def _with_map(encoding: Encoding | None, path: str) -> Encoding:
    from pysolve.loading.maps import is_for, mapped

    if encoding is None:
        raise InputError("a map needs an encoding to apply to", path, hint="give --encoding")
    if not is_for(path, encoding):
        raise InputError(f"this map reads nothing that {encoding.name} defines", path)
    return mapped(encoding, path)


def _apart(contents: Sequence[Contents]) -> tuple[list[Contents], list[Contents]]:
    """The files that make the instance, and those that make its encoding."""
    from pysolve.loading.outline import outline_of

    own, rule_files = [], []
    for each in contents:
        outline = outline_of(each)
        if outline.kind == "rules" and not outline.is_data:
            rule_files.append(each)
        else:
            own.append(each)
    return own, rule_files


def _is_addition(encoding: Encoding, source: Source, board: "Board | None", settings: Settings) -> bool:
    """Rules that read the output of the instance's puzzle, and do not define it, add to that puzzle's rules."""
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
    )


def _instance(material: Material, settings: Settings) -> Instance:
    if settings.no_puzzle:
        return assemble(material, None, settings)
    identity = _named(material, settings)
    if identity is None and material.encoding:
        return _under_users_rules(material, material.encoding, settings)
    if identity and identity.puzzle and material.encoding and is_recent(identity.puzzle.name):
        with suppress(InputError):
            return assemble(material, identity.puzzle, settings)
        return assemble(material, None, settings)  # The user had a puzzle of that name first.
    identity = identity or _detected(material)
    instance = assemble(material, identity.puzzle, settings)._replace(detected=identity.detected)
    return instance._replace(warnings=(*instance.warnings, identity.warning)) if identity.warning else instance


def _named(material: Material, settings: Settings) -> _Identity | None:
    """What `--puzzle` or `puzzle/1` says. None if neither says anything."""
    own, encoding = material.source, material.encoding
    if not (settings.puzzle or encoding) and own.notes and declarations_of(own).inputs and _has_rules(own):
        return _Identity()  # It declares its own inputs, so it is a puzzle in itself.
    stated = identify.stated_puzzle(own.statements, encoding.statements if encoding else ())
    name = settings.puzzle or (material.board_of if stated else None)
    if name and stated and name != stated.name:
        message = f"the file says puzzle({excerpt(stated.name)}), not {excerpt(name)}"
        raise stated.statement.error(message, "drop one of the two")
    if name:
        return _Identity(encoding_of(name))
    if stated is None:
        return None
    if path_of(stated.name):
        return _Identity(encoding_of(stated.name))
    if encoding:
        return _Identity()
    if _is_meant_as_instance(stated.name, own):
        return _Identity(encoding_of(stated.name, stated.statement))  # This raises, with the nearest name.
    warning = stated.statement.error(f"{excerpt(stated.name)} is no known puzzle, so this runs as a program of its own")
    return _Identity(warning=str(warning))


def _is_meant_as_instance(name: str, source: Source) -> bool:
    """For a file that names an unknown puzzle: whether it lacks an encoding, or the name is a slip."""
    statements = source.everything
    if not _has_rules(source):
        return True
    if any(uses(statement).chooses for statement in statements):
        return False
    return bool(read(statements) - defined(statements)) or any(is_slip(name, other) for other in known())


def _detected(material: Material) -> _Identity:
    """With no encoding given and no puzzle named: the puzzle that a board or mere facts fit."""
    if material.board_of:
        return _Identity(encoding_of(material.board_of), detected=True)
    statements = material.source.statements
    if not _has_rules(material.source):
        given = defined(statements)
        fitting = identify.fitting_puzzles(given, plugins=False) or identify.fitting_puzzles(given, plugins=True)
        fitting = [puzzle for puzzle in fitting if not is_recent(puzzle.name)] or fitting
        if len(fitting) > 1:
            names = " or ".join(puzzle.name for puzzle in fitting)
            hint = f"add a fact such as puzzle({fitting[-1].name}). or give --puzzle"
            raise statements[0].error(f"these facts could be {names}", hint)
        if puzzle := fitting[0] if fitting else identify.misspelt_puzzle(given):
            return _Identity(puzzle, detected=True)
    if resembled := identify.resembled_puzzle(statements):
        hint = f"add puzzle({resembled.name}). to make it an instance"
        return _Identity(warning=f"{material.file}: this runs as a program of its own; {hint}")
    return _Identity()


def _under_users_rules(material: Material, encoding: Encoding, settings: Settings) -> Instance:
    """They are a known puzzle's if they define all that it shows, or name it, and the facts are valid for it."""
    candidates = [puzzle for puzzle in _candidates(encoding) if material.board_of in (None, puzzle.name)]
    valid, objections = [], []
    for puzzle in candidates:
        try:
            valid.append(assemble(material, puzzle, settings))
        except InputError as error:
            objections.append(f"the facts are not valid for {puzzle.name} ({error.message})")
    if len(valid) == 1 and valid[0].facts:
        return valid[0]._replace(detected=True)
    instance = assemble(material, None, settings)
    if objections:
        reason = f"no hand-written DP applies, because {objections[0]}"
        return instance._replace(why_not=instance.why_not._replace(dp=reason))
    return instance


def _candidates(encoding: Encoding) -> list[Encoding]:
    stated = identify.stated_puzzle(encoding.statements)
    if stated and path_of(stated.name):
        return [encoding_of(stated.name)]
    puzzles = identify.puzzles_defined_by(encoding.source.everything)
    return [puzzle for puzzle in puzzles if puzzle.name == encoding.name] or puzzles


def _has_rules(source: Source) -> bool:
    return source.incremental or any(map(is_rule, source.everything))
