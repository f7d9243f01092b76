"""Change a board, start a new one, or find its needless clues."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pysolve.declarations.schema import Size, size_facts
from pysolve.errors import InputError
from pysolve.generating.generate import BoardOptions, boards
from pysolve.generating.needless import needless_clues
from pysolve.grids.clues import Clue, with_clue
from pysolve.grids.layout import check_size
from pysolve.grids.legend import Legend
from pysolve.inputs.editing import Rewritten, has_rules, rewritten, with_facts
from pysolve.inputs.files import File
from pysolve.inputs.jobs import Job
from pysolve.inputs.settings import Settings
from pysolve.inputs.writing import write_board
from pysolve.instance import Instance
from pysolve.runtime.limits import Limits
from pysolve.syntax.atoms import Facts

_PASTED = "<pasted>"


class OtherPuzzle(NamedTuple):
    """A pasted board that is of another known puzzle than the job's, as facts."""

    puzzle: str
    text: str


class ClueRequest(NamedTuple):
    """Asks to put into a cell the first of these tokens that it can hold."""

    row: int
    column: int
    tokens: Sequence[str]

    def run(self, job: Job, limits: Limits) -> Iterator[Rewritten]:
        """Yield the board's new text."""
        instance = job.load()
        legend, job = legend_for(instance), job._replace(instance=instance)
        facts = {**_of_size(instance, legend.size_of(instance.facts)), **instance.facts}
        refusals = []
        for token in self.tokens or [""]:
            try:
                yield rewritten(job, with_clue(legend, facts, Clue(self.row, self.column, token)))
                return
            except InputError as error:
                refusals.append(InputError(error.message, hint=error.hint))
        raise refusals[0]


class EmptyBoardRequest(NamedTuple):
    """Asks for a board of this size with no clue."""

    size: Size

    def run(self, job: Job, limits: Limits) -> Iterator[Rewritten]:
        """Yield the board's new text."""
        check_size(*self.size, None)
        yield rewritten(job, _of_size(job.load(), self.size), is_new=True)


class GeneratedBoardRequest(NamedTuple):
    """Asks for a board that the job's rules generate."""

    size: Size
    seed: int
    grade: str | None = None

    def run(self, job: Job, limits: Limits) -> Iterator[Rewritten]:
        """Yield the board's new text."""
        instance = job.load()
        settings = _rules_alone(job, instance)
        options = BoardOptions(settings.encoding or instance.puzzle or "", settings, self.size, grade=self.grade)
        yield rewritten(job, next(boards(options, self.seed)).instance.facts, is_new=True)


class PasteRequest(NamedTuple):
    """Asks to replace the board by one in any format."""

    text: str

    def run(self, job: Job, limits: Limits) -> Iterator[Rewritten | OtherPuzzle]:
        """Yield the board's new text. A board that only another known puzzle can read gives an `OtherPuzzle`."""
        if has_rules(self.text):
            raise InputError("this is a program with rules, and no mere board", hint="paste it into the text")
        pasted, settings = (File(_PASTED, None, self.text),), _rules_alone(job, job.load())
        try:
            facts = Job(_PASTED, pasted, settings).load().facts
        except InputError as error:
            yield _of_any_puzzle(pasted, error)
        else:
            yield rewritten(job, facts, is_new=True)


class NeedlessRequest(NamedTuple):
    """Asks which clues a board with one solution could do without."""

    def run(self, job: Job, limits: Limits) -> Iterator[Clue]:
        """Yield the weaker clue that would do, for each such cell."""
        return needless_clues(job.load())


def legend_for(instance: Instance) -> Legend:
    """Return what the board's cells stand for. Raises `InputError` if the rules do not say."""
    if not instance.program.declarations.cells:
        raise InputError("these rules have no `%@ cell` lines, so nothing can be typed into a cell")
    return Legend(instance.program.declarations)


def _of_size(instance: Instance, size: Size) -> Facts:
    return size_facts(instance.program.declarations.inputs, legend_for(instance).sizes, size)


def _rules_alone(job: Job, instance: Instance) -> Settings:
    """Make settings that apply the job's rules to another board. The job's files of rules become the encoding."""
    settings = job.settings._replace(needs_instance=True, format=None)
    files = [file for file in job.files if has_rules(file.text(may_be_empty=True))]
    is_borrowed = instance.program.encoding and all(file.name != instance.program.encoding[0].file for file in files)
    if is_borrowed or not files:
        return settings if settings.encoding else settings._replace(puzzle=instance.puzzle)
    rules = "\n".join(with_facts(file.text(), instance, {}) for file in files)
    return settings._replace(encoding=files[0].name, data={**settings.data, files[0].name: rules})


def _of_any_puzzle(pasted: tuple[File], refusal: InputError) -> OtherPuzzle:
    with suppress(InputError):
        instance = Job(_PASTED, pasted).load()
        if instance.puzzle:
            return OtherPuzzle(instance.puzzle, write_board(instance, "facts"))
    raise refusal
