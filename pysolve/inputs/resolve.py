"""Make one instance of the files that go together, and decide which puzzle it belongs to."""

from collections.abc import Sequence
from typing import NamedTuple

from pysolve.declarations.encoding import Encoding
from pysolve.declarations.reading import declarations_of
from pysolve.errors import InputError, excerpt, is_slip
from pysolve.inputs import identify
from pysolve.inputs.assemble import InstanceParts, assemble, ground_instance
from pysolve.inputs.files import FROM_PYTHON, Contents, File
from pysolve.inputs.parts import instance_parts, read_together
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.puzzles.registry import detectable, encoding_of, must_be_named, path_of, since
from pysolve.syntax.atoms import Facts
from pysolve.syntax.predicates import defined, is_rule, read, uses
from pysolve.syntax.source import Source, scan
from pysolve.syntax.text import text_of_file


class _Identity(NamedTuple):
    """The known puzzle that an instance belongs to, if any."""

    puzzle: Encoding | None = None
    detected: bool = False
    warning: str | None = None
    may_be_users: bool = False
    """Whether the file may date from before this puzzle was bundled, and mean the user's encoding by that name."""


def resolve(files: Sequence[File], settings: Settings) -> Instance:
    """Make one instance of the files. Raises `InputError` for anything that cannot be used."""
    try:
        return _resolved(files, settings)
    except InputError as error:
        tables = [file.name for file in files if file.name.lower().endswith(".csv")]
        if error.file in tables and (len(files) > 1 or settings.encoding or settings.rules):
            hint = f"if it is a table of facts, give it as --data {error.file}"
            raise InputError(error.message, error.file, error.line, hint) from None
        raise


def _resolved(files: Sequence[File], settings: Settings) -> Instance:
    texts = [file.text(may_be_empty=len(files) > 1) for file in files]
    contents = read_together(files, texts, settings)
    if settings.facts is not None:
        contents.append(Contents(FROM_PYTHON, scan(settings.facts, FROM_PYTHON)))
    warnings: list[str] = []
    for path, name in settings.tables:
        from pysolve.inputs.data import facts_of_table

        facts, doubts = facts_of_table(text_of_file(settings.data[path], path), name, path)
        contents.append(Contents(path, scan(facts, path)))
        warnings += doubts
    if ground := next((each.ground for each in contents if each.ground), None):
        if len(contents) > 1:
            raise InputError("a ground program cannot be joined with other files", ground.file, hint="give it alone")
        return ground_instance(ground, settings)
    instance = _identified_instance(instance_parts(contents, settings), settings)
    if board := next((each.board for each in contents if each.board), None):
        instance = instance._replace(doubt=board.doubt)
    if len(files) > 1:
        warnings += [f"{file.name}: the file is empty" for file, text in zip(files, texts, strict=True) if not text]
        instance = instance._replace(files=tuple(file.path for file in files))
    return instance._replace(warnings=(*instance.warnings, *warnings))


def resolve_facts(facts: Facts, file: str, settings: Settings) -> Instance:
    """Make the instance that has these facts, for a puzzle or an encoding that the settings name."""
    parts = instance_parts([Contents(file)], settings)._replace(facts=facts)
    return assemble(parts, encoding_of(settings.puzzle) if settings.puzzle else None, settings)


def puzzle_of_encoding(encoding: Encoding) -> str | None:
    """Find the known puzzle that a user's rules are for, where there are no facts to tell."""
    candidates = _candidate_puzzles(encoding)
    return candidates[0].name if len(candidates) == 1 else None


def _identified_instance(parts: InstanceParts, settings: Settings) -> Instance:
    """Decide which known puzzle the parts belong to, if any, and assemble the instance."""
    if settings.no_puzzle:
        return assemble(parts, None, settings)
    identity = _named_identity(parts, settings)
    if identity is None and parts.encoding:
        return _under_users_rules(parts, parts.encoding, settings)
    if identity and identity.puzzle and identity.may_be_users:
        return _of_puzzle_or_namesake(parts, identity.puzzle, settings)
    identity = identity or _detected_identity(parts)
    instance = assemble(parts, identity.puzzle, settings)._replace(detected=identity.detected)
    return instance._replace(warnings=(*instance.warnings, identity.warning)) if identity.warning else instance


def _of_puzzle_or_namesake(parts: InstanceParts, puzzle: Encoding, settings: Settings) -> Instance:
    """Make an instance of the bundled puzzle.

    If it is not valid for that, the name is taken to mean the user's own encoding, with a warning.
    """
    try:
        return assemble(parts, puzzle, settings)
    except InputError as objection:
        instance = assemble(parts, None, settings)
        warning = (
            f"{parts.file}: this is not the bundled {puzzle.name} ({objection.message}), so only its own rules apply"
        )
        return instance._replace(warnings=(*instance.warnings, warning))


