"""Put an instance together, once it is settled which files are its encoding and which puzzle it belongs to."""

from collections.abc import Collection
from typing import NamedTuple

from pysolve.declarations.encoding import Encoding, check_lines_for_players
from pysolve.declarations.reading import Declarations, declarations_of
from pysolve.declarations.schema import lone_words, sizes_text
from pysolve.engines import ENGINES
from pysolve.errors import InputError, did_you_mean, excerpt, is_slip, suggest
from pysolve.ground.program import GroundFile, Program
from pysolve.inputs.applicability import NO_PUZZLE, Departures, with_applicability
from pysolve.inputs.constants import ChosenConstants, constants_for
from pysolve.inputs.facts import OwnRules, inputs_of
from pysolve.inputs.identify import NAMING
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance, WhyNot
from pysolve.puzzles.fingerprints import fingerprint
from pysolve.puzzles.registry import encoding_of, extras_of, is_bundled
from pysolve.syntax.atoms import Facts
from pysolve.syntax.predicates import defined, identifiers, is_fact, mentioned, read, reads_constant, shown
from pysolve.syntax.shapes import representatives
from pysolve.syntax.source import Source, is_header, joined
from pysolve.syntax.statements import Statement, one_by_one
from pysolve.syntax.theories import system_of
from pysolve.syntax.unenforced import unenforced
from pysolve.syntax.wrapping import refuse_wrapping

_INCMODE_PARTS = ("step", "check")


class InstanceParts(NamedTuple):
    """What an instance is made of."""

    file: str
    source: Source
    """The instance's own statements, or a whole program."""
    added: Source
    """The statements of the `--rules` files."""
    facts: Facts | None
    """The facts of a board or of a random instance."""
    board_of: str | None
    """The puzzle in whose format the board was written."""
    encoding: Encoding | None
    """The user's encoding, if one is given."""


def assemble(parts: InstanceParts, puzzle: Encoding | None, settings: Settings) -> Instance:
    """Build the instance, and check it as far as is possible without grounding the encoding."""
    own = joined([parts.source, parts.added]) if parts.added.files else parts.source
    encoding = parts.encoding or puzzle
    program, warnings = _initial_program(own, encoding, puzzle)
    constants = constants_for(program, settings.constants)
    warnings += constants.unread
    program, about_scripts = _with_extensions(program, own, encoding.source if encoding else Source(), settings)
    warnings += about_scripts
    program = program._replace(rules=program.rules + constants.as_facts, constants=constants.overridden())
    undeclared = (parts.facts or {}).keys() - program.declarations.inputs.keys()
    if parts.board_of and (parts.encoding or undeclared):
        _refuse_unread_board(parts, parts.board_of, program)
    if not settings.needs_instance:
        program = program._replace(declarations=program.declarations.with_optional_inputs())
    if program.declarations.inputs:
        program, own_rules = inputs_of(program, parts.facts or {}, constants.values, parts.file)
    else:
        program, own_rules = program._replace(facts=parts.facts or {}), OwnRules()
        warnings += _unread_facts(program) if encoding else []
    warnings += lone_words(program.declarations.inputs)
    if program.declarations.assumptions and (settings.needs_instance or program.facts):
        from pysolve.inputs.assumptions import refuse_broken_assumption

        refuse_broken_assumption(program, parts.file)
    if puzzle and parts.encoding:
        _refuse_unread_size(puzzle, program, parts.file)
    has_users_text = parts.encoding or own.notes or program.rules or constants.overrides
    _check_program(program, constants, rules_of=None if has_users_text else puzzle)
    departures = Departures(
        own_rules,
        constant=_changed_constant(puzzle, own, constants),
        switched_off=min(settings.without, default=None),
    )
    if settings.without:
        program = _switched_off(program, settings.without)
    if settings.assume:
        from pysolve.inputs.assumed import with_externals_set

        program = with_externals_set(program, settings.assume)
    warnings += unenforced(program.everything, theories=not program.system, calls=() if program.functions else None)
    name = _puzzle_name(puzzle, parts.encoding)
    instance = Instance(parts.file, name, program, WhyNot(), notes=own.notes, warnings=tuple(warnings))
    instance = instance._replace(is_board=parts.board_of is not None)
    if puzzle and parts.encoding and not parts.encoding.declarations.answer:
        instance = instance._replace(answer_is_its_own=False)
    return with_applicability(instance, puzzle, encoding, departures)


