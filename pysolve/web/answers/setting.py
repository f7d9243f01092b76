"""The answers for the view Set."""

from collections.abc import Iterable, Iterator

from pysolve.drawing import svg_of
from pysolve.events import Found
from pysolve.generating.generate import has_generator
from pysolve.inputs.editing import Rewritten
from pysolve.inputs.jobs import Job
from pysolve.inputs.writing import writers
from pysolve.instance import Instance
from pysolve.operations.edit import (
    ClueRequest,
    EmptyBoardRequest,
    GeneratedBoardRequest,
    NeedlessRequest,
    OtherPuzzle,
    PasteRequest,
    legend_for,
)
from pysolve.operations.reason import GradeRequest
from pysolve.operations.solve import SolveRequest
from pysolve.operations.write import ConvertRequest
from pysolve.output.hints import grade_sentence
from pysolve.output.records import Record
from pysolve.reasoning.grade import Grade
from pysolve.runtime.limits import Limits
from pysolve.solving.query import Query
from pysolve.syntax.atoms import in_order
from pysolve.web.answers.records import explanations
from pysolve.web.fields import Fields


def board_of(instance: Instance) -> Record | None:
    """Describe a board that can be typed into. None if the rules declare no cells."""
    declarations = instance.program.declarations
    if not declarations.cells:
        return None
    legend = legend_for(instance)
    size = legend.size_of(instance.facts)
    return {
        "size": size,
        "margins": list(legend.margins),
        "choices": legend.choices(size),
        "has_no_size": not (instance.facts or legend.sizes),
        "has_generator": has_generator(instance.puzzle, declarations),
        "formats": ["facts", *sorted(writers(instance.puzzle, declarations))],
        "svg": instance.svg(),
    }


def clue(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Type into a cell."""
    request = ClueRequest(fields.one("row", int), fields.one("column", int), fields.strings("tokens"))
    return _edits(request.run(job, limits))


def empty(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Start from an empty board."""
    return _edits(EmptyBoardRequest(_size(fields)).run(job, limits))


def generate(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Start from a generated board."""
    request = GeneratedBoardRequest(_size(fields), fields.one("seed", int), fields.optional("grade", str))
    return _edits(request.run(job, limits))


def paste(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Start from a pasted board."""
    return _edits(PasteRequest(fields.one("text", str)).run(job, limits))


def _size(fields: Fields) -> tuple[int, int]:
    return fields.one("rows", int), fields.one("columns", int)


def _edits(updates: Iterable[Rewritten | OtherPuzzle]) -> Iterator[Record]:
    for update in updates:
        if isinstance(update, OtherPuzzle):
            yield {"kind": "other", "project": f"new {update.puzzle}", "text": update.text}
        else:
            yield {"kind": "edit", "file": update.file, "text": update.text, "board": board_of(update.instance)}


def convert(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Write the board in a format."""
    return ({"kind": "text", "text": text} for text in ConvertRequest(fields.one("format", str)).run(job, limits))


def judge(job: Job, limits: Limits, fields: Fields) -> Iterator[Record]:
    """Say whether there is no solution and why, or one with its grade and needless clues, or where two differ."""
    instance = job.load()
    updates = SolveRequest(Query("list", 2)).run(job, limits)
    solutions = [update.solution for update in updates if isinstance(update, Found)]
    yield {"kind": "uniqueness", "solutions": len(solutions), "optimises": instance.program.may_optimise()}
    if not solutions:
        yield from explanations(job, limits)
        return
    differing = in_order(solutions[0] ^ solutions[-1])
    yield {"kind": "solutions", "svg": svg_of(instance.program, instance.title, solutions), "differing": differing}
    if len(solutions) == 1:
        for found in GradeRequest().run(job, limits):
            if isinstance(found, Grade):
                yield {"kind": "grade", "words": grade_sentence(found)}
        yield from ({"kind": "needless", **each._asdict()} for each in NeedlessRequest().run(job, limits))
