"""Compile with numba the few loops that are worth its import."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

from pysolve.runtime.workers import pause_time_limit, resume_time_limit

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILER_BYTES = 250 * 2**20
"""The memory that numba takes while it compiles."""


def compiled(function: Function) -> Function:
    """Wrap a function for numba to compile, with a cache on disk if one can be written."""
    return cast(Function, _dispatcher_for(function))


def has_room_to_compile(memory_limit: int | None) -> bool:
    """Whether the compiler leaves enough of this limit for the work."""
    return memory_limit is None or memory_limit >= 2 * COMPILER_BYTES


@cache
def _dispatcher_for(function: Callable[..., Any]) -> Any:
    import numba

    try:
        dispatcher = numba.njit(cache=True, nogil=True)(function)
    except RuntimeError:  # No folder for the cache can be written.
        return numba.njit(nogil=True)(function)
    dispatcher._cache = _CarefulCache(dispatcher._cache)  # numba has no public way to handle its cache's faults.
    return dispatcher


class _CarefulCache:
    """numba's cache of one function, whose faults cost only time.

    The time limit waits from a miss until the result is saved. Otherwise each run would kill the same compilation.
    """

    def __init__(self, its_own: Any) -> None:
        self._its_own = its_own

    def __getattr__(self, name: str) -> Any:
        return getattr(self._its_own, name)

    def load_overload(self, *arguments: Any) -> Any:
        try:
            found = self._its_own.load_overload(*arguments)
        except Exception:  # A damaged pickle can raise anything. An empty index lets the cache heal.
            found = None
            with suppress(OSError):
                self._its_own.flush()
        if found is None:
            pause_time_limit()
        return found

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # The disk is full, or the index is damaged beyond repair.
            self._its_own.save_overload(*arguments)
        resume_time_limit()
