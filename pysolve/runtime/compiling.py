"""Compile with numba the few loops that are worth its import."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILER_BYTES = 250 * 2**20
"""The memory that numba takes while it compiles."""


def compiled(function: Function) -> Function:
    """Wrap a function for numba to compile, with a cache on disk if one can be written."""
    import numba

    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # No folder for the cache can be written.
        return cast(Function, numba.njit(nogil=True)(function))


def has_room_to_compile(memory_limit: int | None) -> bool:
    return memory_limit is None or memory_limit >= 2 * COMPILER_BYTES
