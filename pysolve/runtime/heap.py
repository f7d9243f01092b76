"""Put a worker's heap on huge pages, where Linux and glibc offer them.

gringo and clasp chase pointers through hundreds of megabytes, so they spend much of their time on looking up pages.
"""

import ctypes
import mmap
import resource
import sys
from functools import cache

_RESERVE = 2**30
"""The bytes of address space that are set aside. They take memory only once they are used."""
_TRIM_THRESHOLD, _MMAP_MAX, _ARENA_MAX = -1, -4, -8
"""The parameters of glibc's `mallopt`."""
_USUAL_MMAP_MAX = 65_536


@cache
def use_huge_pages() -> None:
    """Grow the heap in one piece, and ask for huge pages there. Pieces that it grows by later would not get them."""
    address_space, _ = resource.getrlimit(resource.RLIMIT_AS)
    is_cramped = address_space != resource.RLIM_INFINITY and address_space < 4 * _RESERVE
    libc = ctypes.CDLL(None)
    if sys.platform != "linux" or is_cramped or not hasattr(libc, "gnu_get_libc_version"):
        return
    libc.mallopt(_ARENA_MAX, 1)  # clasp's thread would otherwise get a heap of its own.
    libc.mallopt(_TRIM_THRESHOLD, 2**31 - 1)  # What is freed stays in the heap.
    libc.mallopt(_MMAP_MAX, 0)  # So large a piece would otherwise be mapped apart from it.
    libc.malloc.restype = ctypes.c_void_p
    if start := libc.malloc(_RESERVE):
        first_page = ctypes.c_void_p(start - start % mmap.PAGESIZE)
        libc.madvise(first_page, ctypes.c_size_t(_RESERVE), mmap.MADV_HUGEPAGE)
        libc.free(ctypes.c_void_p(start))
    libc.mallopt(_MMAP_MAX, _USUAL_MMAP_MAX)
