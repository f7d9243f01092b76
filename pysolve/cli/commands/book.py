"""`pysolve book`: a PDF of boards to print."""

import os
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import closing

from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_input
from pysolve.cli.progress import ProgressLine
from pysolve.cli.running import batch_for, read_jobs, say
from pysolve.cli.values import Once
from pysolve.drawing.book import PER_PAGE, Entry, require_typst
from pysolve.errors import InputError, LimitReached, PysolveError, printable
from pysolve.events import Remark
from pysolve.inputs.jobs import Job
from pysolve.instance import Instance
from pysolve.operations.batch import Batch
from pysolve.operations.book import EntryRequest, typeset
from pysolve.output.saving import refuse_unfit, save
from pysolve.output.words import plural
from pysolve.runtime.workers import Ended, Warned


def _add_options(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", action=Once, help="the PDF to write")
    parser.add_argument("--per-page", metavar="N", type=int, choices=PER_PAGE, default=4, help="1, 2, 4 or 6 boards")
    parser.add_argument("--solutions", action="store_true", help="add the solutions at the back")
    parser.add_argument("--title", metavar="TEXT", default="Puzzles", help="for the first page, and each page's head")
    add_input(parser)


def _run(options: Options) -> int:
    if not options.output:
        raise InputError("book needs -o FILE.pdf")
    require_typst()
    _refuse_overwriting(options.output)
    with batch_for(options) as batch:
        jobs, _ = read_jobs(options, options.settings(), batch)
        entries = _entries(batch, jobs)
    save(options.output, typeset(entries, options.title, options.per_page, options.limits, solutions=options.solutions))
    if not options.quiet:
        print(f"Wrote {printable(options.output)}, with {plural(len(entries), 'board')}.")
    return 0


BOOK = Command("FILE... -o book.pdf [options]", _add_options, _run)


def _refuse_overwriting(path: str) -> None:
    if not path.lower().endswith(".pdf"):
        raise InputError("a book is a PDF", path, hint="end its name in .pdf")
    refuse_unfit(path, ".pdf", ())
    if os.path.isfile(path):
        with open(path, "rb") as file:
            if file.read(5) not in (b"", b"%PDF-"):
                raise InputError("this file exists and is no PDF", path, hint="name another")


def _entries(batch: Batch, jobs: Sequence[Job]) -> list[Entry]:
    """Make the entries side by side. The first board that fails ends the work, since a book must be whole."""
    entries: dict[int, Entry] = {}
    with closing(ProgressLine()) as progress:
        work = [(EntryRequest(), job) for job in jobs]
        for number, message in batch.run(work, lambda: progress.show(len(entries), len(jobs))):
            match message:
                case Entry():
                    entries[number] = message
                case Instance(warnings=texts):
                    say("warning", "; ".join(texts))
                case Remark(text, warning=True) | Warned(text):
                    say("warning", text)
                case Ended(LimitReached() as limit):
                    raise LimitReached(f"{jobs[number].name}: stopped at the {limit}, so no book is written")
                case Ended(PysolveError() as error):
                    raise error
    return [entries[number] for number in range(len(jobs))]
