"""Turn one instance's messages into output, as they arrive."""

from collections.abc import Callable
from typing import Any

from pysolve.cli import wording
from pysolve.cli.messages import Done, Picture, Text
from pysolve.cli.options import Options
from pysolve.cli.pictures import save_picture
from pysolve.cli.work import drawn
from pysolve.errors import InputError, LimitReached, PysolveError, WrongAnswer, printable
from pysolve.events import Found
from pysolve.instance import Instance
from pysolve.program.atoms import Solution, in_order
from pysolve.result import SHEET, Result, Tally
from pysolve.solving import question_of
from pysolve.workers import Ended

_HELD_ATOMS = 100_000
"""Past this, a JSON line is written as it grows, with `solutions` before the other fields."""


class Report:
    """Writes through `out` and `err`. `done` is set by the last message."""

    def __init__(
        self, options: Options, file: str, batch: bool, out: Callable[[str], None], err: Callable[[str], None]
    ) -> None:
        self.options, self.file, self.batch, self.out, self.err = options, file, batch, out, err
        self.tally: Tally | None = None
        self.done: Done | None = None
        self._outcome = Done("done")
        self._solving = options.command in ("solve", "count")
        self._held: list[Solution] = []
        self._atoms = 0
        self._streaming = self._headed = False
        self._picture: Picture | None = None

    def take(self, message: Any) -> None:
        match message:
            case Instance():
                self.tally = Tally(message, keep=SHEET)
            case Text(text):
                self._write(self._caption() + text + "\n" if self._solving else text)
            case Picture():
                self._picture = message
            case Done():
                self._outcome = message
            case Ended(error):
                self.done = self._end(error)
            case _ if self.tally:
                self.tally.add(message)
                if isinstance(message, Found) and self.options.json:
                    self._hold(message.solution)

    def _caption(self) -> str:
        assert self.tally
        single = (
            question_of(self.tally.instance).solutions if self.options.query.n is None else self.options.query.n
        ) == 1
        return "" if single else f"Solution {self.tally.found}\n"

    def _write(self, text: str) -> None:
        if self.batch and not self.options.json and self.options.command not in ("convert", "export"):
            if self.options.quiet:
                text = f"{printable(self.file)}: {text}"
            elif not self._headed:
                text = f"== {printable(self.file)}\n{text}"
        self._headed = True
        self.out(text + "\n")

    def _hold(self, solution: Solution) -> None:
        self._held.append(solution)
        self._atoms += len(solution) + 1
        if self._streaming or (self._atoms > _HELD_ATOMS and len(self._held) > 1):
            opening = ", " if self._streaming else _json(self._names())[:-1] + ', "solutions": ['
            self.out(opening + _json([in_order(each) for each in self._held])[1:-1])
            self._held, self._streaming = [], True

    def _names(self) -> dict[str, Any]:
        return {"file": self.file, "puzzle": self.tally and self.tally.instance.puzzle}

    def _record(self, fields: dict[str, Any]) -> None:
        base = dict.fromkeys(("engine", "status", "answer")) | {"cost": [], "solutions": [], "complete": False}
        record = base | fields | {"solutions": [in_order(each) for each in self._held]}
        if self._streaming:
            del record["solutions"]
        self._write("], " + _json(record)[1:] if self._streaming else _json(self._names() | record))

    def _end(self, error: PysolveError | None) -> Done:
        result = self.tally and self.tally.result()
        for warning in result.warnings if result else ():
            self.err(f"pysolve: warning: {warning}\n")
        if error and not isinstance(error, LimitReached):
            return self._failed(error)
        if self._solving and self.tally and result:
            self._outcome = self._solved(self.tally, result, str(error) if error else None)
        elif error:
            self._outcome = Done("limit", 3)
            if self.options.json:
                self._record({"status": "limit"})
            elif self.options.command in ("convert", "export"):
                self.err(f"pysolve: {printable(self.file)}: stopped at the {error}\n")
            else:
                self._write("limit" if self.options.quiet else f"Stopped at the {error}: no answer yet.")
        if self.batch and not (self.options.json or self.options.quiet):
            self.out("\n")
        if self.options.svg and self._picture:
            try:
                save_picture(self.options.svg, self._picture.svg)
            except InputError as refusal:
                self.err(f"pysolve: {refusal}\n")
                return Done("error", 2)
        return self._outcome

    def _failed(self, error: PysolveError) -> Done:
        file = self.tally.instance.file if self.tally else self.file
        text = printable(str(error) if isinstance(error, InputError) and error.file else f"{file}: {error}")
        if self.options.json:
            self._record({"engine": self.tally and self.tally.engine, "status": "error", "error": text})
        elif self.batch and self.options.command not in ("convert", "export"):
            self._write("error" if self.options.quiet else "Error.\n")
        self.err(f"pysolve: {text}\n")
        return Done("error", 1 if isinstance(error, WrongAnswer) else 2)

    def _solved(self, tally: Tally, result: Result, limit: str | None) -> Done:
        options = self.options
        result = result._replace(status="limit") if limit else result
        best = result.solutions if limit and not tally.found else ()
        stats = list(result.stats) if options.stats else []
        if options.json:
            self._held += best
            more = {"unique": None if limit else tally.found == 1} if options.unique else {}
            self._record(wording.fields(result) | more | ({"stats": stats} if stats else {}))
        elif options.quiet:
            self._write(wording.brief(options, result, tally.found))
        else:
            pictures = [drawn(options, result.instance, solution) + "\n" for solution in best]
            self._write(
                "\n".join([*pictures, wording.summary(options, tally, limit), *(f"  {line}" for line in stats)])
            )
        if options.quiet and not options.json:
            self.err("".join(f"{line}\n" for line in stats))
        if limit:
            self._picture = Picture(result.svg()) if options.svg else None
            return Done("limit", 3)
        if options.unique:
            return Done(wording.brief(options, result, tally.found), int(tally.found != 1))
        return Done(result.status)


def _json(value: object) -> str:
    import json

    return json.dumps(value)