def _with_extensions(program: Program, own: Source, rules: Source, settings: Settings) -> tuple[Program, list[str]]:
    """Add the @-functions, the theory solver and the `--warn` options to the program. Returns it with any warnings."""
    warn = tuple(f"--warn={kind}" for kind in settings.warn)
    program = program._replace(system=system_of(program.statements), warn=warn)
    if not (own.scripts or rules.scripts or settings.context):
        return program, []
    from pysolve.inputs.scripts import functions_of, unrun_main

    functions = functions_of(own, rules, settings)
    return program._replace(functions=functions), unrun_main(functions.scripts)


def ground_instance(ground: GroundFile, settings: Settings) -> Instance:
    """Make an instance of a file that is ground already. Options that change rules are refused."""
    given = {
        "--puzzle": settings.puzzle,
        "--encoding": settings.encoding,
        "--rules": settings.rules,
        "-c": settings.constants,
        "--without": settings.without,
        "--assume": settings.assume,
    }
    for option, value in given.items():
        if value:
            raise InputError(f"this file is ground already, so {option} cannot apply", ground.file, hint="leave it out")
    no_board = "only a puzzle's instance can be converted, and this is a ground program"
    why_not = WhyNot(checker=NO_PUZZLE, dp=NO_PUZZLE, board=no_board, facts=no_board)
    return Instance(ground.file, None, Program(ground=ground), why_not)


def _initial_program(own: Source, encoding: Encoding | None, puzzle: Encoding | None) -> tuple[Program, list[str]]:
    """Build the program, with the input facts still among its rules, and return it with any warnings."""
    rules = encoding.source if encoding else Source()
    declarations = encoding.declarations if encoding else Declarations()
    if puzzle and puzzle is not encoding:
        declarations = declarations.over(puzzle.declarations)
    if own.notes:
        declarations = declarations.plus(declarations_of(own))
    _refuse_unknown_engine(declarations)
    program = Program(rules.statements, own.statements, declarations=declarations)
    if rules.incremental or own.incremental:
        parts = rules.other_parts + own.other_parts
        ignored = [header for header in filter(is_header, parts) if _part_name(header) not in _INCMODE_PARTS]
        warnings = [_ungrounded_warning(header, "base, step and check are") for header in ignored]
        return program._replace(incremental_parts=parts), warnings
    if own.other_parts and encoding and declarations.inputs:
        raise own.other_parts[0].error("clingo would ignore everything after this #program", "remove it")
    headers = filter(is_header, rules.other_parts + own.other_parts)
    return program, [_ungrounded_warning(header) for header in headers]


def _refuse_unknown_engine(declarations: Declarations) -> None:
    choices = [name for name, engine in ENGINES.items() if not engine.reads_facts]
    name, note = declarations.engine or "", declarations.engine_note
    if note and name not in choices:
        raise note.error(f"unknown engine '{excerpt(name)}'", suggest(name, choices))


def _part_name(header: Statement) -> str:
    """Return the name in a `#program` line, which is empty if the line has none."""
    return "".join(identifiers(header.code)[1:2])


def _ungrounded_warning(header: Statement, grounded: str = "the base part is") -> str:
    part = _part_name(header)
    hint = "add #include <incmode>. to ground `step` and `check` in turn" if part in _INCMODE_PARTS else None
    return str(header.error(f"part {part} is not grounded: only {grounded}, as in plain clingo", hint))


def _puzzle_name(puzzle: Encoding | None, given: Encoding | None) -> str | None:
    """Return the name of the instance's puzzle, if any. An encoding that declares anything is a puzzle of its own."""
    if puzzle:
        return puzzle.name
    return given.name if given and given.declarations._replace(about=None) != Declarations() else None


