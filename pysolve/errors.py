"""The one family of exceptions that pysolve raises."""

from collections.abc import Iterable


class PysolveError(Exception):
    """The base of every error that pysolve raises on purpose."""


class InputError(PysolveError, ValueError):
    """A file, an option or an argument cannot be used."""

    def __init__(self, message: str, file: str | None = None, line: int | None = None, hint: str | None = None) -> None:
        super().__init__(message, file, line, hint)
        self.message, self.file, self.line, self.hint = message, file, line, hint

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return (f"{place}: " if place else "") + self.message + (f"; {self.hint}" if self.hint else "")


class Declined(PysolveError):
    """An engine cannot answer this question, and says why."""

    def __init__(self, reason: str, engine: str | None = None) -> None:
        super().__init__(reason, engine)
        self.reason, self.engine = reason, engine

    def __str__(self) -> str:
        return f"engine {self.engine} declines: {self.reason}" if self.engine else self.reason


class TooSlow(Declined):
    """An engine that was asked to be quick gives up. With more time, it might answer."""


class LimitReached(PysolveError):
    """A time or memory limit ended work that has no partial result."""


class WrongAnswer(PysolveError):
    """An engine's solution failed the puzzle's independent checker."""


_PACKAGES_OF_EXTRAS = {
    "book": "typst",
    "cluster": "distributed",
    "theories": "clingo-dl clingcon",
    "web": "starlette uvicorn",
}


def missing_extra(what: str, extra: str) -> InputError:
    """Make the error that says how to install an extra, also where pysolve came from a wheel or a git URL."""
    hint = f'run `pip install ".[{extra}]"` in a clone, or else `pip install {_PACKAGES_OF_EXTRAS[extra]}`'
    return InputError(f"{what} needs the extra `{extra}`", hint=hint)


def suggest(word: str, known: Iterable[str]) -> str:
    """Make a hint for an unknown word: the nearest known one, or else all of them."""
    choices = sorted(known)
    if hint := did_you_mean(word, choices):
        return hint
    return f"choose from {', '.join(choices)}" if choices else "there is none to choose from"


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    """Make a hint that names the nearest known word. None if no word is near."""
    from difflib import get_close_matches

    near = get_close_matches(word.lower()[:100], known, n=1)
    return f"did you mean {near[0]}?" if near else None


def is_slip(word: str, meant: str) -> bool:
    """Whether one letter too many, too few or wrong, or two letters swapped, is all that tells the words apart."""
    if word == meant:
        return False
    at = next((at for at, (one, other) in enumerate(zip(word, meant, strict=False)) if one != other), None)
    if at is None:
        return abs(len(word) - len(meant)) == 1
    word, meant = word[at:], meant[at:]
    swapped = word[1::-1] + word[2:]
    return word[1:] in (meant, meant[1:]) or word == meant[1:] or swapped == meant


def excerpt(text: str, width: int = 60) -> str:
    """Shorten a user's text, and make it safe for one line of a message."""
    text = printable(" ".join(text[: 4 * width].split()))
    return text if len(text) <= width else text[: width - 3] + "..."


def printable(text: str) -> str:
    """Escape the control characters in a text, so that a terminal shows them and does not obey them."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
