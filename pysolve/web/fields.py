"""The fields of a request from the page, each checked as it is read."""

import json
from typing import Any, TypeVar

from pysolve.errors import InputError

_Kind = TypeVar("_Kind", str, int)


class Fields:
    """A JSON object. Reading a field that is missing or of another type raises `InputError`."""

    def __init__(self, body: bytes) -> None:
        try:
            self._fields = json.loads(body)
            json.dumps(self._fields, ensure_ascii=False).encode()  # Half a surrogate pair is no text.
        except (ValueError, RecursionError):
            raise InputError("the request is no JSON text") from None
        if not isinstance(self._fields, dict):
            raise InputError("the request is no JSON object")

    def has(self, name: str) -> bool:
        """Whether a field is there, and is not null."""
        return self._fields.get(name) is not None

    def one(self, name: str, kind: type[_Kind]) -> _Kind:
        """Read a text or a whole number."""
        value: _Kind = self._checked(name, self._fields.get(name), kind)
        return value

    def optional(self, name: str, kind: type[_Kind]) -> _Kind | None:
        """Read a text or a whole number, which may be null or missing."""
        return self.one(name, kind) if self.has(name) else None

    def strings(self, name: str) -> tuple[str, ...]:
        """Read a list of texts, which may be missing."""
        return tuple(self._checked(name, each, str) for each in self._checked(name, self._fields.get(name, []), list))

    def texts(self, name: str) -> dict[str, str]:
        """Read an object of texts, which may be missing."""
        items = self._checked(name, self._fields.get(name, {}), dict).items()
        return {key: self._checked(name, text, str) for key, text in items}

    @staticmethod
    def _checked(name: str, value: Any, kind: type) -> Any:
        if type(value) is not kind:
            raise InputError(f"the request's field {name} is missing, or of the wrong type")
        return value