def _refuse_unread_board(parts: InstanceParts, puzzle: str, program: Program) -> None:
    """Raise `InputError` if no rule reads some kind of clue on the board, which would then be solved without it.

    The board's size may go unread, unless the board has no other facts.
    """
    sizes = {name for name, its in encoding_of(puzzle).declarations.inputs.items() if its.is_size}
    given = {f"{name}/{len(rows[0])}": name for name, rows in (parts.facts or {}).items() if rows}
    clues = [signature for signature, name in given.items() if name not in sizes] or list(given)
    known = read(program.everything)
    for signature in clues:
        if signature not in known:
            message = f"this is a {puzzle} board, and no rule reads its {signature}"
            raise InputError(message, parts.file, hint="write the instance as facts, or add `%@ cell` lines")


def _refuse_unread_size(puzzle: Encoding, program: Program, file: str) -> None:
    """Raise `InputError` if the board is not of the puzzle's default size, and no rule reads its size."""
    sizes = puzzle.declarations.sizes
    if not sizes:
        return
    for name, declared in puzzle.declarations.inputs.items():
        is_unusual = declared.is_size and any(args != sizes[0] for args in program.facts.get(name, ()))
        if is_unusual and declared.signature not in read(program.everything):
            raise InputError(
                f"this board is not {sizes_text(sizes[:1])}, and no rule reads its {declared.signature}", file
            )


def _unread_facts(program: Program) -> list[str]:
    """Return warnings of facts that no rule reads, for an instance whose encoding declares no inputs."""
    known = mentioned(program.whole_encoding) | read(program.rules) | {NAMING}
    shows_all = shown(program.everything) is None  # Then a fact is part of the output, and needs no reader.
    first: dict[str, Statement] = {}
    for fact in filter(is_fact, program.rules):
        for signature in defined([fact]) - known - first.keys():
            if not shows_all or any(is_slip(signature, other) for other in known):
                first[signature] = next(each for each in one_by_one([fact]) if signature in defined([each]))
    unread = sorted(first.items())
    return [str(fact.error(f"no rule reads {name}", did_you_mean(name, known))) for name, fact in unread]


def _check_program(program: Program, constants: ChosenConstants, rules_of: Encoding | None) -> None:
    """Check the program's text. `rules_of` is the known puzzle whose encoding is all of that, if there is one."""
    if not (rules_of and _is_as_shipped(rules_of)):
        _refuse_large_constants(program, constants)
    if not (rules_of and is_bundled(rules_of.name)):  # This saves clingo's import. A fault would still be met later.
        _check_syntax(program, constants)


def _is_as_shipped(puzzle: Encoding) -> bool:
    """Whether the fingerprint in the puzzle's extras shows that nobody has edited its rules."""
    extras = extras_of(puzzle.name)
    return extras is not None and extras.fingerprint == fingerprint(puzzle.source, puzzle.declarations.inputs)


def _refuse_large_constants(program: Program, constants: ChosenConstants) -> None:
    """Raise `InputError` if a constant number in a rule does not fit 32 bits."""
    from pysolve.ground.magnitudes import with_large_constants

    declared = program.declarations.draw + program.declarations.answer
    for statement in with_large_constants(program.everything + declared, constants.values):
        refuse_wrapping(statement, constants.values)


def _check_syntax(program: Program, constants: ChosenConstants) -> None:
    """Check the program's syntax and safety, and the declarations that are kept as text."""
    from pysolve.ground.grounder import Grounder

    check_lines_for_players(program.declarations)
    declared = program.declarations.draw + program.declarations.answer
    known = (each for each in program.everything if not (program.system and "&" in each.code))
    Grounder([*constants.overrides.values(), *representatives(tuple(known))]).check()
    if declared:
        Grounder(declared).check()


def _changed_constant(puzzle: Encoding | None, own: Source, constants: ChosenConstants) -> str | None:
    """Find a constant that the puzzle's own rules read, and that the instance or `-c` sets."""
    if puzzle is None or not constants.values:
        return None
    names = sorted(constants.set_by(own.statements))
    return next((name for name in names if reads_constant(puzzle.statements, name)), None)


def _switched_off(program: Program, names: Collection[str]) -> Program:
    from pysolve.ground.switches import without

    encoding, rules, steps = without([program.encoding, program.rules, program.incremental_parts or ()], names)
    return program._replace(
        encoding=encoding, rules=rules, incremental_parts=None if program.incremental_parts is None else steps
    )
