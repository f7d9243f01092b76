"""Answer the page's questions. Each answer is a generator that runs in a worker, and yields records with a `kind`."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module

from pysolve.errors import InputError, LimitReached, excerpt
from pysolve.inputs.jobs import Job
from pysolve.output.records import Record
from pysolve.runtime.limits import Limits
from pysolve.runtime.workers import Ended, Warned
from pysolve.syntax.source import confine_includes
from pysolve.web.answers import playing, rules, setting
from pysolve.web.fields import Fields
from pysolve.web.projects import Project

_ANSWERS: dict[str, Callable[[Job, Limits, Fields], Iterator[Record]]] = {
    "describe": rules.describe,
    "lint": rules.lint,
    "solve": rules.solve,
    "count": rules.count,
    "sample": rules.sample,
    "draw": rules.draw,
    "why": rules.why,
    "compare": rules.compare,
    "clue": setting.clue,
    "empty": setting.empty,
    "generate": setting.generate,
    "paste": setting.paste,
    "convert": setting.convert,
    "judge": setting.judge,
    "moves": playing.moves,
    "position": playing.position,
    "hint": playing.hint,
}
_WITHOUT_INSTANCE = ("describe", "lint", "clue", "empty", "generate", "paste", "convert", "judge")
"""The questions that make sense before the required facts are there."""
_PRELOADED = ("inputs.resolve", "inputs.boards", "engines.asp", "engines.sat", "drawing.svg", "ground.overflow")


def answer(project: Project, fields: Fields, folders: Sequence[str], limits: Limits) -> Iterator[Record]:
    """Answer one question about the texts that the page has sent. `#include` reads only within the folders."""
    confine_includes(folders)
    if (question := fields.one("question", str)) not in _ANSWERS:
        raise InputError(f"there is no question '{excerpt(question)}'")
    job = project.job_with(fields.texts("texts"))
    settings = job.settings._replace(
        without=(*job.settings.without, *fields.strings("without")), needs_instance=question not in _WITHOUT_INSTANCE
    )
    job = job._replace(settings=settings)
    return _ANSWERS[question](job._replace(instance=job.load()), limits, fields)


def record_of(message: Record | Warned | Ended) -> Record:
    """Turn what a worker sends into a record. The last is `end`, `limit` or `error`."""
    match message:
        case Warned(text):
            return {"kind": "warning", "words": text}
        case Ended(None):
            return {"kind": "end"}
        case Ended(LimitReached() as limit):
            return {"kind": "limit", "words": f"Stopped at the {limit}."}
        case Ended(InputError() as error):
            words = "; ".join(filter(None, [error.message, error.hint]))
            return {"kind": "error", "words": words, "file": error.file, "line": error.line}
        case Ended(error):
            return {"kind": "error", "words": str(error)}
    return message


def import_ahead() -> None:
    """Import what most answers need, so that no fork has to."""
    for module in _PRELOADED:
        import_module(f"pysolve.{module}")
