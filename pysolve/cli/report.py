"""Turn one instance's messages into output, as they arrive."""

from collections.abc import Callable
from typing import Any

from pysolve.cli.options import Options
from pysolve.cli.rendering import Done, Json, Picture
from pysolve.errors import InputError, LimitReached, PysolveError, WrongAnswer, printable
from pysolve.events import Found, Noted, Remark
from pysolve.inputs.jobs import Job
from pysolve.instance import Instance
from pysolve.output import records
from pysolve.result import MOST_DRAWN, Tally
from pysolve.runtime.workers import Ended, Warned

Write = Callable[[str], None]

NewReport = Callable[[Options, Job, bool, Write, Write], "Report"]


class Report:
    """The output for one instance, written through `out` and `err`. The last message sets `done`."""

    prints_documents = False
    """Whether standard output is a file's contents, so that nothing else may stand there."""

    def __init__(self, options: Options, job: Job, in_batch: bool, out: Write, err: Write) -> None:
        self.options, self.job, self.in_batch, self.out, self.err = options, job, in_batch, out, err
        self.tally: Tally | None = None
        self.done: Done | None = None
        self.row = records.JsonRow(out)
        self.picture: Picture | None = None
        self._outcome = Done("done")
        self._headed = False
        self._warned = 0

    def take(self, message: Any) -> None:
        match message:
            case str():
                self.write(message)
            case Found():  # Early, since a listing has very many.
                self._add(message)
            case Instance():
                self.tally = Tally(message, keep=MOST_DRAWN)
                self._say_new_warnings()
            case Json(record):
                self.finish_row(record)
            case Picture():
                self.picture = message
            case Done():
                self._outcome = message
            case Warned(text):
                self.take(Remark(text, warning=True))
            case Noted(text) if not self.options.quiet and self.options.verbosity != 0:
                self.say(f"note: {text}")
                self._add(message)
            case Ended(error):
                self.done = self._end(error)
            case _:
                self._add(message)

    def _add(self, event: Any) -> None:
        if self.tally:
            self.tally.add(event)
            if isinstance(event, Remark):
                self._say_new_warnings()

    def _say_new_warnings(self) -> None:
        for warning in list(self.tally.warnings if self.tally else ())[self._warned :]:
            self.say(f"warning: {warning}")
            self._warned += 1

    def write(self, text: str) -> None:
        """Write a line to standard output, labelled with the instance's name in a batch."""
        if self.in_batch and self.options.quiet:
            text = f"{printable(self.job.name)}: {text}"
        elif self.in_batch and not self._headed:
            text = f"== {printable(self.job.name)}\n{text}"
        self._headed = True
        self.out(text + "\n")

    def say(self, text: str) -> None:
        self.err(f"pysolve: {printable(text)}\n")

    def heading(self) -> records.Record:
        files = [file.path for file in self.job.files]
        return records.heading(self.job.name, files, self.tally.instance.puzzle if self.tally else None)

    def finish_row(self, record: records.Record) -> None:
        """Write the instance's JSON row, with its warnings if there are any."""
        warnings = list(self.tally.warnings) if self.tally else []
        self.row.finish(self.heading(), record | {"warnings": warnings} if warnings else record)

    def finish(self, limit: str | None) -> Done:
        """Close the report of an instance that met no error. `limit` names the one that ended the work, if any did."""
        if limit is None:
            return self._outcome
        if self.options.json:
            self.finish_row(records.of_failure("limit"))
        else:
            self.write("limit" if self.options.quiet else f"Stopped at the {limit}: no answer yet.")
        return Done("limit", 3)

    def _end(self, error: PysolveError | None) -> Done:
        self._say_new_warnings()
        if error and not isinstance(error, LimitReached):
            return self._failed(error)
        done = self.finish(str(error) if error else None)
        if self.in_batch and not (self.options.json or self.options.quiet or self.options.outf):
            self.out("\n")
        if self.options.svg and self.picture and not self.in_batch:
            from pysolve.cli.pictures import save_picture

            try:
                save_picture(self.options.svg, self.picture.svg, self.tally.instance.program if self.tally else None)
            except InputError as refusal:
                self.say(str(refusal))
                return Done("error", 2)
        return done

    def _failed(self, error: PysolveError) -> Done:
        text = str(error)
        if not (isinstance(error, InputError) and error.file):
            text = f"{self.tally.instance.file if self.tally else self.job.name}: {text}"
        if self.options.json:
            engine = self.tally.engine if self.tally else None
            self.finish_row(records.of_failure("error", engine, printable(text)))
        elif self.in_batch and not self.prints_documents:
            self.write("error" if self.options.quiet else "Error.\n")
        self.say(text)
        return Done("error", 1 if isinstance(error, WrongAnswer) else 2)


class DocumentReport(Report):
    """The report of a command that writes a file to standard output."""

    prints_documents = True

    def write(self, text: str) -> None:
        """Write the text as it is, or escaped for a terminal, which would obey its control characters."""
        self.out("\n".join(map(printable, text.split("\n"))) if self.options.on_terminal else text)

    def finish(self, limit: str | None) -> Done:
        if limit is None:
            return Done("done")
        self.say(f"{self.job.name}: stopped at the {limit}")
        return Done("limit", 3)
