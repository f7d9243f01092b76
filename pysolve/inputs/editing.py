"""Put other facts into the text of a board, and keep its format, its comments and its rules."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from pysolve.errors import InputError
from pysolve.grids.layout import is_title
from pysolve.inputs.detection import is_program
from pysolve.inputs.files import File
from pysolve.inputs.jobs import Job
from pysolve.inputs.writing import fact_lines, writers
from pysolve.instance import Instance
from pysolve.syntax.atoms import Facts, by_name, fact_atoms, in_order
from pysolve.syntax.predicates import defined, is_fact, is_rule
from pysolve.syntax.statements import one_by_one, split_statements

NEW_BOARD = "<board>"
"""The name of the text that holds the board, where the files hold only rules."""


class Rewritten(NamedTuple):
    """The new text of one file, and the instance that the job then has."""

    file: str
    text: str
    instance: Instance


def with_text(job: Job, name: str, text: str) -> Job:
    """Return the job with this text in the file of that name. `NEW_BOARD` is added if need be."""
    files = [file._replace(data=text) if file.name == name else file for file in job.files]
    if name == NEW_BOARD and all(file.name != name for file in files):
        files.append(File(NEW_BOARD, None, text))
    return job._replace(files=tuple(files), instance=None)


def rewritten(job: Job, facts: Facts, *, is_new: bool = False) -> Rewritten:
    """Write the facts into the board's file, in place of its own. With `is_new`, its old comments are dropped.

    The new text is read back, and refused unless it gives exactly the same facts.
    """
    instance = job.load()
    name, text = _home_of_the_board(job, instance)
    sizes = {predicate for predicate, declared in instance.program.declarations.inputs.items() if declared.is_size}
    facts = dict(sorted(by_name(in_order(fact_atoms(facts))).items(), key=lambda item: item[0] not in sizes))
    refusal = InputError("the board cannot be changed in this text", name, hint="edit it as text")
    for candidate in _spellings(instance, text, facts, is_new):
        try:
            changed = with_text(job, name, candidate).load()
        except InputError as error:
            refusal = InputError(error.message, hint=error.hint)
            continue
        is_same_puzzle = instance.puzzle in (None, changed.puzzle)
        if is_same_puzzle and set(fact_atoms(changed.facts)) == set(fact_atoms(facts)):
            return Rewritten(name, candidate, changed)
    raise refusal


def _home_of_the_board(job: Job, instance: Instance) -> tuple[str, str]:
    """Return the name and the text of the file that holds the board, or that is to hold it."""
    texts = {file.name: file.text(may_be_empty=True) for file in job.files}
    name = NEW_BOARD if NEW_BOARD in texts else instance.file
    if name not in texts or (not instance.facts and has_rules(texts[name])):
        return NEW_BOARD, texts.get(NEW_BOARD, "")
    return name, texts[name]


def has_rules(text: str) -> bool:
    """Whether the text is a program with more than facts."""
    return "(" in text and is_program(text) and any(map(is_rule, split_statements(text, "")[0]))


def _spellings(instance: Instance, text: str, facts: Facts, is_new: bool) -> Iterator[str]:
    """Yield texts that may give the facts, the one that is most like the old text first."""
    if text.strip() and ("(" not in text or not is_program(text)):
        notes = [] if is_new else list(takewhile(_is_note, text.split("\n")[:-1]))
        yield from ("\n".join([*notes, board, ""]) for board in _in_its_format(instance, text, facts))
        text = "".join(f"% {note.lstrip('% ')}\n" for note in notes if note.strip())
    elif is_new and not has_rules(text) and not instance.notes:
        text = "".join(f"{each.text}\n" for each in split_statements(text, "")[0])
    yield (as_facts := with_facts(text, instance, facts))
    if instance.puzzle and "puzzle(" not in text:
        yield f"puzzle({instance.puzzle}).\n{as_facts}"


def _is_note(line: str) -> bool:
    return line.startswith("%") or (is_title(line) and " " in line and "://" not in line)


def _in_its_format(instance: Instance, text: str, facts: Facts) -> Iterator[str]:
    for format in reversed(writers(instance.puzzle, instance.program.declarations).values()):
        if format.write and format.detect(text):
            try:
                yield format.write(facts)
            except InputError:
                continue


def with_facts(text: str, instance: Instance, facts: Facts) -> str:
    """Replace the input facts in a program's text. The new facts go where the first of the old ones stood."""
    inputs = {declared.signature for declared in instance.program.declarations.inputs.values()}
    lines = text.rstrip("\n").split("\n") if text.strip() else []
    touched = []
    for statement in one_by_one(split_statements(text, instance.file)[0]):
        if is_fact(statement) and defined([statement]) <= inputs:
            for number, piece in enumerate(statement.text.split("\n"), statement.line - 1):
                lines[number] = lines[number].replace(piece.strip(), "", 1).strip()
                touched.append(number)
    first = min(touched, default=len(lines))
    emptied = {number for number in touched if not lines[number]}
    rest = [line for number, line in enumerate(lines[first:], first) if number not in emptied]
    return "\n".join([*lines[:first], *fact_lines(facts), *rest, ""])
