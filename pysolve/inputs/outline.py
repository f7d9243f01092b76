"""Sum a file up in what is needed to tell which files go together."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from pysolve.declarations.reading import declares_anything
from pysolve.errors import InputError
from pysolve.inputs.detection import cannot_be_program, ground_format
from pysolve.inputs.files import Contents, File, contents_of
from pysolve.inputs.identify import NAMING, fitting_puzzles, is_encoding_of, is_instance, stated_puzzle
from pysolve.inputs.settings import Settings
from pysolve.puzzles.fingerprints import fingerprint
from pysolve.puzzles.registry import path_of, readable_puzzles
from pysolve.syntax.evaluate import constants_of
from pysolve.syntax.predicates import defined, is_objective, is_rule, read, shown_terms, uses
from pysolve.syntax.source import Source

_INCMODE = "<incmode>"
_UNKNOWN = "<board>"
"""The placeholder for the puzzle of a board that no known puzzle reads."""
_RULE_SIGNS = re.compile(r":-|:~|\{|#show|#include|#program")
_LEADING_PUZZLE_FACT = re.compile(r"(?:\s|%(?!\*).*)*+puzzle\(([a-z]\w*)\)\.")
_WORD = re.compile(r"_*[a-z][\w']*")
_WORD_OR_VARIABLE = re.compile(r"[A-Za-z_][\w']*")
_BARE_WORD = re.compile(r"(?<![\w'#])_*[a-z][\w']*+(?!\s*\()")


class Outline(NamedTuple):
    """A summary of what one file defines and reads.

    It is small enough to pass from a worker, so that files are read under the limits.
    """

    kind: Literal["instance", "ground", "facts", "rules", "unreadable"]
    gives: frozenset[str] = frozenset()
    """The predicates that the file defines, and the names of the constants that it sets."""
    needs: frozenset[str] = frozenset()
    """The predicates that it reads and does not define, and the names that may be others' constants."""
    names: frozenset[str] = frozenset()
    """Every name of a predicate or a constant in the file."""
    is_data: bool = False
    """Whether it chooses, shows and declares nothing, and what it defines follows from this file alone."""
    puzzles: tuple[str, ...] = ()
    """The known puzzles that the file names or fits. For a file of rules: the puzzle that has this very encoding."""


def outlines_of(file: File, settings: Settings) -> Iterator[Outline]:
    """Yield the file's outline. If it must be parsed, a provisional one of kind "unreadable" comes first.

    That one stands if parsing fails or meets a limit. The error itself is reported when the file is run.
    """
    with suppress(InputError):
        text = file.text()
        has_rules = bool(_RULE_SIGNS.search(text))
        if not has_rules and (stated := _LEADING_PUZZLE_FACT.match(text)) and path_of(stated[1]):
            yield Outline("instance", names=_names(text), puzzles=(stated[1],))  # Most batches need no more.
            return
        if cannot_be_program(text) and not ground_format(text, file.name, settings.format):
            yield Outline("instance", puzzles=_puzzle_of_board(file, text, settings))
            return
        is_declared = file.from_folder or settings.puzzle or settings.encoding or re.search(r"\bpuzzle\(", text)
        yield Outline("unreadable", names=_names(text), is_data=bool(is_declared) or not has_rules)
        contents = contents_of(file, text, settings)
        outline = outline_of(contents)
        if outline.kind in ("facts", "rules") and _is_declared_an_instance(file, contents.source, settings):
            puzzles = outline.puzzles if outline.kind == "facts" else ()
            outline = outline._replace(kind="instance", puzzles=(settings.puzzle,) if settings.puzzle else puzzles)
        yield outline


def outline_of(contents: Contents) -> Outline:
    """Outline a file by its contents alone, whatever the options say."""
    if contents.ground:
        return Outline("ground")
    if contents.board:
        return Outline("instance", puzzles=(contents.board.puzzle or _UNKNOWN,))
    source = contents.source
    names = _names(" ".join(statement.code for statement in source.everything))
    if is_instance(source) and (stated := stated_puzzle(source.statements)):
        return Outline("instance", names=names, puzzles=(stated.name,) if path_of(stated.name) else ())
    predicates = defined(source.everything)
    gives = predicates | shown_terms(source.everything) | set(constants_of(source.statements))
    if source.incremental:
        gives.add(_INCMODE)
    if any(map(is_rule, source.everything)) or source.incremental or declares_anything(source):
        needs = _needs(source) - gives
        return Outline("rules", frozenset(gives), needs, names, _is_data(source), _puzzle_with_same_rules(source))
    fitting = tuple(puzzle.name for puzzle in fitting_puzzles(predicates - {NAMING}, plugins=False))
    return Outline("facts", frozenset(gives), names=names, is_data=True, puzzles=fitting)


def _puzzle_of_board(file: File, text: str, settings: Settings) -> tuple[str, ...]:
    """Return a board's puzzle, or `_UNKNOWN` if none reads it. Another file's `%@ cell` lines still may."""
    with suppress(InputError):
        return outline_of(contents_of(file, text, settings)).puzzles
    return (_UNKNOWN,)


def _is_declared_an_instance(file: File, source: Source, settings: Settings) -> bool:
    if file.from_folder or settings.encoding:
        return True
    return settings.puzzle is not None and not is_encoding_of(settings.puzzle, source)


def _names(text: str) -> frozenset[str]:
    return frozenset(filter(_WORD.match, set(_WORD_OR_VARIABLE.findall(text)))) - {"not", "puzzle"}


def _needs(source: Source) -> frozenset[str]:
    needs = read(source.everything)
    needs.update(_BARE_WORD.findall(" ".join(statement.code for statement in source.everything)))
    if source.other_parts:
        needs.add(_INCMODE)
    return frozenset(needs)


def _is_data(source: Source) -> bool:
    if source.incremental or source.other_parts or declares_anything(source):
        return False
    if any(uses(each).chooses or is_objective(each) or each.code.startswith("#show") for each in source.statements):
        return False
    defining = [statement for statement in source.statements if uses(statement).defined]
    return bool(defining) and read(defining) <= defined(defining)


def _puzzle_with_same_rules(source: Source) -> tuple[str, ...]:
    """Return the name of the puzzle whose encoding has just these rules, if there is one."""
    for puzzle in readable_puzzles(plugins=False):
        same_length = len(puzzle.statements) == len(source.statements)
        if same_length and fingerprint(source, {}) == fingerprint(puzzle.source, {}):
            return (puzzle.name,)
    return ()
