"""The functions that a program calls with `@`: those of its `#script` blocks, and those of a caller's context.

One run may ground a program several times, and in several processes. So each call's value is recorded, and a later
grounding replays it. A function with side effects or random values then still gives one program.
"""

import os
import pickle
import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from pysolve.errors import InputError, excerpt
from pysolve.syntax.statements import Statement

if TYPE_CHECKING:
    from clingo import Symbol

_Call = tuple[str, tuple[str, ...]]
"""A function's name and arguments. Symbols mean nothing in another process, so the record holds their texts."""

_contexts: "WeakValueDictionary[bytes, Context]" = WeakValueDictionary()


class Context:
    """A caller's object, whose methods are @-functions. It need be picklable only to reach a new interpreter."""

    def __init__(self, target: object, token: bytes | None = None) -> None:
        self.target, self._token = target, token or os.urandom(16)
        _contexts[self._token] = self

    def __reduce__(self) -> tuple[Any, ...]:
        data = None
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            data = pickle.dumps(self.target)
        return _restored, (self._token, data)


class _Lost:
    """Stands for a context that could not be sent to this process."""


def _restored(token: bytes, data: bytes | None) -> Context:
    if known := _contexts.get(token):
        return known
    with suppress(AttributeError, ImportError):  # Its class may be known only in the caller's main module.
        return Context(pickle.loads(data) if data else _Lost(), token)
    return Context(_Lost(), token)


class Functions:
    """A program's scripts and context, with the record of their values."""

    def __init__(self, scripts: Sequence[Statement], context: Context | None) -> None:
        self.scripts, self._context = scripts, context
        self._names: dict[str, Any] | None = None
        self._has_run = False
        self._record: dict[_Call, list[list[str]]] = {}
        self.undefined: set[str] = set()
        """The names that were called, and that nothing defines."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_names": None}

    def __repr__(self) -> str:
        return repr([script.text for script in self.scripts])

    def replay(self) -> Callable[..., "list[Symbol]"]:
        """Return the function that evaluates `@` calls in one grounding. It replays the values that are on record."""
        from clingo import parse_term

        if not self._has_run:
            self._defined()
        times: Counter[_Call] = Counter()

        def value(name: str, *arguments: "Symbol") -> "list[Symbol]":
            call = name, tuple(map(str, arguments))
            known = self._record.setdefault(call, [])
            times[call] += 1
            if times[call] <= len(known):
                return list(map(parse_term, known[times[call] - 1]))
            symbols = self._called(name, arguments)
            known.append(list(map(str, symbols)))
            return symbols

        return value

    def _called(self, name: str, arguments: "Sequence[Symbol]") -> "list[Symbol]":
        from clingo import Symbol

        target = self._context.target if self._context else None
        if isinstance(target, _Lost):
            hint = "define its class in a module, or set no limit, so that the work stays in your process"
            raise InputError("the context cannot be sent to another interpreter", hint=hint)
        function = getattr(target, name, None) or self._defined().get(name)
        if function is None:
            self.undefined.add(name)
            return []
        call = excerpt(f"@{name}({','.join(map(str, arguments))})")
        with self._users_code(call, function):
            result = function(*arguments)
            values = list(result) if isinstance(result, Iterable) else [result]
            if not all(isinstance(each, Symbol) for each in values):
                raise TypeError(f"it returns {result!r}, and not a clingo.Symbol such as Number(1)")
        return values

    def _defined(self) -> dict[str, Any]:
        """Run the scripts, unless this process has, and return the names that they define."""
        if self._names is None:
            names: dict[str, Any] = {"__name__": "__main__"}
            for script in self.scripts:
                body = re.sub(r"\A#script\s*\(\s*\w+\s*\)[ \t]*|#end\s*\.\Z", "", script.text)
                with self._users_code("the script"):
                    exec(compile("\n" * (script.line - 1) + body, script.file, "exec"), names)
            self._names, self._has_run = names, True
        return self._names

    @contextmanager
    def _users_code(self, what: str, function: object = None) -> Iterator[None]:
        """Turn any error into one message at its line. What the code prints must not spoil standard output."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            code = getattr(function, "__code__", None)
            places = [(code.co_filename, code.co_firstlineno)] if code else []
            files = {script.file for script in self.scripts} | {file for file, _ in places}
            places += [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
            places += [(error.filename, error.lineno)] if isinstance(error, SyntaxError) else []
            file, line = next((place for place in reversed(places) if place[0] in files), (None, None))
            cause = error.msg if isinstance(error, SyntaxError) else str(error)
            raise InputError(f"{what} fails with {type(error).__name__}: {excerpt(cause, 200)}", file, line) from None