def _named_identity(parts: InstanceParts, settings: Settings) -> _Identity | None:
    """Identify the puzzle that `--puzzle` or `puzzle/1` names. Return None if neither says anything."""
    own, encoding = parts.source, parts.encoding
    if not (settings.puzzle or encoding) and own.notes and declarations_of(own).inputs and _has_rules(own):
        return _Identity()  # It declares its own inputs, so it is a puzzle in itself.
    stated = identify.stated_puzzle(own.statements, encoding.statements if encoding else ())
    name = settings.puzzle or (parts.board_of if stated else None)
    if name and stated and name != stated.name:
        message = f"the file says puzzle({excerpt(stated.name)}), not {excerpt(name)}"
        raise stated.statement.error(message, "drop one of the two")
    if name:
        return _Identity(encoding_of(name))
    if stated is None:
        return None
    return _identity_from_fact(stated, own, encoding)


def _identity_from_fact(stated: identify.PuzzleFact, own: Source, encoding: Encoding | None) -> _Identity:
    """Identify the puzzle that a fact `puzzle(NAME).` names, known or not."""
    if must_be_named(stated.name) and not encoding and not _is_meant_as_instance(stated.name, own):
        return _Identity()  # It has rules of its own, and ran by those before the puzzle was bundled.
    if path_of(stated.name):
        return _Identity(encoding_of(stated.name), may_be_users=encoding is not None and since(stated.name) > 1)
    if encoding:
        return _Identity()
    if _is_meant_as_instance(stated.name, own):
        return _Identity(encoding_of(stated.name, stated.statement))  # This raises, with the nearest name.
    warning = stated.statement.error(f"{excerpt(stated.name)} is no known puzzle, so this runs as a program of its own")
    return _Identity(warning=str(warning))


def _is_meant_as_instance(name: str, source: Source) -> bool:
    """Whether a file that names a puzzle is meant as an instance: it lacks an encoding, or the name has a typo."""
    statements = source.everything
    if not _has_rules(source):
        return True
    if any(uses(statement).chooses for statement in statements):
        return False
    return bool(read(statements) - defined(statements)) or any(is_slip(name, other) for other in detectable())


def _detected_identity(parts: InstanceParts) -> _Identity:
    """Identify the puzzle that a board or mere facts fit, when no encoding is given and no puzzle named."""
    if parts.board_of:
        return _Identity(encoding_of(parts.board_of), detected=True)
    statements = parts.source.statements
    if not _has_rules(parts.source):
        given = defined(statements)
        fitting = identify.fitting_puzzles(given, plugins=False) or identify.fitting_puzzles(given, plugins=True)
        if len(fitting) > 1:
            names = " or ".join(puzzle.name for puzzle in fitting)
            hint = f"add a fact such as puzzle({fitting[-1].name}). or give --puzzle"
            raise statements[0].error(f"these facts could be {names}", hint)
        puzzle = fitting[0] if fitting else identify.misspelt_puzzle(given)
        if puzzle:
            return _Identity(puzzle, detected=True)
    if resembled := identify.resembled_puzzle(statements):
        hint = f"add puzzle({resembled.name}). to make it an instance"
        return _Identity(warning=f"{parts.file}: this runs as a program of its own; {hint}")
    return _Identity()


def _under_users_rules(parts: InstanceParts, encoding: Encoding, settings: Settings) -> Instance:
    """Make an instance under the user's encoding, and detect its puzzle.

    The rules are a known puzzle's if they define all that it shows, or name it, and the facts are valid for it.
    """
    candidates = [puzzle for puzzle in _candidate_puzzles(encoding) if parts.board_of in (None, puzzle.name)]
    valid, objections = [], []
    for puzzle in candidates:
        try:
            valid.append(assemble(parts, puzzle, settings))
        except InputError as error:
            objections.append(f"the facts are not valid for {puzzle.name} ({error.message})")
    if len(valid) == 1 and valid[0].facts:
        return valid[0]._replace(detected=True)
    instance = assemble(parts, None, settings)
    if objections:
        reason = f"no hand-written DP applies, because {objections[0]}"
        return instance._replace(why_not=instance.why_not._replace(dp=reason))
    return instance


def _candidate_puzzles(encoding: Encoding) -> list[Encoding]:
    stated = identify.stated_puzzle(encoding.statements)
    if stated and path_of(stated.name):
        return [encoding_of(stated.name)]
    puzzles = identify.puzzles_defined_by(encoding.source.everything)
    return [puzzle for puzzle in puzzles if puzzle.name == encoding.name] or puzzles


def _has_rules(source: Source) -> bool:
    return source.incremental or any(map(is_rule, source.everything))
